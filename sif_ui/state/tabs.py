"""The tab store: a visitor's work belongs to their browser tab, and not to one connection.

Each visitor has an unguessable token. The browser keeps it in the tab's sessionStorage
(widgets/tab.js), and never in an address. After a reload it hands the token back, and the new
connection takes over the work. Work that no connection has had for the time limit is dropped.
"""

import threading
from dataclasses import dataclass, replace
from functools import cache
from time import monotonic, sleep

import streamlit as st

from sif_ui import runtime
from sif_ui.state.visitor import Visitor

POLL_SECONDS = 1


@dataclass
class _Tab:
    visitor: Visitor
    last_connected: float


_tabs: dict[str, _Tab] = {}  # by Streamlit's session id, the newest last


def register(me: Visitor) -> None:
    """Keep this visitor in the store, unless there is no connection, as in AppTest."""
    if session := runtime.browser_session():
        _tabs.setdefault(session, _Tab(me, monotonic()))
        _start_expiring()


def take_over(me: Visitor, token: object) -> None:
    """Give `me` the work that is stored under `token`, if there is any.

    A duplicated tab has the same token. It shares the uploads and jobs, but not the settings.
    """
    found = [tab.visitor for tab in list(_tabs.values()) if tab.visitor.token == token]
    if found:
        copy = replace(found[-1], values=dict(found[-1].values), screen=me.screen)
        vars(me).update(vars(copy))
        me.screen.address = None  # so that the address is read again, as on a first visit


def expire(now: float, limit: float) -> bool:
    """Drop disconnected tabs that were taken over or are old. Return whether one was too old."""
    tabs, dropped = list(_tabs.items()), False
    newest = {tab.visitor.token: tab for _, tab in tabs}
    for session, tab in tabs:
        if runtime.is_connected(session):
            tab.last_connected = now
        elif tab is not newest[tab.visitor.token] or now - tab.last_connected > limit:
            del _tabs[session]
            runtime.close_session(session)
            dropped = dropped or tab is newest[tab.visitor.token]
            _release(tab.visitor)
    return dropped


def _release(gone: Visitor) -> None:
    """Empty these objects, as Streamlit may keep old widgets' callbacks, which refer to them."""
    if not any(tab.visitor.uploads is gone.uploads for tab in list(_tabs.values())):
        for job in gone.jobs.values():
            job.drop()
        for upload in (*gone.uploads.values(), *gone.refused.values()):
            vars(upload).clear()
    vars(gone).update(vars(Visitor()))


@cache
def _start_expiring() -> None:
    # A little less than Streamlit's own limit, after which a session can no longer be closed.
    limit = st.get_option("server.disconnectedSessionTTL") - 2 * POLL_SECONDS

    def watch() -> None:
        while True:
            dropped = expire(monotonic(), limit)
            sleep(POLL_SECONDS)
            if dropped:
                runtime.return_memory()

    threading.Thread(target=watch, name="tabs", daemon=True).start()
