"""Mean r over some sets as one choice changes and the others hold still.

The sweeps of `a` and of p(w) are the paper's Figure 2, which used the 2012 sets and four corpora's
counts. Our sources of p(w) differ, and the other two sweeps are not in the paper.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from sif_core.caching import Memory
from sif_core.errors import SIFError
from sif_core.fast.threads import one_blas_thread
from sif_core.frequencies import FrequencySource
from sif_core.method.settings import MAX_COMPONENTS, Settings
from sif_core.method.similarity import paired_cosines
from sif_core.pipeline import Result
from sif_core.progress import Progress, reporting
from sif_paper.datasets import AUTHORS_COUNTS, is_present
from sif_paper.evaluation import Scored, evaluate, mean_r, runs, score
from sif_paper.protocols import Prepared, authors_p, frequencies_over, together

A_VALUES = (1e-5, 3e-5, 1e-4, 3e-4, 1e-3, 3e-3, 1e-2, 3e-2, 1e-1, 3e-1)
BATCH_SIZES = (2, 4, 6, 10, 20, 50, 200)

Curve = dict[float, float]  # the value swept → mean r × 100


@one_blas_thread()
def sweep_a(
    sets: Sequence[Prepared],
    p: FrequencySource,
    settings: Settings,
    values: Sequence[float] = A_VALUES,
    measure: str = "pearson",
    progress: Progress | None = None,
) -> dict[str, Curve]:
    """A curve for each of the four variants, with SIF's weights. The average and R are flat."""
    variants = replace(settings, weighting="sif").variants()
    curves: dict[str, Curve] = {name: {} for name in variants}
    for name in ("average", "R"):
        curves[name] = dict.fromkeys(values, mean_r(evaluate(sets, p, variants[name]), measure))
    for a in reporting(values, progress):
        for name in ("W", "WR"):
            curves[name][a] = mean_r(evaluate(sets, p, replace(variants[name], a=a)), measure)
    return curves


def frequency_sources(sets: Sequence[Prepared], language: str = "en") -> dict[str, FrequencySource]:
    """p(w) by source: the authors' counts if they apply, wordfreq, these sets, and Zipf's law."""
    at_hand = language == "en" and is_present(AUTHORS_COUNTS)
    authors = {"authors": authors_p(sets[0].source.vectors)} if at_hand else {}
    others = {"wordfreq": language, "corpus": "corpus", "zipf": "zipf"}
    return authors | {name: frequencies_over(sets, source) for name, source in others.items()}


@one_blas_thread()
def sweep_frequencies(
    sets: Sequence[Prepared],
    sources: Mapping[str, FrequencySource],
    settings: Settings,
    values: Sequence[float] = A_VALUES,
    measure: str = "pearson",
    progress: Progress | None = None,
) -> dict[str, Curve]:
    """WR's curve over `a` for each source of p(w)."""
    wr = replace(settings, weighting="sif").variants()["WR"]
    curves: dict[str, Curve] = {name: {} for name in sources}
    for name, a in reporting([(name, a) for name in sources for a in values], progress):
        curves[name][a] = mean_r(evaluate(sets, sources[name], replace(wr, a=a)), measure)
    return curves


@one_blas_thread()
def sweep_components(
    sets: Sequence[Prepared],
    p: FrequencySource,
    settings: Settings,
    measure: str = "pearson",
    progress: Progress | None = None,
) -> Curve:
    """r by the number of components removed, from 0 to 10."""
    results: dict[int, list[Scored]] = {k: [] for k in range(MAX_COMPONENTS + 1)}
    store = Memory()
    for prepared in reporting(together(sets), progress):
        for k, found in results.items():
            each = runs(prepared, p, replace(settings, n_components=k), store)
            found.append(score(prepared.pairs, each))
    return {k: mean_r(found, measure) for k, found in results.items()}


@one_blas_thread()
def sweep_batches(
    sets: Sequence[Prepared],
    p: FrequencySource,
    settings: Settings,
    sizes: Sequence[int] = BATCH_SIZES,
    measure: str = "pearson",
    progress: Progress | None = None,
) -> tuple[Curve, float]:
    """r by how many sentences c₀ was fitted on, and r with the language's c₀, which needs none.

    A set is dealt at random into batches of whole pairs, and each batch gets one c₀ under either
    protocol. A size above the set's own means the whole set.
    """
    if any(size < 2 or size % 2 for size in sizes):
        raise SIFError(f"A batch holds whole pairs, so give even sizes from 2 up; got {sizes}.")
    removing = replace(settings, n_components=max(1, settings.n_components))
    language = mean_r(evaluate(sets, p, replace(removing, c0_from="language")), measure)
    own, store = replace(removing, c0_from="sentences"), Memory()
    results: dict[int, list[Scored]] = {size: [] for size in sizes}
    steps = [(prepared, size) for prepared in together(sets) for size in results]
    for prepared, size in reporting(steps, progress, [len(s.pairs) / n for s, n in steps]):
        (whole,) = runs(replace(prepared, groups=(prepared.encoded,)), p, own, store)
        results[size].append(Scored(prepared.pairs, _in_batches(whole, size // 2)))
    return {size: mean_r(found, measure) for size, found in results.items()}, language


def _in_batches(whole: Result, pairs_each: int) -> np.ndarray:
    n = len(whole.corpus) // 2
    order, cosines = np.random.default_rng(0).permutation(n), np.empty(n, dtype=np.float32)
    for at in range(0, n, pairs_each):
        batch = order[: at + pairs_each][-pairs_each:]  # the last reaches back, to be full too
        x = whole.subset(np.concatenate([batch, batch + n])).embed()
        cosines[batch] = paired_cosines(*np.split(x, 2))
    return cosines
