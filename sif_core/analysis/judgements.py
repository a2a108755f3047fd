"""Relevance as one table of judgements: query, document and grade. Labels are a way to fill it."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, Self

import numpy as np
from scipy import sparse

from sif_core.base.errors import SIFError
from sif_core.base.wording import quoted

TOP = 10  # results that are scored for each query
DISCOUNTS = 1 / np.log2(np.arange(TOP) + 2)
_COLUMNS = ("query", "document", "grade")
_LONGEST_LIST = 20_000  # characters
_WHOLE_FLOAT = re.compile(r"^(-?\d+)\.0$")


@dataclass(frozen=True, eq=False)
class Judgements:
    """Queries with equal judgements share a row of `grades`, so a large label takes little memory.

    A query is in scope if it has a relevant document, and out of scope if it is known to have none.
    Any other query is unjudged, and is left out.
    """

    grades: sparse.csr_array  # (rows, documents) only the grades above 0
    rows: np.ndarray  # (queries,) each one's row of `grades`; −1 if it is not judged
    groups: np.ndarray  # (queries,) equal for queries that are known to be about one thing
    method: str  # how the queries were joined to the documents, as a sentence
    names: Sequence[str] = ()  # each document's label or id
    first_chunks: np.ndarray | None = (
        None  # for each row, the first of its document, if any has two
    )
    own: dict[int, list[int]] | None = None  # for a query, the documents that have its very text

    @classmethod
    def of_labels(cls, of_documents: Sequence[str], of_queries: Sequence[str]) -> Self:
        """A document has grade 1 for a query with which it shares a label. "" matches nothing."""
        if not any(of_documents) or not any(of_queries):
            raise SIFError(
                f"The {'queries' if any(of_documents) else 'documents'} have no labels. Give each "
                "query the label of the documents that answer it; a document's id can be its label."
            )
        theirs, asked = _matched(of_documents, of_queries)
        numbers = {
            label: at for at, label in enumerate(dict.fromkeys(x for y in theirs for x in y))
        }
        row_of = {labels: at for at, labels in enumerate(dict.fromkeys(asked))}
        shared = _membership(list(row_of), numbers) @ _membership(theirs, numbers).T
        if not shared.nnz:
            first, second = (
                [*filter(None, dict.fromkeys(x))][:3] for x in (of_queries, of_documents)
            )
            raise SIFError(
                "No query has the label of any document, so no result could be right. The "
                f"queries' labels include {quoted(first)}, and the documents' include "
                f"{quoted(second)}. Choose columns that hold the same labels."
            )
        rows = np.array([row_of[labels] for labels in asked], dtype=np.intp)
        groups = np.where([*map(bool, asked)], rows, len(row_of) + np.arange(len(rows)))
        method = "A document is relevant to a query if they share a label."
        return cls(sparse.csr_array(shared.sign()), rows, groups, method, of_documents)

    @classmethod
    def of_table(cls, table: Any, n_queries: int, n_documents: int) -> Self:
        """From the columns query, document (both row numbers from 0) and grade."""
        queries, documents, grades = (_numbers(table, name) for name in _COLUMNS)
        if not len(queries) == len(documents) == len(grades):
            raise SIFError("The columns of the judgements differ in length; give whole rows.")
        queries = _row_numbers(queries, "query", n_queries)
        documents = _row_numbers(documents, "document", n_documents)
        return cls._of_entries(queries, documents, grades, (n_queries, n_documents))

    @classmethod
    def of_ids(
        cls,
        ids: Sequence[str],
        queries: np.ndarray,
        cells: Sequence[str],
        grades: np.ndarray,
        n_queries: int,
        has_chunks: bool,
    ) -> Self:
        """From rows of a query's number, a cell of documents' ids, and a grade.

        With `has_chunks`, rows that have one id are one document.
        """
        first: dict[Hashable, int] = {}
        chunks = np.array([first.setdefault((has_chunks and x) or i, i) for i, x in enumerate(ids)])
        named = cls.of_labels([x if chunks[i] == i else "" for i, x in enumerate(ids)], cells)
        pairs = named.grades[named.rows].tocoo()
        entries = queries[pairs.row], pairs.col, grades[pairs.row]
        found = cls._of_entries(*entries, (n_queries, len(ids)))
        found.rows[queries] = (
            queries  # A query whose ids match nothing is judged, and out of scope.
        )
        unmatched = np.flatnonzero(np.diff(named.grades.indptr)[named.rows] == 0)
        unmatched = unmatched[np.diff(found.grades.indptr)[queries[unmatched]] == 0]
        found.groups[queries[unmatched]] = len(ids) + named.groups[unmatched]
        return replace(found, names=ids, first_chunks=chunks if len(first) < len(ids) else None)

    @classmethod
    def _of_entries(
        cls, queries: np.ndarray, documents: np.ndarray, grades: np.ndarray, shape: tuple[int, int]
    ) -> Self:
        """A pair that is judged twice gets the higher grade."""
        (n_queries, n_documents), order = shape, np.argsort(-grades, kind="stable")
        first = order[np.unique((queries * n_documents + documents)[order], return_index=True)[1]]
        if not len(kept := first[grades[first] > 0]):
            raise SIFError("No judgement has a grade above 0, so no result could be right.")
        entries = grades[kept], (queries[kept], documents[kept])
        matrix = sparse.csr_array(entries, shape=(n_queries, n_documents))
        rows = np.where(np.isin(np.arange(n_queries), queries), np.arange(n_queries), -1)
        # Queries that have the same best document are taken to be about one thing.
        groups = np.where(np.diff(matrix.indptr), matrix.argmax(axis=1), -1 - np.arange(n_queries))
        return cls(matrix, rows, groups, "The judgements give each document's grade for a query.")

    def without_own_text(self, documents: Sequence[str], queries: Sequence[str]) -> Self:
        """A query never finds itself. "" stands for a row whose text is not known."""
        wanted, places = set(queries) - {""}, defaultdict(list)
        for at, text in enumerate(documents):
            if text in wanted:
                places[text].append(self.document_of(at))
        found = replace(self, own={at: places[t] for at, t in enumerate(queries) if t in places})
        if not found.in_scope.any():
            raise SIFError(
                "Each query's only relevant document has the query's own text, and a query may not "
                "find itself. Check which column holds the queries."
            )
        return found

    def document_of(self, row: int) -> int:
        """The row that stands for a document in `grades`: its first chunk."""
        return row if self.first_chunks is None else int(self.first_chunks[row])

    def grades_of(self, query: int) -> np.ndarray:
        """(documents,) the grade of each."""
        grades = np.zeros(self.grades.shape[1])
        if (row := self.rows[query]) >= 0:
            span = slice(*self.grades.indptr[row : row + 2])
            grades[self.grades.indices[span]] = self.grades.data[span]
        grades[(self.own or {}).get(query, [])] = 0
        return grades

    @cached_property
    def totals(self) -> np.ndarray:
        """(queries, 3) the number of relevant documents, the sum of grades, and the ideal DCG."""
        spans = zip(self.grades.indptr[:-1], self.grades.indptr[1:], strict=True)
        by_row = [_totals(self.grades.data[start:end]) for start, end in spans]
        totals = np.array([*by_row, (0, 0, 0)], dtype=float)[self.rows]
        for query in self.own or ():
            totals[query] = _totals((grades := self.grades_of(query))[grades > 0])
        return totals

    @cached_property
    def in_scope(self) -> np.ndarray:
        return self.totals[:, 0] > 0

    @cached_property
    def out_of_scope(self) -> np.ndarray:
        return (self.rows >= 0) & (np.diff(self.grades.indptr)[self.rows] == 0)

    @cached_property
    def digest(self) -> str:
        """Equal for equal grades, however they were given."""
        probe = np.random.default_rng(0).integers(2**20, size=self.grades.shape[1])
        sums = np.append(self.grades @ probe.astype(float), -1)[self.rows]
        return hashlib.sha256(sums.tobytes() + self.in_scope.tobytes()).hexdigest()

    @property
    def counts(self) -> dict[str, int]:
        inside, outside = int(self.in_scope.sum()), int(self.out_of_scope.sum())
        unjudged = len(self.rows) - inside - outside
        return {"in_scope": inside, "out_of_scope": outside, "unjudged": unjudged}

    @property
    def chance(self) -> np.ndarray:
        """For each query in scope, the expected nDCG@10 of a random order of the documents."""
        n = self.grades.shape[1] if self.first_chunks is None else len(set(self.first_chunks))
        _, total, ideal = self.totals[self.in_scope].T
        return total / n * DISCOUNTS[:n].sum() / ideal

    @property
    def halves(self) -> np.ndarray:
        """(queries,) 0 or 1. The queries in scope that are about one thing stay together."""
        groups = np.unique(np.where(self.in_scope, self.groups, -1), return_inverse=True)[1]
        return np.where(self.in_scope, groups, np.arange(len(self.rows))) % 2


def _totals(grades: np.ndarray) -> tuple[int, float, float]:
    best = np.sort(grades)[: -TOP - 1 : -1]
    return len(grades), grades.sum(), best @ DISCOUNTS[: len(best)]


Labels = tuple[str, ...]


def share_matched(documents: Sequence[str], queries: Sequence[str]) -> float:
    """The share of the queries' cells that have a label of some document."""
    theirs, asked = _matched(list(dict.fromkeys(documents)), queries)
    known = {label for labels in theirs for label in labels}
    return float(np.mean([not known.isdisjoint(labels) for labels in asked]))


