"""One colour per concept, and the frame that every chart shares.

The colours are mid-tones near Okabe and Ito's, so they hold on light and dark backgrounds and
for colour-blind readers.
"""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from sif_core.report.charts.text import for_chart

if TYPE_CHECKING:
    import pandas as pd

BEFORE = "#8A93A3"  # the plain average
WEIGHTS = "#0E9F78"
C0 = "#E07B12"
AFTER = "#2B7FD4"
TFIDF = "#C9679F"
WORD2VEC = "#8F72D8"
MARK = "#F2B300"  # whatever the reader should look at
FAINT = "rgba(138,147,163,0.35)"
METHODS = {"average": BEFORE, "TF-IDF": TFIDF, "W": WEIGHTS, "R": C0, "WR": AFTER}
LABELS = ("#8F72D8", "#C2593F", "#1FA3B8", "#7F9A1F", "#D45FA6", "#A8823C", "#5B74D6", "#3C9C7C")
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "x", "star", "triangle-down")

# From −1 to 1. Each is opaque and carries its own text colours, so it reads on either theme.
_STOPS = (0, 0.25, 0.5, 0.65, 0.8, 0.925, 1)
_LIGHT = ("#8C3D6B", "#E3AFCB", "#F6F7FA", "#B9D7F3", "#5FA3E3", "#2568B5", "#0B2E63")
_DARK = ("#E58FC0", "#6B3555", "#1A202C", "#1E426E", "#2A6DB8", "#5FA5EA", "#C4E1FC")

LEGEND = {
    "orientation": "h",
    "x": 0,
    "y": 1.02,
    "yanchor": "bottom",
    "font": {"size": 14},
    "bgcolor": "rgba(0,0,0,0)",
}

Trace = dict[str, Any]
Figure = dict[str, Any]  # a Plotly figure: its data, layout and frames


def cosine_scale(dark: bool) -> list[list[Any]]:
    return [list(stop) for stop in zip(_STOPS, _DARK if dark else _LIGHT, strict=True)]


def axis(title: str = "", **options: Any) -> dict[str, Any]:
    return {
        "title": {"text": title, "font": {"size": 14}, "standoff": 12},
        "tickfont": {"size": 13},
        "automargin": True,
        "fixedrange": True,
        "zeroline": False,
        "ticks": "",
    } | options


def log_axis(title: str, low: float, high: float, **options: Any) -> dict[str, Any]:
    limits = [np.log10(low), np.log10(high)]
    return axis(title, type="log", range=limits, dtick=1, exponentformat="power") | options


def named_axis(names: Sequence[str], *, down: bool = False, most: int = 30, **options: Any) -> Any:
    """Names at whole-number positions: as categories, Plotly would merge repeated ones."""
    limits = [-0.5, len(names) - 0.5]
    return (
        axis(
            tickvals=list(range(len(names))),
            ticktext=[for_chart(name, most) for name in names],
            range=limits[::-1] if down else limits,
            showgrid=False,
            tickfont={"size": 14},
        )
        | options
    )


def line(x: Any, y: Any, name: str, colour: str, dash: str = "solid", /, **options: Any) -> Trace:
    style = {"color": colour, "width": 2.5, "dash": dash}
    return {
        "type": "scatter",
        "mode": "lines",
        "x": x,
        "y": y,
        "name": name,
        "line": style,
    } | options


def lines(table: "pd.DataFrame", looks: Iterable[tuple[str, str]], **options: Any) -> list[Trace]:
    """Each column against the index. `looks` holds a colour and a dash for each."""
    return [
        line(table.index.to_numpy(), table[name].to_numpy(), for_chart(name, 60), *look, **options)
        for name, look in zip(table, looks, strict=False)
    ]


def dots(x: Any, y: Any, name: str, colour: Any, size: Any = 9, /, **options: Any) -> Trace:
    marker = {"color": colour, "size": size} | options.pop("marker", {})
    return {
        "type": "scatter",
        "mode": "markers",
        "x": x,
        "y": y,
        "name": name,
        "marker": marker,
    } | options


def bars(values: Any, colour: Any, text: Any, across: bool = False, /, **options: Any) -> Trace:
    """Bars at whole-number positions, each with its value written at its end."""
    positions = list(range(len(values)))
    return {
        "type": "bar",
        "orientation": "h" if across else "v",
        "x": values if across else positions,
        "y": positions if across else values,
        "marker": {"color": colour},
        "text": text,
        "textposition": "outside",
        "textfont": {"size": 13},
        "constraintext": "none",
        "cliponaxis": False,
        "hoverinfo": "skip",
        "showlegend": False,
    } | options


def vertical_line(x: float, colour: str, text: str = "", dash: str = "dot") -> dict[str, Any]:
    """A vertical line through a whole chart, as a layout shape."""
    return {
        "type": "line",
        "x0": x,
        "x1": x,
        "yref": "paper",
        "y0": 0,
        "y1": 1,
        "line": {"color": colour, "width": 1.5, "dash": dash},
        "label": {
            "text": text,
            "textposition": "end",
            "textangle": 0,
            "yanchor": "bottom",
            "font": {"size": 13},
        },
    }


def horizontal_line(y: float, colour: str, text: str, dash: str = "dot") -> dict[str, Any]:
    """A horizontal line through a whole chart, as a layout shape."""
    ends = {"xref": "paper", "x0": 0, "x1": 1, "y0": y, "y1": y}
    label = {"text": text, "textposition": "start", "yanchor": "top", "font": {"size": 13}}
    return {
        "type": "line",
        **ends,
        "line": {"color": colour, "width": 1.5, "dash": dash},
        "label": label,
    }


def arrow(
    tip: Any, name: str, colour: str, tail: Any = (0, 0), width: float = 4, **options: Any
) -> Trace:
    head = {"symbol": "arrow", "angleref": "previous", "size": [0, 6 + 3 * width], "color": colour}
    shaft = line([tail[0], tip[0]], [tail[1], tip[1]], name, colour, hoverinfo="skip")
    look = {
        "line": {"color": colour, "width": width},
        "marker": head | {"opacity": 1, "line": {"width": 0}},
    }
    return shaft | {"mode": "lines+markers", **look} | options


def figure(traces: list[Trace], height: int, frames: Any = None, **layout: Any) -> Figure:
    layout["margin"] = {"l": 8, "r": 12, "t": 24, "b": 8, "pad": 4} | layout.get("margin", {})
    shared = {
        "height": height,
        "legend": LEGEND,
        "hoverlabel": {"font": {"size": 14}, "align": "left"},
        "hovermode": "closest",
        "dragmode": False,
        "template": {"layout": {"font": {"size": 14}}},  # Streamlit writes its theme in here
    }
    animation = {"frames": frames} if frames else {}
    return _lists({"data": traces, "layout": shared | layout} | animation)


def _lists(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _lists(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_lists(item) for item in value]
    return value.tolist() if hasattr(value, "tolist") else value  # of numpy or pandas


def tint(colour: str, opacity: float = 0.18) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"
