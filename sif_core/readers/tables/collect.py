"""Building a table from batches of rows, with the limits checked after each batch."""

import json
from array import array
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from sif_core.base.errors import SIFError
from sif_core.base.wording import counted
from sif_core.readers.bounds import MAX_COLUMNS
from sif_core.readers.tables.embedding_columns import choose_columns
from sif_core.readers.tables.matrix import extend
from sif_core.readers.tables.table import Batch, ReadOptions, Table
from sif_core.readers.text import shown
from sif_core.readers.unpack import File

_BYTES_PER_CELL = 70  # a Python string's overhead, and its place in a column
_BYTES_PER_ROW = 150
_MOST_GROWTH = 20  # from what the file stores to what the table would hold
_SPARE_ROWS = 3  # for totals, which are removed afterwards


def collect(file: File, batches: Iterable[Batch], options: ReadOptions, table: Table) -> None:
    """Fill the table. Embeddings go straight into a matrix, so their text is never kept."""
    numbers, cells, matrix = array("I"), table.cells, np.empty((0, 0), np.float32)
    chosen, filled, characters = None, 0, 0
    for rows, columns in _after_skipped(batches, table):
        if chosen is None:
            chosen = choose_columns(columns, options, table)
        embeddings = {name: columns.pop(name, [None] * len(rows)) for name in chosen}
        if embeddings and options.wants_matrix:
            matrix = extend(matrix, rows, embeddings, file.name)
            file.check_size(matrix.nbytes)
        for name, values in columns.items():
            texts = [v.strip() if type(v) is str else as_text(v) for v in values]
            if any(texts) or name in cells or not name.startswith("column "):
                column = cells.setdefault(name, [])
                column += [""] * (len(numbers) - len(column)) + texts
            filled += len(texts) - texts.count("")
            characters += sum(map(len, texts))
        numbers.extend(rows)
        check_size(file, len(numbers), len(cells), filled, characters)
        text_bytes = (_BYTES_PER_ROW + _BYTES_PER_CELL * len(cells)) * len(numbers) + 2 * characters
        table.size = text_bytes + matrix.nbytes
        file.limits.reserve_memory(table.size)
    for column in cells.values():
        column += [""] * (len(numbers) - len(column))
    table.row_numbers, table.matrix = numbers, matrix if matrix.size else None


def as_text(value: Any) -> str:
    if isinstance(value, bytes):
        return value.decode(errors="replace").strip()
    if isinstance(value, list | dict | bool):
        return json.dumps(value, ensure_ascii=False)
    # Python and pandas write NaN for an empty cell.
    is_empty = value is None or isinstance(value, np.ndarray) or value != value
    return "" if is_empty else str(value).strip()


def check_size(file: File, rows: int, width: int, filled: int, characters: int = 0) -> None:
    """Raise if a table is over its file's limits, or far larger than what the file stores."""
    file.check_rows(rows - _SPARE_ROWS)
    if width > MAX_COLUMNS:
        raise SIFError(f"{file.name} has over {MAX_COLUMNS:,} columns; give a row for each item.")
    if file.limits.cells and rows * width > file.limits.cells:
        raise SIFError(
            f"{file.name} has more than {file.limits.cells:,} cells, the limit; "
            "remove some columns, or use a part of it."
        )
    if rows * width > max(2**24, _MOST_GROWTH * filled):
        raise SIFError(f"{file.name} is nearly all empty cells; remove the stray columns.")
    if characters > max(2**26, _MOST_GROWTH * file.unpacked):  # a repeated text is stored once
        raise SIFError(
            f"{file.name} repeats long texts that add up to over {characters >> 20:,} MB; "
            "remove the repeats, or use a part of it."
        )


def _after_skipped(batches: Iterable[Batch], table: Table) -> Iterator[Batch]:
    """Leave out the first `table.skipped` rows, and say so."""
    seen = 0
    for rows, columns in batches:
        start = max(0, table.skipped - seen)
        if start and rows and not seen:
            first = shown(", ".join(as_text(values[0]) for values in columns.values()), 60)
            table.notes.append(f"Skipped {counted(start, 'row')}, starting with {first}.")
        seen += len(rows)
        if start < len(rows):
            yield rows[start:], {n: v[start:] for n, v in columns.items()} if start else columns
