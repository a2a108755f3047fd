"""The whole analysis of a result: as JSON, as DataFrames and as one HTML page."""

import copy
import math
import textwrap
from typing import TYPE_CHECKING, Any

import numpy as np

from sif_core import word_lists
from sif_core.analysis import benefit, describe, groups, portrait, report_html, trust
from sif_core.analysis.findings import Finding
from sif_core.analysis.measures import Measure
from sif_core.cautions import find_cautions
from sif_core.errors import SIFError
from sif_core.pipeline import Result
from sif_core.text.marks import stretches

if TYPE_CHECKING:
    import pandas as pd

MOST_ANGLES = 50  # labels, the commonest
_ENDS = 5  # sentences listed at each end of c₀


class Report:
    """What c₀ is in some embeddings and, given labels, whether removing it helps.

    It holds numbers and text only. A table that does not apply is an empty DataFrame.
    """

    def __init__(self, result: Result) -> None:
        if not result.encoded.n_usable:
            raise SIFError("No sentence has a vector, so there is nothing to report on.")
        self._data = _plain(_gather(result))

    def to_dict(self) -> dict[str, Any]:
        """Everything, in JSON's types. An undefined number is None."""
        return copy.deepcopy(self._data)

    def to_html(self) -> str:
        """One page that needs no script and no network."""
        return report_html.page(self._data)

    def _repr_html_(self) -> str:
        return report_html.fragment(self._data)

    def __repr__(self) -> str:
        findings = (f"{asked} {found}" for _, asked, found in report_html.answers(self._data))
        lines = [*findings, *(f"Caution: {text}" for text in self._data["cautions"])]
        return "\n".join(textwrap.fill(line, 96, subsequent_indent="  ") for line in lines)

    @property
    def scores(self) -> "pd.DataFrame":
        """Each variant's score, and its change from the plain average's with a 95% interval."""
        return self._by_measure("variants", ["measure", "variant"]).drop(
            columns="name", errors="ignore"
        )

    @property
    def components(self) -> "pd.DataFrame":
        """The change in each score from no removal, by the number of components removed."""
        return self._by_measure("components", ["measure", "components"])

    @property
    def labels(self) -> "pd.DataFrame":
        """Each label's precision under each variant, and what removal does to it."""
        return _frame(self._labels.get("rows", []), "label")

    @property
    def angles(self) -> "pd.DataFrame":
        """Degrees between the labels' own c₀."""
        angles = self._labels.get("angles", {})
        return _frame(list(angles.values())).set_axis(list(angles))

    @property
    def words(self) -> "pd.DataFrame":
        """The words nearest c₀, if there are word vectors."""
        return _frame(self._data["nearest_words"], "word")

    @property
    def sentences(self) -> "pd.DataFrame":
        """The sentences most and least along c₀, by their position from 0."""
        return _frame(self._data["along"]["most"] + self._data["along"]["least"][::-1], "position")

    @property
    def _labels(self) -> dict[str, Any]:
        return self._data["labels"] or {}

    def _by_measure(self, table: str, index: list[str]) -> "pd.DataFrame":
        measures = self._labels.get("measures", [])
        return _frame([{"measure": m["name"], **row} for m in measures for row in m[table]], index)


def _frame(rows: list[dict[str, Any]], index: str | list[str] | None = None) -> "pd.DataFrame":
    import pandas as pd

    frame = pd.DataFrame(rows)
    return frame.set_index(index) if rows and index else frame