def _matched(documents: Sequence[str], queries: Sequence[str]) -> tuple[list[Labels], list[Labels]]:
    """Each cell's labels, spelled so that the two sides agree."""
    plain = cache(plain_label)
    sides = [[*map(plain, cells)] for cells in (documents, queries)]
    # Ids may differ only in case, so a label that has an exact match is left as it is.
    known = dict.fromkeys(sides[0])
    by_fold = {_folded(label): label for label in reversed(known)}
    spelled = {
        x: x if x in known else by_fold.setdefault(_folded(x), x) for x in dict.fromkeys(sides[1])
    }
    sides[1] = [spelled[cell] for cell in sides[1]]
    found = []
    for cells, others in (sides, sides[::-1]):
        whole = {_folded(label): label for label in others} | {label: label for label in others}
        parts = {cell: _parts(cell, whole) for cell in set(cells)}
        found.append([parts[cell] for cell in cells])
    return found[0], found[1]


def plain_label(cell: str) -> str:
    """ "3.0" is "3", as a gap makes a column of integers floats."""
    return _WHOLE_FLOAT.sub(r"\1", unicodedata.normalize("NFC", " ".join(cell.split())))


def _folded(label: str) -> str:
    """As within one file: letter case is ignored, except in single letters, which may be codes."""
    return label.casefold() if label[1:] else label


