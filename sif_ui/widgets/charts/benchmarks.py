"""Our correlations beside the published ones. Ours are filled; the published are hollow."""

from collections.abc import Mapping, Sequence

import numpy as np

from sif_ui.text import for_chart, for_hover, signed
from sif_ui.widgets.charts import style

Curve = Mapping[float, float]


def _score_axis(title: str, values: Sequence[float], high: float = 100) -> dict[str, object]:
    return style.axis(title, range=[np.nanmin([0, *values]) * 1.3, high])


def score_bars(
    scores: Mapping[str, float],
    colours: Mapping[str, str],
    title: str,
    *,
    hollow: Sequence[str] = (),
    intervals: Mapping[str, tuple[float, float]] | None = None,
    digits: int = 1,
    height: int = 380,
) -> style.Figure:
    """One bar a method, with its figure and, if given, its interval."""
    names, values = list(scores), np.array(list(scores.values()))
    edges = [colours.get(name, style.BEFORE) for name in names]
    fills = [
        style.tint(edge) if name in hollow else edge
        for name, edge in zip(names, edges, strict=True)
    ]
    low, high = np.array([(intervals or {}).get(name, (scores[name],) * 2) for name in names]).T
    bar = style.bars(values, fills, None, True, width=min(0.72, 0.1 * len(names)))
    bar["marker"]["line"] = {"color": edges, "width": 1.5}
    if intervals:
        bar["error_x"] = {
            "array": high - values,
            "arrayminus": values - low,
            "color": style.MARK,
            "thickness": 2,
        }
    figures = style.dots(
        np.nan_to_num(np.fmax(high, 0)) + 1,
        list(range(len(names))),
        "figures",
        style.BEFORE,
        mode="text",
        text=[signed(value, digits) for value in values],
        textposition="middle right",
        textfont={"size": 14},
        cliponaxis=False,
        hoverinfo="skip",
    )
    return style.figure(
        [bar, figures],
        height,
        xaxis=_score_axis(title, low, 104),
        yaxis=style.named_axis(names, down=True),
        margin={"l": 110, "r": 24, "t": 4, "b": 8},
        showlegend=False,
    )


def by_set(
    names: Sequence[str],
    average: Sequence[float],
    sif: Sequence[float],
    rival: Mapping[str, Sequence[float]],
    prefix: str,
    title: str,
) -> style.Figure:
    """For each set, a line from the plain average to WR."""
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
        style.dots(at, average, f"{prefix} average", style.BEFORE, 10, **hover),
        style.dots(at, sif, f"{prefix} WR", style.AFTER, 12, **hover),
    ]
    for name, values in rival.items():
        ring = {"symbol": "diamond-open", "line": {"width": 2}}
        traces.append(
            style.dots(at, values, f"published {name}", style.WORD2VEC, 11, marker=ring, **hover)
        )
    return style.figure(
        traces,
        390,
        xaxis=style.named_axis(names, autotickangles=[-40, -90], tickfont={"size": 12}),
        yaxis=_score_axis(title, [*average, *sif]),
    )


def variants_by_year(
    years: Sequence[str],
    ours: Mapping[str, Sequence[float]],
    published: Mapping[str, Sequence[float]],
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
        inside |= {"textfont": {"size": 14, "color": "#FFFFFF", "weight": 700}} if ours else {}
        bar = style.bars(values, colour, [signed(v, 0) for v in values], x=at, width=0.19, **inside)
        traces.append(
            bar
            | {"marker": look, "name": name if ours else f"published {name}", "showlegend": True}
        )
        marks += list(zip(at, published[name], strict=True))
    if ours:
        ring = {"symbol": "diamond", "line": {"color": "#141A24", "width": 1.5}}
        x, y = zip(*marks, strict=True)
        traces.append(
            style.dots(
                x, y, "published, GloVe", "#FFFFFF", 10, marker=ring, hovertemplate="%{y:.1f}"
            )
        )
    scores = [value for values in ours.values() for value in values]
    return style.figure(
        traces,
        380,
        xaxis=style.named_axis(years),
        yaxis=_score_axis(title, scores, 85),
        barmode="overlay",
    )


def sweep(
    curves: Mapping[str, Curve],
    colours: Mapping[str, str],
    x_axis: dict[str, object],
    title: str,
    shapes: Sequence[dict[str, object]] = (),
    height: int = 370,
) -> style.Figure:
    traces = []
    for i, (name, curve) in enumerate(curves.items()):
        colour = colours.get(name, style.LABELS[i % len(style.LABELS)])
        marker = {"size": 8, "symbol": style.SYMBOLS[i % len(style.SYMBOLS)]}
        points = {"mode": "lines+markers", "marker": marker, "hovertemplate": "%{x}: %{y:.3~f}"}
        traces.append(
            style.line(list(curve), list(curve.values()), for_chart(name), colour, **points)
        )
    return style.figure(
        traces,
        height,
        xaxis=x_axis,
        yaxis=style.axis(title),
        shapes=list(shapes),
        legend=style.LEGEND | {"y": 1.08},
        showlegend=len(curves) > 1,
    )


def predicted_against_scores(
    scores: np.ndarray,
    cosines: np.ndarray,
    texts: Sequence[tuple[str, str]],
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
        customdata=[f"{for_hover(left)}<br>{for_hover(right)}" for left, right in texts],
        hovertemplate="%{customdata}<br><b>score %{x}, cosine %{y:.2f}</b><extra></extra>",
    )
    ranks = {
        "mode": "markers+text",
        "text": [str(i + 1) for i in range(len(worst))],
        "textfont": {"color": "#141A24", "size": 12},
    }
    return style.figure(
        [
            points,
            style.dots(
                worst[:, 0],
                worst[:, 1],
                "most wrong",
                style.MARK,
                18,
                hoverinfo="skip",
                cliponaxis=False,
                **ranks,
            ),
        ],
        370,
        xaxis=style.axis(title),
        yaxis=style.axis("cosine", range=[-1.05, 1.08]),
        showlegend=False,
    )
