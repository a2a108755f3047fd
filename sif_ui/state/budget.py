"""The whole server's memory budget, for uploads, downloads, encodings, jobs and cached results.

What cannot be recomputed cheaply is held: it counts until it is garbage-collected, and is never
taken away. It may fill three quarters of the budget, and past that a new claim is refused. Caches
share whatever is left. Every function here may be called from any thread.
"""

import gc
import math
import os
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Protocol, TypeVar

import psutil

from sif_core.base.errors import SIFError

Value = TypeVar("Value")

MB = 1024**2
HELD_SHARE = 0.75
_CGROUP_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


class Shrinkable(Protocol):
    @property
    def bytes(self) -> int: ...

    def drop_oldest(self) -> None: ...


_lock = threading.RLock()
_claims: dict[object, int] = {}
_counted: weakref.WeakValueDictionary[int, object] = weakref.WeakValueDictionary()  # by their ids
_caches: weakref.WeakSet[Shrinkable] = weakref.WeakSet()


def limit() -> int:
    """The budget in bytes: SIF_MEMORY_MB, or half of the memory beyond the first gigabyte."""
    if not (chosen := os.environ.get("SIF_MEMORY_MB", "").strip()):
        return max(256 * MB, (_memory() - 1024 * MB) // 2)
    if not chosen.isdecimal() or not int(chosen):
        raise SIFError(f"SIF_MEMORY_MB is {chosen!r}; set it to a whole number of megabytes.")
    return int(chosen) * MB


def held() -> int:
    return sum(_claims.copy().values())  # a copy, as a finalizer may remove a claim at any time


def room() -> int:
    """The most that a new claim could have now, in bytes."""
    return max(0, _most_held() - held())


def upload_megabytes(most: int) -> int:
    """An uploader's `max_upload_size`, so that the browser never sends what could never fit."""
    return max(1, min(most, _most_held() // MB))


def hold(value: Value, size: int, what: str, beside: int = 0) -> Value:
    """Count `size` bytes for as long as `value` lives, and return it; or refuse it as `what`.

    `value` must allow weak references: an array or an instance does, a list or bytes does not.
    `beside` is what the same work holds already, such as the file that it reads.
    """
    claim = object()
    weakref.finalize(value, _claims.pop, claim, None)
    _claim(claim, size, what, beside)
    include(value)
    return value


def count(value: object, size: int) -> None:
    """Count memory that is spent already, for as long as `value` lives. It is never refused."""
    claim = object()
    weakref.finalize(value, _claims.pop, claim, None)
    _claims[claim] = size
    trim()


def include(*parts: object) -> None:
    """Say that a claim covers these objects, so that a cache does not count them again."""
    _counted.update((id(part), part) for part in parts)


def is_counted(value: object) -> bool:
    return id(value) in _counted


@contextmanager
def reserve(size: int, what: str, beside: int = 0) -> Iterator[None]:
    """Count `size` bytes while some work runs, or refuse it before the memory is spent."""
    claim = object()
    _claim(claim, size, what, beside)
    try:
        yield
    finally:
        del _claims[claim]


def track(results: Shrinkable) -> None:
    """Count a cache for as long as it lives. It calls `trim` whenever it grows."""
    with _lock:
        _caches.add(results)


def trim() -> None:
    """Evict the largest cache's oldest results until the server is within its budget."""
    with _lock:
        caches, allowed = list(_caches), limit() - held()
        while (total := sum(each.bytes for each in caches)) and total > allowed:
            max(caches, key=lambda each: each.bytes).drop_oldest()


def _claim(claim: object, size: int, what: str, beside: int) -> None:
    with _lock:
        if size > room():
            gc.collect()  # a replaced upload may be waiting in a reference cycle
        if size > room():
            raise SIFError(_refusal(size + beside, room() + beside, what))
        _claims[claim] = size
        trim()


def _refusal(size: int, free: int, what: str) -> str:
    needs = f"{what} needs at least {math.ceil(size / MB):,} MB of memory"
    if size > _most_held():
        return (
            f"{needs}, and this server allows {_most_held() // MB:,} MB, so it can never fit. Use "
            "a smaller part of it, or the command line, or start the app with a larger "
            f"SIF_MEMORY_MB: at least {math.ceil(size / HELD_SHARE / MB):,}, and perhaps much more."
        )
    return (
        f"{needs}, and this server has {free // MB:,} MB free just now. Nothing of yours was "
        "changed: remove an upload, use a part of it, or try again later."
    )


def _most_held() -> int:
    return int(HELD_SHARE * limit())


@cache
def _memory() -> int:
    """The least of the machine's memory, its container's limit and this process's limit."""
    found = [psutil.virtual_memory().total]
    with suppress(ImportError):  # Windows has no such limits
        import resource

        found += [resource.getrlimit(k)[0] for k in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    for path in _CGROUP_LIMITS:
        with suppress(OSError, ValueError):  # absent, or "max"
            found.append(int(Path(path).read_text()))
    return min(size for size in found if size > 0)
