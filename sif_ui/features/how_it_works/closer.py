"""Two closer looks at Algorithm 1: another way to find u, and how its result is scored."""

import math
from dataclasses import replace

import numpy as np
import streamlit as st

from sif_core.analysis.statistics import correlation
from sif_core.method import algorithm
from sif_core.method.similarity import paired_cosines
from sif_core.store.examples import example_pairs
from sif_core.wording import signed
from sif_paper import autoencoder
from sif_ui.features.how_it_works import algorithm_charts as charts
from sif_ui.features.how_it_works import params
from sif_ui.features.how_it_works.run import FITS, Run
from sif_ui.features.how_it_works.step import Step, halves
from sif_ui.state import settings as s
from sif_ui.widgets import marks, parts

FEWEST_POINTS = 10  # for an r worth printing
PEARSON = (
    r"r = \frac{\sum (x - \bar x)(y - \bar y)}"
    r"{\sqrt{\sum (x - \bar x)^2 \sum (y - \bar y)^2}}"
)
QUARTERS = (
    "The dotted lines are the two means. A point above both, or below both, adds to $r$. Any "
    "other takes from it."
)


def _autoencoder(run: Run) -> None:
    beside, picture = halves()
    beside.latex(r"\min_{e,\, d}\ \sum_s \big\| v_s - d\, \langle e, v_s \rangle \big\|^2")
    beside.markdown(
        "The encoder $e$ squeezes each $v_s$ into one number, and the decoder $d$ rebuilds it from "
        "that. Both start at random, and never see $u$."
    )
    centred = beside.toggle("Subtract the mean first, as PCA does", **params.CENTRED.widget())
    x = run.averages[run.result.encoded.usable]

    def train() -> np.ndarray:
        return np.abs(autoencoder.train(x - centred * x.mean(axis=0)) @ run.u)

    agreement = run.result.derive("autoencoder", train, centred)
    with picture:
        parts.chart(charts.training(agreement), "training", "The decoder's cosine to u, by step")
        found = "has found" if agreement[-1] >= 0.99 else "has not found"
        st.markdown(
            f"After {autoencoder.STEPS} steps on {len(x):,} sentence vectors, the decoder "
            f"**{found} $u$**: their |cosine| is {agreement[-1]:.3f}."
        )


def _score(run: Run) -> None:
    beside, picture = halves()
    beside.latex(PEARSON)
    beside.markdown(QUARTERS)
    beside.caption(
        "These pairs were written for this app, and their ratings are model-labelled, so they are "
        "no evidence. **Benchmarks** has the paper's."
    )
    pairs, vectors = example_pairs(), run.result.vectors.matrix
    even = np.ones(len(vectors))
    plain = np.array([algorithm.weighted_average(each, vectors, even) for each in run.sentences])
    cosines, before = (paired_cosines(*np.split(x, 2)) for x in (run.embeddings, plain))
    kept = np.flatnonzero(np.isfinite(cosines + before))
    ratings = pairs.scores[kept]
    r, r_plain = (correlation(ratings, each[kept]) / 100 for each in (cosines, before))
    with picture:
        if len(kept) < FEWEST_POINTS or math.isnan(r):
            st.info("These vectors tell too few of the pairs apart for a correlation.")
            return
        sides = (pairs.left, pairs.right)
        hover = ["<br>".join(marks.for_hover(run.result, side[i]) for side in sides) for i in kept]
        titles = ("x: the pair's rating", "y: its cosine under SIF")
        figure = charts.pearson(ratings, cosines[kept], titles, hover)
        parts.chart(figure, "score", "Each pair's cosine against its rating")
        st.markdown(
            f"Over these {len(kept)} pairs, **r = {signed(r)}**. "
            f"For the plain average, r = {signed(r_plain)}."
        )


AUTOENCODER = Step(
    "An autoencoder can learn u",
    "$u$ is the one direction from which the sentence vectors can best be rebuilt. So a linear "
    "autoencoder with one hidden unit should learn it.",
    _autoencoder,
    "Subtract the mean first. Does it still find $u$?",
    {params.CENTRED: True},
    ("autoencoder",),
    lines=(3,),
    needs=FITS,
)
SCORE = Step(
    "How the embeddings are scored",
    "Take pairs of sentences, each rated for likeness of meaning. The paper's score is Pearson's "
    "$r$ between the ratings and the cosines.",
    _score,
    "Raise $a$ to 1, so that only removal is at work. What becomes of $r$?",
    {s.A: 1.0},
    ("Pearson's r",),
    lines=(4,),
    needs=replace(FITS, pairs=True),
)
