"""Uses of Streamlit, Plotly and the interpreter that their documentation does not cover.

tests/ui/test_runtime.py fails when an upgrade changes one of them.
"""

import asyncio
import ctypes
import gc
import sys
import threading
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import cache, cached_property
from time import monotonic, sleep
from typing import Any

import plotly.graph_objects as go
import streamlit as st
from streamlit import runtime
from streamlit.runtime.memory_media_file_storage import _calculate_file_id
from streamlit.runtime.scriptrunner import (
    RerunData,
    RerunException,
    StopException,
    get_script_run_ctx,
)
from streamlit.runtime.scriptrunner_utils.script_requests import ScriptRequestType
from streamlit.runtime.uploaded_file_manager import UploadedFile

_DOWNLOADS = "downloads"  # stands for a session that uses the files being served


class UncheckedFigure(go.Figure):
    """Skip Plotly's validation and copying, which cost more than the maths. The tests validate."""

    def __init__(self, figure: dict[str, Any]) -> None:
        super().__init__(layout={"template": {}}, _validate=False)
        self._whole = figure

    def to_dict(self) -> dict[str, Any]:
        return self._whole


def script(source: str) -> str:
    """HTML that runs some JavaScript. `st.html` drops a script whose text holds any markup."""
    address = f"data:text/javascript;charset=utf-8;base64,{b64encode(source.encode()).decode()}"
    return f'<i class="sif-script"></i><script>import("{address}")</script>'


def is_history_navigation() -> bool:
    """Whether Back or Forward started this rerun. Only Streamlit's run context says so."""
    context = get_script_run_ctx()
    return context is not None and context.is_history_navigation


def session_value(key: str, default: Any = None) -> Any:
    """Read the session state without letting a newer rerun stop a callback half-way.

    `to_dict()` cannot do this: it may give the value of another page's widget with the same key.
    """
    try:
        return st.session_state.get(key, default)
    except StopException:  # The session is ending, and every exact read would raise this again.
        return st.session_state.to_dict().get(key, default)
    except RerunException as newer:
        value = session_value(key, default)
        _request_as_oldest(newer.rerun_data)  # Raising it took it off the queue.
        return value


def rerun() -> None:
    """Like `st.rerun`, which would cancel a change of page that is waiting, and blank the tab."""
    context: Any = get_script_run_ctx()
    kept = ("query_string", "page_script_hash", "cached_message_hashes", "context_info")
    _request_as_oldest(RerunData(**{name: getattr(context, name) for name in kept}))
    st.empty()  # Drawing anything stops this rerun.


def _request_as_oldest(request: RerunData) -> None:
    """Streamlit merges requests, and the last one decides the page and the widgets' values."""
    context: Any = get_script_run_ctx()
    queue = context.script_requests
    with queue._lock:
        waiting = [queue._rerun_data] if queue._state == ScriptRequestType.RERUN else []
        for each in (request, *waiting):
            queue._request_rerun_locked(each)


class _CachedInBrowser(frozenset[str]):
    """Streamlit asks whether it holds the hash of each large element that is drawn."""

    asked: set[object]

    def __contains__(self, element: object) -> bool:
        self.asked.add(element)
        return super().__contains__(element)


@contextmanager
def reusing_only(last_drawn: set[object]) -> Iterator[None]:
    """Count on the browser's copy only for the last finished rerun's elements, and note this one's.

    A request lists all the large elements that the browser has. If another rerun ends before it is
    answered, the browser drops the older ones, and a reference to one would end the connection.
    """
    if (context := get_script_run_ctx()) is None:
        yield
        return
    cached = _CachedInBrowser(context.cached_message_hashes & last_drawn)
    cached.asked, context.cached_message_hashes = set(), cached
    try:
        yield
    except RerunException:
        cached.asked = set(last_drawn)  # The browser drops nothing after an interrupted rerun.
        raise
    finally:
        last_drawn.clear()
        last_drawn |= cached.asked


