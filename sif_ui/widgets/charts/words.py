"""A sentence's words as bars."""

from collections.abc import Sequence

import numpy as np

from sif_core.analysis.explain import Words
from sif_ui.text import small
from sif_ui.widgets.charts import style

MOST_BARS = 24
_ROOM = 48  # characters of values across the chart; past this they are written upright


def word_bars(
    words: Words,
    values: np.ndarray,
    text: Sequence[str],
    colour: str,
    y_axis: dict[str, object],
    height: int = 300,
) -> style.Figure:
    """A bar for each of a sentence's words. Those without a vector or a count say so."""
    widest = max([4, *(len(label) for label in text if label[-1:].isdigit())])
    shown, crowded = slice(MOST_BARS), len(text) * widest > _ROOM
    notes = [
        "no vector" if not known else f"{label} no count" if p == 0 else label
        for label, known, p in zip(text, words.known, words.p, strict=True)
    ]
    notes = [note.strip() if crowded else note.strip().replace(" ", "<br>") for note in notes]
    headroom = 44 if any("count" in note for note in notes[shown]) else 0
    upright = {"textangle": -90} if crowded else {}
    return style.figure(
        [style.bars(np.nan_to_num(values[shown]), colour, notes[shown], **upright)],
        headroom + (max(height, 270) if crowded else height),
        xaxis=style.named_axis(words.labels[shown], most=16, autotickangles=[0, -45, -90]),
        yaxis=y_axis,
        # Enough as a rule: growing a margin draws it all again.
        margin={"l": 64, "t": 16 + headroom, "b": 36},
        bargap=0.25,
    )


def weight_bars(words: Words, height: int = 300, colour: str = style.WEIGHTS) -> style.Figure:
    highest = np.nanmax([1, *words.weights[:MOST_BARS]])
    y_axis = style.axis("weight", range=[0, 1.18 * highest])
    text = [small(weight) for weight in words.weights]
    return word_bars(words, words.weights, text, colour, y_axis, height)
