"""Keeping users' text from being read as Markdown."""

import re
from collections.abc import Iterable

from sif_core.base.display import clip, isolated

# Letters and numbers with the punctuation of prose round them: nothing that Markdown acts on.
_HARMLESS = re.compile(
    r"""[("'“‘]?(?:p\(w\)|nDCG@10|[−+±×=–—…]|[−+]?[\d.,]+(?:e-\d+|[%°])?|[^\W_]+(?:['’-][^\W_]+)*)[)"'”’.,;:?…]*|”,?"""
)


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


def unbroken(text: str) -> str:
    """A browser would break a line inside a number such as 1e-3. A word joiner prevents that."""
    return re.sub(r"(?<=\de-)(?=\d)", "\u2060", text)
