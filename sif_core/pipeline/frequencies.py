"""p(w) for every word that has a vector: from a language, counts, the corpus or Zipf's law."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import numpy as np

from sif_core.base.errors import SIFError
from sif_core.fast.encoded import Encoded
from sif_core.method.vectors import WordVectors
from sif_core.pipeline.sources import Source
from sif_core.text.languages import LANGUAGES, all_frequencies, language_counts


@dataclass(frozen=True, eq=False)
class Frequencies:
    p: np.ndarray  # (vocabulary,) 0 for a word without a count
    all_probabilities: np.ndarray  # of every word that has a count, with or without a vector
    language: str | None = None  # if they are a language's
    given: bool = False  # they are the user's own counts
    # The rows whose p(w) is already counted in other rows, such as "and/or"
    repeats: np.ndarray = field(default_factory=lambda: np.zeros(0, dtype=int))
    pooled: bool = True  # every spelling of a word has the p(w) of them all

    def once_a_word(self, vectors: WordVectors) -> np.ndarray:
        """p(w) with nothing counted twice: it is 0 for further spellings and for phrases."""
        p, rows = np.zeros(len(self.p)), vectors.distinct_rows if self.pooled else slice(None)
        p[rows] = self.p[rows]
        p[self.repeats] = 0
        return p

    @staticmethod
    def are_counted(chosen: "FrequencySource", source: Source) -> bool:
        """Whether p(w) comes from the sentences. For a model's tokens it always does."""
        if source.has_words:
            return isinstance(chosen, str) and chosen == "corpus"
        return not isinstance(chosen, Frequencies | np.ndarray)


FrequencySource = str | Mapping[str, float] | np.ndarray | Frequencies
NAMES = (*LANGUAGES, "corpus", "zipf")


def resolve(chosen: FrequencySource, source: Source, encoded: Encoded) -> Frequencies:
    """p(w) from a language code, "corpus", "zipf", a mapping word → count, or p itself."""
    if isinstance(chosen, Frequencies):
        return chosen
    if isinstance(chosen, np.ndarray) and chosen.shape == (source.vocabulary,):
        keys = source.vectors.spellings if source.has_words else []
        joined = [row for row, key in enumerate(keys) if "-" in key or "_" in key or "/" in key]
        return Frequencies(chosen, chosen[chosen > 0], repeats=np.array(joined, dtype=int))
    if Frequencies.are_counted(chosen, source):
        return from_corpus(encoded)
    if not isinstance(chosen, str):
        return from_counts(chosen, source.vectors)
    if chosen == "zipf":
        return Frequencies(p := from_order(source.vectors), p)
    counts = language_counts(chosen, source.vectors)
    return Frequencies(counts.p, all_frequencies(chosen), chosen, repeats=counts.repeats)


def from_counts(word_counts: Any, vectors: WordVectors) -> Frequencies:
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
        pooled[vectors.fold(word)] += float(count)
    total = sum(pooled.values())
    if not total:
        raise SIFError("The counts add up to 0; give at least one word a count above 0.")
    p = np.array([pooled.get(vectors.fold(word), 0.0) for word in vectors.spellings])
    return Frequencies(p / total, np.array([n for n in pooled.values() if n]) / total, given=True)


def from_corpus(encoded: Encoded) -> Frequencies:
    """Each word's share of the corpus's tokens, those without a vector included."""
    known, unknown = encoded.word_counts()
    total = max(1.0, known.sum() + unknown.sum())
    return Frequencies(known / total, np.append(known[known > 0], unknown) / total, pooled=False)


def from_order(vectors: WordVectors) -> np.ndarray:
    """An estimate by Zipf's law, p ∝ 1 / rank, for vectors that start with the commonest word."""
    p = 1 / np.arange(1, len(vectors) + 1)
    return p / p.sum()
