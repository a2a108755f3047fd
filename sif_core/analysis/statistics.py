"""Correlations × 100, as the paper prints them, and their bootstrap intervals (not in the paper).

A correlation is NaN when it is undefined: with fewer than two pairs, or a side that never varies.
"""

import math

import numpy as np

from sif_core.base.errors import SIFError

MEASURES = ("pearson", "spearman")
RESAMPLES = 1000
_BLOCK = 2**16  # numbers drawn at a time: they stay in the processor's cache


def correlation(x: np.ndarray, y: np.ndarray, measure: str = "pearson") -> float:
    """Pearson's r or Spearman's ρ, × 100. Ties share their mean rank."""
    x, y = _coded(x, measure), _coded(y, measure)
    return float(_by_row(x[None], y[None], measure)[0]) if len(x) > 1 else math.nan


def bootstrap(x: np.ndarray, y: np.ndarray, measure: str = "pearson", seed: int = 0) -> np.ndarray:
    """The correlation in each of many random draws of the pairs, with replacement.

    One seed draws the same pairs from samples of the same size, so two results can be subtracted.
    """
    x, y, n = _coded(x, measure), _coded(y, measure), len(x)
    if n < 2:
        return np.full(RESAMPLES, math.nan)
    random, step, found = np.random.default_rng(seed), max(1, _BLOCK // n), []
    for at in range(0, RESAMPLES, step):
        drawn = random.integers(n, size=(min(step, RESAMPLES - at), n))
        found.append(_by_row(x[drawn], y[drawn], measure))
    return np.concatenate(found)


def middle_95(draws: np.ndarray) -> tuple[float, float]:
    """The percentile interval. Draws whose correlation is undefined are passed over."""
    if np.isnan(draws).all():
        return math.nan, math.nan
    low, high = np.nanpercentile(draws, [2.5, 97.5])
    return float(low), float(high)


def standard_scores(x: np.ndarray) -> np.ndarray:
    """Distances from the mean in standard deviations; zeros if x never varies."""
    x = _coded(x, "pearson")
    return (x - x.mean()) / x.std() if x.any() else x


def _coded(x: np.ndarray, measure: str) -> np.ndarray:
    """For Pearson, values from 0 to 1, whose squares are safe. For Spearman, places in order."""
    if measure not in MEASURES:
        raise SIFError(f"measure must be one of {', '.join(MEASURES)}; got {measure!r}.")
    if measure == "spearman":
        return np.unique(x, return_inverse=True)[1]
    x = np.asarray(x, dtype=np.float64) / 2  # so that the range cannot overflow
    return (x - x.min()) / (np.ptp(x) or 1) if len(x) else x


def _by_row(x: np.ndarray, y: np.ndarray, measure: str) -> np.ndarray:
    if measure == "spearman":
        x, y = _ranks(x), _ranks(y)
    x, y = _centred(x), _centred(y)
    with np.errstate(invalid="ignore", divide="ignore"):
        r = np.vecdot(x, y) / np.sqrt(np.vecdot(x, x) * np.vecdot(y, y))
    return 100 * np.clip(r, -1, 1)


def _centred(x: np.ndarray) -> np.ndarray:
    x = x - x[:, :1]  # a constant row becomes exactly 0, which its rounded mean would not ensure
    x -= x.mean(axis=1, keepdims=True)
    return x


def _ranks(places: np.ndarray) -> np.ndarray:
    """Each row's ranks, plus a constant for the row: by counting, so no draw is ever sorted."""
    cells = places + (places.max() + 1) * np.arange(len(places))[:, None]
    ties = np.bincount(cells.ravel())
    return (np.cumsum(ties) - ties / 2)[cells]
