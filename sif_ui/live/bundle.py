"""All that the browser needs to run the method itself: words, vectors, sentences and fits.

The browser fits c₀ on the sentences that it holds. A c₀ from anywhere else (the language, a larger
corpus, a saved fit) is fitted here, for each stop of the slider.
"""

import base64
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from sif_core.analysis import describe
from sif_core.fit import Fit
from sif_core.method.settings import FEW_SENTENCES
from sif_core.method.similarity import cosines, top
from sif_core.pipeline import Result
from sif_core.text.tokens import tokenize
from sif_core.word_lists import displayable_rows
from sif_ui.live import scene
from sif_ui.state.settings import A_STOPS, BEST_A
from sif_ui.state.window import MOST_SHOWN
from sif_ui.text import clip

Bundle = dict[str, Any]

MOST_SENTENCES = 200  # that the browser fits while a is dragged
REMOVALS = ("project", "piecewise", "abtt")  # those of web/method.js


def carried(result: Result, shown: np.ndarray) -> np.ndarray:
    """The positions of the sentences that the browser gets: all of them, or those on screen."""
    everything = len(result.corpus) <= MOST_SENTENCES
    return np.arange(len(result.corpus)) if everything else np.sort(shown)


def own_source(result: Result) -> str:
    """The result's source of c₀, as the browser names it."""
    if result.inputs.saved:
        return "saved"
    if len(result.corpus) > MOST_SENTENCES:
        return "corpus" if result.c0_from == "sentences" else "language"
    return result.settings.c0_from


def own_weighting(result: Result) -> str:
    """The browser computes "sif" from p(w) and a. Any other weights are carried as they are."""
    return "saved" if result.inputs.saved else result.settings.weighting


def stops_of(result: Result) -> list[float]:
    return sorted({*A_STOPS, result.settings.a})


def for_dragging(result: Result, shown: np.ndarray) -> Bundle:
    """Nobody types here, so it holds only the sentences' words and those that come near c₀."""
    stops = stops_of(result)
    c0s = np.array([result.with_settings(a=a).fit.c0 for a in stops])
    scores = cosines(c0s, result.vectors.matrix[displayable_rows(result)])
    near = [displayable_rows(result)[top(row, 2 * scene.NEAREST)] for row in scores]
    source = own_source(result)
    fitted = {"auto": result.c0_from}.get(source, source)
    # With 16 bits, the digits are those of the other views. Very long sentences make do with 8.
    bits = 16 if len(result.text.counts.take(carried(result, shown)).rows) < 4000 else 8
    return pack(result, shown, np.concatenate(near), stops, {fitted} - {"sentences"}, bits)


def pack(
    result: Result,
    shown: np.ndarray,
    words: np.ndarray,
    stops: list[float],
    sources: Iterable[str],
    bits: int,
) -> Bundle:
    """It holds the rows `words` and the sentences' own. `sources` are those of c₀ to fit here."""
    positions, weighting = carried(result, shown), own_weighting(result)
    rows = np.union1d(words, result.text.counts.take(positions).rows)
    sif, removing = result.with_settings(weighting="sif"), result.with_removal
    variants = {"sif": sif} | {weighting: result}
    return {
        "table": _table(result, rows, np.isin(rows, displayable_rows(result)), bits),
        "sentences": _sentences(result, positions, rows),
        "total": len(result.corpus),
        "stops": stops,
        "bestA": BEST_A,
        "weighting": {
            "code": weighting,
            "label": "The saved fit" if result.inputs.saved else result.settings.weigher.label,
            "weights": None if weighting == "sif" else _floats(result.weights[rows]),
        },
        "removal": {
            "code": result.settings.removal,
            "components": removing.settings.n_components,
            "label": _switch_label(removing),
        },
        "fits": {source: _fits(removing, source, stops) for source in sources},
        "titles": {
            code: [describe.title(each.without_removal), describe.title(each.with_removal)]
            for code, each in variants.items()
        }
        | {"c0": [scene.c0_title(result.without_removal), scene.c0_title(removing)]},
        "fewSentences": FEW_SENTENCES,
        "most": {
            "sentences": MOST_SENTENCES,
            "shown": MOST_SHOWN,
            "characters": scene.MOST_CHARACTERS,
            "bars": scene.MOST_BARS,
            "terms": scene.MOST_TERMS,
            "nearest": scene.NEAREST,
        },
    }


def _switch_label(result: Result) -> str:
    settings = result.settings
    what = "c₀" if settings.n_components == 1 else f"{settings.n_components} components"
    return f"Remove {what}" if settings.removal == "project" else settings.remover.label


def _table(result: Result, rows: np.ndarray, listed: np.ndarray, bits: int) -> Bundle:
    """Integers, with a scale for each column and a power of two for each row.

    The built-in table is stored with such columns, so it loses nothing.
    """
    vectors, most = result.vectors, 2 ** (bits - 1) - 1
    matrix, head = vectors.matrix[rows], vectors.matrix[:60_000]
    columns = np.maximum(head.max(axis=0), -head.min(axis=0)) / 127
    columns[columns == 0] = 1
    matrix /= columns
    longest = np.maximum(np.abs(matrix).max(axis=1), 1e-30)
    scales = 2 ** np.ceil(np.log2(longest / most) - 1e-4)
    codes = np.rint(matrix / scales[:, None]).clip(-most, most).astype(f"<i{bits // 8}")
    return {
        "words": [vectors.spellings[row] for row in rows],
        "language": vectors.language,
        "dotless": vectors.fold("I") != "i",
        "bits": bits,
        "codes": base64.b64encode(codes.tobytes()).decode(),
        "rowScales": _floats(scales),
        "columnScales": _floats(columns),
        "norms": _floats(vectors.norms[rows] * listed),
        "p": _floats(result.p[rows]),
    }


def _sentences(result: Result, positions: np.ndarray, rows: np.ndarray) -> list[Bundle]:
    """Each sentence with its distinct words as [row in the bundle or unknown token, count]."""
    place = {row: at for at, row in enumerate(rows.tolist())}
    vectors, found = result.vectors, []
    for position, named in zip(positions, scene.sentences(result, positions), strict=True):
        tally: dict[int | str, int] = {}
        for token, count in Counter(tokenize(result.corpus.sentences[position], vectors)).items():
            row = vectors.find(token)
            word = clip(token.lower(), 30) if row is None else place[row]
            tally[word] = tally.get(word, 0) + count
        found.append(named | {"words": list(tally.items())})
    return found


def _fits(result: Result, source: str, stops: Sequence[float]) -> Bundle:
    if source != "saved":
        result = result.with_settings(c0_from="language" if source == "language" else "sentences")
    fixed = own_weighting(result) != "sif"
    slides = not fixed or len(stops) > 1
    return {
        "fixed": _fit(result.fit) if fixed else None,
        "sif": [_fit(result.with_settings(weighting="sif", a=a).fit) for a in stops if slides],
    }


def _fit(fit: Fit) -> Bundle:
    common = fit.common
    return {
        "c0": _floats(common.c0),
        "directions": [_floats(direction) for direction in common.directions],
        "amounts": common.amounts.tolist(),
        "centre": _floats(common.mean) if common.mean.any() else None,
    }


def _floats(values: np.ndarray) -> str:
    return base64.b64encode(values.astype("<f4").tobytes()).decode()
