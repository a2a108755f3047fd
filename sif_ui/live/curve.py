"""The numbers for the curve of weight against word frequency, which `web/curve.js` draws."""

from collections.abc import Callable
from typing import Any

import numpy as np

from sif_core.analysis.explain import Words
from sif_core.base.display import clip
from sif_core.method.weights import subsampling_weight, usif_weight
from sif_core.pipeline.result import Result
from sif_core.report.charts import style
from sif_ui.live import bundle
from sif_ui.live.scene import MOST_BARS

_GRID = np.geomspace(1e-8, 0.3, 120)


def _other(name: str, colour: str, weight: Callable[[np.ndarray], np.ndarray]) -> dict[str, Any]:
    """Another weighting's curve, to stand beside SIF's."""
    return {"name": name, "colour": colour, "points": np.c_[_GRID, weight(_GRID)].tolist()}


def word2vec() -> dict[str, Any]:
    return {"others": [_other("word2vec", style.WORD2VEC, subsampling_weight)]}


def content(result: Result, words: Words) -> dict[str, Any]:
    """A word stands at its own weight, or on SIF's curve if a decides its weight."""
    others, weigher = word2vec()["others"], result.settings.weigher
    if weigher.code == "usif" and not result.inputs.saved:
        every_p = result.frequencies.all_probabilities
        others.append(_other(weigher.label, style.TFIDF, lambda p: usif_weight(p, every_p)))

    def dot(at: int) -> dict[str, Any]:
        fixed = {} if bundle.slides(result) else {"weight": float(words.weights[at])}
        return {"word": clip(words.tokens[at], 16), "p": float(words.p[at]), **fixed}

    return {
        "words": [dot(at) for at in np.flatnonzero(words.p[:MOST_BARS] > 0).tolist()],
        "others": others,
        "a": result.settings.a,
        "stops": bundle.stops_of(result),
    }
