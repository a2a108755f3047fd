"""Run Algorithm 1 on simulated text, and see how much of the known truth it recovers."""

from dataclasses import dataclass

import numpy as np

from sif_core.method.algorithm import first_singular_vector, remove, sif_weight
from sif_core.method.similarity import paired_cosines
from sif_paper.generative import Simulation

A_GRID = tuple(float(f"{a:.2g}") for a in np.geomspace(1e-6, 1e-1, 26))
SMALLEST_GAP = 0.005  # between two mean cosines; a smaller one does not matter, however certain


def clear_sign(differences: np.ndarray, errors: float = 2) -> int:
    """The sign of the mean, or 0 if it lies within so many standard errors of 0."""
    mean, error = differences.mean(), differences.std(ddof=1) / np.sqrt(len(differences))
    return int(np.sign(mean)) if abs(mean) > errors * error + 1e-9 else 0


@dataclass(frozen=True)
class Outcome:
    """Each sentence's cosine to its true discourse, by variant: average, W, R and WR."""

    a: float  # the theory's
    at_theory: dict[str, np.ndarray]  # (sentences,)
    swept: dict[str, np.ndarray]  # (A_GRID, sentences)
    c0: float  # |cosine| between the true c₀ and Algorithm 1's, at the theory's a

    @property
    def recovers(self) -> bool:
        """Whether any variant beats a blind guess. The bar is high, as a hundred are tried."""
        return any(clear_sign(row, errors=4) > 0 for rows in self.swept.values() for row in rows)

    def against(self, variant: str) -> int:
        """1 if WR clearly beats a variant at the theory's a, −1 if it clearly loses, else 0."""
        gaps = self.at_theory["WR"] - self.at_theory[variant]
        return clear_sign(gaps) if abs(gaps.mean()) >= SMALLEST_GAP else 0


def run(text: Simulation) -> Outcome:
    world = text.world
    vectors, p = world.vectors.matrix[text.sentences], world.p[text.sentences]

    def score(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The cosines before removal and after it, and the u that was removed."""
        v_s = (weights.astype(np.float32)[:, None] @ vectors)[:, 0]
        u = first_singular_vector(v_s)
        left = remove(v_s, u)
        return paired_cosines(v_s, text.discourses), paired_cosines(left, text.discourses), u

    average, removed, _ = score(np.ones_like(p))
    weighted, both, u = score(sif_weight(p, text.a))
    w, wr, _ = map(np.array, zip(*(score(sif_weight(p, a)) for a in A_GRID), strict=True))
    flat = (len(A_GRID), 1)
    return Outcome(
        text.a,
        {"average": average, "W": weighted, "R": removed, "WR": both},
        {"average": np.tile(average, flat), "W": w, "R": np.tile(removed, flat), "WR": wr},
        float(abs(u @ world.c0)),
    )
