"""A computed answer in plain text, which the app and the report both print."""

import html
import math
from collections.abc import Iterable
from typing import Literal, NamedTuple


class Finding(NamedTuple):
    headline: str
    detail: str = ""
    tone: Literal["good", "bad", "neutral"] = "neutral"

    def __str__(self) -> str:
        return f"{self.headline} {self.detail}".strip()

    def to_html(self) -> str:
        headline, detail = html.escape(self.headline), html.escape(self.detail)
        return f'<p class="sif-finding {self.tone}"><b>{headline}</b> {detail}</p>'


def number(value: float, digits: int = 2, plus: bool = False) -> str:
    """With a real minus sign, and none on a zero."""
    if math.isnan(value):
        return "undefined"
    return f"{round(float(value), digits) + 0.0:{'+' * plus}.{digits}f}".replace("-", "−")


def quoted(words: Iterable[str]) -> str:
    return listed(f"“{word if len(word) <= 30 else word[:29] + '…'}”" for word in words)


def scope(n: int, total: int, noun: str = "sentence") -> str:
    """What a figure is about: "all 300 sentences", or "a random 2,000 of the 9,000 sentences"."""
    if n < total:
        return f"a random {n:,} of the {total:,} {noun}s"
    return f"the one {noun}" if n == 1 else f"all {n:,} {noun}s"


def listed(items: Iterable[str], joint: str = "and") -> str:
    *first, last = items
    return f"{', '.join(first)} {joint} {last}" if first else last
