"""A file of judgements, in BEIR's layout or TREC's: query, document and grade on each row."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import numpy as np

from sif_core.base.errors import SIFError
from sif_core.readers.tables.headers import DOCUMENT_NAMES, GRADE_NAMES, QUERY_NAMES, name_words
from sif_core.readers.tables.table import Table
from sif_core.readers.text import TextFile, shown
from sif_core.readers.unpack import File

_ROWS = 50  # that show what a file is


@dataclass(frozen=True, eq=False)
class Qrels:
    name: str
    queries: list[str]  # ids
    documents: list[str]
    grades: np.ndarray

    def __len__(self) -> int:
        return len(self.grades)


def starts_as_qrels(file: File) -> bool:
    """Ask this before a file of numbers is taken for embeddings."""
    with suppress(SIFError):  # it is not text
        lines = TextFile(file, is_strict=False).first_lines(_ROWS)
        return _are_qrels([re.split(r"[ \t,;]+", line.strip()) for line in lines])
    return False


def holds_qrels(table: Table) -> bool:
    rows = list(islice(zip(*table.cells.values(), strict=True), _ROWS))
    if len(table.columns) == 1:
        return _are_qrels([line.split() for (line,) in rows])
    return _are_qrels(rows) or _are_qrels([table.columns, *rows])


def refuse_qrels(table: Table) -> None:
    if holds_qrels(table):
        raise SIFError(
            f"{table.name} holds judgements, not queries. Give it as the judgements, beside a file "
            "with the queries' ids and text."
        )


def _are_qrels(rows: Sequence[Sequence[str]]) -> bool:
    """Judgements hold ids, and never text."""
    width = len(rows[0]) if len(rows) > 1 else 0
    if width not in (3, 4) or any(len(row) != width or " " in "".join(row) for row in rows[1:]):
        return False
    is_trec = width == 4 and all(r[1] in ("0", "Q0") and re.fullmatch(r"-?\d", r[3]) for r in rows)
    return is_trec or _named_columns(rows[0]) is not None


def _named_columns(names: Sequence[str]) -> list[int] | None:
    roles = (QUERY_NAMES | {"topic"}, DOCUMENT_NAMES, GRADE_NAMES | {"label"})
    found = [next((i for i, x in enumerate(names) if name_words(x) & each), -1) for each in roles]
    return found if -1 not in found and len(set(found)) == 3 else None


def qrels_from(table: Table) -> Qrels:
    """The columns are found by their names, or else by their order."""
    names, columns, numbers = table.columns, list(table.cells.values()), list(table.row_numbers)
    if len(columns) == 1:  # TREC's columns stand between spaces.
        rows = [line.split() for line in columns[0]]
        if uneven := [at for at, row in enumerate(rows) if len(row) != len(rows[0])]:
            raise SIFError(
                f"Row {numbers[uneven[0]]:,} of {table.name} has {len(rows[uneven[0]])} cells, and "
                f"the first has {len(rows[0])}; correct that row."
            )
        if _named_columns(names := rows[0]):
            rows, numbers = rows[1:], numbers[1:]
        columns = [list(column) for column in zip(*rows, strict=True)]
    if not columns or not (
        chosen := _named_columns(names) or {3: [0, 1, 2], 4: [0, 2, 3]}.get(len(columns))
    ):
        raise SIFError(
            f"{table.name} is not a file of judgements. Give three columns (query-id, corpus-id "
            "and score), or TREC's four."
        )
    queries, documents, grades = (columns[at] for at in chosen)
    return Qrels(table.name, queries, documents, grades_from(grades, numbers, table.name))


def grades_from(cells: Sequence[str], rows: Sequence[int], file: str) -> np.ndarray:
    values = {}
    for cell in dict.fromkeys(cells):
        if not re.fullmatch(r"[-+]?\d{0,9}[.,]?\d+([eE][-+]?0*\d)?", cell):
            raise SIFError(
                f"The grade in row {rows[cells.index(cell)]:,} of {file} is {shown(cell)}, which "
                "is not a number. Give 0 for a document that is not relevant, and 1 or more for "
                "one that is."
            )
        values[cell] = float(cell.replace(",", "."))
    return np.array([values[cell] for cell in cells], dtype=float)
