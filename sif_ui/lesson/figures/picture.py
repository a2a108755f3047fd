"""What a figure's function returns, and a chart that several of them draw."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sif_ui.lesson.text import Say
from sif_ui.widgets.charts import style

FEWEST_POINTS = 10  # for a correlation that is worth printing


@dataclass(frozen=True)
class Picture:
    chart: style.Figure | None
    remarks: Sequence[str] = ()  # whole sentences in Markdown, computed from the chart's data


def correlation_chart(
    say: Say, x: np.ndarray, y: np.ndarray, titles: tuple[str, str], hover: Sequence[str]
) -> style.Figure:
    """The points behind an r. Their means cut the plane into quarters that raise it or lower it."""
    agree, traces = (x - x.mean()) * (y - y.mean()) >= 0, []
    for name, which, colour, symbol in (
        (say("raises_r"), agree, style.AFTER, "circle"),
        (say("lowers_r"), ~agree, style.C0, "x"),
    ):
        options = {
            "marker": {"symbol": symbol, "opacity": 0.7},
            "customdata": [text for text, kept in zip(hover, which, strict=True) if kept],
            "hovertemplate": "%{customdata}<br>%{x:.2f}, %{y:.2f}<extra></extra>",
        }
        traces.append(style.dots(x[which].round(5), y[which].round(5), name, colour, 8, **options))
    return style.figure(
        traces,
        320,
        xaxis=style.axis(titles[0], showgrid=False),
        yaxis=style.axis(titles[1], showgrid=False),
        shapes=[style.upright(x.mean(), style.BEFORE), style.level(y.mean(), style.BEFORE, "")],
        showlegend=True,
    )
