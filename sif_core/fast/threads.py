"""Running numpy's work on several cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Value = TypeVar("Value")


def on_threads(work: Callable[[Item], Value], items: Sequence[Item]) -> list[Value]:
    """`map` on several cores: numpy, scipy and pyarrow release the interpreter while they work."""
    if len(items) < 2:
        return [work(item) for item in items]
    with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
        return list(pool.map(work, items))
