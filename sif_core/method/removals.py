"""The removals: ways to take out what sentence vectors have in common.

Each one is   scale · (y − Σ amount_i · u_i u_iᵀ y)   where y is x, or x less the mean.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

NO_ENERGY = 1e-12  # a smaller share of the energy is only float32's rounding error


@dataclass(frozen=True)
class Spectrum:
    directions: np.ndarray  # (k, d) unit rows, strongest first; zeros past the data's rank
    energies: np.ndarray  # (k,) the vectors' mean squared length along each


def strongest(directions: np.ndarray, energies: np.ndarray, mean: np.ndarray, k: int) -> Spectrum:
    """Keep the first k of some sorted directions, each with the sign of the mean vector."""
    noise = NO_ENERGY * max(energies.sum(), mean @ mean)
    rank = int(np.count_nonzero(energies[:k] > noise))
    signed = directions[:rank] * np.where(directions[:rank] @ mean < 0, -1, 1)[:, None]
    missing = k - rank
    return Spectrum(
        np.vstack([signed, np.zeros((missing, len(mean)))]),
        np.append(energies[:rank], np.zeros(missing)),
    )


@dataclass(frozen=True)
class FittedRemoval:
    """The directions that some vectors have in common, and how much of each is removed."""

    c0: np.ndarray  # (d,) the strongest direction before any centring
    directions: np.ndarray  # (k, d)
    amounts: np.ndarray  # (k,) 1 removes a direction completely
    mean: np.ndarray  # (d,) zeros unless the removal centres
    scale: float = 1.0

    def shrink(self, y: np.ndarray) -> np.ndarray:
        """The linear part of the removal, in the precision of y."""
        u, amounts = self.directions.astype(y.dtype), self.amounts.astype(y.dtype)
        kept = y - np.dot(y @ u.T * amounts, u)
        return kept if self.scale == 1 else self.scale * kept

    def remove(self, x: np.ndarray) -> np.ndarray:
        return self.shrink(x - self.mean.astype(x.dtype) if self.mean.any() else x)


def projecting(directions: np.ndarray) -> FittedRemoval:
    """Algorithm 1's removal of these directions."""
    return FittedRemoval(
        directions[0], directions, np.ones(len(directions)), np.zeros(directions.shape[1])
    )


def remove_fully(energies: np.ndarray) -> tuple[np.ndarray, float]:
    return np.ones(len(energies)), 1.0


def by_energy(energies: np.ndarray) -> tuple[np.ndarray, float]:
    """Each direction loses its share of the energy of the k (Ethayarajh 2018)."""
    return energies / (energies.sum() or 1), 1.0


def to_equal_variance(energies: np.ndarray) -> tuple[np.ndarray, float]:
    """(Σ + λ̄ I)^(−1/2) (Su et al. 2021). λ̄, the mean non-zero eigenvalue, is our addition:
    without it, the weakest directions of a small corpus drown the rest."""
    typical = float(energies[energies > 0].mean()) if energies.any() else 1.0
    return 1 - np.sqrt(typical / (energies + typical)), typical**-0.5


@dataclass(frozen=True)
class Removal:
    code: str
    label: str
    done: str  # for captions; {what} stands for "c₀" or "3 components", {k} for the number
    amounts: Callable[[np.ndarray], tuple[np.ndarray, float]]  # energies → amounts and scale
    centres: bool = False
    every_direction: bool = False  # it ignores the number of components

    def find(
        self, spectrum: Callable[[int, bool], Spectrum], mean: np.ndarray, k: int
    ) -> FittedRemoval:
        """`spectrum(k, centred)` gives the vectors' first k directions."""
        found = spectrum(max(k, len(mean)) if self.every_direction else k, self.centres)
        c0 = (spectrum(1, False) if self.centres else found).directions[0]
        amounts, scale = self.amounts(found.energies)
        kept = max(k, int(np.count_nonzero(amounts)))
        subtracted = mean if self.centres else np.zeros_like(mean)
        return FittedRemoval(c0, found.directions[:kept], amounts[:kept], subtracted, scale)


REMOVALS = {
    row.code: row
    for row in (
        Removal("project", "Project out (SIF)", "{what} removed", remove_fully),
        Removal("piecewise", "Piecewise (uSIF)", "{what} removed piecewise", by_energy),
        Removal("abtt", "All but the top", "centred, top {k} removed", remove_fully, centres=True),
        Removal("whiten", "Whiten", "whitened", to_equal_variance, True, every_direction=True),
    )
}
