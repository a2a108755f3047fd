"""Corpora whose own c₀ would mislead: those of few different sentences, or of one topic."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from sif_core.fast.counts import Counts
from sif_core.fast.encoded import Encoded
from sif_core.method.algorithm import first_singular_vector, remove, sif_weight
from sif_core.method.settings import FEW_SENTENCES, Settings
from sif_core.method.similarity import unit
from sif_core.pipeline import coverage
from sif_core.pipeline.frequencies import Frequencies

FEW, ONE_TOPIC = "few", "one topic"
COMMON_P = 1e-5  # words this common are enough for the language's mean, which is then quick
ALIKE, LIKE_THE_LANGUAGE = 0.5, 0.9  # cosines: between sentences, and from their c₀ to that mean
MANY, MANY_ALIKE = 200, 0.6  # So many that are less alike are a field, where removal still helps.


def narrowness(sentences: Sequence[str], counts: Counts, frequencies: Frequencies) -> str | None:
    """FEW, ONE_TOPIC or None. It is judged at the default a, so that a new a cannot change it.

    Sentences are on one topic if they stay alike without the language's mean direction. Their mean
    cosine is then 0.8 for ten ways to say that a dog barks, and under 0.4 for mixed captions.
    """
    x = distinct(sample(counts).embed(sif_weight(frequencies.p, Settings.a).astype(np.float32)))
    if len(x) >= 3 and x.shape[1] > 2 and (language := language_mean(counts, frequencies.p)).any():
        alike = mean_cosine(remove(x, language)) >= (MANY_ALIKE if len(counts) > MANY else ALIKE)
        is_topic = alike and abs(first_singular_vector(x) @ language) < LIKE_THE_LANGUAGE
        # Text that the vectors or p(w) do not suit is all alike too, for another reason.
        if is_topic and not coverage.unsuitable(sentences, counts, frequencies):
            return ONE_TOPIC
    return FEW if len(x) < FEW_SENTENCES else None


def language_mean(counts: Counts, p: np.ndarray) -> np.ndarray:
    """The direction of the mean weighted word vector; zeros if no word is common."""
    shares = np.where(p > COMMON_P, p * sif_weight(p, Settings.a), 0)
    mean = sparse.csr_array(shares[None], dtype=np.float32) @ counts.vectors.matrix
    return np.nan_to_num(unit(mean[0]))


def sample(encoded: Encoded, most: int = 200) -> Encoded:
    usable, random = np.flatnonzero(encoded.usable), np.random.default_rng(0)
    return encoded.take(random.choice(usable, min(len(usable), most), replace=False))


def distinct(x: np.ndarray) -> np.ndarray:
    return x[list({row.tobytes(): i for i, row in enumerate(x)}.values())]


def mean_cosine(x: np.ndarray) -> float:
    """The mean cosine between different rows, leaving out rows of zeros."""
    u = unit(x[x.any(axis=1)])
    return float(np.mean((u @ u.T)[np.triu_indices(len(u), 1)])) if len(u) > 1 else np.nan
