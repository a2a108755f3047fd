"""Three things that SIF cannot see: word order, negation and antonyms."""

from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from sif_core.analysis import tables
from sif_core.analysis.describe import describe
from sif_core.analysis.explain import words_of
from sif_core.base.caching import cached
from sif_core.base.inputs import Input
from sif_core.base.wording import signed
from sif_core.method.similarity import cosines, paired_cosines, word_cosines
from sif_core.method.vectors import fold
from sif_core.pipeline.result import Result
from sif_core.pipeline.word_lists import displayable_rows, words_near
from sif_core.report import evidence
from sif_core.report.charts import style
from sif_core.report.charts.chart import Chart
from sif_core.report.charts.word_bars import Bars, word_bars
from sif_core.store import catalogue
from sif_core.text.detection import language_of_vectors
from sif_paper import runs
from sif_paper.blind_spots import restore_negations, shuffle_words
from sif_ui import marks
from sif_ui.features.limits import findings, params, studies
from sif_ui.features.limits.strips import strips_table, vector_strips
from sif_ui.state import sources
from sif_ui.text import code, literal
from sif_ui.widgets import downloads, notices, parts, picker, sidebar
from sif_ui.widgets.sidebar import Controls
from sif_ui.widgets.tables import Html, table
from sif_ui.widgets.words import weights_chart

NEGATED = (
    ("The film was good.", "The film was not good."),
    ("I like this soup.", "I don't like this soup."),
    ("There is a way out.", "There is no way out."),
)
ANTONYMS = (
    *(("good", "bad"), ("hot", "cold"), ("increase", "decrease"), ("buy", "sell")),
    *(("always", "never"), ("happy", "unhappy"), ("north", "south"), ("win", "lose")),
)
WORD_CONTROLS = Controls().disable(
    "This view compares single words.", "sentences", *sidebar.WEIGHTS, *sidebar.REMOVAL
)


def order(result: Result) -> None:
    sentence = picker.pick_or_type(result) or "The dog bit the man."
    shuffled = shuffle_words(sentence, params.SHUFFLE.get())
    x, fixed = result.embed_text([sentence, shuffled]), len({*sentence.split()}) < 2
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("Shuffling changes nothing", anchor=False)
        written, mixed = (marks.as_text(result, each, 160) for each in (sentence, shuffled))
        st.text(f"As written: {written}\nShuffled: {mixed}")
        if x[0].any():
            both, draw = (
                strips_table(x, ["as written", "shuffled"]),
                partial(vector_strips, dark=parts.dark()),
            )
            parts.chart(Chart("strips", "The two embeddings, dimension by dimension", both, draw))
            st.metric("Cosine between the two embeddings", signed(cosines(x[0], x[1]), 3))
        else:
            notices.explain_undefined(sentence, words_of(sentence, result.fit))
        st.button(
            "Shuffle again",
            icon=":material/shuffle:",
            disabled=fixed,
            on_click=params.SHUFFLE.set,
            args=(params.SHUFFLE.get() + 1,),
        )
        if fixed:
            st.caption("Shuffling needs two different words, with a space between them.")
    with right:
        st.subheader("Does order help other models? (Table 3)", anchor=False)
        studies.table_3()


def are_english(result: Result) -> bool:
    """Vectors of another language know some English words, but as rare ones."""
    return not result.source.has_words or language_of_vectors(result.vectors) in ("en", None)


def in_english(result: Result) -> Result:
    """The result that the English examples use."""
    return result if are_english(result) else replace(result, inputs=sources.first_example())


def negation_controls(result: Result) -> Controls:
    unused = () if are_english(result) else ("sentences", "frequencies")
    return Controls().disable("These English examples use the built-in vectors.", *unused)


def _say_if_replaced(result: Result) -> None:
    if not are_english(result):
        st.info(str(findings.BUILT_IN_USED.fill(vectors=literal(result.inputs.source.label))))


def negation_caption(result: Result) -> None:
    result = in_english(result)
    restored = ["negations at full weight"] if params.RESTORE.get() else []
    notices.caption(result, [*describe(result), *restored])


