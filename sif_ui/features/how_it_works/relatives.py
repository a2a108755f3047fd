"""SIF's relatives: TF-IDF, word2vec and GloVe, and what to read next."""

import math
from functools import lru_cache

import numpy as np
import streamlit as st

from sif_core.analysis.explain import words_of
from sif_core.analysis.statistics import correlation
from sif_core.method import algorithm, weights
from sif_core.sampling import SAMPLE
from sif_core.wording import counted, scientific, signed
from sif_paper import cooccurrence
from sif_ui.features.how_it_works import algorithm_charts, closer, model_charts, params
from sif_ui.features.how_it_works.listing import INPUT
from sif_ui.features.how_it_works.run import COUNTS, ENOUGH_TO_COUNT, Needs, Run, Uses
from sif_ui.features.how_it_works.step import Step, halves
from sif_ui.state import settings as s
from sif_ui.text import for_chart
from sif_ui.widgets import parts
from sif_ui.widgets.charts.words import P_RANGE, weight_curve

_ARXIV, _ACL = "https://arxiv.org/abs/", "https://aclanthology.org/"
READING = {  # heading → (authors, address, why to read it)
    "What it builds on": (
        (
            "Mnih and Hinton 2007",
            "https://www.cs.toronto.edu/~hinton/absps/threenew.pdf",
            "The log-linear model: a word's chance from an inner product.",
        ),
        ("Arora et al. 2016", f"{_ACL}Q16-1028/", "The random walk, and why it explains PMI."),
    ),
    "What it competes with": (
        (
            "Kiros et al. 2015",
            f"{_ARXIV}1506.06726",
            "Skip-thought: a recurrent network learns to predict the neighbouring sentences.",
        ),
        (
            "Wieting et al. 2016",
            f"{_ARXIV}1511.08198",
            "Averages trained on paraphrases beat LSTMs on text from other domains.",
        ),
    ),
    "What came after": (
        ("Ethayarajh 2018", f"{_ACL}W18-3012/", "uSIF works out $a$, so there is none to tune."),
        (
            "Mu and Viswanath 2018",
            f"{_ARXIV}1702.01417",
            "All-but-the-top removes the mean and several directions.",
        ),
        ("Su et al. 2021", f"{_ARXIV}2103.15316", "Whitening evens out every direction."),
    ),
}
_ONWARD = {
    "benchmarks": "How well does it score?",
    "limits": "Where does it fail?",
    "today": "Does SIF still matter?",
}

_walk_and_count = lru_cache(maxsize=32)(cooccurrence.walk_and_count)


def _tfidf(run: Run) -> None:
    beside, picture = halves()
    result, n = run.result, run.result.encoded.n_usable
    beside.latex(r"\text{IDF}(w) = \log \frac{1 + N}{1 + N_w}")
    beside.markdown(
        "Of $N$ sentences, $N_w$ hold the word. So IDF needs a collection, and gives one value to "
        "all the words that occur once. SIF needs only p(w)."
    )
    beside.markdown(closer.QUARTERS)
    rows = result.text.counts.rows[result.p[result.text.counts.rows] > 0]
    rows = np.sort(np.random.default_rng(0).permutation(rows)[:SAMPLE])
    idf = weights.idf(result.text.counts.sentences_with()[rows], n)
    r = correlation(run.weights[rows], idf) / 100
    with picture:
        if len(rows) < closer.FEWEST_POINTS or math.isnan(r):
            st.info("Too few of these words differ in both their p(w) and their IDF to compare.")
            return
        words = [for_chart(result.vectors.words[row]) for row in rows]
        figure = algorithm_charts.pearson(run.weights[rows], idf, ("SIF's weight", "IDF"), words)
        parts.chart(figure, "idf", "Each word's IDF against its SIF weight")
        st.markdown(
            f"Over these {counted(len(rows), 'word')}, with IDF from {counted(n, 'sentence')}, "
            f"Pearson's **r = {signed(r)}**."
            + " So few sentences cannot tell common words from rare."
            * (n < ENOUGH_TO_COUNT)
        )


