"""Figures of the paper's model of text, in a toy language that is small enough to draw."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from sif_core.method import algorithm
from sif_core.method.similarity import unit
from sif_core.wording import percent, scientific
from sif_paper import generative, toy
from sif_ui.lesson.run import Picture, Run
from sif_ui.lesson.text import Say
from sif_ui.text import codes
from sif_ui.widgets.charts import style

WALK_STEPS = 30
_RECENT = 7  # the words that a frame of the walk shows
_NEAR_THE_SEA = 9  # the toy's first topic words; the rest would crowd the chart
_Z = 10_000  # for the tangents
_NO_HOVER: dict[str, Any] = {"hoverinfo": "skip"}


def walk(say: Say, _: Run, walk: int) -> Picture:
    """One frame for each step of the walk whose seed is `walk`."""
    vectors, words = toy.toy_world().vectors, toy.TOPIC_WORDS
    discourses, probabilities, drawn = toy.random_walk(WALK_STEPS, walk)
    emitted = [vectors.words[word] for word in drawn]
    x, y = unit(vectors.matrix[: len(words), :2]).astype(float).round(3).T
    trail = (discourses[:, :2] * np.linspace(0.1, 0.75, WALK_STEPS)[:, None]).round(3)

    def frame(t: int) -> list[style.Trace]:
        pale = style.tint(style.AFTER, 0.4)
        colours = [style.MARK if word == emitted[t] else pale for word in words]
        sizes = (4 + 60 * np.sqrt(probabilities[t, : len(words)])).round(1)
        text = " ".join([*emitted[max(0, t + 1 - _RECENT) : t], f"<b>{emitted[t]}</b>"])
        return [
            style.line(trail[: t + 1, 0], trail[: t + 1, 1], "", style.FAINT, **_NO_HOVER),
            style.dots(x, y, "", colours, sizes, **_NO_HOVER),
            _text(1.42 * x, 1.3 * y, list(words), 14),
            style.arrow(0.78 * discourses[t, :2], "", style.AFTER),
            _text([0], [-1.68], [text], 17),
        ]

    frames = [{"name": str(t + 1), "data": frame(t)} for t in range(WALK_STEPS)]
    chart = style.figure(
        frame(WALK_STEPS - 1),
        380,
        frames,
        xaxis=style.axis(visible=False, range=[-1.7, 1.7]),
        yaxis=style.axis(visible=False, range=[-1.85, 1.45], scaleanchor="x"),
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        showlegend=False,
        **_player(say("play")),
    )
    return Picture(chart)


def _text(x: Any, y: Any, text: list[str], size: int) -> style.Trace:
    look = {"mode": "text", "textfont": {"size": size}}
    return style.dots(x, y, "", style.BEFORE, text=text, **look, **_NO_HOVER)


def _player(label: str) -> dict[str, Any]:
    """Plotly's own Play button and slider, over the walk's frames."""

    def animate(frames: list[str] | None, milliseconds: int) -> dict[str, Any]:
        timing = {"frame": {"duration": milliseconds}, "transition": {"duration": 0}}
        return {"method": "animate", "args": [frames, {"mode": "immediate", **timing}]}

    slider = {
        "steps": [{"label": str(t), **animate([str(t)], 0)} for t in range(1, WALK_STEPS + 1)],
        "active": WALK_STEPS - 1,
        "pad": {"t": 20, "b": 10},
        "x": 0.24,
        "len": 0.74,
        "currentvalue": {"visible": False},
        "ticklen": 0,
        "minorticklen": 0,
        "bgcolor": style.AFTER,
    }
    button = {
        "type": "buttons",
        "buttons": [{"label": label, **animate(None, 450)}],
        "x": 0.22,
        "y": -0.02,
        "showactive": False,
        "bgcolor": "#DCEAF9",
        "font": {"color": "#141A24"},
    }
    return {"sliders": [slider], "updatemenus": [button]}


def estimate(say: Say, _: Run, words: int, crowded: bool) -> Picture:
    found = toy.estimate(words, 0, crowded)
    curves = {say("likelihood"): (found.log_likelihood, style.AFTER, "solid")}
    apart = toy.degrees_apart(found.most_likely, found.average)
    remarks = [
        say("heard", words=codes(found.words)),
        say("peak_at_average" if apart < 0.5 else "peak_elsewhere", degrees=apart),
        say("z_is_constant" if found.z_ratio < 1.01 else "z_varies", times=found.z_ratio),
    ]
    return Picture(_round_the_circle(say, curves, found.average, say("plain_average")), remarks)


def posterior(say: Say, _: Run, words: int, prior: int) -> Picture:
    found = toy.estimate(words, prior)
    curves = {
        say("prior"): (found.log_prior, style.BEFORE, "dot"),
        say("likelihood"): (found.log_likelihood, style.AFTER, "solid"),
        say("product"): (found.log_prior + found.log_likelihood, style.WORD2VEC, "dash"),
    }
    apart = toy.degrees_apart(found.most_probable, found.most_likely)
    remarks = [
        say("heard", words=codes(found.words)),
        say("map_agrees" if apart < 1 else "map_differs", degrees=apart),
    ]
    return Picture(_round_the_circle(say, curves, found.most_probable, "MAP"), remarks)


def _round_the_circle(
    say: Say, curves: Mapping[str, tuple[np.ndarray, str, str]], marked: float, mark: str
) -> style.Figure:
    """Each curve is (its logarithm over the toy's angles, colour, dash), and peaks at 1."""
    per_radian = len(toy.TOPIC_WORDS) / (2 * np.pi)  # so that word i stands at i
    x = (toy.ANGLES * per_radian).round(3)
    traces = [
        style.line(x, np.exp(log - log.max()).round(3), name, colour, dash, **_NO_HOVER)
        for name, (log, colour, dash) in curves.items()
    ]
    return style.figure(
        traces,
        300,
        xaxis=style.named_axis(toy.TOPIC_WORDS, range=[4, 15], title={"text": say("points_at")}),
        yaxis=style.axis(say("share_of_peak"), range=[0, 1.05]),
        shapes=[style.upright(marked * per_radian, style.MARK, mark, "solid")],
        legend=style.LEGEND | {"y": 1.12},
    )


def smoothing(say: Say, _: Run, alpha: float, beta: float) -> Picture:
    world = toy.toy_world()
    words = np.array(world.vectors.words)
    model = generative.emission(world, unit(world.vectors.matrix[words == "sea"]), alpha, beta)
    common = np.isin(words, toy.COMMON_WORDS)
    drawn = common | (np.arange(len(words)) < _NEAR_THE_SEA)
    causes = (
        (say("by_chance"), model.by_chance, style.WEIGHTS),
        (say("by_topic"), np.where(common, 0, model.by_discourse[0]), style.AFTER),
        (say("by_c0"), np.where(common, model.by_discourse[0], 0), style.C0),
    )
    shown = {"showlegend": True, "hoverinfo": "all", "hovertemplate": "%{y:.1%}"}
    chart = style.figure(
        [style.bars(p[drawn], colour, None, name=name, **shown) for name, p, colour in causes],
        300,
        barmode="stack",
        xaxis=style.named_axis(words[drawn].tolist(), autotickangles=[0, -60, -90]),
        yaxis=style.axis(say("probability"), tickformat=".0%", range=[0, 0.42]),
    )
    share = percent(model.probabilities[0, common].sum())
    return Picture(chart, [say("common_words", share=share)])


def tangents(say: Say, _: Run, alpha: float) -> Picture:
    a, inner, traces = generative.theory_a(alpha, _Z), np.linspace(-3, 3, 61), []
    for word, p, colour in (("rare_word", 1e-5, style.AFTER), ("common_word", 1e-3, style.C0)):
        gain = generative.log_likelihood(inner, p, alpha, _Z)
        gain -= generative.log_likelihood(np.zeros(1), p, alpha, _Z)
        slope = float(algorithm.sif_weight(np.array(p), a))
        name = say(word, p=scientific(p), slope=slope)
        traces.append(style.line(inner.round(1), gain.round(4), name, colour, **_NO_HOVER))
        ends = np.array([-3, 3])
        traces.append(style.line(ends, slope * ends, "", colour, "dot", showlegend=False))
    chart = style.figure(
        traces,
        320,
        xaxis=style.axis(say("fit_to_word"), zeroline=True),
        yaxis=style.axis("f(c) − f(0)", range=[-3, 3], zeroline=True),
        hovermode=False,
    )
    return Picture(chart, [say("theory_a", alpha=alpha, z=_Z, a=scientific(a))])


def common(say: Say, _: Run, beta: float) -> Picture:
    v = toy.fan(beta)
    topic, c0 = (v**2).mean(axis=0)
    verdict = say("c0_wins" if c0 > topic else "topic_wins", c0=c0, topic=topic)
    return Picture(_fan_chart(say, v), [verdict])


def shared_topic(say: Say, _: Run, shared: float) -> Picture:
    v = toy.fan(0.5, shared)
    degrees = np.degrees(np.arccos(abs(algorithm.first_singular_vector(v)[1])))
    verdict = say("u_is_c0" if degrees < 0.5 else "u_leans", degrees=degrees)
    return Picture(_fan_chart(say, v), [verdict])


def _fan_chart(say: Say, v: np.ndarray) -> style.Figure:
    rays = np.stack([0 * v, v], axis=1).reshape(-1, 2).round(3)  # from the origin to each vector
    traces = [
        style.line(rays[:, 0], rays[:, 1], say("sentences"), style.FAINT, mode="lines+markers"),
        style.line([0, 0], [0, 1.1], say("true_c0"), style.BEFORE, "dash"),
        style.arrow(algorithm.first_singular_vector(v).round(3), "u", style.C0),
    ]
    frame: dict[str, Any] = {"showgrid": False, "showticklabels": False, "constrain": "domain"}
    return style.figure(
        traces,
        300,
        xaxis=style.axis(say("topic_axis"), range=[-1.1, 1.6], **frame),
        yaxis=style.axis(range=[-0.1, 1.15], scaleanchor="x", **frame),
        hovermode=False,
    )
