"""What the points' colours stand for."""

from dataclasses import dataclass

import numpy as np

from sif_core.analysis.keywords import words_of
from sif_core.base.caching import cached
from sif_core.base.display import clip
from sif_core.base.wording import counted
from sif_core.method.similarity import cosines
from sif_core.pipeline.result import EncodedCorpus, Result
from sif_core.report.charts import style
from sif_ui.charts.labels import coloured

# Viridis without its two ends, so that it shows on light and dark backgrounds.
RAMP = ("#6A4BA8", "#4565AC", "#2C84A3", "#21A187", "#52B95A", "#A5C431", "#EBB814")


@dataclass(frozen=True)
class Colours:
    shades: np.ndarray  # (points,) each one's place in the palette
    palette: list[str]
    legend: list[str]  # a name for each colour; or for a ramp its title, low end and high end
    ramp: bool = False


def choices(result: Result) -> dict[str, str]:
    offered = {
        "label": "Colour by label" if result.corpus.labels else "One colour (no labels)",
        "share": "Colour by share along c₀",
    }
    return offered | {"length": "Colour by length"} if any(result.corpus.sentences) else offered


def colours(code: str, result: Result, rows: np.ndarray) -> Colours:
    if code == "share":
        shares = np.nan_to_num(cosines(result.without_removal.embed(rows), result.fit.c0) ** 2)
        return _ramp(100 * shares, "share along c₀, before removal", "%")
    return (_by_length if code == "length" else _by_label)(result.text, rows)


@cached
def _by_length(text: EncodedCorpus, rows: np.ndarray) -> Colours:
    lengths = [len(words_of(text.corpus.sentences[i])) for i in rows]
    return _ramp(np.array(lengths), "length", " words")


@cached
def _by_label(text: EncodedCorpus, rows: np.ndarray) -> Colours:
    labels = [text.corpus.labels[i] for i in rows] if text.corpus.labels else []
    named = coloured(text)
    if not named:
        return Colours(np.zeros(len(rows)), [style.AFTER], [])
    # Shade 0 is grey, for the sentences whose label has no colour of its own.
    rest = set(labels) - set(named)
    grey = [counted(len(rest - {""}), "other label")] if rest - {""} else []
    if "" in rest:
        grey.append("no label")
    places = {label: place for place, label in enumerate(named, 1)}
    shades = np.array([places.get(label, 0) for label in labels])
    legend = [" or ".join(grey), *(clip(label, 26) if label in labels else "" for label in named)]
    return Colours(shades, [style.BEFORE, *style.LABELS[: len(named)]], legend)


def _ramp(values: np.ndarray, title: str, unit: str) -> Colours:
    """Even steps from the 2nd percentile to the 98th, so that an outlier cannot flatten them."""
    low, high = np.percentile(values, [2, 98], method="nearest")
    shades = np.clip((values - low) / (high - low or 1), 0, 1) * (len(RAMP) - 1)
    below, above = "≤ " if values.min() < low else "", "≥ " if values.max() > high else ""
    legend = [title, f"{below}{low:.0f}{unit}", f"{above}{high:.0f}{unit}"]
    return Colours(shades.round(), list(RAMP), legend, ramp=True)
