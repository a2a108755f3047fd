"""The whole analysis of a result: as JSON, as DataFrames and as one HTML page."""

import copy
import math
import textwrap
from typing import TYPE_CHECKING, Any

import numpy as np

from sif_core.analysis import benefit, describe, groups, portrait, report_html, trust
from sif_core.analysis.describe import joined, summary
from sif_core.analysis.labels import labels_of
from sif_core.analysis.measures import Measure
from sif_core.analysis.search import Search
from sif_core.cautions import find_cautions
from sif_core.errors import SIFError
from sif_core.findings import Finding
from sif_core.pipeline import Result, Text
from sif_core.text.marks import stretches
from sif_core.word_lists import nearest_words

if TYPE_CHECKING:
    import pandas as pd

_LISTED = 5  # rows in each list of examples
Data = dict[str, Any]


class Report:
    """What c₀ is in some embeddings and, given labels or queries, whether removing it helps.

    It holds numbers and text only. A table that does not apply is an empty DataFrame.
    """

    def __init__(self, result: Result, queries: Text | None = None) -> None:
        if not result.encoded.n_usable:
            raise SIFError("No sentence has a vector, so there is nothing to report on.")
        self._data = _plain(_gather(result, Search(result, queries) if queries else None))

    def to_dict(self) -> Data:
        """Everything, in JSON's types. An undefined number is None."""
        return copy.deepcopy(self._data)

    def to_html(self) -> str:
        """One page that needs no script and no network."""
        return report_html.render("page.html", self._data)

    def _repr_html_(self) -> str:
        return report_html.render("report.html", self._data)

    def __repr__(self) -> str:
        found = self._data["findings"]
        lines = [
            f"{question} {found[key]['headline']} {found[key]['detail']}"
            for key, question in report_html.QUESTIONS.items()
            if key in found
        ]
        lines += [f"Caution: {text}" for text in self._data["cautions"]]
        return "\n".join(textwrap.fill(line, 96, subsequent_indent="  ") for line in lines)

    @property
    def search(self) -> "pd.DataFrame":
        """Each variant's four figures for search, and the changes with their 95% intervals."""
        return _frame(self._data.get("search_details", {}).get("variants", []), "variant")

    @property
    def scores(self) -> "pd.DataFrame":
        """Each variant's score, and its change from the plain average's with a 95% interval."""
        frame = self._by_measure("variants", ["measure", "variant"])
        return frame.drop(columns="name", errors="ignore")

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
    def _labels(self) -> Data:
        return self._data["labels"] or {}

    def _by_measure(self, table: str, index: list[str]) -> "pd.DataFrame":
        measures = self._labels.get("measures", [])
        return _frame([{"measure": m["name"], **row} for m in measures for row in m[table]], index)


def _frame(rows: list[Data], index: str | list[str] | None = None) -> "pd.DataFrame":
    import pandas as pd

    frame = pd.DataFrame([{k: math.nan if v is None else v for k, v in r.items()} for r in rows])
    return frame.set_index(index) if rows and index else frame


def _gather(result: Result, search: Search | None) -> Data:
    size, components = portrait.size(result), portrait.components(result)
    findings = {
        "size": portrait.size_findings(result),
        "identity": portrait.identity(result),
        "trust": trust.trust(result),
    }
    labels = _labels(result, findings, search) if any(result.corpus.labels or ()) else None
    if search:
        findings["search"] = search.verdict()
        findings |= {} if search.obstacle else {"threshold": [search.threshold_finding()]}
        if labels_of(result.text).obstacle:  # Ids as labels are right for a search.
            del findings["helps"]
    nearest = nearest_words(result, 10) if result.source.has_words else []
    cautions = find_cautions(result.with_removal)
    return {
        "name": result.inputs.sentences.label or result.corpus.name,
        "settings": describe.describe(result.with_removal),
        "sentences": len(result.corpus),
        "usable": result.encoded.n_usable,
        "dimensions": result.source.dimensions,
        "share": size.share,
        "mean_cosine": {"before": size.before, "after": size.after},
        "cautions": [each.text for each in cautions if not each.minor],
        "notes": [*result.corpus.notes, *(each.text for each in cautions if each.minor)],
        "findings": {name: summary(found) for name, found in findings.items()},
        "spectrum": {"shares": components.shares, "finding": str(components.finding)},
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
                "finding": joined(driver.findings),
            }
            for driver in portrait.drivers(result)
        ],
        "labels": labels,
        **(_search(search) if search and not search.obstacle else {}),
    }


