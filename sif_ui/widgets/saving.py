"""The one download button. It says when its file holds an upload, and keeps to the budget."""

from typing import Any

import streamlit as st

from sif_ui.state import budget, served
from sif_ui.state.visitor import visitor

SMALL = 4 * budget.MB  # enough for a fit, or a list of words


def fits(size: int) -> bool:
    """Whether a file of about this many bytes can be made now."""
    return size <= budget.room()


def button(
    label: str, name: str, write: served.Write, size: int, holds_upload: bool, **look: Any
) -> None:
    """The file is made only when the button is clicked. `size` is a generous guess of its bytes."""
    owner = served.owner_of(visitor())
    look.setdefault("icon", ":material/download:")
    if not fits(size) and not look.get("disabled"):
        look |= {"disabled": True, "help": "The server has too little memory for this just now."}
    st.download_button(
        f"{label}, with your upload" if holds_upload else label,
        lambda: served.make(owner, name, write, size),
        name,
        served.type_of(owner, name),
        on_click="ignore",
        **look,
    )
