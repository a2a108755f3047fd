"""Refusing vectors whose squares would overflow or vanish, which would give wrong cosines."""

import numpy as np

from sif_core.base.errors import SIFError


def safe_lengths(dtype: np.dtype) -> tuple[float, float]:
    """The range of lengths that leaves room to square and add up: 1e-15 to 1e15 in float32."""
    exponent = int(0.4 * np.log10(np.finfo(dtype).max))
    return 10.0**-exponent, 10.0**exponent


def lengths_of(matrix: np.ndarray) -> np.ndarray:
    """The length of each row. Outside `safe_lengths`, it may be zero or infinite."""
    with np.errstate(over="ignore", invalid="ignore"):
        return np.sqrt(np.vecdot(matrix, matrix))


def refuse_magnitude(subject: str, numbers: np.ndarray) -> SIFError:
    largest = float(np.abs(numbers).max())
    size = "large" if largest > 1 else "small"
    return SIFError(
        f"{subject} has numbers of magnitude {largest:.0e}, which is too {size} to square in "
        f"{numbers.dtype}. Divide all the vectors by {largest:.0e}; cosines do not change."
    )
