"""Threads of our own, and a limit on those of BLAS."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import Lock
from typing import TypeVar

from threadpoolctl import ThreadpoolController

_lock = Lock()
_limit = ExitStack()
_users = 0
_libraries = cache(ThreadpoolController)  # finding them takes as long as a small fit

Item = TypeVar("Item")
Value = TypeVar("Value")


def on_threads(work: Callable[[Item], Value], items: Sequence[Item]) -> list[Value]:
    """`map` on several cores: numpy, scipy and pyarrow release the interpreter while they work."""
    if len(items) < 2:
        return [work(item) for item in items]
    with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
        return list(pool.map(work, items))


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Limit BLAS to one thread: contention slows small matrix products.

    The limit is process-wide, so the last of several overlapping callers lifts it.
    """
    global _users
    with _lock:
        if not _users:
            _limit.enter_context(_libraries().limit(limits=1, user_api="blas"))
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if not _users:
                _limit.close()
