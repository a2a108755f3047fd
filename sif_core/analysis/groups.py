"""Syntax or topic? The c₀ of each label, or of each of two corpora, and the angles between them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sif_core.analysis.c0_summary import N_WORDS, kind_of
from sif_core.analysis.diagnostics import angles_between, first_direction, texts_of
from sif_core.analysis.keywords import WordIndex
from sif_core.analysis.labels import labels_of
from sif_core.analysis.trust import ROUGH, is_fitted_here
from sif_core.base.caching import cached
from sif_core.base.findings import Finding, Template
from sif_core.base.progress import check_cancelled
from sif_core.method.similarity import cosines, top, word_cosines
from sif_core.pipeline.result import EncodedCorpus, Result
from sif_core.pipeline.sampling import distinct_rows
from sif_core.pipeline.word_lists import displayable_rows

DESCRIBED = 50  # the commonest labels; any other label is described on request
COMPARED = 8  # the commonest labels, on which the verdict rests
_PERMUTATIONS = 9
_SAMPLE = 1000  # sentences of each group that are permuted, and read for their words

TOO_FEW = Template("too_few", "Too few sentences to tell.")
NO_DIFFERENCE = Template("no_difference", "No clear difference.")
ONE_DIRECTION = Template("one_direction", "Nearly one direction.")
OWN_DIRECTIONS = Template("own_directions", "Each has a c₀ of its own.")
SOME_OF_EACH = Template("both", "Some of each.")
_MOSTLY = {
    "syntax": Template("syntax", "Mostly syntax."),
    "topic": Template("topic", "Mostly topic."),
}
TWO_APART = Template(
    "angle", "The two c₀ lie {low:.0f}° apart, and those of random groups {chance:.0f}°."
)
SEVERAL_APART = Template(
    "angles",
    "The c₀ of the {n} commonest labels lie {low:.0f}° to {high:.0f}° apart, and those of random "
    "groups {chance:.0f}°.",
)
SHARED_WORDS = Template("shared_words", "They share {shared} of their {n} nearest words.")
_WORDS_ARE = {
    "syntax": Template("syntax", "The nearest words are mostly syntactic for {names:quoted}."),
    "both": Template("both", "The nearest words are mixed for {names:quoted}."),
    "topic": Template("topic", "The nearest words are mostly topical for {names:quoted}."),
}


class Part(NamedTuple):
    """Some sentences of a result, which get a c₀ of their own."""

    name: str
    result: Result
    rows: np.ndarray

    def c0(self) -> np.ndarray:
        """If the part is the whole corpus, its result has found this direction already."""
        result = self.result
        if len(self.rows) == result.encoded.n_usable and is_fitted_here(result):
            return result.fit.common.c0
        return first_direction(result.encoded.take(self.rows).factored(result.weights))

    def sample(self) -> tuple[np.ndarray, list[str]]:
        """The embeddings and the text of a random sample."""
        rows = np.random.default_rng(0).permutation(self.rows)[:_SAMPLE]
        x = self.result.encoded.take(rows).embed(self.result.weights)
        return x, texts_of(self.result.text, rows)


@dataclass(frozen=True, eq=False)
class Group:
    name: str
    size: int
    nearest: list[tuple[str, float]]  # words and their cosines; none without word vectors
    telling: list[str]  # nearer its c₀ than the others', or else typical of the sentences along it
    kind: str  # "syntax", "topic", "both", or "" if that cannot be told


def by_label(result: Result, also: Collection[str] = ()) -> list[Part]:
    """The commonest labels that have two different sentences, and those named in `also`."""
    labels = labels_of(result.text)
    return [
        Part(name, result.without_removal, labels.members(code))
        for code, name in enumerate(labels.names)
        if (code < DESCRIBED or name in also) and labels.sizes[code] > 1
    ]


def by_corpus(*results: Result) -> list[Part]:
    return [
        Part(result.inputs.sentences.label, result.without_removal, distinct_rows(result.text))
        for result in results
        if result.encoded.n_usable
    ]


@cached
def compare(result: Result, parts: Sequence[Part]) -> tuple[list[Group], np.ndarray]:
    """Describe each part that has a c₀, and give the angles. Both are empty unless two have."""
    kept, directions = [], []
    for part in parts:
        check_cancelled()
        if (c0 := part.c0()).any():
            kept.append(part)
            directions.append(c0)
    if len(kept) < 2:
        return [], np.zeros((0, 0))
    describe = _by_nearest_words if result.source.has_words else _by_sentences
    return describe(result, kept, np.array(directions)), angles_between(directions)


def _by_nearest_words(result: Result, parts: list[Part], directions: np.ndarray) -> list[Group]:
    """The nearest words are of the whole vocabulary, and the telling ones of the group's text."""
    rows, vectors = displayable_rows(result), result.vectors
    groups = []
    along = word_cosines(vectors, directions, rows)
    for at, (part, cosine) in enumerate(zip(parts, along, strict=True)):
        nearest = [(vectors.words[rows[i]], float(cosine[i])) for i in top(cosine, N_WORDS)]
        used = _words_used(part.result.text, part.rows)
        near = word_cosines(vectors, directions, used)
        lead = near[at] - np.delete(near, at, axis=0).max(axis=0)
        telling = [vectors.spellings[used[i]] for i in top(lead, 5) if lead[i] > 0.05]
        groups.append(Group(part.name, len(part.rows), nearest, telling, kind_of(result, nearest)))
    return groups


