"""Under the maps: the sentences nearest a query or a clicked point, and the marked ones."""

import io
from dataclasses import dataclass

import numpy as np
import streamlit as st

from sif_core.analysis import describe
from sif_core.analysis.explain import words_of
from sif_core.analysis.keywords import distinctive_words
from sif_core.inputs import Input
from sif_core.method.similarity import cosines, top
from sif_core.pipeline import Result
from sif_core.wording import counted, signed
from sif_ui import exports
from sif_ui.features.map import params
from sif_ui.state import settings as s
from sif_ui.state.cache import MOST_NUMBERS, embed_all
from sif_ui.text import code
from sif_ui.widgets import marks, notices
from sif_ui.widgets.tables import Column, Html, Numbers, table

NEAREST = 5
MOST_LISTED = 200


@dataclass(frozen=True)
class Probe:
    """The query or the clicked sentence, under one variant."""

    result: Result
    text: str
    vector: np.ndarray
    nearest: np.ndarray  # positions in the corpus
    cosines: np.ndarray
    searched: int  # sentences


def probe(result: Result, drawn: np.ndarray) -> Probe | None:
    query, at = s.QUERY.get().strip(), params.POINT.get() - 1
    clicked = 0 <= at < len(result.corpus)
    if clicked:
        text, vector = result.corpus.sentences[at], result.embed(np.array([at]))[0]
    elif query and result.source.encodes_text:
        typed = Input(query, key=query, private=True)
        text, vector = query, result.derive("query", lambda: result.embed_text([query])[0], typed)
    else:
        return None
    if 4 * len(result.corpus) * len(vector) <= MOST_NUMBERS:
        among, x = np.arange(len(result.corpus)), embed_all(result)
    else:
        among, x = drawn, result.embed(drawn)
    similarities = cosines(x, vector)
    similarities[(among == at) & clicked] = np.nan
    best = top(similarities, NEAREST)
    return Probe(result, text, vector, among[best], similarities[best], len(among))


def nearest(probes: list[Probe]) -> None:
    first, corpus = probes[0], probes[0].result.corpus
    clicked = 0 < params.POINT.get() <= len(corpus)
    with st.container(horizontal=True, vertical_alignment="center"):
        subject = f"sentence {params.POINT.get():,}" if clicked else "your query"
        st.subheader(f"Nearest to {subject}", anchor=False)
        st.button("Clear", on_click=_clear_probe, type="tertiary", key="clear-probe")
    if clicked and first.text:
        st.html(marks.as_html(first.result, first.text))
    for column, each in zip(st.columns(2, gap="medium"), probes, strict=True):
        with column:
            st.markdown(f"**{describe.title(each.result)}**")
            if each.vector.any():
                ranks = {"": [str(rank + 1) for rank in range(len(each.nearest))]}
                found = {"Cosine": [signed(cosine) for cosine in each.cosines]}
                table(ranks | found | _listed(each.result, each.nearest))
            elif each.result.source.has_words:
                notices.explain_undefined(each.text, words_of(each.text, each.result.fit))
            else:
                st.info("Its embedding is zero, so it has no neighbours.")
    both, most = len({*first.nearest} & {*probes[1].nearest}), max(len(p.nearest) for p in probes)
    among = "all" if first.searched == len(corpus) else "the drawn"
    st.caption(
        f"The two sides share {both} of {most}. They are found in all dimensions, among {among} "
        f"{counted(first.searched, 'sentence')}, so they need not be nearest on the map."
    )


def _clear_probe() -> None:
    params.POINT.reset()
    s.QUERY.reset()


def _listed(result: Result, positions: np.ndarray) -> dict[str, list[str]]:
    sentences = (f"{i + 1}. {marks.as_html(result, result.corpus.sentences[i])}" for i in positions)
    return {"Sentence": [Html(each) for each in sentences], **_labels(result, positions)}


def _labels(result: Result, positions: np.ndarray) -> dict[str, list[str]]:
    labels = result.corpus.labels
    return {"Label": [labels[i] for i in positions]} if labels else {}


def marked_positions(result: Result) -> np.ndarray:
    """The sentences that have the text sought; or else those in the lasso."""
    sentences, sought = result.corpus.sentences, params.FIND.get().strip().casefold()
    if not sought:
        return np.array(
            sorted({n - 1 for n in params.MARKED.get() if 0 < n <= len(sentences)}), int
        )

    def search() -> np.ndarray:
        return np.flatnonzero([sought in sentence.casefold() for sentence in sentences])

    return result.cached(
        "found", search, result.inputs.sentences, Input(sought, key=sought, private=True)
    )


def marked(result: Result, positions: np.ndarray) -> None:
    corpus, sought = result.corpus, params.FIND.get().strip()
    if not len(positions):
        if sought:
            st.info(f"No sentence contains {code(sought, 60)}.")
        return

    def contents() -> bytes:
        exports.write_sentences(file := io.BytesIO(), corpus, positions)
        return file.getvalue()

    with st.container(horizontal=True, vertical_alignment="center"):
        how = "found" if sought else "in the lasso"
        st.subheader(f"{counted(len(positions), 'sentence')} {how}", anchor=False)
        icon = ":material/download:"
        st.download_button("Export them", contents, "marked.csv", on_click="ignore", icon=icon)
        st.button("Clear", on_click=_clear_marks, type="tertiary", key="clear-marks")
    if len(positions) > 1 and any(corpus.sentences):
        st.markdown(_distinctive(result, positions))
    listed = positions[:MOST_LISTED]
    texts = [corpus.sentences[i] for i in listed]
    columns: dict[str, Column] = {"Number": Numbers(listed + 1), "Sentence": texts}
    columns |= _labels(result, listed)
    if any(skipped := [marks.skipped(result, text) for text in texts]):
        columns["Skipped"] = skipped
    table(columns, short=True)
    if len(listed) < len(positions):
        st.caption(f"The first {MOST_LISTED} are listed. The export has them all.")


def _distinctive(result: Result, positions: np.ndarray) -> str:
    own = Input(None, key=positions.tobytes(), private=True)
    found = result.cached(
        "distinctive",
        lambda: distinctive_words(result.corpus.sentences, positions, 8),
        *(result.inputs.sentences, own),
    )
    if not found:
        return "No word is clearly commoner in these than in the other sentences."
    return (
        f"Their distinctive words: {' '.join(code(each.word, 30) for each in found)}. The first is "
        f"in {found[0].inside:.0%} of them, and in {found[0].outside:.1%} of the others."
    )


def _clear_marks() -> None:
    params.MARKED.reset()
    params.FIND.reset()
