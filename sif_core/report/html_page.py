"""A report as HTML, from the templates beside this file."""

import base64
import math
import zlib
from functools import cache
from importlib.resources import files
from typing import Any

import jinja2

from sif_core.analysis.intervals import Change
from sif_core.base import wording
from sif_core.report.charts.word_bars import STYLE_SHEET
from sif_core.report.contents import Charts, Data

QUESTIONS = {
    "search": "Does removal help search?",
    "threshold": "Which threshold?",
    "helps": "Does removal help?",
    "identity": "What is c₀ here?",
    "labels": "Syntax or topic?",
    "size": "How large is it?",
    "trust": "Can I trust it?",
}


def render(template: str, data: Data, charts: Charts) -> str:
    return _environment().get_template(template).render(data=data, charts=charts)


@cache
def packed_plotly() -> str:
    """Plotly's script, deflated and in Base64, for a page that makes no request."""
    script = (files("plotly") / "package_data" / "plotly.min.js").read_bytes()
    return base64.b64encode(zlib.compress(script)).decode()


@cache
def _environment() -> jinja2.Environment:
    loader = jinja2.PackageLoader("sif_core.report")
    environment = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True)
    word_bars_style = STYLE_SHEET.read_text(encoding="utf-8")
    environment.globals.update(questions=QUESTIONS, word_bars_style=word_bars_style)
    environment.globals.update(packed_plotly=packed_plotly, change_texts=_change_texts)
    for function in (wording.counted, wording.percent, wording.shortened):
        environment.filters[function.__name__] = function
    environment.filters.update(signed=_signed, cell=_cell)
    return environment


def _signed(value: float | None, digits: int = 2) -> str:
    return wording.signed(math.nan if value is None else value, digits)


def _change_texts(*values: float | None) -> dict[str, str]:
    return Change(*(math.nan if value is None else value for value in values)).texts


def _cell(value: Any) -> str:
    """One cell of a chart's table."""
    if not isinstance(value, float):
        return wording.shortened(str(value), 100)
    return "" if math.isnan(value) else f"{value:.3g}".replace("-", "−")
