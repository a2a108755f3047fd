"""Which columns of a table hold its text and its labels."""

import re
from collections.abc import Sequence

import regex

from sif_core.readers.tables import headers
from sif_core.readers.tables.headers import name_words
from sif_core.readers.tables.table import Table

_MAX_GUESSED_LABELS = 30
_DATE = re.compile(r"\W{0,2}(\d{1,4}([-/.])\d\d?\2\d{1,4}|\d\d?:\d\d)")
_MEASURED = re.compile(r"-?\d+[.,]\d*[1-9]|.*\b\d\d?\b.*\b(19|20)\d\d\b|[\[{]")  # or a JSON list
# A word stands between spaces, so ids, links and tags such as "cat/NN" are not words.
_WORD = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]{1,2}|(?<!\S)\pP*\pL[\pL\pM'’-]*\pP*(?!\S)"
)


def text_columns(table: Table) -> list[str]:
    """Return all columns: those named like "sentence" or "text" first, then the wordiest."""
    words = {column: wordiness(table.sample(column)) for column in table.columns}
    most = max(words.values(), default=0)

    def rank(column: str) -> tuple[int, float]:
        name = name_words(column)
        if name & (headers.ID_NAMES | headers.LABEL_NAMES):
            return 3, -words[column]
        if name & headers.SENTENCE_NAMES and (words[column] > most / 10 or most < 2):
            return 0, 0
        return 1 if name & headers.TEXT_NAMES and words[column] > most / 2 else 2, -words[column]

    return sorted(table.columns, key=rank)


def query_column(table: Table) -> str | None:
    """Return a column of text that is named like "query" or "question"."""
    return next(
        (c for c in text_columns(table) if headers.names_text(c, headers.QUERY_NAMES)), None
    )


def guess_label_column(table: Table, text_column: str | None) -> str:
    """Return a column named like "label", else the first with a few short values that repeat."""
    others = [c for c in table.columns if c != text_column and any(table.cells[c])]
    others = [c for c in others if not all(cell[:1] in "[{" for cell in table.sample(c))]  # JSON
    ids = [c for c in others if name_words(c) & headers.ID_NAMES and not c.endswith("?")]
    if named := [c for c in others if name_words(c) & headers.LABEL_NAMES]:
        return max(named, key=lambda c: (c not in ids, "label" in c.lower(), "gold" in c.lower()))
    for column in (c for c in others if c not in ids):
        filled = list(filter(None, table.cells[column]))
        values = {cell.casefold() for cell in set(filled)}
        is_few = 1 < len(values) <= min(_MAX_GUESSED_LABELS, 0.75 * len(filled))
        if is_few and not any(v[40:] or _DATE.match(v) or _MEASURED.match(v) for v in values):
            return column
    return ""


def is_dates(cells: Sequence[str]) -> bool:
    return sum(bool(_DATE.match(cell)) for cell in cells) > len(cells) / 2


def wordiness(cells: list[str]) -> float:
    """Return the words in a cell, discounted by up to half where cells repeat as labels do."""
    words = sum(len(_WORD.findall(cell[:1000])) for cell in cells)
    return words / len(cells) * (1 + len(set(cells)) / len(cells)) / 2
