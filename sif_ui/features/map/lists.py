"""Under the picture: the sentences nearest a query or a clicked point, and the marked ones."""

from collections.abc import Iterable
from functools import partial

import numpy as np
import streamlit as st

from sif_core.analysis import describe
from sif_core.analysis.explain import words_of
from sif_core.analysis.keywords import distinctive_words
from sif_core.base.caching import cached
from sif_core.base.findings import Finding, Template
from sif_core.base.inputs import Input, private_input
from sif_core.base.progress import check_cancelled
from sif_core.base.wording import counted, signed
from sif_core.method.similarity import cosines, top
from sif_core.pipeline.result import EncodedCorpus, Result
from sif_ui import exports, marks
from sif_ui.features.map import params
from sif_ui.state import settings as s
from sif_ui.state import sources
from sif_ui.text import code, codes
from sif_ui.widgets import notices, picker, saving
from sif_ui.widgets.tables import Column, Html, table

NEAREST = 5
MOST_LISTED = 200

OVERLAP = Template(
    "overlap",
    "The two lists have {shared:count sentence} in common.",
    "Cosines use every dimension, so these sentences may not look nearest in the picture.",
)
DISTINCTIVE = Template(
    "distinctive",
    "Their distinctive words: {words}.",
    "The first is in {inside:.0%} of them, and in {outside:.1%} of the others.",
)
NOT_DISTINCTIVE = Template(
    "not distinctive", "No word is clearly more common in these than in the other sentences."
)


def subjects(result: Result) -> dict[str, int | str]:
    """The clicked sentence's position and the typed query, if any. Neighbours are the first's."""
    found: dict[str, int | str] = {}
    if 0 < params.POINT.get() <= len(result.corpus):
        found["clicked"] = params.POINT.get() - 1
    if (query := s.QUERY.get().strip()) and result.source.encodes_text:
        found["query"] = query
    return found


@cached
def vector_of(result: Result, subject: Input[int | str]) -> np.ndarray:
    if isinstance(subject.value, str):
        return result.embed_text([subject.value])[0]
    return result.embed(np.array([subject.value]))[0]


@cached
def neighbours(result: Result, subject: Input[int | str]) -> dict[int, float]:
    """Position → cosine for the nearest of all the sentences, nearest first."""
    vector, parts = vector_of(result, subject), []
    for batch in result.stream():
        check_cancelled()
        parts.append(cosines(batch, vector))
    similarities = np.concatenate(parts)
    if isinstance(subject.value, int):
        similarities[subject.value] = np.nan
    return {int(i): float(similarities[i]) for i in top(similarities, NEAREST)}


def show_neighbours(sides: list[Result], subject: int | str) -> None:
    is_query = isinstance(subject, str)
    text = subject if isinstance(subject, str) else sides[0].corpus.sentences[subject]
    with st.container(horizontal=True, vertical_alignment="center"):
        name = "your query" if is_query else f"sentence {params.POINT.get():,}"
        st.subheader(f"Nearest to {name}", anchor=False)
        clear = s.QUERY.reset if is_query else params.POINT.reset
        st.button("Clear", on_click=clear, type="tertiary", key="clear-subject")
    if text:
        st.html(marks.as_html(sides[0], text))
    if marks.skipped(sides[0], text):
        st.caption(marks.LEGEND)
    both = [neighbours(side, private_input(subject)) for side in sides]
    for column, side, found in zip(st.columns(2, gap="medium"), sides, both, strict=True):
        with column:
            st.markdown(f"**{describe.title(side)}**")
            if found:
                ranks = {"": [str(rank + 1) for rank in range(len(found))]}
                similarities = {"Cosine": [signed(cosine) for cosine in found.values()]}
                table({**ranks, **similarities, **_sentence_columns(side, found)})
            elif vector_of(side, private_input(subject)).any():
                st.info("No other sentence has an embedding to compare it with.")
            elif side.source.has_words:
                notices.explain_undefined(text, words_of(text, side.fit))
            else:
                st.info("Its embedding is zero, so it has no neighbours.")
    if all(both):
        st.caption(str(OVERLAP.fill(shared=len(both[0].keys() & both[1].keys()))))


def _sentence_columns(result: Result, positions: Iterable[int]) -> dict[str, Column]:
    texts, labels = result.corpus.sentences, result.corpus.labels
    numbered = [Html(f"{i + 1}. {marks.as_html(result, texts[i])}") for i in positions]
    return {"Sentence": numbered} | ({"Label": [labels[i] for i in positions]} if labels else {})


def marked_positions(result: Result) -> np.ndarray:
    """The sentences that contain the text to find, or else those in the lasso."""
    if sought := params.FIND.get().strip():
        return picker.find(result, sought)
    inside = {number - 1 for number in params.MARKED.get() if 0 < number <= len(result.corpus)}
    return np.array(sorted(inside), dtype=int)


def show_marked(result: Result, positions: np.ndarray) -> None:
    corpus, sought = result.corpus, params.FIND.get().strip()
    if not len(positions):
        if sought:
            st.info(f"No sentence contains {code(sought, 60)}.")
        return
    write = partial(exports.write_sentences, corpus=corpus, positions=positions)
    size = exports.text_bytes(corpus) * len(positions) // len(corpus)
    with st.container(horizontal=True, vertical_alignment="center"):
        how = "found" if sought else "in the lasso"
        st.subheader(f"{counted(len(positions), 'sentence')} {how}", anchor=False)
        is_upload = sources.is_uploaded(result.inputs.sentences)
        saving.button("Export them", "marked.csv", write, size, is_upload)
        st.button("Clear", on_click=_clear_marks, type="tertiary", key="clear-marks")
    if len(positions) > 1 and any(corpus.sentences):
        chosen = Input(positions, key=positions.tobytes(), private=True)
        st.markdown(str(_distinctive(result.text, chosen)))
    table(_sentence_columns(result, positions[:MOST_LISTED]), short=True)
    if len(positions) > MOST_LISTED:
        st.caption(f"The first {MOST_LISTED} are listed. The export has them all.")


@cached
def _distinctive(text: EncodedCorpus, positions: Input[np.ndarray]) -> Finding:
    found = distinctive_words(text.corpus.sentences, positions.value, 8)
    if not found:
        return NOT_DISTINCTIVE.fill()
    words = codes(each.word for each in found)
    return DISTINCTIVE.fill(words=words, inside=found[0].inside, outside=found[0].outside)


def _clear_marks() -> None:
    params.MARKED.reset()
    params.FIND.reset()
