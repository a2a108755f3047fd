"""The paper's similarity experiment (Tables 1, 5 and 6): cosines against people's scores.

A pair has no cosine if a side has no word with a vector, or nothing left after removal. Such a
pair is scored as if its cosine were 0, so that every method is judged on the same pairs.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean

import numpy as np

from sif_core.corpus import Pairs
from sif_core.fast.counts import Counts
from sif_core.fast.directions import sentence_components
from sif_core.fast.threads import one_blas_thread
from sif_core.method.algorithm import ROUNDING, Fit, embed, fit, weigh
from sif_core.method.settings import Settings
from sif_core.method.similarity import paired_cosines, top
from sif_core.method.weights import word_weights
from sif_core.paper.protocols import Prepared, together
from sif_core.paper.statistics import bootstrap_interval, correlation, standard_scores
from sif_core.progress import Progress, reporting


@dataclass(frozen=True, eq=False)
class Result:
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


@dataclass(frozen=True, eq=False)
class Side:
    """One sentence of a pair, and how it was embedded."""

    tokens: list[str]  # those without a vector too
    fit: Fit


class Fitter:
    """`algorithm.fit` for many runs of sentences, doing once what does not depend on them.

    That is the weights, which span the whole table, and the language's c₀. Only under TF-IDF do
    they change, and then with the documents.
    """

    def __init__(self, p: np.ndarray, settings: Settings) -> None:
        self.p, self.settings = p, settings
        self._weights: dict[Counts | None, np.ndarray] = {}
        self._language: dict[Counts | None, np.ndarray] = {}

    def weights(self, documents: Counts) -> np.ndarray:
        key, settings = self._key(documents), self.settings
        if key not in self._weights:
            self._weights[key] = word_weights(settings.weighting, settings.a, self.p, documents)
        return self._weights[key]

    def fit(self, counts: Counts, documents: Counts) -> Fit:
        weights, source = self.weights(documents), self.settings.c0_source(counts.n_usable)
        if source == "sentences":
            table = weigh(counts.vectors, weights, counts.rows)
            k = max(1, self.settings.n_components)
            directions = sentence_components(counts, table, k).astype(np.float32)
        else:
            directions = self._language_directions(documents)
        return Fit(
            counts.vectors, self.settings, self.p, weights, directions, source, counts.n_usable
        )

    def embed(self, counts: Counts, documents: Counts) -> np.ndarray:
        """Fit on these sentences and embed them. c₀ is not sought unless it is to be removed."""
        if self.settings.n_components:
            return self.fit(counts, documents).embed(counts)
        return embed(counts, self.weights(documents))

    def predict(self, prepared: Prepared) -> np.ndarray:
        return pair_cosines([self.embed(group, prepared.documents) for group in prepared.groups])

    def _language_directions(self, documents: Counts) -> np.ndarray:
        key = self._key(documents)
        if key not in self._language:
            settings = replace(self.settings, c0_from="language")
            self._language[key] = fit(documents, self.p, settings).directions
        return self._language[key]

    def _key(self, documents: Counts) -> Counts | None:
        return documents if self.settings.weighting == "tfidf" else None


def pair_cosines(embeddings: Sequence[np.ndarray]) -> np.ndarray:
    """Each pair's cosine, from runs of embeddings that hold the left sentences, then the right."""
    return paired_cosines(*np.split(np.concatenate(embeddings), 2))


def predict(prepared: Prepared, p: np.ndarray, settings: Settings) -> np.ndarray:
    """(pairs,) cosines; NaN where undefined. For several sets, `evaluate` shares the work."""
    return Fitter(p, settings).predict(prepared)


def explain(
    prepared: Prepared, p: np.ndarray, settings: Settings, position: int
) -> tuple[Side, Side]:
    """The left and right of one pair, exactly as `predict` embeds them."""
    fitter = Fitter(p, settings)
    fits = [fitter.fit(group, prepared.documents) for group in prepared.groups]
    left, right = prepared.tokens(position)
    return Side(left, fits[0]), Side(right, fits[-1])


@one_blas_thread()
def evaluate(
    sets: Sequence[Prepared], p: np.ndarray, settings: Settings, progress: Progress | None = None
) -> list[Result]:
    """One result a set. The sets must have been prepared with the vectors that `p` is for."""
    fitter = Fitter(p, settings)
    if settings.weighting == "tfidf":
        sets = together(sets)
    return [Result(s.pairs, fitter.predict(s)) for s in reporting(sets, progress)]


def five_methods(settings: Settings) -> dict[str, Settings]:
    """The four variants, and the paper's TF-IDF baseline, which removes nothing."""
    variants = settings.variants()
    average = variants.pop("average")
    return {"average": average, "TF-IDF": replace(average, weighting="tfidf"), **variants}


def compare_methods(
    sets: Sequence[Prepared], p: np.ndarray, settings: Settings, progress: Progress | None = None
) -> dict[str, list[Result]]:
    """Each of the five methods' results on each set."""
    methods = list(five_methods(settings).items())
    return {name: evaluate(sets, p, method) for name, method in reporting(methods, progress)}


def mean_r(results: Sequence[Result], measure: str = "pearson") -> float:
    """The plain mean over exactly these sets, as in the paper; NaN if any is undefined."""
    return fmean(result.r(measure) for result in results) if results else math.nan


def interval(
    results: Sequence[Result], measure: str = "pearson", seed: int = 0
) -> tuple[float, float]:
    """The 95% bootstrap interval of `mean_r`, for one set or many. c₀ is not fitted again."""
    samples = [(result.predicted, result.pairs.scores) for result in results]
    return bootstrap_interval(samples, measure, seed)
