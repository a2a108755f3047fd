"""Figures about u, on real sentences."""

import numpy as np

from sif_core.caching import cached
from sif_core.method import algorithm
from sif_core.pipeline import Result
from sif_core.wording import percent, signed
from sif_paper import autoencoder
from sif_ui.lesson.run import Picture, Run
from sif_ui.lesson.text import Say
from sif_ui.text import code
from sif_ui.widgets.charts import style


@cached
def _averages(result: Result) -> tuple[np.ndarray, np.ndarray]:
    """v_s of every usable sentence, and their first singular vector."""
    v = result.without_removal.embed()[result.encoded.usable]
    return v, algorithm.first_singular_vector(v)


def numbers(say: Say, run: Run) -> Picture:
    v, u = run.result.without_removal.embed_text([run.sentence])[0], _averages(run.result)[1]
    if not v.any():
        return Picture(None, [say("no_vector", sentence=code(run.sentence, 80))])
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
    return Picture(None, [working])


def pca(say: Say, run: Run) -> Picture:
    v, u = _averages(run.result)
    mean = v.mean(axis=0)
    component = algorithm.first_singular_vector(v - mean)
    sideways = algorithm.remove(component, u)
    plane = np.array([sideways / (np.linalg.norm(sideways) or 1), u]).T
    (x, y), centre = (v @ plane).astype(float).round(4).T, mean @ plane
    reach = 2 * np.std(v @ component) * (component @ plane)
    ends = np.array([centre - reach, centre + reach]).T
    traces = [
        style.dots(x, y, say("sentences"), style.FAINT, 7, hoverinfo="skip"),
        style.arrow((0, 1.1 * y.max()), "u", style.C0),
        style.line(ends[0], ends[1], say("first_component"), style.WORD2VEC, hoverinfo="skip"),
    ]
    frame = {"zeroline": True, "zerolinecolor": style.FAINT, "showgrid": False}
    chart = style.figure(
        traces,
        360,
        xaxis=style.axis(say("across_u"), **frame),
        yaxis=style.axis(say("along_u"), scaleanchor="x", **frame),
    )
    degrees = np.degrees(np.arccos(min(1, abs(component @ u))))
    return Picture(chart, [say("pca_angle", degrees=degrees)])


def training(say: Say, run: Run, centred: bool) -> Picture:
    v, u = _averages(run.result)
    agreement = np.abs(autoencoder.train(v - v.mean(axis=0) if centred else v) @ u)
    chart = style.figure(
        [style.line(np.arange(len(agreement)), agreement.round(4), "|cos(y, u)|", style.C0)],
        290,
        xaxis=style.axis(say("training_steps")),
        yaxis=style.axis("|cos(y, u)|", range=[0, 1.05]),
    )
    verdict = "training_found" if agreement[-1] >= 0.99 else "training_missed"
    return Picture(chart, [say(verdict, steps=autoencoder.STEPS, cosine=agreement[-1])])
