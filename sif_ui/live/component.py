"""The board and the figures inside the app. No other module of this package imports Streamlit."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import streamlit as st

from sif_core.base.caching import cached
from sif_core.pipeline.result import Result
from sif_ui.live import bundle, sources
from sif_ui.live import cone as cones
from sif_ui.live.scene import LOOKS, Scene
from sif_ui.state.window import InitialSelection, window

Asked = Callable[[dict[str, Any]], None]

_BOARD = st.components.v2.component(
    "sif_board", js=sources.script("app.js"), css=sources.text("board.css")
)
_FIGURE = st.components.v2.component(
    "sif_figure", js=sources.script("figure.js"), css=sources.text("board.css", "figures.css")
)


@dataclass(frozen=True)
class Live:
    """What the browser needs to compute the board's scenes itself."""

    name: str  # equal only for equal bundles
    bundle: Callable[[], str]  # JSON; called only if the browser lacks it
    state: Mapping[str, Any]

    @classmethod
    def of(cls, result: Result, shown: np.ndarray, selection: InitialSelection) -> "Live":
        """The bundle depends on neither a nor the switch, so moving them sends nothing large."""
        fixed, rows = result.with_removal.with_settings(a=1.0), bundle.carried(result, shown)
        source, stops = bundle.own_source(result), bundle.stops_of(result)
        key = repr((fixed.identity.key, rows.tolist(), source, stops))
        name, state = hashlib.sha256(key.encode()).hexdigest(), bundle.state(result, selection)
        return cls(name, lambda: _bundle_json(fixed, rows, source, stops), state)


@cached
def _bundle_json(result: Result, rows: np.ndarray, source: str, stops: list[float]) -> str:
    return json.dumps(bundle.for_dragging(result, rows, source, stops))


def board(
    key: str, scene: Scene, asked: Asked, live: Live | None = None, language: str = "en"
) -> None:
    """Draw a scene. `asked` receives what the visitor chooses in it, such as {"sentence": 3}."""
    wanted = (st.session_state.get(key) or {}).get("wanted")
    kind = "reason" if scene.keys() == {"reason"} else "board"
    data = {"kind": kind, "scene": scene, "wanted": wanted, "name": None}
    if live:
        data |= {"name": live.name, "state": live.state}
        if wanted == live.name:
            data["bundle"] = live.bundle()
    _mount(_BOARD, key, data, asked, language, on_wanted_change=lambda: None)


def live_board(key: str, result: Result, asked: Asked, language: str = "en") -> None:
    """The board with its slider. `asked` takes up a; the board remembers its other choices."""
    chosen = st.session_state.setdefault(f"{key} choices", {})

    def take(changes: dict[str, Any]) -> None:
        chosen.update({name: value for name, value in changes.items() if name != "a"})
        asked(changes)

    live = Live.of(result, window(result.corpus, 0), InitialSelection())
    board(key, {}, take, replace(live, state={**live.state, **chosen}), language)


def cone(
    key: str,
    result: Result,
    rows: np.ndarray | None = None,
    pair: tuple[int, int] | None = None,
    query: str = "",
    asked: Asked | None = None,
    language: str = "en",
) -> None:
    """The picture of removal. `asked` receives the `row` and `column` of a pair, or zeros.

    Without `asked`, the figure starts with `pair` and then remembers the visitor's choice.
    """
    if not asked and (last := _last_asked(key)):
        pair = (int(last["row"]), int(last["column"]))
    data = {"kind": "cone", "content": cones.content(result, rows, pair, query)}
    _mount(_FIGURE, key, data, asked or (lambda _: None), language)


def sentence_figure(
    key: str, name: str, result: Result, text: str, asked: Asked, language: str = "en"
) -> None:
    """One sentence's "tokens", "frequencies", "weights" or "average".

    `asked` receives a new `text` or a new `a`.
    """
    _mount(_FIGURE, key, {"kind": name, "content": bundle.sentence(result, text)}, asked, language)


def _mount(
    component: Any, key: str, data: dict[str, Any], asked: Asked, language: str, **callbacks: Any
) -> None:
    shared = {"looks": LOOKS, "language": language, "labels": sources.labels(language)}
    # The data is in a list, because Streamlit would send a bare dict's values as data frames.
    sent = [data | shared | {"answered": _last_asked(key).get("serial", 0)}]
    component(key=key, data=sent, on_asked_change=lambda: asked(_last_asked(key)), **callbacks)


def _last_asked(key: str) -> dict[str, Any]:
    return (st.session_state.get(key) or {}).get("asked") or {}
