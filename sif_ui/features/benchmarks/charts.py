"""The Benchmarks page's own charts."""

from collections.abc import Mapping, Sequence

import numpy as np

from sif_core.wording import signed
from sif_paper.evaluation import LATER
from sif_ui.widgets.charts import style
from sif_ui.widgets.charts.benchmarks import score_axis

COLOURS = style.METHODS | {"SIF": style.AFTER, "chosen": style.LABELS[0]}
COLOURS |= dict(zip(LATER, style.LABELS[:3], strict=True))


def _sets_axis(names: Sequence[str]) -> object:
    return style.named_axis(names, autotickangles=[-40, -90], tickfont={"size": 12})


def gains(names: Sequence[str], ahead: Mapping[str, np.ndarray], title: str) -> style.Figure:
    """For each set, how far each method is ahead of the one at zero."""
    hover = {"customdata": list(names), "hovertemplate": "%{customdata}: %{y:+.1f}"}
    traces = [
        style.dots(
            np.arange(len(names)), values, name, COLOURS[name], 10, marker={"symbol": mark}, **hover
        )
        for (name, values), mark in zip(ahead.items(), style.SYMBOLS, strict=False)
    ]
    zero = style.level(0, style.AFTER, "", "solid") | {"layer": "below"}
    return style.figure(
        traces, 370, xaxis=_sets_axis(names), yaxis=style.axis(title), shapes=[zero]
    )


def by_set(
    names: Sequence[str],
    average: Sequence[float],
    sif: Sequence[float],
    labels: Sequence[str],
    rival: Mapping[str, Sequence[float]],
    title: str,
) -> style.Figure:
    """For each set, a line from the plain average to another method."""
    at = list(range(len(names)))
    hover = {"customdata": list(names), "hovertemplate": "%{customdata}: %{y:.1f}"}
    stems = style.line(
        [i for i in at for _ in range(3)],
        [y for pair in zip(average, sif, strict=True) for y in (*pair, None)],
        "",
        style.FAINT,
        showlegend=False,
        hoverinfo="skip",
    )
    traces = [
        stems,
        style.dots(at, average, labels[0], style.BEFORE, 10, **hover),
        style.dots(at, sif, labels[1], style.AFTER, 12, **hover),
    ]
    for name, values in rival.items():
        ring = {"symbol": "diamond-open", "line": {"width": 2}}
        traces.append(
            style.dots(at, values, f"published {name}", style.WORD2VEC, 11, marker=ring, **hover)
        )
    return style.figure(
        traces,
        390,
        xaxis=_sets_axis(names),
        yaxis=score_axis(title, [*average, *sif]),
    )


def variants_by_year(
    years: Sequence[str],
    ours: Mapping[str, Sequence[float]],
    published: Mapping[str, Sequence[float]],
    whose: str,
    title: str,
) -> style.Figure:
    """Four bars a year, with a mark at each published figure. Without ours, the published alone."""
    traces, marks = [], []
    for i, (name, values) in enumerate((ours or published).items()):
        at, colour = np.arange(len(years)) + 0.21 * (i - 1.5), style.METHODS[name]
        look = {
            "color": colour if ours else style.tint(colour),
            "line": {"color": colour, "width": 1.5},
        }
        inside = {"textposition": "inside", "insidetextanchor": "start", "textangle": 0}
        inside |= {"textfont": {"size": 14, "color": "#000000", "weight": 700}} if ours else {}
        inside |= {"constraintext": "inside", "hoverinfo": "y+name", "yhoverformat": ".1f"}
        text = [signed(value, 0) for value in values] if ours else None
        bar = style.bars(values, colour, text, x=at, width=0.19, **inside)
        traces.append(bar | {"marker": look, "name": name, "showlegend": True})
        marks += list(zip(at, published.get(name, ()), strict=False))
    if ours and published:
        ring = {"symbol": "diamond", "line": {"color": "#141A24", "width": 1.5}}
        x, y = zip(*marks, strict=True)
        traces.append(style.dots(x, y, whose, "#FFFFFF", 10, marker=ring, hovertemplate="%{y:.1f}"))
    scores = [value for values in ours.values() for value in values]
    return style.figure(
        traces,
        380,
        xaxis=style.named_axis(years, autotickangles=[0, -40, -90]),
        yaxis=score_axis(title, scores, np.nanmax([85, *scores])),
        barmode="overlay",
        uniformtext={"mode": "hide", "minsize": 11},
    )


def predicted_against_scores(
    scores: np.ndarray,
    cosines: np.ndarray,
    hover: Sequence[str],
    worst: np.ndarray,
    title: str,
) -> style.Figure:
    """`worst` holds (score, cosine) of the pairs to number."""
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
    numbers = [  # each in a direction of its own, as the worst pairs often lie together
        {"x": x, "y": y, "ax": 30 * np.sin(turn), "ay": 30 * np.cos(turn), "text": f"<b>{rank}</b>"}
        | {"font": {"color": "#141A24", "size": 13}, "bgcolor": style.MARK, "borderpad": 2}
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
