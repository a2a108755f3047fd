"""The strongest directions of many vectors, at a cost that grows linearly with the dimensions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from sif_core.fast.threads import on_threads
from sif_core.method.removals import Spectrum, strongest
from sif_core.method.weights import SENTENCE_LENGTH

_RUN = 2**21  # numbers of X formed at a time
_PARTS = 4  # a sum over X is split into so many parts, each on its own thread
_FEW_ROWS = 128  # up to here, a direct SVD is quickest
_FEW_DIMENSIONS, _FEW_DIMENSIONS_FOR_C0 = 400, 40  # up to here, decomposing XᵀX is quickest


@dataclass(frozen=True, eq=False)
class FactoredMatrix:
    """Vectors X = C @ table, never formed whole. Their second moment is XᵀX / n."""

    blocks: Sequence[sparse.csr_array | np.ndarray]  # C, some rows at a time
    table: np.ndarray | None  # None if the blocks are X itself
    mean: np.ndarray  # (d,) before any centring
    n: int
    precision: type = np.float64  # of the sums over X

    def rows(self, first: int = 0, every: int = 1) -> Iterator[np.ndarray]:
        """X, a few rows at a time. `first` and `every` select among those runs."""
        step = max(1, _RUN // len(self.mean))
        runs = [(b, at) for b in self.blocks for at in range(0, max(1, b.shape[0]), step)]
        for block, at in runs[first::every]:
            run = block[at : at + step] if block.shape[0] > step else block
            yield (run if self.table is None else run @ self.table).astype(
                self.precision, copy=False
            )

    def average(self, term: Callable[[np.ndarray], Any]) -> Any:
        """Sum a term over the runs of X, on threads if they are many, and divide by n."""
        parts = _PARTS if self.n * len(self.mean) > _RUN else 1
        sums = on_threads(lambda first: sum(map(term, self.rows(first, parts))), range(parts))
        return sum(sums) / self.n

    def energy(self) -> float:
        """The mean squared length."""
        return float(self.average(lambda x: np.einsum("ij,ij->", x, x)))

    def times(self, u: np.ndarray) -> np.ndarray:
        """The second moment times a vector, XᵀX u / n, in the precision of the data."""
        u = u.astype(self.blocks[0].dtype)
        along = self._times_table("wd,d->w", u)
        each: Any = on_threads if len(self.blocks) > _PARTS else map  # Threads are slow to start.
        total: Any = sum(each(lambda block: (block @ along) @ block, self.blocks))
        return self._times_table("wd,w->d", total).astype(np.float64) / self.n

    def _times_table(self, subscripts: str, vector: np.ndarray) -> np.ndarray:
        """Multiply by the table. BLAS is avoided when its idle threads would slow down ours."""
        if self.table is None:
            return vector
        return np.einsum(subscripts, self.table, vector, optimize=len(self.blocks) <= _PARTS)


def spectrum(factored: FactoredMatrix, k: int) -> Spectrum:
    """The first k singular directions of the matrix."""
    rows, d = sum(block.shape[0] for block in factored.blocks), len(factored.mean)
    few_dimensions = _FEW_DIMENSIONS_FOR_C0 if k == 1 else _FEW_DIMENSIONS
    if rows > _FEW_ROWS and d > max(few_dimensions, 16 * k) and (found := _iterate(factored, k)):
        return found
    if rows <= d // 2:
        _, values, directions = np.linalg.svd(np.vstack([*factored.rows()]), full_matrices=False)
        return strongest(directions, values**2 / factored.n, factored.mean, k)
    energies, directions = np.linalg.eigh(factored.average(lambda x: x.T @ x))
    return strongest(directions.T[::-1], energies[::-1], factored.mean, k)


def _iterate(factored: FactoredMatrix, k: int) -> Spectrum | None:
    """Find the directions by Lanczos iteration. None means that a full decomposition is needed."""
    from scipy.sparse.linalg import ArpackError, LinearOperator, eigsh

    d = len(factored.mean)
    # A start near the mean would save a step, but it can settle on the second direction.
    start = np.random.default_rng(0).normal(size=d)
    # ARPACK's tolerance is relative only for eigenvalues that are not tiny, so scale them.
    scale = np.abs(first := factored.times(start)).max()
    if not scale:
        return None
    moment = LinearOperator((d, d), lambda u: factored.times(u) / scale, dtype=np.float64)
    # ARPACK fills its whole basis before it checks. A strong c₀ needs only a very small one.
    for basis, restarts in [(3, 6), (24, 20)] if k == 1 else [(2 * k + 4, 40)]:
        try:
            values, vectors = eigsh(
                moment, k, which="LA", v0=first / scale, ncv=basis, maxiter=restarts, tol=1e-6
            )
        except ArpackError:
            continue
        if _is_reliable(values):
            return strongest(vectors.T[::-1], scale * values[::-1], factored.mean, k)
    return None


def _is_reliable(values: np.ndarray) -> bool:
    """Whether these rising eigenvalues are above float32's rounding, and none is repeated.

    Lanczos iteration can miss further copies of a repeated eigenvalue.
    """
    return bool(values[0] > 1e-4 * values[-1] and (np.diff(values) > 1e-5 * values[1:]).all())


def factored_language(
    matrix: np.ndarray, p: np.ndarray, weights: np.ndarray, centred: bool = False
) -> FactoredMatrix:
    """Vectors with the moments of `method.variants.language_moments`, one for each word."""
    rows = np.flatnonzero(p)
    share = p[rows] / p[rows].sum()
    table = matrix[: rows.max(initial=0) + 1]  # words with a count tend to come first
    spread = np.sqrt(share / SENTENCE_LENGTH)

    def rows_of_c(values: np.ndarray, starts: np.ndarray) -> sparse.csr_array:
        entries = ((values * weights[rows]).astype(np.float32), rows, starts)
        return sparse.csr_array(entries, shape=(len(starts) - 1, len(table)))

    average = rows_of_c(share, np.array([0, len(rows)]))
    words = rows_of_c(spread, np.arange(len(rows) + 1))
    mean = (average.toarray() @ table)[0].astype(np.float64)
    if centred:
        x = words @ table
        x -= np.outer(spread.astype(np.float32), mean.astype(np.float32))
        return FactoredMatrix([x], None, mean, 1)
    shared = average * np.float32(np.sqrt(1 - 1 / SENTENCE_LENGTH))
    return FactoredMatrix([sparse.vstack([words, shared], "csr")], table, mean, 1)
