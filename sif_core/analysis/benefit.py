"""Does removal help these labelled sentences? The verdict, and a row for each label."""

from typing import Any

import numpy as np

from sif_core.analysis import scores
from sif_core.analysis.describe import variant_name
from sif_core.analysis.intervals import NEGLIGIBLE, Change
from sif_core.analysis.labels import NEIGHBOURS, labels_of
from sif_core.analysis.measures import Clustering, Measure, Precision
from sif_core.analysis.trust import no_verdict
from sif_core.base.findings import Finding, Template
from sif_core.base.wording import counted
from sif_core.pipeline.result import Result

FEWEST = 10  # scored sentences that a verdict needs
WIDEST_INTERVAL = 0.1  # A wider one around 0 tells nothing about clustering.

# By the effect on the neighbours' precision, and then on the clusters.
_VERDICTS = {
    (1, 0): Template("helps", "Removal helps.", tone="good"),
    (-1, 0): Template("hurts", "Removal hurts.", tone="bad"),
    (0, 0): Template("no_difference", "No clear difference."),
    (1, -1): Template("helps_neighbours_only", "Removal helps neighbours, but hurts clusters."),
    (-1, 1): Template("hurts_neighbours_only", "Removal hurts neighbours, but helps clusters."),
    (0, 1): Template("helps_clusters", "Removal helps clusters, but not clearly neighbours."),
    (0, -1): Template("hurts_clusters", "Removal hurts clusters, but not clearly neighbours."),
}
TOO_FEW = Template(
    "too_few", "Too few sentences to tell.", "Only {n} can be scored, and a verdict needs {fewest}."
)
MOVES = Template(
    "moves",
    "The {measure} goes from {before:signed3} to {after:signed3} ({mean}, 95% interval {low} to "
    "{high}).",
)
AT_CHANCE = Template("at_chance", "Neither precision is clearly above chance.")
TOO_SMALL = Template("too_small", f"A change under {NEGLIGIBLE} is too small to matter.")
REMOVAL_OFF = Template("removal_off", "Removal is switched off at present.")
NOT_SEARCH = Template("not_search", "This is about the documents alone, not about searching them.")

NO_CHOICE = Template("no_choice", "The number of components is fixed by this removal or saved fit.")
TOO_FEW_TO_CHOOSE = Template("too_few", "There are too few sentences to choose a number.")
NO_COUNT_MATTERS = Template("no_difference", "No number that was tried makes a clear difference.")
_COUNTS_THAT = {
    1: Template("helps", "Numbers of components that help: {counts:listed}."),
    -1: Template("hurts", "Numbers of components that hurt: {counts:listed}."),
}

NO_LABEL_JUDGED = Template("too_few", "No label has the {fewest} sentences that a verdict needs.")
NO_LABEL_CHANGES = Template("no_difference", "Removal clearly changes none of {n:count label}.")
BY_CHANCE = Template("by_chance", "One label in twenty may seem to change by chance.")
_LABELS_THAT = {
    1: Template("helps", "Removal helps {n:count label}. Largest gain: {names:quoted}."),
    -1: Template("hurts", "Removal hurts {n:count label}. Largest loss: {names:quoted}."),
}


def variant_names(result: Result) -> dict[str, str]:
    names = {code: variant_name(code, variant) for code, variant in result.variants().items()}
    return names | {"average": "average" if result.source.has_words else "original"}


def effect_name(change: Change) -> str:
    """What removal does, for a cell of a table."""
    if change.sign and not change.effect:
        return "negligible"
    return {1: "helps", 0: "no clear difference", -1: "hurts"}[change.effect]


def obstacle(result: Result) -> list[Finding]:
    """Why these rows and labels cannot be scored, if they cannot."""
    in_labels = labels_of(result.text).obstacle
    return no_verdict(result) or ([in_labels] if in_labels else [])


