"""Algorithm 1 whole, and then line by line on one sentence. Its plain source gives the numbers."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator as Place

from sif_core.analysis.explain import Words, words_of
from sif_core.method import algorithm
from sif_core.method.similarity import nearest_words, unit
from sif_core.word_lists import displayable_rows
from sif_core.wording import counted, scientific
from sif_paper.published import PAPER_URL
from sif_ui.features.how_it_works import algorithm_charts as charts
from sif_ui.features.how_it_works import closer, listing
from sif_ui.features.how_it_works.listing import INPUT, source
from sif_ui.features.how_it_works.run import FITS, Needs, Run, Uses
from sif_ui.features.how_it_works.step import Step, halves
from sif_ui.state import settings as s
from sif_ui.text import code, codes
from sif_ui.widgets import notices, parts, picker
from sif_ui.widgets.charts.strips import vector_strips
from sif_ui.widgets.charts.words import frequency_bars, weight_bars
from sif_ui.widgets.words import weights_remark

MOST_ROWS = 24
CITATION = (
    "Arora, Liang and Ma, [*A Simple but Tough-to-Beat Baseline for Sentence Embeddings*]"
    f"({PAPER_URL}), ICLR 2017"
)


@dataclass(frozen=True)
class Sentence:
    run: Run
    words: Words

    @property
    def s(self) -> np.ndarray:
        return np.repeat(self.words.rows, self.words.times * self.words.known)

    @property
    def average(self) -> np.ndarray:
        return self.run.average(self.s)

    def x(self, word: int) -> np.ndarray:
        """x_w: the weighted average of that word alone."""
        return self.run.average(self.words.rows[[word]])

    @property
    def shown(self) -> np.ndarray:
        return np.flatnonzero(self.words.known)[:MOST_ROWS]

    @property
    def extremes(self) -> list[int]:
        """The commonest word and the rarest. The word "a" would be taken for the number a."""
        by_p = sorted(np.flatnonzero(self.words.known).tolist(), key=self.words.p.__getitem__)
        by_p = [i for i in by_p if self.words.tokens[i] != "a"] or by_p
        return list(dict.fromkeys(by_p[-1:] + by_p[:1]))


def _numbers(vector: np.ndarray) -> str:
    """A vector's first numbers, in LaTeX."""
    first = ",\\ ".join(f"{round(float(x), 4) + 0.0:.4f}" for x in vector[:3])
    return "(" + first + ",\\ \\ldots" * (len(vector) > 3) + ")"


def _start(run: Run) -> None:
    listing.whole()
    n, d = run.embeddings.shape
    st.markdown(
        f"This code has just turned {counted(n, 'sentence')} into {counted(d, 'number')} each, "
        f"beginning ${_numbers(run.embeddings[0])}$. Press **Next** to follow one through it."
    )


def _tokens(sentence: Sentence, beside: Place, picture: Place) -> None:
    words = sentence.words
    beside.latex(rf"s = (w_1, w_2, \ldots) \qquad |s| = {words.length}")
    for i in sentence.extremes:
        v_w = sentence.run.result.vectors.matrix[words.rows[i]]
        beside.markdown(f"{code(words.tokens[i], 30)}: &nbsp;$v_w = {_numbers(v_w)}$")
    beside.markdown("To the code, a word is the number of its row in the table of vectors:")
    rows = [*map(str, sentence.s[:MOST_ROWS]), *["..."] * (words.length > MOST_ROWS)]
    beside.code(f"s = np.array([{', '.join(rows)}])", wrap_lines=True)
    with picture:
        picker.chips(words)
        skipped = int(words.times[~words.known].sum())
        st.markdown(
            f"**{counted(words.length, 'word')}** with a vector"
            + f", and {skipped:,} without, which will be skipped" * bool(skipped)
            + "."
        )


def _frequencies(sentence: Sentence, beside: Place, picture: Place) -> None:
    words = sentence.words
    beside.latex(r"p(w) = \frac{\text{occurrences of } w}{\text{all words}}")
    for i in sentence.extremes:
        often = f"one word in {1 / words.p[i]:,.0f}" if words.p[i] else "it has no count"
        beside.markdown(f"p({code(words.tokens[i], 30)}) = **{scientific(words.p[i])}**: {often}.")
    with picture:
        parts.chart(frequency_bars(words), "frequencies", "Each word's frequency")
        st.caption("The scale is logarithmic: each line is 100 times the one below.")
        _say_if_cut(len(words.tokens))


