"""Copy link and Download as a page, at the foot of the sidebar."""

import os
from secrets import token_hex

import streamlit as st

from sif_core.pipeline import Result
from sif_ui.live import page, sources
from sif_ui.state import kept, params
from sif_ui.state import settings as s
from sif_ui.state.visitor import visitor
from sif_ui.state.window import Opening
from sif_ui.text import literal

_KEEPER = st.components.v2.component(
    "sif_keeper",
    html='<button class="sif-copy" title="A link holds the page, the settings and up to '
    f'{params.MAX_LINK_TEXT:,} characters of typed sentences.">\nCopy link</button>',
    js=sources.script("keeper.js"),
    isolate_styles=False,
)


def draw(result: Result, on_screen: Opening) -> None:
    refusal = page.refusal(result)
    with st.sidebar.container(
        horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
    ):
        _copy_link()
        st.download_button(
            "Download as a page",
            lambda: page.write(result, on_screen),
            "sif-explorer.html",
            "text/html",
            on_click="ignore",
            type="tertiary",
            disabled=bool(refusal),
            help=refusal or "Compare as one file that works offline, and takes new sentences.",
        )
    if notes := [*_left_out_of_link(result), *([] if refusal else page.not_carried(result))]:
        st.sidebar.caption(literal(" ".join(notes)))


def _copy_link() -> None:
    """It also has the browser keep what was typed."""
    address, session = visitor().address, st.session_state.setdefault("session", token_hex(8))
    restored = (st.session_state.get("keeper") or {}).get("restored") or {}
    data = {
        "session": session,
        "kept": kept.for_the_browser(),
        "restored": restored.get("session") == session,
        "publicAddress": os.environ.get("SIF_PUBLIC_URL"),
        "page": address[0] if address else "",
    }
    _KEEPER(
        key="keeper",
        data=[data],
        width="content",
        on_restored_change=lambda: kept.restore(st.session_state["keeper"]["restored"]),
        on_draft_change=lambda: kept.rescue(st.session_state["keeper"]["draft"]),
    )


def _left_out_of_link(result: Result) -> list[str]:
    notes = []
    if result.inputs.sentences.code == s.TYPED and len(s.TEXT.get()) > params.MAX_LINK_TEXT:
        notes.append(
            f"You typed {len(s.TEXT.get()):,} characters. A link holds "
            f"{params.MAX_LINK_TEXT:,}, so this link leaves them out."
        )
    if kept.query_is_too_long():
        notes.append("Your own sentence is too long for a link; only this tab keeps it.")
    inputs = (
        result.inputs.sentences,
        result.inputs.source,
        result.inputs.frequencies,
        result.inputs.saved,
    )
    if any(each and each.private and each.code != s.TYPED for each in inputs):
        notes.append("A link does not bring your uploads.")
    return notes