@cached
def _words_used(text: EncodedCorpus, rows: np.ndarray) -> np.ndarray:
    return text.counts.take(rows).rows


def _by_sentences(result: Result, parts: list[Part], directions: np.ndarray) -> list[Group]:
    """Describe each c₀ by the words of the half of its sentences that lie most along it."""
    sentences: list[str] = []
    halves = []
    for part, c0 in zip(parts, directions, strict=True):
        x, texts = part.sample()
        halves.append(len(sentences) + top(cosines(x, c0), (len(x) + 1) // 2))
        sentences += texts
    index = WordIndex.of(sentences)
    return [
        Group(part.name, len(part.rows), [], [k.word for k in index.distinctive(half, N_WORDS)], "")
        for part, half in zip(parts, halves, strict=True)
    ]


@cached
def _angles_by_chance(result: Result, parts: Sequence[Part]) -> np.ndarray:
    """The mean angle between the groups' c₀, for several random permutations of the sentences."""
    samples, random = [part.sample()[0] for part in parts], np.random.default_rng(0)
    x, cuts = np.vstack(samples), np.cumsum([len(sample) for sample in samples])[:-1]
    means = []
    for _ in range(_PERMUTATIONS):
        check_cancelled()
        groups = np.split(random.permutation(len(x)), cuts)
        angles = angles_between([first_direction(x[group]) for group in groups])
        means.append(angles[np.triu_indices(len(parts), 1)].mean())
    return np.array(means)


def verdict(result: Result, parts: Sequence[Part]) -> list[Finding]:
    """The verdict and its evidence, for parts in which `compare` finds two groups or more."""
    groups, angles = compare(result, parts)
    groups = groups[:COMPARED]
    pairs, names = angles[np.triu_indices(len(groups), 1)], {group.name for group in groups}
    chance = _angles_by_chance(result, [part for part in parts if part.name in names])
    apart = (TWO_APART if len(groups) == 2 else SEVERAL_APART).fill(
        n=len(groups), low=pairs.min(), high=pairs.max(), chance=chance.mean()
    )
    if sum(group.size for group in groups) < 10 or min(group.size for group in groups) < 2:
        return [TOO_FEW.fill(), apart]
    if pairs.mean() <= max(1, chance.mean() + 3 * chance.std(ddof=1)):
        return [NO_DIFFERENCE.fill(), apart]
    named = {kind: [group.name for group in groups if group.kind == kind] for kind in _WORDS_ARE}
    words = [_WORDS_ARE[kind].fill(names=named[kind]) for kind in named if named[kind]]
    template = SOME_OF_EACH if words else OWN_DIRECTIONS
    if not words and groups[0].nearest:
        shared = set.intersection(*({word for word, _ in group.nearest} for group in groups))
        words = [SHARED_WORDS.fill(shared=len(shared), n=len(groups[0].nearest))]
    for kind, opposite in (("syntax", "topic"), ("topic", "syntax")):
        if len(named[kind]) >= 0.75 * len(groups) and not named[opposite]:
            template = _MOSTLY[kind]
    if np.cos(np.radians(pairs.max())) >= ROUGH:
        template = ONE_DIRECTION
    return [template.fill(), apart, *words]
