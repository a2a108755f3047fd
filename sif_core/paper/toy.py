"""A world small enough to draw: topics round a circle, and c₀ as a third axis out of the page."""

import numpy as np

from sif_core.method.vectors import WordVectors
from sif_core.paper.generative import World, draw_words, emission

# In order round the circle, so that neighbours are related.
TOPIC_WORDS = (
    *("rain", "storm", "wave", "sea", "boat", "sail", "fish", "soup", "bread", "wine"),
    *("party", "dance", "song", "drum", "cheer", "goal", "ball", "grass", "tree", "cloud"),
)
COMMON_WORDS = ("the", "and", "of", "just", "but")
_LENGTH = 5.0  # of a topic word's vector: longer vectors keep the words closer to the topic
_STRIDE = 0.35  # the spread of one step of the walk, in radians


def toy_world() -> World:
    """Common words lie along c₀ and take most of p(w). The others lie in the plane of topics."""
    angles = np.linspace(0, 2 * np.pi, len(TOPIC_WORDS), endpoint=False)
    matrix = np.vstack([_LENGTH * direction(angles), [[0, 0, _LENGTH]] * len(COMMON_WORDS)])
    counts = np.concatenate([np.ones(len(TOPIC_WORDS)), 60 / np.arange(1, len(COMMON_WORDS) + 1)])
    vectors = WordVectors(TOPIC_WORDS + COMMON_WORDS, matrix)
    return World(vectors, counts / counts.sum(), np.array([0.0, 0.0, 1.0]))


def direction(angles: np.ndarray) -> np.ndarray:
    """(angles, 3) discourse vectors of length 1, at right angles to c₀."""
    return np.column_stack([np.cos(angles), np.sin(angles), np.zeros(len(angles))])


def random_walk(steps: int, seed: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """At each step: the discourse vector, every word's probability, and the word emitted."""
    random = np.random.default_rng(seed)
    discourses = direction(random.uniform(0, 2 * np.pi) + random.normal(0, _STRIDE, steps).cumsum())
    probabilities = emission(toy_world(), discourses, alpha=0, beta=0).probabilities
    return discourses, probabilities, draw_words(probabilities, 1, random)[:, 0]
