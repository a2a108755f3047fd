"""A corpus from a table: which column holds the sentences, and which their labels."""

import re
import unicodedata
from collections import Counter
from typing import Any

import regex

from sif_core.corpus import Corpus
from sif_core.errors import SIFError
from sif_core.readers.bounds import MAX_SENTENCE_CHARACTERS, Limits
from sif_core.readers.tables.formats import read_table
from sif_core.readers.tables.headers import (
    ID_NAMES,
    LABEL_NAMES,
    SENTENCE_NAMES,
    TEXT_NAMES,
    name_words,
)
from sif_core.readers.tables.prose import paragraphs, split_sentences
from sif_core.readers.tables.table import Table
from sif_core.readers.text import shown
from sif_core.readers.unpack import Readable
from sif_core.wording import counted

_MAX_GUESSED_LABELS = 30
# A decimal, a date or a time: it may repeat, but names no group.
_MEASURED = re.compile(
    r"-?\d+[.,]\d*[1-9]\d*|\d{1,4}([-/.])\d\d?\1\d.*|.*\b\d\d?\b.*\b(19|20)\d\d\b.*|\d\d?:\d\d.*"
)
_DATED = re.compile(r"\W{0,2}(\d{1,4}([-/.])\d\d?\2\d{1,4}|\d\d?:\d\d)")  # a chat's or a log's line
# A word stands between spaces, so ids, links and tags such as "cat/NN" are not words.
_WORD = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]{1,2}|(?<!\S)\pP*\pL[\pL\pM'’-]*\pP*(?!\S)"
)


def read_sentences(
    source: Readable,
    name: str | None = None,
    *,
    column: str | int | None = None,
    label: str | int | None = None,
    prose: bool = False,
    **options: Any,
) -> Corpus:
    """Read a file's sentences and labels. `label=""` is none; `options` are `read_table`'s."""
    if prose:  # a whole book may be one line
        options.setdefault("limits", Limits(line=None))
    table = read_table(source, name, holds="sentences" if column is None else None, **options)
    text = guess_text_column(table) if column is None else table.find(column)
    labels = guess_label_column(table, text) if label is None else label or None
    return sentences_from(table, column, labels, prose=prose)


def sentences_from(
    table: Table,
    column: str | int | None = None,
    label_column: str | int | None = None,
    *,
    prose: bool = False,
) -> Corpus:
    """One sentence a row or, with `prose`, each row's text split into its sentences."""
    doubts, is_guess = dict(table.doubts), column is None
    column = guess_text_column(table) if column is None else table.find(column)
    if is_guess and len(table.columns) > 1 and wordiness(table.sample(column)) < 1:
        doubts["column"] = f"No column has many words, so {shown(column)} may not be the text."
    label = None if label_column is None else table.find(label_column)
    if not any(table.cells[column]):
        raise SIFError(f"The column {shown(column)} of {table.name} is empty; choose another.")
    notes = [*table.notes, *_how_read(table, column, label)]
    sentences, rows = table.cells[column], table.row_numbers
    cells = {name: each for name, each in table.cells.items() if name != column}
    if sum(bool(_DATED.match(cell)) for cell in sentences[:200]) > 0.6 * len(sentences[:200]):
        doubts["dates"] = (
            f"Most lines start with a date or a time, such as {shown(sentences[0])}. Dates and "
            "senders count as words, and make unrelated lines look alike; remove them first."
        )
    if prose:
        sentences, origins = _split_prose(table, sentences)
        rows = [rows[at] for at in origins]
        cells = {name: [cells[name][at] for at in origins] for name in cells}
    elif table.plain and (blank := rows[-1] - rows[0] + 1 - len(rows)):
        notes.append(f"Skipped {counted(blank, 'blank line')}.")
    elif empty := sentences.count(""):
        first = rows[sentences.index("")]
        notes.append(f"Kept {counted(empty, 'row')} without text, first at row {first:,}.")
    check_lengths(sentences, table.name)
    labels = None
    if label is not None:
        typed = [unicodedata.normalize("NFC", cell) for cell in cells.get(label, sentences)]
        usual = _usual_spellings(typed)
        labels = [usual[cell] for cell in typed]
        if other := next((cell for cell in usual if usual[cell] != cell), None):
            notes.append(
                f"Labels that differ only in case are joined, such as {shown(other)} with "
                f"{shown(usual[other])}."
            )
        else:  # otherwise it stays among the other columns, as it was typed
            cells.pop(label, None)
    return Corpus(table.name, sentences, labels, tuple(notes), doubts, rows, cells)


