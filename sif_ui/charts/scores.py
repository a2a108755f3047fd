"""Our scores beside the published ones. Ours are blue dots, and the published hollow diamonds."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from sif_core.analysis import tables
from sif_core.base.wording import signed
from sif_core.report.charts import style
from sif_core.report.charts.text import for_chart

OURS, LOW, HIGH, PUBLISHED = "ours", "ours, low", "ours, high", "published"
Estimate = tuple[float, tuple[float, float]]  # a score, and its interval or its range over seeds

# Placed relative to the whole chart, because long names leave the plot too narrow for a legend.
LEGEND = style.LEGEND | {"xref": "container", "yref": "container", "y": 1, "yanchor": "top"}
_DECIMALS = {OURS: 1, LOW: 1, HIGH: 1, PUBLISHED: 2}
_HOLLOW = {"symbol": "diamond-open", "line": {"width": 2}}


def alone(score: float) -> Estimate:
    return score, (math.nan, math.nan)


def table(rows: str, ours: Mapping[str, Estimate], published: Mapping[str, float]) -> pd.DataFrame:
    """A row for each name on either side. Ours have one decimal: a second is only noise."""
    names = list({**ours, **published})
    found = [ours.get(name, alone(math.nan)) for name in names]
    columns = {
        OURS: [score for score, _ in found],
        LOW: [low for _, (low, _) in found],
        HIGH: [high for _, (_, high) in found],
        PUBLISHED: [published.get(name, math.nan) for name in names],
    }
    whole = tables.table(rows, names, columns).astype(float).round(_DECIMALS)
    return whole[[c for c in whole if whole[c].notna().any() or (c == OURS and ours)]]


def our_dots(x: Any, y: Any, name: str, **options: Any) -> style.Trace:
    return style.dots(x, y, for_chart(name, 60), style.AFTER, 11, **options)


def published_dots(x: Any, y: Any, name: str, **options: Any) -> style.Trace:
    return style.dots(x, y, for_chart(name, 60), style.BEFORE, 9, marker=_HOLLOW, **options)


def numbers(x: Any, y: Any, scores: Any, position: str, size: int) -> style.Trace:
    """Each score as text."""
    space = "\u2002" if position.endswith("right") else ""
    text = [space + signed(score, 1) for score in scores]
    look = {"mode": "text", "textposition": position, "textfont": {"size": size}}
    quiet = {"cliponaxis": False, "hoverinfo": "skip", "showlegend": False}
    return style.dots(x, y, "numbers", style.BEFORE, 10, text=text, **look, **quiet)


def figure(
    table: pd.DataFrame,
    measure: str,
    ours: str = OURS,
    published: str = PUBLISHED,
    limits: tuple[float, float] | None = None,
) -> style.Figure:
    """A row for each name, with each side's mark and number. The legend names both sides."""
    whole, rows = table.reindex(columns=[OURS, LOW, HIGH, PUBLISHED]), np.arange(len(table))
    has_theirs = whole[PUBLISHED].notna().to_numpy()
    has_ours = whole[OURS].notna().to_numpy() | ~has_theirs  # If neither is, ours is undefined.
    shift, traces = np.where(has_ours & has_theirs, 0.21, 0), []
    if limits is None:
        known = whole.to_numpy()[whole.notna()]
        low, high = (known.min(), known.max()) if len(known) else (0, 100)
        span = max(high - low, 10)
        limits = low - 0.08 * span, low + 1.16 * span
    if has_ours.any():
        own, y = whole[has_ours], (rows - shift)[has_ours]
        whiskers = {"array": own[HIGH] - own[OURS], "arrayminus": own[OURS] - own[LOW]}
        look = {"error_x": whiskers | {"color": style.AFTER, "width": 4}} if LOW in table else {}
        traces.append(our_dots(own[OURS], y, ours, hoverinfo="skip", **look))
        ends = own[[OURS, HIGH]].max(axis=1).fillna(limits[0])
        traces.append(numbers(ends, y, own[OURS], "middle right", 14))
    if has_theirs.any():
        x, y = whole[PUBLISHED][has_theirs], (rows + shift)[has_theirs]
        traces.append(published_dots(x, y, published, hoverinfo="skip"))
        traces.append(numbers(x, y, x, "middle right", 14))
    if shift.any():
        guides = [style.horizontal_line(row + 0.5, style.FAINT, "", "solid") for row in rows[:-1]]
    else:  # A line leads from each name to its mark.
        stem = {"type": "line", "layer": "below", "line": {"color": style.FAINT, "width": 1.5}}
        ends = whole.min(axis=1).fillna(limits[0])
        guides = [stem | {"x0": limits[0], "x1": x, "y0": y, "y1": y} for y, x in enumerate(ends)]
    return style.figure(
        traces,
        100 + (44 if shift.any() else 24 if len(table) > 7 else 36) * len(table),
        xaxis=style.axis(measure, range=limits, zeroline=True, zerolinecolor=style.BEFORE),
        yaxis=style.named_axis(list(table.index), down=True, most=44),
        shapes=guides,
        margin={"r": 24, "t": 34},
        legend=LEGEND,
        showlegend=True,
    )
