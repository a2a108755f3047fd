"""Editing the sentences."""

import streamlit as st

from sif_core.pipeline import Result
from sif_ui.state import settings as s
from sif_ui.state import typed
from sif_ui.state.params import showing

MOST_EDITABLE = 500


def editor(result: Result) -> None:
    text = s.TEXT.get() if result.sentences.code == s.TYPED else _as_text(result)
    with st.popover("Edit sentences", icon=":material/edit:", type="primary"):
        st.text_area(
            "One sentence a line. Ctrl+Enter applies your changes.",
            height=320,
            width=400,
            max_chars=typed.MAX_TYPED_CHARACTERS,
            placeholder="Type or paste your own sentences.",
            **showing("editor", text, _apply, resend=True),
        )
        st.caption("To give a sentence a topic, start its line with the topic and ` | `.")


def _as_text(result: Result) -> str:
    """The chosen sentences, to edit; or nothing, if they are too many for a text box."""
    text = typed.to_text(result.corpus) if len(result.corpus) <= MOST_EDITABLE else ""
    return text if len(text) <= typed.MAX_TYPED_CHARACTERS else ""


def _apply(text: str) -> None:
    s.TEXT.set(text)
    s.SENTENCES.set(s.TYPED)
