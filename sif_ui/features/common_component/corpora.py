"""Syntax or topic? Each label's own c₀, or that of two corpora, and how its words drift with a."""

from html import escape
from typing import Any

import numpy as np
import streamlit as st

from sif_core.analysis import groups
from sif_core.analysis.describe import describe
from sif_core.analysis.labels import labels_of
from sif_core.base.display import clip
from sif_core.base.wording import scientific
from sif_core.pipeline import word_lists
from sif_core.pipeline.result import Result
from sif_core.report import evidence
from sif_core.report.charts import style
from sif_core.report.charts.word_bars import Bars
from sif_ui.features.common_component import params
from sif_ui.features.common_component.answers import pending, verdict
from sif_ui.state import sources
from sif_ui.state.visitor import EMBEDDINGS
from sif_ui.text import codes, literal
from sif_ui.widgets import notices, parts
from sif_ui.widgets.tables import Html, table

DRIFT_A = (1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1, 1.0)


def caption(result: Result) -> None:
    notices.caption(result, [*describe(result.without_removal)[:-2], "each group's own c₀"])


def view(result: Result) -> None:
    if not notices.has_sentences(result, 2):
        return
    source, choices = result.source, _choices(result)
    if not choices:
        st.info("Give these embeddings labels under **Your data**, to compare each label's c₀.")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Compare the c₀ of", width="content")
        options = {"label_visibility": "collapsed", "width": 380}
        code = parts.pick("What to compare", params.OTHER, choices, **options)
        further = _further_label(result) if code == params.LABELS else []
    if code == params.LABELS:
        chosen = groups.by_label(result, also=further)
        lack = "This needs two labels with two different sentences each."
    else:
        chosen = groups.by_corpus(result, result.with_sentences(sources.open_sentences(code)))
        lack = "One of the two has no usable word under these vectors; choose other sentences."
    place = pending(result, "Comparing with random groups…")
    found, angles = groups.compare(result, chosen)
    if not found:
        place.info(lack)
        return
    if len(found) == 2:
        _two(found)
    else:
        _several(found, angles, len(labels_of(result.text).names))
    verdict(groups.verdict(result, chosen), place)
    if source.has_words:
        _drift(result.with_sentences(result.inputs.sentences))


def _further_label(result: Result) -> list[str]:
    """Let the visitor add any label that is too rare to be described without asking."""
    labels = labels_of(result.text)
    rarer = labels.names[groups.DESCRIBED : np.count_nonzero(labels.sizes > 1)]
    if not rarer:
        return []
    choices = {"": f"Add a label beyond the first {groups.DESCRIBED}"} | {
        name: clip(name, 60) for name in sorted(rarer)
    }
    options: dict[str, Any] = {"label_visibility": "collapsed", "width": 320}
    return [parts.pick("Add a label", params.LABEL, choices, **options)]


def _choices(result: Result) -> dict[str, str]:
    """The first is the default: a visitor's own labels, their other file, or else the reviews."""
    others = sources.sentence_choices() if result.source.encodes_text else {}
    own = list(sources.sentence_uploads()) if result.inputs.sentences.private else []
    corpora = {
        code: f"these sentences, and {others[code]}"
        for code in (*reversed(own), "reviews", *others)
        if code in others and code not in (result.inputs.sentences.code, EMBEDDINGS)
    }
    labels = {params.LABELS: "each label"} if any(result.corpus.labels or ()) else {}
    return labels | corpora if result.inputs.sentences.private else corpora | labels


def _telling(found: list[groups.Group]) -> str:
    return "Words that set it apart" if found[0].nearest else "Words that go with its c₀"


def _two(found: list[groups.Group]) -> None:
    for i, (column, group) in enumerate(zip(st.columns(2, gap="medium"), found, strict=True)):
        with column:
            st.markdown(f"**{literal(group.name or 'These sentences')}** ({group.size:,} distinct)")
            if group.nearest:
                title, look = f"Words nearest the c₀ of {group.name}", Bars(style.C0)
                parts.chart(
                    evidence.words(f"corpus-{i}", title, group.nearest, "cosine to this c₀", look)
                )
            st.markdown(f"{_telling(found)}: {codes(group.telling) or 'none stands out'}")


def _several(found: list[groups.Group], angles: np.ndarray, n_labels: int) -> None:
    left, right = st.columns([3, 2], gap="medium")
    listed = found[groups.DESCRIBED :] + found[: groups.DESCRIBED]  # An added label comes first.
    words = {
        "Nearest its c₀": [", ".join(word for word, _ in group.nearest) for group in listed],
        _telling(found): [", ".join(group.telling) for group in listed],
    }
    with left:
        st.subheader("Each label's c₀", anchor=False)
        if words := {title: cells for title, cells in words.items() if any(cells)}:
            with st.container(key="label-words"):
                table({"Label": [group.name for group in listed], **words})
        else:
            st.caption("No word stands out for any label.")
    with right:
        parts.panel(evidence.angles(found, angles, n_labels))


def _drift(result: Result) -> None:
    st.header("How do the words nearest c₀ change with a?", anchor=False)
    own = result.with_settings(weighting="sif", n_components=0, c0_from="sentences")
    with st.spinner("Fitting c₀ for each a…"):
        ranked = [word_lists.nearest_words(own.with_settings(a=a), 8) for a in DRIFT_A]
    nearest = [[word for word, _ in words] for words in ranked]

    def cell(word: str) -> str:
        return word if word in nearest[-1] else Html(f"<mark>{escape(clip(word, 20))}</mark>")

    columns = zip(DRIFT_A, nearest, strict=True)
    table({f"a = {scientific(a)}": [*map(cell, words)] for a, words in columns})
    new = len(set(nearest[0]) - set(nearest[-1]))
    st.markdown(
        "Marked words are absent at a = 1, which is nearly the plain average. At a = 1e-6, where "
        f"common words have almost no weight, **{new} of {len(nearest[0])}** are new."
    )
