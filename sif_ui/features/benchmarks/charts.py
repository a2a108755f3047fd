"""The Benchmarks page's own charts."""

from collections.abc import Mapping, Sequence

import numpy as np

from sif_core.method.settings import Settings
from sif_paper.evaluation import later_methods
from sif_paper.scores import Scores
from sif_ui.widgets.charts import style
from sif_ui.widgets.charts.benchmarks import score_axis, score_bars

_LATER_COLOURS = (style.AFTER, *style.LABELS)
COLOURS = style.METHODS | dict(zip(later_methods(Settings()), _LATER_COLOURS, strict=False))
_INK = "#141A24"
_PUBLISHED = {"symbol": "diamond", "line": {"color": _INK, "width": 1.5}}  # white, in either theme


def means(
    scores: Mapping[str, Scores], marks: Mapping[str, float], marks_name: str, title: str
) -> style.Figure:
    """A bar for each method's mean, with its interval, and a diamond at each of `marks`."""
    intervals = {name: each.interval for name, each in scores.items()}
    values = {name: each.mean for name, each in scores.items()}
    figure = score_bars(values, COLOURS, title, intervals=intervals, height=320)
    if marks:
        rows = [list(scores).index(name) - 0.25 for name in marks]  # above the whiskers
        look = {"marker": _PUBLISHED, "hovertemplate": "%{x:.1f}"}
        figure["data"][1]["showlegend"] = False
        figure["data"].append(style.dots([*marks.values()], rows, marks_name, "#FFF", 10, **look))
        figure["layout"] |= {"showlegend": True, "margin": {"l": 8, "r": 24, "t": 24, "b": 8}}
    return figure


def by_set(
    scores: Mapping[str, Scores], rivals: Mapping[str, Sequence[float]], title: str
) -> style.Figure:
    """For each set, a line between the scores of two methods."""
    first, second = scores.values()
    at = np.arange(len(first.names))
    hover = {"customdata": first.names, "hovertemplate": "%{customdata}: %{y:.1f}"}
    ends = [y for pair in zip(first.r, second.r, strict=True) for y in (*pair, None)]
    traces = [style.line(at.repeat(3), ends, "", style.FAINT, showlegend=False, hoverinfo="skip")]
    for name, each in scores.items():
        traces.append(style.dots(at, each.r, name, COLOURS[name], 12, **hover))
    for name, values in rivals.items():
        traces.append(style.dots(at, values, name, "#FFF", 7, marker=_PUBLISHED, **hover))
    x_axis = style.named_axis(first.names, autotickangles=[-40, -90], tickfont={"size": 12})
    return style.figure(traces, 350, xaxis=x_axis, yaxis=score_axis(title, [*first.r, *second.r]))


def predicted_against_scores(
    scores: np.ndarray,
    cosines: np.ndarray,
    hover: Sequence[str],
    worst: np.ndarray,
    title: str,
) -> style.Figure:
    """A dot for each pair. `worst` holds the score and the cosine of those that get a number."""
    points = style.dots(
        scores,
        cosines.round(4),
        "pairs",
        style.AFTER,
        6 if len(scores) > 300 else 8,
        marker={"opacity": 0.45},
        customdata=list(hover),
        hovertemplate="%{customdata}<br><b>score %{x}, cosine %{y:.2f}</b><extra></extra>",
    )
    turns = 2 * np.pi * (np.arange(len(worst)) + 0.25) / max(1, len(worst))
    numbers = [  # each points in its own direction, because the worst pairs often lie together
        {"x": x, "y": y, "ax": 30 * np.sin(turn), "ay": 30 * np.cos(turn), "text": f"<b>{rank}</b>"}
        | {"font": {"color": _INK, "size": 13}, "bgcolor": style.MARK, "borderpad": 2}
        | {"arrowcolor": style.MARK, "arrowwidth": 1.5}
        for rank, ((x, y), turn) in enumerate(zip(worst, turns, strict=True), 1)
    ]
    return style.figure(
        [points, style.dots(worst[:, 0], worst[:, 1], "most wrong", style.MARK, hoverinfo="skip")],
        370,
        xaxis=style.axis(title),
        yaxis=style.axis("cosine", range=[-1.05, 1.08]),
        annotations=numbers,
        showlegend=False,
    )
