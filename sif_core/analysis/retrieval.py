"""Score a search by cosine: a matrix of queries against a matrix of documents.

The scores are trec_eval's, with ties averaged as in scikit-learn. A document without a vector is
never found. A query without one has cosine 0 with everything.
"""

import math
from dataclasses import dataclass

import numpy as np

from sif_core.analysis.intervals import Change, jackknife_variance, t_interval
from sif_core.analysis.judgements import DISCOUNTS, TOP, Judgements
from sif_core.analysis.scores import highest
from sif_core.base.errors import SIFError
from sif_core.base.progress import check_cancelled
from sif_core.method.similarity import unit

KEPT = 0.9  # the share of the queries in scope that the threshold keeps
BLOCK = 2**25  # cosines held at a time: 128 MB
SCORES = ("ndcg_at_10", "top_1", "mrr_at_10", "recall_at_10")
_RUN = 4096  # rows held in float64 at a time


@dataclass(frozen=True, eq=False)
class Ranking:
    """The first results of every query, and their scores."""

    judgements: Judgements
    results: np.ndarray  # (queries, 10) positions of documents, best first
    cosines: np.ndarray  # (queries, 10) NaN where no further document can be found
    scores: np.ndarray  # (queries, 4) the SCORES; 0 for a query that is not in scope

    @property
    def ndcg(self) -> np.ndarray:
        return self.scores[:, 0]

    @property
    def best_in_scope(self) -> np.ndarray:
        """The highest cosine of each query that is in scope."""
        return np.nan_to_num(self.cosines[self.judgements.in_scope, 0], nan=-1)

    @property
    def best_out_of_scope(self) -> np.ndarray:
        return np.nan_to_num(self.cosines[self.judgements.out_of_scope, 0], nan=-1)

    @property
    def ndcg_at_10(self) -> float:
        return float(self.ndcg[self.judgements.in_scope].mean())

    @property
    def auc(self) -> float:
        """How often a query in scope has a higher best cosine than one out of scope; or NaN."""
        if not self.judgements.out_of_scope.any():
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
        means = self.scores[self.judgements.in_scope].mean(axis=0).tolist()
        detection = {key: getattr(self, key) for key in ("auc", "threshold", "rejected")}
        return dict(zip(SCORES, means, strict=True)) | detection

    def outcomes(self) -> dict[str, float]:
        """The shares of the judged queries that are answered rightly, answered wrongly and refused.

        Each half of them gets the threshold that the other half chooses.
        """
        judgements, best = self.judgements, np.nan_to_num(self.cosines[:, 0], nan=-1)
        halves, inside = judgements.halves, judgements.in_scope
        choosers = [best[inside & (halves != half)] for half in (0, 1)]
        if not all(map(len, choosers)):
            return dict.fromkeys(("right", "wrong", "refused"), math.nan)
        thresholds = np.array([np.quantile(each, 1 - KEPT) for each in choosers])
        judged = inside | judgements.out_of_scope
        is_answered = (best >= thresholds[halves])[judged]
        right, answered = np.mean(is_answered * self.scores[judged, 1]), is_answered.mean()
        return {
            "right": float(right),
            "wrong": float(answered - right),
            "refused": float(1 - answered),
        }

    def kept_at(self, threshold: float) -> float:
        """The share of the queries in scope whose best cosine reaches the threshold."""
        return float(np.mean(self.best_in_scope >= threshold))

    def rejected_at(self, threshold: float) -> float:
        """The share of the queries out of scope that fall below it; NaN if there are none."""
        if not self.judgements.out_of_scope.any():
            return math.nan
        return float(np.mean(self.best_out_of_scope < threshold))


