"""What the points' colours stand for."""

from dataclasses import dataclass

import numpy as np

from sif_core.analysis.keywords import words_of
from sif_core.method.similarity import cosines
from sif_core.pipeline import Result
from sif_core.wording import counted
from sif_ui.text import clip
from sif_ui.widgets.charts import style

# From viridis, less its ends, so that it holds on light and dark backgrounds.
RAMP = ("#6A4BA8", "#4565AC", "#2C84A3", "#21A187", "#52B95A", "#A5C431", "#EBB814")


@dataclass(frozen=True)
class Colours:
    shades: np.ndarray  # (points,) each one's place in the palette
    palette: list[str]
    legend: list[str]  # a name for each colour; or for a ramp its title, low end and high end
    ramp: bool = False


def choices(result: Result) -> dict[str, str]:
    has_text = any(result.corpus.sentences)
    return {
        "label": "Colour by label" if result.corpus.labels else "One colour (no labels)",
        "share": "Colour by share along c₀",
    } | ({"length": "Colour by length"} if has_text else {})


def colours(code: str, result: Result, drawn: np.ndarray) -> Colours:
    if code == "share":
        shares = np.nan_to_num(cosines(result.without_removal.embed(drawn), result.fit.c0) ** 2)
        return _ramp(100 * shares, "share along c₀, before removal", "%")

    def of_the_text() -> Colours:
        if code == "length":
            lengths = [len(words_of(result.corpus.sentences[i])) for i in drawn]
            return _ramp(np.array(lengths), "length", " words")
        return _by_label([result.corpus.labels[i] if result.corpus.labels else "" for i in drawn])

    return result.cached("colours", of_the_text, result.inputs.sentences, code, drawn.tobytes())


def _by_label(labels: list[str]) -> Colours:
    named = style.label_colours(labels)
    if not named:
        return Colours(np.zeros(len(labels)), [style.AFTER], [])
    places = {label: place for place, label in enumerate(named, 1)}
    rest = set(labels) - set(named)
    others = counted(len(rest - {""}), "other label") * bool(rest - {""})
    grey = " or ".join(filter(None, (others, "no label" * ("" in rest))))
    shades = np.array([places.get(label, 0) for label in labels])
    return Colours(shades, [style.BEFORE, *named.values()], [grey, *(clip(n, 26) for n in named)])


def _ramp(values: np.ndarray, title: str, unit: str) -> Colours:
    """Even steps from the 2nd percentile to the 98th, so that an outlier cannot flatten it."""
    low, high = np.percentile(values, [2, 98], method="nearest")
    shades = np.clip((values - low) / (high - low or 1), 0, 1) * (len(RAMP) - 1)
    ends = ["≤ " * bool(values.min() < low), "≥ " * bool(values.max() > high)]
    legend = [title, f"{ends[0]}{low:.0f}{unit}", f"{ends[1]}{high:.0f}{unit}"]
    return Colours(shades.round(), list(RAMP), legend, ramp=True)
