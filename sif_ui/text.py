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
    line = re.sub(r"[^\S\xa0]+", " ", message.strip())  # A no-break space stays one.
    return re.sub(r"\S+", lambda m: m[0] if _HARMLESS.fullmatch(m[0]) else code(m[0]), line)


def codes(words: Iterable[str], most: int = 30) -> str:
    return " ".join(code(word, most) for word in words)


def unbroken(text: str) -> str:
    """A browser would break a line inside a number such as 1e-3. A word joiner prevents that."""
    return re.sub(r"(?<=\de-)(?=\d)", "\u2060", text)


def with_punctuation_in_formulas(markdown: str) -> str:
    """A browser may break a line after any formula, so the mark that follows one goes inside it."""

    def moved(match: re.Match[str]) -> str:
        return rf"${match[1]}\text{{{match[2]}}}$" if match[2] else match[0]

    # A mark between two formulas stays, or their dollar signs would meet.
    return re.sub(r"\$\$[^$]+\$\$|\$([^$]+)\$([,.;:?，。；：？](?!\$))?", moved, markdown)
