"""Choosing which sentences the heatmaps show, by number or by text, when they do not all fit."""

from typing import Any

import numpy as np
import streamlit as st

from sif_core.pipeline.result import Result
from sif_ui.features.compare import params
from sif_ui.runtime import session_value
from sif_ui.state import settings as s
from sif_ui.state.params import showing
from sif_ui.state.window import MOST_SHOWN, window
from sif_ui.widgets import picker

MOST_FOUND = 8  # sentences whose numbers are listed


def choose_shown(result: Result) -> np.ndarray:
    """The positions of the sentences on the heatmaps, with the controls that move them."""
    n, shown = len(result.corpus), window(result.corpus, params.FIRST.get() - 1)
    if n <= MOST_SHOWN:
        return shown
    first, last = int(shown.min()) + 1, int(shown.max()) + 1
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        before, after = max(1, first - MOST_SHOWN), min(n - MOST_SHOWN + 1, last + 1)
        st.button("Previous", on_click=_start_at, args=(before,), disabled=first == 1)
        st.number_input(
            "First sentence",
            1,
            n,
            label_visibility="collapsed",
            width=90,
            **showing("first-sentence", first, _start_at, resend=True),
        )
        st.markdown(f"to {last:,} of {n:,}", width="content")
        st.button("Next", on_click=_start_at, args=(after,), disabled=last == n)
        _find(result)
    return shown


def _start_at(number: int) -> None:
    params.FIRST.set(number)
    s.SENTENCE.set(number)
    params.close_cell()


def _find(result: Result) -> None:
    def jump() -> None:
        typed = session_value("find")
        if typed.strip() and len(found := picker.find(result, typed)):
            _start_at(int(found[0]) + 1)

    label = "Find a sentence by its text"
    look: Any = {"placeholder": label, "label_visibility": "collapsed"}
    if typed := st.text_input(label, key="find", on_change=jump, **look).strip():
        found = picker.find(result, typed)
        numbers = ", ".join(map(str, found[:MOST_FOUND] + 1))
        more = ", …" if len(found) > MOST_FOUND else ""
        st.caption(f"Found in {numbers}{more}" if numbers else "Not found", width="content")