def _word2vec(run: Run) -> None:
    beside, picture = halves()
    result, a = run.result, run.result.settings.a
    beside.latex(r"q(w) = \min\Big(1, \sqrt{10^{-5} / p(w)}\Big)")
    beside.markdown(
        "word2vec's CBOW learns from the sum of a context's vectors, but keeps each word only with "
        "chance $q(w)$. So the sum that it expects to see is already a weighted one:"
    )
    beside.latex(r"\mathbb{E}\Big[\sum_{w \text{ kept}} v_w\Big] = \sum_w q(w)\, v_w")
    p = np.geomspace(*P_RANGE, 500)
    gap = np.abs(algorithm.sif_weight(p, a) - weights.subsampling_weight(p)).mean()
    with picture:
        words = words_of(result.corpus.sentences[0], result.fit)
        figure = weight_curve(words, a, word2vec=True, height=300)
        parts.chart(figure, "curve", "SIF's weight beside word2vec's")
        st.markdown(
            f"At a = {scientific(a)} the two curves are on average **{signed(gap)}** apart."
        )


def _pmi(_: Run) -> None:
    beside, picture = halves()
    beside.latex(
        r"\text{PMI}(w, w') = \log \frac{p(w, w')}{p(w)\, p(w')} \approx "
        r"\frac{\langle v_w, v_{w'} \rangle}{d}"
    )
    beside.markdown(
        f"Let the walk emit {cooccurrence.WALKS * cooccurrence.STEPS:,} words, from a vocabulary "
        f"of {cooccurrence.WORDS} in $d = {cooccurrence.DIMENSIONS}$ dimensions, and count which "
        "follow each other. The theory's slope of 1 is for far more words and dimensions."
    )
    label = "The chance, at each word, of a jump to a new topic"
    found = _walk_and_count(beside.slider(label, 0.0, 1.0, step=0.05, **params.JUMPS.widget()))
    r = correlation(found.inner, found.pmi) / 100
    how = "follows" if r > 0.7 else "only loosely follows" if r > 0.2 else "does not follow"
    with picture:
        parts.chart(model_charts.pmi(found.inner, found.pmi), "pmi", "PMI against inner product")
        st.markdown(
            f"Over {len(found.pmi):,} pairs of words, **PMI {how} the inner product**: "
            f"r = {signed(r)}, with a slope of {signed(found.slope)}."
        )


def _reading(_: Run) -> None:
    for column, (heading, papers) in zip(st.columns(3, border=True), READING.items(), strict=True):
        column.markdown(f"**{heading}**")
        for authors, address, why in papers:
            column.markdown(f"[{authors}]({address})  \n{why}")
    with st.container(horizontal=True):
        for name, question in _ONWARD.items():
            st.page_link(f"pages/{name}.py", label=question, icon=":material/arrow_forward:")


STEPS = {
    "tfidf": Step(
        "TF-IDF",
        "Search engines have long turned common words down too, by counting the documents that "
        "hold them.",
        _tfidf,
        "Raise $a$ to 1e-2, so that only the commonest words lose weight. Is that more like IDF?",
        {s.A: 1e-2},
        ("Pearson's r",),
        lines=(1,),
        needs=COUNTS,
    ),
    "word2vec": Step(
        "word2vec's subsampling",
        "word2vec drops common words at random, to train faster. The paper points out that this is "
        "a weighting much like SIF's.",
        _word2vec,
        "Set $a$ to 1e-4, as in the paper's Figure 1, and watch the curves close up.",
        {s.A: 1e-4},
        lines=(1,),
        needs=Needs(Uses.WEIGHTS, vectors=False),
        closer=Step(
            "The walk explains word2vec and GloVe",
            "Both fit inner products to how often words occur together. The random walk predicts "
            "just that relation.",
            _pmi,
            "Jump at every word, so that neighbours have nothing in common.",
            {params.JUMPS: 1.0},
            ("PMI",),
            lines=(INPUT,),
        ),
    ),
    "reading": Step(
        "What to read next",
        "That is all of SIF: **turn common words down, average, and remove what every sentence "
        "shares.** The first and the last each answer one reason why text strays from its topic.",
        _reading,
        lines=(1, 2, 3, 4),
        about="To try the three later methods, choose a Weighting or a Removal on Compare",
    ),
}
