"""Each step's right function, and its usual mistakes. hints.toml says what each mistake is."""

from collections.abc import Callable

import numpy as np

from sif_core.method.algorithm import algorithm_1, remove, sif_weight, weighted_average
from sif_core.method.algorithm import first_singular_vector as find_u
from sif_core.method.similarity import unit


def averages(sentences: list[np.ndarray], vectors: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return np.array([weighted_average(sentence, vectors, weights) for sentence in sentences])


def _averages_then(finish: Callable) -> Callable:
    return lambda sentences, vectors, p, a: finish(averages(sentences, vectors, sif_weight(p, a)))


STEPS: dict[int, dict[str, Callable[..., np.ndarray]]] = {
    1: {
        "right": sif_weight,
        "no_brackets": lambda p, a: a / a + p,
        "p_on_top": lambda p, a: p / (a + p),
        "one_on_top": lambda p, a: 1 / (a + p),
        "no_smoothing": lambda p, a: a / p,
        "fixed_a": lambda p, a: sif_weight(p, 1e-3),
    },
    2: {
        "right": weighted_average,
        "sum_of_weights": lambda s, v, weights: weights[s] @ v[s] / weights[s].sum(),
        "not_divided": lambda s, v, weights: weights[s] @ v[s],
        "no_weights": lambda s, v, weights: v[s].mean(axis=0),
        "repeats_dropped": lambda s, v, weights: weighted_average(np.unique(s), v, weights),
        "weight_by_position": lambda s, v, weights: weights[: len(s)] @ v[s] / len(s),
    },
    3: {
        "right": find_u,
        "centred": lambda v: find_u(v - v.mean(axis=0)),
        "normalised": lambda v: find_u(unit(v)),
        "mean_direction": lambda v: unit(v.mean(axis=0)),
        "left_vector": lambda v: np.linalg.svd(v).U[:, 0],
        "column_of_vh": lambda v: np.linalg.svd(v).Vh[:, 0],
    },
    4: {
        "right": remove,
        "u_subtracted": lambda v, u: v - u,
        "mean_subtracted": lambda v, u: v - v.mean(axis=0),
        "elementwise": lambda v, u: v - u * u * v,
        "projection_kept": lambda v, u: v - remove(v, u),
        "normalised": lambda v, u: unit(remove(v, u)),
    },
    5: {
        "right": algorithm_1,
        "centred": _averages_then(lambda v: remove(v, find_u(v - v.mean(axis=0)))),
        "not_removed": _averages_then(lambda v: v),
        "fixed_a": lambda sentences, vectors, p, a: algorithm_1(sentences, vectors, p, 1e-3),
    },
}
