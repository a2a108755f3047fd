"""Words as bars, and words on the weight curve."""

from collections.abc import Sequence

import numpy as np

from sif_core.analysis.explain import Words
from sif_core.method.algorithm import sif_weight
from sif_core.method.weights import subsampling_weight
from sif_core.wording import scientific
from sif_ui.text import for_chart, small, width
from sif_ui.widgets.charts import style

MOST_BARS = 24
_ROOM = 48  # characters of values across the chart; past this they are written upright
P_RANGE = (1e-8, 0.3)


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


def weight_curve(
    words: Words, a: float, *, word2vec: bool, idf: np.ndarray | None = None, height: int = 340
) -> style.Figure:
    """SIF's weight over p(w), as in the paper's Figure 1. `idf` is each word's, scaled to 0…1."""
    marked = np.flatnonzero(words.p[:MOST_BARS] > 0)
    limits = min([P_RANGE[0], *words.p[marked]]), max([P_RANGE[1], *words.p[marked]])
    p = np.geomspace(*limits, 120)
    marked = marked[np.argsort(words.p[marked])]
    at, names = words.p[marked], [for_chart(words.tokens[i], 16) for i in marked]
    hover = {
        "customdata": names,
        "hovertemplate": "%{customdata}: %{y:.2~g} at p(w) = %{x:.1e}<extra></extra>",
    }
    traces = [
        style.line(
            p, sif_weight(p, a), f"SIF, a = {scientific(a)}", style.WEIGHTS, hoverinfo="skip"
        )
    ]
    if word2vec:
        traces.append(
            style.line(
                p, subsampling_weight(p), "word2vec", style.WORD2VEC, "dash", hoverinfo="skip"
            )
        )
    if idf is not None:
        diamonds = {"symbol": "diamond"}
        traces.append(
            style.dots(at, idf[marked], "IDF, scaled", style.TFIDF, marker=diamonds, **hover)
        )
    beside = (abs(sif_weight(at, a) - 0.5) < 0.35) & (idf is not None)  # clear of IDF's marks
    traces.append(
        style.dots(
            at,
            sif_weight(at, a),
            "words",
            style.WEIGHTS,
            10,
            mode="markers+text",
            text=_thinned(names, np.log10(at), sif_weight(at, a)),
            textposition=np.where(beside, "middle left", "top right"),
            textfont={"size": 14},
            cliponaxis=False,
            showlegend=False,
            **hover,
        )
    )
    return style.figure(
        traces,
        height,
        xaxis=style.log_axis("p(w): rare words ← → common words", *limits, dtick=2),
        yaxis=style.axis("weight", range=[-0.03, 1.12]),
        showlegend=True,
    )


def _thinned(names: list[str], log_p: np.ndarray, weights: np.ndarray) -> list[str]:
    """Leave out a name that would be written over the one before it. Hovering still shows it."""
    kept, last = [], (-np.inf, np.inf)
    for name, x, y in zip(names, log_p, weights, strict=True):
        clear = x > last[0] or abs(y - last[1]) > 0.065
        kept.append(name if clear else "")
        if clear:
            last = (x + 0.16 * (width(name) + 1), y)
    return kept
