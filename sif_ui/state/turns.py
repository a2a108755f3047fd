"""Visitors' redraws take turns.

They share one interpreter, so ten at once all finish late, and take longer in sum than ten in a
row. A turn ends by itself, so that one visitor's long work holds up nobody.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic


class Turns:
    def __init__(self, longest: float) -> None:
        self._longest = longest  # seconds
        self._queue = threading.Lock()
        self._finished, self._deadline = threading.Event(), monotonic()

    @contextmanager
    def take(self) -> Iterator[None]:
        with self._queue:
            self._finished.wait(max(0, self._deadline - monotonic()))
            mine = self._finished = threading.Event()
            self._deadline = monotonic() + self._longest
        try:
            yield
        finally:
            mine.set()


REDRAWS = Turns(0.2)
