"""Scores as bars, and as curves over a setting. Ours are filled; the published are hollow."""

from collections.abc import Mapping, Sequence

import numpy as np

from sif_core.wording import signed
from sif_ui.text import for_chart
from sif_ui.widgets.charts import style

Curve = Mapping[float, float]


def score_axis(title: str, values: Sequence[float], high: float = 100) -> dict[str, object]:
    return style.axis(title, range=[np.nanmin([0, *values]) * 1.3, high])


def score_bars(
    scores: Mapping[str, float],
    colours: Mapping[str, str],
    title: str,
    *,
    hollow: Sequence[str] = (),
    intervals: Mapping[str, tuple[float, float]] | None = None,
    digits: int = 1,
    height: int = 380,
) -> style.Figure:
    """One bar a method, with its figure and, if given, its interval."""
    names, values = list(scores), np.array(list(scores.values()))
    edges = [colours.get(name, style.BEFORE) for name in names]
    fills = [
        style.tint(edge) if name in hollow else edge
        for name, edge in zip(names, edges, strict=True)
    ]
    low, high = np.array([(intervals or {}).get(name, (scores[name],) * 2) for name in names]).T
    bar = style.bars(values, fills, None, True, width=min(0.72, 0.1 * len(names)))
    bar["marker"]["line"] = {"color": edges, "width": 1.5}
    if intervals:
        bar["error_x"] = {
            "array": high - values,
            "arrayminus": values - low,
            "color": style.MARK,
            "thickness": 2,
        }
    figures = style.dots(
        np.nan_to_num(np.fmax(high, 0)) + (4 if intervals else 1),  # or a whisker reads as a minus
        list(range(len(names))),
        "figures",
        style.BEFORE,
        mode="text",
        text=[signed(value, digits) for value in values],
        textposition="middle right",
        textfont={"size": 14},
        cliponaxis=False,
        hoverinfo="skip",
    )
    return style.figure(
        [bar, figures],
        height,
        xaxis=score_axis(title, low, 104),
        yaxis=style.named_axis(names, down=True),
        margin={"l": 110, "r": 24, "t": 4, "b": 8},
        showlegend=False,
    )


def sweep(
    curves: Mapping[str, Curve],
    colours: Mapping[str, str],
    x_axis: dict[str, object],
    title: str,
    shapes: Sequence[dict[str, object]] = (),
    height: int = 370,
) -> style.Figure:
    traces = []
    for i, (name, curve) in enumerate(curves.items()):
        colour = colours.get(name, style.LABELS[i % len(style.LABELS)])
        marker = {"size": 8, "symbol": style.SYMBOLS[i % len(style.SYMBOLS)]}
        points = {"mode": "lines+markers", "marker": marker, "hovertemplate": "%{x}: %{y:.3~f}"}
        traces.append(
            style.line(list(curve), list(curve.values()), for_chart(name), colour, **points)
        )
    return style.figure(
        traces,
        height,
        xaxis=x_axis,
        yaxis=style.axis(title),
        shapes=list(shapes),
        legend=style.LEGEND | {"y": 1.08},
        showlegend=len(curves) > 1,
    )
