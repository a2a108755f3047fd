"""The paper's model of text (its section 3), used to generate text whose true c_s is known.

Pr[w | c_s] = α p(w) + (1 − α) exp⟨c̃_s, v_w⟩ / Z,   c̃_s = β c₀ + (1 − β) c_s,   c₀ ⊥ c_s
"""

from dataclasses import dataclass

import numpy as np

from sif_core.method import algorithm
from sif_core.method.similarity import unit
from sif_core.method.vectors import WordVectors
from sif_core.pipeline.frequencies import from_order


@dataclass(frozen=True)
class World:
    vectors: WordVectors
    p: np.ndarray  # (words,)
    c0: np.ndarray  # (d,) length 1


@dataclass(frozen=True)
class Emission:
    """Pr[w | c_s] in its two terms, for each discourse."""

    by_chance: np.ndarray  # (words,) α p(w)
    by_discourse: np.ndarray  # (discourses, words)
    z: np.ndarray  # (discourses,) the partition function

    @property
    def probabilities(self) -> np.ndarray:
        return self.by_chance + self.by_discourse


def emission(world: World, discourses: np.ndarray, alpha: float, beta: float) -> Emission:
    """The model's formula. With α = β = 0 it is the plain log-linear model."""
    mixed = beta * world.c0 + (1 - beta) * discourses
    scores = np.exp(mixed @ world.vectors.matrix.T)
    z = scores.sum(axis=1)
    return Emission(alpha * world.p, (1 - alpha) * scores / z[:, None], z)


def theory_a(alpha: float, z: float) -> float:
    return (1 - alpha) / (alpha * z)


def log_likelihood(inner: np.ndarray, p: float, alpha: float, z: float) -> np.ndarray:
    """One word's log Pr[w | c], as a function of ⟨c, v_w⟩, with Z held constant."""
    return np.log(alpha * p + (1 - alpha) * np.exp(inner) / z)


def draw_words(probabilities: np.ndarray, length: int, random: np.random.Generator) -> np.ndarray:
    """(discourses, length) word numbers, each row drawn from its own distribution."""
    rows, words = probabilities.shape
    # Row i's cumulative probabilities run from i to i + 1, so one search serves every row.
    cumulative = np.cumsum(probabilities / probabilities.sum(axis=1, keepdims=True), dtype=float)
    row = np.arange(rows)[:, None]
    found = np.searchsorted(cumulative, row + random.random((rows, length)), side="right")
    return np.clip(found - row * words, 0, words - 1)


def random_world(words: int = 5000, dimensions: int = 50, scale: float = 1.5) -> World:
    """Gaussian word vectors with Zipf's frequencies, and a random c₀."""
    random = np.random.default_rng(0)
    matrix = random.normal(0, scale, (words, dimensions))
    vectors = WordVectors([f"w{i}" for i in range(words)], matrix)
    return World(vectors, from_order(vectors), unit(random.normal(size=dimensions)))


@dataclass(frozen=True)
class Simulation:
    world: World
    discourses: np.ndarray  # (sentences, d) the true c_s
    sentences: np.ndarray  # (sentences, length) word numbers
    a: float  # the theory's, from the mean Z


def simulate(
    world: World, alpha: float, beta: float, length: int, sentences: int = 1000, seed: int = 1
) -> Simulation:
    random = np.random.default_rng(seed)
    directions = random.normal(size=(sentences, world.vectors.dimensions))
    discourses = unit(algorithm.remove(directions, world.c0))
    model = emission(world, discourses, alpha, beta)
    drawn = draw_words(model.probabilities, length, random)
    return Simulation(world, discourses, drawn, theory_a(alpha, float(model.z.mean())))
