"""Figures that test the theory and the method: on simulated text, real text and rated pairs."""

import math
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from sif_core.analysis.statistics import correlation
from sif_core.caching import cached
from sif_core.method.similarity import paired_cosines
from sif_core.pipeline import Result
from sif_core.store.examples import example_pairs
from sif_core.wording import scientific, signed
from sif_paper import generative, hidden_words, laboratory, published, today
from sif_paper.datasets import TWENTY
from sif_paper.hidden_words import Prediction
from sif_paper.laboratory import A_GRID, Outcome
from sif_ui.lesson.run import Picture, Run
from sif_ui.lesson.text import Say
from sif_ui.text import for_chart
from sif_ui.widgets.charts import style

_FEWEST_POINTS = 10  # for a correlation that is worth printing
_DASHES = {"average": "dot", "W": "dash", "R": "dashdot", "WR": "solid"}
_COMPARISON = {1: "better", 0: "level", -1: "worse"}  # the endings of some labels' keys


@lru_cache(maxsize=32)
def _experiment(alpha: float, beta: float, length: int) -> Outcome:
    return laboratory.run(generative.simulate(generative.random_world(), alpha, beta, length))


def lab(say: Say, _: Run, alpha: float, beta: float, length: int) -> Picture:
    found = _experiment(alpha, beta, length)
    means = {name: rows.mean(axis=1).round(4) for name, rows in found.swept.items()}
    traces = [
        style.line(A_GRID, curve, say(f"variant_{name}"), style.METHODS[name], _DASHES[name])
        for name, curve in means.items()
    ]
    # The scale spans at least 0.1, so that noise does not look like a result.
    low, high = np.min(list(means.values())), np.max(list(means.values()))
    middle, reach = (low + high) / 2, max(0.05, 0.6 * (high - low))
    chart = style.figure(
        traces,
        320,
        xaxis=style.log_axis("a", A_GRID[0], A_GRID[-1]),
        yaxis=style.axis(say("cosine_to_truth"), range=[middle - reach, middle + reach]),
        shapes=[style.upright(found.a, style.MARK, say("predicted_a"), "solid")],
        legend=style.LEGEND | {"y": 1.1},
    )
    scores = {name: signed(each.mean(), 3) for name, each in found.at_theory.items()}
    measured = say("lab_scores", a=scientific(found.a), c0=signed(found.c0), **scores)
    signs = {say(f"variant_{name}"): found.against(name) for name in ("average", "W", "R")}
    worst = min(signs.values())
    rivals = say("comma").join(name for name, sign in signs.items() if sign == worst)
    verdict = f"lab_{_COMPARISON[worst]}" if found.recovers else "lab_nothing"
    return Picture(chart, [measured, say(verdict, rivals=rivals)])


@cached
def _prediction(result: Result) -> Prediction | None:
    sentences = hidden_words.rows_of(result.text.counts)
    return hidden_words.predict(sentences, result.vectors, result.p, result.weights)


def real(say: Say, run: Run) -> Picture:
    found = _prediction(run.result)
    if not found:
        return Picture(None, [say("too_little_text", n=2 * hidden_words.FEWEST_SENTENCES)])
    bars = {
        say("frequency_alone"): (hidden_words.perplexity(found.frequency), style.BEFORE),
        say("discourse_alone"): (hidden_words.perplexity(found.discourse), style.C0),
        say("mixture"): (hidden_words.perplexity(found.mixture), style.AFTER),
    }
    remarks = real_verdicts(say, found)
    if run.result.inputs.frequencies.code == "corpus":
        remarks.append(say("counted_on_hidden_words"))
    return Picture(_bar_chart(bars, say("perplexity"), ",.0f"), remarks)


def real_verdicts(say: Say, found: Prediction) -> list[str]:
    return [
        say("real_fit", alpha=found.alpha, words=len(found.mixture), sentences=found.scored_on),
        say(f"than_frequency_{_COMPARISON[found.against(found.frequency)]}"),
        say(f"than_discourse_{_COMPARISON[found.against(found.discourse)]}"),
    ]


