"""Cosines and shares of the example sentences, worked out from their stored embeddings."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from sif_core.method.settings import Settings
from sif_core.method.similarity import cosines
from sif_core.pipeline.result import Result
from sif_paper.today import Study

EDGES = np.linspace(-1.01, 1.01, 102)  # of the histograms


@dataclass(frozen=True)
class Contrasted:
    """One method's cosines for the contrasting pairs."""

    name: str
    cosines: dict[str, float]  # by the kind of pair
    unrelated: float  # its mean cosine between sentences on different topics


@dataclass(frozen=True, eq=False)
class Spread:
    """The cosines between sentences on different topics."""

    mean: float
    counts: np.ndarray  # between EDGES


@dataclass(frozen=True)
class Removed:
    label: str
    share: float  # c₀'s share of the energy
    before: Spread
    after: Spread


def with_topics(study: Study) -> np.ndarray:
    return np.flatnonzero(np.array(study.examples.labels) != "")


def _unrelated(study: Study, x: np.ndarray) -> Spread:
    """`x` has a row for each sentence that has a topic."""
    topics = np.unique(np.array(study.examples.labels)[with_topics(study)], return_inverse=True)[1]
    found = cosines(x, x)[topics[:, None] < topics]
    return Spread(float(found.mean()), np.histogram(found, EDGES)[0])


def contrasted(study: Study, code: str, method: str, name: str) -> Contrasted:
    x, row = study.models[code].embeddings[method], study.examples.sentences.index
    found = {p.kind: float(cosines(x[row(p.first)], x[row(p.second)])) for p in study.contrasts}
    return Contrasted(name, found, _unrelated(study, x[with_topics(study)]).mean)


@lru_cache(maxsize=32)
def removed(study: Study, settings: Settings) -> dict[str, Removed]:
    """Each model before and after the removal that `settings` name."""
    found = {}
    for code, each in study.models.items():
        x = each.embeddings["average"][with_topics(study)]
        result = Result.of(None, x, settings=replace(settings, weighting="none"))
        before, after = _unrelated(study, x), _unrelated(study, result.embed())
        found[code] = Removed(each.label, float(result.shares(1)[0]), before, after)
    return found
