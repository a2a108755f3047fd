"""Word counts from a table: a word and its count in each row, in either order."""

import warnings
from collections.abc import Sequence
from itertools import islice, pairwise
from statistics import median
from typing import Any

from sif_core.errors import SIFError
from sif_core.readers.tables.formats import read_table
from sif_core.readers.tables.headers import COUNT_NAMES, ID_NAMES, WORD_NAMES, name_words
from sif_core.readers.tables.numerals import is_number, thousands_mark, to_number
from sif_core.readers.tables.table import Table
from sif_core.readers.text import shown
from sif_core.readers.unpack import Readable

_NO_COUNTS = "{} holds no word counts; give a word and a count in each row, such as 'the 1200'."


def read_counts(source: Readable, name: str | None = None, **options: Any) -> dict[str, float]:
    table = read_table(source, name, holds="counts", **options)
    for option in table.doubts.keys() - {"header"}:  # a word above its count is never lost
        warnings.warn(f"{table.name}: {table.doubts[option]}", stacklevel=2)
    return counts_from(table)


def counts_from(table: Table) -> dict[str, float]:
    """Return word → count, in the file's order. The counts of a repeated word are added up."""
    words, figures = (table.cells[column] for column in _find_columns(table))
    if median(len(word.split()) for word in words[:200]) > 2:
        raise SIFError(f"{table.name} holds sentences, not word counts; load it as sentences.")
    thousands = thousands_mark(figures, table.separator, table.name)
    counts: dict[str, float] = {}
    for number, word, figure in zip(table.row_numbers, words, figures, strict=True):
        count = to_number(figure, thousands)
        if word and (count is None or count < 0):
            raise SIFError(
                f"Row {number:,} of {table.name} gives {shown(word)} the count {shown(figure)}; "
                "give a number of 0 or more."
            )
        if word:
            counts[word] = counts.get(word, 0.0) + (count or 0)
    if not any(counts.values()):
        raise SIFError(_NO_COUNTS.format(table.name))
    return counts


def holds_counts(table: Table) -> bool:
    """Whether each row is one word and a number, and the numbers vary too much to be labels."""
    rows = [" ".join(row).split() for row in islice(zip(*table.cells.values(), strict=True), 200)]
    numbers = [row[is_number(row[1])] for row in rows if len(row) == 2 and any(map(is_number, row))]
    words = {cell for row in rows for cell in row} - set(numbers)
    is_varied = len(set(numbers)) > min(5, len(rows) / 2)
    return min(len(numbers), len(words)) > 0.9 * len(rows) and is_varied


def _find_columns(table: Table) -> tuple[str, str]:
    """Return the column of words and the column of counts."""
    top = {name: cells[:200] for name, cells in table.cells.items() if any(cells[:200])}
    numeric = {c: sum(map(is_number, top[c])) / sum(map(bool, top[c])) for c in top}
    word = min(top, key=lambda c: (numeric[c] == 1, not name_words(c) & WORD_NAMES, numeric[c]))
    numbers = [c for c in top if numeric[c] >= 0.5 and c != word and not name_words(c) & ID_NAMES]
    if not numbers or numeric[word] == 1:
        raise SIFError(_NO_COUNTS.format(table.name))
    named = [column for column in numbers if name_words(column) & COUNT_NAMES]
    if not named and len(numbers) > 1:
        before = table.columns[: table.columns.index(word)]
        numbers = [c for c in numbers if not (c in before and _is_ranking(top[c]))]
    if not named and len(numbers) != 1:
        raise SIFError(
            f"{table.name} has several columns of numbers; head one of them 'count', "
            "and write it without thousands separators."
        )
    return word, (named or numbers)[0]


def _is_ranking(cells: Sequence[str]) -> bool:
    ranks = [to_number(cell) or 0 for cell in cells]
    return all(after == before + 1 for before, after in pairwise(ranks))
