"""The weightings: how much each word counts. A word without a count has p(w) = 0."""

import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from sif_core.method.algorithm import sif_weight

SENTENCE_LENGTH = 11  # of a typical sentence, for uSIF's a and the language's c₀
WORD2VEC_THRESHOLD = 1e-5


@dataclass(frozen=True)
class Weighting:
    """The names of its formula's arguments say what it depends on. They may be:

    p                  p(w) for every word that has a vector
    a                  the chosen a
    all_probabilities  p(w) of every word that has a count, whether or not it has a vector
    sentences_with     for every word that has a vector, how many sentences contain it
    n_sentences        how many sentences have a word with a vector
    """

    code: str
    label: str
    phrase: str  # its name in a method's title
    formula: Callable[..., np.ndarray | float]

    @cached_property
    def uses(self) -> frozenset[str]:
        return frozenset(inspect.signature(self.formula).parameters)

    @property
    def uses_p(self) -> bool:
        return bool(self.uses & {"p", "all_probabilities"})

    @property
    def uses_sentences(self) -> bool:
        return bool(self.uses & {"sentences_with", "n_sentences"})

    def weights(self, words: int, **known: Any) -> np.ndarray:
        """Return the weight of each of so many words."""
        return np.full(words, self.formula(**{name: known[name] for name in self.uses}))


def idf(sentences_with: np.ndarray, n_sentences: int) -> np.ndarray:
    """Inverse document frequency, with each sentence a document."""
    return np.log((1 + n_sentences) / (1 + sentences_with))


def subsampling_weight(p: np.ndarray) -> np.ndarray:
    """The chance that word2vec keeps a word: min(1, sqrt(t / p(w)))."""
    return np.sqrt(WORD2VEC_THRESHOLD / np.maximum(p, WORD2VEC_THRESHOLD))


def usif_a(all_probabilities: np.ndarray) -> float:
    """uSIF's a (Ethayarajh 2018); infinite if no word is commoner than chance would make it."""
    size = max(1, len(all_probabilities))
    alpha = np.count_nonzero(all_probabilities > 1 - (1 - 1 / size) ** SENTENCE_LENGTH) / size
    return (1 - alpha) / (alpha * size / 2) if alpha else math.inf


def usif_weight(p: np.ndarray, all_probabilities: np.ndarray) -> np.ndarray:
    """a / (a/2 + p(w)). The published uSIF also rescales each sentence: see sif_paper/usif.py."""
    return 1 / (1 / 2 + p / usif_a(all_probabilities))


WEIGHTINGS = {
    row.code: row
    for row in (
        Weighting("sif", "SIF", "SIF weights", sif_weight),
        Weighting("none", "No weights", "no weights", lambda: 1.0),
        Weighting("tfidf", "TF-IDF", "TF-IDF weights", idf),
        Weighting("word2vec", "word2vec", "word2vec weights", subsampling_weight),
        Weighting("usif", "uSIF's weights", "uSIF's weights", usif_weight),
    )
}
