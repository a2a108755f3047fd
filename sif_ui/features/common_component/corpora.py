"""Syntax or topic? Each label's own c₀, or that of two corpora, and how its words drift with a."""

from html import escape
from typing import Any

import numpy as np
import streamlit as st

from sif_core.analysis import groups
from sif_core.analysis.describe import describe
from sif_core.analysis.labels import labels_of
from sif_core.base.display import clip
from sif_core.base.findings import Template
from sif_core.base.wording import scientific
from sif_core.pipeline import word_lists
from sif_core.pipeline.result import Result
from sif_core.report import evidence
from sif_core.report.charts import style
from sif_core.report.charts.word_bars import Bars
from sif_ui.features.common_component import params, pinned
from sif_ui.features.common_component.answers import verdict
from sif_ui.text import codes, literal
from sif_ui.widgets import notices, parts
from sif_ui.widgets.tables import Html, table

DRIFT_A = (1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1, 1.0)
NEEDS_LABELS = Template("needs_labels", "This needs two labels with two different sentences each.")


def caption(result: Result) -> None:
    notices.caption(result, [*describe(result.without_removal)[:-2], "each group's own c₀"])


def view(result: Result) -> None:
    if not notices.has_sentences(result, 2):
        return
    if first := pinned.other_than(result):
        _with_pinned(first, result)
        return
    if any(result.corpus.labels or ()):
        parts_of = groups.by_label(result, also=_further_label(result))
        _compare(result, parts_of, str(NEEDS_LABELS.fill()))
    else:
        st.info("Give these sentences labels under **Your data**, to compare each label's c₀.")
    st.caption("To compare two corpora, pin this result and then choose other sentences.")
    if result.source.has_words:
        _drift(result.with_sentences(result.inputs.sentences))


def _with_pinned(first: Result, second: Result) -> None:
    """Two corpora with the same vectors are two groups. Otherwise each side has its labels."""
    is_same_source = first.inputs.source.key == second.inputs.source.key
    if is_same_source and first.corpus.sentences != second.corpus.sentences:
        lack = "One of the two has no usable word under these vectors; choose other sentences."
        _compare(second, groups.by_corpus(first, second), lack)
    else:
        pinned.heading(first, second)
        pinned.side_by_side(first, second, _answer)


def _answer(result: Result) -> pinned.Answer:
    chosen = groups.by_label(result)
    found, angles = groups.compare(result, chosen)
    if not found:
        return pinned.Answer([[NEEDS_LABELS.fill()]])
    chart = evidence.angles(found, angles, len(labels_of(result.text).names))
    return pinned.Answer([groups.verdict(result, chosen)], [chart])


def _compare(result: Result, chosen: list[groups.Part], lack: str) -> None:
    place = st.container()
    with place, st.spinner("Fitting c₀ for each group…"):
        found, angles = groups.compare(result, chosen)
    if not found:
        place.info(lack)
        return
    if len(found) == 2:
        _two(found)
    else:
        _several(found, angles, len(labels_of(result.text).names))
    with place, st.spinner("Comparing with random groups…"):
        verdict(groups.verdict(result, chosen))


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
