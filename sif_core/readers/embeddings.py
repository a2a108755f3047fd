"""A user's own sentence embeddings: a matrix, with or without its sentences and labels."""

import hashlib
import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from sif_core.corpus import Corpus
from sif_core.errors import SIFError
from sif_core.readers.tables.formats import read_table
from sif_core.readers.tables.headers import ID_NAMES, LABEL_NAMES, SENTENCE_NAMES, name_words
from sif_core.readers.tables.sentences import sentences_from, text_columns, wordiness
from sif_core.readers.tables.table import Table
from sif_core.readers.text import shown
from sif_core.readers.unpack import Readable
from sif_core.wording import counted, shortened

_LARGEST = 1e17  # beyond this, a row's squared length overflows float32
_UNUSABLE = "{rows} of {name} with {cause}: {numbers}. Such rows take no part in the fit."
_PACKED_BITS = (
    "Every number of {} fits in a byte, so these may be packed bits. If they are, save "
    "np.unpackbits(X.view('uint8'), axis=1) * 2.0 - 1 and use that; if not, use the model's floats."
)


@dataclass(frozen=True, eq=False)
class EmbeddingsFile:
    name: str
    matrix: np.ndarray  # (n, d) float32, finite
    table: Table  # the file's other columns, if any
    text_column: str | None  # the column that holds the sentences, if the file has them
    warnings: tuple[str, ...] = ()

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
        """Raise unless there is one row for each sentence."""
        if len(corpus) == len(self):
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


def read_embeddings(source: Readable, name: str | None = None, **options: Any) -> EmbeddingsFile:
    """Read a matrix with a row for each sentence. `options` are those of `read_table`."""
    return embeddings_from(read_table(source, name, holds="embeddings", **options))


def embeddings_from(table: Table) -> EmbeddingsFile:
    """Check the table's matrix and find its sentences. A row with NaN becomes zero."""
    columns = [c for c in text_columns(table) if not name_words(c) & (ID_NAMES | LABEL_NAMES)]
    # One repeated word, as in "object": "embedding", is no sentence.
    least = {c: 0.5 if name_words(c) & SENTENCE_NAMES else 0.75 for c in columns}
    text = next((c for c in columns if wordiness(table.sample(c)) > least[c]), None)
    warnings = [] if text else _check_order(table)
    matrix = table.matrix
    assert matrix is not None
    warnings += _clear_unusable(matrix, table.name)
    # Packed bits spread evenly over a byte's range, with a standard deviation of 74.
    if np.ptp(top := matrix[:1000]) < 256 and top.std() > 55 and not (top % 1).any():
        warnings.append(_PACKED_BITS.format(table.name))
    return EmbeddingsFile(table.name, matrix, table, text, tuple(warnings))


def _check_order(table: Table) -> list[str]:
    """Rows without sentences are matched by position, but a service may answer in any order."""
    for column in (c for c in table.columns if name_words(c) & ID_NAMES):
        ids = [re.fullmatch(r"\D*(\d{1,9})", cell) for cell in table.cells[column]]
        numbers = np.array([int(found[1]) if found else -1 for found in ids])
        order = np.argsort(numbers)
        if (np.diff(numbers[order]) != 1).any() or (np.diff(order) == 1).all():
            continue
        if table.header is not None or column != "index" or numbers.min():
            return [
                f"The rows of {table.name} are not in the order of its column {shown(column)}. "
                "They are matched to sentences by position, so sort them first if that is wrong."
            ]
        table.keep(order.tolist())
        table.notes.append("The rows were put in the order of their 'index'.")
        break
    return []


def _clear_unusable(matrix: np.ndarray, name: str) -> list[str]:
    """Zero the rows that are not finite. Return warnings about those, and about rows of zeros."""
    sizes = np.maximum(matrix.max(axis=1), -matrix.min(axis=1))  # NaN if a row has one
    broken, zero = np.flatnonzero(~(sizes < _LARGEST)), np.flatnonzero(sizes == 0)
    if len(broken) + len(zero) == len(matrix):
        raise SIFError(
            f"Every row of {name} is zero, or holds NaN, infinity or a number above "
            f"{_LARGEST:g}; embed them again, or scale them down."
        )
    matrix[broken] = 0
    warnings = []
    for cause, rows in ("NaN, infinity or a missing or huge number", broken), ("only zeros", zero):
        if numbers := shortened(", ".join(map(str, rows[:30] + 1)), 60):
            count = counted(len(rows), "row")
            warnings.append(_UNUSABLE.format(rows=count, name=name, cause=cause, numbers=numbers))
    return warnings
