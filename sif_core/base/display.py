"""Fitting text and numbers into a small space, in any script."""

import math
import re
from typing import SupportsFloat

from sif_core.base.wording import scientific, signed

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


def small(value: SupportsFloat) -> str:
    """As `signed`, but a positive number is never rounded to nothing: 0.00019 is "1.9e-4"."""
    value = float(value)
    return scientific(float(f"{value:.1e}")) if 0 < value < 0.01 else signed(value)


def component_name(index: int) -> str:
    return "c" + "₀₁₂₃₄₅₆₇₈₉"[index]


def angle(cosine: float) -> str:
    """In degrees, which tell apart cosines that differ only in the third decimal."""
    degrees = math.degrees(math.acos(max(-1, min(1, cosine))))
    return f"{degrees:.1f}°"
