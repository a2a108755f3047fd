"""Wording that messages share."""

import math
from collections.abc import Iterable
from typing import Any, SupportsFloat


def scientific(value: float) -> str:
    """0.001 as "1e-3", 0.00025 as "2.5e-4", 0.5 as "0.5"."""
    if value >= 0.1 or value == 0:
        return f"{value:.3g}"
    mantissa, exponent = f"{value:.2e}".split("e")
    return f"{float(mantissa):g}e{int(exponent)}"


def counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def signed(value: SupportsFloat, digits: int = 2, plus: bool = False) -> str:
    """With a real minus sign, and no sign on a zero."""
    if math.isnan(value):
        return "undefined"
    rounded = round(float(value), digits) + 0.0
    return f"{'+' if plus and rounded > 0 else ''}{rounded:.{digits}f}".replace("-", "−")


def quoted(words: Iterable[str]) -> str:
    return listed(f"“{shortened(word, 30)}”" for word in words)


def scope(n: int, total: int, noun: str = "sentence") -> str:
    """What a figure is about: "all 300 sentences", or "a random 2,000 of the 9,000 sentences"."""
    if n < total:
        return f"a random {n:,} of the {total:,} {noun}s"
    return f"the one {noun}" if n == 1 else f"all {n:,} {noun}s"


def listed(items: Iterable[str], joint: str = "and") -> str:
    *first, last = items
    return f"{', '.join(first)} {joint} {last}" if first else last


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def row_numbers(positions: Any) -> str:
    """The first few of some rows, counted from 1."""
    return ", ".join([*(f"{at + 1}" for at in positions[:10]), *["…"] * (len(positions) > 10)])


def percent(share: float) -> str:
    """In whole numbers, with a decimal near 0% and 100%."""
    return f"{share:.1%}" if 0.0005 <= share < 0.01 or 0.99 < share < 0.9995 else f"{share:.0%}"
