"""Embeddings as a float32 matrix, from lists, from printed lists or from a column for each."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from sif_core.base.errors import SIFError
from sif_core.readers.numerals import is_missing, is_number
from sif_core.readers.text import shown
from sif_core.readers.vectors.blocks import check_width

# What Python, R and PyTorch print around numbers: "np.float32(", "c(", "device='cuda:0'".
_WRAPPING = re.compile(r"\b[A-Za-z_][\w.]*(\(|=[^,)]*)")
_PUNCTUATION = str.maketrans(dict.fromkeys("[](){},;|'\"", " ") | {"−": "-"})


def split_list(cell: Any) -> Any:
    """Return the items of a cell that holds a list, the text of one, or a single value."""
    if isinstance(cell, np.ndarray | list):
        return cell[0] if len(cell) == 1 and isinstance(cell[0], np.ndarray | list) else cell
    text = "" if cell is None else str(cell).strip()
    if is_missing(text[:10]):
        return []
    if is_number(text[:40]) or re.search(r"\][\s,]*\[", text):  # "0,5"; or a list for each token
        return [text]
    text = _WRAPPING.sub(" ", text) if "(" in text else text
    return (text.replace(",", ".") if ";" in text else text).translate(_PUNCTUATION).split()


def to_float(cell: Any) -> float | None:
    """Return a number of an embedding, NaN if it is missing, or None if it is no number."""
    text = "" if cell is None else str(cell).replace(",", ".").replace("−", "-").strip("[]{} ")
    try:
        return np.nan if is_missing(text) else float(text)
    except ValueError:
        return None


def extend(
    matrix: np.ndarray, numbers: Sequence[int], columns: dict[str, Any], name: str
) -> np.ndarray:
    """Add a batch's rows in place, where joining batches would need the memory twice."""
    with np.errstate(over="ignore", invalid="ignore"):
        block = _convert(numbers, columns, matrix.shape[1], name)
    if not matrix.size:  # any earlier rows had no embedding
        gap = np.full((len(matrix), block.shape[1]), np.nan, np.float32)
        return np.vstack([gap, block]) if len(gap) else np.require(block, None, ["C", "W"])
    matrix = np.require(matrix, None, "O")
    matrix.resize((len(matrix) + len(block), matrix.shape[1]), refcheck=False)
    matrix[-len(block) :] = block
    return matrix


def _convert(numbers: Sequence[int], columns: dict[str, Any], width: int, name: str) -> np.ndarray:
    rows, *others = columns.values()
    if not others and getattr(rows, "ndim", 1) == 1:
        rows = list(map(split_list, rows))
    check_width(
        width := width or (len(columns) if others else next(filter(None, map(len, rows)), 0))
    )
    with suppress(ValueError, TypeError, OverflowError):  # the usual case, all at once
        block = (
            np.asarray([rows, *others], np.float32).T if others else np.asarray(rows, np.float32)
        )
        if block.shape == (len(numbers), width) and width > 1:
            return block
    block = np.full((len(numbers), width), np.nan, np.float32)
    for at, items in enumerate(zip(rows, *others, strict=True) if others else rows):
        where, values = f"Row {numbers[at]:,} of {name}", list(map(to_float, items))
        if None in values or len(values) == 1:
            wrong = values.index(None) if None in values else 0
            raise SIFError(
                f"{where} has {shown(str(items[wrong]))} in the column "
                f"{shown([*columns][wrong if others else 0])}. An embedding is one list of "
                "numbers, not shortened or encoded; use .tolist(), or choose another column."
            )
        if len(values) not in (0, width):
            raise SIFError(
                f"{where} has {len(values):,} numbers where earlier rows have {width:,}."
            )
        block[at] = values or np.nan
    return block