def guess_text_column(table: Table) -> str:
    """The first column named like "sentence" or "text", else the one with the most words."""
    return table.columns[0] if len(table.columns) == 1 else text_columns(table)[0]


def guess_label_column(table: Table, text_column: str | None) -> str | None:
    """A column named like "label", else the first with a few short values that repeat."""
    others = [c for c in table.columns if c != text_column and any(table.cells[c])]
    ids = [c for c in others if name_words(c) & ID_NAMES and not c.endswith("?")]
    others = [c for c in others if c not in ids or name_words(c) & LABEL_NAMES]
    others = [c for c in others if not all(cell[:1] in "[{" for cell in table.sample(c))]  # JSON
    named = [column for column in others if name_words(column) & LABEL_NAMES]
    if named:
        return min(
            named,
            key=lambda c: (
                bool(name_words(c) & ID_NAMES),
                "label" not in c.lower(),
                "gold" not in c.lower(),
            ),
        )
    return next((column for column in others if _holds_labels(table.cells[column])), None)


def text_columns(table: Table) -> list[str]:
    """All columns, those most likely to hold sentences first."""
    words = {column: wordiness(table.sample(column)) for column in table.columns}
    most = max(words.values(), default=0)

    def rank(column: str) -> tuple[int, float]:
        name = name_words(column)
        if name & (ID_NAMES | LABEL_NAMES):
            return 3, -words[column]
        # An empty column of sentences is a mistake to report, unless another has plenty of words.
        empty = most < 2 and not any(table.cells[column])
        if name & SENTENCE_NAMES and (words[column] > most / 10 or empty):
            return 0, 0
        if not words[column]:
            return 3, 0
        return 1 if name & TEXT_NAMES and words[column] >= most / 2 else 2, -words[column]

    return sorted(table.columns, key=rank)


def wordiness(cells: list[str]) -> float:
    """Words a cell, discounted by up to half where cells repeat as labels do."""
    words = sum(len(_WORD.findall(cell[:1000])) for cell in cells)
    return words / len(cells) * (1 + len(set(cells)) / len(cells)) / 2


def check_lengths(sentences: list[str], name: str) -> None:
    longest = max(sentences, key=len, default="")
    if len(longest) > MAX_SENTENCE_CHARACTERS:
        raise SIFError(
            f"Sentence {sentences.index(longest) + 1:,} of {name} has {len(longest):,} characters, "
            f"over the limit of {MAX_SENTENCE_CHARACTERS:,}; shorten it, or split it as prose."
        )


def _how_read(table: Table, column: str, label: str | None) -> list[str]:
    notes = []
    if table.header is not None and not table.plain and "header" not in table.doubts:
        notes.append("A header names the columns." if table.header else "There is no header.")
    if len(table.columns) > 1:
        labels = f", the labels from {shown(label)}" if label else ""
        notes.append(f"The sentences are from the column {shown(column)}{labels}.")
    return notes


def _split_prose(table: Table, texts: list[str]) -> tuple[list[str], list[int]]:
    """Return the sentences, and the position of the row (or paragraph) where each begins."""
    starts = dict(paragraphs(texts, table.row_numbers) if table.plain else enumerate(texts))
    parts = {start: split_sentences(text) for start, text in starts.items()}
    return [s for part in parts.values() for s in part], [at for at in parts for _ in parts[at]]


def _usual_spellings(labels: list[str]) -> dict[str, str]:
    """Each label → the commonest spelling in any letter case. Single letters may be codes."""
    usual: dict[str, str] = {}
    return {
        label: usual.setdefault(label.casefold() if len(label) > 1 else label, label)
        for label, _ in Counter(labels).most_common()
    }


def _holds_labels(cells: list[str]) -> bool:
    filled = list(filter(None, cells))
    values = {cell.casefold() for cell in set(filled)}
    return 1 < len(values) <= min(_MAX_GUESSED_LABELS, 0.75 * len(filled)) and not any(
        len(value) > 40 or _MEASURED.fullmatch(value) for value in values
    )
