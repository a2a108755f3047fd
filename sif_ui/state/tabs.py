"""The tab store: a visitor's work belongs to their browser tab, and not to one connection.

Each connection has its own visitor, with an unguessable token. The browser keeps the token in the
tab's sessionStorage (widgets/tab.js), and never in an address. A page that finds a token there, in
a reloaded or a duplicated tab, starts with a copy of that visitor's work. So two tabs share only
values that never change. Work that no connection has had for the time limit is dropped.
"""

import threading
from copy import copy
from dataclasses import dataclass, fields
from functools import cache
from time import monotonic, sleep

import streamlit as st

from sif_ui import runtime
from sif_ui.state import budget, served
from sif_ui.state.visitor import Visitor

POLL_SECONDS = 1
TAB_BYTES = budget.MB  # a generous figure for its session, its settings and its typed texts


@dataclass
class _Tab:
    visitor: Visitor
    last_connected: float
    former_token: object = None  # of the page that this one has replaced in the same tab
    is_replaced: bool = False


_tabs: dict[str, _Tab] = {}  # by Streamlit's session id, the newest last


def register(me: Visitor) -> None:
    """Keep this visitor in the store, unless there is no connection, as in AppTest."""
    if (session := runtime.browser_session()) and session not in _tabs:
        _tabs[session] = _Tab(me, monotonic())
        budget.count(_tabs[session], TAB_BYTES)
        _start_expiring()


def copy_work(me: Visitor, token: object, was_closed: bool) -> bool:
    """Give `me` a copy of the work under `token`. Return whether there was any.

    `was_closed` says that the token's page has been left, as in a reload, so its work can go.
    """
    tabs = list(_tabs.values())
    # A second reload may come before the browser has stored the token of the first.
    heirs = [tab for tab in tabs if token and tab.former_token == token]
    owners = [tab for tab in tabs if tab.visitor.token == token and not tab.is_replaced]
    if not (found := owners or heirs):
        return False
    source = found[-1].visitor
    for field in fields(Visitor):
        if field.name not in ("token", "screen"):
            setattr(me, field.name, copy(getattr(source, field.name)))
    me.jobs = {key: job.for_another_tab() for key, job in me.jobs.items()}
    me.screen.address = None  # so that the address is read again, as on a first visit
    if was_closed:
        found[-1].is_replaced = bool(owners)
        for tab in (tab for tab in tabs if tab.visitor is me):
            tab.former_token = token
    return True


def expire(now: float, limit: float) -> bool:
    """Drop disconnected tabs that were replaced or are old. Return whether one was too old."""
    was_old = False
    for session, tab in list(_tabs.items()):
        if runtime.is_connected(session):
            tab.last_connected = now
        elif tab.is_replaced or now - tab.last_connected > limit:
            del _tabs[session]
            runtime.close_session(session)
            was_old = was_old or not tab.is_replaced
            _release(tab.visitor)
    return was_old


def _release(gone: Visitor) -> None:
    """Empty the visitor, as Streamlit may keep old widgets' callbacks, which refer to it."""
    for job in gone.jobs.values():
        job.drop()
    served.drop_all_of(gone)
    gone.cache.clear()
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
