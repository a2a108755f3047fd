"""A report as HTML, from the templates beside this file."""

import base64
import math
import zlib
from functools import cache
from importlib.resources import files
from typing import Any

import jinja2

from sif_core.analysis.intervals import Change
from sif_core.base import display, wording
from sif_core.report.charts import web
from sif_core.report.contents import QUESTIONS


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


@cache
def packed_plotly() -> str:
    """Plotly's script, deflated and in Base64, for a page that makes no request."""
    script = (files("plotly") / "package_data" / "plotly.min.js").read_bytes()
    return base64.b64encode(zlib.compress(script)).decode()


@cache
def _environment() -> jinja2.Environment:
    loader = jinja2.PackageLoader("sif_core.report")
    environment = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True)
    environment.globals.update(questions=QUESTIONS, web=web)
    environment.globals.update(packed_plotly=packed_plotly, change_texts=_change_texts)
    for function in (wording.counted, wording.percent, wording.shortened):
        environment.filters[function.__name__] = function
    environment.filters.update(signed=_signed, angle=display.angle, cell=_cell)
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
