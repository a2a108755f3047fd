"""Paired 95% intervals for the change in a score."""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from sif_core.base.wording import signed

NEGLIGIBLE = 0.005  # a change of score that is not worth acting on, however certain it is


class Change(NamedTuple):
    """A mean paired difference and its 95% interval, which is NaN if there is only one pair."""

    mean: float
    low: float
    high: float

    @property
    def sign(self) -> int:
        """1 if the interval lies above 0, −1 if it lies below, otherwise 0."""
        return int(self.low > 0) - int(self.high < 0)

    @property
    def effect(self) -> int:
        """The sign, if the change is also large enough to matter; otherwise 0."""
        return self.sign if abs(self.mean) >= NEGLIGIBLE else 0

    @property
    def digits(self) -> int:
        """Three decimals, or as many as the printed numbers need to give the same verdict."""
        for digits in range(3, 7):
            rounded = Change(*(round(float(value), digits) for value in self))
            if (rounded.sign, rounded.effect) == (self.sign, self.effect):
                break
        return digits

    @property
    def texts(self) -> dict[str, str]:
        return {key: signed(x, self.digits, plus=True) for key, x in self._asdict().items()}

    @property
    def plus_or_minus(self) -> str:
        if math.isnan(self.high):
            return "–" if math.isnan(self.mean) else self.texts["mean"]
        return f"{self.texts['mean']}\xa0±\xa0{self.high - self.mean:.{self.digits}f}"

    def as_row(self) -> dict[str, float]:
        return {"change": self.mean, "low": self.low, "high": self.high}


def t_interval(mean: float, variance: float, units: int) -> Change:
    """Student's interval around a mean whose variance was estimated from `units` values."""
    half = float(stdtrit(units - 1, 0.975) * np.sqrt(variance)) if units > 1 else math.nan
    return Change(float(mean), float(mean) - half, float(mean) + half)


def jackknife_variance(values: np.ndarray, groups: np.ndarray) -> float:
    """The variance of the mean of `values`, found by leaving out one group at a time."""
    _, group_of, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    if len(sizes) < 2:
        return math.nan
    means = (values.sum() - np.bincount(group_of, values)) / (len(values) - sizes)
    return float((len(sizes) - 1) * means.var())
