"""Pictures of the generative model."""

from collections.abc import Mapping, Sequence

import numpy as np

from sif_core.method.similarity import unit
from sif_core.wording import signed
from sif_paper import toy
from sif_ui.widgets.charts import style

_RECENT = 7  # words and steps that a frame of the walk looks back over


def walk(
    words: Sequence[str],
    vectors: np.ndarray,
    discourses: np.ndarray,
    probabilities: np.ndarray,
    emitted: Sequence[str],
) -> style.Figure:
    """One frame a step, played or dragged in the browser. `vectors` are the words' in the plane."""
    across, up = unit(vectors).T

    def frame(t: int) -> list[style.Trace]:
        recent = slice(max(0, t + 1 - _RECENT), t + 1)
        colours = [
            style.MARK if word == emitted[t] else style.tint(style.AFTER, 0.4) for word in words
        ]
        trail = discourses[: t + 1, :2] * np.linspace(0.1, 0.75, len(discourses))[: t + 1, None]
        text = "… " * (t >= _RECENT) + " ".join(emitted[recent][:-1]) + f" <b>{emitted[t]}</b>"
        label = {"mode": "text", "hoverinfo": "skip"}
        return [
            style.line(trail[:, 0], trail[:, 1], "the walk so far", style.FAINT, hoverinfo="skip"),
            style.dots(
                across,
                up,
                "probabilities",
                colours,
                4 + 60 * np.sqrt(probabilities[t]),
                customdata=probabilities[t],
                hovertemplate="%{customdata:.0%}<extra></extra>",
            ),
            style.dots(
                1.42 * across,
                1.3 * up,
                "words",
                style.BEFORE,
                text=list(words),
                textfont={"size": 14},
                **label,
            ),
            style.arrow(0.78 * discourses[t, :2], "discourse", style.AFTER),
            style.dots(
                [0], [-1.68], "text", style.BEFORE, text=[text], textfont={"size": 17}, **label
            ),
        ]

    frames = [{"name": str(t + 1), "data": frame(t)} for t in range(len(discourses))]

    def timing(milliseconds: int) -> dict[str, object]:
        return {
            "mode": "immediate",
            "frame": {"duration": milliseconds, "redraw": True},
            "transition": {"duration": 0},
        }

    steps = [
        {"label": f["name"], "method": "animate", "args": [[f["name"]], timing(0)]} for f in frames
    ]
    slider = {
        "steps": steps,
        "active": len(steps) - 1,
        "x": 0.16,
        "len": 0.82,
        "y": 0,
        "currentvalue": {"visible": False},
        "ticklen": 0,
        "minorticklen": 0,
        "bgcolor": style.AFTER,
        "borderwidth": 0,
    }
    play = {"label": "▶ Play", "method": "animate", "args": [None, timing(450)]}
    button = {
        "type": "buttons",
        "buttons": [play],
        "showactive": False,
        "x": 0,
        "xanchor": "left",
        "y": -0.02,
        "bgcolor": "#DCEAF9",
        "font": {"color": "#141A24"},
    }
    return style.figure(
        frame(len(frames) - 1),
        360,
        frames,
        xaxis=style.axis(visible=False, range=[-1.7, 1.7]),
        yaxis=style.axis(visible=False, range=[-1.85, 1.45], scaleanchor="x"),
        sliders=[slider],
        updatemenus=[button],
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        showlegend=False,
    )


def emission_bars(
    words: Sequence[str], by_chance: np.ndarray, by_discourse: np.ndarray, common: np.ndarray
) -> style.Figure:
    """`common` marks the words that lie along c₀."""
    parts = (
        ("by chance: α p(w)", by_chance, style.WEIGHTS),
        ("by the topic", np.where(common, 0, by_discourse), style.AFTER),
        ("by lying along c₀", np.where(common, by_discourse, 0), style.C0),
    )
    shown = {"showlegend": True, "hoverinfo": "all", "hovertemplate": "%{y:.1%}"}
    return style.figure(
        [style.bars(values, colour, None, name=name, **shown) for name, values, colour in parts],
        280,
        barmode="stack",
        xaxis=style.named_axis(words, autotickangles=[-60, -90], tickfont={"size": 13}),
        yaxis=style.axis("Pr[w | sentence]", tickformat=".0%", range=[0, 0.42]),
    )


def tangents(inner: np.ndarray, curves: Mapping[str, tuple[np.ndarray, float]]) -> style.Figure:
    """Name → (log-likelihood less its value at 0, slope at 0)."""
    traces = []
    for (name, (curve, slope)), colour in zip(curves.items(), (style.AFTER, style.C0), strict=True):
        traces.append(
            style.line(inner, curve, f"{name}: slope {signed(slope)}", colour, hoverinfo="skip")
        )
        traces.append(
            style.line(
                inner, slope * inner, "tangent", colour, "dot", showlegend=False, hoverinfo="skip"
            )
        )
    return style.figure(
        traces,
        250,
        xaxis=style.axis("⟨c, v⟩: how well the discourse fits the word", zeroline=True),
        yaxis=style.axis("gain in log-likelihood", range=[-3, 3], zeroline=True),
    )


def round_the_circle(
    curves: Mapping[str, tuple[np.ndarray, str, str]], marked: float, mark: str
) -> style.Figure:
    """Name → (logarithm over the toy's angles, colour, dash), each drawn with a peak of 1."""
    per_radian = len(toy.TOPIC_WORDS) / (2 * np.pi)  # so that word i stands at i
    x = (toy.ANGLES * per_radian).round(3)
    traces = [
        style.line(x, np.exp(log - log.max()).round(4), name, colour, dash, hoverinfo="skip")
        for name, (log, colour, dash) in curves.items()
    ]
    title = {"text": "the word that the discourse points at"}
    return style.figure(
        traces,
        290,
        xaxis=style.named_axis(toy.TOPIC_WORDS, range=[4, 15], title=title),
        yaxis=style.axis("share of the peak", range=[0, 1.05]),
        shapes=[style.upright(marked * per_radian, style.MARK, mark, "solid")],
        legend=style.LEGEND | {"y": 1.12},
        showlegend=len(curves) > 1,
    )


def pmi(inner: np.ndarray, found: np.ndarray) -> style.Figure:
    ends = [-1.2, 1.2]
    look = {"marker": {"opacity": 0.35}, "hoverinfo": "skip"}
    return style.figure(
        [
            style.dots(inner.round(3), found.round(3), "a pair of words", style.AFTER, 5, **look),
            style.line(ends, ends, "the theory", style.C0, "dash", hoverinfo="skip"),
        ],
        290,
        xaxis=style.axis("inner product ÷ dimensions", range=ends, zeroline=True),
        yaxis=style.axis("PMI in the text", range=[-1.6, 1.6], zeroline=True),
    )
