"""Figures of the paper's model of text, in a toy language that is small enough to draw."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from sif_core.analysis import tables
from sif_core.base.wording import scientific
from sif_core.method import algorithm
from sif_core.method.similarity import unit
from sif_core.report.charts import style
from sif_core.store.builtin import builtin_vectors
from sif_core.text.languages import from_language
from sif_paper import generative, toy
from sif_ui.lesson.run import FigureInputs, Picture
from sif_ui.lesson.text import Say
from sif_ui.text import codes

WALK_STEPS = 30
Z = 10_000  # wherever a figure takes it as constant
_RECENT = 5  # the words that a frame of the walk shows
_NEAR_THE_SEA = 9  # the toy's first topic words; the rest would crowd the chart
_TO_WEIGH = ("the", "water", "dog", "puppy", "espresso")
_NO_HOVER: dict[str, Any] = {"hoverinfo": "skip"}


def walk(say: Say, _: FigureInputs, walk: int) -> Picture:
    """The walk whose seed is `walk`: each step's word, its discourse, and its probabilities."""
    words = toy.toy_world().vectors.words
    discourses, probabilities, drawn = toy.random_walk(WALK_STEPS, walk)
    columns = {
        "word": [words[i] for i in drawn],
        "c, x": discourses[:, 0],
        "c, y": discourses[:, 1],
    }
    columns |= {f"Pr[{word}]": probabilities[:, i] for i, word in enumerate(toy.TOPIC_WORDS)}
    table = tables.table("step", range(1, WALK_STEPS + 1), columns)
    return Picture([], table, partial(_walk_figure, play=say("play")))


def _walk_figure(table: pd.DataFrame, play: str) -> style.Figure:
    """One frame for each step."""
    vectors, words, emitted = toy.toy_world().vectors, toy.TOPIC_WORDS, list(table["word"])
    discourses, probabilities = (
        table[["c, x", "c, y"]].to_numpy(),
        table.filter(like="Pr[").to_numpy(),
    )
    x, y = unit(vectors.matrix[: len(words), :2]).astype(float).round(3).T
    trail = (discourses * np.linspace(0.1, 0.75, WALK_STEPS)[:, None]).round(3)

    def frame(t: int) -> list[style.Trace]:
        pale = style.tint(style.AFTER, 0.4)
        colours = [style.MARK if word == emitted[t] else pale for word in words]
        sizes = (4 + 60 * np.sqrt(probabilities[t])).round(1)
        text = " ".join([*emitted[max(0, t + 1 - _RECENT) : t], f"<b>{emitted[t]}</b>"])
        return [
            style.line(trail[: t + 1, 0], trail[: t + 1, 1], "", style.FAINT, **_NO_HOVER),
            style.dots(x, y, "", colours, sizes, meta="words", **_NO_HOVER),
            _text(1.42 * x, 1.3 * y, list(words), 14, "words"),
            style.arrow(0.78 * discourses[t], "", style.AFTER, meta="discourse"),
            _text([0], [-1.68], [text], 17, "text"),
        ]

    frames = [{"name": str(t + 1), "data": frame(t)} for t in range(WALK_STEPS)]
    return style.figure(
        frame(WALK_STEPS - 1),
        380,
        frames,
        xaxis=style.axis(visible=False, range=[-1.7, 1.7]),
        yaxis=style.axis(visible=False, range=[-1.85, 1.45], scaleanchor="x"),
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        showlegend=False,
        **_player(play),
    )


def _text(x: Any, y: Any, text: list[str], size: int, part: str) -> style.Trace:
    look = {"meta": part, "mode": "text", "textfont": {"size": size}}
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


def estimate(say: Say, _: FigureInputs, words: int, crowded: bool) -> Picture:
    found = toy.estimate(words, 0, crowded)
    curves = {say("likelihood"): (found.log_likelihood, style.AFTER, "solid")}
    apart = toy.degrees_apart(found.most_likely, found.average)
    remarks = [
        say("heard", words=codes(found.words)),
        say("peak_at_average" if apart < 0.5 else "peak_elsewhere", degrees=apart),
        say("z_is_constant" if found.z_ratio < 1.01 else "z_varies", times=found.z_ratio),
    ]
    return _round_the_circle(say, remarks, curves, found.average, say("plain_average"))


