"""The tab store's time limit. tests/browser/test_tabs.py shows the store at work."""

import threading
import weakref

import pytest

from sif_ui import runtime
from sif_ui.state import jobs, tabs
from sif_ui.state.visitor import Visitor


class Upload:
    pass


@pytest.fixture
def connected(monkeypatch):
    """The ids of the sessions that have a connection."""
    sessions = set()
    monkeypatch.setattr(tabs, "_tabs", {})
    monkeypatch.setattr(tabs, "_start_expiring", lambda: None)
    monkeypatch.setattr(tabs, "monotonic", lambda: 0)
    monkeypatch.setattr(runtime, "is_connected", sessions.__contains__)
    monkeypatch.setattr(runtime, "close_session", lambda session: None)
    return sessions


@pytest.fixture
def connect(connected, monkeypatch):
    def connect(session, token=None):
        monkeypatch.setattr(runtime, "browser_session", lambda: session)
        connected.add(session)
        tabs.register(me := Visitor())
        tabs.take_over(me, token)
        return me

    return connect


def test_work_is_kept_while_connected_and_then_for_the_time_limit(connect, connected):
    me = connect("first")
    me.uploads["file"] = Upload()
    token, upload = me.token, weakref.ref(me.uploads["file"])
    tabs.expire(1000, limit=60)
    connected.clear()
    tabs.expire(1059, limit=60)
    assert upload() is not None
    tabs.expire(1061, limit=60)
    assert upload() is None
    late = connect("late", token)
    assert late.token != token and not late.uploads


def test_a_job_goes_on_through_a_reload_and_stops_when_the_tab_expires(
    connect, connected, monkeypatch
):
    def work(progress):
        try:
            while not stopped.wait(0.002):
                progress(0.5)
        finally:
            stopped.set()

    first, stopped = connect("first"), threading.Event()
    monkeypatch.setattr(jobs, "visitor", lambda: first)
    jobs.start("training", "Training", work)
    connected.clear()
    second = connect("second", first.token)
    tabs.expire(1, limit=60)
    assert list(tabs._tabs) == ["second"]
    assert not stopped.wait(0.1) and second.jobs["training"].running
    connected.clear()
    tabs.expire(100, limit=60)
    assert stopped.wait(30)


@pytest.mark.parametrize("token", [None, "", "guess", 7])
def test_another_token_brings_nothing(connect, token):
    connect("first").uploads["file"] = Upload()
    assert not connect("second", token).uploads
