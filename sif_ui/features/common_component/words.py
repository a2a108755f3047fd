"""What is c₀? Its nearest words, the sentences along it, and what it resembles."""

import numpy as np
import streamlit as st

from sif_core.analysis import c0_summary
from sif_core.base.wording import signed
from sif_core.method.settings import MAX_COMPONENTS
from sif_core.method.similarity import word_cosines
from sif_core.pipeline.result import Result
from sif_core.pipeline.sampling import distinct_rows
from sif_core.pipeline.word_lists import displayable_rows, top_words
from sif_core.report import evidence
from sif_core.report.charts import style
from sif_core.report.charts.word_bars import Bars
from sif_paper import datasets, published
from sif_ui.features.common_component import params
from sif_ui.features.common_component.answers import pending, sentence_table, side_by_side, verdict
from sif_ui.text import code, codes
from sif_ui.widgets import parts
from sif_ui.widgets.words import nearest_remark

LOOK_ALIKES = {
    "mean": "the mean sentence",
    "language": "the language's c₀",
    "centred": "centred PCA's first axis",
}


def view(result: Result) -> None:
    place = pending(result, "Reading the sentences…")
    _component(result)
    verdict(c0_summary.identity(result), place)
    if len(distinct_rows(result.text)) > 1:
        _resemblances(result)


def _component(result: Result) -> None:
    has_words = result.source.has_words
    left, middle, right = st.columns([3, 3, 2], gap="medium") if has_words else [st.container()] * 3
    count = len(c0_summary.components(result).shares) if result.uses_saved else MAX_COMPONENTS
    names = [evidence.component_name(i) for i in range(count)]
    index = right.selectbox(
        "Component",
        range(count),
        format_func=names.__getitem__,
        help="After c₀ come weaker directions, at right angles to it. Their sign means little.",
        width=280,
        **params.COMPONENT.widget(
            min(params.COMPONENT.get(), count - 1), menu=dict(enumerate(names))
        ),
    )
    name = names[index]
    direction = c0_summary.components(result).directions[index] if index else result.fit.c0
    if not direction.any():
        left.info(f"There is no {name}: these vectors span fewer directions.")
        return
    if has_words:
        along = word_cosines(result.vectors, direction)
        _nearest_words(result, along, index, (left, middle))
        with right:
            _look_up(result, along, name)
    _sentences_along(result, direction, name)


def _nearest_words(result: Result, along: np.ndarray, index: int, columns: tuple) -> None:
    name = evidence.component_name(index)
    nearest = top_words(result.vectors, along, 12, displayable_rows(result))
    farthest = [(w, -c) for w, c in top_words(result.vectors, -along, 12, displayable_rows(result))]
    low = -1 if farthest[0][1] < 0 else 0
    sides = (
        ("nearest", f"Nearest to {name}", nearest, style.C0),
        ("farthest", f"Farthest from {name}", farthest, style.BEFORE),
    )
    for column, (key, title, ranked, colour) in zip(columns, sides, strict=True):
        with column:
            parts.panel(
                evidence.words(key, title, ranked, f"cosine to {name}", Bars(colour, low=low))
            )
    if index > 0:
        st.markdown(f"{name} runs from {code(farthest[0][0], 30)} to {code(nearest[0][0], 30)}.")
        return
    st.markdown(nearest_remark(result.fit, nearest))
    if result.inputs.sentences.code == datasets.SICK:
        st.caption(f"Published for SICK, with GloVe: {codes(published.C0_WORDS)}")


def _look_up(result: Result, along: np.ndarray, name: str) -> None:
    word = st.text_input("Look up a word", placeholder="just", **params.WORD.widget()).strip()
    row = result.vectors.find(word) if word else None
    if row is not None and not np.isnan(along[row]):
        others = along[np.union1d(displayable_rows(result), [row])]
        st.metric(f"Its cosine to {name}", signed(along[row]))
        st.markdown(
            f"{code(result.vectors.words[row], 30)} ranks {1 + np.sum(others > along[row]):,} of "
            f"{len(others):,} common words."
        )
    elif word:
        st.info(f"{code(word, 30)} has no vector. Try one word, in another spelling.")


def _sentences_along(result: Result, direction: np.ndarray, name: str) -> None:
    found = c0_summary.along(result, direction)
    if len(found.rows) < 2:
        st.caption(f"Listing the sentences most and least along {name} takes two different ones.")
        return
    sides = zip(("most", "least"), found.ends(5), (found.most, found.least), strict=True)
    for column, (which, end, keywords) in zip(st.columns(2, gap="medium"), sides, strict=True):
        with column:
            st.subheader(f"Sentences {which} along {name}", anchor=False)
            sentence_table(result, ("Sentence", "Cosine"), end)
            if keywords:
                st.markdown(f"Words that go with this end: {codes(k.word for k in keywords)}")
    st.caption(str(found.finding))


def _resemblances(result: Result) -> None:
    st.header("What does c₀ resemble?", anchor=False)
    alike = c0_summary.look_alikes(result)
    for column, (name, cosine) in zip(st.columns(3), alike.items(), strict=False):
        column.metric(f"Cosine to {LOOK_ALIKES[name]}", signed(cosine, 3), border=True)
    side_by_side(drivers := evidence.drivers(result))
    if len(drivers) < 2:
        st.caption("Sentence length needs the sentences' text, and word frequency needs counts.")
