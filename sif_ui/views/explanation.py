"""Why two sentences match: their cosine, split exactly by word pair."""

from collections.abc import Callable

import streamlit as st

from sif_core.explain import Words, split
from sif_ui.charts.heatmaps import split_heatmap
from sif_ui.state import settings as s
from sif_ui.state.visitor import visitor
from sif_ui.state.workspace import Workspace
from sif_ui.text import clip, code, signed
from sif_ui.views import notices, parts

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


def clicked_cell(ws: Workspace) -> None:
    """The explanation of the heatmap cell that was last clicked, if any."""
    row, column = s.ROW.get(), s.COLUMN.get()
    if not (0 < row <= len(ws.corpus) and 0 < column <= len(ws.corpus)):
        return
    first, second = ws.corpus.sentences[row - 1], ws.corpus.sentences[column - 1]
    variant = s.VARIANT.get() if s.COMPARE_VIEW.get() == "four" else "current"
    compared = (ws.plain, ws.settings.variants().get(variant, ws.settings))
    methods = {notices.method_name(m): (ws.words(first, m), ws.words(second, m)) for m in compared}
    word_by_word(
        f"Sentences {row} and {column}, word by word", (first, second), methods, s.ROW.reset
    )