def negation(result: Result) -> None:
    _say_if_replaced(result)
    result = in_english(result)
    fit = result.fit
    if params.RESTORE.get():
        fit = replace(fit, weights=restore_negations(fit.weights, result.vectors))
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("How much does “not” count?", anchor=False)
        st.toggle("Give full weight to negations such as “not”", **params.RESTORE.widget())
        words = words_of(NEGATED[0][1], fit)
        parts.chart(weights_chart(words))
        plain, negated = map(list, zip(*NEGATED, strict=True))
        found = paired_cosines(*(fit.embed(fit.source.encode(side)) for side in (plain, negated)))
        sides = {
            name: [Html(marks.as_html(result, each, 80)) for each in side]
            for name, side in (("Sentence", plain), ("Its negation", negated))
        }
        table({**sides, "Cosine": [signed(cosine, 3) for cosine in found]})
        if words.length < len(words.tokens) or "not" not in words.tokens:
            st.info(str(findings.NEED_ENGLISH.fill()))
        else:
            st.markdown(str(findings.negation(words.weights[words.tokens.index("not")], found)))
    with right:
        st.subheader("Do other weights help?", anchor=False)
        studies.other_weights()
    studies.moved_words(runs.stored("sentiment", "learned").each[0].moved)
    st.caption("These weights start from SIF's and are learned on SST-2, with GloVe and one seed.")


def word_caption(result: Result) -> None:
    result = in_english(result)
    source = f"{result.inputs.source.label} {result.source.noun}"
    notices.caption(result, [source, "no weights", "no removal"])


def _words_alone(result: Result) -> Result:
    """p(w) only says which words are common enough to rank, so the sidebar's is not used."""
    usual = result.source.default_frequencies
    return result.with_inputs(frequencies=Input(usual, key=usual), saved=None).plain_average


def antonyms(chosen: Result) -> None:
    _say_if_replaced(chosen)
    result = _words_alone(in_english(chosen))
    left, right = st.columns([3, 2], gap="large")
    with left:
        st.subheader("Are opposites neighbours?", anchor=False)
        rows = displayable_rows(result)
        if ranked := _antonym_ranks(result):
            names, found, ranks = zip(*ranked, strict=True)
            shown = tables.table(
                "words", names, {"cosine": found, "rank": [f"no. {r:,}" for r in ranks]}
            )
            draw = partial(word_bars, bars={"cosine": Bars(style.AFTER)}, notes=["rank"])
            parts.chart(Chart("antonyms", "Cosines between opposites", shown, draw))
            st.caption(f"The number is the opposite's rank among {len(rows):,} common words.")
            st.markdown(str(findings.antonyms([rank for *_, rank in ranked], len(rows))))
        else:
            st.info(str(findings.NEED_ENGLISH.fill()))
        _offer_counter_fitted(result)
    with right:
        box = {"placeholder": "increase", **params.OPPOSITE_OF.widget()}
        typed = st.text_input("A word's neighbours", **box).strip()
        word, among = (typed, _words_alone(chosen)) if typed else ("increase", result)
        if nearest := _neighbours(among, word):
            title = f"Words nearest “{word}”, with {among.inputs.source.label} vectors"
            parts.chart(evidence.words("neighbours", title, nearest, "cosine", Bars(style.BEFORE)))
            if among.source is not result.source:
                st.caption(literal(f"{title}."))
        else:
            st.info(f"{code(word, 30)} has no vector. Try one word, in another spelling.")


def _offer_counter_fitted(result: Result) -> None:
    entry = catalogue.installed(catalogue.COUNTER_FITTED)
    if not (entry and entry.name == result.inputs.source.code):
        st.markdown(
            "The paper suggests vectors that tell antonyms apart. The **counter-fitted** ones of "
            "Mrkšić et al. (2016) were trained to do that."
        )
        downloads.offer_vectors(catalogue.COUNTER_FITTED)


def _neighbours(result: Result, word: str, n: int = 12) -> list[tuple[str, float]]:
    vectors = result.vectors
    if (row := vectors.find(word)) is None:
        return []
    nearest = words_near(vectors, vectors.matrix[row], n + 1, displayable_rows(result))
    return [each for each in nearest if fold(each[0]) != fold(vectors.words[row])][:n]


@cached
def _antonym_ranks(result: Result) -> list[tuple[str, float, int]]:
    """For each pair that has vectors: its name, its cosine, and the opposite's rank."""
    vectors, familiar, ranked = result.vectors, displayable_rows(result), []
    for word, opposite in ANTONYMS:
        row, other = vectors.find(word), vectors.find(opposite)
        if row is not None and other is not None:
            near = word_cosines(vectors, vectors.matrix[row])
            rank = 1 + int(np.sum(near[familiar[familiar != row]] > near[other]))
            if not np.isnan(near[other]):
                ranked.append((f"{word} – {opposite}", float(near[other]), rank))
    return ranked
