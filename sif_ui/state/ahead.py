"""Computing a large corpus at the slider's other stops while the visitor reads.

A move of `a` then finds its c₀ ready, whichever stop it lands on.
"""

from collections.abc import Callable, Hashable
from math import log

from sif_core.base.progress import check_cancelled
from sif_core.pipeline.result import Result
from sif_ui.state import jobs
from sif_ui.state.prepared import at_stop, is_worthwhile
from sif_ui.state.stops import A_STOPS
from sif_ui.state.visitor import visitor


def start(
    result: Result, view: Hashable = None, also: Callable[[Result], object] = lambda _: None
) -> None:
    """Call this once the page is drawn. A view may name itself, and give `also` what it caches."""
    me = visitor()
    if not is_worthwhile(result):
        me.screen.ahead = me.cache.prepared = None
        return
    choices, job = result.with_settings(a=1.0).identity.key, me.screen.ahead
    if job and job.key[0] == choices and view in (None, job.key[1]):
        return

    def work(_: object) -> None:
        for a in sorted(A_STOPS, key=lambda a: abs(log(a / result.settings.a))):
            check_cancelled()
            moved = at_stop(result, a)
            moved.fit  # noqa: B018 (reading it computes it)
            also(moved)

    me.screen.ahead = jobs.start_unseen((choices, view), work)
