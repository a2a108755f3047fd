"""How well an embedding agrees with labels, and paired 95% intervals for a change in that.

Embeddings are given as unit rows, or zeros where there is none.
"""

import math
from collections.abc import Callable

import numpy as np

from sif_core.analysis.intervals import Change, t_interval
from sif_core.analysis.labels import Labelled
from sif_core.base.progress import check_cancelled

CLUSTERED_LABELS = 20  # the commonest; k-means on a sample cannot find thousands of clusters
RUNS = 8  # of k-means, each on its own random half of the sentences
_RUN_SIZE = 1000
_QUERIES, _ROWS = 512, 8192  # the shape of a block of cosines
_GROUP = 32  # columns that share one maximum in the search for the nearest


def nearest(
    embed: Callable[[np.ndarray], np.ndarray], n: int, queries: np.ndarray, k: int
) -> np.ndarray:
    """(queries, k) the other rows with the highest cosines to each query, nearest first.

    `embed` gives some of the n rows. They are searched a block at a time, which bounds the memory.
    """
    x = embed(queries)
    rows, best = np.zeros((len(x), k), dtype=np.int32), np.full((len(x), k), -np.inf)
    for first in range(0, n, _ROWS):
        block = embed(np.arange(first, min(n, first + _ROWS)))
        for start in range(0, len(x), _QUERIES):
            check_cancelled()
            some = slice(start, start + _QUERIES)
            cosines, own = x[some] @ block.T, queries[some] - first
            in_block = (own >= 0) & (own < len(block))
            cosines[in_block, own[in_block]] = -np.inf  # A row is not its own neighbour.
            found = highest(cosines, min(k, len(block)))
            # Keep the best k among those found so far and those of this block.
            candidates = np.hstack([rows[some], first + found])
            values = np.hstack([best[some], np.take_along_axis(cosines, found, axis=1)])
            kept = _sort_highest(values, k)
            rows[some] = np.take_along_axis(candidates, kept, axis=1)
            best[some] = np.take_along_axis(values, kept, axis=1)
    return rows


def highest(values: np.ndarray, k: int) -> np.ndarray:
    """For each row, the columns of its k highest values, highest first.

    This is exact. The k best columns lie in the k groups of columns with the highest maxima, so
    only those groups are sorted, together with the few columns that fill no group.
    """
    n, groups = len(values), values.shape[1] // _GROUP
    if groups <= k:
        return _sort_highest(values, k)
    maxima = values[:, : groups * _GROUP].reshape(n, _GROUP, groups).max(axis=1)
    members = _sort_highest(maxima, k)[:, :, None] + groups * np.arange(_GROUP)
    ungrouped = np.tile(np.arange(groups * _GROUP, values.shape[1]), (n, 1))
    columns = np.hstack([members.reshape(n, -1), ungrouped])
    chosen = _sort_highest(np.take_along_axis(values, columns, axis=1), k)
    return np.take_along_axis(columns, chosen, axis=1)


def _sort_highest(values: np.ndarray, k: int) -> np.ndarray:
    columns = np.argpartition(-values, k - 1, axis=1)[:, :k]
    order = np.argsort(-np.take_along_axis(values, columns, axis=1), axis=1, kind="stable")
    return np.take_along_axis(columns, order, axis=1)


def precision_change(before: np.ndarray, after: np.ndarray) -> Change:
    """From each sentence's precision, over the sentences that both were scored on.

    Neighbours are often mutual, so one pair can count twice: the variance is doubled for that.
    """
    n = min(len(before), len(after))
    return _t_interval(after[:n] - before[:n], 2 / max(1, n))


