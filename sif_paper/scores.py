"""A method's correlation on each set, with its uncertainty; and our stored scores with GloVe.

data/glove_scores.npz is written by `python -m tools.glove_scores`. It holds no sentence.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from sif_core.analysis.statistics import bootstrap, middle_95
from sif_core.base.progress import reporting
from sif_paper import DATA, datasets
from sif_paper.evaluation import Predictions

STORED_FILE = DATA / "glove_scores.npz"
STORED_SCALE = 100  # the file holds whole numbers: hundredths of a point
FEW_PAIRS = 30  # below this, a bootstrap interval cannot be trusted


@dataclass(frozen=True)
class Gap:
    """How far one method is ahead of another on the same pairs, with its 95% interval."""

    points: float
    low: float
    high: float
    pairs: int

    @property
    def too_few(self) -> bool:
        return self.pairs < FEW_PAIRS

    @property
    def clear(self) -> bool:
        """Whether the interval excludes zero, and the gap would show in a printed figure."""
        return not self.too_few and self.low * self.high > 0 and abs(self.points) >= 0.05


@dataclass(frozen=True, eq=False)
class Scores:
    names: Sequence[str]  # of the sets
    pairs: np.ndarray  # (sets,) how many pairs each has
    r: np.ndarray  # (sets,) the correlation × 100
    draws: np.ndarray  # (sets, draws) r in each bootstrap sample of the pairs; c₀ is not refitted

    @classmethod
    def of(cls, sets: Sequence[Predictions], measure: str = "pearson") -> "Scores":
        """Every method gets the same samples of pairs, so their draws can be subtracted."""
        draws = [
            bootstrap(each.predicted, each.pairs.scores, measure, seed)
            for seed, each in enumerate(reporting(sets, None))
        ]
        pairs, r = [len(each.pairs) for each in sets], [each.r(measure) for each in sets]
        return cls([each.name for each in sets], np.array(pairs), np.array(r), np.array(draws))

    def on(self, names: Sequence[str]) -> "Scores":
        """The scores on only these sets."""
        rows = [self.names.index(name) for name in names]
        return Scores(names, self.pairs[rows], self.r[rows], self.draws[rows])

    @property
    def mean(self) -> float:
        return float(self.r.mean())

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of the mean."""
        return middle_95(self.draws.mean(axis=0))

    def gap_over(self, other: "Scores") -> Gap:
        low, high = middle_95((self.draws - other.draws).mean(axis=0))
        return Gap(self.mean - other.mean, low, high, int(self.pairs.sum()))


@cache
def stored(protocol: str, method: str) -> Scores:
    """Pearson's r on the twenty sets, with GloVe and a = 1e-3. The tool lists the methods."""
    with np.load(STORED_FILE) as file:
        rows = file[f"{protocol}: {method}"] / STORED_SCALE
    pairs = np.array([datasets.dataset(name).rows for name in datasets.TWENTY])
    return Scores(datasets.TWENTY, pairs, rows[:, 0], rows[:, 1:])
