"""Computing a large corpus at the slider's other stops while the visitor reads.

A move of `a` then finds its c₀ ready, whichever stop it lands on. The values are kept under the
cache's own keys, so none can be used for other sentences or settings.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from math import log
from typing import Any

from sif_core.base.caching import Memory, Value
from sif_core.base.progress import check_cancelled
from sif_core.pipeline.result import Result
from sif_ui.state import jobs
from sif_ui.state.cache import Cache, weight
from sif_ui.state.stops import A_STOPS
from sif_ui.state.visitor import visitor

LARGE = 20_000  # sentences; with fewer, a move takes only a few milliseconds
_MOST_BYTES = 2**19  # of a value that is kept


@dataclass(frozen=True)
class _Scratch:
    """A store that reads a visitor's cache, but pushes nothing out of it."""

    cache: Cache
    new: Memory = field(default_factory=Memory)

    def fetch(self, key: Hashable, compute: Callable[[], Value], private: bool) -> Value:
        return self.cache.peek(key, lambda: self.new.fetch(key, compute, private), private)


def start(
    result: Result, view: Hashable = None, also: Callable[[Result], object] = lambda _: None
) -> None:
    """Call this once the page is drawn. A view may name itself, and give `also` what it caches."""
    me = visitor()
    if not _is_worthwhile(result):
        me.screen.ahead, me.cache.prepared = None, {}
        return
    choices, job = result.with_settings(a=1.0).identity.key, me.screen.ahead
    if job and job.key[0] == choices and view in (None, job.key[1]):
        return
    cache, prepared = me.cache, dict[Hashable, Any]()

    def work(_: object) -> dict[Hashable, Any]:
        for a in sorted(A_STOPS, key=lambda a: abs(log(a / result.settings.a))):
            check_cancelled()
            moved = replace(result, store=(scratch := _Scratch(cache))).with_settings(a=a)
            moved.fit  # noqa: B018 (reading it computes it)
            also(moved)
            prepared.update({k: v for k, v in scratch.new.items() if weight(v) <= _MOST_BYTES})
        return prepared  # As the job's result, it counts towards the memory budget.

    cache.prepared = prepared
    me.screen.ahead = jobs.start_unseen((choices, view), work)


def _is_worthwhile(result: Result) -> bool:
    """A fit of several directions at every stop would take too long."""
    settings = result.settings
    follows_a = result.source.has_words and "a" in settings.weigher.uses and not result.inputs.saved
    needs_only_c0 = settings.removal == "project" and settings.n_components <= 1
    return len(result.corpus) >= LARGE and follows_a and needs_only_c0
