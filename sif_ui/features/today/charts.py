"""The page's charts. Grey is a model as it comes."""

from collections.abc import Mapping, Sequence
from html import escape

import numpy as np

from sif_core.findings import fill
from sif_core.neural.models import MODELS
from sif_core.wording import percent, signed
from sif_paper.today import WORDS, Contrast, Score, SearchScore, Study
from sif_ui.features.today.figures import EDGES, Contrasted, Removed
from sif_ui.features.today.findings import cosine_text, duration
from sif_ui.widgets.charts import style

STEP_COLOURS = style.METHODS | {"abtt": style.C0}
AS_IT_COMES = "As it comes"
TaskScores = Mapping[str, Mapping[str, Score | SearchScore]]  # by model, then by method
_LEGEND = style.LEGEND | {"itemclick": False, "itemdoubleclick": False}


def contrast_table(pairs: Sequence[Contrast], sif: Contrasted, model: Contrasted) -> str:
    """HTML, as the sentences must wrap: a row a pair, with a bar for each method."""

    def bar(each: Contrasted, kind: str, colour: str) -> str:
        cosine = each.cosines[kind]
        return (
            f"<td><div><u><i style='width:{max(0, cosine):.1%};background:{colour}'></i>"
            f"<s style='left:{max(0, each.unrelated):.1%}'></s></u>"
            f"<b>{cosine_text(cosine)}</b></div></td>"
        )

    names = "".join(f"<th scope='col'>{escape(each.name)}</th>" for each in (sif, model))
    html = ""
    for same, title in ((True, "Same meaning"), (False, "Different meaning")):
        should = f"<small>: the cosine should be {'high' if same else 'lower'}</small>"
        html += f"<tr class='head'><th scope='col'>{title}{should}</th>{names}</tr>"
        html += "".join(
            f"<tr><td><div><em>{escape(pair.kind)}</em> <p><span>{escape(pair.first)}</span> "
            f"<span>{escape(pair.second)}</span></p></div></td>"
            f"{bar(sif, pair.kind, style.AFTER)}{bar(model, pair.kind, style.WORD2VEC)}</tr>"
            for pair in pairs
            if pair.same_meaning == same
        )
    key = "<s></s> that method's mean cosine between sentences on different topics"
    return f"<table class='sif-contrasts'>{html}</table><p class='sif-contrasts-key'>{key}</p>"


def ridges(rows: Sequence[Removed], after: str) -> style.Figure:
    """Two histograms a model, each scaled to the same height, with its mean written above it."""
    x, colours = (EDGES[1:] + EDGES[:-1]) / 2, {AS_IT_COMES: style.BEFORE, after: style.AFTER}
    traces = [
        style.dots([None], [None], name, colour, 14, marker={"symbol": "square"})
        for name, colour in colours.items()
    ]
    notes, axes = [], {}
    for i, row in enumerate(rows):
        y = f"y{i + 1}" if i else "y"
        for (name, colour), spread in zip(colours.items(), (row.before, row.after), strict=True):
            heights = (spread.counts / spread.counts.max()).round(3)
            look = {"line": {"color": colour, "width": 1.5}, "showlegend": False, "yaxis": y}
            look |= {"fill": "tozeroy", "fillcolor": style.tint(colour, 0.4), "hoverinfo": "skip"}
            traces.append(style.line(x.round(2), heights, f"{row.label}: {name}", colour) | look)
        close = abs(row.before.mean - row.after.mean) < 0.3
        texts = [(row.after.mean, f"{signed(row.before.mean)} → {signed(row.after.mean)}")]
        apart = [(each.mean, signed(each.mean)) for each in (row.before, row.after)]
        notes += [_note(at, 1.25, text, yref=y) for at, text in (texts if close else apart)]
        axes[y.replace("y", "yaxis")] = style.axis(
            domain=[1 - (i + 1) / len(rows), 1 - i / len(rows)],
            range=[-0.05, 1.65],
            tickvals=[0.4999],  # no height equals it, so a saved CSV never takes one for the name
            ticktext=[f"<b>{row.label}</b><br>c₀: {percent(row.share)}"],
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


def arrows(study: Study, scores: TaskScores, step: str, name: str, title: str) -> style.Figure:
    """A row a model: from its own score to its score after the step."""
    colour, traces, notes = STEP_COLOURS[step], [], []
    before = [each["average"].points for each in scores.values()]
    after = [each[step] for each in scores.values()]
    for y, (start, end) in enumerate(zip(before, after, strict=True)):
        look = {"line": {"color": style.tint(colour, 0.45), "width": 7}, "showlegend": False}
        traces.append(style.line([start, end.points], [y, y], "", colour, hoverinfo="skip") | look)
        gain = fill("{:change1}" if end.effect == "little" else "<b>{:change1}</b>", end.gain)
        text = f"{start:.1f} → {end.points:.1f} ({gain})"
        notes.append(_note(float(np.clip((start + end.points) / 2, 38, 68)), y - 0.38, text))
    rows, ring = list(range(len(after))), {"symbol": "circle-open", "line": {"width": 3}}
    intervals = [fill("95% interval: {0.low:change1} to {0.high:change1}", each) for each in after]
    ends = [each.points for each in after]
    traces.append(style.dots(before, rows, AS_IT_COMES, style.BEFORE, 17, marker=ring))
    traces.append(style.dots(ends, rows, name, colour, 15, text=intervals, hoverinfo="text"))
    names = [f"<b>{each.label}</b><br>{_kind(code)}" for code, each in study.models.items()]
    across = style.axis(title, range=[8, 98], showgrid=True, dtick=20)
    down = style.named_axis(names, range=[len(rows) - 0.6, -0.7], ticktext=names)
    return style.figure(traces, 330, xaxis=across, yaxis=down, annotations=notes, legend=_LEGEND)


def accuracy_against_cost(study: Study) -> style.Figure:
    """Every model as it comes, and with SIF's two steps where they help. Each dot is named."""
    traces, notes = [], []
    for code, each in study.models.items():
        side = 1 if code in (WORDS, "e5") else -1  # so that no two names overlap
        place = {"xanchor": "left" if side > 0 else "right", "xshift": 10 * side}
        for method, name in (("average", each.label), ("WR", f"{each.label} + SIF")):
            score = each.scores[method]
            if method == "WR" and score.effect != "helps":
                continue
            hover = f"{score.spearman:.1f}, in {duration(score.seconds)} a sentence"
            x, y, colour = 1e3 * score.seconds, score.spearman, style.METHODS[method]
            traces.append(style.dots([x], [y], name, colour, 15, text=[hover], hoverinfo="text"))
            notes.append(_note(np.log10(x), y, f"{name} <b>{y:.0f}</b>", **place))
    ticks = [0.01, 0.1, 1, 10, 100]
    marks = {"tickvals": ticks, "ticktext": [duration(ms / 1e3) for ms in ticks], "showgrid": True}
    across = style.log_axis("CPU time a sentence, on one thread", 0.005, 150, **marks)
    up = style.axis("Spearman's ρ × 100", range=[20, 95])
    return style.figure(traces, 400, xaxis=across, yaxis=up, annotations=notes, showlegend=False)