def posterior(say: Say, _: FigureInputs, words: int, prior: int) -> Picture:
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
    return _round_the_circle(say, remarks, curves, found.most_probable, "MAP")


def _round_the_circle(
    say: Say,
    remarks: Sequence[str],
    curves: Mapping[str, tuple[np.ndarray, str, str]],
    marked: float,
    mark: str,
) -> Picture:
    """Each curve is (its logarithm over the toy's angles, colour, dash), and peaks at 1."""
    per_radian = len(toy.TOPIC_WORDS) / (2 * np.pi)  # so that word i stands at i

    def draw(table: pd.DataFrame) -> style.Figure:
        by_word = table.set_axis((np.radians(table.index) * per_radian).round(3))
        return style.figure(
            style.lines(
                by_word, [curve[1:] for curve in curves.values()], meta="curve", **_NO_HOVER
            ),
            300,
            xaxis=style.named_axis(
                toy.TOPIC_WORDS, range=[4, 15], title={"text": say("points_at")}
            ),
            yaxis=style.axis(say("share_of_peak"), range=[0, 1.05]),
            shapes=[
                style.vertical_line(marked * per_radian, style.MARK, mark, "solid")
                | {"name": "mark"}
            ],
            legend=style.LEGEND | {"y": 1.12},
        )

    columns = {name: np.exp(log - log.max()).round(3) for name, (log, *_) in curves.items()}
    return Picture(remarks, tables.table("degrees", np.degrees(toy.ANGLES), columns), draw)


def sea_words() -> dict[str, Any]:
    """For `web/smoothing.js`: each toy word's p(w), and its inner products with c₀ and a topic."""
    world = toy.toy_world()
    words, matrix = world.vectors.words, world.vectors.matrix.astype(float)
    columns = {
        "word": words,
        "p": world.p,
        "common": matrix @ world.c0,
        "topic": matrix @ unit(matrix[words.index("sea")]),
        "isDrawn": [at < _NEAR_THE_SEA or w in toy.COMMON_WORDS for at, w in enumerate(words)],
    }
    return {"words": pd.DataFrame(columns).to_dict("records")}


def words_to_weigh() -> dict[str, Any]:
    """For `web/causes.js`: some English words, from the commonest to a rare one."""
    vectors = builtin_vectors()
    p = from_language("en", vectors)
    words = [{"word": word, "p": float(p[vectors.words.index(word)])} for word in _TO_WEIGH]
    return {"words": words, "z": Z}


def tangents(say: Say, _: FigureInputs, alpha: float) -> Picture:
    a, inner, columns = generative.theory_a(alpha, Z), np.linspace(-3, 3, 61).round(1), {}
    for word, p in (("rare_word", 1e-5), ("common_word", 1e-3)):
        gain = generative.log_likelihood(inner, p, alpha, Z)
        gain -= generative.log_likelihood(np.zeros(1), p, alpha, Z)
        slope = float(algorithm.sif_weight(np.array(p), a))
        columns[say(word, p=scientific(p), slope=slope)] = gain.round(4)
        columns[f"tangent, p = {scientific(p)}"] = (slope * inner).round(4)
    table = tables.table(say("fit_to_word"), inner, columns)
    return Picture([say("theory_a", alpha=alpha, z=Z, a=scientific(a))], table, _tangents_figure)


def _tangents_figure(table: pd.DataFrame) -> style.Figure:
    """Each curve is followed by its tangent."""
    looks = [(colour, dash) for colour in (style.AFTER, style.C0) for dash in ("solid", "dot")]
    return style.figure(
        [
            line | {"showlegend": not at % 2, "meta": "tangents" if at % 2 else "curves"}
            for at, line in enumerate(style.lines(table, looks))
        ],
        320,
        xaxis=style.axis(table.index.name, zeroline=True),
        yaxis=style.axis("f(c) − f(0)", range=[-3, 3], zeroline=True),
        hovermode=False,
    )
