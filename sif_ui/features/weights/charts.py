"""The curve of weight against word frequency."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from sif_core.analysis import tables
from sif_core.analysis.explain import Words
from sif_core.base.display import width
from sif_core.report.charts import style
from sif_core.report.charts.chart import Chart
from sif_core.report.charts.text import for_chart
from sif_ui.widgets.words import MOST_BARS

P_RANGE = (1e-8, 0.3)
WORDS = "these words"


def weight_curve(words: Words, curves: dict[str, Callable[..., np.ndarray]]) -> Chart:
    """The words at their own weights, over some curves of weight against p(w), SIF's first."""
    drawn = np.flatnonzero(words.p[:MOST_BARS] > 0)
    drawn = drawn[np.argsort(words.p[drawn])]
    p = words.p[drawn]
    grid = np.geomspace(min([P_RANGE[0], *p]), max([P_RANGE[1], *p]), 120)
    columns = {
        "word": [words.tokens[i] for i in drawn] + [""] * (len(grid) * len(curves)),
        "p(w)": np.concatenate([p, *(grid for _ in curves)]),
        "weight": np.concatenate([words.weights[drawn], *(f(grid) for f in curves.values())]),
    }
    series = [WORDS] * len(drawn) + [name for name in curves for _ in grid]
    return Chart(
        "curve", "Weight against word frequency", tables.table("series", series, columns), _draw
    )


def _draw(table: pd.DataFrame) -> style.Figure:
    is_word = table.index == WORDS
    p, weights = (table[column][is_word].to_numpy() for column in ("p(w)", "weight"))
    looks = (style.WEIGHTS, "solid"), (style.WORD2VEC, "dash"), (style.TFIDF, "dot")
    lines = [
        style.line(curve["p(w)"], curve["weight"], name, *look, hoverinfo="skip")
        for (name, curve), look in zip(
            table[~is_word].groupby("series", sort=False), looks, strict=False
        )
    ]
    names = [for_chart(word, 16) for word in table["word"][is_word]]
    highest, limits = table["weight"].max(), (table["p(w)"].min(), table["p(w)"].max())
    look: dict[str, Any] = {
        "mode": "markers+text",
        "text": _without_overlaps(names, np.log10(p), weights / highest),
        "textposition": "top right",
        "textfont": {"size": 14},
        "cliponaxis": False,
        "showlegend": False,
        "customdata": names,
        "hovertemplate": "%{customdata}: %{y:.3~g} at p(w) = %{x:.1e}<extra></extra>",
    }
    return style.figure(
        [*lines, style.dots(p, weights, WORDS, style.WEIGHTS, 10, **look)],
        380,
        xaxis=style.log_axis("p(w): rare words ← → common words", *limits, dtick=2),
        yaxis=style.axis("weight", range=[-0.03 * highest, 1.12 * highest]),
        showlegend=True,
    )


def _without_overlaps(names: list[str], log_p: np.ndarray, heights: np.ndarray) -> list[str]:
    """Leave out a name that would overlap the one before it. Hovering still shows it."""
    kept, last = [], (-np.inf, np.inf)
    for name, x, y in zip(names, log_p, heights, strict=True):
        is_clear = x > last[0] or abs(y - last[1]) > 0.065
        kept.append(name if is_clear else "")
        if is_clear:
            last = (x + 0.16 * (width(name) + 1), y)
    return kept
