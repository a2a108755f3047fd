"""Learning curves, and how far weights moved."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd

from sif_core.report.charts import style
from sif_core.report.charts.chart import Chart
from sif_paper.runs import Moved, Runs
from sif_ui.charts.scores import LEGEND

NOW, STORED = "now", "stored, GloVe"
START, LEARNED = "SIF's weight", "learned"


def learning_curve(
    scores: Sequence[float], stored: Runs | None, epochs: int, measure: str
) -> Chart:
    """The development score after each epoch: of this run, and of the stored runs."""
    curves = {NOW: pd.Series(scores, range(1, len(scores) + 1), float)}
    if stored:
        mean = np.mean([run.curve for run in stored.each], axis=0)
        curves[STORED] = pd.Series(mean, range(1, len(mean) + 1))
    table = pd.DataFrame(curves, pd.RangeIndex(1, epochs + 1, name="epoch"))
    title = "The development score after each epoch"
    return Chart("curve", title, table, partial(_learning_curve, measure=measure))


def _learning_curve(table: pd.DataFrame, measure: str) -> style.Figure:
    look = {"mode": "lines+markers", "hovertemplate": "epoch %{x}: %{y:.1f}<extra></extra>"}
    span = table[STORED].max() + np.array([-8, 3]) if STORED in table else [0, 100]
    return style.figure(
        style.lines(
            table, [(style.AFTER, "solid"), (style.BEFORE, "dot")], showlegend=True, **look
        ),
        300,
        xaxis=style.axis("epoch", range=[0.5, len(table) + 0.5], dtick=1),
        yaxis=style.axis(measure, autorangeoptions={"include": span}),
    )


def moved_weights(verb: str, moved: Sequence[Moved], limits: tuple[float, float]) -> Chart:
    table = pd.DataFrame(moved, columns=["word", START, LEARNED]).set_index("word")
    title = f"Learned weights that {verb} most"
    return Chart(verb, title, table, partial(_moved_weights, limits=limits))


def _moved_weights(table: pd.DataFrame, limits: tuple[float, float]) -> style.Figure:
    """A row for each word, with a line from its SIF weight to its learned weight."""
    before, after = table[START], table[LEARNED]
    rows, hover = np.arange(len(table)), {"hovertemplate": "%{x:.3g}"}
    joins = [
        {"type": "line", "x0": start, "x1": end, "y0": row, "y1": row, "layer": "below"}
        | {"line": {"color": style.tint(style.WEIGHTS, 0.45), "width": 3}}
        for row, start, end in zip(rows, before, after, strict=True)
    ]
    sides = np.where(after > before, "middle right", "middle left")
    written = {"mode": "markers+text", "textposition": sides, "textfont": {"size": 13}}
    text = [f"{weight:.2g}" for weight in after]
    return style.figure(
        [
            style.dots(before, rows, START, style.BEFORE, **hover),
            style.dots(after, rows, LEARNED, style.WEIGHTS, 11, text=text, **written, **hover),
        ],
        90 + 21 * len(table),
        xaxis=style.log_axis("weight", *limits, exponentformat="none"),
        yaxis=style.named_axis(list(table.index), down=True),
        shapes=joins,
        margin={"t": 34},
        legend=LEGEND,
    )
