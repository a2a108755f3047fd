"""Choosing one sentence, and showing its tokens."""

import html
from collections.abc import Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sif_core.analysis.explain import Words
from sif_core.pipeline import Result
from sif_ui.state import settings as s
from sif_ui.text import clip

MOST_IN_A_MENU = 500


def pick(result: Result, disabled: bool = False) -> str:
    """Choose one of the sentences: from a menu, or by its number when they are many."""
    sentences = result.corpus.sentences
    if not sentences:
        return ""
    shown = min(s.SENTENCE.get(), len(sentences))
    look: dict[str, Any] = {"label_visibility": "collapsed", "disabled": disabled}
    if len(sentences) <= MOST_IN_A_MENU:
        menu = {n: f"{n}. {clip(text, 120) or '(empty)'}" for n, text in enumerate(sentences, 1)}
        widget = s.SENTENCE.widget(shown, menu=menu)
        number = st.selectbox("Sentence", menu, format_func=menu.__getitem__, **look, **widget)
    else:
        widget = s.SENTENCE.widget(shown, copy="number")
        number = st.number_input("Sentence number", 1, len(sentences), **look, **widget)
        st.text(f"Sentence {number:,}: {clip(sentences[number - 1], 200) or '(empty)'}")
    return sentences[number - 1]


def own_sentence() -> str:
    placeholder = "Or type your own sentence"
    widget = s.QUERY.widget()
    return st.text_input(
        "Your own sentence", placeholder=placeholder, label_visibility="collapsed", **widget
    ).strip()


def pick_or_type(result: Result, places: Sequence[DeltaGenerator] = ()) -> str:
    """One of the sentences or, if the visitor types one, theirs."""
    left, right = places or st.columns(2)
    with left:
        picked = pick(result, disabled=bool(s.QUERY.get().strip()))
    with right:
        return own_sentence() or picked


def chips(words: Words, most: int = 60) -> None:
    """The tokens, with those that have no vector set apart."""
    spans = [
        f"<span>{html.escape(clip(label, 40))}</span>"
        if known
        else f'<span class="out">{html.escape(clip(label, 40))}<small>no vector</small></span>'
        for label, known in list(zip(words.labels, words.known, strict=True))[:most]
    ]
    if len(words.tokens) > most:
        spans.append(f'<span class="out">{len(words.tokens) - most:,} more</span>')
    st.html(f'<div class="sif-chips">{"".join(spans)}</div>')
