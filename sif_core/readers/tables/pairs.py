"""Scored pairs from a table: which columns hold the two sentences, and which the score."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from sif_core.base.corpus import Pairs
from sif_core.base.errors import SIFError
from sif_core.base.wording import counted
from sif_core.readers.numerals import is_missing, to_number
from sif_core.readers.tables.headers import ID_NAMES, SCORE_NAMES, is_numeric, name_words
from sif_core.readers.tables.reader import read_table
from sif_core.readers.tables.sentences import check_lengths
from sif_core.readers.tables.table import Table
from sif_core.readers.tables.text_columns import text_columns
from sif_core.readers.text import shown
from sif_core.readers.unpack import Readable

Columns = Sequence[str | int] | None  # of the left sentence, the right one and the score


def read_pairs(
    source: Readable, name: str | None = None, *, columns: Columns = None, **options: Any
) -> Pairs:
    """Read scored pairs. `options` are those of `read_table`."""
    return pairs_from(read_table(source, name, **options), columns)


def pairs_from(table: Table, columns: Columns = None) -> Pairs:
    """Return the rows that have a score and a sentence."""
    chosen = guess_pair_columns(table) if columns is None else tuple(map(table.find, columns))
    if len(chosen) != 3 or len(set(chosen)) != 3:
        raise SIFError("Choose three different columns: two of sentences, then one of scores.")
    rows = zip(table.row_numbers, *(table.cells[column] for column in chosen), strict=True)
    left, right, scores = [], [], []
    for number, first, second, cell in rows:
        if is_missing(cell) or not (first or second):
            continue
        if (score := to_number(cell)) is None:
            raise SIFError(
                f"Row {number:,} of {table.name} has the score {shown(cell)}; "
                "give a number, or leave it empty."
            )
        left.append(first)
        right.append(second)
        scores.append(score)
    if not scores:
        raise SIFError(f"The column {shown(chosen[2])} of {table.name} has no scores.")
    check_lengths(left + right, table.name)
    notes = list(table.notes)
    if len(table.columns) > 3:
        notes.append(
            "The sentences are from {} and {}, the scores from {}.".format(*map(shown, chosen))
        )
    if unscored := len(table) - len(scores):
        notes.append(f"Skipped {counted(unscored, 'row')} without a score or without sentences.")
    if halves := left.count("") + right.count(""):
        notes.append(f"Kept {counted(halves, 'pair')} with an empty sentence.")
    return Pairs(table.name, left, right, np.array(scores), tuple(notes))


def guess_pair_columns(table: Table) -> tuple[str, str, str]:
    """Return the two wordiest columns in their order, and the column most like scores."""
    named = [c for c in table.columns if name_words(c) & SCORE_NAMES]
    numeric = [c for c in table.columns if is_numeric(table.sample(c))]
    numbers = [c for c in table.columns if c in named + numeric and not name_words(c) & ID_NAMES]
    likeness = {c: (c in named, *_score_likeness(table.cells[c][:2000])) for c in numbers}
    score = max(likeness, key=lambda c: (likeness[c][1], likeness[c]), default=None)
    texts = [c for c in text_columns(table) if c != score and c not in numeric][:2]
    if score is None or not likeness[score][1] or len(texts) < 2:
        raise SIFError(
            f"{table.name} lacks two columns of sentences, or one that looks like scores; give "
            "them in each row, or choose the columns."
        )
    twins = texts[0][:-1] == texts[1][:-1]  # "sentence1" is the left one wherever it stands
    left, right = sorted(texts, key=str if twins else table.columns.index)
    return left, right, score


def _score_likeness(cells: list[str]) -> tuple[bool, ...]:
    """Scores are not a long run of ids. They are small, vary, and often have fractions."""
    values = [value for value in map(to_number, cells) if value is not None] or [np.nan]
    fractions, rises = any(value % 1 for value in values), all(np.diff(values) > 0)
    is_possible = not np.isnan(values[0]) and (fractions or not rises or len(values) < 7)
    return is_possible, max(values) <= 100, len(set(values)) > 1, fractions, not rises
