"""A user's own sentence embeddings: a matrix, with or without its sentences and labels."""

import hashlib
import re
import shlex
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from sif_core.base.corpus import Corpus
from sif_core.base.errors import SIFError
from sif_core.base.wording import counted
from sif_core.readers.bounds import UNLIMITED, Limits
from sif_core.readers.matrices import clear_unusable, scale_stray_rows, unpacked
from sif_core.readers.questions import Answer, Question
from sif_core.readers.tables.headers import ID_NAMES, LABEL_NAMES, SENTENCE_NAMES, name_words
from sif_core.readers.tables.parts import natural_order
from sif_core.readers.tables.reader import read_table
from sif_core.readers.tables.sentences import sentences_from
from sif_core.readers.tables.table import Table
from sif_core.readers.tables.text_columns import text_columns, wordiness
from sif_core.readers.text import shown
from sif_core.readers.unpack import Readable


@dataclass(frozen=True, eq=False)
class EmbeddingsFile:
    name: str
    matrix: np.ndarray  # (n, d) float32, finite
    table: Table  # the file's other columns, if any
    text_column: str | None  # the column that holds the sentences, if the file has them
    warnings: tuple[str, ...] = ()  # about rows that were set to zero or scaled
    unsorted_ids: str | None = None  # a column of ids that are out of order, unless that is settled
    is_as_stored: bool = True  # no number or row of the file was changed or moved

    def __len__(self) -> int:
        return len(self.matrix)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.matrix.data).hexdigest() + str(self.matrix.shape)

    def corpus(self, column: str | None = None, label: str | None = None) -> Corpus:
        """Return the file's own sentences, or else "Row 1", "Row 2", … `label=""` is no labels."""
        if text := column or self.text_column:
            return sentences_from(self.table, text, label)
        names = {"\0": [f"Row {number}" for number in range(1, len(self) + 1)]}  # an unused name
        corpus = sentences_from(replace(self.table, cells=self.table.cells | names), "\0", label)
        notes = (*self.table.notes, "There are no sentences, so the rows are shown by number.")
        notes += corpus.notes[-1:] if corpus.labels else ()
        return replace(corpus, notes=notes, has_text=False)

    def check_matches(self, corpus: Corpus) -> None:
        """Raise unless row i belongs to sentence i."""
        if len(corpus) == len(self):
            self._check_order(corpus)
            return
        rows = corpus.source_rows or ()
        hint = "Give the sentences that were embedded, in the same order."
        if len(corpus) == self.matrix.shape[1]:
            hint = "The matrix may be transposed: save it with one row for each sentence."
        elif rows and rows[-1] - rows[0] + 1 == len(self):
            hint = "Some blank lines were skipped: remove their embeddings, or fill them in."
        elif abs(len(corpus) - len(self)) == 1:
            hint = "Check whether the first row of each file is a header."
        raise SIFError(
            f"{self.name} has {counted(len(self), 'row')} but {corpus.name} has "
            f"{counted(len(corpus), 'sentence')}. {hint}"
        )

    def _check_order(self, corpus: Corpus) -> None:
        """Rows are matched by position, but a service may answer in any order."""
        ids = (name for name in corpus.other_columns if name_words(name) & ID_NAMES)
        shared = [(self.table.cells.get(name), corpus.other_columns[name]) for name in ids]
        shared.append((self.table.cells.get(self.text_column or ""), corpus.sentences))
        if any(own == other for own, other in shared):
            return
        for own, other in shared:
            if own and sorted(own) == sorted(other):
                at = next(at for at, cell in enumerate(own) if cell != other[at])
                raise SIFError(
                    f"{self.name} and {corpus.name} have their rows in different orders: row "
                    f"{at + 1:,} is {shown(own[at])} in one and {shown(other[at])} in the other. "
                    "Sort both files in the same way."
                )
        if column := self.unsorted_ids:
            flag = f"--sort-by {shlex.quote(column)}"
            raise Question(
                f"The rows of {self.name} are not in the order of its column {shown(column)}.",
                "put the embeddings and their sentences in one file",
                Answer("the sentences are in the order of that column", flag, {"sort_by": column}),
                Answer("they are in the order of the rows", "--sort-by ''", {"sort_by": ""}),
            )


def read_embeddings(source: Readable, name: str | None = None, **options: Any) -> EmbeddingsFile:
    """Read a matrix with a row for each sentence. The other `options` are those of `read_table`."""
    packed_bits, sort_by = (options.pop(key, None) for key in ("packed_bits", "sort_by"))
    table = read_table(source, name, holds="embeddings", **options)
    return embeddings_from(table, packed_bits, sort_by)


def embeddings_from(
    table: Table,
    packed_bits: bool | None = None,
    sort_by: str | None = None,
    limits: Limits = UNLIMITED,
) -> EmbeddingsFile:
    """Check the table's matrix and find its sentences. `sort_by=""` keeps the order of the rows."""
    columns = [c for c in text_columns(table) if not name_words(c) & (ID_NAMES | LABEL_NAMES)]
    # One repeated word, as in "object": "embedding", is no sentence.
    least = {c: 0.5 if name_words(c) & SENTENCE_NAMES else 0.75 for c in columns}
    text = next((c for c in columns if wordiness(table.sample(c)) > least[c]), None)
    unsorted = None if text or sort_by is not None else _find_unsorted_ids(table)
    if unsorted == "index" and table.header is None and "0" in table.cells["index"]:
        sort_by, unsorted = unsorted, None  # an API's answer, whose index is the request's
    if sort_by:
        ids = table.cells[table.find(sort_by)]
        table.keep(sorted(range(len(table)), key=lambda at: natural_order(ids[at])))
        table.notes.append(f"The rows were put in the order of their {shown(table.find(sort_by))}.")
    assert table.matrix is not None
    warnings = clear_unusable(table.matrix, table.name)
    table.matrix = unpacked(table.matrix, packed_bits, table.name, limits)
    warnings += scale_stray_rows(table.matrix, table.name)
    is_as_stored = not (warnings or packed_bits or sort_by)
    return EmbeddingsFile(
        table.name, table.matrix, table, text, (*warnings,), unsorted, is_as_stored
    )


def _find_unsorted_ids(table: Table) -> str | None:
    """Return a column that numbers the rows without a gap, but not in their order."""
    for column in (c for c in table.columns if name_words(c) & ID_NAMES):
        ids = [re.fullmatch(r"\D*(\d{1,9})", cell) for cell in table.cells[column]]
        numbers = np.array([int(found[1]) if found else -1 for found in ids])
        if (np.diff(np.sort(numbers)) == 1).all() and (np.diff(numbers) != 1).any():
            return column
    return None
