"""The table that every file of rows becomes, and the options for reading one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import numpy as np

from sif_core.base.errors import SIFError
from sif_core.base.wording import shortened
from sif_core.readers.text import shown

Row = tuple[int, list[str]]  # its number from 1, as a spreadsheet counts, and its cells
Batch = tuple[Sequence[int], dict[str, Any]]  # some rows' numbers, and their values by column


@dataclass(frozen=True)
class ReadOptions:
    """What the user chose. None stands for a guess."""

    holds: str | None = "sentences"  # or "embeddings", "counts", "anything"; None skips the check
    header: bool | None = None
    skip_rows: int | None = None  # below the header; 0 also keeps totals and repeated headers
    encoding: str | None = None
    sheet: str | int | None = None
    plain: bool = False  # take each line as it stands
    embedding_column: str | None = None  # one column, or the range FIRST:LAST

    @property
    def wants_matrix(self) -> bool:
        return self.holds in ("embeddings", "anything")


@dataclass(eq=False)
class Table:
    """A file's columns, and what was found out while reading it."""

    name: str
    notes: list[str]
    cells: dict[str, list[str]] = field(default_factory=dict)  # by column; "" where empty
    row_numbers: Sequence[int] = ()  # where each row is in the file
    matrix: np.ndarray | None = None  # float32: the embeddings, whose columns are not in `cells`
    embedding_choices: list[str] = field(default_factory=list)  # the one that was used comes first
    plain: bool = False  # plain text: one column, one line a row
    separator: str = ""
    header: bool | None = None  # whether a row named the columns; None if the format names them
    skipped: int = 0  # rows below the header
    encoding: str | None = None  # None unless the file is text
    sheets: tuple[str, ...] = ()
    sheet: str | None = None  # None if several were read
    like_sheets: tuple[str, ...] = ()  # the later sheets that have the same header
    size: int = 0  # the bytes of memory that it takes
    is_prose: bool = False  # its lines are cut in mid-sentence

    def __len__(self) -> int:
        return len(self.row_numbers)

    @property
    def columns(self) -> list[str]:
        return list(self.cells)

    def find(self, column: str | int) -> str:
        return find_name(column, self.columns, self.name, "column")

    def sample(self, column: str, size: int = 500) -> list[str]:
        """Return cells from all along a column, enough to tell what it holds."""
        return self.cells[column][:: max(1, len(self) // size)]

    def keep(self, rows: Sequence[int]) -> None:
        """Keep only the rows at these positions, in this order."""
        self.cells = {name: [cells[at] for at in rows] for name, cells in self.cells.items()}
        self.row_numbers = [self.row_numbers[at] for at in rows]
        self.matrix = None if self.matrix is None else self.matrix[rows]


def find_name(wanted: str | int, names: Sequence[str], file: str, what: str) -> str:
    """Return the name that the user means: as it is, in any letter case, or by number from 1."""
    wanted = str(wanted)
    by_number = {str(number): name for number, name in enumerate(names, 1)}
    by_name = {name.strip().casefold(): name for name in reversed(names)}
    if found := wanted if wanted in names else (by_number | by_name).get(wanted.strip().casefold()):
        return found
    listed = shortened(", ".join(map(shown, names[:50])), 200)
    raise SIFError(f"{file} has no {what} {shown(wanted)}; give one of {listed}, or its number.")


def distinct(names: Sequence[str]) -> list[str]:
    """Return the names, none blank and no two alike."""
    found: dict[str, None] = {}
    copies = {name: count(2) for name in names}
    for position, name in enumerate(names, 1):
        base = candidate = " ".join(name.split()) or f"column {position}"
        while candidate in found:
            candidate = f"{base} ({next(copies[name])})"
        found[candidate] = None
    return list(found)
