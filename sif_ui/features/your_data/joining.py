"""How the visitor's queries were joined to their documents, or what that still needs."""

import streamlit as st

from sif_core.analysis.joining import has_questions_and_answers
from sif_core.analysis.search import COUNTS
from sif_core.pipeline.result import Result
from sif_ui.features.your_data import uploads
from sif_ui.state import searches
from sif_ui.state.visitor import visitor
from sif_ui.text import literal


def status(result: Result) -> None:
    me, search = visitor(), searches.of(result.corpus)
    if me.search and me.search.documents is None:
        st.info(
            "Now drop the rest of your search. If this file is not part of one, change **Read as**."
        )
    elif search and search.joined:
        judgements = search.joined.judgements
        st.success(literal(str(COUNTS.fill(**judgements.counts, method=judgements.method))))
    obstacle(result)


def obstacle(result: Result) -> None:
    """Say what keeps these documents from being searched, and offer what would settle it."""
    me, search = visitor(), searches.of(result.corpus)
    if search is None:
        code = result.inputs.sentences.code
        if code in me.uploads and has_questions_and_answers(result.corpus):
            label = "Search this sheet's answers with its questions"
            st.button(
                label, icon=":material/search:", on_click=uploads.ask_its_questions, args=(code,)
            )
    elif search.answers:
        st.warning(literal(search.problem), icon=":material/help:")
        with st.container(horizontal=True, gap="xsmall"):
            for each in search.answers:
                label = literal(each.meaning[0].upper() + each.meaning[1:])
                st.button(label, on_click=searches.answer, args=(each.options,))
    elif search.problem:
        st.error(f"**This search cannot be scored yet.** {literal(search.problem)}")
    elif me.unused_because:
        st.error(
            f"**The newest file is not used, so nothing has changed.** {literal(me.unused_because)}"
        )
