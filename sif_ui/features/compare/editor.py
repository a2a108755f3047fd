"""Editing the sentences. Leaving the box applies them, so closing the editor loses nothing."""

import streamlit as st

from sif_core.base.caching import cached
from sif_core.base.wording import counted
from sif_core.pipeline.result import EncodedCorpus, Result
from sif_ui.features.compare import params
from sif_ui.state import kept, typed
from sif_ui.state import settings as s
from sif_ui.state.params import MAX_LINK_TEXT, showing
from sif_ui.state.visitor import visitor
from sif_ui.text import code
from sif_ui.widgets.parts import link

MOST_EDITABLE = 500


def editor(result: Result) -> None:
    is_typed = result.inputs.sentences.code == s.TYPED
    text = s.TEXT.get() if is_typed else _as_text(result.text)
    if text and not is_typed:
        visitor().screen.offered_texts[hash(text)] = result.inputs.sentences.code
    with st.popover("Try your own sentences", icon=":material/edit:", type="primary"):
        st.text_area(
            "One sentence a line. To give it a topic, start with `topic | `.",
            height=300,
            width=440,
            max_chars=typed.MAX_TYPED_CHARACTERS,
            placeholder="Type or paste your own sentences.",
            **showing("editor", text, _apply, resend=True),
        )
        with st.container(horizontal=True, vertical_alignment="center", width=440):
            st.button("Apply", type="primary", key="apply")  # A click leaves the text box.
            st.caption(_remark(result, text, is_typed))
        link("your_data", "Or upload a file of sentences", ":material/upload:")
        others = kept.earlier() if is_typed else [s.TEXT.get(), *kept.earlier()]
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
        return "There are too many sentences to edit. What you type is shown instead of them."
    if result.corpus.source_rows is not None:
        return "You are editing a copy, without your file's row numbers and other columns."
    if is_typed and s.TEXT.is_private:
        return "This was edited from your upload, so a link leaves it out."
    if is_typed and len(text) > MAX_LINK_TEXT:
        return f"Over {MAX_LINK_TEXT:,} characters: this tab keeps them, but a link does not."
    return "Ctrl+Enter or Escape also applies them."


@cached
def _as_text(text: EncodedCorpus) -> str:
    """The chosen sentences as editable text. It is empty if they are too many for a text box."""
    corpus, most = text.corpus, typed.MAX_TYPED_CHARACTERS
    if len(corpus) > MOST_EDITABLE or sum(map(len, corpus.sentences)) > most:
        return ""
    lines = typed.to_text(corpus)
    return lines if len(lines) <= most else ""


def _apply(text: str) -> None:
    is_typed = s.SENTENCES.get() == s.TYPED
    if offered := visitor().screen.offered_texts.get(hash(text)):
        # An edit was undone, or a slow browser still reports sentences that were chosen earlier.
        # Neither replaces what was typed.
        if is_typed:
            s.SENTENCES.set(offered)
        return
    if is_typed:
        kept.edit(text)
    s.TEXT.set(text)
    s.SENTENCES.set(s.TYPED)
    params.close_cell()


def _bring_back(text: str) -> None:
    s.TEXT.restore(text)
    s.SENTENCES.set(s.TYPED)
