"""Sentences as points."""

from collections.abc import Sequence

import numpy as np

from sif_ui.text import for_chart, for_hover
from sif_ui.widgets.charts import style

FEW_POINTS = 30
_LONGEST_NAME = 26


def sentence_map(
    points: np.ndarray,
    numbers: np.ndarray,
    sentences: Sequence[str],
    labels: Sequence[str],
    colours: dict[str, str],
    limits: tuple[Sequence[float], Sequence[float]],
    query: tuple[str, np.ndarray] | None,
    *,
    c0_axis: bool,
) -> style.Figure:
    groups = np.array([label if label in colours else "" for label in labels], dtype=object)
    few, traces = len(points) <= FEW_POINTS, []
    for i, label in enumerate(["", *colours], -1):  # the grey points lie underneath
        members = np.flatnonzero(groups == label).tolist()
        if not len(members):
            continue
        opacity = 0.85 if few else 0.7 if label or not colours else 0.3
        look = {"symbol": style.SYMBOLS[i] if label else "circle", "opacity": opacity}
        trace = style.dots(
            points[members, 0].round(5),
            points[members, 1].round(5),
            for_chart(label, _LONGEST_NAME) or "other",
            colours.get(label, style.BEFORE if colours else style.AFTER),
            15 if few else 7,
            marker=look,
            customdata=[_hover(numbers[m], sentences[m], labels[m]) for m in members],
            hovertemplate="%{customdata}<extra></extra>",
            showlegend=bool(colours),
            legendrank=i if label else len(colours),
        )
        traces.append(trace)
    if query:
        star = {"symbol": "star", "line": {"color": "#141A24", "width": 1.5}}
        hover = {
            "customdata": [for_hover(query[0])],
            "hovertemplate": "%{customdata}<extra></extra>",
        }
        traces.append(
            style.dots(query[1][:1], query[1][1:], "query", style.MARK, 22, marker=star, **hover)
        )
    frame = {
        "fixedrange": False,
        "showticklabels": c0_axis,
        "showgrid": False,
        "showline": True,
        "mirror": True,
        "linecolor": style.FAINT,
    }
    across = style.axis("along c₀" if c0_axis else "", range=limits[0], **frame)
    upwards = style.axis("widest other direction" if c0_axis else "", range=limits[1], **frame)
    if c0_axis:
        across |= {"zeroline": True, "zerolinecolor": style.FAINT}
    # Long names stand two to a row, and the legend would take the map's room.
    legend_rows = len(traces) // 2 if max(map(len, colours), default=0) > 12 else 0
    upwards |= {"scaleanchor": "x"}
    return style.figure(
        traces, 400 + 24 * legend_rows, xaxis=across, yaxis=upwards, dragmode="zoom"
    )


def _hover(number: int, sentence: str, label: str) -> str:
    return f"{number}. {for_hover(sentence)}" + (f"<br><i>{for_chart(label)}</i>" if label else "")