def _gather(result: Result) -> dict[str, Any]:
    size, components = portrait.size(result), portrait.components(result)
    findings = {
        "size": portrait.size_finding(result),
        "identity": portrait.identity(result),
        "trust": trust.trust(result),
    }
    labels = _labels(result, findings) if any(result.corpus.labels or ()) else None
    nearest = word_lists.nearest_words(result, 10) if result.source.has_words else []
    return {
        "name": result.inputs.sentences.label or result.corpus.name,
        "settings": describe.describe(result.with_removal),
        "sentences": len(result.corpus),
        "usable": result.encoded.n_usable,
        "dimensions": result.source.dimensions,
        "share": size.share,
        "mean_cosine": {"before": size.before, "after": size.after},
        "cautions": [each.text for each in find_cautions(result.with_removal) if not each.minor],
        "notes": [
            *result.corpus.notes,
            *(c.text for c in find_cautions(result.with_removal) if c.minor),
        ],
        "findings": {name: finding._asdict() for name, finding in findings.items()},
        "spectrum": {"shares": components.shares, "finding": components.finding},
        "nearest_words": [{"word": word, "cosine": cosine} for word, cosine in nearest],
        "along": _along(result),
        "look_alikes": portrait.look_alikes(result),
        "trends": [
            {
                "name": driver.name,
                "axis": driver.axis,
                "spearman": driver.trend.rho,
                "centres": driver.trend.centres,
                "quartiles": driver.trend.quartiles,
                "finding": driver.finding,
            }
            for driver in portrait.drivers(result)
        ],
        "labels": labels,
    }


def _along(result: Result) -> dict[str, Any]:
    found, texts = portrait.along(result, result.fit.c0), result.corpus.sentences

    def listed(row: int, cosine: float) -> dict[str, Any]:
        text = texts[row] if len(texts[row]) <= 300 else texts[row][:300].rsplit(" ", 1)[0]
        pieces = stretches(text, result.vectors) if result.source.has_words else []
        skipped = ", ".join(dict.fromkeys(piece for piece, is_skipped in pieces if is_skipped))
        return {"position": row, "sentence": text, "cosine": cosine, "skipped": skipped}

    most, least = ([listed(*each) for each in end] for end in found.ends(_ENDS))
    return {
        "most": most,
        "least": least,
        "most_words": [keyword.word for keyword in found.most],
        "least_words": [keyword.word for keyword in found.least],
        "finding": found.finding,
    }


def _labels(result: Result, findings: dict[str, Finding]) -> dict[str, Any]:
    """The part that needs labels. Its verdicts are added to `findings`."""
    labelled, compared = benefit.labels_of(result), groups.by_label(result)
    found: dict[str, Any] = {
        "count": len(labelled.names),
        "precision_at_10": {"before": None, "after": None},
        "angles": groups.label_angles(result, MOST_ANGLES),
        "c0": [vars(group) for group in compared.groups] if compared else [],
        "notes": labelled.notes,
        "measures": [],
        "rows": [],
    }
    if compared:
        findings["labels"] = compared.finding
    if labelled.obstacle:
        findings["helps"] = Finding("These labels cannot tell.", labelled.obstacle)
        return found
    scored = benefit.Benefit(result)
    sides, rows = {"before": result.without_removal, "after": result.with_removal}, scored.rows()
    findings["helps"] = scored.verdict
    return found | {
        "precision_at_10": {name: scored.precision.hits(r).mean() for name, r in sides.items()},
        "compared": scored.compared,
        "notes": scored.notes,
        "measures": [_measure(measure) for measure in scored.measures],
        "rows": rows,
        "rows_finding": benefit.labels_finding(rows),
    }


def _measure(measure: Measure) -> dict[str, Any]:
    def change(of: tuple[float, ...]) -> dict[str, float]:
        return dict(zip(("change", "low", "high"), of, strict=True))

    variants, names = measure.variants.items(), benefit.variant_names(measure.result)
    return {
        "name": measure.name,
        "method": measure.method,
        "chance": measure.chance,
        "removal": change(measure.removal),
        "variants": [
            {"variant": v, "name": names[v], "score": s, **change(c)} for v, (s, c) in variants
        ],
        "components": [{"components": k, **change(c)} for k, c in measure.by_components.items()],
        "components_finding": benefit.components_finding(measure),
    }


def _plain(value: Any) -> Any:
    """Python's own types, with None for NaN."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and math.isnan(value) else value
