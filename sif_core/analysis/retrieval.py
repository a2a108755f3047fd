"""Score a search by cosine: a matrix of queries against a matrix of documents, with labels.

A document is relevant to a query if they have the same label. A query whose label no document has
is out of scope. A row of zeros has cosine 0 with everything, as in scikit-learn.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from sif_core.analysis.diagnostics import unit_rows
from sif_core.analysis.intervals import Change, jackknife_variance, t_interval
from sif_core.analysis.scores import highest
from sif_core.base.errors import SIFError
from sif_core.base.progress import check_cancelled
from sif_core.base.wording import quoted

TOP = 10  # results that are scored for each query
KEPT = 0.9  # the share of the queries in scope that the threshold keeps
BLOCK = 2**25  # cosines held at a time: 128 MB
_WHOLE_FLOAT = re.compile(r"^(-?\d+)\.0$")
_DISCOUNTS = 1 / np.log2(np.arange(TOP) + 2)


@dataclass(frozen=True, eq=False)
class Relevance:
    """Labels as integers, which are equal where a document is relevant to a query."""

    documents: np.ndarray  # (documents,) from 0
    queries: np.ndarray  # (queries,) −1 if the query is out of scope

    @classmethod
    def of(cls, document_labels: Sequence[str], query_labels: Sequence[str]) -> Self:
        """An empty label matches nothing. "3.0" matches "3", as a gap makes integers floats."""
        document_labels, query_labels = (
            [_WHOLE_FLOAT.sub(r"\1", label) for label in labels]
            for labels in (document_labels, query_labels)
        )
        codes = {label: code for code, label in enumerate(dict.fromkeys(document_labels))}
        documents = np.array([codes[label] for label in document_labels], dtype=np.intp)
        codes.pop("", None)
        queries = np.array([codes.get(label, -1) for label in query_labels], dtype=np.intp)
        if not codes or not any(query_labels):
            raise SIFError(
                f"The {'queries' if codes else 'documents'} have no labels. Give each query the "
                "label of the documents that answer it; a document's id can be its label."
            )
        if (queries < 0).all():
            asked = [label for label in dict.fromkeys(query_labels) if label]
            raise SIFError(
                "No query has the label of any document, so no result could be right. The "
                f"queries' labels include {quoted(asked[:3])}, and the documents' include "
                f"{quoted(list(codes)[:3])}. Choose columns that hold the same labels."
            )
        return cls(documents, queries)

    @property
    def in_scope(self) -> np.ndarray:
        return self.queries >= 0


@dataclass(frozen=True, eq=False)
class Ranking:
    """The first results of every query, and their scores."""

    relevance: Relevance
    results: np.ndarray  # (queries, 10) positions of documents, best first
    cosines: np.ndarray  # (queries, 10)
    ndcg: np.ndarray  # (queries,) 0 for a query that is out of scope

    @property
    def best_in_scope(self) -> np.ndarray:
        """The highest cosine of each query that is in scope."""
        return self.cosines[self.relevance.in_scope, 0].astype(np.float64)

    @property
    def best_out_of_scope(self) -> np.ndarray:
        return self.cosines[~self.relevance.in_scope, 0].astype(np.float64)

    @property
    def ndcg_at_10(self) -> float:
        return float(self.ndcg[self.relevance.in_scope].mean())

    @property
    def auc(self) -> float:
        """How often a query in scope has a higher best cosine than one out of scope; or NaN."""
        if self.relevance.in_scope.all():
            return math.nan
        return float(_share_below(self.best_out_of_scope, self.best_in_scope).mean())

    @property
    def threshold(self) -> float:
        """The cosine that keeps 90% of the queries in scope."""
        return float(np.quantile(self.best_in_scope, 1 - KEPT))

    @property
    def rejected(self) -> float:
        return self.rejected_at(self.threshold)

    def figures(self) -> dict[str, float]:
        return {key: getattr(self, key) for key in ("ndcg_at_10", "auc", "threshold", "rejected")}

    def kept_at(self, threshold: float) -> float:
        """The share of the queries in scope whose best cosine reaches the threshold."""
        return float(np.mean(self.best_in_scope >= threshold))

    def rejected_at(self, threshold: float) -> float:
        """The share of the queries out of scope that fall below it; NaN if there are none."""
        if self.relevance.in_scope.all():
            return math.nan
        return float(np.mean(self.best_out_of_scope < threshold))


def rank(
    documents: np.ndarray, queries: np.ndarray, relevance: Relevance, overwrite: bool = False
) -> Ranking:
    """Search exactly, one block of queries at a time. `overwrite` may normalise rows in place."""
    require_equal_widths(documents.shape[1], queries.shape[1])
    documents, queries = unit_rows(documents, overwrite), unit_rows(queries, overwrite)
    step = min(len(queries), max(64, BLOCK // len(documents)))
    buffer, blocks = np.empty((step, len(documents)), dtype=np.float32), []
    for start in range(0, len(queries), step):
        check_cancelled()
        block = queries[start : start + step]
        cosines = np.matmul(block, documents.T, out=buffer[: len(block)])
        labels = relevance.queries[start : start + step]
        blocks.append(_score_block(cosines, relevance.documents, labels))
    results, best, dcg = (np.concatenate(parts) for parts in zip(*blocks, strict=True))
    # A query out of scope has a DCG of 0, so it does not matter what that is divided by.
    n_relevant = np.bincount(relevance.documents)[relevance.queries]
    ideal = np.cumsum(_DISCOUNTS)[np.minimum(n_relevant, TOP) - 1]
    return Ranking(relevance, results, np.clip(best, -1, 1), dcg / ideal)


def require_equal_widths(of_documents: int, of_queries: int) -> None:
    if of_documents != of_queries:
        raise SIFError(
            f"The documents have {of_documents:,} dimensions and the queries have "
            f"{of_queries:,}. Embed both with the same model."
        )


def _score_block(
    cosines: np.ndarray, document_labels: np.ndarray, query_labels: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each query's results, their cosines, and its discounted cumulative gain (DCG)."""
    k = min(TOP, len(document_labels))
    results = highest(cosines, min(k + 1, len(document_labels)))
    best = np.take_along_axis(cosines, results, axis=1)
    relevant = document_labels[results] == query_labels[:, None]
    # Documents with equal cosines share their mean relevance, so their order does not matter.
    tied = best[:, :k, None] == best[:, None, :]
    gains = (tied & relevant[:, None, :]).sum(axis=2) / tied.sum(axis=2)
    # A tie that reaches the eleventh result may include any number of further documents.
    for query in np.flatnonzero(tied[:, -1, k:].any(axis=1)):
        tied_labels = document_labels[cosines[query] == best[query, k]]
        gains[query, tied[query, :, k]] = np.mean(tied_labels == query_labels[query])
    return results[:, :k].astype(np.int32), best[:, :k], gains @ _DISCOUNTS[:k]


