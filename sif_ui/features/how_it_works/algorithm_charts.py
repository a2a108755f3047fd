"""Pictures of Algorithm 1: removal, training, and a correlation."""

from collections.abc import Sequence

import numpy as np

from sif_ui.widgets.charts import style


def removal(along: float, left: float, others: np.ndarray, *, removed: bool) -> style.Figure:
    """The plane through u and one sentence vector, in which lengths and angles are true.

    `others` holds the other sentences' shadows on that plane.
    """
    reach = float(np.hypot(along, left)) or 1.0
    shown = others * [0, 1] if removed else others
    tip = (along, left)
    traces = [
        style.dots(shown[:, 0], shown[:, 1], "other sentences", style.FAINT, 9, hoverinfo="skip"),
        style.line(
            [0, along, along],
            [left, left, 0],
            "",
            style.FAINT,
            "dot",
            showlegend=False,
            hoverinfo="skip",
        ),
        style.arrow(tip, "the average", style.WEIGHTS, opacity=0.5 if removed else 1),
    ]
    if removed:
        traces.append(style.arrow((0, left), "minus its part along u", style.C0, tip, 3))
        traces.append(style.arrow((0, left), "what is left", style.AFTER, width=5))
    else:
        traces.append(style.arrow((along, 0), "its part along u", style.C0))
    frame = {"zeroline": True, "zerolinecolor": style.FAINT, "showgrid": False}
    farthest = max(0, along, *others[:, 0])
    across = [min(0, along) - 0.2 * reach, farthest + 0.2 * reach]
    return style.figure(
        traces,
        300,
        xaxis=style.axis("along u", range=across, **frame),
        yaxis=style.axis(
            "at right angles to u",
            range=[-0.3 * reach, left + 0.15 * reach],
            scaleanchor="x",
            **frame,
        ),
    )


def training(agreement: np.ndarray) -> style.Figure:
    curve = style.line(np.arange(len(agreement)), agreement.round(4), "|cosine| to u", style.C0)
    return style.figure(
        [curve],
        290,
        xaxis=style.axis("steps of gradient descent"),
        yaxis=style.axis("decoder's |cosine| to u", range=[0, 1.05]),
    )


def pearson(
    x: np.ndarray, y: np.ndarray, titles: tuple[str, str], hover: Sequence[str]
) -> style.Figure:
    """The pairs behind an r. Their means cut the plane into quarters that raise it or lower it."""
    agree, traces = (x - x.mean()) * (y - y.mean()) >= 0, []
    for name, which, colour, symbol in (
        ("adds to r", agree, style.AFTER, "circle"),
        ("takes from r", ~agree, style.C0, "x"),
    ):
        options = {
            "marker": {"symbol": symbol, "opacity": 0.7},
            "customdata": [text for text, kept in zip(hover, which, strict=True) if kept],
            "hovertemplate": "%{customdata}<br>%{x:.2f}, %{y:.2f}<extra></extra>",
        }
        traces.append(style.dots(x[which].round(5), y[which].round(5), name, colour, 8, **options))
    if np.ptp(x):
        ends = np.array([x.min(), x.max()])
        fitted = y.mean() + (ends - x.mean()) * np.cov(x, y)[0, 1] / x.var(ddof=1)
        traces.append(style.line(ends, fitted, "best line", style.BEFORE, hoverinfo="skip"))
    return style.figure(
        traces,
        300,
        xaxis=style.axis(titles[0], showgrid=False),
        yaxis=style.axis(titles[1], showgrid=False),
        shapes=[style.upright(x.mean(), style.BEFORE), style.level(y.mean(), style.BEFORE, "")],
        showlegend=True,
    )
