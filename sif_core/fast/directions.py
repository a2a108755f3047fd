"""The directions that sentence vectors share. Nothing here is centred.

The singular vectors of the stacked sentence vectors X are the eigenvectors of XᵀX, which is only
d × d however many sentences there are.
"""

from dataclasses import dataclass

import numpy as np

from sif_core.fast.counts import Counts, on_threads
from sif_core.method.similarity import unit
from sif_core.method.vectors import WordVectors

SENTENCE_LENGTH = 11  # of the imagined sentences behind the language's c₀
_ROWS = 8192  # added to a second moment at a time
_PARTS = 4  # of a second moment, summed on separate threads
_NO_ENERGY = 1e-12  # a share of the energy that is only float32's rounding


@dataclass(frozen=True)
class Spectrum:
    directions: np.ndarray  # (k, d) unit rows, strongest first; zeros past the data's rank
    shares: np.ndarray  # (k,) each direction's s² / ‖X‖²


def sentence_spectrum(counts: Counts, table: np.ndarray, k: int) -> Spectrum:
    """The first k singular directions of X = C @ table."""
    mean = counts.mean @ table
    if len(counts) <= table.shape[1] // 2:  # few sentences: X is smaller than XᵀX
        x = (counts.matrix @ table).astype(np.float64)
        _, singular_values, directions = np.linalg.svd(x, full_matrices=False)
        return _strongest(singular_values**2, directions, mean, k)
    runs = [(block, at) for block in counts.blocks for at in range(0, block.shape[0], _ROWS)]

    def part(first: int) -> np.ndarray:
        moment = np.zeros((table.shape[1], table.shape[1]))
        for block, at in runs[first::_PARTS]:
            x = (block[at : at + _ROWS] @ table).astype(np.float64)
            moment += x.T @ x
        return moment

    return moment_spectrum(np.sum(on_threads(part, range(min(_PARTS, len(runs)))), axis=0), mean, k)


def sentence_components(counts: Counts, table: np.ndarray, k: int) -> np.ndarray:
    """(k, d) the directions alone, which for c₀ of many sentences is far less work."""
    if k == 1 and len(counts) > table.shape[1] // 2:
        c0 = _power_iteration(counts, table)
        if c0 is not None:
            return c0[None, :]
    return sentence_spectrum(counts, table, k).directions


def language_spectrum(vectors: WordVectors, p: np.ndarray, weights: np.ndarray, k: int) -> Spectrum:
    """The directions of endless sentences drawn word by word from p(w). Not in the paper.

    For n words a sentence, E[v_s v_sᵀ] = (1 − 1/n) μμᵀ + (1/n) Σ p(w) weight(w)² v_w v_wᵀ,
    where μ = Σ p(w) weight(w) v_w.
    """
    rows = vectors.distinct_rows[p[vectors.distinct_rows] > 0]
    total = p[rows].sum()
    mean, spread = np.zeros(vectors.dimensions), np.zeros((vectors.dimensions,) * 2)
    for at in range(0, len(rows), _ROWS):
        block = rows[at : at + _ROWS]
        root = np.sqrt(p[block] / total).astype(np.float32)
        scaled = vectors.matrix[block]
        scaled *= (root * weights[block])[:, None]
        if len(rows) < _ROWS:  # cheap enough to be exact about a small table's rank
            scaled = scaled.astype(np.float64)
        mean += root @ scaled
        spread += scaled.T @ scaled
    moment = (1 - 1 / SENTENCE_LENGTH) * np.outer(mean, mean) + spread / SENTENCE_LENGTH
    return moment_spectrum(moment, mean, k)


def moment_spectrum(moment: np.ndarray, mean: np.ndarray, k: int) -> Spectrum:
    """The first k eigenvectors of a second moment such as XᵀX."""
    energies, directions = np.linalg.eigh(moment)
    return _strongest(energies[::-1], directions.T[::-1], mean, k)


def _strongest(energies: np.ndarray, directions: np.ndarray, mean: np.ndarray, k: int) -> Spectrum:
    """Keep k directions, each given the sign of the mean sentence vector."""
    total = energies.sum()
    rank = min(k, int(np.count_nonzero(energies > _NO_ENERGY * total)))
    kept, shares = np.zeros((k, len(mean))), np.zeros(k)
    kept[:rank] = directions[:rank] * np.where(directions[:rank] @ mean < 0, -1, 1)[:, None]
    shares[:rank] = energies[:rank] / total
    return Spectrum(kept, shares)


def _power_iteration(counts: Counts, table: np.ndarray) -> np.ndarray | None:
    """c₀ without forming X: apply XᵀX = Tᵀ Cᵀ C T to the mean until it stops turning.

    That takes about three steps if the mean's direction dominates. If it does not: None.
    """
    blocks = [(block.T, block) for block in counts.blocks]

    def combine(amounts: np.ndarray) -> np.ndarray:
        """`amounts @ table` as a direction. Not by BLAS, whose idle threads would slow ours."""
        return unit(np.einsum("w,wd->d", amounts, table).astype(np.float64)).astype(np.float32)

    def step(u: np.ndarray) -> np.ndarray:
        along = np.vecdot(table, u)
        return combine(np.sum(on_threads(lambda c: c[0] @ (c[1] @ along), blocks), axis=0))

    u, last_turn = combine(counts.mean), 0.0
    if not _dominates(u, counts, table):
        return None
    for _ in range(12):
        turned = step(u)
        turn, u = float(np.linalg.norm(turned - u)), turned
        if turn**2 <= 1e-6 * last_turn:  # turn² / last turn estimates the error that is left
            return u
        last_turn = turn
    return None


def _dominates(u: np.ndarray, counts: Counts, table: np.ndarray) -> bool:
    """Whether, in a sample, no direction at right angles to u can hold half as much energy."""
    random = np.random.default_rng(0)
    draws = random.multinomial(128, [block.shape[0] / len(counts) for block in counts.blocks])
    sample = zip(counts.blocks, draws, strict=True)
    x = np.vstack([block[random.integers(block.shape[0], size=n)] @ table for block, n in sample])
    along = np.vecdot(x, u)
    inner = np.vecdot(x[:, None], x) - np.outer(along, along)  # its norm bounds its eigenvalues
    return bool(2 * np.sqrt(np.sum(np.square(inner, dtype=np.float64))) < along @ along)