def _weights(sentence: Sentence, beside: Place, picture: Place) -> None:
    words, a = sentence.words, scientific(sentence.run.result.settings.a)
    beside.latex(listing.LINES[1][0])
    for i in sentence.extremes:
        weight = sentence.run.weights[words.rows[i]]
        working = f"{a} / ({a} + {scientific(words.p[i])}) = **{weight:#.3g}**"
        beside.markdown(f"{code(words.tokens[i], 30)}: {working}")
    source(beside, algorithm.sif_weight)
    with picture:
        parts.chart(weight_bars(words, 270), "weights", "The weight of each word")
        st.markdown(weights_remark(words))


def _weighted(sentence: Sentence, beside: Place, picture: Place) -> None:
    words, shown = sentence.words, sentence.shown
    beside.latex(r"x_w = \text{weight}(w)\; v_w")
    for i in sentence.extremes:
        beside.markdown(f"{code(words.tokens[i], 30)}: &nbsp;$x_w = {_numbers(sentence.x(i))}$")
    source(beside, algorithm.weighted_average, now=1)
    with picture:
        names = [f"{words.weights[i]:#.2g} × {words.tokens[i]}" for i in shown]
        plain = sentence.run.result.vectors.matrix[words.rows[shown]]
        figure = vector_strips(np.array([sentence.x(i) for i in shown]), names, parts.dark(), plain)
        parts.chart(figure, "weighted", "Each word's weighted vector as a strip of colour")
        _say_if_cut(int(words.known.sum()))


def _average(sentence: Sentence, beside: Place, picture: Place) -> None:
    words, shown = sentence.words, sentence.shown
    beside.latex(rf"v_s = \frac{{1}}{{|s|}} \sum_{{w \in s}} x_w \qquad |s| = {words.length}")
    beside.latex(f"v_s = {_numbers(sentence.average)}")
    source(beside, algorithm.weighted_average, now=2)
    with picture:
        rows = np.array([*map(sentence.x, shown), sentence.average])
        names = [*(words.labels[i] for i in shown), "AVERAGE"]
        figure = vector_strips(rows, names, parts.dark())
        parts.chart(figure, "average", "The weighted vectors and their average as strips of colour")
        _say_if_cut(int(words.known.sum()), " The average is of them all.")


def _say_if_cut(words: int, more: str = "") -> None:
    if words > MOST_ROWS:
        st.markdown(f"The first {MOST_ROWS} of {words:,} distinct words are drawn.{more}")


def _geometry(sentence: Sentence, picture: Place, removed: bool) -> float:
    """Draw the plane through u and v_s. Return the share of v_s's squared length along u."""
    v, u = sentence.average, sentence.run.u
    plane = np.array([u, np.nan_to_num(unit(algorithm.remove(v, u)))]).T
    along, left = (v @ plane).tolist()
    with picture:
        figure = charts.removal(along, left, sentence.run.averages[:200] @ plane, removed=removed)
        parts.chart(figure, "geometry", "The geometry of removal")
    return along**2 / (along**2 + left**2)


def _along(sentence: Sentence, beside: Place, picture: Place) -> None:
    share, u, result = _geometry(sentence, picture, False), sentence.run.u, sentence.run.result
    beside.latex(r"u = \arg\max_{\|u\| = 1} \sum_s (u^\top v_s)^2")
    beside.latex(f"u = {_numbers(u)}")
    nearest = nearest_words(result.vectors, u, 5, displayable_rows(result))
    beside.markdown(
        f"**{share:.0%}** of this sentence's squared length lies along $u$. "
        f"The words nearest $u$: {codes(word for word, _ in nearest)}"
    )
    source(beside, algorithm.first_singular_vector)


