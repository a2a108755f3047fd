"""Five ways to look at one direction: coordinates, tokens, layers, the head, and other text.

docs/c0.md defines each. `Lenses` holds only JSON's types, so that it can be stored.
"""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from sif_core.analysis import c0_summary, inside_model
from sif_core.analysis.c0_summary import direction_of
from sif_core.analysis.diagnostics import angles_between, first_direction, name_of
from sif_core.analysis.explain import look_up
from sif_core.analysis.trust import is_fitted_here
from sif_core.base.caching import cached
from sif_core.base.inputs import Input
from sif_core.method.settings import MAX_COMPONENTS
from sif_core.method.similarity import word_cosines
from sif_core.pipeline.result import Result
from sif_core.pipeline.sampling import distinct_rows
from sif_core.pipeline.word_lists import displayable_rows, top_words
from sif_core.store.examples import example

Row = dict[str, Any]
LISTED_WORDS = 12
_SHOWN_SENTENCES, _SHOWN_WORDS = 3, 32


@dataclass(frozen=True, eq=False)
class Lenses:
    """A lens that does not apply is None, or empty."""

    component: int  # 0 is c₀
    coordinates: list[float]  # each one's share of the direction
    without_large: float | None = None  # the strongest direction's share without the large ones
    ends: list[list[str]] = field(default_factory=list)  # names for its positive and negative end
    words: list[Row] = field(default_factory=list)  # word, cosine: the nearest, then the farthest
    word_kind: str = ""  # "syntax", "topic", "both", or "" if that cannot be told
    tokens: list[Row] | None = None  # token, count, cosine, kind, p: the nearest first
    sentences: list[Row] = field(default_factory=list)  # sentence, token, cosine: in their order
    layers: list[Row] | None = None
    layer: int | None = None  # the one that the vectors are from, if one was chosen
    head: Row | None = None
    studied: int = 0  # how many sentences the tokens and layers are of, if that is a sample
    missing: list[str] = field(default_factory=list)  # codes of why a model lacks some lenses
    # Only the headline needs these, and they take the longest.
    share: float = np.nan  # of the energy
    chance: float | None = None  # the share of unrelated vectors, if it was fitted on these ones
    other_text: Row | None = None  # name, degrees, owner


def large_coordinates(shares: np.ndarray | list[float]) -> np.ndarray:
    """Those that hold 5% or more, and lie four standard deviations out; the largest first."""
    shares = np.asarray(shares)
    variance = min(shares.mean(), np.median(shares) / 0.455)  # 0.455 is the median of χ²(1)
    large = np.flatnonzero((shares > 0.5) | (shares >= max(0.05, 16 * variance)))
    return large[np.argsort(-shares[large], kind="stable")]


def holding_half(shares: np.ndarray | list[float]) -> int:
    """The fewest coordinates that hold half of a direction."""
    return int(np.searchsorted(np.cumsum(np.sort(shares)[::-1]), 0.5 - 1e-9)) + 1


def lenses(result: Result, component: int = 0) -> Lenses:
    n, d = len(distinct_rows(result.text)), result.source.dimensions
    chance = min(1, (n**-0.5 + d**-0.5) ** 2)  # the upper edge of Marchenko and Pastur's law
    return replace(
        lenses_to_draw(result, component),
        share=_share(result, component),
        chance=chance if is_fitted_here(result) else None,
        other_text=other_text(result, component),
    )


@cached
def _share(result: Result, component: int) -> float:
    if is_fitted_here(result):
        return float(result.shares(component + 1)[component])
    u, factored = direction_of(result, component), result.encoded.factored(result.weights)
    return float(min(1, u @ factored.times(u) / (factored.energy() or 1)))


@cached
def lenses_to_draw(result: Result, component: int) -> Lenses:
    """All that the charts need. No model has to run for it."""
    u = direction_of(result, component).astype(np.float64)
    found: dict[str, Any] = {}
    if not component and len(large := large_coordinates(u**2)):
        found["without_large"] = _share_without(result, large)
    if result.source.has_words:
        found |= _by_words(result, u, component)
    elif result.source.encodes_text:
        found |= inside_model.look(result, u, component)
    if component and not found.get("ends"):
        found["ends"] = _ends_by_sentences(result, u)
    return Lenses(component, coordinates=(u**2).tolist(), **found)


def _share_without(result: Result, coordinates: np.ndarray) -> float | None:
    x = np.delete(result.sample(), coordinates, axis=1).astype(np.float64)
    return float(((x @ first_direction(x)) ** 2).sum() / (x**2).sum()) if x.any() else None


def _by_words(result: Result, u: np.ndarray, component: int) -> dict[str, Any]:
    along, rows = word_cosines(result.vectors, u), displayable_rows(result)
    nearest = top_words(result.vectors, along, LISTED_WORDS, rows)
    farthest = [(w, -x) for w, x in top_words(result.vectors, -along, LISTED_WORDS, rows)]
    shown = [result.corpus.sentences[row] for row in distinct_rows(result.text)[:_SHOWN_SENTENCES]]
    has_kind = nearest and not component and result.fit.c0_from == "sentences"
    return {
        "words": [{"word": word, "cosine": cosine} for word, cosine in nearest + farthest],
        "word_kind": c0_summary.kind_of(result, nearest[: c0_summary.N_WORDS]) if has_kind else "",
        "ends": [[word for word, _ in end[:3]] for end in (nearest, farthest) if end],
        "sentences": [
            {"sentence": number, "token": word, "cosine": float(along[row] if row >= 0 else np.nan)}
            for number, sentence in enumerate(shown, 1)
            for word, row in look_up(sentence, result.vectors)[:_SHOWN_WORDS]
        ],
    }


def _ends_by_sentences(result: Result, u: np.ndarray) -> list[list[str]]:
    """The words that go with each end, or else its outermost sentence."""
    found = c0_summary.along(result, u)
    return [
        [keyword.word for keyword in keywords[:3]] or [name_of(result.text, found.rows[at])]
        for keywords, at in ((found.most, 0), (found.least, -1))
        if len(found.rows)
    ]


@cached
def other_text(result: Result, component: int) -> Row | None:
    """The angle to the c₀ of built-in examples; for a later direction, to the nearest of ten."""
    source = result.source
    is_english = source.default_frequencies == "en" and source.language in (None, "en")
    if not (source.encodes_text and is_english and result.fit.c0_from == "sentences"):
        return None
    is_captions = result.corpus.sentences == example("captions").sentences
    corpus = example(code := "reviews" if is_captions else "captions")
    other = result.with_sentences(Input(corpus, code, corpus.name, corpus.digest))
    if other.encoded.n_usable < len(corpus):
        return None
    theirs = other.with_settings(c0_from="sentences").spectrum(MAX_COMPONENTS if component else 1)
    if not len(found := theirs.directions[theirs.directions.any(axis=1)]):
        return None
    degrees = angles_between([direction_of(result, component), *found])[0, 1:].min()
    owner = "these word vectors" if source.has_words else "the model"
    return {"name": code, "degrees": float(degrees), "owner": owner}
