"""The page's charts. Grey is a model as it comes."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from sif_core.analysis import tables
from sif_core.base.findings import fill
from sif_core.base.wording import percent, signed
from sif_core.neural.models import MODELS
from sif_core.report.charts import style
from sif_core.report.charts.chart import Chart
from sif_core.report.charts.word_bars import Bars, word_bars
from sif_paper.today import WORDS, Contrast, Score, SearchScore, Study
from sif_ui.features.today.figures import EDGES, Contrasted, Removed
from sif_ui.features.today.findings import cosine_text, duration

STEP_COLOURS = style.METHODS | {"abtt": style.C0}
AS_IT_COMES = "As it comes"
TaskScores = Mapping[str, Mapping[str, Score | SearchScore]]  # by model, then by method
_CENTRES = ((EDGES[1:] + EDGES[:-1]) / 2).round(2)
_LEGEND = style.LEGEND | {"itemclick": False, "itemdoubleclick": False}


def contrasts(pairs: Sequence[Contrast], same_meaning: bool, *methods: Contrasted) -> Chart:
    """The pairs of one kind, with SIF's cosine and the transformer's."""
    pairs, bars = [pair for pair in pairs if pair.same_meaning == same_meaning], {}
    columns: dict[str, Any] = {
        "first": [p.first for p in pairs],
        "second": [p.second for p in pairs],
    }
    for each, colour in zip(methods, (style.AFTER, style.WORD2VEC), strict=True):
        columns[each.name] = [each.cosines[pair.kind] for pair in pairs]
        columns[mark := f"{each.name}, different topics"] = each.unrelated
        bars[each.name] = Bars(colour, cosine_text, mark=mark)
    name, should = ("same", "high") if same_meaning else ("different", "lower")
    return Chart(
        name,
        f"{name.capitalize()} meaning: the cosine should be {should}",
        tables.table("kind", [pair.kind for pair in pairs], columns),
        partial(word_bars, bars=bars, notes=["first", "second"]),
    )


def ridges(rows: Sequence[Removed], after: str) -> Chart:
    found = [
        {"model": row.label, "embeddings": side, "c₀'s share": row.share, "mean": spread.mean}
        | {f"pairs near {x:z.2f}": n for x, n in zip(_CENTRES, spread.counts, strict=True)}
        for row in rows
        for side, spread in ((AS_IT_COMES, row.before), (after, row.after))
    ]
    title = "Each model's cosines of unrelated sentences, before and after"
    return Chart("ridges", title, pd.DataFrame(found).set_index("model"), _ridges)


def _ridges(table: pd.DataFrame) -> style.Figure:
    """Two histograms a model, each scaled to the same height, with its mean written above it."""
    colours = dict(zip(table["embeddings"], (style.BEFORE, style.AFTER), strict=False))
    traces = [
        style.dots([None], [None], name, colour, 14, marker={"symbol": "square"})
        for name, colour in colours.items()
    ]
    notes, axes, models = [], {}, table.index.unique()
    for i, model in enumerate(models):
        y, sides = f"y{i + 1}" if i else "y", table.loc[model]
        histograms = sides.filter(like="pairs near").to_numpy()
        for (name, colour), counts in zip(colours.items(), histograms, strict=True):
            heights = (counts / counts.max()).round(3)
            look = {"line": {"color": colour, "width": 1.5}, "showlegend": False, "yaxis": y}
            look |= {"fill": "tozeroy", "fillcolor": style.tint(colour, 0.4), "hoverinfo": "skip"}
            traces.append(style.line(_CENTRES, heights, f"{model}: {name}", colour) | look)
        before, after = sides["mean"]
        texts = [(before, signed(before)), (after, signed(after))]
        if abs(before - after) < 0.3:
            texts = [(after, f"{signed(before)} → {signed(after)}")]
        notes += [_note(at, 1.25, text, yref=y) for at, text in texts]
        share = percent(sides["c₀'s share"].iloc[0])
        axes[y.replace("y", "yaxis")] = style.axis(
            domain=[1 - (i + 1) / len(models), 1 - i / len(models)],
            range=[-0.05, 1.65],
            tickvals=[0.5],
            ticktext=[f"<b>{model}</b><br>c₀: {share}"],
            tickfont={"size": 14},
            showgrid=False,
        )
    across = style.axis("cosine between unrelated sentences", range=[-1, 1.1], dtick=0.5, anchor=y)
    return style.figure(traces, 400, xaxis=across, annotations=notes, legend=_LEGEND, **axes)


def _note(x: float, y: float, text: str, **options: object) -> dict[str, object]:
    return {"x": x, "y": y, "text": text, "showarrow": False, "font": {"size": 14}} | options


def _kind(code: str) -> str:
    if code == WORDS:
        return "word vectors"
    return "trained on pairs" if MODELS[code].trained_on_pairs else "language model"


def steps_table(study: Study, scores: TaskScores, step: str, name: str) -> pd.DataFrame:
    """`name` is the step's."""
    rows = [
        {
            "model": study.models[code].label,
            "kind": _kind(code),
            AS_IT_COMES: each["average"].points,
        }
        | {
            name: end.points,
            "change": end.gain,
            "low": end.low,
            "high": end.high,
            "effect": end.effect,
        }
        for code, each in scores.items()
        for end in [each[step]]
    ]
    return pd.DataFrame(rows).set_index("model")


