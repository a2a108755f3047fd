"""The paper's similarity experiment (Tables 1, 5 and 6): cosines against people's scores.

A pair has no cosine if a side has no word with a vector, or nothing left after removal. Such a
pair is scored as if its cosine were 0, so that every method is judged on the same pairs.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean
from typing import Any

import numpy as np

from sif_core.analysis.statistics import bootstrap, correlation, middle_95, standard_scores
from sif_core.caching import Memory, Store
from sif_core.corpus import Pairs
from sif_core.fast.encoded import ROUNDING
from sif_core.fast.threads import one_blas_thread
from sif_core.frequencies import FrequencySource
from sif_core.inputs import Input
from sif_core.method.settings import Settings
from sif_core.method.similarity import paired_cosines, top
from sif_core.pipeline import Result
from sif_core.progress import Progress, reporting
from sif_core.stage_keys import Inputs
from sif_paper.protocols import Prepared, together

FEW_PAIRS = 30  # below this, a bootstrap interval cannot be trusted
LATER: dict[str, dict[str, Any]] = {  # each method's departures from SIF
    "uSIF": {"weighting": "usif", "removal": "piecewise", "n_components": 5},
    "all but the top": {"removal": "abtt", "n_components": 3},
    "whitening": {"removal": "whiten"},
}


@dataclass(frozen=True, eq=False)
class Scored:
    pairs: Pairs
    cosines: np.ndarray  # (pairs,) NaN where undefined

    @property
    def name(self) -> str:
        return self.pairs.name

    @property
    def n_undefined(self) -> int:
        return int(np.isnan(self.cosines).sum())

    @cached_property
    def predicted(self) -> np.ndarray:
        """The cosines as they are scored. Differences that are all rounding predict nothing."""
        predicted = np.nan_to_num(self.cosines)
        return predicted if np.ptp(predicted) > ROUNDING else np.full_like(predicted, predicted[0])

    @cached_property
    def errors(self) -> np.ndarray:
        """Cosine less score, each in standard deviations: above 0, the cosine is too high."""
        errors = standard_scores(self.predicted) - standard_scores(self.pairs.scores)
        return np.where(np.isnan(self.cosines), np.nan, errors)

    def r(self, measure: str = "pearson") -> float:
        """The correlation with the scores, × 100; NaN if undefined."""
        return correlation(self.predicted, self.pairs.scores, measure)

    def worst(self, n: int) -> np.ndarray:
        """The positions of the n pairs with a cosine that is most wrong, the worst first."""
        return top(np.abs(self.errors), n)


def runs(
    prepared: Prepared, p: FrequencySource, settings: Settings, store: Store | None = None
) -> list[Result]:
    """A result for each run of sentences that gets its own c₀. Sets can share a store."""
    source = prepared.source
    return [
        Result(
            Inputs(
                Input(prepared.pairs.corpus),
                Input(source, key=source.vectors if source.has_words else source),
                Input(p, key=id(p)),
                encoding=Input(group, key=group),
                documents=Input(prepared.documents, key=prepared.documents),
            ),
            settings,
            Memory() if store is None else store,
        )
        for group in prepared.groups
    ]


def score(pairs: Pairs, results: Sequence[Result]) -> Scored:
    """From results that hold the left sentences, then the right ones."""
    left, right = np.split(np.concatenate([result.embed() for result in results]), 2)
    return Scored(pairs, paired_cosines(left, right))


@one_blas_thread()
def evaluate(
    sets: Sequence[Prepared],
    p: FrequencySource,
    settings: Settings,
    progress: Progress | None = None,
) -> list[Scored]:
    """One score a set. The sets must have been prepared with the vectors that `p` is for."""
    store = Memory()
    if settings.weigher.uses_sentences:
        sets = together(sets)
    return [score(s.pairs, runs(s, p, settings, store)) for s in reporting(sets, progress)]


def effective(settings: Settings) -> Settings:
    """The settings with every choice that has no effect at its default."""
    unused: dict[str, Any] = {} if "a" in settings.weigher.uses else {"a": Settings.a}
    if not settings.n_components:
        unused |= {"c0_from": Settings.c0_from, "removal": Settings.removal}
    elif settings.remover.every_direction:
        unused["n_components"] = 1
    return replace(settings, **unused)


def five_methods(settings: Settings) -> dict[str, Settings]:
    """The paper's four variants and its TF-IDF baseline, whichever weights and removal are chosen.

    They keep a, the source of c₀, and the number of components if those are projected out.
    """
    k = settings.n_components if settings.removal == "project" else 1
    variants = replace(settings, weighting="sif", removal="project", n_components=k).variants()
    average = variants.pop("average")
    return {"average": average, "TF-IDF": replace(average, weighting="tfidf"), **variants}


def later_methods(settings: Settings) -> dict[str, Settings]:
    """SIF, and the methods that followed it. They keep a and the source of c₀."""
    sif = replace(settings, weighting="sif", removal="project", n_components=1)
    return {"SIF": sif} | {name: replace(sif, **changes) for name, changes in LATER.items()}


def compare_methods(
    sets: Sequence[Prepared],
    p: FrequencySource,
    settings: Settings,
    progress: Progress | None = None,
) -> dict[str, list[Scored]]:
    """Each of the five methods' results on each set."""
    methods = list(five_methods(settings).items())
    return {name: evaluate(sets, p, method) for name, method in reporting(methods, progress)}


def mean_r(results: Sequence[Scored], measure: str = "pearson") -> float:
    """The plain mean over exactly these sets, as in the paper; NaN if any is undefined."""
    return fmean(result.r(measure) for result in results) if results else math.nan


def draws(results: Sequence[Scored], measure: str = "pearson", seed: int = 0) -> np.ndarray:
    """`mean_r` in each bootstrap draw of the pairs. c₀ is not fitted again."""
    return bootstrap([(result.predicted, result.pairs.scores) for result in results], measure, seed)


def interval(
    results: Sequence[Scored], measure: str = "pearson", seed: int = 0
) -> tuple[float, float]:
    """The 95% bootstrap interval of `mean_r`, for one set or many."""
    return middle_95(draws(results, measure, seed))


@dataclass(frozen=True)
class Gap:
    """How far one method is ahead of another on the same pairs, with its 95% interval."""

    points: float
    low: float
    high: float
    pairs: int

    @property
    def too_few(self) -> bool:
        return self.pairs < FEW_PAIRS

    @property
    def clear(self) -> bool:
        """Whether the interval leaves out zero, and the gap would show in a printed figure."""
        return not self.too_few and self.low * self.high > 0 and abs(self.points) >= 0.05
