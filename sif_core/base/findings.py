"""Findings: cautions and verdicts as values. Logic reads a finding's code, and never its text."""

import string
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from sif_core.base import wording

Tone = Literal["good", "bad", "neutral"]

# The remedies that the app can offer for a caution
LANGUAGE_C0, OTHER_VECTORS, OTHER_FREQUENCIES = "language c0", "other vectors", "other frequencies"


@dataclass(frozen=True)
class Template:
    """The whole wording of one kind of finding, with slots as in `str.format`.

    A slot may also name one of these formats:

        {gain:signed}        −0.25, with a real minus sign; `{gain:signed3}` gives three decimals
        {gain:change}        the same, with a plus sign if it is positive
        {share:percent}      12%, or 99.7% near the ends
        {a:scientific}       1e-3
        {words:quoted}       “a”, “b” and “c”
        {names:listed}       a, b and c
        {n:count sentence}   1 sentence, or 1,200 sentences
    """

    code: str
    headline: str
    detail: str = ""
    tone: Tone = "neutral"
    minor: bool = False  # for a caution: worth knowing, but the numbers are sound
    remedy: str = ""  # for a caution: the code of a change that the app can offer

    def fill(self, spoils: str = "", /, **values: Any) -> "Finding":
        return Finding(self, values, spoils)


@dataclass(frozen=True)
class Finding:
    template: Template
    values: Mapping[str, Any]
    spoils: str = ""  # for a caution: the field of `Inputs` whose value makes the numbers wrong

    @property
    def code(self) -> str:
        return self.template.code

    @property
    def tone(self) -> Tone:
        return self.template.tone

    @property
    def minor(self) -> bool:
        return self.template.minor

    @property
    def remedy(self) -> str:
        return self.template.remedy

    @property
    def headline(self) -> str:
        return fill(self.template.headline, **self.values)

    @property
    def detail(self) -> str:
        return fill(self.template.detail, **self.values)

    @property
    def text(self) -> str:
        return f"{self.headline} {self.detail}".strip()

    def __str__(self) -> str:
        return self.text


class _Formatter(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec.startswith("count "):
            return wording.counted(value, format_spec.removeprefix("count "))
        if format_spec in _FORMATS:
            return _FORMATS[format_spec](value)
        return format(value, format_spec)


_FORMATS: dict[str, Callable[[Any], str]] = {
    "signed": wording.signed,
    "signed1": lambda value: wording.signed(value, 1),
    "signed3": lambda value: wording.signed(value, 3),
    "change": lambda value: wording.signed(value, plus=True),
    "change1": lambda value: wording.signed(value, 1, plus=True),
    "percent": wording.percent,
    "scientific": wording.scientific,
    "quoted": wording.quoted,
    "listed": wording.listed,
}

fill = _Formatter().format
