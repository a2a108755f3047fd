"""Algorithm 1 of Arora, Liang and Ma (ICLR 2017).

    1. v_s = (1/|s|) Σ a/(a + p(w)) · v_w       over the words w of sentence s
    2. u = the first singular vector of all the v_s, not centred: the estimate of c₀
    3. v_s ← v_s − u uᵀ v_s

Departures: |s| counts only words that have a vector; other weightings and several components are
allowed; and c₀ can come from the language when the sentences are too few.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from sif_core.fast.counts import Counts
from sif_core.fast.directions import language_spectrum, sentence_components
from sif_core.method.settings import Settings
from sif_core.method.vectors import WordVectors
from sif_core.method.weights import word_weights

ROUNDING = 1e-5  # a vector this much shorter than the words it was summed from is zero


def weigh(vectors: WordVectors, weights: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Step 1, inside the sum: weight(w) · v_w for some words of the table."""
    return weights[rows, None] * vectors.matrix[rows]


def remove(x: np.ndarray, components: np.ndarray) -> np.ndarray:
    """Step 3: x − u uᵀ x, for each row u of the components."""
    return x - np.dot(x @ components.T, components)


def fit(counts: Counts, p: np.ndarray, settings: Settings) -> "Fit":
    """Weigh the words, then find c₀ (step 2). `p` holds p(w) for every word of the table."""
    weights = word_weights(settings.weighting, settings.a, p, counts)
    source, k = settings.c0_source(counts.n_usable), max(1, settings.n_components)
    if source == "sentences":
        directions = sentence_components(counts, weigh(counts.vectors, weights, counts.rows), k)
    else:
        directions = language_spectrum(counts.vectors, p, weights, k).directions
    directions = directions.astype(np.float32)
    return Fit(counts.vectors, settings, p, weights, directions, source, counts.n_usable)


def embed(counts: Counts, weights: np.ndarray, components: np.ndarray | None = None) -> np.ndarray:
    """Steps 1 and 3: (sentences, d) float32. Removal is linear, so it is done once a word."""
    table = weigh(counts.vectors, weights, counts.rows)
    noise = ROUNDING * np.sqrt(np.vecdot(table, table))
    if components is not None and len(components):
        table = remove(table, components)
    embeddings = np.empty((len(counts), counts.vectors.dimensions), dtype=np.float32)

    def average(place: slice, c: sparse.csr_array) -> None:
        x = c @ table
        x[np.sqrt(np.vecdot(x, x)) <= c @ noise] = 0
        embeddings[place] = x

    counts.each_run(average)
    return embeddings


@dataclass(frozen=True, eq=False)
class Fit:
    """All that is needed to embed further sentences in the same way."""

    vectors: WordVectors
    settings: Settings
    p: np.ndarray  # (table words,) 0 where a word has no count
    weights: np.ndarray  # (table words,)
    directions: np.ndarray  # (at least 1, d): c₀ is there to look at even when it is not removed
    source: str  # "sentences" or "language"
    n_sentences: int  # usable sentences seen

    @property
    def c0(self) -> np.ndarray:
        return self.directions[0]

    @property
    def components(self) -> np.ndarray:
        """(n_components, d) the directions that are removed."""
        return self.directions[: self.settings.n_components]

    def embed(self, counts: Counts) -> np.ndarray:
        return embed(counts, self.weights, self.components)
