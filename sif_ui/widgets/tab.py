"""The server's half of tab.js, the invisible component that speaks for the browser tab."""

import os
from pathlib import Path
from time import monotonic
from typing import Any

import streamlit as st

from sif_ui.live import sources
from sif_ui.runtime import session_value
from sif_ui.state import kept, served, tabs
from sif_ui.state.visitor import visitor

_TAB = st.components.v2.component(
    "sif_tab",
    js=sources.script("copy_link.js") + Path(__file__).with_name("tab.js").read_text("utf-8"),
)


def _sent(name: str) -> Any:
    return (session_value("tab") or {}).get(name)


def identify() -> bool:
    """Copy the work of a reloaded or duplicated tab. Return False while that may follow."""
    me, hello = visitor(), _sent("hello")
    tabs.register(me)
    if hello and hello["to"] == me.token and not me.screen.identified:
        me.screen.identified = True
        stored = hello["stored"]
        if stored and not tabs.copy_work(me, stored["token"], bool(stored.get("closed"))):
            kept.restore(stored["typed"])  # it has expired, or the server has restarted
    return me.screen.identified or not st.context.url  # only a browser sends its URL


def draw(page: str, waiting: bool) -> None:
    """`waiting` asks the browser to say hello even if it has nothing stored."""
    me, draft = visitor(), _sent("draft")
    if draft and draft["id"] != me.screen.rescued:  # A change of page can skip a callback.
        kept.rescue(draft)
        me.screen.rescued = draft["id"]
    data = {
        "token": me.token,
        "identified": me.screen.identified,
        "waiting": waiting,
        "typed": kept.for_the_browser(),
        "synced": _sent("sync"),
        "rescued": me.screen.rescued,
        "publicAddress": os.environ.get("SIF_PUBLIC_URL"),
        "page": page,
        "showsUpload": me.shows_upload,
        "hasUploads": me.has_private_data,
    }
    _TAB(
        key="tab",
        data=[data],  # Streamlit would send a bare dict's values as data frames
        on_hello_change=lambda: None,
        on_sync_change=lambda: None,
        on_draft_change=lambda: None,
    )


def expect_download() -> None:
    """Call this last. The tab asks for a rerun before it downloads, and others may follow that."""
    me, sync = visitor(), _sent("sync")
    if sync != me.screen.synced:
        me.screen.synced, me.screen.expects_download_until = sync, monotonic() + served.SECONDS
    if monotonic() < me.screen.expects_download_until:
        served.keep_buttons(me)
