"""Syntax or topic? The c₀ of each label, or of each of two corpora, and the angles between them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from sif_core.analysis.benefit import labels_of
from sif_core.analysis.diagnostics import first_direction, texts_of
from sif_core.analysis.findings import Finding
from sif_core.analysis.keywords import WordIndex
from sif_core.analysis.portrait import kind_of
from sif_core.analysis.trust import ROUGH
from sif_core.method.similarity import cosines, top, top_words, word_cosines
from sif_core.pipeline import Result
from sif_core.sampling import distinct_rows
from sif_core.word_lists import displayable_rows
from sif_core.wording import quoted

DESCRIBED = 8  # labels, the commonest
N_WORDS = 8
_KINDS = {"syntax": "mostly those of the language's c₀", "both": "mixed", "topic": "mostly topical"}
_SHUFFLES = 9
_POOLED = 1000  # sentences of each group that are shuffled, and read for their words


@dataclass(frozen=True, eq=False)
class Group:
    name: str
    size: int
    nearest: list[tuple[str, float]]  # words and their cosines; none without word vectors
    telling: list[str]  # nearer its c₀ than the others', or else typical of the sentences along it
    kind: str  # "syntax", "topic", "both", or "" if that cannot be told


@dataclass(frozen=True, eq=False)
class Comparison:
    groups: list[Group]
    angles: np.ndarray  # (groups, groups) in degrees, from 0 to 90
    finding: Finding


@dataclass(frozen=True, eq=False)
class _Part:
    name: str
    size: int
    c0: np.ndarray
    x: np.ndarray  # a sample of its vectors, before removal
    sentences: list[str]  # of that sample


def _part(name: str, result: Result, rows: np.ndarray) -> _Part:
    c0 = first_direction(result.encoded.take(rows).cloud(result.weights))
    some = np.random.default_rng(0).permutation(rows)[:_POOLED]
    x = result.encoded.take(some).embed(result.weights)
    return _Part(name, len(rows), c0, x, texts_of(result, some))


def _label_parts(result: Result, most: int) -> list[_Part]:
    labels = labels_of(result)
    codes = np.flatnonzero(labels.sizes > 1)[:most]
    parts = (_part(labels.names[code], result, labels.members(code)) for code in codes)
    return [part for part in parts if part.c0.any()]


def angles_between(directions: Sequence[np.ndarray]) -> np.ndarray:
    """In degrees, between lines: a direction and its opposite remove the same thing."""
    u = np.array(directions, dtype=np.float64)
    return np.nan_to_num(np.degrees(np.arccos(abs(cosines(u, u))))) * (1 - np.eye(len(u)))


def label_angles(result: Result, most: int) -> dict[str, dict[str, float]]:
    """The angles between the c₀ of the commonest labels that have two sentences or more."""
    parts = _label_parts(result, most)
    angles = angles_between([part.c0 for part in parts]).tolist() if parts else []
    return {
        a.name: {b.name: angles[i][j] for j, b in enumerate(parts)} for i, a in enumerate(parts)
    }


def by_label(result: Result) -> Comparison | None:
    """None unless two labels have two different sentences each."""

    def compute() -> Comparison | None:
        parts, total = _label_parts(result, DESCRIBED), len(labels_of(result).names)
        whose = f"the {len(parts)} labels"
        if len(parts) < total:
            whose = f"the {len(parts)} commonest of {total:,} labels"
        return _compare(result, parts, whose)

    return result.without_removal.derive("c0 by label", compute, result.inputs.sentences)


def by_corpus(result: Result, other: Result) -> Comparison | None:
    """None if either has no c₀."""

    def compute() -> Comparison | None:
        parts = [
            _part(r.inputs.sentences.label, r, distinct_rows(r.text))
            for r in (result, other)
            if len(distinct_rows(r.text))
        ]
        return _compare(result, [part for part in parts if part.c0.any()], "the two corpora")

    depends = (result.inputs.sentences, other.inputs.sentences, other.without_removal.identity)
    names = (result.inputs.sentences.label, other.inputs.sentences.label)
    return result.without_removal.derive("c0 by corpus", compute, *depends, names)


def _compare(result: Result, parts: list[_Part], whose: str) -> Comparison | None:
    if len(parts) < 2:
        return None
    describe = _by_nearest_words if result.source.has_words else _by_sentences
    groups, angles = describe(result, parts), angles_between([part.c0 for part in parts])
    return Comparison(groups, angles, _finding(groups, angles, _shuffled_angles(parts), whose))


def _by_nearest_words(result: Result, parts: list[_Part]) -> list[Group]:
    along = np.array([word_cosines(result.vectors, part.c0) for part in parts])
    groups = []
    for i, part in enumerate(parts):
        nearest = top_words(result.vectors, along[i], N_WORDS, displayable_rows(result))
        lead = along[i] - np.delete(along, i, axis=0).max(axis=0)
        telling = [
            w for w, by in top_words(result.vectors, lead, 5, displayable_rows(result)) if by > 0.05
        ]
        groups.append(Group(part.name, part.size, nearest, telling, kind_of(result, nearest)))
    return groups


def _by_sentences(result: Result, parts: list[_Part]) -> list[Group]:
    """Describe each c₀ by the words of the half of its sentences that lie most along it."""
    index = WordIndex.of(sentence for part in parts for sentence in part.sentences)
    groups = []
    for part, start in zip(parts, accumulate((len(p.x) for p in parts), initial=0), strict=False):
        chosen = start + top(cosines(part.x, part.c0), (len(part.x) + 1) // 2)
        words = [keyword.word for keyword in index.distinctive(chosen, N_WORDS)]
        groups.append(Group(part.name, part.size, [], words, ""))
    return groups


def _shuffled_angles(parts: list[_Part]) -> np.ndarray:
    """The mean angle when the sentences are dealt to the groups at random, for several deals."""
    x, random = np.vstack([part.x for part in parts]), np.random.default_rng(0)
    cuts = np.cumsum([len(part.x) for part in parts])[:-1]
    deals = (np.split(random.permutation(len(x)), cuts) for _ in range(_SHUFFLES))
    angles = (angles_between([first_direction(x[hand]) for hand in deal]) for deal in deals)
    return np.array([each[np.triu_indices(len(parts), 1)].mean() for each in angles])


def _finding(groups: list[Group], angles: np.ndarray, chance: np.ndarray, whose: str) -> Finding:
    pairs = angles[np.triu_indices(len(groups), 1)]
    span = " to ".join(dict.fromkeys(f"{angle:.0f}°" for angle in (pairs.min(), pairs.max())))
    detail = f"The c₀ of {whose} lie {span} apart, and those of random groups {chance.mean():.0f}°."
    if sum(group.size for group in groups) < 10 or min(group.size for group in groups) < 2:
        return Finding("Too few sentences to tell.", detail)
    if pairs.mean() <= max(1, chance.mean() + 3 * chance.std(ddof=1)):
        return Finding("No clear difference.", detail)
    named = {kind: [group.name for group in groups if group.kind == kind] for kind in _KINDS}
    told = [
        f"{_KINDS[kind]} for {'each' if len(names) == len(groups) else quoted(names)}"
        for kind, names in named.items()
        if names
    ]
    if told:
        detail += f" The nearest words are {'; '.join(told)}."
    elif groups[0].nearest:
        shared = set.intersection(*({word for word, _ in group.nearest} for group in groups))
        detail += f" They share {len(shared)} of their {len(groups[0].nearest)} nearest words."
    if np.cos(np.radians(pairs.max())) >= ROUGH:
        return Finding("Nearly one direction.", detail)
    if not told:
        return Finding("Each has a c₀ of its own.", detail)
    for kind, opposite in (("syntax", "topic"), ("topic", "syntax")):
        if len(named[kind]) >= 0.75 * len(groups) and not named[opposite]:
            return Finding(f"Mostly {kind}.", detail)
    return Finding("Some of each.", detail)
