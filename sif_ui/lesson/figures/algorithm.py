"""Figures of real word vectors and sentences."""

import numpy as np
import pandas as pd

from sif_core.analysis import tables
from sif_core.base.caching import cached
from sif_core.base.wording import percent, signed
from sif_core.method import algorithm
from sif_core.method.similarity import cosines
from sif_core.pipeline.result import Result
from sif_core.report.charts import style
from sif_core.store.builtin import builtin_vectors
from sif_paper import autoencoder
from sif_ui.lesson.run import FigureInputs, Picture
from sif_ui.lesson.text import Say
from sif_ui.text import code

_AROUND_DOG = ["dog", "puppy", "cat", "coffee"]


@cached
def _averages(result: Result) -> tuple[np.ndarray, np.ndarray]:
    """v_s of every usable sentence, and their first singular vector."""
    v = result.without_removal.embed()[result.encoded.usable]
    return v, algorithm.first_singular_vector(v)


def word_angles(*_: object) -> Picture:
    vectors = builtin_vectors()
    x = vectors.matrix[[vectors.words.index(word) for word in _AROUND_DOG]]
    cosine = cosines(x[:1], x)[0].astype(float).clip(-1, 1)
    columns = {"cosine with dog": cosine, "degrees": np.degrees(np.arccos(cosine))}
    table = tables.table("word", _AROUND_DOG, columns)
    return Picture([], table, _arrows)


def _arrows(table: pd.DataFrame) -> style.Figure:
    """The first word lies flat, and each other one stands at its true angle to it."""
    traces = []
    for at, (word, (cosine, degrees)) in enumerate(table.iterrows()):
        x, y = cosine, np.sin(np.radians(degrees))
        colour = style.AFTER if at else style.BEFORE
        text = f"<b>{word}</b>" + (f": {degrees:.0f}°" if at else "")
        look = {"mode": "text", "textposition": "middle right", "textfont": {"size": 15}}
        label = style.dots([1.03 * x], [1.05 * y], "", colour, text=[text], meta=word, **look)
        traces += [style.arrow((x, y), word, colour, width=3, meta=word), label]
    return style.figure(
        traces,
        270,
        xaxis=style.axis(visible=False, range=[-0.05, 1.4]),
        yaxis=style.axis(visible=False, range=[-0.08, 1.08], scaleanchor="x"),
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        showlegend=False,
        hovermode=False,
    )


def numbers(say: Say, run: FigureInputs) -> Picture:
    v, u = run.result.without_removal.embed_text([run.sentence])[0], run.result.fit.c0
    if not v.any():
        return Picture([say("no_vector", sentence=code(run.sentence, 80))])
    left = algorithm.remove(v, u)

    def first_numbers(vector: np.ndarray) -> str:
        shown = [signed(number, 4) for number in vector[:3]]
        return ", ".join([*shown, "…"] if len(vector) > 3 else shown)

    vectors = {"v": v, "u": u, "projection": v - left, "left": left}
    working = say(
        "numbers",
        sentence=code(run.sentence, 80),
        inner=signed(v @ u, 4),
        share=percent(left @ left / (v @ v)),
        **{name: first_numbers(vector) for name, vector in vectors.items()},
    )
    return Picture([working])


def pca(say: Say, run: FigureInputs) -> Picture:
    v, u = _averages(run.result)
    mean = v.mean(axis=0)
    component = algorithm.first_singular_vector(v - mean)
    sideways = algorithm.remove(component, u)
    plane = np.array([sideways / (np.linalg.norm(sideways) or 1), u]).T
    (x, y), centre = (v @ plane).astype(float).round(4).T, mean @ plane
    reach = 2 * np.std(v @ component) * (component @ plane)
    ends = np.array([centre - reach, centre + reach]).T
    series = [say("sentences")] * len(x) + ["u"] + [say("first_component")] * 2
    columns = {say("across_u"): [*x, 0, *ends[0]], say("along_u"): [*y, 1.1 * y.max(), *ends[1]]}

    def draw(table: pd.DataFrame) -> style.Figure:
        (name, points), (_, tip), (axis_name, axis) = table.groupby("series", sort=False)
        x_name, y_name = table.columns
        traces = [
            style.dots(points[x_name], points[y_name], name, style.FAINT, 7, hoverinfo="skip"),
            style.arrow(tip.to_numpy()[0], "u", style.C0),
            style.line(axis[x_name], axis[y_name], axis_name, style.WORD2VEC, hoverinfo="skip"),
        ]
        frame = {"zeroline": True, "zerolinecolor": style.FAINT, "showgrid": False}
        return style.figure(
            traces,
            360,
            xaxis=style.axis(x_name, **frame),
            yaxis=style.axis(y_name, scaleanchor="x", **frame),
        )

    degrees = np.degrees(np.arccos(min(1, abs(component @ u))))
    return Picture(
        [say("pca_angle", degrees=degrees)], tables.table("series", series, columns), draw
    )


def training(say: Say, run: FigureInputs, centred: bool) -> Picture:
    v, u = _averages(run.result)
    agreement = np.abs(autoencoder.train(v - v.mean(axis=0) if centred else v) @ u)
    table = tables.table(
        say("training_steps"), range(len(agreement)), {"|cos(y, u)|": agreement.round(4)}
    )
    verdict = "training_found" if agreement[-1] >= 0.99 else "training_missed"
    return Picture([say(verdict, steps=autoencoder.STEPS, cosine=agreement[-1])], table, _agreement)


def _agreement(table: pd.DataFrame) -> style.Figure:
    return style.figure(
        style.lines(table, [(style.C0, "solid")]),
        290,
        xaxis=style.axis(table.index.name),
        yaxis=style.axis(table.columns[0], range=[0, 1.05]),
    )
