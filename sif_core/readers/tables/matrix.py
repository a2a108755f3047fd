"""Embeddings as a float32 matrix, from lists, from printed lists or from a column for each."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from sif_core.errors import SIFError
from sif_core.readers.tables.numerals import is_missing
from sif_core.readers.text import shown
from sif_core.readers.unpack import File
from sif_core.readers.vectors.blocks import check_width

# What Python, R and PyTorch print around numbers: "np.float32(", "c(", "device='cuda:0'".
_WRAPPING = re.compile(r"\b[A-Za-z_][\w.]*(\(|=[^,)]*)")
_PUNCTUATION = str.maketrans(dict.fromkeys("[](){},;|'\"", " ") | {"−": "-"})
_SHORTENED = "The list was shortened when it was printed; save it with .tolist()."
_NOT_A_VECTOR = "An embedding is one list of numbers; mend it, or choose another embedding column."


def split_list(cell: Any) -> Any:
    """Return the items of a cell that holds a list, or the text of one."""
    if isinstance(cell, np.ndarray | list):
        return cell[0] if len(cell) == 1 and isinstance(cell[0], np.ndarray | list) else cell
    text = "" if cell is None else str(cell).strip()
    if is_missing(text[:10]):
        return []
    if re.search(r"\][\s,]*\[", text):  # several lists, such as one for each token
        return [text]
    text = _WRAPPING.sub(" ", text) if "(" in text else text
    return (text.replace(",", ".") if ";" in text else text).translate(_PUNCTUATION).split()


def to_float(cell: Any) -> float | None:
    """Return a number of an embedding, NaN if it is missing, or None if it is no number."""
    text = "" if cell is None else str(cell).replace(",", ".").translate(_PUNCTUATION).strip()
    try:
        return np.nan if is_missing(text) else float(text)
    except ValueError:
        return None


class Matrix:
    """Rows of one width. It grows in place, where joining batches would need the memory twice."""

    def __init__(self, file: File) -> None:
        self.file, self.array = file, np.empty((0, 0), np.float32)

    def add(self, numbers: Sequence[int], columns: dict[str, Any]) -> None:
        with np.errstate(over="ignore", invalid="ignore"):
            block = self._convert(numbers, columns)
        done, width = len(self.array), block.shape[1]
        check_width(width)
        self.file.check_size(4 * (done + len(block)) * width)
        if not self.array.size:  # any earlier rows had no embedding
            gap = np.full((done, width), np.nan, np.float32)
            self.array = np.vstack([gap, block]) if done else np.require(block, None, ["C", "W"])
        else:
            self.array = np.require(self.array, None, "O")
            self.array.resize((done + len(block), width), refcheck=False)
            self.array[done:] = block

    def _convert(self, numbers: Sequence[int], columns: dict[str, Any]) -> np.ndarray:
        (name, rows), *others = columns.items()
        if not others and getattr(rows, "ndim", 1) == 1:
            rows = list(map(split_list, rows))
        width = self.array.shape[1] or (
            len(columns) if others else next(filter(None, map(len, rows)), 0)
        )
        with suppress(ValueError, TypeError, OverflowError):  # the usual case, all at once
            block = np.asarray(list(columns.values()) if others else rows, np.float32)
            if (block := block.T if others else block).shape == (len(numbers), width) and width > 1:
                return block
        check_width(width)
        block = np.full((len(numbers), width), np.nan, np.float32)
        for at, items in enumerate(zip(*columns.values(), strict=True) if others else rows):
            where = f"Row {numbers[at]:,} of {self.file.name}"
            values = list(map(to_float, items))
            if None in values or len(values) == 1:
                wrong = values.index(None) if None in values else 0
                item, column = str(items[wrong]), list(columns)[wrong] if others else name
                remedy = _SHORTENED if item == "..." else _NOT_A_VECTOR
                raise SIFError(f"{where} has {shown(item)} in the column {shown(column)}. {remedy}")
            if len(values) not in (0, width):
                raise SIFError(
                    f"{where} has {len(values):,} numbers where earlier rows have {width:,}; "
                    "give embeddings from one model."
                )
            block[at] = values or np.nan
        return block