def in_rerun() -> bool:
    """Whether this thread is drawing a page, and not running a job or making a download."""
    return get_script_run_ctx(suppress_warning=True) is not None


@cache
def limit_thread_contention() -> None:
    """Sessions run on their own threads, so limit BLAS to one, and switch threads less often."""
    from threadpoolctl import threadpool_limits

    threadpool_limits(1, "blas")
    sys.setswitchinterval(0.05)
    # Python 3.11 locks a cached property for all instances at once, so one visitor's long
    # computation would stop every other's page. Later versions have no lock.
    cached_property.lock = property(lambda _: nullcontext(), lambda *_: None)  # type: ignore[attr-defined]


def release_upload(file: UploadedFile) -> None:
    """Drop Streamlit's copy of an upload, which it would keep for as long as the session."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]


def keep_serving(download: bytes, name: str | None, kind: str) -> None:
    """Serve a download until `stop_serving`. Streamlit would drop it after any two reruns."""
    if runtime.exists():
        files: Any = runtime.get_instance().media_file_mgr
        key = _calculate_file_id(download, kind, name)
        with files._lock:
            files._files_by_session_and_coord[_DOWNLOADS][id(download)] = key


def serve_page(html: bytes) -> str:
    """Serve a web page for as long as the server runs. Returns its path, relative to the app's."""
    files = runtime.get_instance().media_file_mgr
    path = files.add(html, "text/html", "page")
    keep_serving(html, None, "text/html")
    return path.removeprefix("/")


def stop_serving(download: bytes) -> None:
    if runtime.exists():
        files: Any = runtime.get_instance().media_file_mgr
        with files._lock:
            files._files_by_session_and_coord[_DOWNLOADS].pop(id(download), None)
            for key, file in list(files._storage._files_by_id.items()):
                if file.content is download:
                    files._delete_file(key)


def keep_download_buttons() -> Callable[[], None]:
    """Let this rerun's buttons make their files until the returned function is called.

    Streamlit would refuse a button's request as soon as another rerun has ended.
    """
    files: Any = runtime.get_instance().media_file_mgr
    holder, in_use = object(), files._files_by_session_and_coord
    with files._lock:
        in_use[holder] = dict(in_use[browser_session()])

    def release() -> None:
        files.clear_session_refs(holder)
        files.remove_orphaned_files()

    return release


def browser_session() -> str | None:
    """The id of this rerun's session, or None if it has no connection, as in AppTest."""
    context = get_script_run_ctx()
    return context.session_id if context and st.context.headers else None


def is_connected(session: str) -> bool:
    return runtime.get_instance().is_active_session(session)


def close_session(session: str) -> None:
    """Free a disconnected session now. Streamlit does so only when another one disconnects."""
    server = runtime.get_instance()
    loop = asyncio.ensure_future(server.stopped).get_loop()
    loop.call_soon_threadsafe(server.close_session, session)


def let_the_server_send() -> None:
    """Pause this rerun, or what it has drawn would wait for the interpreter's lock behind it."""
    if browser_session():
        sleep(0.003)


def return_memory() -> None:
    """Collect garbage, and make the allocators hand their free pages back to the system."""
    gc.collect()
    if arrow := sys.modules.get("pyarrow"):
        arrow.default_memory_pool().release_unused()
    with suppress(OSError, AttributeError):  # only glibc has it
        ctypes.CDLL("libc.so.6").malloc_trim(0)


class RerunQueue:
    """Run reruns one at a time to reduce GIL contention; admit the next after `longest` seconds."""

    def __init__(self, longest: float) -> None:
        self._longest = longest
        self._queue = threading.Lock()
        self._finished, self._deadline = threading.Event(), monotonic()

    @contextmanager
    def admit(self) -> Iterator[None]:
        with self._queue:
            self._finished.wait(max(0, self._deadline - monotonic()))
            mine = self._finished = threading.Event()
            self._deadline = monotonic() + self._longest
        try:
            yield
        finally:
            mine.set()


RERUNS = RerunQueue(0.2)
