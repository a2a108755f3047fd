"""Two results' charts, side by side."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from sif_core.report.charts.chart import Chart


def rows_of_two(first: Iterable[Chart], second: Iterable[Chart]) -> list[list[Chart | None]]:
    """Charts that answer the same question share a row, and a scale."""
    rows: dict[str, list[Chart | None]] = {}
    for side, charts in enumerate((first, second)):
        for chart in charts:  # The nearest tokens stand beside the nearest words.
            rows.setdefault(chart.name.removesuffix("-tokens"), [None, None])[side] = chart
    return [
        _on_one_scale(left, right) if left and right else [left, right]
        for left, right in rows.values()
    ]


def _on_one_scale(left: Chart, right: Chart) -> list[Chart | None]:
    if not left.scale or left.scale != right.scale:
        return [left, right]
    ends = [end for chart in (left, right) for end in _limits(chart.drawing, left.scale)]
    shared = partial(_with_limits, axis=left.scale, limits=[min(ends), max(ends)])
    return [replace(chart, draw=partial(shared, chart)) for chart in (left, right)]


def _limits(figure: Any, axis: str) -> list[float]:
    if given := figure["layout"][f"{axis}axis"].get("range"):
        return given
    values = [value for trace in figure["data"] for value in trace[axis]]
    margin = 0.06 * (max(values) - min(values)) or 0.01
    return [min(values) - margin, max(values) + margin]


def _with_limits(chart: Chart, table: Any, axis: str, limits: list[float]) -> Any:
    figure: Any = chart.draw(table)
    figure["layout"][f"{axis}axis"]["range"] = limits
    return figure
