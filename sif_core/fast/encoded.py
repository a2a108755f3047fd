"""Encoded sentences: the result of the slow step, which gives their vectors for any weights."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import Self

import numpy as np

from sif_core.base.errors import SIFError
from sif_core.base.wording import counted
from sif_core.fast.directions import FactoredMatrix
from sif_core.fast.magnitude import lengths_of, refuse_magnitude, safe_lengths
from sif_core.method.removals import FittedRemoval

ROUNDING = 1e-5  # a vector this much shorter than what it was computed from is zero
_RUN = 2**17  # numbers transformed at a time: they stay in the processor's cache


class Encoded(ABC):
    """`weights` holds one weight for each word of the source's vocabulary."""

    usable: np.ndarray  # (sentences,) False where there is no vector; those are left out of a fit

    def __len__(self) -> int:
        return len(self.usable)

    @cached_property
    def n_usable(self) -> int:
        return int(np.count_nonzero(self.usable))

    def word_counts(self) -> tuple[np.ndarray, np.ndarray]:
        """How often each word of the vocabulary occurs, and how often each unknown one does."""
        return np.zeros(0), np.zeros(0)

    def sentences_with(self) -> np.ndarray:
        """How many sentences hold each word of the vocabulary."""
        return np.zeros(0)

    @abstractmethod
    def take(self, which: np.ndarray) -> Self:
        """Some of the sentences, by position."""

    @abstractmethod
    def factored(self, weights: np.ndarray, centred: bool = False) -> FactoredMatrix:
        """The usable sentences' vectors before removal."""

    @abstractmethod
    def embed(self, weights: np.ndarray, common: FittedRemoval | None = None) -> np.ndarray:
        """(sentences, d) embeddings, with zeros where there is none."""

    def stream(
        self, weights: np.ndarray, common: FittedRemoval | None = None
    ) -> Iterator[np.ndarray]:
        """The rows of `embed`, some at a time where that saves memory."""
        yield self.embed(weights, common)


class Embeddings(Encoded):
    """Vectors that were made elsewhere. They have no words, so weights are ignored."""

    def __init__(self, matrix: np.ndarray) -> None:
        self.matrix = matrix
        self.lengths = lengths_of(matrix)
        shortest, longest = safe_lengths(matrix.dtype)
        self.usable = (shortest <= self.lengths) & (self.lengths <= longest)
        if not self.usable.all():
            _require_zeros(matrix, np.flatnonzero(~self.usable))

    @cached_property
    def _mean(self) -> np.ndarray:
        return self.matrix.sum(axis=0, dtype=np.float64) / max(1, self.n_usable)

    def take(self, which: np.ndarray) -> Self:
        return type(self)(self.matrix[which])

    def factored(self, weights: np.ndarray, centred: bool = False) -> FactoredMatrix:
        x = self.matrix
        if centred:
            x = x - self._mean.astype(x.dtype)
            x[~self.usable] = 0
        return FactoredMatrix([x], None, self._mean, max(1, self.n_usable))

    def embed(self, weights: np.ndarray, common: FittedRemoval | None = None) -> np.ndarray:
        if common is None:
            return self.matrix.copy()
        embeddings = np.empty_like(self.matrix, order="C")
        step = max(1, _RUN // self.matrix.shape[1], len(common.directions))
        for at in range(0, len(self), step):
            run = slice(at, at + step)
            x = common.remove(self.matrix[run])
            noise = ROUNDING * common.scale * self.lengths[run]
            x[(lengths_of(x) <= noise) | ~self.usable[run]] = 0
            embeddings[run] = x
        return embeddings

    def stream(
        self, weights: np.ndarray, common: FittedRemoval | None = None
    ) -> Iterator[np.ndarray]:
        step = max(1, 32 * _RUN // self.matrix.shape[1])
        for at in range(0, max(1, len(self)), step):
            yield Embeddings(self.matrix[at : at + step]).embed(weights, common)


def _require_zeros(matrix: np.ndarray, rows: np.ndarray) -> None:
    """A row that cannot be used must be zeros, which stand for a missing embedding."""
    numbers = matrix[rows]
    if len(broken := rows[~np.isfinite(numbers).all(axis=1)]):
        raise SIFError(
            f"The embeddings hold NaN or infinity in {counted(len(broken), 'row')}, first in "
            f"row {broken[0]} (counting from 0). Drop those rows, or fill them with zeros."
        )
    if len(extreme := rows[numbers.any(axis=1)]):
        subject = f"Row {extreme[0]} of the embeddings (counting from 0)"
        raise refuse_magnitude(subject, matrix[extreme[0]])
