"""A report's data as HTML, from the templates beside this file. It has no script."""

import math
from functools import cache
from typing import Any

import jinja2

from sif_core import wording
from sif_core.analysis.groups import COMPARED

QUESTIONS = {
    "search": "Does removal help search?",
    "threshold": "Which threshold?",
    "helps": "Does removal help?",
    "identity": "What is c₀ here?",
    "labels": "Syntax or topic?",
    "size": "How large is it?",
    "trust": "Can I trust it?",
}


def render(template: str, data: dict[str, Any]) -> str:
    return _environment().get_template(template).render(data=data)


@cache
def _environment() -> jinja2.Environment:
    loader = jinja2.PackageLoader("sif_core.analysis")
    environment = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True)
    environment.globals.update(questions=QUESTIONS, compared=COMPARED)
    for function in (wording.counted, wording.percent, wording.shortened):
        environment.filters[function.__name__] = function
    environment.filters.update(signed=_signed, one_digit=_one_digit)
    return environment


def _signed(value: float | None, digits: int = 2, plus: bool = False) -> str:
    return wording.signed(math.nan if value is None else value, digits, plus)


def _one_digit(value: float) -> str:
    """A short label for a number of words, or for a p(w)."""
    return f"{value:.0f}" if value >= 1 else wording.scientific(float(f"{value:.0e}"))
