"""The DataFrames that `SIF.explain` and `SIF.words` return."""

import numpy as np
import pandas as pd

from sif_core.analysis.explain import look_up, split, words_of
from sif_core.base.errors import SIFError
from sif_core.pipeline.fit import Fit


def cosine_by_word(first: str, second: str, fit: Fit) -> pd.DataFrame:
    both = words_of(first, fit), words_of(second, fit)
    for sentence, words in zip((first, second), both, strict=True):
        if not words.defined:
            raise SIFError(str(words.why_undefined(f"{sentence!r:.60}")))
    found = split(*both, most=len(fit.vectors))
    return pd.DataFrame(found.cells, found.rows, found.columns)


def tokens_and_weights(sentence: str, fit: Fit) -> pd.DataFrame:
    found = look_up(sentence, fit.vectors)
    rows = np.array([row for _, row in found], dtype=int)
    numbers = {"p": fit.p[rows], "weight": fit.weights[rows]}
    known = {name: np.where(rows >= 0, values, np.nan) for name, values in numbers.items()}
    return pd.DataFrame({"word": pd.Series([word for word, _ in found], dtype=str), **known})
