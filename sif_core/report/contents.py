"""What a report holds: its numbers and text, and the charts under each question."""

import math
from collections import defaultdict
from typing import Any

import numpy as np

from sif_core.analysis import benefit, c0_summary, describe, groups, identity, trust
from sif_core.analysis.decision import decide
from sif_core.analysis.describe import joined, summary
from sif_core.analysis.labels import labels_of
from sif_core.analysis.lenses import Lenses, lenses
from sif_core.analysis.measures import Measure
from sif_core.analysis.search import Search
from sif_core.base.findings import Finding
from sif_core.pipeline.cautions import find_cautions
from sif_core.pipeline.result import Result
from sif_core.report import evidence
from sif_core.report.charts.chart import Chart
from sif_core.report.lens_charts import lens_charts
from sif_core.text.marks import stretches

QUESTIONS = {
    "decision": "What should I use?",
    "search": "Does removal help search?",
    "threshold": "Which threshold?",
    "helps": "Does removal help?",
    "identity": "What is c₀ here?",
    "labels": "Syntax or topic?",
    "size": "How large is it?",
    "trust": "Can I trust it?",
}
_LISTED = 5  # rows in each list of examples
Data = dict[str, Any]
Charts = dict[str, list[Chart]]  # by the key of their question


def gather(result: Result, search: Search | None) -> tuple[Data, Charts]:
    """The data is in JSON's types."""
    charts: Charts = defaultdict(list)
    return _plain(_gather(result, search, charts)), dict(charts)


def _gather(result: Result, search: Search | None, charts: Charts) -> Data:
    size, components = c0_summary.size(result), c0_summary.components(result)
    findings = {
        "size": c0_summary.size_findings(result),
        "identity": identity.identity(result),
        "trust": trust.trust(result),
    }
    labels = _labels(result, findings, charts, search) if any(result.corpus.labels or ()) else None
    if search:
        findings["search"] = search.verdict()
        if decision := decide(search):
            findings["decision"] = [decision.advice()]
        if not (search.obstacle or search.is_at_chance):
            findings["threshold"] = [search.threshold_finding()]
        # A second verdict, on the documents alone, could only contradict that on their search.
        findings.pop("helps", None)
        charts.pop("helps", None)
    seen = lenses(result)
    drivers = [] if seen.tokens else c0_summary.drivers(result)  # Tokens say more than these do.
    charts["lenses"] = lens_charts(seen)
    charts["identity"] = evidence.drivers(result) if drivers else []
    charts["size"] = [evidence.spectrum(result), *evidence.samples(result)]
    charts["trust"] = evidence.stability(result)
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
        "nearest_words": seen.words[: min(10, len(seen.words) // 2)],
        **_lenses(seen),
        "along": _along(result),
        "trends": [
            {
                "name": driver.name,
                "axis": driver.axis,
                "spearman": driver.trend.rho,
                "centres": driver.trend.centres,
                "quartiles": driver.trend.quartiles,
                "finding": joined(driver.findings),
            }
            for driver in drivers
        ],
        "labels": labels,
        "versus": None,
        **(_search(search) if search and not search.obstacle else {}),
    }


def _lenses(seen: Lenses) -> Data:
    largest = np.argsort(-np.array(seen.coordinates), kind="stable")[:10]
    about = (identity.about_coordinates, identity.about_head, identity.about_layers)
    return {
        "coordinates": [{"index": at, "share": seen.coordinates[at]} for at in largest],
        "tokens": seen.tokens and [{k: v for k, v in t.items() if k != "p"} for t in seen.tokens],
        "layers": seen.layers,
        "head": seen.head and {key: x for key, x in seen.head.items() if key != "typical"},
        "other_text": seen.other_text and {k: seen.other_text[k] for k in ("name", "degrees")},
        "lenses": {
            "finding": joined(finding for each in about for finding in each(seen)),
            "missing": joined(identity.about_missing(seen)),
        },
    }


def _along(result: Result) -> Data:
    found, texts = c0_summary.along(result, result.fit.c0), result.corpus.sentences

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


def _labels(
    result: Result, findings: dict[str, list[Finding]], charts: Charts, search: Search | None
) -> Data:
    """The part that needs labels. It adds to `findings` and to `charts`."""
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
        charts["helps"] = [evidence.variants(measure) for measure in scored.measures]
        for measure in () if search else scored.measures:
            charts["helps"] += evidence.by_components(measure)
    parts = groups.by_label(result, also=benefit.labels_with_effect(found["rows"], -1))
    described, angles = groups.compare(result, parts)
    if described:
        findings["labels"] = groups.verdict(result, parts)
        charts["labels"] = [evidence.angles(described, angles, len(labelled.names))]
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
        "search": {key: {"before": old[key], "after": new[key]} for key in old}
        | {"queries": search.judgements.counts},
        "search_details": {
            "variants": search.rows(),
            "sides": joined(search.about_sides()),
            "outcomes": {name: search.ranking(name).outcomes() for name in search.names},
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