class Benefit:
    """The scores for a result that has no `obstacle`. Each part is computed on first use."""

    def __init__(self, result: Result) -> None:
        self.result, self.labels = result, labels_of(result.text)
        self.precision = Precision(result, self.labels)
        clustering = Clustering(result, self.labels)
        self.clustering = clustering if len(clustering.samples) else None
        self.measures = [each for each in (self.precision, self.clustering) if each]

    @property
    def compared(self) -> dict[str, str]:
        """The variants that the verdict is about: with the chosen weights, before and after."""
        weighted = self.result.settings.weighting != "none"
        return {"before": "W", "after": "WR"} if weighted else {"before": "average", "after": "R"}

    @property
    def notes(self) -> list[str]:
        notes = list(self.labels.notes)
        if self.labels.k < NEIGHBOURS:
            size = counted(self.labels.k + 1, "sentence")
            notes.append(f"A typical label has {size}, too few for precision at ten.")
        if not self.clustering:
            notes.append("Clustering needs two labels with six sentences each.")
        if self.result.uses_saved and len(self.result.variants()) > 2:
            notes.append("A variant with other weights than the saved fit's has its own c₀.")
        return notes

    def verdict(self) -> list[Finding]:
        """The verdict, followed by its evidence."""
        precision = self.precision
        if len(precision.queries) < FEWEST:
            return [TOO_FEW.fill(n=len(precision.queries), fewest=FEWEST), NOT_SEARCH.fill()]
        neighbours = precision.removal.effect
        clusters = self.clustering.removal.effect if self.clustering else 0
        found = [_VERDICTS[neighbours, 0 if clusters == neighbours else clusters].fill()]
        for measure in self.measures:
            if measure is precision or measure.removal.sign or _is_narrow(measure.removal):
                means = {"before": measure.before.mean(), "after": measure.after.mean()}
                found.append(MOVES.fill(measure=measure.name, **means, **measure.removal.texts))
        if precision.removal.sign and not neighbours:
            found.append(TOO_SMALL.fill())
        if not any(map(self._beats_chance, (precision.before, precision.after))):
            found.append(AT_CHANCE.fill())
        if not self.result.settings.n_components:
            found.append(REMOVAL_OFF.fill())
        return [*found, NOT_SEARCH.fill()]

    def _beats_chance(self, values: np.ndarray) -> bool:
        chance = self.labels.chance[self.labels.codes[self.precision.queries]]
        return scores.precision_change(chance, values).sign > 0

    def rows(self) -> list[dict[str, Any]]:
        """For each label that was scored, the commonest first: precision, and what removal does."""
        precision, labels = self.precision, self.labels
        each = {name: precision.values(r) for name, r in self.result.variants().items()}
        sides = self.result.without_removal, self.result.with_removal
        before, after = (precision.neighbours(side)[:, : labels.k] for side in sides)
        codes = labels.codes[precision.queries]
        order = np.argsort(codes, kind="stable")
        present, starts = np.unique(codes[order], return_index=True)
        rows = []
        for code, own in zip(present, np.split(order, starts[1:]), strict=True):
            change = scores.label_change(before[own], after[own], labels.codes, code)
            if len(own) < FEWEST:
                change = Change(change.mean, np.nan, np.nan)
            rows.append(
                {
                    "label": labels.names[code],
                    "sentences": int(labels.sizes[code]),
                    "scored": len(own),
                    "chance": float(labels.chance[code]),
                    **{name: float(values[own].mean()) for name, values in each.items()},
                    **change.as_row(),
                    "removal": effect_name(change) if len(own) >= FEWEST else "too few",
                }
            )
        return rows


def _is_narrow(change: Change) -> bool:
    return change.high - change.low <= WIDEST_INTERVAL


def components_findings(measure: Measure) -> list[Finding]:
    if not measure.by_components:
        return [NO_CHOICE.fill()]
    if len(measure.labels.queries) < FEWEST:
        return [TOO_FEW_TO_CHOOSE.fill()]
    found = [
        template.fill(counts=counts)
        for effect, template in _COUNTS_THAT.items()
        if (counts := [str(k) for k, c in measure.by_components.items() if c.effect == effect])
    ]
    return found or [NO_COUNT_MATTERS.fill()]


def labels_with_effect(rows: list[dict[str, Any]], effect: int) -> list[str]:
    """The labels that removal helps (1) or hurts (−1), the most affected first."""
    affected = [r for r in rows if Change(r["change"], r["low"], r["high"]).effect == effect]
    return [row["label"] for row in sorted(affected, key=lambda row: -abs(row["change"]))]


def labels_findings(rows: list[dict[str, Any]]) -> list[Finding]:
    if not (judged := sum(row["scored"] >= FEWEST for row in rows)):
        return [NO_LABEL_JUDGED.fill(fewest=FEWEST)]
    found = [
        template.fill(n=len(names), names=names[:3])
        for effect, template in _LABELS_THAT.items()
        if (names := labels_with_effect(rows, effect))
    ]
    return [*found, BY_CHANCE.fill()] if found else [NO_LABEL_CHANGES.fill(n=judged)]
