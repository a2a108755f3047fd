"""Editing the sentences."""

import streamlit as st

from sif_ui.state import settings as s
from sif_ui.state import typed
from sif_ui.state.workspace import Workspace

MOST_EDITABLE = 500
_KEY = "editor"


def editor(ws: Workspace) -> None:
    text = s.TEXT.get() if ws.corpus_from.code == s.TYPED else _as_text(ws)
    if st.session_state.get(_KEY) != text:
        st.session_state[_KEY] = text
    with st.popover("Edit sentences", icon=":material/edit:", type="primary"):
        st.text_area(
            "One sentence a line. Ctrl+Enter applies your changes.",
            key=_KEY,
            on_change=_apply,
            height=320,
            width=440,
            max_chars=typed.MAX_TYPED_CHARACTERS,
            placeholder="Type or paste your own sentences.",
        )
        st.caption("To give a sentence a topic, start its line with the topic and ` | `.")


def _as_text(ws: Workspace) -> str:
    """The chosen sentences, to edit; or nothing, if they are too many for a text box."""
    text = typed.to_text(ws.corpus) if len(ws.corpus) <= MOST_EDITABLE else ""
    return text if len(text) <= typed.MAX_TYPED_CHARACTERS else ""


def _apply() -> None:
    s.TEXT.set(st.session_state[_KEY])
    s.SENTENCES.set(s.TYPED)