def _bar_chart(bars: Mapping[str, tuple[float, str]], title: str, form: str) -> style.Figure:
    """Each bar is a value and a colour, under its name."""
    values, colours = zip(*bars.values(), strict=True)
    text = [format(value, form) for value in values]
    return style.figure(
        [style.bars(values, colours, text, True, textfont={"size": 15})],
        100 + 32 * len(bars),
        xaxis=style.axis(title, range=[0, 1.3 * max(values)]),
        yaxis=style.named_axis(list(bars), down=True),
    )


def z_spread(say: Say, run: Run) -> Picture:
    found = _prediction(run.result)
    if not found:
        return Picture(None, [say("too_little_text", n=2 * hidden_words.FEWEST_SENTENCES)])
    if not found.length:
        return Picture(None, [say("z_no_discourse")])
    groups = {say("real_sentences"): found.z_real, say("random_directions"): found.z_random}
    traces = [
        style.dots(z.round(3), [row] * len(z), name, style.tint(style.AFTER), 14, hoverinfo="skip")
        for row, (name, z) in enumerate(groups.items())
    ]
    x_axis = style.axis(say("z_over_median"), type="log", tickvals=[2.0**i for i in range(-6, 7)])
    y_axis = style.named_axis(list(groups), down=True)
    (low, high), (least, most) = (np.percentile(z, [5, 95]) for z in groups.values())
    chart = style.figure(traces, 200, xaxis=x_axis, yaxis=y_axis, showlegend=False)
    return Picture(chart, [say("z_range", low=low, high=high, least=least, most=most)])


def pearson(say: Say, run: Run) -> Picture:
    pairs, cosines = example_pairs(), paired_cosines(*np.split(run.result.embed(), 2))
    kept = np.flatnonzero(np.isfinite(cosines))
    hover = [f"{for_chart(pairs.left[i])}<br>{for_chart(pairs.right[i])}" for i in kept]
    titles = (say("rating"), say("sif_cosine"))
    return correlation_picture(say, pairs.scores[kept], cosines[kept], titles, hover)


def correlation_picture(
    say: Say, x: np.ndarray, y: np.ndarray, titles: tuple[str, str], hover: list[str]
) -> Picture:
    """The points behind an r. Their means cut the plane into quarters that raise it or lower it."""
    r = correlation(x, y) / 100
    if len(x) < _FEWEST_POINTS or math.isnan(r):
        return Picture(None, [say("no_correlation")])
    colours = np.where((x - x.mean()) * (y - y.mean()) >= 0, style.AFTER, style.C0)
    look = {"customdata": hover, "hovertemplate": "%{customdata}<extra></extra>"}
    chart = style.figure(
        [style.dots(x.round(5), y.round(5), "", colours, 8, marker={"opacity": 0.7}, **look)],
        320,
        xaxis=style.axis(titles[0], showgrid=False),
        yaxis=style.axis(titles[1], showgrid=False),
        shapes=[style.upright(x.mean(), style.BEFORE), style.level(y.mean(), style.BEFORE, "")],
    )
    return Picture(chart, [say("correlation", n=len(x), r=signed(r))])


def paper_results(say: Say, _: Run) -> Picture:
    bars = {
        say(f"variant_{name}"): (published.mean(TWENTY, method), style.METHODS[name])
        for name, method in published.GLOVE_METHODS.items()
    }
    return Picture(_bar_chart(bars, say("published_r"), ".1f"))


def transformers(say: Say, _: Run) -> Picture:
    bars = {
        say(label, model=model.label): (model.scores[method].spearman, style.METHODS[method])
        for model in today.load().models.values()
        for method, label in (("average", "as_it_comes"), ("WR", "with_sif"))
    }
    return Picture(_bar_chart(bars, say("spearman"), ".1f"))
