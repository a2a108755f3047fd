"""Cosines between sentences, between words and a direction, and split by word pair."""

import numpy as np

from sif_core.method.vectors import WordVectors


def unit(x: np.ndarray) -> np.ndarray:
    """Rows scaled to length 1. A zero row has no direction, and becomes NaN."""
    lengths = np.sqrt(np.einsum("...i,...i->...", x, x))[..., None]
    with np.errstate(invalid="ignore", divide="ignore"):
        return x / lengths


def cosines(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The cosine of every row of x with every row of y (or with y, if it is one vector)."""
    return np.clip(unit(x) @ unit(y).T, -1, 1)


def paired_cosines(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The cosine of row i of x with row i of y."""
    return np.clip(np.einsum("ij,ij->i", unit(x), unit(y)), -1, 1)


def split_cosine(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """⟨x_i, y_j⟩ / (‖Σx‖ ‖Σy‖) for two sentences' word vectors. The cells add up to the cosine."""
    x, y = x.astype(np.float64), y.astype(np.float64)
    return x @ y.T / (np.linalg.norm(x.sum(axis=0)) * np.linalg.norm(y.sum(axis=0)))


def word_cosines(
    vectors: WordVectors, direction: np.ndarray, rows: np.ndarray | None = None
) -> np.ndarray:
    """Of all words, or some rows, with a direction or each of several; NaN for a zero vector."""
    some, u = ... if rows is None else rows, unit(direction).astype(np.float32)
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.clip((vectors.matrix[some] @ u.T).T / vectors.norms[some], -1, 1)


def top(scores: np.ndarray, n: int) -> np.ndarray:
    """The positions of the n highest scores, highest first, ties in order. NaN never ranks."""
    candidates = np.flatnonzero(~np.isnan(scores))
    if 0 < n < len(candidates):
        candidates = np.flatnonzero(scores >= np.partition(scores[candidates], -n)[-n])
    return candidates[np.argsort(-scores[candidates], kind="stable")[:n]]