def rank(
    documents: np.ndarray,
    queries: np.ndarray,
    judgements: Judgements,
    originals: np.ndarray | None = None,
    overwrite: bool = False,
) -> Ranking:
    """Search exactly, one block of queries at a time.

    `originals` is `first_copies` of the documents, from before anything rounded them apart.
    `overwrite` lets their rows be changed in place.
    """
    require_equal_widths(documents.shape[1], queries.shape[1])
    originals = first_copies(documents) if originals is None else originals
    copies = np.flatnonzero(originals != np.arange(len(documents)))
    is_missing, has_vector = ~documents.any(axis=1), np.asarray(queries.any(axis=1))
    # In a narrow cone, float32 cannot tell cosines apart. So its centre m is taken out of both
    # sides: q · d = (q − m) · (d − m) + m · (d − m) + q · m, where the last term ranks nothing.
    centre = _centre_of(documents[~is_missing][:_RUN] if is_missing.any() else documents[:_RUN])
    documents, offsets = _around(centre, documents, overwrite)
    queries, constants = _around(centre, queries, False)
    constants = (constants + (offset := np.median(offsets)) + centre @ centre) * has_vector
    offsets = (offsets - offset).astype(np.float32)
    chunked = _chunked(judgements.first_chunks)
    step = min(len(queries), max(64, BLOCK // len(documents)))
    buffer, blocks = np.empty((step, len(documents)), dtype=np.float32), []
    for start in range(0, len(queries), step):
        check_cancelled()
        rows = np.arange(start, min(start + step, len(queries)))
        found = np.matmul(queries[rows], documents.T, out=buffer[: len(rows)])
        if centre.any():
            found += offsets
        found[~has_vector[rows]] = 0
        found[:, copies] = found[:, originals[copies]]
        found[:, is_missing] = -np.inf
        best_chunks = _merge_chunks(found, chunked)
        for at, query in enumerate(rows.tolist()):
            found[at, (judgements.own or {}).get(query, [])] = -np.inf
        blocks.append(_score_block(found, rows, judgements))
        for at, place in np.argwhere(np.isin(blocks[-1][0], list(chunked))):
            blocks[-1][0][at, place] = best_chunks[blocks[-1][0][at, place]][at]
    results, best, scores = (np.concatenate(parts) for parts in zip(*blocks, strict=True))
    cosines = np.where(np.isfinite(best), np.clip(best + constants[:, None], -1, 1), np.nan)
    return Ranking(judgements, results, cosines, scores)


def _chunked(first_chunks: np.ndarray | None) -> dict[int, np.ndarray]:
    """The rows of each document that has several, by the first of them."""
    if first_chunks is None:
        return {}
    order = np.argsort(first_chunks, kind="stable").astype(np.int32)
    documents = np.split(order, np.flatnonzero(np.diff(first_chunks[order])) + 1)
    return {int(rows[0]): rows for rows in documents if len(rows) > 1}


def _merge_chunks(found: np.ndarray, chunked: dict[int, np.ndarray]) -> dict[int, np.ndarray]:
    """Let a document's first chunk stand for its best one. Return which that is, for each query."""
    best = {}
    for first, rows in chunked.items():
        values = found[:, rows]
        best[first] = rows[values.argmax(axis=1)]
        found[:, rows] = -np.inf
        found[:, first] = values.max(axis=1)
    return best


def first_copies(x: np.ndarray) -> np.ndarray:
    """For each row, the position of the first one that is identical to it."""
    first: dict[int, int] = {}
    return np.array([first.setdefault(hash(row.tobytes()), at) for at, row in enumerate(x)])


def _centre_of(x: np.ndarray) -> np.ndarray:
    """The mean of the unit rows if they all point nearly one way, and otherwise zeros."""
    mean = unit(x.astype(np.float64)).sum(axis=0) / max(1, len(x))
    return mean * (mean @ mean > 0.9)


def _around(centre: np.ndarray, x: np.ndarray, overwrite: bool) -> tuple[np.ndarray, np.ndarray]:
    """The unit rows less the centre, in float32, and each one's product with the centre."""
    rows = x if overwrite and x.dtype == np.float32 else np.empty(x.shape, np.float32)
    products = np.empty(len(x))
    for start in range(0, len(x), _RUN):
        run = slice(start, start + _RUN)
        moved = np.nan_to_num(unit(x[run].astype(np.float64)) - centre, copy=False)
        rows[run], products[run] = moved, moved @ centre
    return rows, products


def require_equal_widths(of_documents: int, of_queries: int) -> None:
    if of_documents != of_queries:
        raise SIFError(
            f"The documents have {of_documents:,} dimensions and the queries have "
            f"{of_queries:,}. Embed both with the same model."
        )


def _score_block(
    found: np.ndarray, queries: np.ndarray, judgements: Judgements
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each query's results, their values in `found`, and its SCORES over all orders of ties."""
    k = min(TOP, found.shape[1])
    results = highest(found, min(k + 1, found.shape[1]))
    best = np.take_along_axis(found, results, axis=1)
    grades = judgements.grades[judgements.rows[queries, None], results].toarray()
    grades *= np.isfinite(best) & judgements.in_scope[queries, None]
    # For each rank: how many documents tie there, how many of them are relevant, and their grades.
    tied = best[:, :k, None] == best[:, None, :]
    size, relevant, total = (
        (tied * each[:, None]).sum(axis=2, dtype=float)
        for each in (np.ones(best.shape), grades > 0, grades)
    )
    # A tie that reaches the eleventh result may include any number of further documents.
    for at in np.flatnonzero(tied[:, -1, k:].any(axis=1) & np.isfinite(best[:, -1])):
        theirs, ranks = judgements.grades_of(queries[at])[found[at] == best[at, k]], tied[at, :, k]
        size[at, ranks], relevant[at, ranks] = len(theirs), np.count_nonzero(theirs)
        total[at, ranks] = theirs.sum()
    # The chance that a rank has a relevant document, given that no earlier one has.
    is_next = np.minimum(1, relevant / (size - np.tril(tied[:, :, :k], -1).sum(axis=2)))
    is_first = -np.diff(np.cumprod(1 - is_next, axis=1), prepend=1)
    n_relevant, _, ideal = np.where(judgements.in_scope[queries], judgements.totals[queries].T, 1)
    scores = (
        (total / size) @ DISCOUNTS[:k] / ideal,
        is_first[:, 0],
        is_first @ (1 / np.arange(1, k + 1)),
        (relevant / size).sum(axis=1) / n_relevant,
    )
    return results[:, :k].astype(np.int32), best[:, :k], np.column_stack(scores)


def _mean_in_scope(values: np.ndarray, judgements: Judgements) -> Change:
    """Queries about one thing are not independent, so the interval resamples whole groups."""
    groups = judgements.groups[judgements.in_scope]
    return t_interval(values.mean(), jackknife_variance(values, groups), len(np.unique(groups)))


def ndcg_change(before: Ranking, after: Ranking) -> Change:
    gains = (after.ndcg - before.ndcg)[before.judgements.in_scope]
    return _mean_in_scope(gains, before.judgements)


def beats_chance(ranking: Ranking) -> bool:
    """Clearly; or, where few groups leave the interval wide, by a fifth of what is possible."""
    judgements = ranking.judgements
    gain = _mean_in_scope(ranking.ndcg[judgements.in_scope] - judgements.chance, judgements)
    return gain.sign > 0 or gain.mean >= 0.2 * (1 - judgements.chance.mean()) - 1e-9


def auc_change(before: Ranking, after: Ranking) -> Change:
    """The interval resamples the groups of both kinds of queries. It needs two of each."""
    judgements = before.judgements
    if not judgements.out_of_scope.any():
        return Change(math.nan, math.nan, math.nan)
    # The AUC is a mean over the queries of either kind, so each kind adds its own variance.
    inside = [_share_below(r.best_out_of_scope, r.best_in_scope) for r in (before, after)]
    outside = [_share_below(r.best_in_scope, r.best_out_of_scope) for r in (before, after)]
    groups = [judgements.groups[kind] for kind in (judgements.in_scope, judgements.out_of_scope)]
    variance = jackknife_variance(inside[1] - inside[0], groups[0])
    variance += jackknife_variance(outside[1] - outside[0], groups[1])
    return t_interval(after.auc - before.auc, variance, min(len(np.unique(g)) for g in groups))


def _share_below(values: np.ndarray, limits: np.ndarray) -> np.ndarray:
    """For each limit, the share of the values below it. An equal value counts as a half."""
    values = np.sort(values)
    below, up_to = np.searchsorted(values, limits), np.searchsorted(values, limits, "right")
    return (below + up_to) / (2 * len(values))