def _parts(cell: str, others: dict[str, str]) -> Labels:
    """The cell itself, and its parts if the other side has them as labels."""
    if not cell or len(cell) > _LONGEST_LIST:
        return (cell,) if cell else ()
    has_marks = re.search(r"[;,|#[]", cell)
    pieces = re.split(r"[;,|#]", cell) if has_marks else cell.split()
    parts = [plain_label(part) for piece in pieces if (part := piece.strip(" []'\""))]
    found = [label for part in parts if (label := others.get(part) or others.get(_folded(part)))]
    is_whole, has_all = cell in others, len(found) == len(parts)
    if has_marks:
        is_list = has_all or not is_whole
    else:  # A label may have several words, but an id has a digit.
        are_ids = all(re.search(r"\d", part) for part in parts)
        is_list = (has_all or are_ids) and not is_whole and len(parts) > 1
    return tuple(dict.fromkeys([cell, *found])) if is_list else (cell,)


def _membership(cells: Sequence[Collection[str]], numbers: dict[str, int]) -> sparse.csr_array:
    pairs = [(at, numbers[x]) for at, labels in enumerate(cells) for x in labels if x in numbers]
    rows, columns = np.array(pairs, dtype=np.intp).reshape(-1, 2).T
    ones = np.ones(len(pairs), np.float32)
    return sparse.csr_array((ones, (rows, columns)), shape=(len(cells), len(numbers)))


def _numbers(table: Any, name: str) -> np.ndarray:
    import pandas as pd

    try:
        cells = pd.Series(table[name])
    except (KeyError, IndexError, TypeError, ValueError) as error:
        raise SIFError(
            f"The judgements have no column {name!r}. Give a table with the columns query, "
            "document and grade."
        ) from error
    numbers = pd.to_numeric(cells, errors="coerce").to_numpy(float, na_value=np.nan)
    if len(wrong := np.flatnonzero(~np.isfinite(numbers))):
        raise SIFError(
            f"The {name} in row {wrong[0]} of the judgements is {str(cells.iloc[wrong[0]])!r:.40}, "
            "which is not a number. Give row numbers from 0, and grades such as 0, 1 and 2."
        )
    return numbers


def _row_numbers(numbers: np.ndarray, name: str, n: int) -> np.ndarray:
    if len(wrong := numbers[(numbers < 0) | (numbers >= n) | (numbers % 1 != 0)]):
        raise SIFError(
            f"The judgements name {name} {wrong[0]:.12g}, which matches no row. Give row numbers "
            f"from 0 to {n - 1}."
        )
    return numbers.astype(np.int64)
