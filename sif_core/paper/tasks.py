"""What the heads of Table 2 learn from: examples in three splits, and each task's recipe.

Relatedness is learned as a distribution over five evenly spaced scores and predicted as its
mean, as in the paper. The recipes were chosen with GloVe, on the development sets.
"""

from dataclasses import dataclass

import numpy as np

from sif_core.corpus import Pairs
from sif_core.errors import SIFError
from sif_core.paper import datasets
from sif_core.paper.statistics import correlation

TASKS = ("SICK-similarity", "SICK-entailment", "SST")  # as the published tables name them
NEEDS = dict(zip(TASKS, (datasets.SICK, datasets.SICK, datasets.SST), strict=True))
SPLITS = ("train", "dev", "test")
MIN_OWN_PAIRS = 50  # leaves ten pairs for each of development and test


@dataclass(frozen=True)
class Recipe:
    a: float
    projection: int  # 0 for single sentences
    hidden: int
    epochs: int
    batch: int
    rate: float
    decay: float


FOR_PAIRS = Recipe(a=3e-2, projection=600, hidden=150, epochs=12, batch=50, rate=1e-3, decay=1e-4)
FOR_SENTENCES = Recipe(
    a=3e-3, projection=0, hidden=300, epochs=10, batch=100, rate=1e-3, decay=1e-5
)


@dataclass(frozen=True, eq=False)
class Examples:
    sides: tuple[list[str], ...]  # the sentences; for pairs, the left ones and the right ones
    answers: np.ndarray  # (examples,) scores, or classes counted from 0

    def __len__(self) -> int:
        return len(self.answers)


@dataclass(frozen=True, eq=False)
class Task:
    name: str
    train: Examples
    dev: Examples
    test: Examples
    levels: np.ndarray  # (classes,) the answer that each class stands for, evenly spaced
    measure: str  # "pearson" or "accuracy"
    recipe: Recipe

    def targets(self, answers: np.ndarray) -> np.ndarray:
        """(examples, classes): a score of 3.6 is 0.4 of class 3 and 0.6 of class 4."""
        distances = np.abs(answers[:, None] - self.levels) / (self.levels[1] - self.levels[0])
        return np.maximum(0, 1 - distances).astype(np.float32)

    def decide(self, probabilities: np.ndarray) -> np.ndarray:
        """The mean score, or the likeliest class."""
        if self.measure == "accuracy":
            return probabilities.argmax(axis=1)
        return np.einsum("ij,j->i", probabilities, self.levels)

    def score(self, predicted: np.ndarray, answers: np.ndarray) -> float:
        """Pearson's r or the share that is right, × 100."""
        if self.measure == "accuracy":
            return 100 * float(np.mean(predicted == answers)) if len(answers) else np.nan
        return correlation(predicted, answers)


def load_task(name: str) -> Task:
    """One of TASKS. The data set that it NEEDS must have been downloaded."""
    if name not in TASKS:
        raise SIFError(f"There is no task {name!r}; choose from {', '.join(TASKS)}.")
    train, dev, test = (_load_examples(name, split) for split in SPLITS)
    if name == "SICK-similarity":
        return Task(name, train, dev, test, np.linspace(1, 5, 5), "pearson", FOR_PAIRS)
    if name == "SICK-entailment":
        return Task(name, train, dev, test, np.arange(3), "accuracy", FOR_PAIRS)
    return Task(name, train, dev, test, np.arange(2), "accuracy", FOR_SENTENCES)


def own_task(pairs: Pairs, seed: int = 0) -> Task:
    """Relatedness on any scored pairs, dealt at random: 60% train, 20% develop, 20% test."""
    if len(pairs) < MIN_OWN_PAIRS:
        raise SIFError(
            f"Training needs at least {MIN_OWN_PAIRS} scored pairs, and {pairs.name} has "
            f"{len(pairs)}; add more."
        )
    order, fifth = np.random.default_rng(seed).permutation(len(pairs)), len(pairs) // 5
    train, dev, test = (
        Examples(([pairs.left[i] for i in at], [pairs.right[i] for i in at]), pairs.scores[at])
        for at in np.split(order, [-2 * fifth, -fifth])
    )
    low, high = train.answers.min(), train.answers.max()
    if low == high:
        raise SIFError(
            f"Every training pair of {pairs.name} has the score {low:g}; give scores that differ."
        )
    return Task(pairs.name, train, dev, test, np.linspace(low, high, 5), "pearson", FOR_PAIRS)


def _load_examples(name: str, split: str) -> Examples:
    if name == "SST":
        texts, labels = datasets.load_sentiment(split)
        return Examples((texts,), labels)
    pairs = datasets.load_pairs(datasets.SICK, split)
    answers = pairs.scores if name == "SICK-similarity" else datasets.load_entailment(split)
    return Examples((pairs.left, pairs.right), answers)
