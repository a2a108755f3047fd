"""A limit on BLAS threads, for experiments made of many small matrix products."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import Lock

from threadpoolctl import ThreadpoolController

_lock = Lock()
_limit = ExitStack()
_users = 0
_libraries = cache(ThreadpoolController)  # finding them takes as long as a small fit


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
