"""Our scores beside the paper's, learning curves, and how far weights moved."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from sif_core.wording import signed
from sif_paper.runs import Moved, Runs
from sif_ui.text import for_chart
from sif_ui.widgets.charts import style

# Placed relative to the whole chart, because long names leave the plot too narrow for a legend.
_LEGEND = style.LEGEND | {"xref": "container", "yref": "container", "y": 1, "yanchor": "top"}


def _figures(x: Sequence[float], y: Any, values: Sequence[float]) -> style.Trace:
    """Each value as text, to the right of x."""
    text = [f"\u2002{signed(value, 1)}" for value in values]
    look = {"mode": "text", "textposition": "middle right", "textfont": {"size": 13}}
    quiet = {"cliponaxis": False, "hoverinfo": "skip", "showlegend": False}
    return style.dots(x, y, "figures", style.BEFORE, 10, text=text, **look, **quiet)


def beside_published(
    ours: Mapping[str, tuple[float, tuple[float, float]]],
    theirs: Sequence[float],
    title: str,
    limits: tuple[float, float],
    height: int,
) -> style.Figure:
    """A row for each name: our mean with its range over the seeds, and the published figure."""
    means, spans = zip(*ours.values(), strict=True)
    rows, (low, high) = np.arange(len(ours)), np.transpose(spans)
    above, below = rows - 0.21, rows + 0.21
    hollow = {"symbol": "diamond-open", "line": {"width": 2}}
    whiskers = {"array": high - means, "arrayminus": means - low, "color": style.AFTER, "width": 4}
    hover = {"hovertemplate": "%{x:.2f}"}
    traces = [
        style.dots(means, above, "ours", style.AFTER, 10, error_x=whiskers, **hover),
        style.dots(theirs, below, "published", style.BEFORE, 9, marker=hollow, **hover),
        _figures([*high, *theirs], [*above, *below], [*means, *theirs]),
    ]
    return style.figure(
        traces,
        height,
        xaxis=style.axis(title, range=limits, zeroline=True, zerolinecolor=style.BEFORE),
        yaxis=style.named_axis(list(ours), down=True),
        shapes=[style.level(row + 0.5, style.FAINT, "", "solid") for row in rows[:-1]],
        margin={"r": 24, "t": 34},
        legend=_LEGEND,
    )


def learning_curve(
    scores: Sequence[float], stored: Runs | None, epochs: int, title: str
) -> style.Figure:
    """The development score after each epoch: of this run, and of the stored runs."""
    look = {"mode": "lines+markers", "hovertemplate": "epoch %{x}: %{y:.1f}<extra></extra>"}

    def line(curve: Sequence[float], name: str, colour: str, dash: str) -> style.Trace:
        at = np.arange(1, len(curve) + 1)
        return style.line(at, curve, name, colour, dash, showlegend=True, **look)

    traces, span = [line(scores, "now", style.AFTER, "solid")], np.array([0, 100])
    if stored:
        mean = np.mean([run.curve for run in stored.each], axis=0)
        traces.append(line(mean, "stored, GloVe", style.BEFORE, "dot"))
        span = mean.max() + np.array([-8, 3])
    return style.figure(
        traces,
        300,
        xaxis=style.axis("epoch", range=[0.5, epochs + 0.5], dtick=1),
        yaxis=style.axis(title, autorangeoptions={"include": span}),
    )


def moved_weights(moved: Sequence[Moved], limits: tuple[float, float]) -> style.Figure:
    """A row for each word, with a line from its SIF weight to its learned weight."""
    words, before, after = zip(*moved, strict=True)
    rows, hover = np.arange(len(moved)), {"hovertemplate": "%{x:.3g}"}
    joins = [
        {"type": "line", "x0": m.before, "x1": m.after, "y0": row, "y1": row, "layer": "below"}
        | {"line": {"color": style.tint(style.WEIGHTS, 0.45), "width": 3}}
        for row, m in enumerate(moved)
    ]
    sides = ["middle right" if m.after > m.before else "middle left" for m in moved]
    written = {"mode": "markers+text", "textposition": sides, "textfont": {"size": 13}}
    text = [for_chart(f"{weight:.2g}") for weight in after]
    return style.figure(
        [
            style.dots(before, rows, "SIF's weight", style.BEFORE, **hover),
            style.dots(after, rows, "learned", style.WEIGHTS, 11, text=text, **written, **hover),
        ],
        90 + 21 * len(moved),
        xaxis=style.log_axis("weight", *limits, exponentformat="none"),
        yaxis=style.named_axis(words, down=True),
        shapes=joins,
        margin={"t": 34},
        legend=_LEGEND,
    )
