"""Sentences against sentences, and words against words."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from sif_core.analysis.explain import Split
from sif_ui.text import for_chart, for_hover, signed
from sif_ui.widgets.charts import style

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
) -> style.Figure:
    """Cosines on a fixed scale, with a ring on each row's nearest other sentence.

    The chosen cell is circled. That also changes the figure, which clears Plotly's own selection,
    so the same cell can be clicked again later.
    """
    n, digits = len(numbers), len(str(max(numbers)))
    traces = [
        _cells(similarities, 1, dark, "cosines"),
        _targets(similarities, numbers, sentences, side / n, written, dark),
        _outlines(_label_boxes(labels), "same topic", block_colour(dark), 2),
        _outlines(
            [(j, i, 1) for i, j in enumerate(nearest) if j >= 0], "best", style.MARK, 2.5, 0.06
        ),
    ]
    if chosen:
        ring = {"symbol": "circle-open", "line": {"width": 4}}
        traces.append(
            style.dots(
                [chosen[1]],
                [chosen[0]],
                "chosen",
                style.WEIGHTS,
                1.3 * side / n,
                marker=ring,
                hoverinfo="skip",
            )
        )
    ticks = style.named_axis(
        [str(number) for number in numbers], tickfont={"size": 12}, automargin=False
    )
    fits = n * digits <= min(side, 300) / 8
    return style.figure(
        traces,
        side + TOP + BOTTOM,
        xaxis=ticks | {"side": "top", "tickangle": 0, "showticklabels": fits},
        yaxis=ticks | {"range": [n - 0.5, -0.5]},
        margin={"l": 10 + 7 * digits, "r": 2, "t": TOP, "b": BOTTOM, "pad": 2},
        hoverdistance=-1,
        clickmode="event+select",  # what Streamlit would set, at the cost of another drawing
        dragmode="pan",
        showlegend=False,
    )


def _targets(
    similarities: np.ndarray,
    numbers: Sequence[int],
    sentences: Sequence[str],
    cell: float,
    written: bool,
    dark: bool,
) -> style.Trace:
    """A click on a heatmap selects nothing, so each cell has its number, or an unseen marker."""
    values = similarities.ravel()
    rows, columns = np.divmod(np.arange(values.size), len(numbers))
    names = [f"{n}. {for_hover(text)}" for n, text in zip(numbers, sentences, strict=True)]
    hover = [
        f"{names[i]}<br>{names[j]}<br><b>cosine {signed(value)}</b>"
        for i, j, value in zip(rows, columns, values, strict=True)
    ]
    targets = style.dots(
        columns,
        rows,
        "cells",
        "rgba(0,0,0,0)",
        customdata=hover,
        hovertemplate="%{customdata}<extra></extra>",
    )
    if not written:
        return targets
    ink = np.where(np.isnan(values), style.BEFORE, style.ink_on(values, dark))
    font = {"size": min(18, int(0.4 * cell)), "color": ink}
    return targets | {"mode": "text", "text": [_short(value) for value in values], "textfont": font}


def block_colour(dark: bool) -> str:
    return "#FFFFFF" if dark else "#141A24"


def _label_boxes(labels: Sequence[str] | None) -> list[tuple[int, int, int]]:
    boxes, start = [], 0
    for label, run in groupby(labels or ()):
        size = len(list(run))
        if label and size > 1:
            boxes.append((start, start, size))
        start += size
    return boxes


def _outlines(
    boxes: list[tuple[int, int, int]], name: str, colour: str, width: float, inset: float = 0
) -> style.Trace:
    """Squares (column, row, size) as one broken line, which draws far faster than shapes."""
    xs: list[float | None] = []
    ys: list[float | None] = []
    for x, y, size in boxes:
        near, far = inset - 0.5, size - 0.5 - inset
        xs += [x + near, x + far, x + far, x + near, x + near, x + far, None]
        ys += [y + near, y + near, y + far, y + far, y + near, y + near, None]
    look = {"color": colour, "width": width, "simplify": False}
    return style.line(xs, ys, name, colour, hoverinfo="skip") | {"line": look}


def split_heatmap(split: Split, limit: float, dark: bool) -> style.Figure:
    """What each pair of words adds to a cosine. Cells that round to nothing are left blank."""
    values = split.cells.ravel()
    rows, columns = np.divmod(np.arange(values.size), len(split.columns))
    numbers = style.dots(
        columns,
        rows,
        "parts",
        "rgba(0,0,0,0)",
        mode="text",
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
        xaxis=style.named_axis(
            split.columns, most=14, side="top", tickangle=-90, ticklabeloverflow="allow"
        ),
        yaxis=style.named_axis(split.rows, most=14, down=True),
        margin={"l": 8, "r": 8, "t": 70, "b": 4},
        showlegend=False,
    )


def vector_strips(
    vectors: np.ndarray, names: Sequence[str], dark: bool, scale_of: np.ndarray | None = None
) -> style.Figure:
    """The start of each vector as a strip of colour, on the scale of `scale_of`."""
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
            f"{rows.shape[1]} of {vectors.shape[1]} dimensions; blue +, pink −",
            showgrid=False,
        ),
        yaxis=style.named_axis(names, down=True, most=26),
        margin={"l": 8, "r": 8, "t": 4, "b": 8},
    )
