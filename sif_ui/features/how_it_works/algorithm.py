"""Algorithm 1 as published, on one sentence, with the core's own numbers."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator as Place

from sif_core import frequencies
from sif_core.analysis.diagnostics import removal_plane
from sif_core.analysis.explain import Words
from sif_core.method import algorithm
from sif_core.method.settings import FEW_SENTENCES, Settings
from sif_core.pipeline import Result
from sif_core.text import languages, tokens
from sif_core.wording import counted, scientific
from sif_ui.features.how_it_works import walkthrough
from sif_ui.features.how_it_works.step import Step, source
from sif_ui.state import settings as s
from sif_ui.state import sources
from sif_ui.text import code, codes, signed
from sif_ui.widgets import notices, parts, picker
from sif_ui.widgets.charts import words as charts
from sif_ui.widgets.charts.heatmaps import vector_strips
from sif_ui.widgets.words import weights_remark

_MOST_STRIPS = 12


def as_published(result: Result) -> Result:
    """SIF's weights and one c₀ from the sentences; from the captions if they are too few."""
    few = result.encoded.n_usable < FEW_SENTENCES
    sentences = sources.open_sentences("captions") if few else result.sentences
    return result.on(sentences).but(Settings(s.A.get(), c0_from="sentences"))


def provenance(result: Result) -> None:
    published = as_published(result)
    notices.provenance(
        published, "these" if published.corpus is result.corpus else "the built-in captions'"
    )


@dataclass(frozen=True)
class Lesson:
    result: Result
    sentence: str
    words: Words

    @property
    def average(self) -> np.ndarray:
        return self.result.unremoved.embed_text([self.sentence])[0]

    @property
    def embedding(self) -> np.ndarray:
        return self.result.embed_text([self.sentence])[0]

    @property
    def shown(self) -> np.ndarray:
        return np.flatnonzero(self.words.known)[:_MOST_STRIPS]

    @property
    def extremes(self) -> list[int]:
        """The commonest word and the rarest."""
        return list(dict.fromkeys(int(f(self.words.p)) for f in (np.nanargmax, np.nanargmin)))

    def strips(self, rows: np.ndarray, names: list[str], scale_of: np.ndarray, key: str) -> None:
        parts.chart(
            vector_strips(rows, names, parts.dark(), scale_of), key, "Vectors as strips of colour"
        )


def _start(vector: np.ndarray) -> str:
    """A vector's first numbers, in LaTeX."""
    return (
        "(" + ",\\ ".join(f"{x:.4f}" for x in vector[:3]) + ",\\ \\ldots" * (len(vector) > 3) + ")"
    )


def _tokens(lesson: Lesson, beside: Place, picture: Place) -> None:
    words = lesson.words
    beside.latex(rf"s = (w_1, w_2, \ldots) \qquad |s| = {words.length}")
    source(beside, tokens.tokenize, "for compound in", "_PIECE.findall")
    with picture:
        picker.chips(words)
        skipped = int(words.times[~words.known].sum())
        st.markdown(
            f"**{counted(words.length, 'word')}** with a vector"
            + f", and {skipped:,} without, which will be skipped" * bool(skipped)
            + ". Punctuation is dropped."
        )


def _frequencies(lesson: Lesson, beside: Place, picture: Place) -> None:
    words = lesson.words
    beside.latex(r"p(w) = \frac{\text{occurrences of } w}{\text{all words}}")
    for i in lesson.extremes:
        often = f"one word in {1 / words.p[i]:,.0f}" if words.p[i] else "it has no count"
        beside.markdown(f"p({code(words.tokens[i], 30)}) = **{scientific(words.p[i])}**: {often}.")
    _frequency_source(lesson.result, beside)
    with picture:
        parts.chart(charts.frequency_bars(words), "frequencies", "Each word's frequency")
        st.caption("The scale is logarithmic: each line is 100 times the one below.")


def _frequency_source(result: Result, beside: Place) -> None:
    """The lines behind whichever source of p(w) is in use."""
    if result.frequencies.value == "corpus":
        source(beside, frequencies.from_corpus, "total =", "return")
    elif result.frequencies.value == "zipf":
        source(beside, frequencies.from_order, "arange", "return")
    elif isinstance(result.frequencies.value, str):
        source(beside, languages.language_frequencies, "table = ", "return np.array")
    else:
        source(beside, frequencies.from_counts, "total = ", "return")


def _weights(lesson: Lesson, beside: Place, picture: Place) -> None:
    words, a = lesson.words, scientific(lesson.result.settings.a)
    beside.latex(r"\text{weight}(w) = \frac{a}{a + p(w)}")
    for i in lesson.extremes:
        working = f"{a} / ({a} + {scientific(words.p[i])}) = **{signed(words.weights[i], 3)}**"
        beside.markdown(f"{code(words.tokens[i], 30)}: {working}")
    source(beside, algorithm.sif_weight, "return")
    with picture:
        parts.chart(charts.weight_bars(words), "weights", "The weight of each word")
        st.markdown(weights_remark(words))


def _weighted(lesson: Lesson, beside: Place, picture: Place) -> None:
    words, shown = lesson.words, lesson.shown
    plain = lesson.result.vectors.matrix[words.rows]
    beside.latex(r"x_w = \frac{a}{a + p(w)}\; v_w")
    for i in lesson.extremes:
        lengths = (signed(np.linalg.norm(vectors[i])) for vectors in (plain, words.weighted))
        beside.markdown(f"{code(words.tokens[i], 30)} goes from length {' to **'.join(lengths)}**.")
    source(beside, algorithm.weighted_average, "x = ")
    with picture:
        names = [f"{words.tokens[i]} × {signed(words.weights[i])}" for i in shown]
        lesson.strips(words.weighted[shown], names, plain[shown], "weighted")


