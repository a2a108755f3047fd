"""The numbers of a user's embeddings: rows that are unusable, packed, or of a stray length."""

import numpy as np

from sif_core.base.errors import SIFError
from sif_core.base.wording import counted, row_numbers
from sif_core.fast.magnitude import lengths_of
from sif_core.readers.bounds import Limits
from sif_core.readers.questions import Answer, Question
from sif_core.readers.vectors.blocks import check_width

_LARGEST = 1e17  # beyond this, a row's squared length overflows float32
_UNUSABLE = "{rows} of {name} with {cause}: {numbers}. Such rows take no part in the fit."
_NEARLY_ALL = 0.8
_ROUNDING = 0.02  # of a length, in half precision or with few decimals


def clear_unusable(matrix: np.ndarray, name: str) -> list[str]:
    """Zero the rows that are not finite. Return warnings about those, and about rows of zeros."""
    sizes = np.maximum(matrix.max(axis=1), -matrix.min(axis=1))  # NaN if a row has one
    broken, zero = np.flatnonzero(~(sizes < _LARGEST)), np.flatnonzero(sizes == 0)
    if len(broken) + len(zero) == len(matrix):
        raise SIFError(
            f"Every row of {name} is zero, or holds NaN, infinity or a number above "
            f"{_LARGEST:g}; embed them again, or scale them down."
        )
    matrix[broken] = 0
    causes = {"NaN, infinity or a missing or huge number": broken, "only zeros": zero}
    return [
        _UNUSABLE.format(
            rows=counted(len(rows), "row"), name=name, cause=cause, numbers=row_numbers(rows)
        )
        for cause, rows in causes.items()
        if len(rows)
    ]


def scale_stray_rows(matrix: np.ndarray, name: str) -> list[str]:
    """If nearly all rows have length 1, give it to the others: a long one would take over c₀."""
    lengths = lengths_of(matrix)
    stray = np.flatnonzero((lengths > 0) & (abs(lengths - 1) > _ROUNDING))
    if not len(stray) or len(stray) > (1 - _NEARLY_ALL) * np.count_nonzero(lengths):
        return []
    matrix[stray] /= lengths[stray, None]
    rows = counted(len(stray), "row")
    return [f"{rows} of {name} scaled to length 1, like all the others: {row_numbers(stray)}."]


def unpacked(matrix: np.ndarray, is_packed: bool | None, name: str, limits: Limits) -> np.ndarray:
    """Turn each byte of packed bits into eight numbers, −1 or 1. Ask if nobody has said."""
    if is_packed is None and _may_be_packed(matrix[:1000]):
        raise Question(
            f"The numbers of {name} spread evenly over a byte, so they may be packed bits.",
            "save the model's floats",
            Answer("each byte is eight dimensions", "--packed-bits", {"packed_bits": True}),
            Answer("each is one dimension", "--no-packed-bits", {"packed_bits": False}),
        )
    if not is_packed:
        return matrix
    if not _are_bytes(matrix):
        raise SIFError(f"The numbers of {name} are not bytes, so they cannot be packed bits.")
    check_width(8 * matrix.shape[1])
    limits.reserve_memory(11 * matrix.nbytes)
    # sentence-transformers subtracts 128 to store the bytes with a sign.
    bits = np.unpackbits((matrix + (128 if matrix.min() < 0 else 0)).astype(np.uint8), axis=1)
    return np.array([-1, 1], np.float32)[bits] * matrix.any(axis=1, keepdims=True)


def _are_bytes(matrix: np.ndarray) -> bool:
    low, high = matrix.min(), matrix.max()
    return bool(low >= -128 and high <= (127 if low < 0 else 255) and not (matrix % 1).any())


def _may_be_packed(rows: np.ndarray) -> bool:
    """Packed bits have a standard deviation of 74, and quantised numbers have one under 55.

    If a few rows were quantised to their own range they spread as widely, but then every column
    spans the whole byte.
    """
    is_own_range = len(rows) < 100 and np.ptp(rows, axis=0).min() >= 254
    return _are_bytes(rows) and rows.std() > 55 and not is_own_range
