"""What a page says about its numbers: where they come from, and when they would mislead."""

import streamlit as st

from sif_core.analysis.cautions import forced_cosines, poor_coverage, poor_weights
from sif_core.analysis.explain import Words
from sif_core.method.settings import Settings
from sif_core.wording import counted
from sif_ui.state import settings as s
from sif_ui.state.workspace import Workspace
from sif_ui.text import code, literal, scientific

BUILTIN_CAVEAT = (
    "The built-in vectors come from models trained on sentence pairs, so they are not "
    "unsupervised in the paper's sense, and their recipe was chosen to resemble GloVe. "
    "The evidence for the paper's claims is GloVe's."
)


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


def sample_note(ws: Workspace, subject: str) -> None:
    if len(ws.sample) < ws.counts.n_usable:
        st.caption(
            f"{subject} a fixed random sample of {len(ws.sample):,} of the "
            f"{ws.counts.n_usable:,} usable sentences. The fit uses them all."
        )


def explain_undefined(sentence: str, words: Words) -> None:
    subject = code(sentence, 60) if sentence else "An empty sentence"
    st.info(f"{subject} has no embedding: {words.why_undefined()}.")
