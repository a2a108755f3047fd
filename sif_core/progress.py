"""How long work says how far it has got."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import TypeVar

Progress = Callable[[float], object]  # is given the fraction done, which rises to 1
Item = TypeVar("Item")


def reporting(
    items: Sequence[Item], progress: Progress | None, sizes: Sequence[float] | None = None
) -> Iterator[Item]:
    """The items, with a report after each. `sizes` says how much of the work each one is."""
    done = list(accumulate(sizes or [1.0] * len(items)))
    for item, so_far in zip(items, done, strict=True):
        yield item
        if progress:
            progress(so_far / done[-1])
