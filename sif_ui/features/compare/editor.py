"""Editing the sentences. Leaving the box applies them, so closing the editor loses nothing."""

import streamlit as st

from sif_core.pipeline import Result
from sif_core.wording import counted
from sif_ui.features.compare import params
from sif_ui.state import kept, typed
from sif_ui.state import settings as s
from sif_ui.state.params import MAX_LINK_TEXT, showing
from sif_ui.text import code

MOST_EDITABLE = 500


def editor(result: Result) -> None:
    is_typed = result.inputs.sentences.code == s.TYPED
    text = s.TEXT.get() if is_typed else _as_text(result)
    with st.popover("Edit sentences", icon=":material/edit:", type="primary"):
        st.text_area(
            "One sentence a line. To give it a topic, start with the topic and ` | `.",
            height=300,
            width=440,
            max_chars=typed.MAX_TYPED_CHARACTERS,
            placeholder="Type or paste your own sentences.",
            **showing("editor", text, _apply, resend=True),
        )
        with st.container(horizontal=True, vertical_alignment="center", width=440):
            st.button("Apply", type="primary", key="apply")  # pressing it leaves the box
            st.caption(_remark(result, text, is_typed))
        others = [s.TEXT.get()] * (not is_typed) + kept.earlier()
        for number, other in enumerate(filter(str.strip, others)):
            sentences = typed.from_text(other).sentences
            st.button(
                f"Bring back {counted(len(sentences), 'sentence')}: {code(sentences[0], 32)}",
                on_click=_bring_back,
                args=(other,),
                key=f"earlier-{number}",
                type="tertiary",
                icon=":material/history:",
            )


def _remark(result: Result, text: str, is_typed: bool) -> str:
    if not result.source.encodes_text:
        return "Edited sentences have no uploaded embeddings, so word vectors will be used."
    if not text and len(result.corpus):
        return "These sentences are too many to edit. What you type is shown in their place."
    if result.corpus.source_rows is not None:
        return "You edit a copy, without your file's row numbers and other columns."
    if is_typed and len(text) > MAX_LINK_TEXT:
        return f"Over {MAX_LINK_TEXT:,} characters: this tab keeps them, but a link does not."
    return "Ctrl+Enter or Escape applies them too."


def _as_text(result: Result) -> str:
    """The chosen sentences, to edit; or nothing, if they are too many for a text box."""
    corpus, most = result.corpus, typed.MAX_TYPED_CHARACTERS
    if len(corpus) > MOST_EDITABLE or sum(map(len, corpus.sentences)) > most:
        return ""
    text = result.cached("as text", lambda: typed.to_text(corpus), result.inputs.sentences)
    return text if len(text) <= most else ""


def _apply(text: str) -> None:
    if s.SENTENCES.get() == s.TYPED:
        kept.edit(text)
    s.TEXT.set(text)
    s.SENTENCES.set(s.TYPED)
    params.close_cell()


def _bring_back(text: str) -> None:
    s.TEXT.set(text)
    s.choose_sentences(s.TYPED)
