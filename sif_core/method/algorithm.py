"""Algorithm 1 of Arora, Liang and Ma (ICLR 2017), as published.

A sentence is an array of word numbers. Row w of `vectors` is v_w, and p[w] is p(w).
`variants.py` has the other weightings and removals, and `sif_core.fast` the same numbers at scale.
"""

import numpy as np


def algorithm_1(
    sentences: list[np.ndarray], vectors: np.ndarray, p: np.ndarray, a: float
) -> np.ndarray:
    """Return one embedding for each sentence."""
    weights = sif_weight(p, a)
    v = np.array([weighted_average(s, vectors, weights) for s in sentences])
    u = first_singular_vector(v)
    return remove(v, u)


def sif_weight(p: np.ndarray, a: float) -> np.ndarray:
    """Smooth inverse frequency: near 1 for rare words, near a / p(w) for common ones."""
    return a / (a + p)


def weighted_average(s: np.ndarray, vectors: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """v_s = (1/|s|) Σ weight(w) v_w. A sentence with no word is zero."""
    x = weights[s, None] * vectors[s]
    return x.sum(axis=0) / max(1, len(s))


def first_singular_vector(v: np.ndarray) -> np.ndarray:
    """u, the estimate of c₀. The rows are not centred, and u takes the sign of their mean."""
    u = np.linalg.svd(v, full_matrices=False).Vh[0]
    return u if u @ v.mean(axis=0) >= 0 else -u


def remove(v: np.ndarray, u: np.ndarray) -> np.ndarray:
    """v − u uᵀ v, for one vector or for each row."""
    return v - (v @ u)[..., None] * u
