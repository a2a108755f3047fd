"""The board and the figures inside the app. No other module of this package imports Streamlit.

While the sidebar's slider is dragged, `static/a_slider.js` tells the figures its value, and they
compute in the browser. Python hears of the new a on release.
"""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import streamlit as st

from sif_core.base.caching import cached
from sif_core.pipeline.result import Result
from sif_ui.live import bundle, sources
from sif_ui.live.attachment import Attachment
from sif_ui.live.scene import LOOKS, Scene
from sif_ui.live.words import floats
from sif_ui.state.window import InitialSelection

Asked = Callable[[dict[str, Any]], None]

_BOARD = st.components.v2.component(
    "sif_board", js=sources.script("app.js"), css=sources.text("board.css")
)
_FIGURE = st.components.v2.component(
    "sif_figure", js=sources.script("figure.js"), css=sources.text(*sources.FIGURE_STYLES)
)
_DRAG_DATA = st.components.v2.component("sif_drag_data", js=sources.script("drag_data.js"))
_ATTACHMENT = st.components.v2.component("sif_attachment", js=sources.script("attachment.js"))


@dataclass(frozen=True)
class Live:
    """What lets the browser compute a result at any stop of the slider."""

    result: Result
    shown: np.ndarray
    selection: InitialSelection

    @staticmethod
    def is_possible(result: Result) -> bool:
        return bundle.slides(result) and result.settings.removal in bundle.REMOVALS

    @cached_property
    def _arguments(self) -> tuple[Result, np.ndarray, str, list[float]]:
        """The bundle depends on neither a nor the switch for removal."""
        result = self.result
        fixed, rows = result.with_removal.with_settings(a=1.0), bundle.carried(result, self.shown)
        return fixed, rows, bundle.own_source(result), bundle.stops_of(result)

    @cached_property
    def name(self) -> str:
        """Equal only for equal bundles."""
        fixed, rows, *rest = self._arguments
        return hashlib.sha256(repr((fixed.identity.key, rows.tolist(), rest)).encode()).hexdigest()

    def for_a_figure(self) -> dict[str, Any]:
        return {"name": self.name, "state": bundle.state(self.result, self.selection)}

    def send(self) -> None:
        """Call this once, after the figures, so that they do not wait for it."""
        _send_for_dragging({"name": self.name, "bundle": _bundle_json(*self._arguments)})


@cached
def _bundle_json(result: Result, rows: np.ndarray, source: str, stops: list[float]) -> str:
    return json.dumps(bundle.for_dragging(result, rows, source, stops))


def send_drawings(chart: str, drawings: Mapping[float, str]) -> None:
    """Make an HTML chart follow a drag. `drawings` has its markup for each stop of the slider."""
    _send_for_dragging({"chart": chart, "stops": [*drawings], "drawings": [*drawings.values()]})


def _send_for_dragging(data: dict[str, Any]) -> None:
    """It has an element of its own, because Streamlit does not send an unchanged one again."""
    _DRAG_DATA(key="drag-data", data=[data])


def attach(key: str, attachment: Attachment) -> None:
    """Send it for the chart that was given its id."""
    _ATTACHMENT(key=f"attached-{key}", data=attachment.message)


def board(
    key: str, scene: Scene, asked: Asked, live: Live | None = None, language: str = "en"
) -> None:
    """Draw a scene. `asked` receives what the visitor chooses in it, such as {"sentence": 3}.

    If the scene is empty, the browser computes it from `live`.
    """
    kind = "reason" if scene.keys() == {"reason"} else "board"
    _mount(_BOARD, key, {"kind": kind, "scene": scene}, asked, live, language)


def figure(
    key: str,
    kind: str,
    content: Mapping[str, Any],
    asked: Asked = lambda _: None,
    live: Live | None = None,
    language: str = "en",
) -> None:
    """Draw one of the figures of `web/kinds.js`. Each one's script describes its content.

    The content may have an Attachment under "attached", which the browser adds to the rest.
    """
    attached = content.get("attached")
    arrays = {name: floats(x) for name, x in content.items() if isinstance(x, np.ndarray)}
    rest = {name: value for name, value in content.items() if name not in arrays}
    data = {
        "kind": kind,
        "content": rest | {"attached": attached and attached.id},
        "arrays": arrays,
    }
    _mount(_FIGURE, key, data, asked, live, language)
    if attached:
        attach(key, attached)


def _mount(
    component: Any, key: str, data: dict[str, Any], asked: Asked, live: Live | None, language: str
) -> None:
    shared = {"looks": LOOKS, "language": language, "labels": sources.labels(language)}
    status = {"live": live and live.for_a_figure(), "answered": _last_asked(key).get("serial", 0)}
    # The data is in a list, because Streamlit would send a bare dict's values as data frames.
    sent = [data | shared | status]
    component(key=key, data=sent, on_asked_change=lambda: asked(_last_asked(key)))


def _last_asked(key: str) -> dict[str, Any]:
    return (st.session_state.get(key) or {}).get("asked") or {}
