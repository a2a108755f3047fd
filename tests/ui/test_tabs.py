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
    def connect(session, token=None, was_closed=True):
        monkeypatch.setattr(runtime, "browser_session", lambda: session)
        connected.add(session)
        tabs.register(me := Visitor())
        tabs.copy_work(me, token, was_closed)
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


def test_a_duplicate_has_its_own_token_and_shares_nothing_that_can_change(connect):
    first = connect("first")
    first.uploads["file"], first.values["", "text"], first.typed = Upload(), "mine", ["mine"]
    first.cache.put("key", 7)
    twin = connect("twin", first.token, was_closed=False)
    assert twin.token != first.token
    assert (twin.uploads, twin.values, twin.typed) == (first.uploads, first.values, first.typed)
    assert twin.cache.get("key", pytest.fail) == 7
    for name, value in vars(first).items():
        assert isinstance(value, str | int | None) or value is not getattr(twin, name), name


def test_a_sleeping_tab_outlasts_its_duplicate_and_each_reloads_its_own_work(connect, connected):
    first = connect("first")
    twin = connect("twin", first.token, was_closed=False)
    first.typed, twin.typed, tokens = ["first"], ["twin"], (first.token, twin.token)
    connected.clear()
    tabs.expire(1, limit=60)
    assert [connect(f"again {token}", token).typed for token in tokens] == [["first"], ["twin"]]


def test_a_second_reload_before_the_new_token_is_stored_loses_nothing(connect, connected):
    first = connect("first")
    first.typed, token = ["mine"], first.token
    connect("second", token)
    connected.clear()
    tabs.expire(1, limit=60)
    assert connect("third", token).typed == ["mine"]


def test_cancelling_a_job_in_a_duplicate_leaves_the_others_running(connect, monkeypatch):
    first, finish = connect("first"), threading.Event()
    monkeypatch.setattr(jobs, "visitor", lambda: first)
    job = jobs.start("training", "Training", lambda progress: [finish.wait(30), progress(1)])
    twin = connect("twin", first.token, was_closed=False)
    twin.jobs["training"].cancel()
    finish.set()
    assert job.wait(30) and job.result == [True, None] and twin.jobs["training"].result is None
