"""The paper's Table 2: small networks trained on frozen SIF averages, with nothing removed.

The epoch with the best development score is kept, and only that one meets the test set.
Departures: our tokens; inputs standardised by the training set; a projection to 600, not 2,400;
an epoch's parameters are their mean over its steps, which is steadier than the last step's;
and one fixed recipe a task, where the paper searches a grid each time.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from sif_core.errors import SIFError
from sif_core.fast.counts import count_words
from sif_core.fast.encoded import ROUNDING
from sif_core.fast.threads import one_blas_thread
from sif_core.method.algorithm import sif_weight
from sif_core.method.vectors import WordVectors
from sif_core.paper import network
from sif_core.paper.blind_spots import has_negation, restore_negations
from sif_core.paper.tasks import Task

Sides = Sequence[Sequence[str]]  # one list of sentences, or the left ones and the right ones


@dataclass(frozen=True)
class Epoch:
    number: int  # from 1
    loss: float  # the mean cross-entropy on the training set, while it was being learned
    dev_score: float  # × 100


@dataclass(frozen=True, eq=False)
class Encoder:
    """Sentences to a network's input: weighted averages, standardised by the training set's."""

    vectors: WordVectors
    weights: np.ndarray  # (table words,)
    mean: np.ndarray  # (d,)
    spread: np.ndarray  # (d,)

    @classmethod
    def fit(cls, task: Task, vectors: WordVectors, weights: np.ndarray) -> tuple[Self, np.ndarray]:
        """The encoder, and the training set's input."""
        x = _averages(task.train.sides, vectors, weights)
        if not x.any():
            raise SIFError(f"No word of {task.name} has a vector; choose vectors for its language.")
        mean = x.mean(axis=(0, 1), dtype=np.float64).astype(np.float32)
        x -= mean
        spread = x.std(axis=(0, 1))
        spread[spread <= ROUNDING * np.abs(mean)] = 1  # a dimension that never varies
        x /= spread
        return cls(vectors, weights, mean, spread), x

    def encode(self, sides: Sides) -> np.ndarray:
        return (_averages(sides, self.vectors, self.weights) - self.mean) / self.spread


@dataclass(frozen=True, eq=False)
class Head:
    task: Task
    encoder: Encoder
    parameters: network.Parameters
    curve: list[Epoch]
    best: Epoch  # the one whose parameters were kept
    test_predictions: np.ndarray  # (test examples,)

    @property
    def test_score(self) -> float:
        return self.task.score(self.test_predictions, self.task.test.answers)

    def negated_score(self) -> tuple[float, int]:
        """The score on the test examples that hold a negation, and how many those are."""
        examples = zip(*self.task.test.sides, strict=True)
        negated = np.array([any(map(has_negation, example)) for example in examples])
        score = self.task.score(self.test_predictions[negated], self.task.test.answers[negated])
        return score, int(negated.sum())

    def probabilities(self, *sides: Sequence[str]) -> np.ndarray:
        """(examples, classes) for new text; NaN where no word of a sentence has a vector."""
        found = network.probabilities(self.parameters, self.encoder.encode(sides))
        for side in sides:
            found[count_words(side, self.encoder.vectors).lengths == 0] = np.nan
        return found


@one_blas_thread()
def train_head(
    task: Task,
    vectors: WordVectors,
    p: np.ndarray,
    *,
    negations: bool = False,
    seed: int = 0,
    on_epoch: Callable[[Epoch], object] | None = None,
) -> Head:
    """Train by the task's recipe. `negations` restores the weight of "not" and its kin to 1."""
    weights = sif_weight(p, task.recipe.a).astype(np.float32)
    if negations:
        weights = restore_negations(weights, vectors)
    encoder, x = Encoder.fit(task, vectors, weights)
    dev = encoder.encode(task.dev.sides)
    curve: list[Epoch] = []
    for loss, parameters in _epochs(task, x, seed):
        dev_score = task.score(_predict(task, parameters, dev), task.dev.answers)
        curve.append(Epoch(len(curve) + 1, loss, dev_score))
        if _best(curve) is curve[-1]:
            kept = parameters
        if on_epoch:
            on_epoch(curve[-1])
    predictions = _predict(task, kept, encoder.encode(task.test.sides))
    return Head(task, encoder, kept, curve, _best(curve), predictions)


def _epochs(task: Task, x: np.ndarray, seed: int) -> Iterator[tuple[float, network.Parameters]]:
    """For each pass through the training set, the mean loss and the mean parameters."""
    recipe, rng = task.recipe, np.random.default_rng(seed)
    sizes = (x.shape[2], recipe.projection, recipe.hidden, len(task.levels))
    parameters = network.initial_parameters(*sizes, rng)
    adam = network.Adam(parameters, recipe.rate, recipe.decay)
    targets = task.targets(task.train.answers)
    for _ in range(recipe.epochs):
        order, total = rng.permutation(len(targets)), 0.0
        starts = range(0, len(order), recipe.batch)
        sums = {name: np.zeros_like(array) for name, array in parameters.items()}
        for at in starts:
            batch = order[at : at + recipe.batch]
            loss, gradients = network.loss_and_gradients(parameters, x[:, batch], targets[batch])
            adam.step(gradients)
            total += loss * len(batch)
            for name, array in parameters.items():
                sums[name] += array
        yield total / len(order), {name: array / len(starts) for name, array in sums.items()}


def _best(curve: list[Epoch]) -> Epoch:
    """The highest development score. Of equal or undefined scores, the latest."""
    return max(reversed(curve), key=lambda epoch: np.nan_to_num(epoch.dev_score, nan=-np.inf))


def _predict(task: Task, parameters: network.Parameters, x: np.ndarray) -> np.ndarray:
    return task.decide(network.probabilities(parameters, x))


def _averages(sides: Sides, vectors: WordVectors, weights: np.ndarray) -> np.ndarray:
    """(sides, examples, d)"""
    return np.stack([count_words(side, vectors).embed(weights) for side in sides])
