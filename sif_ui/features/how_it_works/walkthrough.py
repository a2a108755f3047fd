"""The geometry of removal, and SIF's weight beside IDF."""

from collections.abc import Sequence

import numpy as np

from sif_core.method.algorithm import sif_weight
from sif_core.wording import scientific
from sif_ui.text import for_chart
from sif_ui.widgets.charts import style
from sif_ui.widgets.charts.words import P_RANGE


def removal(along: float, left: float, others: np.ndarray, *, removed: bool) -> style.Figure:
    """The plane through c₀ and one sentence vector, in which lengths and angles are true.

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
        traces.append(style.arrow((0, left), "minus its part along c₀", style.C0, tip, 3))
        traces.append(style.arrow((0, left), "what is left", style.AFTER, width=5))
    else:
        traces.append(style.arrow((along, 0), "its part along c₀", style.C0))
    frame = {"zeroline": True, "zerolinecolor": style.FAINT, "showgrid": False}
    farthest = max(0, along, *others[:, 0])
    across = [min(0, along) - 0.2 * reach, farthest + 0.2 * reach]
    return style.figure(
        traces,
        350,
        xaxis=style.axis("along c₀", range=across, **frame),
        yaxis=style.axis(
            "at right angles to c₀",
            range=[-0.3 * reach, left + 0.15 * reach],
            scaleanchor="x",
            **frame,
        ),
    )


def idf_and_sif(p: np.ndarray, idf: np.ndarray, words: Sequence[str], a: float) -> style.Figure:
    """`idf` is scaled to 0…1."""
    grid = np.geomspace(*P_RANGE, 120)
    points = style.dots(
        p,
        idf,
        "each word's IDF, scaled",
        style.TFIDF,
        8,
        marker={"symbol": "diamond", "opacity": 0.6},
        customdata=[for_chart(word) for word in words],
        hovertemplate="%{customdata}: %{y:.2f}<extra></extra>",
    )
    return style.figure(
        [
            points,
            style.line(
                grid,
                sif_weight(grid, a),
                f"SIF, a = {scientific(a)}",
                style.WEIGHTS,
                hoverinfo="skip",
            ),
        ],
        350,
        xaxis=style.log_axis("p(w): rare words ← → common words", *P_RANGE),
        yaxis=style.axis("weight", range=[-0.03, 1.08]),
    )
