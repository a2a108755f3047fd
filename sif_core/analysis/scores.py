"""How well an embedding agrees with labels, and paired 95% intervals for a change in that.

Embeddings are given as unit rows, or zeros where there is none.
"""

import math
import warnings
from contextlib import nullcontext

import numpy as np

from sif_core.analysis.intervals import Change, t_interval
from sif_core.analysis.labels import NEIGHBOURS, Labelled
from sif_core.fast.threads import on_threads, one_blas_thread

CLUSTERED_LABELS = 20  # the commonest; k-means on a sample cannot find thousands of clusters
RUNS = 8  # of k-means, each on its own random half of the sentences
_RUN_SIZE = 1000
_BLOCK = 2**22  # cosines held at a time
_GROUP = 32  # columns that share one maximum in the search for the nearest


def nearest(x: np.ndarray, queries: np.ndarray, k: int) -> np.ndarray:
    """(queries, k) the other rows of x with the highest cosines to each query, nearest first."""
    step = max(64, _BLOCK // len(x))

    def search(start: int) -> np.ndarray:
        block = queries[start : start + step]
        cosines = x[block] @ x.T
        cosines[np.arange(len(block)), block] = -np.inf
        return highest(cosines, k)

    with one_blas_thread() if len(queries) > step else nullcontext():
        return np.vstack(on_threads(search, range(0, len(queries), step)))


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


def neighbours(x: np.ndarray, labels: Labelled, n_queries: int) -> np.ndarray:
    """(queries, 10) the positions of each sentence's nearest others.

    `x` embeds `labels.rows`. The first `n_queries` sentences are looked up, among them all.
    """
    return nearest(x, labels.queries[:n_queries], min(NEIGHBOURS, len(x) - 1)).astype(np.int32)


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
    runs = [random.choice(among, size, replace=False) for _ in range(RUNS * (n_labels > 1))]
    return np.array(runs, dtype=np.intp).reshape(len(runs), size), len(among)


def cluster_agreement(x: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """For each run of (runs, size, d) embeddings, the adjusted Rand index of k-means."""
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.metrics import adjusted_rand_score
    from threadpoolctl import threadpool_limits

    def run(seed: int) -> float:
        starts = min(6, 2 * _RUN_SIZE // x.shape[1])  # small samples need more, and afford them
        model = KMeans(len(set(codes[seed])), n_init=starts, random_state=seed)
        return adjusted_rand_score(codes[seed], model.fit_predict(x[seed]))

    # Equal vectors make k-means warn. Its threads cost more than they save at this size.
    quiet = warnings.catch_warnings(action="ignore", category=ConvergenceWarning)
    with quiet, threadpool_limits(1, "openmp"), one_blas_thread():
        return np.array([run(seed) for seed in range(len(x))])


def agreement_change(before: np.ndarray, after: np.ndarray, size: int, n: int) -> Change:
    """From runs on `size` of n sentences. Their spread is scaled to that of runs on all n."""
    return _t_interval(after - before, 1 / len(after) + size / (n - size))


def _t_interval(differences: np.ndarray, factor: float, more: float = 0) -> Change:
    """The variance of the mean is `factor` times that of the differences, and `more`."""
    mean = float(differences.mean()) if len(differences) else math.nan
    variance = factor * differences.var(ddof=1) + more if len(differences) > 1 else math.nan
    return t_interval(mean, variance, len(differences))
