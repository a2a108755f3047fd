"""A corpus from a table: its sentences, and their labels."""

import shlex
import unicodedata
from collections import Counter
from typing import Any

from sif_core.base.corpus import Corpus
from sif_core.base.errors import SIFError
from sif_core.base.wording import counted
from sif_core.readers.bounds import MAX_SENTENCE_CHARACTERS, Limits
from sif_core.readers.questions import Answer, Question
from sif_core.readers.tables.headers import TEXT_NAMES, WORD_NAMES, name_words
from sif_core.readers.tables.prose import paragraphs, split_sentences
from sif_core.readers.tables.qrels import refuse_qrels
from sif_core.readers.tables.reader import read_table
from sif_core.readers.tables.table import Table
from sif_core.readers.tables.text_columns import (
    guess_label_column,
    query_column,
    text_columns,
    wordiness,
)
from sif_core.readers.text import shown
from sif_core.readers.unpack import Readable

Column = str | int | None  # a name, a number from 1, or None for a guess


def read_sentences(source: Readable, name: str | None = None, **options: Any) -> Corpus:
    """Read a file's sentences. `options` are those of `sentences_from` and of `read_table`."""
    column, label, prose = (options.pop(key, None) for key in ("column", "label", "prose"))
    are_queries = options.pop("are_queries", False)
    if prose:  # a whole book may be one line
        options.setdefault("limits", Limits(line=None))
    holds = "sentences" if column is None and not are_queries else None
    table = read_table(source, name, holds=holds, **options)
    if are_queries:
        refuse_qrels(table)
        column = query_column(table) if column is None else column
    return sentences_from(table, column, label, prose)


def sentences_from(
    table: Table, column: Column = None, label: Column = None, prose: bool | None = None
) -> Corpus:
    """Return a sentence for each row or, with `prose`, several. `label=""` is no labels."""
    text = choose_text_column(table) if column is None else table.find(column)
    label = guess_label_column(table, text) if label is None else str(label) and table.find(label)
    sentences, rows = table.cells[text], table.row_numbers
    cells = {name: each for name, each in table.cells.items() if name != text}
    if not any(sentences):
        raise SIFError(f"The column {shown(text)} of {table.name} is empty; choose another.")
    notes = list(table.notes)
    if table.header is not None and not table.plain:
        notes.append("A header names the columns." if table.header else "There is no header.")
    notes += [f"The sentences are from the column {shown(text)}."] if cells else []
    notes += [f"The labels are from the column {shown(label)}."] if label else []
    if prose is None and table.is_prose:
        notes.append("Its lines are cut in mid-sentence, so they were joined and split as prose.")
    if prose or (prose is None and table.is_prose):
        starts = dict(paragraphs(sentences, rows) if table.plain else enumerate(sentences))
        parts = [(at, part) for at, text in starts.items() for part in split_sentences(text)]
        sentences, rows = [part for _, part in parts], [rows[at] for at, _ in parts]
        cells = {name: [cells[name][at] for at, _ in parts] for name in cells}
    elif table.header is not None and (blank := rows[-1] - rows[0] + 1 - len(rows)) > 0:
        notes.append(f"Skipped {counted(blank, 'blank row')}.")
    if empty := sentences.count(""):
        first = rows[sentences.index("")]
        notes.append(f"Kept {counted(empty, 'row')} without text, first at row {first:,}.")
    check_lengths(sentences, table.name)
    labels = _joined(cells.get(label, sentences), notes) if label else None
    if label and labels == cells.get(label):  # otherwise the column also stays as it was typed
        del cells[label]
    return Corpus(table.name, sentences, labels, tuple(notes), rows, cells, True, (text, label))


def choose_text_column(table: Table) -> str:
    """Return the likeliest column of text. Ask if that has no words, or only labels."""
    best, *others = text_columns(table)
    cells, is_named = table.sample(best), name_words(best) & (TEXT_NAMES | WORD_NAMES)
    are_labels = len(set(cells)) <= len(cells) / 2
    if others and not is_named and wordiness(cells) < 1 and (are_labels or not wordiness(cells)):
        answers = (
            Answer(
                f"it is {shown(name)}",
                f"--column {shlex.quote(name)}",
                {"text": table.columns.index(name) + 1},
            )
            for name in (best, *others[:2])
        )
        problem = f"No column of {table.name} looks like sentences, so which is the text?"
        raise Question(problem, "name that column 'text'", *answers)
    return best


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
