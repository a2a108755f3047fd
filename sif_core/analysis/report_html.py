"""A report's data as HTML. Charts are plain SVG, so the page prints and needs no script."""

import math
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import Any

from sif_core.analysis.findings import Finding
from sif_core.analysis.report_svg import band_chart, interval_chart
from sif_core.wording import counted, percent, shortened, signed

MOST_ROWS = 30  # labels in the table, the commonest
Data = dict[str, Any]
_QUESTIONS = {
    "helps": "Does removal help?",
    "identity": "What is c₀ here?",
    "labels": "Syntax or topic?",
    "size": "How large is it?",
    "trust": "Can I trust it?",
}


def answers(data: Data) -> list[tuple[str, str, Finding]]:
    """Each finding's key, the question that it answers, and itself."""
    found = data["findings"]
    return [
        (key, asked, Finding(**found[key])) for key, asked in _QUESTIONS.items() if key in found
    ]


def page(data: Data) -> str:
    return (
        '<!doctype html>\n<html lang="en" class="sif-page"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(_title(data))}</title><body><main>{fragment(data)}</main></body></html>\n"
    )


def fragment(data: Data) -> str:
    css = Path(__file__).with_name("report.css").read_text(encoding="utf-8")
    labels = data["labels"] or {}
    facts = [counted(data["sentences"], "sentence"), counted(data["dimensions"], "dimension")]
    contents = {
        "helps": _helps(labels),
        "identity": _identity(data),
        "labels": _label_directions(labels),
        "size": _spectrum(data["spectrum"]),
        "trust": "",
    }
    body = "".join(
        f"<section><h2>{question}</h2>{found.to_html()}{contents[key]}</section>"
        for key, question, found in answers(data)
    )
    cautions = "".join(Finding("Caution.", text, "bad").to_html() for text in data["cautions"])
    advice = "" if labels else "Give labels to learn whether removal helps. "
    return (
        f'<style>{css}</style><div class="sif-report"><h1>{escape(_title(data))}</h1>'
        f"{_note(' · '.join(facts + data['settings']))}{_figures(data)}{cautions}{body}"
        + _note(
            " ".join([*data["notes"], ""])
            + f"{advice}c₀ is the first singular direction of the embeddings, not centred (Arora, "
            "Liang and Ma, ICLR 2017). Energy is squared length. Made with SIF Explorer."
        )
        + "</div>"
    )


def _title(data: Data) -> str:
    return f"The common component of {data['name'] or 'these embeddings'}"


def _figures(data: Data) -> str:
    def moved(pair: Data) -> str:
        return f"{_number(pair['before'])} → {_number(pair['after'])}"

    share = "undefined" if data["share"] is None else percent(data["share"])
    figures = {"energy along c₀": share, "mean cosine, on removal": moved(data["mean_cosine"])}
    if data["labels"] and data["labels"]["measures"]:
        measure = data["labels"]["measures"][0]
        scores = {row["variant"]: row["score"] for row in measure["variants"]}
        pair = {side: scores[name] for side, name in data["labels"]["compared"].items()}
        figures[f"{measure['name']}, on removal"] = moved(pair)
    cells = (f"<div><b>{value}</b>{escape(name)}</div>" for name, value in figures.items())
    return f'<div class="figures">{"".join(cells)}</div>'


def _helps(labels: Data) -> str:
    parts = [_note(" ".join(labels.get("notes", [])))]
    for measure in labels.get("measures", []):
        rows = [
            (row["name"], _bar(row["score"], 3, row["variant"]), _change(row) if i else "")
            for i, row in enumerate(measure["variants"])
        ]
        rows.append(("chance", _bar(measure["chance"], 3, "average"), ""))
        table = _table(("", "Score", f"Change from the {rows[0][0]}"), rows)
        chart = interval_chart(measure["components"]) + _text(measure["components_finding"])
        parts.append(f"<h3>{escape(measure['name'].capitalize())}</h3>")
        parts.append(_columns(table + _note(measure["method"]), chart))
    if scored := labels.get("rows"):
        variants = [row["variant"] for row in labels["measures"][0]["variants"]]
        cells = [
            (
                _clipped(row["label"], 40),
                f"{row['sentences']:,}",
                *(_number(row[name], 3) for name in ("chance", *variants)),
                _change(row),
                row["removal"],
            )
            for row in scored[:MOST_ROWS]
        ]
        head = (
            "Label",
            "Sentences",
            "Chance",
            labels["measures"][0]["variants"][0]["name"].title(),
            *variants[1:],
            "Change on removal",
            "Removal",
        )
        cut = f" The table has the {MOST_ROWS} commonest of {len(scored):,}; the JSON has all."
        parts.append(f"<h3>Precision for each label</h3>{_table(head, cells)}")
        parts.append(_text(labels["rows_finding"] + cut * (len(scored) > MOST_ROWS)))
        parts.append(_note("Changes are paired, with 95% intervals."))
    return "".join(parts)


