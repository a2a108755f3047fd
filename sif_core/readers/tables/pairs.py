"""Scored pairs from a table: which columns hold the two sentences, and which the score."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from sif_core.corpus import Pairs
from sif_core.errors import SIFError
from sif_core.readers.tables.formats import read_table
from sif_core.readers.tables.headers import ID_NAMES, SCORE_NAMES, is_numeric, name_words
from sif_core.readers.tables.numerals import is_missing, to_number
from sif_core.readers.tables.sentences import check_lengths, text_columns, wordiness
from sif_core.readers.tables.table import Table
from sif_core.readers.text import shown
from sif_core.readers.unpack import Readable
from sif_core.wording import counted


def read_pairs(
    source: Readable,
    name: str | None = None,
    *,
    columns: Sequence[str | int] | None = None,
    **options: Any,
) -> Pairs:
    """Read scored pairs. `options` are those of `read_table`."""
    return pairs_from(read_table(source, name, **options), columns)


def pairs_from(table: Table, columns: Sequence[str | int] | None = None) -> Pairs:
    """The rows that have a score. `columns` are the left sentence, the right one and the score."""
    chosen = guess_pair_columns(table) if columns is None else tuple(map(table.find, columns))
    if len(chosen) != 3 or len(set(chosen)) != 3:
        raise SIFError("Choose three different columns: two of sentences, then one of scores.")
    scores = _scores(table, *chosen)
    left, right = ([table.cells[column][row] for row in scores] for column in chosen[:2])
    check_lengths(left, table.name)
    check_lengths(right, table.name)
    notes = list(table.notes)
    if len(table.columns) > 3:
        first, second, score = map(shown, chosen)
        notes.append(f"The sentences are from {first} and {second}, the scores from {score}.")
    if unscored := len(table) - len(scores):
        notes.append(f"Skipped {counted(unscored, 'row')} without a score or without sentences.")
    if halves := sum(not (a and b) for a, b in zip(left, right, strict=True)):
        notes.append(f"Kept {counted(halves, 'pair')} with an empty sentence.")
    return Pairs(
        table.name, left, right, np.array(list(scores.values())), tuple(notes), table.doubts
    )


def holds_pairs(table: Table) -> bool:
    """Whether the columns are plainly two sentences and a score, and not a survey's answers."""
    try:
        left, right, score = guess_pair_columns(table)
    except SIFError:
        return False
    fewer, more = sorted(wordiness(table.sample(column)) for column in (left, right))
    is_named = left[:-1] == right[:-1] or name_words(score) & (SCORE_NAMES - {"rating", "ratings"})
    return bool((is_named or table.header is False) and more < 1.5 * fewer and fewer > 1)


def guess_pair_columns(table: Table) -> tuple[str, str, str]:
    """The left sentence, the right sentence and the score."""
    if len(table.columns) < 3:
        raise SIFError(
            f"{table.name} has {counted(len(table.columns), 'column')}; give two sentences and a "
            "score in each row, separated by tabs, commas or semicolons."
        )
    filled = {
        column: [cell for cell in cells if not is_missing(cell)][:2000]
        for column, cells in table.cells.items()
    }
    numeric = [column for column in table.columns if is_numeric(filled[column])]
    named = [c for c in table.columns if _is_named_score(c) and any(map(to_number, filled[c]))]
    candidates = named or [c for c in numeric if not _is_identifier(c, filled[c])]
    if not candidates:
        raise SIFError(f"No column of {table.name} looks like scores; add one, or choose it.")
    score = max(candidates, key=lambda column: _score_likeness(filled[column]))
    texts = [c for c in text_columns(table) if c != score and c not in numeric][:2]
    if len(texts) < 2:
        raise SIFError(f"{table.name} lacks two columns of sentences; add them, or choose them.")
    twins = texts[0][:-1] == texts[1][:-1]  # "sentence1" is the left one wherever it stands
    left, right = sorted(texts, key=str if twins else table.columns.index)
    return left, right, score


def _scores(table: Table, left: str, right: str, column: str) -> dict[int, float]:
    """Row → score, for the rows that have one and a sentence, unlike a row of totals."""
    scores = {}
    for row, cell in enumerate(table.cells[column]):
        if is_missing(cell) or not (table.cells[left][row] or table.cells[right][row]):
            continue
        score = to_number(cell)
        if score is None:
            raise SIFError(
                f"Row {table.row_numbers[row]:,} of {table.name} has the score {shown(cell)}; "
                "give a number, or leave it empty."
            )
        scores[row] = score
    if not scores:
        raise SIFError(f"The column {shown(column)} of {table.name} has no scores; choose another.")
    return scores


def _is_named_score(column: str) -> bool:
    words = name_words(column)
    return bool(words & SCORE_NAMES) and not words & ID_NAMES


def _is_identifier(column: str, cells: list[str]) -> bool:
    """Named like an id, or all years, or too long a rising run to be ratings."""
    if name_words(column) & ID_NAMES or all(re.fullmatch(r"(19|20)\d\d", c) for c in cells):
        return True
    return len(cells) > 6 and _rises(cells)


def _rises(cells: list[str]) -> bool:
    whole = all(re.fullmatch(r"\d{1,18}", cell) for cell in cells)
    return whole and all(int(a) < int(b) for a, b in pairwise(cells))


def _score_likeness(cells: list[str]) -> tuple[bool, ...]:
    """Scores are not padded with zeros, are small, vary, have fractions and come in no order."""
    values = [value for value in map(to_number, cells) if value is not None]
    largest = max(map(abs, values))
    return (
        not any(re.match(r"0\d", cell) for cell in cells),
        largest <= 100,
        len(set(values)) > 1,
        any(value % 1 for value in values),
        not _rises(cells),
        largest <= 10,
    )
