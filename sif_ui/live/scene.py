"""A result as a scene for the board; `web/board.js` describes the parts, and draws them."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from sif_core import word_lists
from sif_core.analysis import describe, explain
from sif_core.analysis.explain import Words, split
from sif_core.pipeline import Result
from sif_core.text.tokens import tokenize
from sif_core.wording import signed
from sif_ui.text import clip
from sif_ui.widgets.charts import style
from sif_ui.widgets.marks import clipped

Scene = dict[str, Any]

MOST_CHARACTERS = 300  # of a sentence in the key
MOST_BARS = 24
MOST_TERMS = 20  # rows of a word-by-word split
NEAREST = 8
LOOKS = {
    theme: {
        "scale": style.cosine_scale(theme == "dark"),
        "labels": style.LABELS,
        "unlabelled": style.BEFORE,
    }
    for theme in ("light", "dark")
}


def numbers(values: np.ndarray) -> list[Any]:
    """Nested lists for JSON, with None for NaN."""
    return np.where(np.isnan(values), np.array(None), values.astype(np.float64).round(6)).tolist()


def sentences(result: Result, positions: np.ndarray) -> list[Scene]:
    corpus = result.corpus

    def one(position: int) -> Scene:
        text = corpus.sentences[position]
        return {
            "number": position + 1,
            "label": clip(corpus.labels[position], 60) if corpus.labels else "",
            "parts": clipped(result, text, MOST_CHARACTERS) if text else [("(no text)", False)],
        }

    depends = (result.inputs.sentences, result.inputs.source, positions.tobytes())
    return result.cached("key", lambda: [one(at) for at in positions.tolist()], *depends)


def words_of(result: Result, position: int) -> Words:
    """A long sentence takes a while to split, so its tokens are kept."""
    text, vectors = result.corpus.sentences[position], result.vectors
    depends = (result.inputs.sentences, result.inputs.source, position)
    return explain.words_of(
        result.cached("tokens", lambda: tokenize(text, vectors), *depends), result.fit
    )


def blanks(result: Result, shown: np.ndarray) -> list[str]:
    """A note on the sentences whose cosines are undefined, if there are any."""

    def why(position: int) -> str:
        has_words = result.source.has_words
        return words_of(result, position).why_undefined() if has_words else "its embedding is zero"

    blank = shown[~result.embed(shown).any(axis=1)].tolist()
    reasons = "; ".join(f"sentence {at + 1}, as {why(at)}" for at in blank[:4])
    more = f"; and {len(blank) - 4} more" * (len(blank) > 4)
    return [f"Blank cells are undefined, not zero: {reasons}{more}."] if blank else []


def c0_title(result: Result) -> str:
    """The heading of the words nearest c₀, which says what becomes of it."""
    settings = result.settings
    if not settings.n_components:
        return "c₀ is left in: removal is off"
    return "Then c₀ is taken out" if settings.removal == "project" else "c₀, before the removal"


def weights(result: Result, position: int) -> Scene:
    title = f"Weights in sentence {position + 1}"
    source = result.source
    if not source.has_words:
        return {"title": "No word weights, and no words near c₀", "why": source.lacks}
    words = words_of(result, position)
    labels = [clip(label, 30) for label in words.labels[:MOST_BARS]]
    rows = list(zip(labels, numbers(words.weights[:MOST_BARS]), strict=True))
    return {"title": title, "words": rows, "more": len(words.tokens) - len(rows)}


def nearest(result: Result) -> Scene | None:
    if not result.source.has_words:
        return None
    find = result.vectors.find
    rows = [
        (clip(w, 30), c, result.p[find(w) or 0])
        for w, c in word_lists.nearest_words(result, NEAREST)
    ]
    return {"title": c0_title(result)} | ({"words": rows} if rows else {"why": "There is no c₀."})


def reason(result: Result, row: int, column: int) -> Scene:
    """Why two sentences, by their numbers, have their cosine before and after."""
    pair, source = np.array([row - 1, column - 1]), result.source
    parts = [each["parts"] for each in sentences(result, pair)]
    methods = {describe.title(each): each for each in (result.plain_average, result)}
    if source.has_words:
        words = {name: [words_of(each, at) for at in pair] for name, each in methods.items()}
        return word_by_word(f"Sentences {row} and {column}, word by word", parts, words)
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
                why = f"The {which} sentence has no embedding, as {words.why_undefined()}."
                return {"name": f"{name}: the cosine is undefined", "why": why}
        found = split(pair[0], pair[1], MOST_TERMS)
        rows, columns = ([clip(w, 30) for w in each] for each in (found.rows, found.columns))
        return {"name": name, "rows": rows, "columns": columns, "cells": numbers(found.cells)}

    splits = [one(name, pair) for name, pair in methods.items()]
    return {"title": title, "sentences": [{"parts": each} for each in parts], "splits": splits}
