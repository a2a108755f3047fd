"""Neighbour precision and clustering agreement of a result and its variants, against labels."""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from sif_core.analysis import scores
from sif_core.analysis.diagnostics import unit_embeddings
from sif_core.analysis.intervals import Change
from sif_core.analysis.labels import NEIGHBOURS, Labelled, labels_of
from sif_core.base.caching import cached
from sif_core.base.wording import counted, scope
from sif_core.pipeline.result import Result
from sif_core.pipeline.sampling import distinct_rows

_PAIRS = 150_000_000  # cosines for one variant: every pair of 12,000 sentences
_COMPONENTS = (1, 2, 3, 5, 10)


class Measure(ABC):
    """One way to score. Every variant is scored on the same sentences, so changes are paired."""

    code: str
    question: str
    name: str
    chance: float
    method: str  # how it is scored, and on which sentences

    def __init__(self, result: Result, labels: Labelled) -> None:
        self.result, self.labels = result, labels

    @abstractmethod
    def values(self, result: Result, quick: bool = False) -> np.ndarray:
        """The score of each sentence or run. `quick` allows only the first few."""

    @abstractmethod
    def change(self, before: np.ndarray, after: np.ndarray) -> Change: ...

    @cached_property
    def before(self) -> np.ndarray:
        return self.values(self.result.without_removal)

    @cached_property
    def after(self) -> np.ndarray:
        return self.values(self.result.with_removal)

    @cached_property
    def removal(self) -> Change:
        return self.change(self.before, self.after)

    @cached_property
    def variants(self) -> dict[str, tuple[float, Change]]:
        """The score of the average, W, R and WR, each with its change from the average's."""
        each = {name: self.values(result) for name, result in self.result.variants().items()}
        return {name: (v.mean(), self.change(each["average"], v)) for name, v in each.items()}

    @property
    def has_choice_of_components(self) -> bool:
        return not (self.result.uses_saved or self.result.settings.remover.every_direction)

    @cached_property
    def by_components(self) -> dict[int, Change]:
        """The change from no removal, for each number of components; none if that is no choice."""
        result, chosen = self.result, self.result.with_removal.settings.n_components
        if not self.has_choice_of_components:
            return {}
        span = result.fit.source.dimensions
        if result.c0_from == "sentences":
            span = min(span, len(distinct_rows(result.text)) - result.settings.remover.centres)
        return {
            k: self.change(
                self.before, self.values(result.with_settings(n_components=k), k != chosen)
            )
            for k in sorted({chosen, *(k for k in _COMPONENTS if k < span - 1)})
        }


class Precision(Measure):
    code, question = "precision", "Do neighbours share a label?"

    def __init__(self, result: Result, labels: Labelled) -> None:
        super().__init__(result, labels)
        affordable = max(2000, _PAIRS // len(labels))
        self.queries = labels.queries[:affordable]
        self.n_quick = min(len(self.queries), max(1000, affordable // 10))
        self.name = f"precision at {labels.k}"
        self.chance = float(labels.chance[labels.codes[self.queries]].mean())
        self.method = (
            f"The share of a sentence's {counted(labels.k, 'nearest neighbour')} with its label, "
            f"for {scope(len(self.queries), len(labels.queries), 'scored sentence')}."
        )
        if self.n_quick < len(self.queries):
            self.method += f" Other numbers of components are tried on {self.n_quick:,} of those."

    def neighbours(self, result: Result, quick: bool = False) -> np.ndarray:
        return _neighbours(result, self.n_quick if quick else len(self.queries))

    def hits(self, result: Result, quick: bool = False) -> np.ndarray:
        """(queries, 10) whether each of a sentence's nearest others has its label."""
        found, codes = self.neighbours(result, quick), self.labels.codes
        return codes[found] == codes[self.queries[: len(found)], None]

    def values(self, result: Result, quick: bool = False) -> np.ndarray:
        return self.hits(result, quick)[:, : self.labels.k].mean(axis=1)

    def change(self, before: np.ndarray, after: np.ndarray) -> Change:
        return scores.precision_change(before, after)


class Clustering(Measure):
    code, question = "clustering", "Do clusters follow the labels?"
    name, chance = "clustering agreement", 0.0

    def __init__(self, result: Result, labels: Labelled) -> None:
        super().__init__(result, labels)
        self.samples, self.among = scores.cluster_samples(labels)
        runs, size = self.samples.shape
        self.method = (
            f"The adjusted Rand index between k-means and the labels, over {runs} runs on a random "
            f"{size:,} sentences each."
        )
        if (n := len(np.unique(labels.codes[self.samples]))) < len(labels.names):
            self.method += f" Only the {n} commonest labels are clustered."

    def values(self, result: Result, quick: bool = False) -> np.ndarray:
        return _cluster_agreement(result)

    def change(self, before: np.ndarray, after: np.ndarray) -> Change:
        return scores.agreement_change(before, after, self.samples.shape[1], self.among)


@cached
def _neighbours(result: Result, n: int) -> np.ndarray:
    """(n, 10) the nearest others of the first n scored sentences, as positions in `rows`."""
    labels = labels_of(result.text)
    return scores.nearest(
        lambda positions: unit_embeddings(result, labels.rows[positions]),
        len(labels),
        labels.queries[:n],
        min(NEIGHBOURS, len(labels) - 1),
    )


@cached
def _cluster_agreement(result: Result) -> np.ndarray:
    labels = labels_of(result.text)
    return np.array(
        [
            scores.cluster_agreement(unit_embeddings(result, labels.rows[run]), labels.codes[run])
            for run in scores.cluster_samples(labels)[0]
        ]
    )