def _average(lesson: Lesson, beside: Place, picture: Place) -> None:
    words, shown = lesson.words, lesson.shown
    beside.latex(rf"v_s = \frac{{1}}{{|s|}} \sum_{{w \in s}} x_w \qquad |s| = {words.length}")
    beside.latex(f"v_s = {_start(lesson.average)}")
    source(beside, algorithm.weighted_average, "return")
    with picture:
        rows = np.vstack([words.weighted[shown], lesson.average])
        lesson.strips(rows, [*(words.labels[i] for i in shown), "AVERAGE"], rows, "average")


def _geometry(lesson: Lesson, picture: Place, removed: bool) -> tuple[float, float]:
    result = lesson.result
    plane = removal_plane(lesson.average, result.fit.c0)
    along, left = plane.place(lesson.average).tolist()
    others = plane.place(result.unremoved.embed(result.sample()[:200]))
    with picture:
        parts.chart(
            walkthrough.removal(along, left, others, removed=removed),
            "geometry",
            "The geometry of removal",
        )
    return along, left


def _along(lesson: Lesson, beside: Place, picture: Place) -> None:
    along, left = _geometry(lesson, picture, removed=False)
    beside.latex(
        rf"u = \arg\max_{{\|u\| = 1}} \sum_s (u^\top v_s)^2 \qquad u^\top v_s = {along:.4f}"
    )
    beside.markdown(
        f"**{along**2 / (along**2 + left**2):.0%}** of this sentence's squared length lies along "
        f"u. The words nearest u: {codes(word for word, _ in lesson.result.nearest_words(5))}"
    )
    source(beside, algorithm.first_singular_vector, "np.linalg.svd")


def _left(lesson: Lesson, beside: Place, picture: Place) -> None:
    along, left = _geometry(lesson, picture, removed=True)
    beside.latex(r"v_s \leftarrow v_s - u\,u^\top v_s")
    beside.latex(f"v_s = {_start(lesson.embedding)}")
    beside.markdown(f"**{left**2 / (along**2 + left**2):.0%}** of the squared length is left.")
    source(beside, algorithm.remove, "return")
    with beside.expander("The whole embedding, as `SIF.transform` gives it", type="compact"):
        st.code(", ".join(f"{x:.7g}" for x in lesson.embedding), None, wrap_lines=True, height=140)


def _on_a_sentence(
    draw: Callable[[Lesson, Place, Place], None],
) -> Callable[[Result, Place, Place], None]:
    def drawn(result: Result, beside: Place, picture: Place) -> None:
        sentence = picker.pick_or_type(result, (beside, picture))
        result = as_published(result)
        sentence = sentence or result.corpus.sentences[0]
        lesson = Lesson(result, sentence, result.words(sentence))
        if draw is _tokens or lesson.average.any():
            draw(lesson, beside, picture)
        else:
            with picture:
                notices.explain_undefined(sentence, lesson.words)

    return drawn


STEPS = {
    "tokens": Step(
        "Split the sentence into words",
        "Every word has a vector: a list of numbers that is alike for words of like meaning.",
        _on_a_sentence(_tokens),
        "What becomes of a contraction, a repeat and a made-up word?",
        lambda: {s.QUERY: "The cat didn't see the zorblax!"},
    ),
    "frequencies": Step(
        "Look up how common each word is",
        "p(w) is a word's share of all text. It is counted once, on any large corpus.",
        _on_a_sentence(_frequencies),
        "How many times commoner is “the” than “harpsichord”?",
        lambda: {s.QUERY: "She plays the harpsichord."},
    ),
    "weights": Step(
        "Turn frequency into weight",
        "Rare words keep nearly all their weight. A word as frequent as a keeps half.",
        _on_a_sentence(_weights),
        "Raise a to 1. The weights level out, and SIF becomes the plain average.",
        lambda: {s.A: 1.0},
    ),
    "weighted": Step(
        "Scale each word's vector",
        "Each row is one word's vector times its weight. Common words fade; their direction stays.",
        _on_a_sentence(_weighted),
        "Lower a to 1e-5 and see which words are still visible.",
        lambda: {s.A: 1e-5},
    ),
    "average": Step(
        "Average them",
        "One vector now stands for the sentence. It takes after the words that kept their weight.",
        _on_a_sentence(_average),
        "Drown one rare word in common ones. Whose row does the average resemble?",
        lambda: {s.A: 1e-3, s.QUERY: "It is not that it is a volcano."},
    ),
    "along": Step(
        "Find the part along c₀",
        "All sentence vectors lean one way. Their first principal component u estimates that "
        "direction, c₀.",
        _on_a_sentence(_along),
        "Take a sentence that says nothing. u was found without it, yet most of it lies along u.",
        lambda: {s.A: 1e-3, s.QUERY: "Well, it is just what it is."},
        ("first principal component",),
    ),
    "left": Step(
        "Keep what is left",
        "What every sentence shares tells none apart. Subtract it, and the rest is the embedding.",
        _on_a_sentence(_left),
        "Take a sentence full of content. More of it survives than of one that says nothing.",
        lambda: {s.A: 1e-3, s.QUERY: "Molten lava buried the vineyard."},
    ),
}
