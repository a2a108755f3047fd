"""How long work reports its progress, and how it is stopped when nobody needs it any more."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import accumulate
from typing import TypeVar

Progress = Callable[[float], object]  # is given the fraction done, which rises to 1
Item = TypeVar("Item")

_check: ContextVar[Callable[[], object]] = ContextVar("check", default=lambda: None)


def reporting(
    items: Sequence[Item], progress: Progress | None, sizes: Sequence[float] | None = None
) -> Iterator[Item]:
    """The items, with a report after each. `sizes` says how much of the work each one is."""
    done = list(accumulate(sizes or [1.0] * len(items)))
    for item, so_far in zip(items, done, strict=True):
        check_cancelled()
        yield item
        if progress:
            progress(so_far / done[-1])


def check_cancelled() -> None:
    """Call this in every long loop. It does nothing outside a `cancellable` block."""
    _check.get()()


@contextmanager
def cancellable(check: Callable[[], object]) -> Iterator[None]:
    """In this block, `check_cancelled` calls `check`, which raises to stop the work."""
    token = _check.set(check)
    try:
        yield
    finally:
        _check.reset(token)
