"""Each use of Streamlit and Plotly beyond their documentation has a test that fails on a change."""

import dataclasses
import inspect
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import plotly.io
import pytest
from streamlit.runtime import Runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import (
    RerunData,
    RerunException,
    ScriptRunContext,
    StopException,
)
from streamlit.runtime.scriptrunner_utils.script_requests import ScriptRequests
from streamlit.runtime.state import SafeSessionState, SessionState, session_state_proxy
from streamlit.runtime.uploaded_file_manager import UploadedFileRec
from streamlit.testing.v1 import AppTest

from sif_core.base.progress import check_cancelled
from sif_core.pipeline.result import Result
from sif_core.pipeline.sources import WordSource
from sif_core.store.builtin import builtin_vectors
from sif_ui import runtime
from sif_ui.runtime import RerunQueue, session_value
from sif_ui.state.cache import Cache
from sif_ui.state.visitor import one_run, visitor


def test_the_run_context_and_the_server_have_what_is_used():
    fields = {each.name for each in dataclasses.fields(ScriptRunContext)}
    assert {"session_id", "is_history_navigation", "uploaded_file_mgr"} <= fields
    for method in (Runtime.is_active_session, Runtime.close_session):
        assert list(inspect.signature(method).parameters) == ["self", "session_id"]
    assert isinstance(Runtime.stopped, property)
    assert not runtime.in_rerun() and runtime.browser_session() is None


def test_streamlits_copy_of_an_upload_is_released(monkeypatch):
    files, file = MemoryUploadedFileManager("/upload"), UploadedFileRec("1", "a", "text", b"a")
    files.add_file("session", file)
    context = SimpleNamespace(session_id="session", uploaded_file_mgr=files)
    monkeypatch.setattr(runtime, "get_script_run_ctx", lambda: context)
    assert files.get_files("session", ["1"]) == [file]
    runtime.release_upload(file)
    assert files.get_files("session", ["1"]) == []


def test_plotly_sends_an_unchecked_figure_as_it_is():
    figure = {"data": [{"type": "bar", "unheard_of": 1}], "layout": {}}
    assert json.loads(plotly.io.to_json(runtime.UncheckedFigure(figure), validate=False)) == figure


@pytest.fixture
def superseded(monkeypatch):
    """An event: once it is set, Streamlit has been asked to stop this rerun."""
    event = threading.Event()

    def yield_point():
        if event.is_set():
            raise StopException

    state = SafeSessionState(SessionState(), yield_point)
    monkeypatch.setattr(session_state_proxy, "get_session_state", lambda: state)
    return event


def test_a_superseded_rerun_stops_in_a_long_loop_and_at_a_cache_miss(superseded):
    with one_run():
        check_cancelled()
        superseded.set()
        for work in (check_cancelled, lambda: Cache(100).get("key", pytest.fail)):
            with pytest.raises(StopException):
                work()
    check_cancelled()


def test_a_callback_is_not_stopped_half_way(superseded):
    me = visitor()
    superseded.set()
    assert visitor() is me is session_value("visitor")


def waiting_for(turns):
    """An event that is set once another thread has had its turn."""
    served = threading.Event()

    def visit():
        with turns.admit():
            served.set()

    threading.Thread(target=visit, daemon=True).start()
    return served


def test_the_next_visitor_waits_until_a_run_ends_even_by_an_exception():
    turns = RerunQueue(600)
    with pytest.raises(KeyError), turns.admit():
        served = waiting_for(turns)
        assert not served.wait(0.1)
        raise KeyError
    assert served.wait(30)


def test_long_work_does_not_hold_up_the_next_visitor():
    turns = RerunQueue(0.01)
    with turns.admit():
        assert waiting_for(turns).wait(30)


def test_reading_a_widget_leaves_a_newer_rerun_waiting():
    def script():
        import streamlit as st
        from streamlit.runtime.scriptrunner import RerunData, get_script_run_ctx

        from sif_ui.runtime import session_value

        if (log := st.session_state.setdefault("log", [])) == []:
            st.session_state["key"] = 7
            get_script_run_ctx().script_requests.request_rerun(RerunData())
            log.append(session_value("key"))
        st.text("This stops the first run.")
        log.append("finished")

    assert AppTest.from_function(script).run().session_state["log"] == [7, "finished"]


@pytest.mark.parametrize("is_waiting", [False, True])
def test_our_own_rerun_keeps_the_address_unless_the_browser_has_asked_for_another(is_waiting):
    def script(is_waiting):
        import streamlit as st
        from streamlit.runtime.scriptrunner import RerunData, get_script_run_ctx

        from sif_ui import runtime

        context, log = get_script_run_ctx(), st.session_state.setdefault("log", [])
        log.append(context.query_string)
        if len(log) == 1:
            if is_waiting:
                context.script_requests.request_rerun(RerunData(query_string="at=new"))
            runtime.rerun()
            log.append("not stopped")

    app = AppTest.from_function(script, args=(is_waiting,))
    app.query_params["at"] = "old"
    assert app.run().session_state["log"] == ["at=old", "at=new" if is_waiting else "at=old"]


def test_reading_a_widget_keeps_two_newer_reruns_in_their_order(monkeypatch):
    queue, arriving = ScriptRequests(), ["first", "second"]

    def get(key, default):
        if arriving:
            raise RerunException(RerunData(page_script_hash=arriving.pop(0)))
        return 7

    monkeypatch.setattr(runtime.st, "session_state", SimpleNamespace(get=get))
    context = SimpleNamespace(script_requests=queue)
    monkeypatch.setattr(runtime, "get_script_run_ctx", lambda: context)
    assert session_value("key") == 7
    assert queue.on_scriptrunner_ready().rerun_data.page_script_hash == "second"


def test_one_visitors_long_encoding_does_not_hold_up_anothers():
    runtime.limit_thread_contention()
    started, released = threading.Event(), threading.Event()

    class Slow(WordSource):
        def encode(self, sentences, progress=None):
            started.set()
            released.wait()
            return super().encode(sentences)

    slow, quick = (Result.of(["a dog"], kind(builtin_vectors())) for kind in (Slow, WordSource))
    with ThreadPoolExecutor() as threads:
        try:
            threads.submit(slow.embed)
            assert started.wait(30)
            assert threads.submit(lambda: quick.encoded).result(30).n_usable == 1
        finally:
            released.set()
