"""Figures of SIF's relatives: TF-IDF, word2vec and GloVe."""

from functools import lru_cache

import numpy as np
import pandas as pd

from sif_core.analysis import tables
from sif_core.analysis.statistics import correlation
from sif_core.base.wording import scientific, signed
from sif_core.method import algorithm, weights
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


def word2vec(say: Say, _: FigureInputs, a: float) -> Picture:
    p = np.geomspace(1e-8, 0.3, 120)
    sif, kept = algorithm.sif_weight(p, a), weights.subsampling_weight(p)

    def draw(table: pd.DataFrame) -> style.Figure:
        return style.figure(
            style.lines(table.round(4), [(style.WEIGHTS, "solid"), (style.WORD2VEC, "dash")]),
            300,
            xaxis=style.log_axis(say("rare_to_common"), p[0], p[-1], dtick=2),
            yaxis=style.axis(range=[-0.03, 1.05]),
            hovermode=False,
        )

    table = tables.table("p(w)", p, {say("sif_weight"): sif, "word2vec: q(w)": kept})
    return Picture(
        [say("curves_apart", a=scientific(a), gap=np.abs(sif - kept).mean())], table, draw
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
