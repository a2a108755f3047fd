"""Two results side by side: the angle between their directions, and the change in their score."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from sif_core.analysis import benefit, scores
from sif_core.analysis.diagnostics import angles_between
from sif_core.analysis.inside_model import layer_of
from sif_core.analysis.intervals import Change
from sif_core.analysis.retrieval import Ranking, ndcg_change
from sif_core.analysis.search import Search
from sif_core.base.display import component_name
from sif_core.base.findings import Finding, Template
from sif_core.pipeline.result import Result

ANGLE = Template("angle", "The two {name} lie {degrees:.0f}° apart.")
ANGLE_IF = Template(
    "angle_if",
    "If both sets of embeddings are from one model, the two {name} lie {degrees:.0f}° apart.",
)
NO_ANGLE = Template(
    "no_angle", "The two {name} have no angle, as they are not from one model and layer."
)
_MOVES = (
    "After removal, the {measure} is {first:signed3} for the {names[0]} and {second:signed3} for "
    "the {names[1]} ({mean}, 95% interval {low} to {high})."
)
_VERDICTS = {
    1: Template("second", "The {names[1]} scores higher.", _MOVES),
    0: Template("no_difference", "Neither clearly scores higher.", _MOVES),
    -1: Template("first", "The {names[0]} scores higher.", _MOVES),
}
NOT_SCORED = Template("not_scored", "Comparing their scores needs enough labelled sentences.")
NOT_PAIRED = Template(
    "not_paired", "Their scores have no paired interval, as they are not of the same sentences."
)


@dataclass(frozen=True, eq=False)
class Direction:
    component: int
    vector: np.ndarray
    space: Hashable  # equal for directions that have an angle; None if it is not known
    corpus: str  # its digest

    @classmethod
    def of(cls, result: Result, component: int, vector: np.ndarray) -> "Direction":
        space = result.source.space and (result.source.space, layer_of(result))
        return cls(component, vector, space, result.corpus.digest)


def angle(first: Direction, second: Direction) -> Finding:
    """Its `degrees` are among its values, if there are any."""
    name = component_name(first.component)
    have_length = first.vector.any() and second.vector.any()
    if first.space != second.space or len(first.vector) != len(second.vector) or not have_length:
        return NO_ANGLE.fill(name=name)
    degrees = float(angles_between([first.vector, second.vector])[0, 1])
    if first.space or np.array_equal(first.vector, second.vector):
        return ANGLE.fill(name=name, degrees=degrees)
    # Two different matrices of the same sentences must come from two models.
    return (NO_ANGLE if first.corpus == second.corpus else ANGLE_IF).fill(
        name=name, degrees=degrees
    )


@dataclass(frozen=True, eq=False)
class Scored:
    """The verdict's score after removal, for each sentence or query."""

    measure: str
    texts: tuple[str, ...]  # the digests of the sentences, and of any queries and judgements
    rows: np.ndarray
    values: np.ndarray
    ranking: Ranking | None = None  # of a search


def scored(result: Result, search: Search | None = None) -> Scored | None:
    texts = (result.corpus.digest,)
    if search:
        if search.obstacle or not search.is_large_enough:
            return None
        ranking, rows = search.ranking("after"), np.flatnonzero(search.judgements.in_scope)
        both = (*texts, search.queries.corpus.digest, search.judgements.digest)
        return Scored("nDCG@10", both, rows, ranking.ndcg[rows], ranking)
    if not any(result.corpus.labels or ()) or benefit.obstacle(result):
        return None
    precision = benefit.Benefit(result).precision
    return Scored(precision.name, texts, precision.labels.rows[precision.queries], precision.after)


def paired(
    first: Scored | None, second: Scored | None, names: tuple[str, str] = ("first", "second")
) -> tuple[Change | None, Finding]:
    """Second minus first, over the sentences that both have scored."""
    if first is None or second is None:
        return None, NOT_SCORED.fill()
    if (first.texts, first.measure) != (second.texts, second.measure):
        return None, NOT_PAIRED.fill()
    _, i, j = np.intersect1d(first.rows, second.rows, return_indices=True)
    if len(i) < benefit.FEWEST:
        return None, NOT_SCORED.fill()
    if first.ranking and second.ranking:
        change = ndcg_change(first.ranking, second.ranking)
    else:
        change = scores.precision_change(first.values[i], second.values[j])
    means = {"first": first.values[i].mean(), "second": second.values[j].mean()}
    return change, _VERDICTS[change.effect].fill(
        measure=first.measure, names=names, **means, **change.texts
    )
