"""The Weights page's two charts. Both draw the same weights."""

from collections.abc import Callable
from typing import Any

import numpy as np

from sif_core.analysis.explain import Words
from sif_core.wording import signed
from sif_ui.text import for_chart, small, width
from sif_ui.widgets.charts import style
from sif_ui.widgets.charts.words import MOST_BARS

P_RANGE = (1e-8, 0.3)


def weights_and_shares(words: Words) -> style.Figure:
    """A row for each word. Rows keep the words horizontal and readable at any width."""
    shown = slice(MOST_BARS)
    known, weights, shares = words.known[shown], words.weights[shown], words.shares[shown]
    weight_text = [
        "no vector" if np.isnan(p) else small(weight) if p else f"{small(weight)} (no count)"
        for weight, p in zip(weights, words.p, strict=False)
    ]
    share_text = ["" if np.isnan(share) else f"{signed(100 * share, 0)}%" for share in shares]
    names = style.named_axis(words.labels[shown], down=True, most=18)
    names["ticktext"] = [
        name if has_vector else f"<s>{name}</s>"
        for name, has_vector in zip(names["ticktext"], known, strict=True)
    ]
    low, high = np.nanmin([0, *shares]), np.nanmax([1, *shares])
    left = low - 0.3 * (high - low) if low < 0 else 0  # room for a negative share's number
    heaviest = np.nanmax([1, *weights])
    places = np.where(weights > 0.65 * heaviest, "inside", "outside")
    look = {"textposition": places, "textangle": 0, "insidetextfont": {"color": "#0B1220"}}
    scale = {"side": "top", "tickvals": [0, 1], "zeroline": True}
    return style.figure(
        [
            style.bars(
                np.nan_to_num(weights), style.WEIGHTS, weight_text, True, name="weight", **look
            ),
            style.bars(
                np.nan_to_num(shares), style.AFTER, share_text, True, name="share", xaxis="x2"
            ),
        ],
        80 + min(44, max(24, 300 // len(known))) * len(known),
        xaxis=style.axis("weight", domain=[0, 0.48], range=[0, heaviest], **scale),
        xaxis2=style.axis(
            "share", domain=[0.56, 1], range=[left, 1.3 * high], tickformat=".0%", **scale
        ),
        yaxis=names,
        margin={"t": 60},
        bargap=0.25,
    )


def weight_curve(words: Words, curves: dict[str, Callable[..., np.ndarray]]) -> style.Figure:
    """The words at their own weights, over some curves of weight against p(w), SIF's first."""
    drawn = np.flatnonzero(words.p[:MOST_BARS] > 0)
    drawn = drawn[np.argsort(words.p[drawn])]
    p, weights = words.p[drawn], words.weights[drawn]
    limits = min([P_RANGE[0], *p]), max([P_RANGE[1], *p])
    grid = np.geomspace(*limits, 120)
    looks = (style.WEIGHTS, "solid"), (style.WORD2VEC, "dash"), (style.TFIDF, "dot")
    lines = [
        style.line(grid, curve(grid), name, *look, hoverinfo="skip")
        for (name, curve), look in zip(curves.items(), looks, strict=False)
    ]
    names = [for_chart(words.tokens[i], 16) for i in drawn]
    highest = max([*weights, *(curve(grid).max() for curve in curves.values())])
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
        [*lines, style.dots(p, weights, "these words", style.WEIGHTS, 10, **look)],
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
