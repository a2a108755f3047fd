"""The strongest directions of many vectors, at a cost that grows linearly with the dimensions."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from sif_core.fast.threads import on_threads, one_blas_thread
from sif_core.method.removals import Spectrum, strongest
from sif_core.method.similarity import unit
from sif_core.method.weights import SENTENCE_LENGTH

_RUN = 2**21  # numbers of X formed at a time
_PARTS = 4  # of a sum over X, each on a thread
_FEW_ROWS = 128  # up to here, a direct SVD is quickest
_FEW_DIMENSIONS = (40, 400)  # so is decomposing XᵀX, up to here: for c₀, and for more directions
_MOST_STEPS = 40


@dataclass(frozen=True, eq=False)
class Cloud:
    """Vectors X = C @ table, never formed whole. Their second moment is XᵀX / n."""

    blocks: Sequence[sparse.csr_array | np.ndarray]  # C, some rows at a time
    table: np.ndarray | None  # None if the blocks are X itself
    mean: np.ndarray  # (d,) before any centring
    n: int

    def rows(self, first: int = 0, every: int = 1) -> Iterator[np.ndarray]:
        """X in float64, in short runs: all of them, or every so many."""
        step = max(1, _RUN // len(self.mean))
        runs = [(b, at) for b in self.blocks for at in range(0, max(1, b.shape[0]), step)]
        for block, at in runs[first::every]:
            run = block[at : at + step] if block.shape[0] > step else block
            yield (run if self.table is None else run @ self.table).astype(np.float64)

    def average(self, term: Callable[[np.ndarray], Any]) -> Any:
        """Sum a term over the runs of X, on threads if they are many, and divide by n."""
        parts = _PARTS if self.n * len(self.mean) > _RUN else 1
        sums = on_threads(lambda first: sum(map(term, self.rows(first, parts))), range(parts))
        return sum(sums) / self.n

    def energy(self) -> float:
        """The mean squared length."""
        return float(self.average(lambda x: np.einsum("ij,ij->", x, x)))

    def times(self, u: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For columns u, return the second moment times u, and the energy along each."""
        table = self.table
        u = u.astype(self.blocks[0].dtype)
        along = u if table is None else table @ u

        def part(block: sparse.csr_array | np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            y = block @ along
            return _transposed_times(block, y), np.einsum("ij,ij->j", y, y, dtype=np.float64)

        images, energies = (
            np.sum(each, 0) for each in zip(*on_threads(part, self.blocks), strict=True)
        )
        images = images if table is None else _transposed_times(table, images)
        return images.astype(np.float64) / self.n, energies / self.n


def _transposed_times(matrix: sparse.csr_array | np.ndarray, y: np.ndarray) -> np.ndarray:
    """matrixᵀ @ y. BLAS is quicker when it reads a dense matrix in the order of its rows."""
    return (y.T @ matrix).T if isinstance(matrix, np.ndarray) else matrix.T @ y


def spectrum(cloud: Cloud, k: int) -> Spectrum:
    """The first k singular directions of the cloud."""
    rows, d = sum(block.shape[0] for block in cloud.blocks), len(cloud.mean)
    few_directions = d > max(_FEW_DIMENSIONS[k > 1], 16 * k)
    if rows > _FEW_ROWS and few_directions:
        with one_blas_thread() if len(cloud.blocks) > 1 else nullcontext():
            if found := _krylov(cloud, k):
                return found
    if rows <= d // 2:
        _, values, directions = np.linalg.svd(np.vstack([*cloud.rows()]), full_matrices=False)
        return strongest(directions, values**2 / cloud.n, cloud.mean, k)
    energies, directions = np.linalg.eigh(cloud.average(lambda x: x.T @ x))
    return strongest(directions.T[::-1], energies[::-1], cloud.mean, k)


def _krylov(cloud: Cloud, k: int) -> Spectrum | None:
    """Power iteration that keeps its earlier steps (block Lanczos). None if it does not settle.

    c₀ takes about four steps from the mean. ARPACK needs several times as many passes over the
    data, as it multiplies one vector at a time and cannot stop early.
    """
    d, width = len(cloud.mean), k if k == 1 else k + 4
    block = unit(np.random.default_rng(0).normal(size=(width, d))).T
    block[:, 0] += 50 * np.nan_to_num(unit(cloud.mean))  # not the mean alone: it may be orthogonal
    basis = images = np.empty((d, 0))
    steps = max(_MOST_STEPS, d // (8 * width))  # a flat spectrum needs more, and they are cheap
    for _ in range(min(steps, d // width)):
        for _ in range(2):  # once leaves rounding error
            block = np.linalg.qr(block - basis @ (basis.T @ block)).Q
        basis, images = np.hstack([basis, block]), np.hstack([images, cloud.times(block)[0]])
        moment = basis.T @ images
        values, turn = np.linalg.eigh((moment + moment.T) / 2)
        values, turn = values[::-1], turn[:, ::-1][:, :width]
        ahead = images @ turn  # the best directions so far, one power step on
        block = ahead - basis @ (basis.T @ ahead)  # the residuals; within the basis is rounding
        errors, allowed = np.linalg.norm(block, axis=0)[:k], 2e-6 * values[:k] + 5e-7 * values[0]
        if k == 1 and len(values) > 2 and errors * values[1] < allowed * values[0]:
            # That step shrinks c₀'s error by λ₂ / λ₁, which often saves a pass over the data.
            return strongest(unit(ahead.T), values[:1], cloud.mean, k)
        if (errors <= allowed).all():
            directions = basis @ turn[:, :k]
            energies = values[:1] if k == 1 else cloud.times(directions)[1]  # exact about zeros
            return strongest(directions.T, energies, cloud.mean, k)
    return None


def language_cloud(
    matrix: np.ndarray, p: np.ndarray, weights: np.ndarray, centred: bool = False
) -> Cloud:
    """Vectors with the moments of `method.variants.language_moments`, one for each word."""
    rows = np.flatnonzero(p)
    share = p[rows] / p[rows].sum()
    table = matrix[: rows.max(initial=0) + 1]  # words with a count tend to come first
    spread = np.sqrt(share / SENTENCE_LENGTH)

    def over_the_table(values: np.ndarray, starts: np.ndarray) -> sparse.csr_array:
        entries = ((values * weights[rows]).astype(np.float32), rows, starts)
        return sparse.csr_array(entries, shape=(len(starts) - 1, len(table)))

    average = over_the_table(share, np.array([0, len(rows)]))
    words = over_the_table(spread, np.arange(len(rows) + 1))
    mean = (average.toarray() @ table)[0].astype(np.float64)
    if centred:
        x = words @ table
        x -= np.outer(spread.astype(np.float32), mean.astype(np.float32))
        return Cloud([x], None, mean, 1)
    shared = average * np.float32(np.sqrt(1 - 1 / SENTENCE_LENGTH))
    return Cloud([sparse.vstack([words, shared], "csr")], table, mean, 1)
