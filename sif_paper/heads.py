"""SIF's column of Table 2: a small network trained on weighted averages, with nothing removed.

An epoch's parameters are their mean over its steps, which is steadier than the last step's.
docs/results.md lists this and our other differences from the paper.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import cast

import numpy as np
from scipy import sparse

from sif_core.base.progress import Progress
from sif_core.fast.counts import Counts
from sif_core.fast.encoded import ROUNDING
from sif_core.pipeline.sources import Source
from sif_paper import network
from sif_paper.recipes import Recipe
from sif_paper.tasks import Sides

WORD_RATE, WORD_DECAY = 1e-2, 1e-4  # Adam's, for learned word weights


@dataclass(frozen=True, eq=False)
class Head:
    """The network after some epoch, with what is needed to make its input."""

    sides: int
    weights: np.ndarray  # (vocabulary,)
    mean: np.ndarray  # (d,) of the training set's averages
    spread: np.ndarray  # (d,)
    parameters: network.Parameters

    def __call__(self, counts: Counts) -> np.ndarray:
        """(examples, classes) probabilities."""
        return network.probabilities(self.parameters, self.standardise(counts.embed(self.weights)))

    def standardise(self, averages: np.ndarray) -> np.ndarray:
        """(sides, examples, d), from every left sentence and then every right one."""
        return ((averages - self.mean) / self.spread).reshape(self.sides, -1, len(self.mean))


@dataclass(frozen=True, eq=False)
class HeadLearner:
    """Trains the head. `epochs` yields the mean loss and the model after each epoch."""

    source: Source
    recipe: Recipe
    weights: np.ndarray  # (vocabulary,) fixed, or where learning starts
    learns_weights: bool = False

    def prepare(self, sides: Sides) -> Counts:
        counts = cast(Counts, self.source.encode([*chain(*sides)]))
        for block in counts.blocks:  # a fixed order, so that shuffling cannot change the rounding
            block.sort_indices()
        return counts

    def epochs(
        self, sides: Sides, targets: np.ndarray, seed: int, progress: Progress
    ) -> Iterator[tuple[float, Head]]:
        recipe, rng, n = self.recipe, np.random.default_rng(seed), len(targets)
        counts = self.prepare(sides)
        averages = counts.embed(self.weights)
        sizes = (averages.shape[1], recipe.units, recipe.hidden, targets.shape[1])
        parameters = network.initial_parameters(*sizes, rng)
        head = Head(len(sides), self.weights, *_mean_and_spread(averages), parameters)
        adam = network.Adam(parameters, recipe.rate, recipe.decay)
        words = WordWeights(counts, self.weights) if self.learns_weights else None
        starts = range(0, n, recipe.batch)
        for epoch in range(recipe.epochs):
            order, total = rng.permutation(n), 0.0
            sums = {name: np.zeros_like(array) for name, array in parameters.items()}
            for at in starts:
                batch = order[at : at + recipe.batch]
                rows = np.add.outer(n * np.arange(len(sides)), batch).ravel()
                x = head.standardise(words.averages(rows) if words else averages[rows])
                loss, gradients = network.loss_and_gradients(
                    parameters, x, targets[batch], of_input=bool(words)
                )
                adam.step(gradients)
                if words:
                    words.step(rows, np.concatenate(gradients["input"]) / head.spread)
                total += loss * len(batch)
                for name, array in parameters.items():
                    sums[name] += array
                progress((epoch + (at + len(batch)) / n) / recipe.epochs)
            mean = {name: array / len(starts) for name, array in sums.items()}
            weights = words.all_weights() if words else self.weights
            yield total / n, replace(head, parameters=mean, weights=weights)


class WordWeights:
    """The paper's first remedy for sentiment: a learned weight for each word.

    A weight is its starting value times exp(gain), so it stays positive, and weight decay pulls it
    back to its start. A word that is not in the training set keeps that value.
    """

    def __init__(self, counts: Counts, start: np.ndarray) -> None:
        self.counts, self.start = counts, start
        self.weighted = counts.vectors.matrix[counts.rows] * start[counts.rows, None]
        self.gain = np.zeros(len(counts.rows), np.float32)
        self.adam = network.Adam({"gain": self.gain}, WORD_RATE, WORD_DECAY)

    def averages(self, rows: np.ndarray) -> np.ndarray:
        return self._shares(rows) @ self.weighted

    def gradient(self, rows: np.ndarray, d_averages: np.ndarray) -> np.ndarray:
        """The loss's derivative by each gain, from its derivative by these rows' averages."""
        shares = self._shares(rows).tocoo()
        each = shares.data * np.vecdot(self.weighted[shares.col], d_averages[shares.row])
        return np.bincount(shares.col, each, len(self.gain)).astype(self.gain.dtype)

    def step(self, rows: np.ndarray, d_averages: np.ndarray) -> None:
        self.adam.step({"gain": self.gradient(rows, d_averages)})

    def all_weights(self) -> np.ndarray:
        weights = self.start.copy()
        weights[self.counts.rows] *= np.exp(self.gain)
        return weights

    def _shares(self, rows: np.ndarray) -> sparse.csr_array:
        shares = self.counts.matrix[rows]
        shares.data *= np.exp(self.gain[shares.indices])
        return shares


def _mean_and_spread(averages: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    mean = averages.mean(axis=0, dtype=np.float64).astype(np.float32)
    spread = (averages - mean).std(axis=0)
    spread[spread <= ROUNDING * np.abs(mean)] = 1  # a dimension that never varies
    return mean, spread
