"""What to use for a search: one recommendation, for one result or for the better of two."""

from dataclasses import dataclass

from sif_core.analysis.describe import removal_name
from sif_core.analysis.retrieval import Ranking, ndcg_change
from sif_core.analysis.search import Search
from sif_core.base.findings import Finding, Template

_OUTCOMES = (
    "It answers {right:percent} of the queries rightly and {wrong:percent} wrongly, and refuses "
    "{refused:percent}. Each half of them is scored at the threshold that the other half chose."
)
_THRESHOLD = ", with a threshold of {threshold:signed3}."
_ADVICE = {
    code: Template(code, f"{{start}} {action}{_THRESHOLD}", _OUTCOMES, "good")
    for code, action in {
        "before": "leave the embeddings as they are",
        "after": "use the documents' fit ({removal}) on both sides",
        "own": "give the documents and the queries a fit each ({removal})",
        "whitened": "whiten both sides by the documents",
    }.items()
}
PAIRED = Template(
    "paired",
    "At their best, nDCG@10 is {first:.3f} for {names[0]} and {second:.3f} for {names[1]} ({mean}, "
    "95% interval {low} to {high}).",
)


@dataclass(frozen=True, eq=False)
class Decision:
    variant: str  # a key of `Search.names`
    ranking: Ranking
    removal: str  # its name

    def advice(self, model: str = "") -> Finding:
        """`model` names the result, where it is one of two."""
        start = f"Recommended: take {model}, and" if model else "Recommended:"
        numbers = {"threshold": self.ranking.threshold, **self.ranking.outcomes()}
        return _ADVICE[self.variant].fill(start=start, removal=self.removal, **numbers)


def decide(search: Search) -> Decision | None:
    """Change nothing without a clear gain. Another variant must also beat the chosen removal."""
    if not search.has_verdict:
        return None

    def effect(old: str, new: str) -> int:
        return ndcg_change(search.ranking(old), search.ranking(new)).effect

    gain = effect("before", "after")
    simple = "after" if gain > 0 or (not gain and search.detects_better) else "before"
    others = (name for name in search.names if name not in ("before", "after"))
    better = [name for name in others if effect("before", name) > 0 and effect("after", name) > 0]
    variant = max(better, key=lambda name: search.ranking(name).ndcg_at_10, default=simple)
    return Decision(variant, search.ranking(variant), removal_name(search.result.settings))


def better_of(first: Decision, second: Decision, names: list[str]) -> tuple[int, list[Finding]]:
    """Which of two searches of the same queries to use: the first, unless the second is better."""
    change = ndcg_change(first.ranking, second.ranking)
    winner = int(change.effect > 0)
    scores = {"first": first.ranking.ndcg_at_10, "second": second.ranking.ndcg_at_10}
    advice = (first, second)[winner].advice(names[winner])
    return winner, [advice, PAIRED.fill(names=names, **scores, **change.texts)]
