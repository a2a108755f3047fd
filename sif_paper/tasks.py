"""The supervised tasks of Table 2: examples in three splits, and how they are scored.

Relatedness is learned as a distribution over five evenly spaced scores and predicted as its
mean, as in the paper.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from sif_core.analysis.statistics import bootstrap, correlation, middle_95
from sif_core.base.corpus import Pairs
from sif_core.base.errors import SIFError
from sif_paper import datasets

Sides = Sequence[Sequence[str]]  # one list of sentences, or the left ones and the right ones
SPLITS = ("train", "dev", "test")
MIN_OWN_PAIRS = 50  # leaves ten pairs for each of development and test


@dataclass(frozen=True)
class PaperTask:
    title: str
    published: str  # its name in the published tables
    dataset: str
    measure: str  # "pearson" or "accuracy"
    levels: tuple[int, ...]


TASKS = {
    "relatedness": PaperTask(
        "SICK relatedness", "SICK-similarity", datasets.SICK, "pearson", (1, 2, 3, 4, 5)
    ),
    "entailment": PaperTask(
        "SICK entailment", "SICK-entailment", datasets.SICK, "accuracy", (0, 1, 2)
    ),
    "sentiment": PaperTask("SST-2 sentiment", "SST", datasets.SST, "accuracy", (0, 1)),
}


@dataclass(frozen=True, eq=False)
class Examples:
    sides: tuple[list[str], ...]  # the sentences; for pairs, the left ones and the right ones
    answers: np.ndarray  # (examples,) scores, or classes counted from 0

    def __len__(self) -> int:
        return len(self.answers)

    def shuffled(self, rng: np.random.Generator) -> Self:
        """Each sentence's words in a random order, which may be the original one."""

        def shuffle(sentence: str) -> str:
            words = sentence.split()
            rng.shuffle(words)
            return " ".join(words)

        return replace(self, sides=tuple([*map(shuffle, side)] for side in self.sides))


@dataclass(frozen=True, eq=False)
class Task:
    code: str  # one of TASKS, or "pairs"
    name: str
    train: Examples
    dev: Examples
    test: Examples
    levels: np.ndarray  # (classes,) the answer that each class stands for, evenly spaced
    measure: str  # "pearson" or "accuracy"

    @property
    def has_pairs(self) -> bool:
        return len(self.train.sides) == 2

    def shuffled(self, seed: int) -> Self:
        """Table 3's task: the words of every sentence, in every split, are shuffled once."""
        rng = np.random.default_rng(seed)
        train, dev, test = (split.shuffled(rng) for split in (self.train, self.dev, self.test))
        return replace(self, train=train, dev=dev, test=test)

    def targets(self, answers: np.ndarray) -> np.ndarray:
        """(examples, classes): a score of 3.6 is 0.4 of class 3 and 0.6 of class 4."""
        distances = np.abs(answers[:, None] - self.levels) / (self.levels[1] - self.levels[0])
        return np.maximum(0, 1 - distances).astype(np.float32)

    def decide(self, probabilities: np.ndarray) -> np.ndarray:
        """The mean score, or the most probable class."""
        if self.measure == "accuracy":
            return probabilities.argmax(axis=1)
        return np.einsum("ij,j->i", probabilities, self.levels)

    def score(self, predicted: np.ndarray, answers: np.ndarray) -> float:
        """Pearson's r or accuracy, × 100."""
        if self.measure == "accuracy":
            return 100 * float(np.mean(predicted == answers)) if len(answers) else np.nan
        return correlation(predicted, answers)

    def margin(self, predicted: np.ndarray, answers: np.ndarray) -> float:
        """Half the width of the score's 95% interval."""
        if self.measure == "accuracy":
            return 196 * float(np.std(predicted == answers)) / math.sqrt(len(answers))
        low, high = middle_95(bootstrap(predicted, answers))
        return (high - low) / 2


def load_task(code: str) -> Task:
    """One of TASKS. Its data set must have been downloaded."""
    if code not in TASKS:
        raise SIFError(f"There is no task {code!r}; choose from {', '.join(TASKS)}.")
    about = TASKS[code]
    train, dev, test = (_load_examples(code, split) for split in SPLITS)
    return Task(code, about.title, train, dev, test, np.array(about.levels), about.measure)


def split_sizes(n: int) -> tuple[int, int, int]:
    """How many of a user's n pairs are for training, development and test."""
    return n - 2 * (n // 5), n // 5, n // 5


def own_task(pairs: Pairs, seed: int = 0) -> Task:
    """The relatedness task on any scored pairs, which are split at random."""
    if len(pairs) < MIN_OWN_PAIRS:
        raise SIFError(
            f"Training needs at least {MIN_OWN_PAIRS} scored pairs, and {pairs.name} has "
            f"{len(pairs)}; add more."
        )
    order = np.random.default_rng(seed).permutation(len(pairs))
    train, dev, test = (
        Examples(([pairs.left[i] for i in at], [pairs.right[i] for i in at]), pairs.scores[at])
        for at in np.split(order, np.cumsum(split_sizes(len(pairs))[:2]))
    )
    low, high = train.answers.min(), train.answers.max()
    if low == high:
        raise SIFError(
            f"Every training pair of {pairs.name} has the score {low:g}; give scores that differ."
        )
    return Task("pairs", pairs.name, train, dev, test, np.linspace(low, high, 5), "pearson")


def _load_examples(code: str, split: str) -> Examples:
    if code == "sentiment":
        texts, labels = datasets.load_sentiment(split)
        return Examples((texts,), labels)
    pairs = datasets.load_pairs(datasets.SICK, split)
    answers = pairs.scores if code == "relatedness" else datasets.load_entailment(split)
    return Examples((pairs.left, pairs.right), answers)
