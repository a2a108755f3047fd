"""Two things that a weighted average cannot see: negation, and the order of words.

The paper names both. Restoring the negations' weight is our experiment, not the paper's.
"""

import numpy as np

from sif_core.method.vectors import WordVectors

NEGATIONS = (
    *("not", "n't", "no", "never", "neither", "nor", "none"),
    *("nothing", "nobody", "nowhere", "cannot", "without"),
)


def restore_negations(weights: np.ndarray, vectors: WordVectors) -> np.ndarray:
    """A copy of the weights in which every negation has weight 1."""
    restored = weights.copy()
    restored[[row for word in NEGATIONS if (row := vectors.find(word)) is not None]] = 1
    return restored


def shuffle_words(sentence: str, seed: int = 0) -> str:
    """The same words in another order, if there is one. Punctuation moves with its word.

    Only the chunks between spaces move, and each is tokenised by itself, so no token changes.
    """
    words = sentence.split()
    shuffled = [words[i] for i in np.random.default_rng(seed).permutation(len(words))]
    return " ".join(shuffled if shuffled != words else words[1:] + words[:1])
