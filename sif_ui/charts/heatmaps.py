"""Sentences against sentences, and words against words."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np
import plotly.graph_objects as go

from sif_core.explain import Split
from sif_ui.charts import style
from sif_ui.text import for_chart, for_hover, signed

TOP, BOTTOM = 22, 4  # a similarity heatmap's margins, which the key beside it must match
STRIP_DIMENSIONS = 40


def _cells(values: np.ndarray, limit: float, dark: bool, name: str) -> style.Trace:
    return {
        "type": "heatmap",
        "name": name,
        "z": values,
        "zmin": -limit,
        "zmax": limit,
        "colorscale": style.cosine_scale(dark),
        "showscale": False,
        "xgap": 1,
        "ygap": 1,
        "hoverinfo": "skip",
    }


def _short(value: float) -> str:
    if np.isnan(value):
        return "–"
    return signed(value).replace("1.00", "1").replace("0.", ".")


def similarity_heatmap(
    similarities: np.ndarray,
    numbers: Sequence[int],
    sentences: Sequence[str],
    labels: Sequence[str] | None,
    nearest: np.ndarray,
    chosen: tuple[int, int] | None,
    *,
    side: int,
    written: bool,
    dark: bool,
) -> go.Figure:
    """Cosines on a fixed scale, with a ring on each row's nearest other sentence.

    The chosen cell is circled. That also changes the figure, which clears Plotly's own selection,
    so the same cell can be clicked again later.
    """
    n, values = len(numbers), similarities.ravel()
    rows, columns = np.divmod(np.arange(n * n), n)
    names = [
        f"{number}. {for_hover(text)}" for number, text in zip(numbers, sentences, strict=True)
    ]
    # A click on a heatmap selects nothing, so an invisible marker lies on every cell.
    targets = style.dots(
        columns,
        rows,
        "cells",
        "rgba(0,0,0,0)",
        side / n,
        marker={"symbol": "square"},
        customdata=[
            [names[i], names[j], signed(similarities[i, j])]
            for i, j in zip(rows, columns, strict=True)
        ],
        hovertemplate="%{customdata[0]}<br>%{customdata[1]}<br><b>cosine %{customdata[2]}</b><extra></extra>",
    )
    if written:
        ink = np.where(np.isnan(values), style.BEFORE, style.ink_on(values, dark))
        font = {"size": min(18, int(0.4 * side / n)), "color": ink}
        targets |= {"mode": "markers+text", "text": [_short(v) for v in values], "textfont": font}
    rings = [_box(j, i, 1, style.MARK, 2.5, 0.06) for i, j in enumerate(nearest) if j >= 0]
    if chosen:
        rings.append(_box(chosen[1], chosen[0], 1, style.WEIGHTS, 4, -0.15) | {"type": "circle"})
    ticks = style.named_axis(
        [str(number) for number in numbers], tickfont={"size": 12}, automargin=False
    )
    return style.figure(
        [_cells(similarities, 1, dark, "cosines"), targets],
        side + TOP + BOTTOM,
        xaxis=ticks
        | {
            "side": "top",
            "tickangle": 0,
            "showticklabels": n * len(str(max(numbers))) <= min(side, 300) / 8,
        },
        yaxis=ticks | {"range": [n - 0.5, -0.5]},
        margin={"l": 10 + 7 * len(str(max(numbers))), "r": 2, "t": TOP, "b": BOTTOM, "pad": 2},
        shapes=[*_label_boxes(labels, dark), *rings],
        showlegend=False,
    )


def block_colour(dark: bool) -> str:
    return "#FFFFFF" if dark else "#141A24"


def _label_boxes(labels: Sequence[str] | None, dark: bool) -> list[dict[str, Any]]:
    boxes, start = [], 0
    for label, run in groupby(labels or ()):
        size = len(list(run))
        if label and size > 1:
            boxes.append(_box(start, start, size, block_colour(dark), 2, 0))
        start += size
    return boxes


def _box(x: int, y: int, size: int, colour: str, width: float, inset: float) -> dict[str, Any]:
    near, far = inset - 0.5, size - 0.5 - inset
    corners = {"x0": x + near, "x1": x + far, "y0": y + near, "y1": y + far}
    return {"type": "rect", **corners, "line": {"color": colour, "width": width}}


def split_heatmap(split: Split, limit: float, dark: bool) -> go.Figure:
    """What each pair of words adds to a cosine. Cells that round to nothing are left blank."""
    values = split.cells.ravel()
    rows, columns = np.divmod(np.arange(values.size), len(split.columns))
    numbers = style.dots(
        columns,
        rows,
        "parts",
        "rgba(0,0,0,0)",
        mode="markers+text",
        text=[_short(value) if abs(value) >= 0.005 else "" for value in values],
        textfont={
            "size": 12 if len(split.columns) <= 13 else 9,
            "color": style.ink_on(values / limit, dark),
        },
        customdata=[
            [for_chart(split.rows[i]), for_chart(split.columns[j]), signed(split.cells[i, j], 4)]
            for i, j in zip(rows, columns, strict=True)
        ],
        hovertemplate="%{customdata[0]} · %{customdata[1]}: %{customdata[2]}<extra></extra>",
    )
    return style.figure(
        [_cells(split.cells, limit, dark, "split"), numbers],
        80 + 24 * max(4, len(split.rows)),
        xaxis=style.named_axis(split.columns, most=14, side="top", tickangle=-40),
        yaxis=style.named_axis(split.rows, most=14, down=True),
        margin={"l": 8, "r": 30, "t": 70, "b": 4},
        showlegend=False,
    )


def vector_strips(
    vectors: np.ndarray, names: Sequence[str], dark: bool, scale_of: np.ndarray | None = None
) -> go.Figure:
    """The start of each vector as a strip of colour, a cell a dimension, on the scale of `scale_of`."""
    rows = vectors[:, :STRIP_DIMENSIONS]
    typical = np.abs((vectors if scale_of is None else scale_of)[:, :STRIP_DIMENSIONS])
    limit = float(np.percentile(typical, 96)) or 1.0
    cells = _cells(rows, limit, dark, "vectors") | {
        "x": np.arange(1, rows.shape[1] + 1),
        "ygap": 4,
        "hoverinfo": "all",
        "hovertemplate": "dimension %{x}: %{z:.4f}<extra></extra>",
    }
    return style.figure(
        [cells],
        60 + min(44, 300 // len(names)) * len(names),
        xaxis=style.axis(
            f"the first {rows.shape[1]} of {vectors.shape[1]} dimensions: blue is above 0, pink below",
            showgrid=False,
        ),
        yaxis=style.named_axis(names, down=True, most=26),
        margin={"l": 8, "r": 8, "t": 4, "b": 8},
    )
