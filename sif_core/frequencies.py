"""p(w) for every word of a table: from a language, counts, the corpus or the table's order."""

import math
import os
from collections import defaultdict
from collections.abc import Mapping
from numbers import Real
from pathlib import Path

import numpy as np

from sif_core.errors import SIFError
from sif_core.fast.counts import Counts
from sif_core.method.vectors import WordVectors, fold
from sif_core.text.languages import LANGUAGES, from_language

FrequencySource = str | os.PathLike[str] | Mapping[str, float]


def probabilities(source: FrequencySource, counts: Counts) -> np.ndarray:
    """p(w) for each row of `counts.vectors`; 0 for a word without a count.

    The source is a language code, "corpus", "zipf", a mapping word → count, or a counts file.
    """
    if not isinstance(source, str | os.PathLike):
        return from_counts(source, counts.vectors)
    if source == "corpus":
        return from_corpus(counts)
    if source == "zipf":
        return from_order(counts.vectors)
    if isinstance(source, str) and source in LANGUAGES:
        return from_language(source, counts.vectors)
    if not os.path.isfile(os.path.expanduser(source)):  # noqa: PTH111, PTH113 (Path's may raise)
        raise SIFError(
            f"{os.fspath(source)!r:.200} is neither a counts file nor a source of p(w). "
            f"Give a file, corpus, zipf, or one of: {', '.join(LANGUAGES)}."
        )
    from sif_core.readers.tables.word_counts import read_counts

    return from_counts(read_counts(Path(source).expanduser()), counts.vectors)


def from_counts(word_counts: Mapping[str, float], vectors: WordVectors) -> np.ndarray:
    """Each word's count over the total of all counts. Spellings that differ in case are pooled."""
    if not hasattr(word_counts, "items"):
        raise SIFError(
            "frequencies must be a language code, a path, a mapping word → count, "
            f"'corpus' or 'zipf'; got {type(word_counts).__name__}."
        )
    pooled: defaultdict[str, float] = defaultdict(float)
    for word, count in word_counts.items():
        if not (isinstance(word, str) and isinstance(count, Real) and 0 <= float(count) < math.inf):
            raise SIFError(f"The count of {word!r} is {count!r}; give words counts of 0 or more.")
        pooled[fold(word)] += float(count)
    total = sum(pooled.values())
    if not total:
        raise SIFError("The counts add up to 0; give at least one word a count above 0.")
    return np.array([pooled.get(fold(word), 0.0) for word in vectors.words]) / total


def from_corpus(counts: Counts) -> np.ndarray:
    """Each word's share of the corpus's tokens, those without a vector included."""
    p = np.zeros(len(counts.vectors))
    p[counts.rows] = counts.occurrences
    return p / max(1.0, p.sum() + counts.missing.total())


def from_order(vectors: WordVectors) -> np.ndarray:
    """An estimate by Zipf's law, p ∝ 1 / rank, for a table that starts with its commonest word."""
    p = 1 / np.arange(1, len(vectors) + 1)
    return p / p.sum()
