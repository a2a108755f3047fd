"""Choosing one sentence, and showing its tokens."""

import html
from collections.abc import Callable
from typing import Any

import streamlit as st

from sif_core.analysis.explain import Words
from sif_core.caching import cached
from sif_core.pipeline import Result, Text
from sif_ui.state import kept
from sif_ui.state import settings as s
from sif_ui.text import clip
from sif_ui.widgets import language, marks

MOST_IN_A_MENU = 500


def pick(result: Result, disabled: bool = False, then: Callable[[], None] | None = None) -> str:
    """Choose one of the sentences: from a menu, or by its number when they are many."""
    sentences = result.corpus.sentences
    if not sentences:
        return ""
    shown = min(s.SENTENCE.get(), len(sentences))
    look: dict[str, Any] = {"label_visibility": "collapsed", "disabled": disabled}
    if len(sentences) <= MOST_IN_A_MENU:
        menu = _menu(result.text)
        widget = s.SENTENCE.widget(shown, then, menu=menu)
        number = st.selectbox("Sentence", menu, format_func=menu.__getitem__, **look, **widget)
    else:
        widget = s.SENTENCE.widget(shown, then, copy="number")
        number = st.number_input("Sentence number", 1, len(sentences), **look, **widget)
        st.text(
            f"Sentence {number:,}: {marks.as_text(result, sentences[number - 1], 200) or '(empty)'}"
        )
    return sentences[number - 1]


@cached
def _menu(text: Text) -> dict[int, str]:
    numbered = enumerate(text.corpus.sentences, 1)
    return {n: f"{n}. {marks.as_text(text, sentence) or '(empty)'}" for n, sentence in numbered}


def own_sentence() -> str:
    placeholder = "Or type your own sentence"
    widget = s.QUERY.widget()
    typed = st.text_input(
        "Your own sentence", placeholder=placeholder, label_visibility="collapsed", **widget
    )
    if kept.query_is_too_long():
        st.caption("This is too long for a link. This tab keeps it.")
    return typed.strip()


def pick_or_type(result: Result) -> str:
    """One of the sentences or, if the visitor types one, theirs."""
    left, right = st.columns(2)
    with left:
        picked = pick(result, disabled=bool(s.QUERY.get().strip()))
    with right:
        own = own_sentence()
    if own:
        language.check_own_sentence(result, own)
    return own or picked


def chips(words: Words, most: int = 60) -> None:
    """The tokens, with those that have no vector set apart."""
    labels = (f"<bdi>{html.escape(clip(label, 40))}</bdi>" for label in words.labels[:most])
    spans = [
        f"<span>{label}</span>"
        if known
        else f'<span class="out"><del>{label}</del><small>no vector</small></span>'
        for label, known in zip(labels, words.known, strict=False)
    ]
    if len(words.tokens) > most:
        spans.append(f'<span class="out">{len(words.tokens) - most:,} more</span>')
    st.html(f'<div class="sif-chips">{"".join(spans)}</div>')
