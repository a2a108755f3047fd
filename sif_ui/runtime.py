"""Every workaround that leans on the internals of Streamlit, Plotly or the interpreter."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from time import monotonic
from typing import Any

import plotly.graph_objects as go
from streamlit.runtime.scriptrunner import get_script_run_ctx


class UncheckedFigure(go.Figure):
    """Skip Plotly's validation and copying, which cost more than the maths. The tests validate."""

    def __init__(self, figure: dict[str, Any]) -> None:
        super().__init__(layout={"template": {}}, _validate=False)
        self._whole = figure

    def to_dict(self) -> dict[str, Any]:
        return self._whole


def is_history_navigation() -> bool:
    """Whether Back or Forward started this rerun. Only Streamlit's run context says so."""
    return bool(getattr(get_script_run_ctx(), "is_history_navigation", False))


@cache
def limit_thread_contention() -> None:
    """Sessions run on their own threads, so limit BLAS to one, and switch threads less often."""
    from threadpoolctl import threadpool_limits

    threadpool_limits(1, "blas")
    sys.setswitchinterval(0.05)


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