def ndcg_change(before: Ranking, after: Ranking) -> Change:
    """Queries with one label are not independent, so the interval resamples whole labels."""
    in_scope = before.relevance.in_scope
    gains, labels = (after.ndcg - before.ndcg)[in_scope], before.relevance.queries[in_scope]
    return t_interval(gains.mean(), jackknife_variance(gains, labels), len(np.unique(labels)))


def auc_change(before: Ranking, after: Ranking) -> Change:
    """The interval resamples the labels in scope, and the queries out of scope one by one."""
    in_scope = before.relevance.in_scope
    if in_scope.all():
        return Change(math.nan, math.nan, math.nan)
    # The AUC is a mean over the queries of either kind, so each kind adds its own variance.
    inside = [_share_below(r.best_out_of_scope, r.best_in_scope) for r in (before, after)]
    outside = [_share_below(r.best_in_scope, r.best_out_of_scope) for r in (before, after)]
    labels, n_outside = before.relevance.queries[in_scope], len(outside[0])
    variance = jackknife_variance(inside[1] - inside[0], labels)
    variance += jackknife_variance(outside[1] - outside[0], np.arange(n_outside))
    return t_interval(after.auc - before.auc, variance, min(len(np.unique(labels)), n_outside))


def _share_below(values: np.ndarray, limits: np.ndarray) -> np.ndarray:
    """For each limit, the share of the values below it. An equal value counts as a half."""
    values = np.sort(values)
    below, up_to = np.searchsorted(values, limits), np.searchsorted(values, limits, "right")
    return (below + up_to) / (2 * len(values))
