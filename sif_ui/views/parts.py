"""Small pieces that every page uses."""

import html
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sif_core.cautions import forced_cosines, poor_coverage, poor_weights
from sif_core.explain import Words
from sif_core.method.settings import Settings
from sif_ui.state import settings as s
from sif_ui.state.choose import chosen
from sif_ui.state.params import Param
from sif_ui.state.workspace import Workspace
from sif_ui.text import clip, code, counted, literal, scientific

MOST_IN_A_MENU = 500
BUILTIN_CAVEAT = (
    "The built-in vectors come from models trained on sentence pairs, so they are not "
    "unsupervised in the paper's sense, and their recipe was chosen to resemble GloVe. "
    "The evidence for the paper's claims is GloVe's."
)


def chart(figure: go.Figure, key: str, alt: str, *, zoom: bool = False, **options: Any) -> None:
    config = {"displayModeBar": "hover" if zoom else False, "displaylogo": False}
    st.plotly_chart(figure, key=key, alt=alt, config=config, **options)


def dark() -> bool:
    return st.context.theme.type == "dark"


def views(param: Param[str], names: dict[str, str], label: str = "View", **options: Any) -> str:
    """A row of buttons that chooses what a page shows. Only that is computed."""
    st.segmented_control(
        label,
        list(names),
        format_func=names.__getitem__,
        required=True,
        label_visibility="collapsed",
        **param.widget(),
        **options,
    )
    return param.get()


def pick(label: str, param: Param[str], choices: dict[str, str], **options: Any) -> str:
    """A menu over a param's codes."""
    widget = param.widget(
        chosen(param, choices), options.pop("then", None), options.pop("copy", "")
    )
    return st.selectbox(label, list(choices), format_func=choices.__getitem__, **widget, **options)


@contextmanager
def progress(text: str) -> Iterator[Callable[[float], None]]:
    """A callback that takes the fraction done. The bar appears only if it is called."""
    slot = st.empty()

    def report(fraction: float) -> None:
        slot.progress(min(1.0, max(0.0, fraction)), text)

    try:
        yield report
    finally:
        slot.empty()


def method_name(settings: Settings) -> str:
    removed = {0: "", 1: "c₀"}.get(settings.n_components, f"{settings.n_components} components")
    if settings.weighting == "none":
        return f"Average, {removed} removed" if removed else "Plain average"
    name = {"sif": "SIF", "tfidf": "TF-IDF", "word2vec": "word2vec"}[settings.weighting]
    return f"{name} weights, {removed} removed" if removed else f"{name} weights, no removal"


def vectors_and_counts(ws: Workspace, counts: str) -> str:
    """Markdown that names the vectors and p(w)."""
    vectors, counts = (
        literal(name.removeprefix("Yours: ")) for name in (ws.vectors_from.label, counts)
    )
    return f"{vectors} vectors · p(w): {counts}"


def provenance(ws: Workspace, whose: str = "these") -> None:
    """Say which vectors, p(w), weights and c₀ the page's numbers come from."""
    with st.spinner("Reading the sentences…"):
        fit = ws.fit()
    weights = s.WEIGHTING_NAMES[fit.settings.weighting]
    if fit.settings.weighting == "sif":
        weights = f"a = {scientific(fit.settings.a)}"
    if fit.source == "language":
        c0 = "c₀ from the language (our addition, not the paper's)"
    elif ws.loaded:
        c0 = f"c₀ from the saved fit's {counted(fit.n_sentences, 'sentence')}"
    else:
        c0 = f"c₀ from {whose} {counted(fit.n_sentences, 'sentence')} (Algorithm 1, in-sample)"
    st.caption(
        f"{vectors_and_counts(ws, ws.p_label)} · {weights} · {c0}"
        + ("" if fit.settings.n_components else ", not removed"),
        help=BUILTIN_CAVEAT if ws.vectors_from.code == "builtin" else None,
    )


def header(title: str, ws: Workspace) -> None:
    """The page's question, where its numbers come from, and whatever would make them mislead."""
    st.title(title, anchor=False)
    provenance(ws)
    cautions(ws)


