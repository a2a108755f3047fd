"""A table that is stored in parts: several files in a zip, sheets of a workbook, or JSON lists."""

import re
from collections.abc import Sequence

import numpy as np

from sif_core.readers.tables.headers import PART_NAMES, name_words
from sif_core.readers.tables.table import Table, distinct
from sif_core.readers.tables.text_columns import text_columns, wordiness
from sif_core.readers.text import shown

PART = "part"  # the column that says which part a row is from


def parts_note(names: Sequence[str]) -> str:
    return f"Its {len(names):,} parts were read in this order: {shown(', '.join(names), 80)}."


def natural_order(name: str) -> list[tuple[int, str]]:
    """A key that sorts "part-2" before "part-10"."""
    return [(len(p) if p.isdecimal() else 0, p) for p in re.split(r"(\d+)", name)]


def are_named_alike(first: str, second: str) -> bool:
    """Whether two files' names differ only in numbers, or in words such as "train" and "test"."""
    return name_words(first) - PART_NAMES == name_words(second) - PART_NAMES


def is_part_of(table: Table, other: Table) -> bool:
    """Whether the other has the same embeddings or text as the table, and no further column."""
    if not (other.cells.keys() <= table.cells.keys() or table.cells.keys() <= other.cells.keys()):
        return False
    widths = {None if each.matrix is None else each.matrix.shape[1] for each in (table, other)}
    if widths != {None}:
        return len(widths) == 1
    text = text_columns(table)[0]
    return text in other.cells and 3 * wordiness(other.sample(text)) >= wordiness(
        table.sample(text)
    )


def join(table: Table, parts: dict[str, Table]) -> None:
    """Give the table the rows of all the parts, by their names. It is one of them itself."""
    names = list(dict.fromkeys(name for part in (table, *parts.values()) for name in part.cells))
    cells = {
        name: [cell for part in parts.values() for cell in part.cells.get(name, [""] * len(part))]
        for name in names
    }
    cells[distinct([*names, PART])[-1]] = [name for name, p in parts.items() for _ in p.row_numbers]
    numbers = [number for part in parts.values() for number in part.row_numbers]
    notes = dict.fromkeys(note for part in parts.values() for note in part.notes)
    if table.matrix is not None:
        table.matrix = np.concatenate([part.matrix for part in parts.values()])
    table.cells, table.row_numbers = cells, numbers
    table.notes[:] = [parts_note(list(parts)), *notes]
