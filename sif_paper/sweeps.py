"""The mean correlation over some sets, as one setting changes and the others stay fixed.

The sweep of `a` is the paper's Figure 2. The sweep of the batch size is ours.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from sif_core.base.caching import Memory
from sif_core.base.progress import Progress, check_cancelled, reporting
from sif_core.method.settings import Settings
from sif_core.method.similarity import paired_cosines
from sif_core.pipeline.frequencies import FrequencySource
from sif_core.pipeline.result import Result
from sif_paper.blas_threads import one_blas_thread
from sif_paper.evaluation import Predictions, evaluate, mean_r, results_for
from sif_paper.protocols import Prepared, with_shared_idf

A_VALUES = (1e-5, 3e-5, 1e-4, 3e-4, 1e-3, 3e-3, 1e-2, 3e-2, 1e-1, 3e-1)
BATCH_SIZES = (2, 4, 6, 10, 20, 50, 200)  # in sentences; even, because a batch holds whole pairs

Curve = Mapping[float, float]  # the value swept → mean r × 100


def sweep(
    sets: Sequence[Prepared],
    p: FrequencySource,
    settings: Settings,
    field: str,
    values: Sequence[Any],
    measure: str = "pearson",
    progress: Progress | None = None,
) -> Curve:
    """The mean r for each value of one field of the settings."""
    store = Memory()  # shared, so that directions are found once for any number of components
    return {
        value: mean_r(evaluate(sets, p, replace(settings, **{field: value}), store), measure)
        for value in reporting(values, progress)
    }


@one_blas_thread()
def sweep_batches(
    sets: Sequence[Prepared],
    p: FrequencySource,
    settings: Settings,
    sizes: Sequence[int] = BATCH_SIZES,
    measure: str = "pearson",
    progress: Progress | None = None,
) -> Curve:
    """The mean r for each number of sentences that c₀ is fitted on.

    A set is split at random into batches of whole pairs. Each batch gets one c₀, under either
    protocol. A size that is larger than the set means the whole set.
    """
    found: dict[float, list[Predictions]] = {size: [] for size in sizes}
    steps, store = [(s, size) for s in with_shared_idf(sets) for size in sizes], Memory()
    for prepared, size in reporting(steps, progress, [len(s.pairs) / n for s, n in steps]):
        (whole,) = results_for(replace(prepared, groups=(prepared.encoded,)), p, settings, store)
        found[size].append(Predictions(prepared.pairs, _cosines_in_batches(whole, size // 2)))
    return {size: mean_r(each, measure) for size, each in found.items()}


def _cosines_in_batches(whole: Result, batch_pairs: int) -> np.ndarray:
    n = len(whole.corpus) // 2
    order, cosines = np.random.default_rng(0).permutation(n), np.empty(n, dtype=np.float32)
    for start in range(0, n, batch_pairs):
        check_cancelled()
        # The last batch overlaps the one before it, so that it has the full size too.
        batch = order[: start + batch_pairs][-batch_pairs:]
        x = whole.subset(np.concatenate([batch, batch + n])).embed()
        cosines[batch] = paired_cosines(*np.split(x, 2))
    return cosines