def _identity(data: Data) -> str:
    along, parts = data["along"], []
    if words := data["nearest_words"]:
        parts.append(f"<h3>Its nearest words</h3>{_words([w['word'] for w in words])}")
    ends = []
    for end in ("most", "least"):
        rows = [(_sentence(row), _number(row["cosine"])) for row in along[end]]
        table = _table(("Sentence", "Cosine"), rows, "prose")
        ends.append(f"<h3>{end.capitalize()} along c₀</h3>{table}{_words(along[f'{end}_words'])}")
    trends = (
        f"<h3>Does it follow {trend['name']}?</h3>{band_chart(trend)}{_text(trend['finding'])}"
        for trend in data["trends"]
    )
    return "".join([*parts, _columns(*ends), _note(along["finding"]), _columns(*trends)])


def _label_directions(labels: Data) -> str:
    if not (groups := labels.get("c0")):
        return ""
    names = [group["name"] for group in groups]
    angles = [
        (_clipped(a, 30), *(_angle(labels["angles"][a][b]) if a != b else "" for b in names))
        for a in names
    ]
    head = ["Label", "Nearest its c₀", "Words that set it apart"]
    words = [
        [_clipped(g["name"], 30), _words([w for w, _ in g["nearest"]]), _words(g["telling"])]
        for g in groups
    ]
    if not groups[0]["nearest"]:
        head, words = ["Label", "Words that go with its c₀"], [row[::2] for row in words]
    described = _table(head, words, "prose") * any(g["nearest"] or g["telling"] for g in groups)
    table = _table(("", *(name[:14] for name in names)), angles, "angles")
    return f"{described}<h3>Angles between the labels' own c₀</h3>{table}"


def _spectrum(spectrum: Data) -> str:
    rows = [
        (f"c<sub>{i}</sub>", _bar(share, 3, "average" if i else "R"))
        for i, share in enumerate(spectrum["shares"][:5])
    ]
    return _columns(_table(("", "Share of the energy"), rows), _text(spectrum["finding"]))


# Small pieces. Each returns HTML; `_table` and `_columns` also take HTML.


def _number(value: float | None, digits: int = 2, plus: bool = False) -> str:
    return signed(math.nan if value is None else value, digits, plus)


def _change(row: Data) -> str:
    mean, low, high = (_number(row[key], 3, plus=True) for key in ("change", "low", "high"))
    return mean if row["low"] is None else f"{mean} <small>({low} to {high})</small>"


def _bar(value: float, digits: int, colour: str) -> str:
    bar = f'<u><i class="{colour}" style="width:{max(0, value):.1%}"></i></u>'
    return f'<span class="bar">{signed(value, digits)}{bar}</span>'


def _angle(degrees: float) -> str:
    return f'<span style="background:rgba(224,123,18,{degrees / 180:.2f})">{degrees:.0f}°</span>'


def _clipped(text: str, most: int = 140) -> str:
    return escape(shortened(text, most))


def _sentence(row: Data) -> str:
    text = _clipped(row["sentence"] or f"Row {row['position'] + 1}")
    skipped = f" <small>(skipped: {_clipped(row['skipped'], 60)})</small>" * bool(row["skipped"])
    return f"<bdi>{text}</bdi>{skipped}"


def _words(words: Iterable[str]) -> str:
    spans = " ".join(f"<span>{_clipped(word, 30)}</span>" for word in words)
    return f'<div class="words">{spans}</div>'


def _text(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _note(text: str) -> str:
    return f'<p class="note">{escape(text)}</p>' if text else ""


def _columns(*cells: str) -> str:
    return '<div class="columns">' + "".join(f"<div>{cell}</div>" for cell in cells) + "</div>"


def _table(head: Sequence[str], rows: Iterable[Sequence[str]], kind: str = "") -> str:
    top = "".join(f"<th>{escape(title)}</th>" for title in head)
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return (
        f'<div class="wide" tabindex="0"><table class="{kind}"><tr>{top}</tr>{body}</table></div>'
    )
