"""Does removal help these labelled sentences? The verdict, and a row for each label."""

from typing import Any

import numpy as np

from sif_core.analysis import scores
from sif_core.analysis.describe import variant_name
from sif_core.analysis.diagnostics import texts_of
from sif_core.analysis.findings import Finding
from sif_core.analysis.intervals import Change
from sif_core.analysis.labels import Labelled, labelled
from sif_core.analysis.measures import Clustering, Measure, Precision
from sif_core.pipeline import Result
from sif_core.wording import counted, listed, quoted, signed

FEWEST = 10  # scored sentences, for a verdict
NEGLIGIBLE = 0.005  # a change of score that is not worth acting on, however certain
_EFFECTS = {1: "helps", 0: "no clear difference", -1: "hurts"}


def labels_of(result: Result) -> Labelled:
    """The rows to score. Copies are told by their text, or by their vector if they have none."""

    def compute() -> Labelled:
        texts, usable = texts_of(result, range(len(result.corpus))), result.encoded.usable
        textless = [i for i in np.flatnonzero(usable).tolist() if not texts[i]]
        x = result.encoded.take(np.array(textless, dtype=np.intp)).embed(
            result.plain_average.weights
        )
        hashes = {i: hash(row.tobytes()) for i, row in zip(textless, x, strict=True)}
        identities = [hashes.get(i, text) for i, text in enumerate(texts)]
        return labelled(result.corpus.labels or [""] * len(texts), identities, usable)

    return result.cached("labelled", compute, result.inputs.sentences, result.inputs.source)


def variant_names(result: Result) -> dict[str, str]:
    plain = "average" if result.source.has_words else "original"
    names = {code: variant_name(code, each) for code, each in result.variants().items()}
    return names | {"average": plain}


def effect(change: Change) -> int:
    """1 if it helps and −1 if it hurts, clearly and by enough to matter; otherwise 0."""
    return change.sign if abs(change.mean) >= NEGLIGIBLE else 0


def _effect_name(change: Change) -> str:
    return "negligible" if change.sign and not effect(change) else _EFFECTS[effect(change)]


def _interval(change: Change) -> str:
    mean, low, high = (signed(value, 3, plus=True) for value in change)
    return f"{mean}, 95% interval {low} to {high}"


class Benefit:
    """For labels that have no `obstacle`. Each part is computed on first use."""

    def __init__(self, result: Result) -> None:
        self.result, self.labels = result, labels_of(result)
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
        if self.labels.k < scores.NEIGHBOURS:
            size = counted(self.labels.k + 1, "sentence")
            notes.append(f"A typical label has {size}, too few for precision at ten.")
        if not self.clustering:
            notes.append("Clustering needs two labels with six sentences each.")
        if self.result.uses_saved and len(self.result.variants()) > 2:
            notes.append("A variant with other weights than the saved fit's has its own c₀.")
        return notes

    @property
    def verdict(self) -> Finding:
        precision, n = self.precision, len(self.precision.queries)
        before, after = self.compared.values()
        start = before if before == "W" else f"the {variant_names(self.result)[before]}"
        evidence = f"From {start} to {after}, {_moves(precision)}"
        if n < FEWEST:
            return Finding(
                "Too few sentences to tell.",
                f"Only {n} can be scored, and a verdict needs {FEWEST}. {evidence}.",
            )
        near, clusters = effect(precision.removal), 0
        detail = f"{evidence} ({_interval(precision.removal)})"
        if self.clustering:
            clusters = effect(self.clustering.removal)
            detail += f", and {_moves(self.clustering)} ({_effect_name(self.clustering.removal)})"
        detail += "."
        if not any(self._beats_chance(side) for side in (precision.before, precision.after)):
            detail += " Neither precision is clearly above chance."
        if not self.result.settings.n_components:
            detail += " Removal is off at present."
        if near * clusters < 0:
            headline = f"Removal {_EFFECTS[near]} neighbours, but {_EFFECTS[clusters]} clusters."
        elif near:
            return Finding(f"Removal {_EFFECTS[near]}.", detail, "good" if near > 0 else "bad")
        elif clusters:
            headline = f"Removal {_EFFECTS[clusters]} clusters, but not clearly neighbours."
        else:
            headline = "No clear difference."
            detail += f" A change under {NEGLIGIBLE} is too small to matter." * abs(
                precision.removal.sign
            )
        return Finding(headline, detail)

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
            rows.append(
                {
                    "label": labels.names[code],
                    "sentences": int(labels.sizes[code]),
                    "scored": len(own),
                    "chance": float(labels.chance[code]),
                    **{name: float(values[own].mean()) for name, values in each.items()},
                    "change": change.mean,
                    "low": change.low if len(own) >= FEWEST else np.nan,
                    "high": change.high if len(own) >= FEWEST else np.nan,
                    "removal": _effect_name(change) if len(own) >= FEWEST else "too few",
                }
            )
        return rows


def _moves(measure: Measure) -> str:
    before, after = (signed(side.mean(), 3) for side in (measure.before, measure.after))
    return f"{measure.name} goes from {before} to {after}"


def components_finding(measure: Measure) -> str:
    changes, settings = measure.by_components, measure.result.settings
    if not changes:
        what = "A saved fit" if measure.result.uses_saved else f"“{settings.remover.label}”"
        return f"{what} leaves no choice of the number of components."
    if len(measure.labels.queries) < FEWEST:
        return "There are too few sentences to choose a number of components."
    parts = [
        f"removing {listed(map(str, ks), 'or')} {_EFFECTS[sign]}"
        for sign in (1, -1)
        if (ks := [k for k, change in changes.items() if effect(change) == sign])
    ]
    return f"{'; '.join(parts).capitalize() or 'No number tried makes a clear difference'}."


def labels_finding(rows: list[dict[str, Any]]) -> str:
    judged = [row for row in rows if row["removal"] != "too few"]
    if not judged:
        return f"No label has the {FEWEST} scored sentences that a verdict of its own needs."
    parts = []
    for verb in ("helps", "hurts"):
        if names := [row["label"] for row in judged if row["removal"] == verb]:
            parts.append(f"{verb} {quoted(names) if len(names) < 6 else f'{len(names):,} labels'}")
    if not parts:
        return f"Removal neither clearly helps nor hurts any of {counted(len(judged), 'label')}."
    return f"Removal {', and '.join(parts)}. One label in twenty may seem to change by chance."
