"""A result as a scene for the board; `web/board.js` describes the parts, and draws them."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from sif_core.analysis import describe, explain
from sif_core.analysis.explain import Words, split
from sif_core.analysis.skipped_words import clipped
from sif_core.base.caching import cached
from sif_core.base.display import clip
from sif_core.base.wording import signed
from sif_core.pipeline import word_lists
from sif_core.pipeline.result import EncodedCorpus, Result
from sif_core.report.charts import style
from sif_core.text.tokens import tokenize
from sif_ui.charts.labels import coloured
from sif_ui.live.sources import labels

Scene = dict[str, Any]

MOST_CHARACTERS = 300  # of a sentence in the key
MOST_BARS = 24
MOST_TERMS = 20  # rows of a word-by-word split
NEAREST = 8
LOOKS = {
    theme: {
        "scale": style.cosine_scale(theme == "dark"),
        "labels": style.LABELS,
        "unlabelled": style.BEFORE,  # beside sentences that have a colour
        "plain": style.AFTER,  # where no sentence has a label
    }
    for theme in ("light", "dark")
}


def numbers(values: np.ndarray) -> list[Any]:
    """Nested lists for JSON, with None for NaN."""
    return np.where(np.isnan(values), np.array(None), values.astype(np.float64).round(6)).tolist()


def sentences(result: Result, positions: np.ndarray) -> list[Scene]:
    return _sentences(result.plain_average, positions)  # No setting changes them.


@cached
def _sentences(result: Result, positions: np.ndarray) -> list[Scene]:
    corpus, shades = result.corpus, {label: i for i, label in enumerate(coloured(result.text))}

    def one(position: int) -> Scene:
        text = corpus.sentences[position]
        return {
            "number": position + 1,
            "label": clip(corpus.labels[position], 60) if corpus.labels else "",
            "shade": shades.get(corpus.labels[position]) if corpus.labels else None,
            "parts": clipped(result, text, MOST_CHARACTERS) if text else [(_say("no_text"), False)],
        }

    return [one(position) for position in positions.tolist()]


@cached
def _tokens(text: EncodedCorpus, position: int) -> list[str]:
    return tokenize(text.corpus.sentences[position], text.source.vectors)


def words_of(result: Result, position: int) -> Words:
    return explain.words_of(_tokens(result.text, position), result.fit)


def blanks(result: Result, shown: np.ndarray) -> list[str]:
    """A note on the sentences whose cosines are undefined, if there are any."""

    def why(position: int) -> str:
        if not result.source.has_words:
            return _say("blank_zero", number=position + 1)
        return words_of(result, position).why_undefined(f"Sentence {position + 1}").headline

    blank = shown[~result.embed(shown).any(axis=1)].tolist()
    more = [_say("blank_more", n=len(blank) - 4)] if len(blank) > 4 else []
    return [" ".join([_say("blank_cells"), *map(why, blank[:4]), *more])] if blank else []


def _say(key: str, **values: Any) -> str:
    """One of the labels that the browser uses too."""
    return labels("en")[key].format(**values)


def c0_title(result: Result) -> str:
    """The heading of the words nearest c₀, which says what becomes of it."""
    settings = result.settings
    if not settings.n_components:
        return "c₀ is left in: removal is off"
    return "Then c₀ is taken out" if settings.removal == "project" else "c₀, before the removal"


def weights(result: Result, position: int) -> Scene:
    title = _say("weights_title", number=position + 1)
    source = result.source
    if not source.has_words:
        return {"title": "No word weights, and no words near c₀", "why": source.lacks}
    words = words_of(result, position)
    names = [clip(label, 30) for label in words.labels[:MOST_BARS]]
    rows = list(zip(names, numbers(words.weights[:MOST_BARS]), strict=True))
    return {"title": title, "words": rows, "more": len(words.tokens) - len(rows)}


def nearest(result: Result) -> Scene | None:
    if not result.source.has_words:
        return None
    find = result.vectors.find
    rows = [
        (clip(w, 30), c, result.p[find(w) or 0])
        for w, c in word_lists.nearest_words(result, NEAREST)
    ]
    return {"title": c0_title(result)} | ({"words": rows} if rows else {"why": _say("no_c0")})


def reason(result: Result, row: int, column: int) -> Scene:
    """Why two sentences, by their numbers, have their cosine before and after."""
    pair, source = np.array([row - 1, column - 1]), result.source
    parts = [each["parts"] for each in sentences(result, pair)]
    methods = {describe.title(each): each for each in (result.plain_average, result)}
    if source.has_words:
        words = {name: [words_of(each, at) for at in pair] for name, each in methods.items()}
        return word_by_word(_say("reason_title", first=row, second=column), parts, words)
    why = f"{source.lacks} So the cosine cannot be split by word."
    splits = [
        {"name": f"{name}: the cosine is {signed(each.similarity(pair)[0, 1])}", "why": why}
        for name, each in methods.items()
    ]
    return word_by_word(f"Sentences {row} and {column}", parts, {}) | {"splits": splits}


def word_by_word(
    title: str, parts: Sequence[list[tuple[str, bool]]], methods: Mapping[str, Sequence[Words]]
) -> Scene:
    def one(name: str, pair: Sequence[Words]) -> Scene:
        for words, which in zip(pair, ("first", "second"), strict=True):
            if not words.defined:
                why = str(words.why_undefined(f"The {which} sentence"))
                return {"name": _say("split_undefined", name=name), "why": why}
        found = split(pair[0], pair[1], MOST_TERMS)
        rows, columns = ([clip(w, 30) for w in each] for each in (found.rows, found.columns))
        return {
            "name": name,
            "rows": rows,
            "columns": columns,
            "cells": numbers(found.cells),
            "centred": bool(pair[0].offset.any()),  # The last row and column are the mean's.
        }

    splits = [one(name, pair) for name, pair in methods.items()]
    return {"title": title, "sentences": [{"parts": each} for each in parts], "splits": splits}
