"""Figures that test the theory and the method: on simulated text, real text and rated pairs."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial

import numpy as np
import pandas as pd

from sif_core.analysis import tables
from sif_core.analysis.statistics import correlation
from sif_core.base.caching import cached
from sif_core.base.wording import scientific, signed
from sif_core.method.similarity import paired_cosines
from sif_core.pipeline.result import Result
from sif_core.report.charts import lens_figures, style
from sif_core.report.charts.text import for_chart
from sif_core.report.lens_charts import lens_charts
from sif_core.store.examples import example_pairs
from sif_paper import generative, hidden_words, laboratory, published, today, today_c0
from sif_paper.datasets import TWENTY
from sif_paper.hidden_words import Prediction
from sif_paper.laboratory import A_GRID, Outcome
from sif_ui.charts import scores as score_charts
from sif_ui.lesson.facts import PAPER_METHODS
from sif_ui.lesson.run import FigureInputs, Picture
from sif_ui.lesson.text import Say

_FEWEST_POINTS = 10  # for a correlation that is worth printing
_DASHES = {"average": "dot", "W": "dash", "R": "dashdot", "WR": "solid"}
_COMPARED = ("average", "w", "lstm", "r", "wr")
_COMPARISON = {1: "better", 0: "level", -1: "worse"}  # the endings of some labels' keys


@lru_cache(maxsize=32)
def _experiment(alpha: float, beta: float, length: int) -> Outcome:
    return laboratory.run(generative.simulate(generative.random_world(), alpha, beta, length))


def lab(say: Say, _: FigureInputs, alpha: float, beta: float, length: int) -> Picture:
    found = _experiment(alpha, beta, length)
    means = {
        say(f"variant_{name}"): rows.mean(axis=1).round(4) for name, rows in found.swept.items()
    }

    def draw(table: pd.DataFrame) -> style.Figure:
        # The scale spans at least 0.1, so that noise does not look like a result.
        low, high = table.min(axis=None), table.max(axis=None)
        middle, reach = (low + high) / 2, max(0.05, 0.6 * (high - low))
        return style.figure(
            style.lines(table, [(style.METHODS[name], _DASHES[name]) for name in found.swept]),
            320,
            xaxis=style.log_axis("a", A_GRID[0], A_GRID[-1]),
            yaxis=style.axis(say("cosine_to_truth"), range=[middle - reach, middle + reach]),
            shapes=[
                style.vertical_line(found.a, style.MARK, say("predicted_a"), "solid")
                | {"name": "mark"}
            ],
            legend=style.LEGEND | {"y": 1.1},
        )

    scores = {name: signed(each.mean(), 3) for name, each in found.at_theory.items()}
    measured = say("lab_scores", a=scientific(found.a), c0=signed(found.c0), **scores)
    signs = {say(f"variant_{name}"): found.against(name) for name in ("average", "W", "R")}
    worst = min(signs.values())
    rivals = say("comma").join(name for name, sign in signs.items() if sign == worst)
    verdict = f"lab_{_COMPARISON[worst]}" if found.recovers else "lab_nothing"
    return Picture([measured, say(verdict, rivals=rivals)], tables.table("a", A_GRID, means), draw)


@cached
def _prediction(result: Result) -> Prediction | None:
    sentences = hidden_words.rows_of(result.text.counts)
    return hidden_words.predict(sentences, result.vectors, result.p, result.weights)


def real(say: Say, run: FigureInputs) -> Picture:
    found = _prediction(run.result)
    if not found:
        return Picture([say("too_little_text", n=2 * hidden_words.FEWEST_SENTENCES)])
    bars = {
        say("frequency_alone"): (hidden_words.perplexity(found.frequency), style.BEFORE),
        say("discourse_alone"): (hidden_words.perplexity(found.discourse), style.C0),
        say("mixture"): (hidden_words.perplexity(found.mixture), style.AFTER),
    }
    remarks = real_verdicts(say, found)
    if run.result.inputs.frequencies.code == "corpus":
        remarks.append(say("counted_on_hidden_words"))
    return _bars(bars, say("perplexity"), ",.0f", remarks)


def real_verdicts(say: Say, found: Prediction) -> list[str]:
    return [
        say("real_fit", alpha=found.alpha, words=len(found.mixture), sentences=found.scored_on),
        say(f"than_frequency_{_COMPARISON[found.against(found.frequency)]}"),
        say(f"than_discourse_{_COMPARISON[found.against(found.discourse)]}"),
    ]


def _bars(
    bars: Mapping[str, tuple[float, str]], title: str, form: str, remarks: Sequence[str] = ()
) -> Picture:
    """Each bar is a value and a colour, under its name."""
    values, colours = zip(*bars.values(), strict=True)

    def draw(table: pd.DataFrame) -> style.Figure:
        text = [format(value, form) for value in table[title]]
        return style.figure(
            [style.bars(table[title], colours, text, True, textfont={"size": 15})],
            100 + 32 * len(table),
            xaxis=style.axis(title, range=[0, 1.5 * table[title].max()]),
            yaxis=style.named_axis(list(table.index), down=True),
        )

    return Picture(remarks, tables.table("model", list(bars), {title: values}), draw)


def z_spread(say: Say, run: FigureInputs) -> Picture:
    found = _prediction(run.result)
    if not found:
        return Picture([say("too_little_text", n=2 * hidden_words.FEWEST_SENTENCES)])
    if not found.length:
        return Picture([say("z_no_discourse")])
    groups = {say("real_sentences"): found.z_real, say("random_directions"): found.z_random}
    names, values = (
        [name for name, z in groups.items() for _ in z],
        np.concatenate([*groups.values()]),
    )
    table = tables.table("discourse", names, {say("z_over_median"): values.round(3)})
    (low, high), (least, most) = (np.percentile(z, [5, 95]) for z in groups.values())
    return Picture([say("z_range", low=low, high=high, least=least, most=most)], table, _z_figure)


def _z_figure(table: pd.DataFrame) -> style.Figure:
    (title,), colour = table.columns, style.tint(style.AFTER)
    traces = [
        style.dots(z[title], [row] * len(z), name, colour, 14, hoverinfo="skip")
        for row, (name, z) in enumerate(table.groupby("discourse", sort=False))
    ]
    x_axis = style.axis(title, type="log", tickvals=[2.0**i for i in range(-6, 7)])
    y_axis = style.named_axis(list(table.index.unique()), down=True)
    return style.figure(traces, 200, xaxis=x_axis, yaxis=y_axis, showlegend=False)


def pearson(say: Say, run: FigureInputs) -> Picture:
    pairs, cosines = example_pairs(), paired_cosines(*np.split(run.result.embed(), 2))
    kept = np.flatnonzero(np.isfinite(cosines))
    names = [f"{pairs.left[i]}\n{pairs.right[i]}" for i in kept]
    columns = {say("rating"): pairs.scores[kept], say("sif_cosine"): cosines[kept]}
    return correlation_picture(say, tables.table("pair", names, columns))


def correlation_picture(say: Say, table: pd.DataFrame) -> Picture:
    """The points behind the r of two columns."""
    x, y = table.to_numpy().T
    r = correlation(x, y) / 100
    if len(x) < _FEWEST_POINTS or math.isnan(r):
        return Picture([say("no_correlation")])
    return Picture([say("correlation", n=len(x), r=signed(r))], table, _quarters)


def _quarters(table: pd.DataFrame) -> style.Figure:
    """The two means cut the plane into quarters that raise r or lower it."""
    x, y = table.to_numpy(float).T
    colours = np.where((x - x.mean()) * (y - y.mean()) >= 0, style.AFTER, style.C0)
    hover = ["<br>".join(map(for_chart, name.split("\n"))) for name in table.index]
    look = {"customdata": hover, "hovertemplate": "%{customdata}<extra></extra>"}
    return style.figure(
        [style.dots(x.round(5), y.round(5), "", colours, 8, marker={"opacity": 0.7}, **look)],
        320,
        xaxis=style.axis(table.columns[0], showgrid=False),
        yaxis=style.axis(table.columns[1], showgrid=False),
        shapes=[
            style.vertical_line(x.mean(), style.BEFORE),
            style.horizontal_line(y.mean(), style.BEFORE, ""),
        ],
    )


def paper_results(say: Say, _: FigureInputs) -> Picture:
    means = {code: published.mean(TWENTY, PAPER_METHODS[code]) for code in _COMPARED}

    def draw(table: pd.DataFrame) -> style.Figure:
        figure = score_charts.figure(table, say("pearson_r"), published=say("published"))
        rival = style.vertical_line(means["lstm"], style.MARK, say("method_lstm"), "dash")
        figure["layout"]["shapes"].append(rival | {"name": "lstm", "layer": "below"})
        return figure | {"data": [trace | {"meta": list(means)} for trace in figure["data"]]}

    named = {say(f"method_{code}"): mean for code, mean in means.items()}
    return Picture([], score_charts.table("method", {}, named), draw)


def transformers(say: Say, _: FigureInputs) -> Picture:
    bars = {
        say(label, model=model.label): (model.scores[method].spearman, style.METHODS[method])
        for model in today.load().models.values()
        for method, label in (("average", "as_it_comes"), ("WR", "with_sif"))
    }
    return _bars(bars, say("spearman"), ".1f")


def logits(say: Say, _: FigureInputs) -> Picture:
    """The chart that the page Today shows, with the lesson's words on it."""
    (chart,) = (each for each in lens_charts(today_c0.load()["gpt2"]) if each.name == "logits")
    words = {key: say(f"logits_{key}") for key in lens_figures.HEAD_WORDS}
    return Picture([], chart.table, partial(lens_figures.head, words=words))
