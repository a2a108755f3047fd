"""Does removal improve a search? The variants, the verdict, the threshold and the cases."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from sif_core.analysis import retrieval
from sif_core.analysis.benefit import REMOVAL_OFF, TOO_SMALL
from sif_core.analysis.describe import removal_name
from sif_core.analysis.diagnostics import angles_between, first_direction, texts_of, unit_rows
from sif_core.analysis.judgements import TOP, Judgements
from sif_core.analysis.retrieval import Ranking, auc_change, beats_chance, ndcg_change
from sif_core.analysis.trust import NO_VERDICT, is_fitted_here, no_verdict
from sif_core.base.caching import cached
from sif_core.base.corpus import Corpus
from sif_core.base.findings import Finding, Template
from sif_core.base.inputs import Input
from sif_core.fast.directions import spectrum
from sif_core.fast.encoded import Encoded
from sif_core.method.removals import FittedRemoval
from sif_core.method.settings import Settings
from sif_core.method.similarity import top
from sif_core.pipeline.fit import Fit
from sif_core.pipeline.matrix_cautions import are_unrelated
from sif_core.pipeline.result import EncodedCorpus, Result

FEWEST = 10  # queries in scope that a verdict needs
FEWEST_GROUPS = 5  # of queries out of scope, that a verdict on detecting them needs

_VERDICTS = {
    1: Template("helps", "Removal helps this search.", tone="good"),
    0: Template("no_difference", "No clear difference in this search's ranking."),
    -1: Template("hurts", "Removal hurts this search.", tone="bad"),
}
TOO_FEW = Template(
    "too_few",
    "Too few queries to tell.",
    "A verdict needs {fewest} queries in scope, about two things or more. There are only {n}, "
    "about {groups:count thing}, so do not rely on the figures either.",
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
AT_CHANCE = Template(
    "at_chance",
    "This search is no better than chance.",
    "nDCG@10 is {before:.3f} before removal and {after:.3f} after, and a random order gives "
    "{chance:.3f}. The queries' embeddings may be from another model, or one of the files may have "
    "been sorted again since it was embedded or judged.",
    "bad",
)
COUNTS = Template(
    "counts",
    "Queries: {in_scope:,} in scope, {out_of_scope:,} out of scope, {unjudged:,} unjudged.",
    "{method}",
)
FEW_GROUPS = Template(
    "few_groups", "The queries are about only {n} things, so the interval is wide."
)
_AUC = "The AUC goes from {before:.3f} to {after:.3f}."
_DETECTION = {
    1: Template("detects_better", "Queries with no answer are easier to detect.", _AUC),
    0: Template("detects_alike", "Detecting queries with no answer does not clearly change.", _AUC),
    -1: Template("detects_worse", "Queries with no answer are harder to detect.", _AUC),
}
NO_DETECTION = Template(
    "few_groups_out_of_scope",
    _AUC,
    "That gets no verdict, as the queries out of scope have only {n:count label}.",
)
_THRESHOLDS = (
    "Before removal, a cosine of {before:signed3} keeps {target:percent} of the queries in scope. "
    "After removal it would keep {kept:percent}, and the new threshold is {after:signed3}."
)
NEW_THRESHOLD = Template("changes", "The old threshold no longer applies.", _THRESHOLDS, "bad")
SAME_THRESHOLD = Template("stays", "The old threshold still roughly applies.", _THRESHOLDS)
ANGLE = Template("angle", "The queries' own c₀ lies {degrees:.0f}° from the documents'.")


class Search:
    """Queries against the sentences of a result, which are the documents."""

    def __init__(
        self, result: Result, queries: EncodedCorpus, given: Judgements | None = None
    ) -> None:
        """Unless judgements are `given`, they come from the labels of the two sides."""
        retrieval.require_equal_widths(result.source.dimensions, queries.source.dimensions)
        self.result, self.queries, self._given = result.with_removal, queries, given
        self.judgements = _judgements(result.text, queries, given)
        self.n_in_scope = self.judgements.counts["in_scope"]
        self.n_groups = self._count_groups(self.judgements.in_scope)
        self.is_large_enough = self.n_in_scope >= FEWEST and self.n_groups > 1
        self._is_off = not result.settings.n_components

    def _count_groups(self, queries: np.ndarray) -> int:
        return len(np.unique(self.judgements.groups[queries]))

    @cached_property
    def is_at_chance(self) -> bool:
        """If it is, neither a verdict on removal nor a threshold means anything."""
        sides = map(self.ranking, ("before", "after"))
        return self.is_large_enough and not any(map(beats_chance, sides))

    @property
    def has_verdict(self) -> bool:
        return not self.obstacle and self.is_large_enough and not self.is_at_chance

    @property
    def detects_better(self) -> bool:
        """Whether removal clearly helps to tell which queries have no answer."""
        outside = self.judgements.out_of_scope
        is_enough = outside.sum() >= FEWEST and self._count_groups(outside) >= FEWEST_GROUPS
        return bool(is_enough and auc_change(*map(self.ranking, ("before", "after"))).effect > 0)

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
        return _ranking(self.result, self.queries, self._given, variant)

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

    def fits(self, variant: str) -> list[Fit]:
        """What applies a variant to other text: one fit, or the documents' and the queries'."""
        result = self.result
        if variant == "before":
            return [result.without_removal.fit]
        if variant == "after":
            return [result.fit]
        settings = (
            replace(result.settings, removal="whiten") if variant == "whitened" else result.settings
        )
        sides = (result.text, self.queries) if variant == "own" else (result.text,)
        return [
            replace(
                result.fit,
                source=side.source,
                settings=settings,
                common=_fit_removal(side.encoded, result.weights, settings),
                c0_from="sentences",
                n_sentences=side.encoded.n_usable,
                share=result.fit.share if side is result.text else None,
            )
            for side in sides
        ]

    def measured(self, variant: str) -> dict[str, float] | None:
        """What a saved fit records of this search, for the README of an exported model."""
        if variant == "own" or not self.has_verdict:
            return None
        ranking, sizes = self.ranking(variant), {"queries": self.n_in_scope}
        figures = {key: x for key, x in ranking.figures().items() if not np.isnan(x)}
        return figures | sizes | {"documents": len(self.result.corpus)}

    def rows(self) -> list[dict[str, Any]]:
        """Each variant's figures, and the paired change in nDCG@10 and AUC from before."""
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
        return [
            *self._about_ranking(),
            COUNTS.fill(**self.judgements.counts, method=self.judgements.method),
        ]

    def _about_ranking(self) -> list[Finding]:
        if not self.is_large_enough:
            return [TOO_FEW.fill(fewest=FEWEST, n=self.n_in_scope, groups=self.n_groups)]
        before, after = self.ranking("before"), self.ranking("after")
        if self.is_at_chance:
            chance = self.judgements.chance.mean()
            return [AT_CHANCE.fill(before=before.ndcg_at_10, after=after.ndcg_at_10, chance=chance)]
        change = ndcg_change(before, after)
        scores = NDCG.fill(before=before.ndcg_at_10, after=after.ndcg_at_10, **change.texts)
        found = [_VERDICTS[change.effect].fill(), scores]
        if change.sign and not change.effect:
            found.append(TOO_SMALL.fill())
        elif not change.sign and self.n_groups < FEWEST and change.high - change.low > 0.1:
            found.append(FEW_GROUPS.fill(n=self.n_groups))
        if len(before.best_out_of_scope) >= FEWEST:
            n, effect = (
                self._count_groups(self.judgements.out_of_scope),
                auc_change(before, after).effect,
            )
            template = _DETECTION[effect] if n >= FEWEST_GROUPS else NO_DETECTION
            found.append(template.fill(before=before.auc, after=after.auc, n=n))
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

    def about_sides(self) -> list[Finding]:
        """How far apart the two sides' c₀ are."""
        if not self.has_verdict:
            return []
        sides = (text.encoded for text in (self.result.text, self.queries))
        directions = [first_direction(side.factored(self.result.weights)) for side in sides]
        return [ANGLE.fill(degrees=angles_between(directions)[0, 1])]

    @property
    def notes(self) -> list[str]:
        judgements, labels = self.judgements, self.queries.corpus.labels or []
        notes = [
            f"Documents: {len(self.result.corpus):,}.",
            "Changes are paired. Their 95% intervals resample groups of queries about one thing.",
            "“Rejected” is of the same queries that chose the threshold.",
        ]
        if not judgements.out_of_scope.any():
            notes.append("To measure rejection, add queries that no document answers.")
        counts = {
            "Queries without a label count as out of scope": 0 if self._given else labels.count(""),
            "Queries that are also documents, and may not find themselves": len(
                judgements.own or ()
            ),
            "Queries without a vector, whose cosines are all 0": _blank(self.queries),
            "Documents without a vector, which are never found": _blank(self.result.text),
        }
        return notes + [f"{what}: {n:,}." for what, n in counts.items() if n]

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
            results = ranking.results[
                ~np.isnan(ranking.cosines) & self.queries.encoded.usable[:, None]
            ]
            listings.append(np.bincount(results, minlength=len(self.result.corpus)))
        before, after = listings
        most = top(np.maximum(before, after).astype(float), n)
        return [(int(row), int(before[row]), int(after[row])) for row in most]


