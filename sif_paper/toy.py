"""A world small enough to draw: topics round a circle, and c₀ as a third axis out of the page."""

from dataclasses import dataclass

import numpy as np

from sif_core.method.vectors import WordVectors
from sif_paper.generative import World, draw_words, emission

# In order round the circle, so that neighbours are related.
TOPIC_WORDS = (
    *("rain", "storm", "wave", "sea", "boat", "sail", "fish", "soup", "bread", "wine"),
    *("party", "dance", "song", "drum", "cheer", "goal", "ball", "grass", "tree", "cloud"),
)
COMMON_WORDS = ("the", "and", "of", "just", "but")
_LENGTH = 5.0  # of a topic word's vector: longer vectors keep the words closer to the topic
_STRIDE = 0.35  # the spread of one step of the walk, in radians
ANGLES = np.radians(np.arange(0, 360, 0.5))  # every discourse that the search for the best tries
TOPIC, EXPECTED = "party", "fish"  # the true discourse, and where the prior looks for it
CROWDED, SYNONYMS = "song", 30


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


def angle_of(word: str) -> float:
    return 2 * np.pi * TOPIC_WORDS.index(word) / len(TOPIC_WORDS)


def degrees_apart(first: float, second: float) -> float:
    return float(np.degrees(abs((first - second + np.pi) % (2 * np.pi) - np.pi)))


@dataclass(frozen=True)
class Estimate:
    """Guesses at one sentence's discourse, as angles. The curves are over ANGLES."""

    words: list[str]
    log_likelihood: np.ndarray
    log_prior: np.ndarray
    average: float  # of the words' vectors
    z_ratio: float  # the largest Z over the smallest

    @property
    def most_likely(self) -> float:
        return float(ANGLES[self.log_likelihood.argmax()])

    @property
    def most_probable(self) -> float:
        """The MAP estimate."""
        return float(ANGLES[(self.log_likelihood + self.log_prior).argmax()])


def estimate(length: int, prior: float, crowded: bool = False, seed: int = 0) -> Estimate:
    """Emit a sentence about TOPIC, then try every discourse, with its exact Z.

    The prior leans towards EXPECTED, as strongly as `prior` such words would. `crowded` gives one
    word many synonyms, so that Z is no longer the same in every direction.
    """
    words = TOPIC_WORDS + (CROWDED,) * (SYNONYMS * crowded)
    vectors = _LENGTH * direction(np.array([angle_of(word) for word in words]))
    inner = direction(ANGLES) @ vectors.T
    z = np.exp(inner).sum(axis=1)
    chances = np.exp(direction(np.array([angle_of(TOPIC)])) @ vectors.T)
    (drawn,) = draw_words(chances, length, np.random.default_rng(seed))
    across, up, _ = vectors[drawn].mean(axis=0)
    return Estimate(
        words=[words[word] for word in drawn],
        log_likelihood=inner[:, drawn].sum(axis=1) - length * np.log(z),
        log_prior=prior * _LENGTH * np.cos(ANGLES - angle_of(EXPECTED)),
        average=float(np.arctan2(up, across) % (2 * np.pi)),
        z_ratio=float(z.max() / z.min()),
    )