def label_change(before: np.ndarray, after: np.ndarray, codes: np.ndarray, code: int) -> Change:
    """The change in one label's precision, from its sentences' (n, k) neighbours on each side.

    A hub is a neighbour of many sentences, so its one label moves all their scores together. The
    variance therefore has a part for the sentences and a part for their neighbours, as in two-way
    clustered errors. Over all labels at once, what a hub gives to one it takes from the others.
    """
    was, now = codes[before] == code, codes[after] == code
    met, which = np.unique([before, after], return_inverse=True)
    gained = np.bincount(which.ravel(), np.repeat([-1, 1], before.size)) / before.size
    surprise = (codes[met] == code) - (was.mean() + now.mean()) / 2
    of_neighbours = float(np.sum((gained * surprise) ** 2))
    return _t_interval(now.mean(axis=1) - was.mean(axis=1), 1 / len(before), of_neighbours)


def cluster_samples(labels: Labelled) -> tuple[np.ndarray, int]:
    """(runs, size) positions for k-means to cluster, and how many they were drawn from.

    There are no runs unless two labels have six sentences each.
    """
    n_labels = min(CLUSTERED_LABELS, int(np.count_nonzero(labels.sizes >= 6)))
    among = np.flatnonzero(labels.codes < n_labels)
    size, random = min(_RUN_SIZE, len(among) // 2), np.random.default_rng(0)
    runs = [random.choice(among, size, replace=False) for _ in range(RUNS if n_labels > 1 else 0)]
    return np.array(runs, dtype=np.intp).reshape(len(runs), size), len(among)


def cluster_agreement(x: np.ndarray, codes: np.ndarray) -> float:
    """The adjusted Rand index between the labels and the best of a few runs of k-means."""
    check_cancelled()
    random, k = np.random.default_rng(0), len(np.unique(codes))
    starts = min(6, 2 * _RUN_SIZE // len(x))  # Small samples need more starts, and can afford them.
    clusters, _ = min((_k_means(x, k, random) for _ in range(starts)), key=lambda run: run[1])
    together = [_pairs_within(groups) for groups in (codes, clusters, codes * k + clusters)]
    expected = together[0] * together[1] / math.comb(len(x), 2)
    most = (together[0] + together[1]) / 2
    return (together[2] - expected) / (most - expected) if most > expected else 1.0


def _pairs_within(groups: np.ndarray) -> int:
    return sum(math.comb(size, 2) for size in np.bincount(groups).tolist())


def _k_means(x: np.ndarray, k: int, random: np.random.Generator) -> tuple[np.ndarray, float]:
    """Each row's cluster and the total squared distance, from a greedy k-means++ start.

    scikit-learn's version changes the warning filters and the BLAS threads of the whole process,
    and leaves them changed when it runs on several threads at once.
    """
    squares = np.vecdot(x, x)[:, None]

    def distances_to(centres: np.ndarray) -> np.ndarray:
        return np.maximum(1e-12, squares - 2 * (x @ centres.T) + np.vecdot(centres, centres))

    distances = distances_to(x[random.integers(len(x), size=1)])
    for _ in range(k - 1):
        closest = distances.min(axis=1).astype(np.float64)
        tried = distances_to(x[random.choice(len(x), 4, p=closest / closest.sum())])
        best = np.minimum(tried, closest[:, None]).sum(axis=0).argmin()
        distances = np.column_stack([distances, tried[:, best]])
    for _ in range(100):
        clusters = distances.argmin(axis=1)
        members = np.eye(k, dtype=x.dtype)[clusters].T
        distances = distances_to(members @ x / np.maximum(1, members.sum(axis=1, keepdims=True)))
        if np.array_equal(clusters, distances.argmin(axis=1)):
            break
    return clusters, float(distances.min(axis=1).sum())


def agreement_change(before: np.ndarray, after: np.ndarray, size: int, n: int) -> Change:
    """From runs on `size` of n sentences. Their spread is scaled to that of runs on all n."""
    return _t_interval(after - before, 1 / len(after) + size / (n - size))


def _t_interval(differences: np.ndarray, factor: float, more: float = 0) -> Change:
    """The variance of the mean is `factor` times that of the differences, and `more`."""
    mean = float(differences.mean()) if len(differences) else math.nan
    variance = factor * differences.var(ddof=1) + more if len(differences) > 1 else math.nan
    return t_interval(mean, variance, len(differences))
