"""A file of judgements, in BEIR's layout or TREC's: query, document and grade on each row."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import numpy as np

from sif_core.base.errors import SIFError
from sif_core.readers.tables.headers import (
    DOCUMENT_NAMES,
    GRADE_NAMES,
    ID_NAMES,
    QUERY_NAMES,
    name_words,
)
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
        return _are_qrels([re.split(r"[ \t,;]+", line.strip()) for line in lines], file.name)
    return False


def holds_qrels(table: Table) -> bool:
    rows = list(islice(zip(*table.cells.values(), strict=True), _ROWS))
    if len(table.columns) == 1:
        return _are_qrels([line.split() for (line,) in rows], table.name)
    return _are_qrels(rows, "") or _are_qrels([table.columns, *rows], table.name)


def refuse_qrels(table: Table) -> None:
    if holds_qrels(table):
        raise SIFError(
            f"{table.name} holds judgements, not queries. Give it as the judgements, beside a file "
            "with the queries' ids and text."
        )


def _are_qrels(rows: Sequence[Sequence[str]], file: str) -> bool:
    """Judgements hold ids, and never text."""
    width = len(rows[0]) if len(rows) > 1 else 0
    if width not in (3, 4) or any(len(row) != width or " " in "".join(row) for row in rows[1:]):
        return False
    is_trec = width == 4 and all(r[1] in ("0", "Q0") and re.fullmatch(r"-?\d", r[3]) for r in rows)
    query, *others = _named_columns(rows[0])
    if query is None:
        return is_trec or bool(
            re.search("(?i)qrel|judge?ment", file) and re.search(r"\d", rows[1][0])
        )
    # A query's text may have no spaces either.
    has_ids = name_words(rows[0][query]) & ID_NAMES or all(
        re.search(r"\d", r[query]) for r in rows[1:]
    )
    return bool(has_ids) and None not in others


def _named_columns(names: Sequence[str]) -> list[int | None]:
    """The positions of the query, the document and the grade, where their names show them."""
    found: list[int | None] = []
    names = ["" if re.search(r"\d", name) else name for name in names]  # "q1" is an id
    for role in (QUERY_NAMES | {"topic"}, DOCUMENT_NAMES, GRADE_NAMES | {"label", "rating"}):
        fitting = (i for i, name in enumerate(names) if name_words(name) & role and i not in found)
        found.append(next(fitting, None))
    rest = [i for i in range(len(names)) if i not in found]
    rest = [i for i in rest if name_words(names[i]) & ID_NAMES] or rest
    if found.count(None) == 1 == len(rest):  # as "product_id" is the document
        found[found.index(None)] = rest[0]
    return found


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
        if set(_named_columns(names := rows[0])) != {None}:
            rows, numbers = rows[1:], numbers[1:]
        columns = [list(column) for column in zip(*rows, strict=True)]
    chosen = [at for at in _named_columns(names) if at is not None]
    chosen = chosen or {3: [0, 1, 2], 4: [0, 2, 3]}.get(len(columns), [])
    if not columns or len(chosen) < 3:
        raise SIFError(
            f"{table.name} is not a file of judgements. Give three columns (query-id, corpus-id "
            "and score), or TREC's four."
        )
    queries, documents, grades = (columns[at] for at in chosen)
    return Qrels(table.name, queries, documents, grades_from(grades, numbers, table.name))


def _grade(cell: str) -> float | None:
    if re.fullmatch(r"[-+]?\d{0,9}[.,]?\d+([eE][-+]?0*\d)?", cell):
        return float(cell.replace(",", "."))
    return {"true": 1, "yes": 1, "false": 0, "no": 0}.get(cell.lower())


def are_grades(cells: Sequence[str]) -> bool:
    """Whether most are; `grades_from` names the others."""
    return sum(_grade(cell) is not None for cell in cells) > len(cells) / 2


def grades_from(cells: Sequence[str], rows: Sequence[int], file: str) -> np.ndarray:
    values = {cell: _grade(cell) for cell in dict.fromkeys(cells)}
    if (cell := next((cell for cell, value in values.items() if value is None), None)) is not None:
        raise SIFError(
            f"The grade in row {rows[cells.index(cell)]:,} of {file} is {shown(cell)}, which is "
            "not a number. Give 0 for a document that is not relevant, and 1 or more if it is."
        )
    return np.array([values[cell] for cell in cells], dtype=float)
