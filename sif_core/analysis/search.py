"""Does removal improve a search? The variants, the verdict, the threshold and the cases."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from sif_core.analysis import retrieval
from sif_core.analysis.benefit import REMOVAL_OFF, TOO_SMALL
from sif_core.analysis.describe import removal_name
from sif_core.analysis.diagnostics import angles_between, first_direction, unit_rows
from sif_core.analysis.retrieval import Ranking, Relevance, auc_change, ndcg_change
from sif_core.analysis.trust import NO_VERDICT, is_fitted_here, no_verdict
from sif_core.base.caching import cached
from sif_core.base.corpus import Corpus
from sif_core.base.findings import Finding, Template
from sif_core.base.inputs import Input
from sif_core.base.wording import counted
from sif_core.fast.directions import spectrum
from sif_core.fast.encoded import Encoded
from sif_core.method.removals import FittedRemoval
from sif_core.method.settings import Settings
from sif_core.method.similarity import top
from sif_core.pipeline.matrix_cautions import are_unrelated
from sif_core.pipeline.result import EncodedCorpus, Result

FEWEST = 10  # queries in scope that a verdict needs

_VERDICTS = {
    1: Template("helps", "Removal helps this search.", tone="good"),
    0: Template("no_difference", "No clear difference in this search's ranking."),
    -1: Template("hurts", "Removal hurts this search.", tone="bad"),
}
TOO_FEW = Template(
    "too_few",
    "Too few queries to tell.",
    "A verdict needs {fewest} queries whose label some document has, with two labels or more. "
    "There are only {n}, with {labels:count label}, so do not rely on the figures either.",
)
IN_THE_QUERIES = Template("in_the_queries", "These rows are the queries'.")
OTHER_MODEL = Template(
    "other_model",
    "The queries are unrelated to all the documents, as if another model had made them.",
    "Embed both with one model.",
)
NDCG = Template(
    "ndcg",
    "nDCG@10 goes from {before:.3f} to {after:.3f} ({mean}, 95% interval {low} to {high}).",
)
FEW_LABELS = Template("few_labels", "With only {n} labels to resample, the interval is wide.")
_AUC = "The AUC goes from {before:.3f} to {after:.3f}."
_DETECTION = {
    1: Template("detects_better", "Queries with no answer are easier to detect.", _AUC),
    0: Template("detects_alike", "Detecting queries with no answer does not clearly change.", _AUC),
    -1: Template("detects_worse", "Queries with no answer are harder to detect.", _AUC),
}
_THRESHOLDS = (
    "Before removal, a cosine of {before:signed3} keeps {target:percent} of the queries in scope. "
    "After removal it would keep {kept:percent}, and the new threshold is {after:signed3}."
)
NEW_THRESHOLD = Template("changes", "The old threshold no longer applies.", _THRESHOLDS, "bad")
SAME_THRESHOLD = Template("stays", "The old threshold still roughly applies.", _THRESHOLDS)
ANGLE = Template("angle", "The queries' own c₀ lies {degrees:.0f}° from the documents'.")
_RANKS_BETTER = {
    "own": Template("own_better", "Fitting each side's own c₀ ranks better, by {gain:.3f}."),
    "whitened": Template("whitened_better", "Whitening ranks better, by {gain:.3f}."),
}


class Search:
    """Queries against the sentences of a result, which are the documents."""

    def __init__(self, result: Result, queries: EncodedCorpus) -> None:
        retrieval.require_equal_widths(result.source.dimensions, queries.source.dimensions)
        self.result, self.queries = result.with_removal, queries
        self.relevance = _relevance(result.text, queries)
        self.n_in_scope = int(self.relevance.in_scope.sum())
        self.n_labels = len(np.unique(self.relevance.queries[self.relevance.in_scope]))
        self.is_large_enough = self.n_in_scope >= FEWEST and self.n_labels > 1
        self._is_off = not result.settings.n_components

    @cached_property
    def obstacle(self) -> list[Finding]:
        """Why no verdict is possible: the rows are not all from one model."""
        if self.result.source.encodes_text:
            return []
        queries = Result.of(self.queries.corpus, self.queries.source)
        if mixed := no_verdict(self.result):
            return mixed
        if mixed := no_verdict(queries):
            return [*mixed, IN_THE_QUERIES.fill()]
        if not are_unrelated(self.result.sample(), queries.sample()):
            return []
        return [NO_VERDICT.fill(), OTHER_MODEL.fill()]

    def ranking(self, variant: str) -> Ranking:
        """The variant is a key of `names`."""
        return _ranking(self.result, self.queries, variant)

    @property
    def names(self) -> dict[str, str]:
        """The variants that apply here. "after" is the removal that the settings choose."""
        settings = self.result.settings
        names = {"before": "Before removal", "after": f"After: {removal_name(settings)}"}
        is_usual = settings.removal == "project" and settings.n_components == 1
        if is_usual and is_fitted_here(self.result):
            names["after"] = "Documents' c₀ removed"
        if self.is_large_enough:
            names["own"] = "Each side's own c₀ removed" if is_usual else "Fitted on each side"
        if settings.removal != "whiten":
            names["whitened"] = "Whitened"
        return names

    def rows(self) -> list[dict[str, Any]]:
        """Each variant's four figures, and the paired change in nDCG@10 and AUC from before."""
        before, rows = self.ranking("before"), []
        for variant, name in self.names.items():
            found = self.ranking(variant)
            auc = {f"auc_{key}": value for key, value in auc_change(before, found).as_row().items()}
            changes = ndcg_change(before, found).as_row() | auc
            rows.append({"variant": variant, "name": name, **found.figures(), **changes})
        return rows

    def verdict(self) -> list[Finding]:
        """The verdict, followed by its evidence."""
        if self.obstacle:
            return self.obstacle
        if not self.is_large_enough:
            return [TOO_FEW.fill(fewest=FEWEST, n=self.n_in_scope, labels=self.n_labels)]
        before, after = self.ranking("before"), self.ranking("after")
        change = ndcg_change(before, after)
        scores = NDCG.fill(before=before.ndcg_at_10, after=after.ndcg_at_10, **change.texts)
        found = [_VERDICTS[change.effect].fill(), scores]
        if change.sign and not change.effect:
            found.append(TOO_SMALL.fill())
        elif not change.sign and self.n_labels < FEWEST and change.high - change.low > 0.1:
            found.append(FEW_LABELS.fill(n=self.n_labels))
        if len(before.best_out_of_scope) >= FEWEST:
            template = _DETECTION[auc_change(before, after).effect]
            found.append(template.fill(before=before.auc, after=after.auc))
        return [*found, REMOVAL_OFF.fill()] if self._is_off else found

    def threshold_finding(self) -> Finding:
        before, after = self.ranking("before"), self.ranking("after")
        target, kept = before.kept_at(before.threshold), after.kept_at(before.threshold)
        # A lower threshold may also be stale: it keeps the same queries, but rejects fewer.
        rejected = before.rejected - after.rejected_at(before.threshold)
        template = NEW_THRESHOLD if abs(kept - target) > 0.05 or rejected > 0.05 else SAME_THRESHOLD
        return template.fill(
            before=before.threshold, after=after.threshold, target=target, kept=kept
        )

    def alternatives(self) -> list[Finding]:
        """How far apart the two sides' c₀ are, and which variants clearly beat the chosen one."""
        if not self.is_large_enough:
            return []
        sides = (text.encoded for text in (self.result.text, self.queries))
        directions = [first_direction(side.factored(self.result.weights)) for side in sides]
        found = [ANGLE.fill(degrees=angles_between(directions)[0, 1])]
        for variant in (name for name in self.names if name in _RANKS_BETTER):
            change = ndcg_change(self.ranking("after"), self.ranking(variant))
            if change.effect > 0:
                found.append(_RANKS_BETTER[variant].fill(gain=change.mean))
        return found

    @property
    def notes(self) -> list[str]:
        n, labels = len(self.queries.corpus), self.queries.corpus.labels or []
        notes = [
            f"Documents: {len(self.result.corpus):,}. Queries in scope: {self.n_in_scope:,}, with "
            f"{counted(self.n_labels, 'label')}. Queries out of scope: {n - self.n_in_scope:,}.",
            "Changes are paired, with 95% intervals that resample labels.",
            "Each threshold is chosen on the same queries that it is scored on.",
        ]
        if self.n_in_scope == n:
            notes.append("To measure rejection, add queries with a label that no document has.")
        if unlabelled := labels.count(""):
            notes.append(f"Queries without a label count as out of scope: {unlabelled:,}.")
        for name, text in (("Queries", self.queries), ("Documents", self.result.text)):
            if blank := len(text.encoded) - text.encoded.n_usable:
                notes.append(f"{name} without a vector, whose cosines are all 0: {blank:,}.")
        return notes

    def changed_most(self, n: int) -> tuple[list[int], list[int]]:
        """The positions of up to n queries whose nDCG@10 rises most, and n whose falls most."""
        gain = self.ranking("after").ndcg - self.ranking("before").ndcg
        rises, falls = (top(np.where(g > 1e-6, g, np.nan), n).tolist() for g in (gain, -gain))
        return rises, falls

    def hubs(self, n: int) -> list[tuple[int, int, int]]:
        """The n documents that come up most, with how many queries list each before and after."""
        listings = []
        for ranking in (self.ranking("before"), self.ranking("after")):
            # A query without a vector has no real results: all its cosines are 0.
            results = ranking.results[ranking.cosines.any(axis=1)].ravel()
            listings.append(np.bincount(results, minlength=len(self.result.corpus)))
        before, after = listings
        most = top(np.maximum(before, after).astype(float), n)
        return [(int(row), int(before[row]), int(after[row])) for row in most]


