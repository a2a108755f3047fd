"""The Benchmarks page's own figures."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from sif_core.report.charts import style
from sif_core.report.charts.text import for_hover
from sif_ui.charts import scores

_INK = "#141A24"


def by_set(table: pd.DataFrame, measure: str) -> style.Figure:
    """A row a set: our baseline, and then our method and any published one, which are printed."""
    (baseline, method, *published), at = table.columns, np.arange(len(table))
    hover = {"customdata": table.index, "hovertemplate": "%{customdata}: %{x:.1f}"}
    ends = [x for pair in table[[baseline, method]].to_numpy() for x in (*pair, None)]
    traces = [
        style.line(ends, at.repeat(3), "", style.FAINT, showlegend=False, hoverinfo="skip"),
        style.dots(table[baseline], at, baseline, style.BEFORE, 8, **hover),
        scores.our_dots(table[method], at, method, **hover),
        *(scores.published_dots(table[name], at, name, **hover) for name in published),
    ]
    for column, name in enumerate([method, *published]):
        known = table[name].notna().to_numpy()
        place = [column] * known.sum(), at[known]
        traces.append(
            scores.numbers(*place, table[name][known], "middle center", 12) | {"xaxis": "x2"}
        )
    sides, small = [scores.OURS, scores.PUBLISHED][: 1 + len(published)], {"size": 12}
    edge, reach = (0.64, [-0.35, 1.55]) if published else (0.85, [-0.5, 0.5])
    return style.figure(
        traces,
        100 + 17 * len(table),
        xaxis=style.axis(measure, domain=[0, edge], showgrid=True),
        xaxis2=style.named_axis(
            sides, domain=[edge, 1], range=reach, side="top", tickangle=0, tickfont=small
        ),
        yaxis=style.named_axis(list(table.index), down=True, tickfont=small),
        margin={"t": 50},
        legend=scores.LEGEND,
    )


def sweep(
    table: pd.DataFrame,
    colours: Mapping[str, str],
    x_axis: dict[str, Any],
    measure: str,
    shapes: Sequence[dict[str, Any]] = (),
    dashed: Sequence[str] = (),
) -> style.Figure:
    """A curve for each column."""
    looks = [
        (
            colours.get(name, style.LABELS[i % len(style.LABELS)]),
            "dash" if name in dashed else "solid",
        )
        for i, name in enumerate(table)
    ]
    traces = style.lines(table, looks, hovertemplate="%{x}: %{y:.3~f}")
    for i, (name, trace) in enumerate(zip(table, traces, strict=True)):
        if name not in dashed:
            marker = {"size": 8, "symbol": style.SYMBOLS[i % len(style.SYMBOLS)]}
            trace.update(mode="lines+markers", marker=marker)
    return style.figure(
        traces,
        370,
        xaxis=x_axis,
        yaxis=style.axis(measure),
        shapes=list(shapes),
        legend=style.LEGEND | {"y": 1.08},
        showlegend=len(traces) > 1,
    )


def pairs(table: pd.DataFrame, score_name: str) -> style.Figure:
    """A dot for each pair. Those with a rank among the most wrong get that number."""
    sides = (
        map(for_hover, table[side], table[f"skipped in {side}"]) for side in ("first", "second")
    )
    points = style.dots(
        table["score"],
        table["cosine"].round(4),
        "pairs",
        style.AFTER,
        6 if len(table) > 300 else 8,
        marker={"opacity": 0.45},
        customdata=list(map("<br>".join, zip(*sides, strict=True))),
        hovertemplate="%{customdata}<br><b>score %{x}, cosine %{y:.2f}</b><extra></extra>",
    )
    worst = (
        table.dropna(subset="most wrong").sort_values("most wrong")[["score", "cosine"]].to_numpy()
    )
    turns = 2 * np.pi * (np.arange(len(worst)) + 0.25) / max(1, len(worst))
    numbers = [  # each points in its own direction, because the worst pairs often lie together
        {"x": x, "y": y, "ax": 30 * np.sin(turn), "ay": 30 * np.cos(turn), "text": f"<b>{rank}</b>"}
        | {"font": {"color": _INK, "size": 13}, "bgcolor": style.MARK, "borderpad": 2}
        | {"arrowcolor": style.MARK, "arrowwidth": 1.5}
        for rank, ((x, y), turn) in enumerate(zip(worst, turns, strict=True), 1)
    ]
    return style.figure(
        [points, style.dots(worst[:, 0], worst[:, 1], "most wrong", style.MARK, hoverinfo="skip")],
        370,
        xaxis=style.axis(score_name),
        yaxis=style.axis("cosine", range=[-1.05, 1.08]),
        annotations=numbers,
        showlegend=False,
    )
