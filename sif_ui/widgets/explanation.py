"""Why two sentences match: their cosine, split exactly by word pair."""

from collections.abc import Callable

import streamlit as st

from sif_core.analysis.explain import Words, split
from sif_ui.state.visitor import visitor
from sif_ui.text import clip, code, signed
from sif_ui.widgets import notices, parts
from sif_ui.widgets.charts.heatmaps import split_heatmap

Methods = dict[str, tuple[Words, Words]]

_SCROLL = """<script>setTimeout(() => document.querySelector(".st-key-explanation")
    .scrollIntoView({behavior: "smooth", block: "nearest"}), 300) // %s
</script>"""


def bring_into_view() -> None:
    """Have the next explanation scroll to itself: it opens below the fold."""
    visitor().just_clicked = True


def word_by_word(
    title: str, sentences: tuple[str, str], methods: Methods, close: Callable[[], None]
) -> None:
    with st.container(border=True, key="explanation", gap="xsmall"):
        with st.container(horizontal=True, horizontal_alignment="distribute"):
            st.subheader(title, anchor=False, width="content")
            st.button("Close", on_click=close, type="tertiary", icon=":material/close:")
        _splits(sentences, methods)
        if visitor().just_clicked:
            visitor().just_clicked = False
            st.html(_SCROLL % title, unsafe_allow_javascript=True)


def _splits(sentences: tuple[str, str], methods: Methods) -> None:
    """One split for each method, side by side on one scale."""
    st.text(f"Down: {clip(sentences[0], 300)}\nAcross: {clip(sentences[1], 300)}")
    splits = {name: split(*pair) for name, pair in methods.items() if all(w.defined for w in pair)}
    limit = max([1e-9, *(abs(each.largest()[2]) for each in splits.values())])
    for i, (column, name) in enumerate(zip(st.columns(len(methods)), methods, strict=True)):
        with column:
            if name not in splits:
                st.markdown(f"**{name}: the cosine is undefined**")
                for sentence, words in zip(sentences, methods[name], strict=True):
                    if not words.defined:
                        notices.explain_undefined(sentence, words)
                continue
            st.markdown(f"**{name}: the cells add up to {signed(splits[name].cosine)}**")
            figure = split_heatmap(splits[name], limit, parts.dark())
            parts.chart(figure, f"split-{i}", f"Each word pair's part of the cosine: {name}")
            first, second, part = splits[name].largest()
            st.caption(
                f"The largest part, {signed(part)}, comes from {code(first, 30)} with "
                f"{code(second, 30)}."
            )