def text_queries(result: Result, queries: Input[Corpus]) -> EncodedCorpus:
    """Queries that the documents' own vectors or model will encode, with its prompt for queries."""
    source = result.inputs.source
    for_queries = replace(source, value=result.source.for_queries(), key=(source.key, "queries"))
    return result.with_sentences(queries).with_inputs(source=for_queries).text


@cached
def _relevance(documents: EncodedCorpus, queries: EncodedCorpus) -> Relevance:
    return Relevance.of(documents.corpus.labels or [], queries.corpus.labels or [])


@cached
def _ranking(result: Result, queries: EncodedCorpus, variant: str) -> Ranking:
    weights, settings, relevance = result.weights, result.settings, _relevance(result.text, queries)
    if variant in ("before", "after"):
        common = result.fit.common if variant == "after" else None
    else:
        settings = replace(settings, removal="whiten") if variant == "whitened" else settings
        common = _fit_removal(result.encoded, weights, settings)
    if variant == "own":
        x = _remove_own(queries.encoded, weights, settings, relevance)
    else:
        x = queries.encoded.embed(weights, common)
    return retrieval.rank(result.encoded.embed(weights, common), x, relevance, overwrite=True)


def _fit_removal(encoded: Encoded, weights: np.ndarray, settings: Settings) -> FittedRemoval:
    return settings.remover.find(
        lambda k, centred: spectrum(encoded.factored(weights, centred), k),
        encoded.factored(weights).mean,
        settings.n_components,
    )


def _remove_own(
    queries: Encoded, weights: np.ndarray, settings: Settings, relevance: Relevance
) -> np.ndarray:
    """Split the labels in two, and remove from each half's queries the c₀ of the other half.

    No query then takes part in its own fit, just as a new query would not.
    """
    rank_of_label = np.unique(relevance.queries, return_inverse=True)[1]
    half = np.where(relevance.in_scope, rank_of_label, np.arange(len(queries))) % 2
    first, second = np.flatnonzero(half == 0), np.flatnonzero(half == 1)
    parts = [
        queries.take(rows).embed(weights, _fit_removal(queries.take(others), weights, settings))
        for rows, others in ((first, second), (second, first))
    ]
    return np.vstack(parts)[np.argsort(np.concatenate([first, second]))]


@cached
def results_for(result: Result, query: Input[str]) -> tuple[np.ndarray, np.ndarray]:
    """The first documents for a new query, and their cosines."""
    x = unit_rows(result.fit.embed(result.source.for_queries().encode([query.value])))
    found = unit_rows(result.embed(), overwrite=True) @ x[0]
    rows = top(found, retrieval.TOP)
    return rows, found[rows]
