"""The report's two kinds of chart, as SVG."""

import math
from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import numpy as np

from sif_core.wording import scientific, signed

_WIDTH, _HEIGHT = 440, 220
_LEFT, _TOP, _BOTTOM = 56, 28, 176


def interval_chart(rows: list[dict[str, Any]]) -> str:
    """The change in a score and its interval, for each number of components."""
    if not rows:
        return ""
    values = [(r["low"] or 0, r["change"], r["high"] or 0) for r in rows]
    ticks = [str(row["components"]) for row in rows]
    frame, xs, y = _frame(ticks, np.ravel(values), "components removed", "change from no removal")
    marks = "".join(
        f'<path class="after" d="M{x:.1f} {y(low):.1f}V{y(high):.1f}"/>'
        f'<circle class="after" cx="{x:.1f}" cy="{y(mean):.1f}" r="3.5"/>'
        for x, (low, mean, high) in zip(xs, values, strict=True)
    )
    return f"{frame}{marks}</svg>"


def band_chart(trend: dict[str, Any]) -> str:
    """The median and the middle half of the cosines in each band."""
    if len(trend["centres"]) < 2:
        return ""
    ticks = [f"{x:.0f}" if x >= 1 else scientific(float(f"{x:.0e}")) for x in trend["centres"]]
    title = "cosine to c₀: median and middle half"
    frame, xs, y = _frame(ticks, np.append(trend["quartiles"], 1), trend["axis"], title)
    low, median, high = (
        [f"{x:.1f},{y(value):.1f}" for x, value in zip(xs, column, strict=True)]
        for column in np.transpose(trend["quartiles"])
    )
    band = f'<polygon class="band" points="{" ".join(low + high[::-1])}"/>'
    return f'{frame}{band}<polyline class="c0" points="{" ".join(median)}"/></svg>'


def _frame(
    ticks: Sequence[str], values: np.ndarray, x_title: str, y_title: str
) -> tuple[str, np.ndarray, Callable[[float], float]]:
    """An open SVG whose y axis holds 0 and the values; the x of each tick; and the y of a value."""
    low, high = min(0, values.min()), max(0, values.max())
    rough = max(high - low, 0.01) / 5
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(m * power for m in (1, 2, 5, 10) if m * power >= rough * (1 - 1e-9))
    first = math.floor(low / step)
    last = max(first + 1, math.ceil(high / step))

    def y(value: float) -> float:
        return _BOTTOM - (value / step - first) / (last - first) * (_BOTTOM - _TOP)

    def text(x: float, y: float, words: str, anchor: str = "middle") -> str:
        return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(words)}</text>'

    xs = _LEFT + (np.arange(len(ticks)) + 0.5) * (_WIDTH - _LEFT) / len(ticks)
    digits, label = max(0, -math.floor(math.log10(step))), escape(f"{y_title}, by {x_title}")
    parts = [f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{label}">']
    for at in step * np.arange(first, last + 1):
        parts.append(
            f'<path class="{"grid" if at else "zero"}" d="M{_LEFT} {y(at):.1f}H{_WIDTH}"/>'
        )
        parts.append(text(_LEFT - 6, y(at) + 4, signed(at, digits), "end"))
    parts += [text(x, _BOTTOM + 18, tick) for x, tick in zip(xs, ticks, strict=True)]
    parts += [text(xs.mean(), _HEIGHT - 6, x_title), text(0, 13, y_title, "start")]
    return "".join(parts), xs, y
