"""Why the random walk resembles word2vec and GloVe (Arora et al. 2016), by simulation.

Both fit inner products to how often words occur together. The walk predicts such a relation:

    PMI(w, w′) = log p(w, w′) / (p(w) p(w′)) ≈ ⟨v_w, v_w′⟩ / d
"""

from dataclasses import dataclass

import numpy as np

from sif_core.method.similarity import unit
from sif_paper.generative import draw_words, emission, random_world

WORDS, DIMENSIONS = 60, 20
WALKS, STEPS = 4000, 25  # many short walks, so that numpy takes each step for all at once
_STRIDE = 0.1  # the length of an ordinary step; the discourse has length 1


@dataclass(frozen=True)
class Cooccurrence:
    """One entry for each pair of different words that were ever neighbours."""

    inner: np.ndarray  # ⟨v_w, v_w′⟩ / d
    pmi: np.ndarray

    @property
    def slope(self) -> float:
        return float(np.polyfit(self.inner, self.pmi, 1)[0])


def pmi(texts: np.ndarray, words: int) -> np.ndarray:
    """(words, words) PMI of neighbours in the rows of `texts`; not finite for a pair never seen."""
    together = np.zeros((words, words))
    np.add.at(together, (texts[:, :-1], texts[:, 1:]), 1)
    joint = (together + together.T) / (2 * together.sum())
    p = joint.sum(axis=1)
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.log(joint / np.outer(p, p))


def walk_and_count(jumps: float, seed: int = 0) -> Cooccurrence:
    """`jumps` is the chance, at each step, that the discourse jumps to a random direction."""
    random, world = np.random.default_rng(seed), random_world(WORDS, DIMENSIONS, scale=1.2)
    discourses, text = unit(random.normal(size=(WALKS, DIMENSIONS))), []
    for _ in range(STEPS):
        text.append(draw_words(emission(world, discourses, 0, 0).probabilities, 1, random))
        anywhere = unit(random.normal(size=discourses.shape))
        leaps = random.random((WALKS, 1)) < jumps
        discourses = np.where(leaps, anywhere, unit(discourses + _STRIDE * anywhere))
    found, v = pmi(np.hstack(text), WORDS), world.vectors.matrix
    pairs = np.triu(np.isfinite(found), 1)
    return Cooccurrence((v @ v.T)[pairs] / DIMENSIONS, found[pairs])