def cautions(ws: Workspace) -> None:
    fit = ws.fit()
    if forced := forced_cosines(fit, None if ws.loaded else ws.counts):
        st.warning(forced)
    if not ws.loaded and fit.source == "sentences" and (forced or not fit.n_sentences):
        st.button("Use the language's c₀", on_click=s.C0_FROM.set, args=("language",))
    for caution in filter(None, (poor_weights(ws.counts, fit), poor_coverage(ws.counts))):
        st.warning(literal(caution))


def has_sentences(ws: Workspace, at_least: int = 1) -> bool:
    """Whether there are enough usable sentences; if not, say what to do."""
    if ws.counts.n_usable >= at_least:
        return True
    if not len(ws.corpus):
        problem = "There are no sentences yet."
    elif not ws.counts.n_usable:
        problem = "No word here has a vector (punctuation and emoji are not words)."
    else:
        problem = f"This needs at least {at_least} usable sentences, and has {ws.counts.n_usable}."
    st.info(f"{problem} Type some under **Compare**, or choose a set in the sidebar.")
    return False


def sample_note(ws: Workspace, subject: str = "The dots and pairs are") -> None:
    if len(ws.sample) < ws.counts.n_usable:
        st.caption(
            f"{subject} a fixed random sample of {len(ws.sample):,} of the "
            f"{ws.counts.n_usable:,} usable sentences. The fit uses them all."
        )


def pick_sentence(ws: Workspace, disabled: bool = False) -> str:
    """Choose one of the sentences: from a menu, or by its number when they are many."""
    sentences = ws.corpus.sentences
    if not sentences:
        return ""
    widget = s.SENTENCE.widget(min(s.SENTENCE.get(), len(sentences)))
    options = {"label_visibility": "collapsed", "disabled": disabled}
    if len(sentences) <= MOST_IN_A_MENU:
        number = st.selectbox(
            "Sentence",
            range(1, len(sentences) + 1),
            format_func=lambda n: f"{n}. {clip(sentences[n - 1], 120)}",
            **widget,
            **options,
        )
    else:
        number = st.number_input("Sentence number", 1, len(sentences), **widget, **options)
        st.text(clip(sentences[number - 1], 200))
    return sentences[number - 1]


def own_sentence() -> str:
    placeholder = "Or type your own sentence"
    widget = s.QUERY.widget()
    return st.text_input(
        "Your own sentence", placeholder=placeholder, label_visibility="collapsed", **widget
    ).strip()


def pick_or_type(ws: Workspace, places: Sequence[DeltaGenerator] = ()) -> str:
    """One of the sentences or, if the visitor types one, theirs."""
    left, right = places or st.columns(2)
    with left:
        picked = pick_sentence(ws, disabled=bool(s.QUERY.get().strip()))
    with right:
        return own_sentence() or picked


def chips(words: Words, most: int = 60) -> None:
    """The tokens, with those that have no vector set apart."""
    spans = [
        f"<span>{html.escape(clip(label, 40))}</span>"
        if known
        else f'<span class="out">{html.escape(clip(label, 40))}<small>no vector</small></span>'
        for label, known in list(zip(words.labels, words.known, strict=True))[:most]
    ]
    if len(words.tokens) > most:
        spans.append(f'<span class="out">{len(words.tokens) - most:,} more</span>')
    st.html(f'<div class="sif-chips">{"".join(spans)}</div>')


def explain_undefined(sentence: str, words: Words) -> None:
    st.info(f"{code(sentence, 60)} has no embedding: {words.why_undefined()}.")


def text_table(columns: dict[str, Sequence[str]]) -> None:
    """A few rows whose sentences are wrapped, where `table` would cut them off."""

    def row(cells: Iterable[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(clip(c, 300))}</{tag}>" for c in cells)

    body = "".join(row(cells, "td") for cells in zip(*columns.values(), strict=True))
    st.html(f'<table class="sif-table">{row(columns, "th")}{body}</table>')


def table(columns: dict[str, Any], formats: dict[str, str] | None = None, **options: Any) -> None:
    """A table in which text stays text. `formats` gives number columns a printf format."""
    config = {name: st.column_config.NumberColumn(format=f) for name, f in (formats or {}).items()}
    st.dataframe(columns, hide_index=True, column_config=config, placeholder="–", **options)
