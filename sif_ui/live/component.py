"""The board inside the app."""

import hashlib
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any

import streamlit as st

from sif_ui.live import sources
from sif_ui.live.scene import LOOKS, Scene

_BOARD = st.components.v2.component(
    "sif_board", js=sources.script("app.js"), css=sources.text("board.css")
)


@dataclass(frozen=True)
class Live:
    """What lets the browser compute scenes itself."""

    key: Hashable  # equal only for equal bundles
    bundle: Callable[[], str]  # JSON; called only if the browser lacks it
    state: Mapping[str, Any]


def board(
    key: str, scene: Scene, asked: Callable[[dict[str, Any]], None], live: Live | None = None
) -> None:
    """Draw a scene. `asked` receives what the visitor chooses in it, such as {"sentence": 3}."""
    held = st.session_state.get(key) or {}
    data = {
        "scene": scene,
        "looks": LOOKS,
        "answered": (held.get("asked") or {}).get("serial", 0),
        "wanted": held.get("wanted"),
        "name": None,
    }
    if live:
        name = hashlib.sha256(repr(live.key).encode()).hexdigest()
        data |= {"name": name, "state": live.state}
        if data["wanted"] == name:
            data["bundle"] = live.bundle()
    _BOARD(
        key=key,
        data=[data],  # Streamlit would send a bare dict's values as data frames
        on_asked_change=lambda: asked(st.session_state[key].get("asked") or {}),
        on_wanted_change=lambda: None,
    )
