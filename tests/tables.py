"""Small tables of word vectors, and sentences made of their words."""

import numpy as np

from sif_core.method.settings import Settings
from sif_core.method.vectors import WordVectors
from sif_core.pipeline.result import Result

# Small enough to work by hand. At a = 0.1 the weights are 1/8, 1/2, 1/2, 1/2 and 1 (no count).
FIVE = WordVectors(
    ["the", "cat", "dog", "runs", "sleeps"],
    [[8, 0, 0], [2, 2, 0], [2, -2, 0], [2, 0, 2], [1, 0, -1]],
)
FIVE_COUNTS = {"the": 7, "cat": 1, "dog": 1, "runs": 1}

# Sixty words of 32 dimensions that share a direction. The last five have no count.
WORDS = [f"w{i}" for i in range(60)]
RANDOM = WordVectors(WORDS, np.random.default_rng(0).normal(0.7, 1, (60, 32)))
RANDOM_COUNTS = {word: 1e6 / rank**3 for rank, word in enumerate(WORDS[:55], 1)}


def as_dict(vectors):
    return dict(zip(vectors.words, vectors.matrix.astype(float), strict=True))


def table_of(*words, dimensions=8):
    return WordVectors(words, np.random.default_rng(0).normal(1, 1, (len(words), dimensions)))


def random_sentences(n, seed=0):
    """Of two to eight words, with repeats, and now and then a word that has no vector."""
    random = np.random.default_rng(seed)
    drawn = random.choice([*WORDS, "qqq"], (n, 8)).tolist()
    return [" ".join(words[: random.integers(2, 9)]) for words in drawn]


def result_of(sentences, vectors=FIVE, frequencies=FIVE_COUNTS, **settings):
    return Result.of(sentences, vectors, frequencies, Settings(**settings))


def fitted(*arguments, **settings):
    result = result_of(*arguments, **settings)
    return result.text.counts, result.fit
