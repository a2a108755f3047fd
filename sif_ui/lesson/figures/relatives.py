"""Figures of SIF's relatives: TF-IDF, and the word vectors that are learned from PMI."""

from functools import lru_cache

import numpy as np
import pandas as pd

from sif_core.analysis import tables
from sif_core.analysis.statistics import correlation
from sif_core.base.wording import signed
from sif_core.method import weights
from sif_core.pipeline.sampling import SAMPLE
from sif_core.report.charts import style
from sif_paper import cooccurrence
from sif_ui.lesson.figures.evidence import correlation_picture
from sif_ui.lesson.run import FigureInputs, Picture
from sif_ui.lesson.text import Say

_walk_and_count = lru_cache(maxsize=32)(cooccurrence.walk_and_count)


def tfidf(say: Say, run: FigureInputs) -> Picture:
    result, counts = run.result, run.result.text.counts
    rows = counts.rows[result.p[counts.rows] > 0]
    rows = np.sort(np.random.default_rng(0).permutation(rows)[:SAMPLE])
    sif, idf = result.weights[rows], weights.idf(counts.sentences_with()[rows], counts.n_usable)
    words = [result.vectors.words[row] for row in rows]
    return correlation_picture(
        say, tables.table("word", words, {say("sif_weight"): sif, "IDF": idf})
    )


def pmi(say: Say, _: FigureInputs, jumps: float) -> Picture:
    found, ends, inner = _walk_and_count(jumps), [-1.2, 1.2], say("inner_over_d")

    def draw(table: pd.DataFrame) -> style.Figure:
        points = table[inner].round(2), table["PMI"].round(2)
        return style.figure(
            [
                style.dots(*points, say("word_pair"), style.AFTER, 5, marker={"opacity": 0.35}),
                style.line(ends, ends, say("theory"), style.C0, "dash"),
            ],
            300,
            xaxis=style.axis(inner, range=ends, zeroline=True),
            yaxis=style.axis("PMI", range=[-1.6, 1.6], zeroline=True),
            hovermode=False,
        )

    columns = {inner: found.inner.astype(float), "PMI": found.pmi}
    table = tables.table("pair", range(1, len(found.pmi) + 1), columns)
    r = correlation(found.inner, found.pmi) / 100
    return Picture([say("pmi_r", r=signed(r), slope=signed(found.slope))], table, draw)