def _along(result: Result) -> Data:
    found, texts = portrait.along(result, result.fit.c0), result.corpus.sentences

    def entry(row: int, cosine: float) -> Data:
        text = texts[row] if len(texts[row]) <= 300 else texts[row][:300].rsplit(" ", 1)[0]
        pieces = stretches(text, result.vectors) if result.source.has_words else []
        skipped = ", ".join(dict.fromkeys(piece for piece, is_skipped in pieces if is_skipped))
        return {"position": row, "sentence": text, "cosine": cosine, "skipped": skipped}

    most, least = ([entry(*each) for each in end] for end in found.ends(_LISTED))
    return {
        "most": most,
        "least": least,
        "most_words": [keyword.word for keyword in found.most],
        "least_words": [keyword.word for keyword in found.least],
        "finding": str(found.finding),
    }


def _labels(result: Result, findings: dict[str, list[Finding]], search: Search | None) -> Data:
    """The part that needs labels. Its verdicts are added to `findings`."""
    labelled = labels_of(result.text)
    found: Data = {
        "count": len(labelled.names),
        "precision_at_10": {"before": None, "after": None},
        "notes": labelled.notes,
        "measures": [],
        "rows": [],
    }
    if obstacle := benefit.obstacle(result):
        findings["helps"] = obstacle
    else:
        scored = benefit.Benefit(result)
        sides = {"before": result.without_removal, "after": result.with_removal}
        findings["helps"], rows = scored.verdict(), scored.rows()
        found |= {
            "precision_at_10": {name: scored.precision.hits(r).mean() for name, r in sides.items()},
            "compared": scored.compared,
            "notes": scored.notes,
            "measures": [
                _measure(measure, with_components=not search) for measure in scored.measures
            ],
            "rows": rows,
            "rows_finding": joined(benefit.labels_findings(rows)),
        }
    parts = groups.by_label(result, also=benefit.labels_with_effect(found["rows"], -1))
    described, angles = groups.compare(result, parts)
    if described:
        findings["labels"] = groups.verdict(result, parts)
    names = [group.name for group in described[: groups.DESCRIBED]]
    return found | {
        "angles": {name: dict(zip(names, angles[i], strict=False)) for i, name in enumerate(names)},
        "c0": [vars(group) for group in described],
    }


def _measure(measure: Measure, with_components: bool) -> Data:
    """The best number of components for the documents alone would mislead beside a search."""
    components = measure.by_components if with_components else {}
    names = benefit.variant_names(measure.result)
    return {
        "name": measure.name,
        "method": measure.method,
        "chance": measure.chance,
        "removal": measure.removal.as_row(),
        "variants": [
            {"variant": variant, "name": names[variant], "score": score, **change.as_row()}
            for variant, (score, change) in measure.variants.items()
        ],
        "components": [{"components": k, **c.as_row()} for k, c in components.items()],
        "components_finding": joined(benefit.components_findings(measure))
        if with_components
        else "",
    }


def _search(search: Search) -> Data:
    old, new = search.ranking("before").figures(), search.ranking("after").figures()
    return {
        "search": {key: {"before": old[key], "after": new[key]} for key in old},
        "search_details": {
            "variants": search.rows(),
            "alternatives": joined(search.alternatives()),
            "notes": search.notes,
        },
    }


def _plain(value: Any) -> Any:
    """Convert to Python's own types, with None for NaN."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and math.isnan(value) else value
