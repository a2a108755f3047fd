"""A result at the slider's other stops. For a large corpus, its small values are kept.

They are kept under the cache's own keys, so none can be used for other sentences or settings.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any

from sif_core.base.caching import Memory, Value
from sif_core.pipeline.result import Result
from sif_ui.state.cache import Cache, weight
from sif_ui.state.stops import A_STOPS

LARGE = 20_000  # sentences; with fewer, a move takes only a few milliseconds
_MOST_BYTES = 2**19  # of a value that is kept
_PREPARED_BYTES, _PREPARED_ENTRIES = 2**26, 32 * len(A_STOPS)


@dataclass(frozen=True)
class _Scratch:
    """A store that reads a visitor's cache. Its small new values go into the prepared ones."""

    cache: Cache
    prepared: Cache | None
    new: Memory = field(default_factory=Memory)

    def fetch(self, key: Hashable, compute: Callable[[], Value], private: bool) -> Value:
        def prepare() -> Value:
            value = compute()
            if self.prepared is not None and weight(value) <= _MOST_BYTES:
                self.prepared.put(key, value)
            return value

        return self.cache.peek(key, lambda: self.new.fetch(key, prepare, private), private)


def at_stop(result: Result, a: float) -> Result:
    """The result at another a, in a store of its own, so that it evicts nothing from the cache."""
    cache: Any = result.store
    if not isinstance(cache, Cache):  # outside the app, as for an offline page
        return replace(result, store=Memory(cache)).with_settings(a=a)
    if cache.prepared is None and is_worthwhile(result):
        cache.prepared = Cache(_PREPARED_BYTES, _PREPARED_ENTRIES)
    return replace(result, store=_Scratch(cache, cache.prepared)).with_settings(a=a)


def is_worthwhile(result: Result) -> bool:
    """A fit of several directions at every stop would take too long."""
    settings = result.settings
    follows_a = result.source.has_words and "a" in settings.weigher.uses and not result.inputs.saved
    needs_only_c0 = settings.removal == "project" and settings.n_components <= 1
    return len(result.corpus) >= LARGE and follows_a and needs_only_c0
