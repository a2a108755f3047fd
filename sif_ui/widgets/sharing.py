"""Copy link and Download as a page, at the foot of the sidebar."""

import streamlit as st

from sif_core.pipeline import Result
from sif_ui import standalone
from sif_ui.startup import STATIC
from sif_ui.state import params
from sif_ui.state import settings as s

_COPY_LINK = (
    '<button class="sif-copy" title="A link holds the page, the settings and up to '
    f'{params.MAX_LINK_TEXT:,} characters of typed sentences.">Copy link</button>'
    f"<script>{(STATIC / 'copy_link.js').read_text(encoding='utf-8')}</script>"
)


def draw(result: Result) -> None:
    with st.sidebar.container(
        horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
    ):
        st.html(_COPY_LINK, width="content", unsafe_allow_javascript=True)
        st.download_button(
            "Download as a page",
            lambda: standalone.page(result),
            "sif-explorer.html",
            "text/html",
            on_click="ignore",
            type="tertiary",
            disabled=not (result.source.value.has_words and result.encoded.n_usable),
            help="One file that works offline, with a slider for a.",
        )
    if left_out := _left_out_of_link(result):
        st.sidebar.caption(left_out)


def _left_out_of_link(result: Result) -> str | None:
    if result.sentences.code == s.TYPED and len(s.TEXT.get()) > params.MAX_LINK_TEXT:
        return (
            f"You typed {len(s.TEXT.get()):,} characters. A link holds "
            f"{params.MAX_LINK_TEXT:,}, so this link leaves them out."
        )
    inputs = (result.sentences, result.source, result.frequencies, result.saved)
    if any(each and each.private and each.code != s.TYPED for each in inputs):
        return "A link does not bring your uploads."
    return None
