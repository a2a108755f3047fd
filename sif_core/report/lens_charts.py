"""The charts of some `Lenses`. The page, the report and the stored study share them."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from sif_core.analysis import identity, tables
from sif_core.analysis.describe import joined
from sif_core.analysis.lenses import Lenses, Row
from sif_core.base.display import component_name
from sif_core.base.findings import fill
from sif_core.base.wording import shortened
from sif_core.report import evidence
from sif_core.report.charts import lens_figures, style
from sif_core.report.charts.chart import Chart
from sif_core.report.charts.word_bars import Bars

_HEAD_REMARK = (
    "Over {sentences} sentences, r is {r_before:signed} before, and {r_after:signed} after."
)


def lens_rows(found: Lenses) -> list[list[Chart]]:
    """The charts, in rows of one or two."""
    name = component_name(found.component)
    words, tokens, coordinates, sentences, layers, head = (
        list(part(found, name))
        for part in (_words, _tokens, _coordinates, _sentences, _layers, _head)
    )
    first = [tokens + coordinates, sentences] if tokens else [words, coordinates + sentences]
    return [row for row in (*first, layers, head) if row]


def lens_charts(found: Lenses) -> list[Chart]:
    return [chart for row in lens_rows(found) for chart in row]


def _degrees(rows: Sequence[Row]) -> np.ndarray:
    return np.degrees(np.arccos(np.array([row["cosine"] for row in rows], dtype=float)))


def _column(rows: Sequence[Row], key: str) -> list:
    return [row[key] for row in rows]


def _sample_note(found: Lenses) -> str:
    return f" This uses a random {found.studied:,} sentences." if found.studied else ""


def _words(found: Lenses, name: str) -> Iterator[Chart]:
    if not (ranked := [(row["word"], row["cosine"]) for row in found.words]):
        return
    half, column = len(ranked) // 2, f"cosine to {name}"
    low = -1 if ranked[half][1] < 0 else 0
    near, far = Bars(style.C0, low=low), Bars(style.BEFORE, low=low)
    yield evidence.words("nearest", f"Nearest to {name}", ranked[:half], column, near)
    yield evidence.words("farthest", f"Farthest from {name}", ranked[half:], column, far)


def _tokens(found: Lenses, name: str) -> Iterator[Chart]:
    if not (rows := found.tokens):
        return
    columns: dict[str, Any] = {f"angle to {name}": _degrees(rows)}
    columns |= {key: _column(rows, key) for key in ("cosine", "count", "kind")}
    table = tables.table("token", _column(rows, "token"), columns)
    nearest = 6 if found.component else 9
    draw = partial(lens_figures.tokens, nearest=nearest, farthest=12 - nearest)
    note = (
        f"Each angle is that of a token's mean cosine, over its {min(columns['count'])} or more "
        f"uses.{_sample_note(found)}"
    )
    title = f"The tokens nearest to {name}, and farthest"
    yield Chart(
        "nearest-tokens", title, table, draw, joined(identity.about_tokens(found)), note, "x"
    )


def _sentences(found: Lenses, name: str) -> Iterator[Chart]:
    rows = found.sentences
    if np.isnan(degrees := _degrees(rows)).all():
        return
    columns = {"token": _column(rows, "token"), f"angle to {name}": degrees}
    table = tables.table("sentence", _column(rows, "sentence"), columns)
    title = f"Each {'word' if found.words else 'token'}'s angle to {name}"
    yield Chart("token-angles", title, table, lens_figures.coloured_tokens)


def _coordinates(found: Lenses, name: str) -> Iterator[Chart]:
    shares = {f"share of {name}": found.coordinates}
    table = tables.table("coordinate", range(len(found.coordinates)), shares)
    remark = joined(identity.about_coordinates(found))
    yield Chart(
        "coordinates",
        f"The coordinates of {name}",
        table,
        lens_figures.coordinates,
        remark,
        scale="y",
    )


def _layers(found: Lenses, name: str) -> Iterator[Chart]:
    if not (rows := found.layers):
        return
    share, numbers = f"{name}'s share of the energy", _column(rows, "layer")
    columns = {share: _column(rows, "share")}
    columns["largest coordinate"] = _column(rows, "largest_coordinate")
    columns["that coordinate's share"] = _column(rows, "its_share")
    draw = partial(lens_figures.layers, chosen=found.layer)
    note = f"Each layer has its own {name}, of plain means of token states.{_sample_note(found)}"
    yield Chart(
        "layers",
        f"{name} in each layer",
        tables.table("layer", numbers, columns),
        partial(draw, looks={share: style.C0}, title="share of the energy", form=".1%"),
        joined(identity.about_layers(found)),
        note,
        scale="y",
    )
    if remark := joined(identity.about_layer_scores(found)):
        looks = {"before removal": style.BEFORE, "after removal": style.AFTER}
        scores = {side: _column(rows, f"precision_{side.split()[0]}") for side in looks}
        yield Chart(
            "layer-scores",
            f"Does removing {name} help in each layer?",
            tables.table("layer", numbers, scores),
            partial(draw, looks=looks, title="precision", form=".2f"),
            remark,
            "Precision is the share of a sentence's nearest neighbours that have its label.",
            scale="y",
        )


def _head(found: Lenses, name: str) -> Iterator[Chart]:
    if not (head := found.head):
        return
    inputs = {f"{name} alone": "r", "random directions": "r_random"}
    inputs |= {"sentences": "r_before", f"without {name}": "r_after"}
    r = {"r of the logits with log p(w)": [head[key] for key in inputs.values()]}
    yield Chart(
        "head",
        f"What does the model's head read in {name}?",
        tables.table("given to the head", list(inputs), r),
        lens_figures.head_correlations,
        joined(identity.about_head(found)),
    )
    typical = head["typical"]
    logits = {f"logit {side} removal": typical[side] for side in ("before", "after")}
    yield Chart(
        "logits",
        f"A sentence's logits, with and without {name}",
        tables.table("word", typical["words"], {"p(w)": typical["p"], **logits}),
        lens_figures.head,
        fill(_HEAD_REMARK, **head)
        + f" This is a typical one: “{shortened(typical['sentence'], 70)}”",
        f"Each r is over {len(typical['words']):,} common words that are one token each. Some of "
        "the rarer ones are not drawn.",
    )
