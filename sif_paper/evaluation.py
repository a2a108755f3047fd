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

from sif_core.analysis.statistics import correlation, standard_scores
from sif_core.base.caching import Memory, Store
from sif_core.base.corpus import Pairs
from sif_core.base.inputs import Input
from sif_core.base.progress import reporting
from sif_core.fast.encoded import ROUNDING
from sif_core.method.settings import Settings
from sif_core.method.similarity import paired_cosines, top
from sif_core.pipeline.frequencies import FrequencySource
from sif_core.pipeline.result import Result
from sif_core.pipeline.stage_keys import Inputs
from sif_paper import usif
from sif_paper.blas_threads import one_blas_thread
from sif_paper.protocols import Prepared, with_shared_idf


@dataclass(frozen=True, eq=False)
class Predictions:
    """One method's cosines for one set of pairs."""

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
        """The cosines as they are scored. If they differ only by rounding, they are made equal."""
        predicted = np.nan_to_num(self.cosines)
        return predicted if np.ptp(predicted) > ROUNDING else np.full_like(predicted, predicted[0])

    @cached_property
    def errors(self) -> np.ndarray:
        """Cosine minus score, each in standard deviations. Above 0, the cosine is too high."""
        errors = standard_scores(self.predicted) - standard_scores(self.pairs.scores)
        return np.where(np.isnan(self.cosines), np.nan, errors)

    def r(self, measure: str = "pearson") -> float:
        """The correlation with the scores, × 100; NaN if undefined."""
        return correlation(self.predicted, self.pairs.scores, measure)

    def worst(self, n: int) -> np.ndarray:
        """The positions of the n pairs with the largest errors, the largest first."""
        return top(np.abs(self.errors), n)


def results_for(
    prepared: Prepared, p: FrequencySource, settings: Settings, store: Store | None = None
) -> list[Result]:
    """A result for each group of the set's sentences that gets its own c₀."""
    source, documents = prepared.source, prepared.documents
    shared = Inputs(
        Input(prepared.pairs.corpus),
        Input(source, key=source.vectors if source.has_words else source),
        Input(p, key=id(p)),
        documents=Input(documents, key=documents),
    )
    each = (replace(shared, encoding=Input(group, key=group)) for group in prepared.groups)
    return [Result(inputs, settings, Memory() if store is None else store) for inputs in each]


def predict(pairs: Pairs, results: Sequence[Result]) -> Predictions:
    """The results hold the left sentences, and then the right ones."""
    embed = usif.embed if isinstance(results[0].settings, usif.USIF) else Result.embed
    left, right = np.split(np.concatenate([embed(result) for result in results]), 2)
    return Predictions(pairs, paired_cosines(left, right))


@one_blas_thread()
def evaluate(
    sets: Sequence[Prepared], p: FrequencySource, settings: Settings, store: Store | None = None
) -> list[Predictions]:
    """Predictions for each set. The sets must be prepared with the vectors that `p` is for."""
    store = Memory() if store is None else store
    if settings.weigher.uses_sentences:
        sets = with_shared_idf(sets)
    return [predict(s.pairs, results_for(s, p, settings, store)) for s in reporting(sets, None)]


def mean_r(sets: Sequence[Predictions], measure: str = "pearson") -> float:
    """The plain mean over these sets, as in the paper; NaN if any is undefined."""
    return fmean(each.r(measure) for each in sets) if sets else math.nan


def normalised(settings: Settings) -> Settings:
    """The settings, with the default for every choice that has no effect."""
    unused: dict[str, Any] = {} if "a" in settings.weigher.uses else {"a": Settings.a}
    if not settings.n_components:
        unused |= {"c0_from": Settings.c0_from, "removal": Settings.removal}
    elif settings.remover.every_direction:
        unused["n_components"] = 1
    return replace(settings, **unused)


def five_methods(settings: Settings) -> dict[str, Settings]:
    """The paper's four variants of these settings, and its TF-IDF baseline."""
    variants = settings.variants()
    average = variants.pop("average")
    return {"average": average, "TF-IDF": replace(average, weighting="tfidf"), **variants}


def later_methods(settings: Settings) -> dict[str, Settings]:
    """SIF and the methods that followed it, with the a and the source of c₀ of these settings."""
    sif = Settings(a=settings.a, c0_from=settings.c0_from)
    return {
        "SIF": sif,
        "uSIF": usif.USIF(),
        "uSIF's weights": replace(sif, weighting="usif", removal="piecewise", n_components=5),
        "all but the top, on sentences": replace(sif, removal="abtt", n_components=3),
        "whitening with a ridge": replace(sif, removal="whiten"),
    }
