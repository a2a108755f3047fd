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
from sif_ui.lesson.figures.picture import FEWEST_POINTS, Picture, correlation_chart
from sif_ui.lesson.run import Run
from sif_ui.lesson.text import Say
from sif_ui.text import for_chart
from sif_ui.widgets.charts import style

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
    remarks = [say("lab_scores", a=scientific(found.a), c0=signed(found.c0), **scores)]
    return Picture(chart, [*remarks, *_lab_verdicts(say, found)])


def _lab_verdicts(say: Say, found: Outcome) -> list[str]:
    if not found.recovers:
        return [say("lab_nothing")]
    signs = {say(f"variant_{name}"): found.against(name) for name in ("average", "W", "R")}
    worst = min(signs.values())
    rivals = say("comma").join(name for name, sign in signs.items() if sign == worst)
    low, high = found.best_a
    has_peak = A_GRID[0] < low and high < A_GRID[-1]
    return [
        say(f"lab_{_COMPARISON[worst]}", rivals=rivals),
        say("lab_peak" if has_peak else "lab_no_peak", low=low / found.a, high=high / found.a),
    ]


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
        90 + 40 * len(bars),
        xaxis=style.axis(title, range=[0, 1.3 * max(values)]),
        yaxis=style.named_axis(list(bars), down=True),
    )


def z_spread(say: Say, run: Run) -> Picture:
    found = _prediction(run.result)
    if not found:
        return Picture(None, [say("too_little_text", n=2 * hidden_words.FEWEST_SENTENCES)])
    if not found.length:
        return Picture(None, [say("z_no_discourse")])
    # Histograms on a logarithmic scale. The first and last bins take everything beyond them.
    edges = np.arange(-4.125, 4.2, 0.25)
    middles, traces = 2 ** ((edges[1:] + edges[:-1]) / 2), []
    for name, z, colour, dash in (
        (say("real_sentences"), found.z_real, style.AFTER, "solid"),
        (say("random_directions"), found.z_random, style.BEFORE, "dot"),
    ):
        shares = np.histogram(np.log2(np.clip(z, 1 / 16, 16)), edges)[0] / len(z)
        fill = {"fill": "tozeroy", "fillcolor": style.tint(colour), "hoverinfo": "skip"}
        traces.append(style.line(middles.round(4), shares, name, colour, dash, **fill))
    ticks = {"tickvals": [1 / 16, 1 / 4, 1, 4, 16], "ticktext": ["≤ 1/16", "1/4", "1", "4", "≥ 16"]}
    chart = style.figure(
        traces,
        280,
        xaxis=style.log_axis(say("z_over_median"), 1 / 20, 20, tickmode="array", **ticks),
        yaxis=style.axis(say("share_of_discourses"), tickformat=".0%", rangemode="tozero"),
    )
    return Picture(chart, z_verdicts(say, found))


def z_verdicts(say: Say, found: Prediction) -> list[str]:
    (low, high), (least, most) = (np.percentile(z, [5, 95]) for z in (found.z_real, found.z_random))
    verdict = "z_nearly" if high < 1.25 * low else "z_roughly" if high < 5 * low else "z_far"
    return [say(verdict), say("z_range", low=low, high=high, least=least, most=most)]


def pearson(say: Say, run: Run) -> Picture:
    pairs, methods = example_pairs(), (run.result, run.result.plain_average)
    sif, plain = (paired_cosines(*np.split(method.embed(), 2)) for method in methods)
    kept = np.flatnonzero(np.isfinite(sif + plain))
    r, r_plain = (correlation(pairs.scores[kept], each[kept]) / 100 for each in (sif, plain))
    if len(kept) < FEWEST_POINTS or math.isnan(r + r_plain):
        return Picture(None, [say("too_few_pairs")])
    hover = [f"{for_chart(pairs.left[i])}<br>{for_chart(pairs.right[i])}" for i in kept]
    titles = (say("rating"), say("sif_cosine"))
    chart = correlation_chart(say, pairs.scores[kept], sif[kept], titles, hover)
    return Picture(chart, [say("pairs_r", n=len(kept), r=signed(r), plain=signed(r_plain))])


def paper_results(say: Say, _: Run) -> Picture:
    bars = {
        say(f"variant_{name}"): (published.mean(TWENTY, method), style.METHODS[name])
        for name, method in published.GLOVE_METHODS.items()
    }
    return Picture(_bar_chart(bars, say("published_r"), ".1f"))


def transformers(say: Say, _: Run) -> Picture:
    models, traces = today.load().models.values(), []
    for method, name in (("average", say("as_it_comes")), ("WR", say("with_sif"))):
        scores = [model.scores[method].spearman for model in models]
        text = [f"{score:.1f}" for score in scores]
        colour = style.METHODS[method]
        traces.append(style.bars(scores, colour, text, True, name=name, showlegend=True))
    chart = style.figure(
        traces,
        360,
        xaxis=style.axis(say("spearman"), range=[0, 100]),
        yaxis=style.named_axis([model.label for model in models], down=True),
    )
    return Picture(chart)
