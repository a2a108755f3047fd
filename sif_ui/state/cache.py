"""Cached values, within a budget of bytes.

The pipeline's keys hold digests of all that a result was computed from, so none can be stale.
Private results stay in their visitor's cache, and go when the visitor does.
"""

import sys
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from types import ModuleType
from typing import Any, TypeVar

import numpy as np
from cachetools import LRUCache
from scipy import sparse

from sif_core.base.progress import check_cancelled
from sif_core.method.vectors import WordVectors
from sif_core.pipeline.result import EncodedCorpus, Result
from sif_core.pipeline.sources import Source
from sif_ui.state import budget

Value = TypeVar("Value")

SHARED_BYTES = 256 * 1024**2
VISITOR_BYTES = 384 * 1024**2  # holds one set of embeddings of the largest upload
MOST_NUMBERS = 2**27  # in the embeddings of all the sentences: 512 MB
_MOST_ENTRIES = 96
_NOT_OWNED = (Result, EncodedCorpus, Source, WordVectors, type, ModuleType)


def weight(value: Any) -> int:
    """Roughly the bytes that a value holds, with all its attributes, and each array once.

    What it only refers to is left out: a pipeline's inputs, and what the budget counts already.
    """
    total, seen, waiting = 0, set(), [value]
    while waiting:
        part = waiting.pop()
        if isinstance(part, str | bytes | int | float | None):
            total += sys.getsizeof(part)
            continue
        if id(part) in seen or isinstance(part, _NOT_OWNED) or budget.is_counted(part):
            continue
        if isinstance(part, np.ndarray):
            total += part.nbytes
        elif sparse.issparse(part):
            total += 2 * (part.data.nbytes + part.indices.nbytes)  # its blocks may be joined too
        elif isinstance(part, dict | list | tuple | set | frozenset):
            total += sys.getsizeof(part)
            waiting += [*part, *part.values()] if isinstance(part, dict) else part
        else:
            waiting += getattr(part, "__dict__", {}).values()
        seen.add(id(part))
    return total


class Cache:
    """The least recently used value is evicted when this cache or the server's budget is full."""

    def __init__(self, most_bytes: int, most_entries: int = _MOST_ENTRIES) -> None:
        self._lock = threading.Lock()
        self._most_entries = most_entries
        self._results: LRUCache[Hashable, Any] = LRUCache(most_bytes, getsizeof=weight)
        self.prepared: Cache | None = None  # values at other stops of the slider; see prepared.py
        budget.track(self)

    def __copy__(self) -> "Cache":
        twin = Cache(int(self._results.maxsize), self._most_entries)
        with self._lock:
            entries = list(self._results.items())
        for key, result in entries:
            twin.put(key, result)
        return twin

    def __len__(self) -> int:
        return len(self._results)

    @property
    def bytes(self) -> int:
        return int(self._results.currsize)

    def put(self, key: Hashable, result: Any) -> None:
        with self._lock, suppress(ValueError):  # larger than the whole cache: not kept
            self._results[key] = result
        if len(self) > self._most_entries:
            self.drop_oldest()
        budget.trim()

    def get(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        with self._lock, suppress(KeyError):
            return self._results[key]
        check_cancelled()
        result = compute()
        self.put(key, result)
        return result

    def fetch(self, key: Hashable, compute: Callable[[], Value], private: bool) -> Value:
        """Serve as the pipeline's store, which shares all that is not private."""
        return (self if private else SHARED).get(key, lambda: self._prepared_or(key, compute))

    def peek(self, key: Hashable, compute: Callable[[], Value], private: bool) -> Value:
        """Like `fetch`, but a new value is not kept."""
        cache = self if private else SHARED
        with cache._lock, suppress(KeyError):
            return cache._results[key]
        return self._prepared_or(key, compute)

    def _prepared_or(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        prepared = self.prepared
        return compute() if prepared is None else prepared.peek(key, compute, private=True)

    def drop_oldest(self) -> None:
        with self._lock, suppress(KeyError):
            self._results.popitem()

    def clear(self) -> None:
        with self._lock:
            self._results.clear()
        self.prepared = None


SHARED = Cache(SHARED_BYTES, 8 * _MOST_ENTRIES)
