"""Word counts from a table: a word and its count in each row, in either order."""

import re
import warnings
from statistics import median
from typing import Any

from sif_core.base.errors import SIFError
from sif_core.readers.numerals import is_number, to_number
from sif_core.readers.questions import Question
from sif_core.readers.tables.headers import COUNT_NAMES, ID_NAMES, WORD_NAMES, name_words
from sif_core.readers.tables.reader import read_table
from sif_core.readers.tables.table import Table
from sif_core.readers.text import shown
from sif_core.readers.unpack import Readable

_NO_COUNTS = "{} holds no word counts; give a word and a count in each row, such as 'the 1200'."
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def read_counts(source: Readable, name: str | None = None, **options: Any) -> dict[str, float]:
    try:
        table = read_table(source, name, holds="counts", **options)
    except Question as question:  # No flag describes a file of counts.
        raise question.without_flags() from question
    if not (options.get("encoding") or (table.encoding or "utf").startswith("utf")):
        warnings.warn(f"{table.name}: {table.notes[0]}", stacklevel=2)  # how it was decoded
    return counts_from(table)


def counts_from(table: Table) -> dict[str, float]:
    """Return word → count, in the file's order. The counts of a repeated word are added up."""
    words, figures = (table.cells[column] for column in _find_columns(table))
    thousands = _thousands_mark(figures, table)
    counts: dict[str, float] = {}
    for number, word, figure in zip(table.row_numbers, words, figures, strict=True):
        count = (
            int(figure) if figure.isdecimal() and len(figure) < 20 else to_number(figure, thousands)
        )
        if word and (count is None or count < 0):
            raise SIFError(
                f"Row {number:,} of {table.name} gives {shown(word)} the count {shown(figure)}; "
                "give a number of 0 or more."
            )
        if word:
            counts[word] = counts.get(word, 0.0) + (count or 0)
    if not any(counts.values()) or not 1 <= median(len(w.split()) for w in words[:200]) <= 2:
        raise SIFError(_NO_COUNTS.format(table.name))
    return counts


def _find_columns(table: Table) -> tuple[str, str]:
    """Return the column of words and the column of counts."""
    top = {name: cells[:200] for name, cells in table.cells.items() if any(cells[:200])}
    numeric = {c: sum(map(is_number, top[c])) / sum(map(bool, top[c])) for c in top}
    word = min(top, key=lambda c: (numeric[c] == 1, not name_words(c) & WORD_NAMES, numeric[c]))
    numbers = [c for c in top if numeric[c] >= 0.5 and c != word and not name_words(c) & ID_NAMES]
    is_prose = table.separator == " " and len(top) - len(numbers) > 2  # several words in a row
    if not numbers or numeric[word] == 1 or is_prose:
        raise SIFError(_NO_COUNTS.format(table.name))
    ranks = [str(rank) for rank in range(len(top[word]) + 1)]
    numbers = [c for c in numbers if top[c] not in (ranks[1:], ranks[:-1])] or numbers
    named = [column for column in numbers if name_words(column) & COUNT_NAMES]
    if not named and len(numbers) > 1:
        raise SIFError(
            f"{table.name} has several columns of numbers; head one of them 'count', "
            "and write it without thousands separators."
        )
    return word, (named or numbers)[0]


def _thousands_mark(cells: list[str], table: Table) -> str:
    """Return the mark that groups thousands in a column, so that "1.234" can be read."""
    marked = [cell for cell in cells if "," in cell or "." in cell]
    if not (example := next(filter(_EITHER_WAY.fullmatch, marked), None)):
        return ""
    mark = example[-4]
    if clear := next((c for c in marked if mark in c and not _EITHER_WAY.fullmatch(c)), None):
        return mark if len(re.findall("[.,]", clear)) > 1 else ""
    # Decimals would not all have three digits while other numbers have none.
    if 10 <= len(marked) < len(cells) or (mark == "," and table.separator != ";"):
        return mark
    if not table.separator:  # a workbook's or JSON's own numbers have a decimal point
        return ""
    raise SIFError(
        f"In {table.name}, {shown(example)} could be a decimal or {example.replace(mark, '')}; "
        "save the numbers without thousands separators."
    )
