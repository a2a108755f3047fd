"""How one quantity goes with another: quartiles in bands, and a rank correlation."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sif_core.analysis.statistics import correlation

FEWEST = 10  # points in a band


@dataclass(frozen=True, eq=False)
class Trend:
    x: np.ndarray
    y: np.ndarray
    bands: list[np.ndarray]  # positions, from low x to high; equal values of x share a band

    @property
    def centres(self) -> np.ndarray:
        return np.array([np.median(self.x[band]) for band in self.bands])

    @property
    def quartiles(self) -> np.ndarray:
        """(bands, 3) of y."""
        found = [np.percentile(self.y[band], [25, 50, 75]) for band in self.bands]
        return np.array(found).reshape(-1, 3)

    @cached_property
    def rho(self) -> float:
        """Spearman's ρ, from −1 to 1."""
        return correlation(self.x, self.y, "spearman") / 100

    @property
    def sign(self) -> int:
        """1 if y rises with x, and −1 if it falls; 0 if that is slight, or may be chance.

        The end bands must differ by two standard errors, and by a fifth of y's spread; and the
        points between must agree, with ρ of at least 0.1.
        """
        if len(self.bands) < 2:
            return 0
        low, high = self.y[self.bands[0]], self.y[self.bands[-1]]
        error = 1.25 * np.sqrt(low.var(ddof=1) / len(low) + high.var(ddof=1) / len(high))
        rise = np.median(high) - np.median(low)
        clear = abs(rise) > max(2 * error, self.y.std() / 5, 0.001)
        return int(np.sign(rise)) if clear and self.rho * np.sign(rise) >= 0.1 else 0


def trend(x: np.ndarray, y: np.ndarray, cuts: np.ndarray | None = None) -> Trend:
    """Cut x at these quantiles, by default into eight. A band that is too small joins the next."""
    order = np.argsort(x, kind="stable")
    at = (np.arange(1, 8) / 8 if cuts is None else cuts) * len(x)
    starts = [0]
    for start in np.searchsorted(x[order], x[order][at.astype(int)]) if len(x) else ():
        if min(start - starts[-1], len(x) - start) >= FEWEST:
            starts.append(int(start))
    return Trend(x, y, np.split(order, starts[1:]) if len(x) else [])
