"""Wording numbers, and keeping users' text from being read as Markdown or HTML."""

import html
import re
import textwrap
from collections.abc import Iterable
from typing import SupportsFloat

from sif_core.wording import scientific, signed

# Letters and numbers with the punctuation of prose round them: nothing that Markdown acts on.
_HARMLESS = re.compile(
    r"""[("'“‘]?(?:p\(w\)|nDCG@10|[−+×=–—…]|[−+]?[\d.,]+(?:e-\d+|[%°])?|[^\W_]+(?:['’-][^\W_]+)*)[)"'”’.,;:?…]*|”,?"""
)
_WIDE = re.compile("[\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60]")  # CJK
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def width(text: str) -> int:
    """In Latin letters. A Chinese, Japanese or Korean character is as wide as two."""
    return len(text) if text.isascii() else len(text) + len(_WIDE.findall(text))


def clip(text: str, most: int) -> str:
    """One line, at most so wide."""
    line = " ".join(text[: 4 * most].split())
    if width(line) <= most and len(text) <= 4 * most:
        return line
    line = line[: most - 1]
    while (excess := width(line) - most + 1) > 0:
        line = line[: -((excess + 1) // 2)]
    return line.rstrip() + "…"


def isolated(text: str) -> str:
    """Arabic or Hebrew, kept from reordering the numbers and punctuation round it."""
    return f"\u2067{text}\u2069" if _RIGHT_TO_LEFT.search(text) else text


def code(text: str, most: int = 200) -> str:
    """A Markdown code span, the one place where nothing is interpreted."""
    line = clip(text, most) or " "
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"{fence} {isolated(line)} {fence}"


def literal(message: str) -> str:
    """A plain-text message for Markdown: any word that might be interpreted becomes a code span."""
    return " ".join(word if _HARMLESS.fullmatch(word) else code(word) for word in message.split())


def codes(words: Iterable[str], most: int = 30) -> str:
    return " ".join(code(word, most) for word in words)


def escape_for_chart(text: str) -> str:
    """Plotly reads a little HTML, and TeX between dollar signs."""
    return html.escape(text, quote=False).replace("$", "&#36;")


def for_chart(text: str, most: int = 40) -> str:
    return isolated(escape_for_chart(clip(text, most)))


def hover_lines(line: str) -> list[str]:
    """Lines of like width that together are the text."""
    columns = 38 * len(line) // max(1, width(line))
    return textwrap.wrap(line, columns or 1, drop_whitespace=False)


def small(value: SupportsFloat) -> str:
    """As `signed`, but a positive number is never rounded to nothing: 0.00019 is "1.9e-4"."""
    value = float(value)
    return scientific(float(f"{value:.1e}")) if 0 < value < 0.01 else signed(value)