def arrows(table: pd.DataFrame, step: str, measure: str) -> style.Figure:
    """A row a model: from its own score to its score after the step."""
    colour, name, traces, notes = STEP_COLOURS[step], table.columns[2], [], []
    for y, (_, start, end, gain, *_, effect) in enumerate(table.itertuples(index=False)):
        look = {"line": {"color": style.tint(colour, 0.45), "width": 7}, "showlegend": False}
        traces.append(style.line([start, end], [y, y], "", colour, hoverinfo="skip") | look)
        change = fill("{:change1}" if effect == "little" else "<b>{:change1}</b>", gain)
        text = f"{start:.1f} → {end:.1f} ({change})"
        notes.append(_note(float(np.clip((start + end) / 2, 38, 68)), y - 0.38, text))
    rows, ring = list(range(len(table))), {"symbol": "circle-open", "line": {"width": 3}}
    interval = partial(fill, "95% interval: {:change1} to {:change1}")
    intervals = list(map(interval, table["low"], table["high"]))
    traces.append(style.dots(table[AS_IT_COMES], rows, AS_IT_COMES, style.BEFORE, 17, marker=ring))
    traces.append(style.dots(table[name], rows, name, colour, 15, text=intervals, hoverinfo="text"))
    names = [f"<b>{model}</b><br>{kind}" for model, kind in table["kind"].items()]
    across = style.axis(measure, range=[8, 98], showgrid=True, dtick=20)
    down = style.named_axis(names, range=[len(rows) - 0.6, -0.7], ticktext=names)
    return style.figure(traces, 330, xaxis=across, yaxis=down, annotations=notes, legend=_LEGEND)


def accuracy_against_cost(study: Study) -> Chart:
    """Every model as it comes, and with SIF's two steps where they help."""
    rows = [
        (name, score.spearman, 1e3 * score.seconds)
        for each in study.models.values()
        for method, name in (("average", each.label), ("WR", f"{each.label} + SIF"))
        if (score := each.scores[method]).effect == "helps" or method == "average"
    ]
    table = pd.DataFrame(rows, columns=["method", "Spearman's ρ × 100", "ms a sentence"])
    title = "Benchmark score against CPU time, for each method"
    return Chart("cost", title, table.set_index("method"), _accuracy_against_cost)


def _accuracy_against_cost(table: pd.DataFrame) -> style.Figure:
    traces, notes = [], []
    for name, y, x in table.itertuples():
        side = 1 if name.startswith(("GloVe", "E5")) else -1  # so that no two names overlap
        place = {"xanchor": "left" if side > 0 else "right", "xshift": 10 * side}
        colour = style.AFTER if name.endswith("SIF") else style.BEFORE
        hover = f"{y:.1f}, in {duration(x / 1e3)} a sentence"
        traces.append(style.dots([x], [y], name, colour, 15, text=[hover], hoverinfo="text"))
        notes.append(_note(np.log10(x), y, f"{name} <b>{y:.0f}</b>", **place))
    ticks = [0.01, 0.1, 1, 10, 100]
    marks = {"tickvals": ticks, "ticktext": [duration(ms / 1e3) for ms in ticks], "showgrid": True}
    across = style.log_axis("CPU time a sentence, on one thread", 0.005, 150, **marks)
    up = style.axis(table.columns[0], range=[20, 95])
    return style.figure(traces, 400, xaxis=across, yaxis=up, annotations=notes, showlegend=False)
