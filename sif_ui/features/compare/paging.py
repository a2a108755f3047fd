"""Choosing which sentences the heatmaps show, by number or by text, when they do not all fit."""

from itertools import islice

import numpy as np
import streamlit as st

from sif_core.caching import cached
from sif_core.inputs import Input, private_input
from sif_core.pipeline import Result, Text
from sif_ui.features.compare import params
from sif_ui.state import settings as s
from sif_ui.state.params import showing
from sif_ui.state.visitor import session_value
from sif_ui.state.window import MOST_SHOWN, window
from sif_ui.widgets import marks

MOST_FOUND = 200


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
        for number in islice(_matches(result, session_value("find")), 1):
            _start_at(number)

    label = "Find a sentence by its text or topic"
    wanted = st.text_input(
        label, key="find", placeholder=label, on_change=jump, label_visibility="collapsed"
    )
    found = _matches(result, wanted)
    if found:
        more = " or more" if len(found) == MOST_FOUND else ""
        st.selectbox(
            "Sentences found",
            found,
            format_func=found.__getitem__,
            placeholder=f"{len(found)}{more} found",
            index=None,
            key="found",
            on_change=lambda: _start_at(session_value("found") or params.FIRST.get()),
            label_visibility="collapsed",
        )
    elif wanted.strip():
        st.caption("No sentence has this text.", width="content")


def _matches(result: Result, typed: str) -> dict[int, str]:
    wanted = " ".join(typed.casefold().split())
    return _search(result.text, private_input(wanted)) if wanted else {}


@cached
def _search(text: Text, wanted: Input[str]) -> dict[int, str]:
    """Number → the start of each sentence that contains the text, or has it as its label."""
    corpus = text.corpus
    rows = enumerate(zip(corpus.sentences, corpus.labels or [""] * len(corpus), strict=True), 1)
    hits = (
        (number, f"{number}. {marks.as_text(text, sentence)}")
        for number, (sentence, label) in rows
        if wanted.value in " ".join(sentence.casefold().split()) or wanted.value == label.casefold()
    )
    return dict(islice(hits, MOST_FOUND))
