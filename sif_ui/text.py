"""Wording numbers, and keeping users' text from being read as Markdown or HTML."""

import html
import math
import re
import textwrap
from collections.abc import Iterable
from typing import SupportsFloat

# Letters and numbers with the punctuation of prose round them: nothing that Markdown acts on.
_HARMLESS = re.compile(
    r"""[("'“‘]?(?:p\(w\)|[−+×]|[−+]?[\d.,]+%?|[^\W_]+(?:['’-][^\W_]+)*)[)"'”’.,;:?]*"""
)


def clip(text: str, most: int) -> str:
    """One line of at most so many characters."""
    line = " ".join(text[: 4 * most].split())
    return line if len(line) <= most and len(text) <= 4 * most else line[: most - 1].rstrip() + "…"


def code(text: str, most: int = 200) -> str:
    """A Markdown code span, the one place where nothing is interpreted."""
    line = clip(text, most) or " "
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"{fence} {line} {fence}"


def literal(message: str) -> str:
    """A plain-text message for Markdown: any word that might be interpreted becomes a code span."""
    return " ".join(word if _HARMLESS.fullmatch(word) else code(word) for word in message.split())


def codes(words: Iterable[str], most: int = 30) -> str:
    return " ".join(code(word, most) for word in words)


def for_chart(text: str, most: int = 40) -> str:
    """Plotly reads a little HTML, and TeX between dollar signs."""
    return html.escape(clip(text, most), quote=False).replace("$", "&#36;")


def for_hover(text: str) -> str:
    return "<br>".join(for_chart(line) for line in textwrap.wrap(clip(text, 150), 38))


def signed(value: SupportsFloat, digits: int = 2) -> str:
    """A number with a real minus sign, and none on a zero."""
    if math.isnan(value):
        return "undefined"
    return f"{round(float(value), digits) + 0.0:.{digits}f}".replace("-", "−")
