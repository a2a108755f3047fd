"""All that the browser needs to run the method itself: words, vectors, sentences and fits.

The browser fits c₀ on the sentences that it holds. A c₀ from anywhere else (the language, a larger
corpus, a saved fit) is fitted here, for each stop of the slider.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from sif_core.analysis import describe
from sif_core.analysis.explain import look_up
from sif_core.base.caching import fetch
from sif_core.base.display import clip
from sif_core.base.inputs import Input, derived_input
from sif_core.base.progress import reporting
from sif_core.method.removals import FittedRemoval
from sif_core.method.settings import FEW_SENTENCES, Settings
from sif_core.method.similarity import top, word_cosines
from sif_core.pipeline import small_corpora
from sif_core.pipeline.result import Result
from sif_core.pipeline.word_lists import displayable_rows
from sif_core.report.charts import style
from sif_ui.live import scene
from sif_ui.live.words import Packer, floats
from sif_ui.state.prepared import at_stop
from sif_ui.state.stops import A_STOPS, BEST_A
from sif_ui.state.window import MOST_SHOWN, InitialSelection

Bundle = dict[str, Any]

MOST_SENTENCES = 200  # The browser can fit this many while a is dragged.
MOST_TOKENS = 60  # in a figure of one sentence
REMOVALS = ("project", "piecewise", "abtt")  # the removals that web/method.js has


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


def state(result: Result, selection: InitialSelection) -> Bundle:
    """The choices that the browser starts with."""
    return vars(selection) | {
        "a": result.settings.a,
        "remove": result.settings.n_components > 0,
        "weighting": own_weighting(result),
        "c0_from": own_source(result),
    }


def slides(result: Result) -> bool:
    """Whether a changes this result, and does so through weights that the browser can compute."""
    return result.source.has_words and own_weighting(result) == "sif"


def removals(result: Result, stops: Sequence[float]) -> list[FittedRemoval]:
    """The fitted removal with SIF's weights, at each stop of the slider."""

    def compute() -> list[FittedRemoval]:
        # The stops share one encoding, even if it is too large for the cache.
        encoding = derived_input(result.inputs.encoding or result.inputs.sentences, result.encoded)
        ready = result.with_inputs(encoding=encoding)
        ready = ready.with_settings(weighting="sif", c0_from=result.c0_from)
        return [at_stop(ready, a).fit.common for a in reporting(stops, None)]

    return fetch(result.store, compute, "removals", _key_at_any_a(result), *stops)


def _key_at_any_a(result: Result) -> Input[None]:
    """The language's c₀ does not depend on the sentences, so all visitors share its removals."""
    settings = replace(result.settings, weighting="sif", a=1.0)
    return result.inputs.removal_key(settings, result.c0_from)


def rows_near_c0(result: Result, stops: list[float]) -> np.ndarray:
    """The words that can be listed as nearest c₀, wherever the slider stands."""
    sliding = removals(result, stops) if slides(result) else [result.fit.common]
    listed = displayable_rows(result)
    scores = word_cosines(result.vectors, np.array([each.c0 for each in sliding]), listed)
    return np.concatenate([listed[top(row, 2 * scene.NEAREST)] for row in scores])


def for_dragging(result: Result, positions: np.ndarray, source: str, stops: list[float]) -> Bundle:
    """The app's bundle. Nobody types here, so it needs only the sentences' words and c₀'s."""
    fitted = result.c0_from if source == "auto" else source
    # 16 bits give the same digits as the other views. Very long sentences get 8, to stay small.
    bits = 16 if len(result.text.counts.take(positions).rows) < 4000 else 8
    rows = np.union1d(rows_near_c0(result, stops), result.text.counts.take(positions).rows)
    packer = Packer(result, bits, with_weights=False)
    return pack(packer, positions, rows, stops, {fitted} - {"sentences"})


