"""The two maps, drawn on canvases by `canvas.js`.

They are not Plotly's: Streamlit mounts a changed figure anew, which loses the zoom, needs WebGL
for this many points, and takes seconds without a graphics card.
"""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import streamlit as st

from sif_core.analysis.projections import Projection
from sif_core.pipeline import Result
from sif_ui.features.map.colours import Colours
from sif_ui.text import clip
from sif_ui.widgets import marks

_SCRIPT, _STYLE = (
    Path(__file__).with_suffix(suffix).read_text(encoding="utf-8") for suffix in (".js", ".css")
)


@dataclass(frozen=True)
class Panel:
    title: str
    points: np.ndarray  # (sentences drawn, 2)
    frame: np.ndarray  # (2, 2) the lowest and the highest corner that must be in view
    nearest: Sequence[int] = ()  # positions in the corpus, nearest first
    star: np.ndarray | None = None  # where the query or the clicked sentence lies


def texts(result: Result, drawn: np.ndarray) -> str:
    """A line for each point: its sentence, a tab and its label."""

    def line(i: int) -> str:
        text, labels = result.corpus.sentences[i], result.corpus.labels
        shown = marks.as_text(result, text, 140) if i in skipping else clip(text, 140)
        return f"{shown}\t{clip(labels[i], 40) if labels else ''}"

    has_words = result.source.has_words
    skipping = set(drawn[result.text.counts.skipped[drawn].sum(axis=1) > 0]) if has_words else set()
    return "\n".join(map(line, drawn.tolist()))


def draw(
    panels: Sequence[Panel],
    drawn: np.ndarray,
    lines: str,
    colours: Colours,
    marked: np.ndarray,
    projection: Projection,
    chosen: Callable[[dict[str, Any]], None],
) -> None:
    """`chosen` receives {"point": number} after a click, and {"marked": numbers} after a lasso."""
    scene = {
        "numbers": _packed(drawn + 1),
        "texts": lines,
        "shades": _packed(colours.shades),
        "palette": colours.palette,
        "legend": colours.legend,
        "ramp": colours.ramp,
        "marked": _packed(np.flatnonzero(np.isin(drawn, marked))),
        "name": projection.label,
        "axes": projection.axes,
        "unitless": not projection.has_scale,
        "panels": [
            {
                "title": panel.title,
                "points": _packed(panel.points),
                "frame": panel.frame.tolist(),
                "nearest": [int(i) + 1 for i in panel.nearest],
                "star": None if panel.star is None else panel.star.tolist(),
            }
            for panel in panels
        ],
    }
    component = st.components.v2.component("sif_map", js=_SCRIPT, css=_STYLE, isolate_styles=False)
    component(
        key="maps",
        data=[scene],  # Streamlit would send a bare dict's values as data frames
        on_chosen_change=lambda: chosen(st.session_state["maps"].get("chosen") or {}),
    )


def _packed(values: np.ndarray) -> str:
    return base64.b64encode(np.asarray(values, "<f4").tobytes()).decode()
