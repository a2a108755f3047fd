"""Algorithm 1 with any weighting and removal, plainly. `sif_core.fast` is tested against this.

Departures from the paper: |s| counts only words that have a vector; a sentence with none stays
zero and takes no part in the fit; and c₀ can come from the language.
"""

import numpy as np

from sif_core.method.algorithm import weighted_average
from sif_core.method.removals import Spectrum, strongest
from sif_core.method.settings import Settings
from sif_core.method.weights import SENTENCE_LENGTH


def embed(
    sentences: list[np.ndarray],
    vectors: np.ndarray,
    p: np.ndarray,
    all_probabilities: np.ndarray,
    settings: Settings,
) -> np.ndarray:
    """Return the embeddings. The arguments are those of `algorithm_1` and `Weighting`."""
    usable = np.array([len(s) > 0 for s in sentences])
    n = int(usable.sum())
    settings.check(n, vectors.shape[1], p.any())
    with_word = np.bincount(np.concatenate([*map(np.unique, sentences)]), minlength=len(p))
    known = {"p": p, "a": settings.a, "all_probabilities": all_probabilities}
    weights = settings.weigher.weights(len(p), **known, sentences_with=with_word, n_sentences=n)
    v = np.array([weighted_average(s, vectors, weights) for s in sentences])
    if not settings.n_components:
        return v

    if settings.c0_source(n) == "sentences":
        mean, moment = v[usable].mean(axis=0), v.T @ v / n
    else:
        mean, moment = language_moments(weights[:, None] * vectors, p / p.sum())

    def spectrum(k: int, centred: bool) -> Spectrum:
        energies, directions = np.linalg.eigh(moment - np.outer(mean, mean) if centred else moment)
        return strongest(directions.T[::-1], energies[::-1], mean, k)

    common = settings.remover.find(spectrum, mean, settings.n_components)
    return common.remove(v) * usable[:, None]


def language_moments(x: np.ndarray, p: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """E[v_s] and E[v_s v_sᵀ] of endless sentences drawn word by word from p(w). Not in the paper.

    `x` holds the weighted word vectors.
    """
    mean, n = p @ x, SENTENCE_LENGTH
    return mean, (1 - 1 / n) * np.outer(mean, mean) + (p * x.T) @ x / n
