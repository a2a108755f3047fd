"""Figures of SIF's relatives: TF-IDF, word2vec and GloVe."""

from functools import lru_cache

import numpy as np

from sif_core.analysis.statistics import correlation
from sif_core.method import algorithm, weights
from sif_core.sampling import SAMPLE
from sif_core.wording import scientific, signed
from sif_paper import cooccurrence
from sif_ui.lesson.figures.evidence import correlation_picture
from sif_ui.lesson.run import Picture, Run
from sif_ui.lesson.text import Say
from sif_ui.text import for_chart
from sif_ui.widgets.charts import style

_walk_and_count = lru_cache(maxsize=32)(cooccurrence.walk_and_count)


def tfidf(say: Say, run: Run) -> Picture:
    result, counts = run.result, run.result.text.counts
    rows = counts.rows[result.p[counts.rows] > 0]
    rows = np.sort(np.random.default_rng(0).permutation(rows)[:SAMPLE])
    sif, idf = result.weights[rows], weights.idf(counts.sentences_with()[rows], counts.n_usable)
    words = [for_chart(result.vectors.words[row]) for row in rows]
    return correlation_picture(say, sif, idf, (say("sif_weight"), "IDF"), words)


def word2vec(say: Say, _: Run, a: float) -> Picture:
    p = np.geomspace(1e-8, 0.3, 120)
    sif, kept = algorithm.sif_weight(p, a), weights.subsampling_weight(p)
    chart = style.figure(
        [
            style.line(p, sif.round(4), say("sif_weight"), style.WEIGHTS),
            style.line(p, kept.round(4), "word2vec: q(w)", style.WORD2VEC, "dash"),
        ],
        300,
        xaxis=style.log_axis(say("rare_to_common"), p[0], p[-1], dtick=2),
        yaxis=style.axis(range=[-0.03, 1.05]),
        hovermode=False,
    )
    return Picture(chart, [say("curves_apart", a=scientific(a), gap=np.abs(sif - kept).mean())])


def pmi(say: Say, _: Run, jumps: float) -> Picture:
    found, ends = _walk_and_count(jumps), [-1.2, 1.2]
    points = (found.inner.astype(float).round(2), found.pmi.round(2))
    chart = style.figure(
        [
            style.dots(*points, say("word_pair"), style.AFTER, 5, marker={"opacity": 0.35}),
            style.line(ends, ends, say("theory"), style.C0, "dash"),
        ],
        300,
        xaxis=style.axis(say("inner_over_d"), range=ends, zeroline=True),
        yaxis=style.axis("PMI", range=[-1.6, 1.6], zeroline=True),
        hovermode=False,
    )
    r = correlation(found.inner, found.pmi) / 100
    return Picture(chart, [say("pmi_r", r=signed(r), slope=signed(found.slope))])
