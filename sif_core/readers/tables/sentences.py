"""A corpus from a table: which column holds the sentences, and which their labels."""

import re
import unicodedata
from collections import Counter
from typing import Any

import regex

from sif_core.corpus import Corpus
from sif_core.errors import SIFError
from sif_core.readers.bounds import MAX_SENTENCE_CHARACTERS, Limits
from sif_core.readers.tables import headers
from sif_core.readers.tables.formats import read_table
from sif_core.readers.tables.headers import name_words
from sif_core.readers.tables.prose import paragraphs, split_sentences
from sif_core.readers.tables.table import Table
from sif_core.readers.text import shown
from sif_core.readers.unpack import Readable
from sif_core.wording import counted

Column = str | int | None  # a name, a number from 1, or None for a guess

_MAX_GUESSED_LABELS = 30
_DATE = re.compile(r"\W{0,2}(\d{1,4}([-/.])\d\d?\2\d{1,4}|\d\d?:\d\d)")
_MEASURED = re.compile(r"-?\d+[.,]\d*[1-9]|.*\b\d\d?\b.*\b(19|20)\d\d\b|[\[{]")  # or a JSON list
# A word stands between spaces, so ids, links and tags such as "cat/NN" are not words.
_WORD = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]{1,2}|(?<!\S)\pP*\pL[\pL\pM'’-]*\pP*(?!\S)"
)
_DATED = (
    "Most lines start with a date or a time, such as {}. Dates and senders count as words, and "
    "make unrelated lines look alike; remove them first."
)


def read_sentences(source: Readable, name: str | None = None, **options: Any) -> Corpus:
    """Read a file's sentences. `options` are those of `sentences_from` and of `read_table`."""
    column, label, prose = (options.pop(key, None) for key in ("column", "label", "prose"))
    if prose:  # a whole book may be one line
        options.setdefault("limits", Limits(line=None))
    table = read_table(source, name, holds="sentences" if column is None else None, **options)
    return sentences_from(table, column, label, prose)


def sentences_from(
    table: Table, column: Column = None, label: Column = None, prose: bool = False
) -> Corpus:
    """Return a sentence for each row or, with `prose`, several. `label=""` is no labels."""
    doubts, text = (
        dict(table.doubts),
        text_columns(table)[0] if column is None else table.find(column),
    )
    label = guess_label_column(table, text) if label is None else str(label) and table.find(label)
    sentences, rows = table.cells[text], table.row_numbers
    cells = {name: each for name, each in table.cells.items() if name != text}
    if not any(sentences):
        raise SIFError(f"The column {shown(text)} of {table.name} is empty; choose another.")
    if column is None and cells and wordiness(table.sample(text)) < 1:
        doubts["column"] = f"No column has many words, so {shown(text)} may not be the text."
    if sum(bool(_DATE.match(cell)) for cell in sentences[:200]) > 0.6 * len(sentences[:200]):
        doubts["dates"] = _DATED.format(shown(sentences[0]))
    notes = list(table.notes)
    if table.header is not None and not table.plain and "header" not in doubts:
        notes.append("A header names the columns." if table.header else "There is no header.")
    notes += [f"The sentences are from the column {shown(text)}."] if cells else []
    notes += [f"The labels are from the column {shown(label)}."] if label else []
    if prose:
        starts = dict(paragraphs(sentences, rows) if table.plain else enumerate(sentences))
        parts = [(at, part) for at, text in starts.items() for part in split_sentences(text)]
        sentences, rows = [part for _, part in parts], [rows[at] for at, _ in parts]
        cells = {name: [cells[name][at] for at, _ in parts] for name in cells}
    elif blank := rows[-1] - rows[0] + 1 - len(rows):
        notes.append(f"Skipped {counted(blank, 'blank row')}.")
    if empty := sentences.count(""):
        first = rows[sentences.index("")]
        notes.append(f"Kept {counted(empty, 'row')} without text, first at row {first:,}.")
    check_lengths(sentences, table.name)
    labels = _joined(cells.get(label, sentences), notes) if label else None
    if label and labels == cells.get(label):  # otherwise the column also stays as it was typed
        del cells[label]
    return Corpus(table.name, sentences, labels, tuple(notes), doubts, rows, cells)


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


def wordiness(cells: list[str]) -> float:
    """Return the words in a cell, discounted by up to half where cells repeat as labels do."""
    words = sum(len(_WORD.findall(cell[:1000])) for cell in cells)
    return words / len(cells) * (1 + len(set(cells)) / len(cells)) / 2


def check_lengths(sentences: list[str], name: str) -> None:
    longest = max(sentences, key=len, default="")
    if len(longest) > MAX_SENTENCE_CHARACTERS:
        raise SIFError(
            f"Sentence {sentences.index(longest) + 1:,} of {name} has {len(longest):,} characters, "
            f"over the limit of {MAX_SENTENCE_CHARACTERS:,}; shorten it, or split it as prose."
        )


def _joined(typed: list[str], notes: list[str]) -> list[str]:
    """Give each label its commonest spelling in any letter case. Single letters may be codes."""
    by_fold: dict[str, str] = {}
    usual = {}
    for label, _ in Counter(typed).most_common():
        composed = unicodedata.normalize("NFC", label)
        usual[label] = by_fold.setdefault(composed.casefold() if label[1:] else label, composed)
    if other := next((label for label in usual if usual[label] != label), None):
        pair = shown(other), shown(usual[other])
        notes.append(
            "Labels that differ only in case are joined, such as {} with {}.".format(*pair)
        )
    return [usual[label] for label in typed]
