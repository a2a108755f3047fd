"""How much each word counts. A word without a count has p(w) = 0, and so weight 1."""

import numpy as np

from sif_core.fast.counts import Counts

WEIGHTINGS = ("sif", "none", "tfidf", "word2vec")
WORD2VEC_THRESHOLD = 1e-5


def sif_weight(p: np.ndarray, a: float) -> np.ndarray:
    """Smooth inverse frequency: near 1 for rare words, near a / p(w) for common ones."""
    return a / (a + p)


def subsampling_weight(p: np.ndarray) -> np.ndarray:
    """The chance that word2vec keeps a word: min(1, sqrt(t / p(w)))."""
    return np.sqrt(WORD2VEC_THRESHOLD / np.maximum(p, WORD2VEC_THRESHOLD))


def idf(counts: Counts) -> np.ndarray:
    """log((1 + N) / (1 + N_w)) for every word of the table, each usable sentence a document."""
    sentences_with = np.zeros(len(counts.vectors))
    sentences_with[counts.rows] = counts.sentences_with
    return np.log((1 + counts.n_usable) / (1 + sentences_with))


def word_weights(weighting: str, a: float, p: np.ndarray, counts: Counts) -> np.ndarray:
    """The weight of every word of the table, under one of WEIGHTINGS."""
    match weighting:
        case "sif":
            weights = sif_weight(p, a)
        case "word2vec":
            weights = subsampling_weight(p)
        case "tfidf":
            weights = idf(counts)
        case _:
            weights = np.ones(len(p))
    return weights.astype(np.float32)
