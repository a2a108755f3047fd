"""What a training run found, our stored runs with GloVe, and how runs compare.

data/rivals.json is written by `python -m tools.train_rivals`. It holds row numbers of the test
set, never its sentences.
"""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from statistics import fmean
from typing import Any, NamedTuple, Self

import numpy as np

from sif_paper import DATA

STORED_FILE = DATA / "rivals.json"
Z_95 = 1.96


class Moved(NamedTuple):
    word: str
    before: float
    after: float


@dataclass(frozen=True)
class Run:
    """Scores are × 100, and NaN where they are undefined."""

    task: str
    encoder: str
    shuffled: bool
    seed: int
    curve: list[float]  # the development score after each epoch
    test: float
    margin: float  # half the width of the test score's 95% interval
    examples: tuple[int, int, int]  # training, development and test
    seconds: float  # CPU time
    wrong: list[int]  # for single sentences, the test rows that it got wrong
    moved: list[Moved]  # the words whose weights rose and fell most from SIF's

    @staticmethod
    def best_of(curve: Sequence[float]) -> int:
        """The epoch, from 1, with the highest score. Of equal or undefined scores, the latest."""
        return len(curve) - int(np.argmax(np.nan_to_num(curve[::-1], nan=-np.inf)))

    @property
    def epoch(self) -> int:
        return self.best_of(self.curve)

    @property
    def dev(self) -> float:
        return self.curve[self.epoch - 1]

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> Self:
        moved = [Moved(*word) for word in fields["moved"]]
        fields = fields | {"examples": tuple(fields["examples"]), "moved": moved}
        return cls(**fields)


@dataclass(frozen=True)
class Runs:
    """One experiment, over one or more seeds."""

    each: Sequence[Run]

    @property
    def mean(self) -> float:
        return fmean(run.test for run in self.each)

    @property
    def span(self) -> tuple[float, float]:
        return min(run.test for run in self.each), max(run.test for run in self.each)

    @property
    def right(self) -> np.ndarray:
        """(seeds, test sentences) whether each run got each one right."""
        right = np.ones((len(self.each), self.each[0].examples[2]), bool)
        for row, run in zip(right, self.each, strict=True):
            row[run.wrong] = False
        return right

    def accuracy(self, rows: Sequence[int] | None = None) -> float:
        return 100 * float((self.right if rows is None else self.right[:, rows]).mean())

    def lead_over(self, other: "Runs") -> tuple[float, tuple[float, float]]:
        """The mean lead in score and its range, comparing runs that have the same seed."""
        leads = [a.test - b.test for a, b in zip(self.each, other.each, strict=True)]
        return fmean(leads), (min(leads), max(leads))

    def gain_over(self, other: "Runs", rows: Sequence[int] | None = None) -> tuple[float, float]:
        """Points of accuracy gained on the same sentences, and the gain's own 95% margin."""
        gains = 100 * (self.right.mean(axis=0) - other.right.mean(axis=0))
        gains = gains if rows is None else gains[rows]
        margin = Z_95 * gains.std(ddof=1) / len(gains) ** 0.5 if len(gains) > 1 else math.inf
        return float(gains.mean()), float(margin)

    def wins_over(self, other: "Runs") -> list[int]:
        """The test rows that every one of these runs got right, and every other run wrong."""
        return np.flatnonzero(self.right.all(axis=0) & ~other.right.any(axis=0)).tolist()


@cache
def _stored() -> dict[str, Any]:
    return json.loads(STORED_FILE.read_text(encoding="utf-8"))


@cache
def stored(task: str, encoder: str, shuffled: bool = False) -> Runs:
    """Our stored runs with GloVe, if there are any. Only the rivals have shuffled ones."""
    found = [
        Run.from_dict(run)
        for run in _stored()["runs"]
        if (run["task"], run["encoder"], run["shuffled"]) == (task, encoder, shuffled)
    ]
    return Runs(found)


def negated_rows() -> list[int]:
    """The sentences of SST-2's test set that contain a negation."""
    return _stored()["negated"]