def _left(sentence: Sentence, beside: Place, picture: Place) -> None:
    share, v, u = _geometry(sentence, picture, True), sentence.average, sentence.run.u
    embedding = algorithm.remove(v, u)
    beside.latex(
        rf"\begin{{aligned}} v_s &= {_numbers(v)} \\ u &= {_numbers(u)} \\ "
        rf"u^\top v_s &= {v @ u:.4f} \\ "
        rf"v_s - u\,u^\top v_s &= {_numbers(embedding)} \end{{aligned}}"
    )
    beside.markdown(f"**{1 - share:.0%}** of the squared length is left.")
    source(beside, algorithm.remove)
    with beside.expander("The whole embedding", type="compact"):
        st.code(", ".join(f"{x:.7g}" for x in embedding), None, wrap_lines=True, height=140)


def _on_a_sentence(draw: Callable[[Sentence, Place, Place], None]) -> Callable[[Run], None]:
    def drawn(run: Run) -> None:
        typed = picker.pick_or_type(run.chosen, halves())
        text = typed or run.result.corpus.sentences[0]
        sentence = Sentence(run, words_of(text, run.result.fit))
        if not typed:
            st.markdown(f"There is no sentence to follow, so here is one: {code(text)}")
        if draw is _tokens or sentence.average.any():
            draw(sentence, *halves())
        else:
            notices.explain_undefined(text, sentence.words)

    return drawn


STEPS = {
    "start": Step(
        "From word vectors to a sentence vector",
        "**The problem:** give each sentence one vector, so that sentences of like meaning have a "
        "high cosine, and train nothing. **The answer** is SIF, smooth inverse frequency: "
        f"Algorithm 1 of {CITATION}.",
        _start,
        terms=("cosine",),
        needs=FITS,
    ),
    "tokens": Step(
        "Split the sentence into words",
        "Every word has a vector: a list of numbers that is alike for words of like meaning.",
        _on_a_sentence(_tokens),
        "What becomes of a contraction, a repeat and a made-up word?",
        {s.QUERY: "The cat didn't see the zorblax!"},
        lines=(INPUT,),
        needs=Needs(Uses.VECTORS),
    ),
    "frequencies": Step(
        "Look up how common each word is",
        "p(w) is a word's share of all text. It is counted once, on any large corpus.",
        _on_a_sentence(_frequencies),
        "How many times commoner is “the” than “harpsichord”?",
        {s.QUERY: "She plays the harpsichord."},
        lines=(INPUT,),
        needs=Needs(Uses.FREQUENCIES, vectors=False),
    ),
    "weights": Step(
        "Turn frequency into weight",
        "Rare words keep nearly all their weight. A word whose frequency equals $a$ keeps half.",
        _on_a_sentence(_weights),
        "Raise $a$ to 1. The weights level out, as in a plain average.",
        {s.A: 1.0},
        lines=(1,),
        needs=Needs(Uses.WEIGHTS, vectors=False),
    ),
    "weighted": Step(
        "Scale each word's vector",
        "Each row is one word's vector times its weight. Common words fade; their direction stays.",
        _on_a_sentence(_weighted),
        "Lower $a$ to 1e-5 and see which words are still visible.",
        {s.A: 1e-5},
        lines=(2,),
        needs=Needs(Uses.WEIGHTS),
    ),
    "average": Step(
        "Average them",
        "One vector now stands for the sentence. It takes after the words that kept their weight.",
        _on_a_sentence(_average),
        "Drown one rare word in common ones. Whose row does the average resemble?",
        {s.A: 1e-3, s.QUERY: "It is not that it is a volcano."},
        lines=(2,),
        needs=Needs(Uses.WEIGHTS),
    ),
    "along": Step(
        "Find the part along c₀",
        "Sentence vectors tend to lean one way: the common direction, c₀. Their first singular "
        "vector $u$ estimates it.",
        _on_a_sentence(_along),
        "Take a sentence that says nothing. $u$ was found without it: how much lies along $u$?",
        {s.A: 1e-3, s.QUERY: "Well, it is just what it is."},
        ("first singular vector",),
        lines=(3,),
        needs=FITS,
        closer=closer.AUTOENCODER,
    ),
    "left": Step(
        "Keep what is left",
        "What every sentence shares tells none apart. Subtract it, and the rest is the embedding.",
        _on_a_sentence(_left),
        "Take a sentence full of content. Is more left of it than of one that says nothing?",
        {s.A: 1e-3, s.QUERY: "Molten lava buried the vineyard."},
        lines=(4,),
        needs=FITS,
        closer=closer.SCORE,
    ),
}
