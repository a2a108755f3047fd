"""The two maps, drawn on canvases by `canvas.js`.

They do not use Plotly. Streamlit mounts a changed figure again, which loses the zoom, and this
many points need WebGL, which takes seconds without a graphics card.
"""

import base64
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import streamlit as st

from sif_core.caching import cached
from sif_core.pipeline import Result, Text
from sif_ui import exports
from sif_ui.features.map import params
from sif_ui.features.map.colours import Colours
from sif_ui.state.visitor import session_value
from sif_ui.text import clip
from sif_ui.widgets import marks

_SCRIPT, _STYLE = (
    Path(__file__).with_suffix(suffix).read_text(encoding="utf-8") for suffix in (".js", ".css")
)
_KEEP_TOOLTIPS = """export default ({ data: [lines] }) => {
  window.sifMapTooltips = lines;
};"""


@dataclass(frozen=True)
class Panel:
    title: str
    points: np.ndarray  # (sentences drawn, 2)
    frame: np.ndarray  # (2, 2) the lowest and the highest corner that must be in view
    has_scale: bool  # whether lengths in it mean something
    nearest: Sequence[int]  # the sentences to ring: positions in the corpus, nearest first
    pins: dict[str, np.ndarray]  # where the "query" and the "clicked" sentence lie


def draw(
    result: Result,
    name: str,
    rows: np.ndarray,
    panels: Sequence[Panel],
    colours: Colours,
    marked: np.ndarray,
    key: dict[str, str],
) -> None:
    """`key` says what each sign means: "query", "clicked", "ring", "marked" and "faded"."""
    scene = {
        "name": name,
        "numbers": _packed(rows + 1),
        "colours": vars(colours) | {"shades": _packed(colours.shades)},
        "marked": _packed(np.flatnonzero(np.isin(rows, marked))),
        "key": key,
        "panels": [
            {
                "title": panel.title,
                "points": _packed(panel.points),
                "frame": panel.frame.tolist(),
                "hasScale": panel.has_scale,
                "nearest": [int(i) + 1 for i in panel.nearest],
                "pins": {sign: place.tolist() for sign, place in panel.pins.items()},
            }
            for panel in panels
        ],
    }
    maps = st.components.v2.component("sif_map", js=_SCRIPT, css=_STYLE, isolate_styles=False)
    # The data is in a list, because Streamlit would send a bare dict's values as data frames.
    maps(key="maps", data=[scene], on_chosen_change=_take_choice)
    # The tooltips are a separate element, so Streamlit does not send them again when a moves.
    tooltips = st.components.v2.component("sif_map_tooltips", js=_KEEP_TOOLTIPS)
    tooltips(key="tooltips", data=[_tooltips(result.text, rows)])
    coordinates = {
        f"{side} map ({panel.title}): {axis}": values
        for side, panel in zip(("first", "second"), panels, strict=True)
        for axis, values in zip("xy", panel.points.T, strict=True)
    }
    offer_csv("maps", result, rows, coordinates)


def offer_csv(chart: str, result: Result, rows: Iterable[int], numbers: dict[str, Any]) -> None:
    """A hidden button that the chart's Save → CSV presses. The browser has only cut sentences."""

    def contents() -> bytes:
        exports.write_sentences(file := io.BytesIO(), result.corpus, rows, **numbers)
        return file.getvalue()

    st.download_button(
        "Save as CSV", contents, f"{chart}.csv", key=f"csv-{chart}", on_click="ignore"
    )


def _take_choice() -> None:
    """The browser sends {"point": number} after a click, and {"marked": numbers} after a lasso."""
    choice = (session_value("maps") or {}).get("chosen") or {}
    if "marked" in choice:
        params.MARKED.set(tuple(map(int, choice["marked"])))
        params.FIND.reset()
    elif "point" in choice:
        params.POINT.set(int(choice["point"]))
        params.PARTNER.reset()


@cached
def _tooltips(text: Text, rows: np.ndarray) -> str:
    """A line for each point: the start of its sentence, a tab, and its label."""
    corpus, lines = text.corpus, []
    skips = text.counts.skipped.sum(axis=1) if text.source.has_words else np.zeros(len(corpus))
    for i in rows.tolist():
        sentence = corpus.sentences[i]
        shown = marks.as_text(text, sentence, 140) if skips[i] else clip(sentence, 140)
        lines.append(f"{shown}\t{clip(corpus.labels[i], 40) if corpus.labels else ''}")
    return "\n".join(lines)


def _packed(values: np.ndarray) -> str:
    return base64.b64encode(np.asarray(values, "<f4").tobytes()).decode()