def text_queries(result: Result, queries: Input[Corpus]) -> EncodedCorpus:
    """Queries that the documents' own vectors or model will encode, with its prompt for queries."""
    source = result.inputs.source
    for_queries = replace(source, value=result.source.for_queries(), key=(source.key, "queries"))
    return result.with_sentences(queries).with_inputs(source=for_queries).text


def _blank(text: EncodedCorpus) -> int:
    return len(text.encoded) - text.encoded.n_usable


@cached
def _judgements(
    documents: EncodedCorpus, queries: EncodedCorpus, given: Judgements | None
) -> Judgements:
    sides = (documents, queries)
    found = given or Judgements.of_labels(*(side.corpus.labels or [] for side in sides))
    return found.without_own_text(*(texts_of(side, range(len(side.corpus))) for side in sides))


@cached
def _originals(documents: EncodedCorpus) -> np.ndarray:
    """Rows that are identical without weights are identical under any settings."""
    ones = np.ones(documents.source.vocabulary, np.float32)
    return retrieval.first_copies(documents.encoded.embed(ones))


@cached
def _ranking(
    result: Result, queries: EncodedCorpus, given: Judgements | None, variant: str
) -> Ranking:
    weights, settings = result.weights, result.settings
    judgements, originals = _judgements(result.text, queries, given), _originals(result.text)
    if variant in ("before", "after"):
        common = result.fit.common if variant == "after" else None
    else:
        settings = replace(settings, removal="whiten") if variant == "whitened" else settings
        common = _fit_removal(result.encoded, weights, settings)
    if variant == "own":
        x = _remove_own(queries.encoded, weights, settings, judgements)
    else:
        x = queries.encoded.embed(weights, common)
    return retrieval.rank(
        result.encoded.embed(weights, common), x, judgements, originals, overwrite=True
    )


def _fit_removal(encoded: Encoded, weights: np.ndarray, settings: Settings) -> FittedRemoval:
    return settings.remover.find(
        lambda k, centred: spectrum(encoded.factored(weights, centred), k),
        encoded.factored(weights).mean,
        settings.n_components,
    )


def _remove_own(
    queries: Encoded, weights: np.ndarray, settings: Settings, judgements: Judgements
) -> np.ndarray:
    """Split the groups in two, and remove from each half's queries the c₀ of the other half.

    No query then takes part in its own fit, just as a new query would not.
    """
    first, second = (np.flatnonzero(judgements.halves == half) for half in (0, 1))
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
    rows = top(np.where(result.encoded.usable, found, np.nan), TOP)
    return rows, found[rows]