def pack(
    packer: Packer,
    positions: np.ndarray,
    rows: np.ndarray,
    stops: list[float],
    sources: Iterable[str],
) -> Bundle:
    """The sentences at `positions`, the words in `rows`, and a fit for each of c₀'s `sources`."""
    result = packer.result
    weighting, removing = own_weighting(result), result.with_removal
    variants = {code: result.with_settings(weighting=code) for code in ("sif", "none")}
    variants[weighting] = result
    titles = {
        code: [describe.title(each.without_removal), describe.title(each.with_removal)]
        for code, each in variants.items()
    }
    c0_titles = [scene.c0_title(result.without_removal), scene.c0_title(removing)]
    return {
        "table": packer.table(rows),
        "sentences": _sentences(result, positions, rows),
        "total": len(result.corpus),
        "stops": stops,
        "bestA": BEST_A,
        "weighting": {
            "code": weighting,
            "label": "The saved fit" if result.inputs.saved else result.settings.weigher.label,
        },
        "removal": {
            "code": result.settings.removal,
            "components": removing.settings.n_components,
            "label": _switch_label(removing),
        },
        "fits": {source: _fits(removing, source, stops) for source in sources},
        "titles": titles | {"c0": c0_titles},
        "auto": result.with_settings(c0_from="auto").c0_from,  # for these sentences, not typed ones
        "fewSentences": FEW_SENTENCES,
        "oneTopic": {
            "a": Settings.a,
            "language": floats(small_corpora.language_mean(result.text.counts, result.p)),
            "alike": small_corpora.ALIKE,
            "likeTheLanguage": small_corpora.LIKE_THE_LANGUAGE,
        },
        "most": {
            "sentences": MOST_SENTENCES,
            "shown": MOST_SHOWN,
            "tokens": MOST_TOKENS,
            "characters": scene.MOST_CHARACTERS,
            "bars": scene.MOST_BARS,
            "terms": scene.MOST_TERMS,
            "nearest": scene.NEAREST,
            "topics": len(style.LABELS),
        },
    }


def sentence(result: Result, text: str) -> Bundle:
    """One sentence's tokens in order, with their p(w) and vectors, for `web/sentence.js`."""

    def token(word: str, row: int) -> Bundle:
        if row < 0:
            return {"word": clip(word, 30)}
        vector = result.vectors.matrix[row].tolist()
        return {"word": clip(word, 30), "p": float(result.p[row]), "vector": vector}

    found = look_up(text, result.vectors)
    return {
        "text": text,
        "tokens": [token(word, row) for word, row in found[:MOST_TOKENS]],
        "total": len(found),
        "a": result.settings.a,
        "stops": stops_of(result),
    }


def _switch_label(result: Result) -> str:
    settings = result.settings
    what = "c₀" if settings.n_components == 1 else f"{settings.n_components} components"
    return f"Remove {what}" if settings.removal == "project" else settings.remover.label


def _sentences(result: Result, positions: np.ndarray, rows: np.ndarray) -> list[Bundle]:
    """Each sentence with its distinct words. A word's `row` is its place in the bundle."""
    place = {row: {"row": at} for at, row in enumerate(rows.tolist())}

    def words(position: int) -> list[Bundle]:
        tally = Counter(look_up(result.corpus.sentences[position], result.vectors))
        return [
            {"word": clip(word, 30), "count": count, **(place[row] if row >= 0 else {})}
            for (word, row), count in tally.items()
        ]

    return [
        each | {"words": words(each["number"] - 1)} for each in scene.sentences(result, positions)
    ]


def _fits(result: Result, source: str, stops: Sequence[float]) -> Bundle:
    """For each weighting, its fit; for SIF's, one at each stop."""
    if source == "saved":
        return {"saved": _fit(result.fit.common)}
    result = result.with_settings(c0_from="language" if source == "language" else "sentences")
    fixed = {"none", own_weighting(result)} - {"sif"}
    fits = {code: _fit(result.with_settings(weighting=code).fit.common) for code in sorted(fixed)}
    return fits | {"sif": [_fit(removal) for removal in removals(result, stops)]}


def _fit(common: FittedRemoval) -> Bundle:
    return {
        "c0": floats(common.c0),
        "directions": [floats(direction) for direction in common.directions],
        "amounts": common.amounts.tolist(),
        "centre": floats(common.mean) if common.mean.any() else None,
    }
