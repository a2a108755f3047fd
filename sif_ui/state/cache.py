"""Cached values, within a budget of bytes.

The pipeline's keys hold digests of all that a result was computed from, so none can be stale.
Private results stay in their visitor's cache, and go when the visitor does.
"""

import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import is_dataclass
from typing import Any, TypeVar

import numpy as np
from cachetools import LRUCache
from scipy import sparse

from sif_core.caching import cached
from sif_core.errors import SIFError
from sif_core.pipeline import Result
from sif_core.progress import check_cancelled
from sif_ui.state import budget

Value = TypeVar("Value")

SHARED_BYTES = 256 * 1024**2
VISITOR_BYTES = 384 * 1024**2  # holds one set of embeddings of the largest upload
MOST_NUMBERS = 2**27  # in the embeddings of all the sentences: 512 MB
_MOST_ENTRIES = 96


def weight(value: Any) -> int:
    """Roughly the bytes that a result holds. Word vectors are not counted here."""
    if isinstance(value, np.ndarray):
        return value.nbytes
    if isinstance(value, str | bytes):
        return len(value) + 50
    if sparse.issparse(value):
        return 2 * (value.data.nbytes + value.indices.nbytes)  # its blocks may be joined too
    if is_dataclass(value):
        return sum(map(weight, vars(value).values()))
    if isinstance(value, dict):
        return 100 * len(value) + sum(map(weight, value.values()))
    if isinstance(value, list | tuple):
        return sum(map(weight, value))
    return 32


class Cache:
    """The least recently used value is evicted when this cache or the server's budget is full."""

    def __init__(self, most_bytes: int, most_entries: int = _MOST_ENTRIES) -> None:
        self._lock = threading.Lock()
        self._most_entries = most_entries
        self._results: LRUCache[Hashable, Any] = LRUCache(most_bytes, getsizeof=weight)
        budget.track(self)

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
        return (self if private else SHARED).get(key, compute)

    def drop_oldest(self) -> None:
        with self._lock, suppress(KeyError):
            self._results.popitem()

    def clear(self) -> None:
        with self._lock:
            self._results.clear()


SHARED = Cache(SHARED_BYTES, 8 * _MOST_ENTRIES)


@cached
def embed_all(result: Result) -> np.ndarray:
    """Every sentence's embedding; refused if they are too large for the app."""
    n, d = len(result.corpus), result.source.dimensions
    if n * d > MOST_NUMBERS:
        raise SIFError(
            f"{n:,} sentences of {d} dimensions are too many for the app to embed at once; use "
            "fewer, or the command line."
        )
    return result.embed()
