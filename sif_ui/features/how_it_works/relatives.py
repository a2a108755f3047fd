"""SIF's relatives: TF-IDF, and word2vec's subsampling."""

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator as Place

from sif_core.method import algorithm, weights
from sif_core.paper.statistics import correlation
from sif_core.pipeline import SAMPLE, Result
from sif_core.wording import counted, scientific
from sif_ui.features.how_it_works.algorithm import as_published
from sif_ui.features.how_it_works.step import Step, source
from sif_ui.features.how_it_works.walkthrough import idf_and_sif
from sif_ui.state import settings as s
from sif_ui.text import signed
from sif_ui.widgets import parts
from sif_ui.widgets.charts.words import P_RANGE, weight_curve
from sif_ui.widgets.words import scaled_idf


def _tfidf(result: Result, beside: Place, picture: Place) -> None:
    result = as_published(result)
    beside.latex(r"\text{IDF}(w) = \log \frac{1 + N}{1 + N_w}")
    beside.markdown(
        "Of $N$ sentences, $N_w$ hold the word. So IDF needs a collection, where SIF needs only "
        "p(w)."
    )
    source(beside, weights.idf, "return")
    rows = result.counts.rows[result.p[result.counts.rows] > 0]
    rows = np.sort(np.random.default_rng(0).permutation(rows)[:SAMPLE])
    with picture:
        if not len(rows):
            st.info("No word here has both a vector and a count, so there is nothing to compare.")
            return
        idf = scaled_idf(result, rows)
        figure = idf_and_sif(
            result.p[rows], idf, [result.vectors.words[row] for row in rows], result.settings.a
        )
        parts.chart(figure, "idf", "Each word's IDF beside SIF's weight")
        r = correlation(idf, result.fit.weights[rows]) / 100
        st.markdown(
            f"Over {counted(len(rows), 'word')} from "
            f"{counted(result.encoded.n_usable, 'sentence')}, "
            f"Pearson's r between the two weights is **{signed(r)}**."
        )


def _word2vec(result: Result, beside: Place, picture: Place) -> None:
    result, a = as_published(result), s.A.get()
    beside.latex(r"q(w) = \min\Big(1, \sqrt{10^{-5} / p(w)}\Big)")
    beside.markdown(
        "word2vec's CBOW learns from the sum of a context's vectors, but keeps each word only with "
        "chance $q(w)$. So the sum that it expects to see is already a weighted one:"
    )
    beside.latex(r"\mathbb{E}\Big[\sum_{w \text{ kept}} v_w\Big] = \sum_w q(w)\, v_w")
    source(beside, weights.subsampling_weight, "return")
    p = np.geomspace(*P_RANGE, 500)
    gap = np.abs(algorithm.sif_weight(p, a) - weights.subsampling_weight(p)).mean()
    with picture:
        figure = weight_curve(result.words(result.corpus.sentences[0]), a, word2vec=True)
        parts.chart(figure, "curve", "SIF's weight beside word2vec's")
        st.markdown(
            f"At a = {scientific(a)} the two curves are on average **{signed(gap)}** apart."
        )


STEPS = {
    "tfidf": Step(
        "TF-IDF",
        "Search engines have long turned common words down too, by counting the documents that "
        "hold them.",
        _tfidf,
        "IDF is crude on a few sentences. Give it 300 reviews to count over.",
        lambda: {s.SENTENCES: "reviews"},
        ("Pearson's r",),
    ),
    "word2vec": Step(
        "word2vec's subsampling",
        "word2vec drops common words at random, to train faster. The paper points out that this is "
        "a weighting much like SIF's.",
        _word2vec,
        "Set a to 1e-4, as in the paper's Figure 1, and watch the curves close up.",
        lambda: {s.A: 1e-4},
    ),
}
