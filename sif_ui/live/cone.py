"""The numbers for the picture of removal, which `web/cone.js` draws.

Each sentence has a height along c₀ and a radius, its distance from c₀'s axis. Both are exact.
Its bearing around the axis is approximate, as what is left of the sentences has many dimensions.
"""

from typing import Any

import numpy as np

from sif_core.base.caching import cached
from sif_core.base.display import clip
from sif_core.base.inputs import Input, private_input
from sif_core.fast.directions import FactoredMatrix, spectrum
from sif_core.fast.encoded import ROUNDING
from sif_core.fast.magnitude import lengths_of
from sif_core.pipeline.result import EncodedCorpus, Result
from sif_core.pipeline.sampling import sample_rows
from sif_core.pipeline.word_lists import nearest_words
from sif_ui.charts.labels import coloured
from sif_ui.live.attachment import Attachment
from sif_ui.live.scene import NEAREST, numbers
from sif_ui.marks import as_text

MOST_POINTS = 5000
_MOST_REFINED = 60  # With more sentences than this, refining the bearings gains nothing.


def content(
    result: Result,
    rows: np.ndarray | None = None,
    pair: tuple[int, int] | None = None,
    query: str = "",
) -> dict[str, Any]:
    """The cone of some rows, or of a sample. `pair` holds two sentences' numbers, from 1."""
    before, settings = result.without_removal, result.settings
    rows = sample_rows(result.text, MOST_POINTS) if rows is None else rows
    is_pair = pair is not None and all(0 < number <= len(result.corpus) for number in pair)
    chosen = np.unique([number - 1 for number in pair or () if is_pair])
    rows = np.union1d(rows, chosen).astype(int)
    rows = rows[lengths_of(before.embed(rows)) > 0]
    if len(rows) < 2:
        return {"numbers": []}
    cone = (
        _sentences(result.text, rows)
        | _cone(before, rows)
        | {
            "pair": None,
            "a": settings.a if "a" in settings.weigher.uses else None,
            "ofLanguage": result.c0_from == "language",
            "otherRemoval": settings.removal != "project" or settings.n_components > 1,
        }
    )
    if np.isin(chosen, rows).sum() == 2:
        _, _, units = _parts(before, before.embed(chosen))
        cone["pair"] = {"numbers": pair, "cosine": float(np.clip(units[0] @ units[1], -1, 1))}
    if query:
        cone["query"] = _query(before, rows, private_input(query))
    return cone


@cached
def _query(result: Result, rows: np.ndarray, query: Input[str]) -> dict[str, Any] | None:
    """It stands at the bearing that agrees best with its cosines to the sentences."""
    if not (x := result.embed_text([query.value])).any():
        return None
    (height,), (radius,), (unit,) = _parts(result, x)
    cosines, bearings = (
        _parts(result, result.embed(rows))[2] @ unit,
        _cone(result, rows)["bearings"],
    )
    bearing = np.arctan2(cosines @ np.sin(bearings), cosines @ np.cos(bearings))
    place = {"height": float(height), "radius": float(radius), "bearing": float(bearing)}
    return place | {"text": as_text(result, query.value, 60)}


@cached
def _cone(result: Result, rows: np.ndarray) -> dict[str, Any]:
    heights, radii, units = _parts(result, result.embed(rows))
    nearest = nearest_words(result, NEAREST) if result.source.has_words else []
    return {
        "heights": heights,
        "radii": radii,
        "bearings": _bearings(units),
        "means": _mean_cosines(heights, radii, units, _labels(result.text, rows)),
        "nearest": [clip(word, 30) for word, _ in nearest],
    }


@cached
def _labels(text: EncodedCorpus, rows: np.ndarray) -> list[str]:
    return [clip(text.corpus.labels[i], 40) if text.corpus.labels else "" for i in rows]


@cached
def _sentences(text: EncodedCorpus, rows: np.ndarray) -> dict[str, Any]:
    texts = [clip(text.corpus.sentences[i], 140) for i in rows]
    return {
        "numbers": (rows + 1).tolist(),
        "total": len(text.corpus),
        "attached": Attachment.of(texts=texts, labels=_labels(text, rows)),
        "topics": [clip(label, 40) for label in coloured(text)],
    }


def _parts(result: Result, x: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each row's height, its radius, and the direction of what is left of it (zero if nothing)."""
    c0 = result.fit.c0.astype(x.dtype)
    heights = x @ c0
    rests = x - np.outer(heights, c0)
    radii = lengths_of(rests)
    radii[radii <= ROUNDING * lengths_of(x)] = 0
    rests /= np.where(radii, radii, np.inf)[:, None]
    return heights, radii, rests


def _bearings(units: np.ndarray) -> np.ndarray:
    """Start from the first two singular directions. Then descend on Σ (cos(φᵢ − φⱼ) − cosᵢⱼ)²."""
    n = len(units)
    axes = spectrum(FactoredMatrix([units], None, units.mean(axis=0), n, np.float32), 2).directions
    x, y = axes.astype(units.dtype) @ units.T
    bearings = np.arctan2(y, x) + 0.01 * np.sin(np.arange(n))  # Equal bearings could never part.
    if n <= _MOST_REFINED:
        cosines = units @ units.T
        for _ in range(200):
            apart = bearings[:, None] - bearings
            bearings += ((np.cos(apart) - cosines) * np.sin(apart)).mean(axis=1)
    return bearings


def _mean_cosines(
    heights: np.ndarray, radii: np.ndarray, units: np.ndarray, labels: list[str]
) -> list[dict[str, Any]]:
    """For each percent removed, the mean cosine's part `along` c₀ and the `rest` of it.

    The means are within labels and across them, if there are pairs of both kinds; or else of all.
    """
    kept = np.linspace(1, 0, 101, dtype=heights.dtype)[:, None] * heights
    lengths = np.sqrt(kept**2 + radii**2)
    lengths[lengths == 0] = np.inf
    along, across = kept / lengths, radii / lengths

    def sums(group: np.ndarray | slice) -> np.ndarray:
        """Over a group's pairs, by Σᵢ≠ⱼ xᵢ·xⱼ = ‖Σ xᵢ‖² − Σ ‖xᵢ‖²: both parts, and the count."""
        up, out = along[:, group], across[:, group]
        first = up.sum(axis=1) ** 2 - (up**2).sum(axis=1)
        second = ((out @ units[group]) ** 2).sum(axis=1) - (out**2).sum(axis=1)
        return np.array([first, second, np.full(101, up.shape[1] * (up.shape[1] - 1))])

    named, every = np.array(labels), sums(slice(None))
    groups = (np.flatnonzero(named == label) for label in sorted(set(labels) - {""}))
    same = sum((sums(group) for group in groups), np.zeros_like(every))
    by_label = 0 < same[2, 0] < every[2, 0]
    kinds = {"same": same, "different": every - same} if by_label else {"all": every}
    return [
        {"kind": kind, "along": numbers(first / count), "rest": numbers(second / count)}
        for kind, (first, second, count) in kinds.items()
    ]
