"""Choosing or finding sentences."""

from collections.abc import Callable
from typing import Any

import numpy as np
import streamlit as st

from sif_core.base.caching import cached
from sif_core.base.display import clip
from sif_core.base.inputs import Input, private_input
from sif_core.pipeline.result import EncodedCorpus, Result
from sif_ui import marks
from sif_ui.state import settings as s
from sif_ui.widgets import language

MOST_IN_A_MENU = 500


def pick(result: Result, disabled: bool = False, then: Callable[[], None] | None = None) -> str:
    """Choose one of the sentences: from a menu, or by its number when they are many.

    A sentence that the visitor has typed takes the place of the chosen one, and is named instead.
    """
    sentences, own = result.corpus.sentences, s.QUERY.get().strip()
    if not sentences:
        return own
    typed = {0: f"Your sentence: {clip(own, 200)}"} if own else {}
    shown = min(s.SENTENCE.get(), len(sentences))
    look: dict[str, Any] = {"label_visibility": "collapsed", "disabled": disabled}
    if len(sentences) <= MOST_IN_A_MENU:
        menu = typed | _menu(result.text)
        # It is another widget, or a late report of the earlier choice would replace the typed text.
        widget = s.SENTENCE.widget(0 if own else shown, then, "typed" if own else "", menu)
        number = st.selectbox("Sentence", menu, format_func=menu.__getitem__, **look, **widget)
    else:
        widget = s.SENTENCE.widget(shown, then, copy="number")
        number = st.number_input("Sentence number", 1, len(sentences), **look, **widget)
        text = marks.as_text(result, sentences[number - 1], 200) or "(empty)"
        st.text(typed.get(0, f"Sentence {number:,}: {text}"))
    return own or sentences[number - 1]


@cached
def _menu(text: EncodedCorpus) -> dict[int, str]:
    numbered = enumerate(text.corpus.sentences, 1)
    return {n: f"{n}. {marks.as_text(text, sentence) or '(empty)'}" for n, sentence in numbered}


def find(result: Result, typed: str) -> np.ndarray:
    """The positions of the sentences that contain this text, in any letter case."""
    return _containing(result.text, private_input(typed.strip().casefold()))


@cached
def _containing(text: EncodedCorpus, sought: Input[str]) -> np.ndarray:
    return np.flatnonzero([sought.value in each.casefold() for each in text.corpus.sentences])


def pick_or_type(result: Result) -> str:
    """One of the sentences or, if the visitor types one, theirs."""
    left, right = st.columns(2)
    with left:
        picked = pick(result, disabled=bool(s.QUERY.get().strip()))
    look: Any = {"placeholder": "Or type your own sentence", "label_visibility": "collapsed"}
    if own := right.text_input("Your own sentence", **look, **s.QUERY.widget()).strip():
        language.check_own_sentence(result, own)
    return picked
