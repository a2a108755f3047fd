"""Questions to put to a fit: can c₀ be trusted, what is it, and what did removing it change?

None of this is in the paper.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sif_core.analysis.projections import Plane
from sif_core.fast.directions import spectrum
from sif_core.fit import Fit
from sif_core.method.algorithm import remove
from sif_core.method.similarity import cosines, top, top_words, unit, word_cosines
from sif_core.pipeline import Result

STABLE, ROUGH = 0.99, 0.95  # agreement between two samples' c₀: about 8° and 18° apart
_SAMPLE_SIZES = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
_DRAWS = 10


def share_along(x: np.ndarray, direction: np.ndarray) -> np.ndarray:
    """The share of each row's squared length that lies along a direction."""
    return cosines(x, direction) ** 2


def pair_cosines(x: np.ndarray) -> np.ndarray:
    """The cosine of every two rows, each pair once."""
    return cosines(x, x)[np.triu_indices(len(x), 1)]


def neighbours(similarities: np.ndarray) -> np.ndarray:
    """For each sentence, the position of the most similar other one; −1 where there is none."""
    others = np.where(
        np.isnan(similarities) | np.eye(len(similarities), dtype=bool), -2, similarities
    )
    return np.where(others.max(axis=1) > -2, others.argmax(axis=1), -1)


def label_matches(similarities: np.ndarray, labels: Sequence[str]) -> tuple[int, int]:
    """How many sentences are nearest to one of their own label, of how many that could be."""
    nearest = neighbours(similarities)
    able = [i for i, label in enumerate(labels) if label and labels.count(label) > 1]
    return sum(bool(nearest[i] >= 0) and labels[nearest[i]] == labels[i] for i in able), len(able)


@dataclass(frozen=True)
class Stability:
    sizes: np.ndarray  # (sizes,) sentences in each sample
    agreement: np.ndarray  # (sizes, draws) |cosine| between the c₀ of two separate samples

    @property
    def typical(self) -> np.ndarray:
        return np.median(self.agreement, axis=1)


def stability(result: Result) -> Stability:
    """Fit c₀ on two samples with no sentence in common, for sizes up to half of the sentences."""
    among = result.distinct  # copies would agree with each other
    largest = min(len(among) // 2, _SAMPLE_SIZES[-1])
    sizes = [size for size in _SAMPLE_SIZES if size < 0.8 * largest] + [largest] * (largest > 0)
    random = np.random.default_rng(0)

    def c0(which: np.ndarray) -> np.ndarray:
        return spectrum(result.encoded.take(which).cloud(result.weights), 1).directions[0]

    agreement = np.zeros((len(sizes), _DRAWS))
    for i, size in enumerate(sizes):
        for draw in range(_DRAWS):
            first, second = random.choice(among, (2, size), replace=False)
            agreement[i, draw] = min(1, abs(c0(first) @ c0(second)))
    return Stability(np.array(sizes), agreement)


def look_alikes(result: Result) -> dict[str, np.ndarray]:
    """Directions that c₀ might be mistaken for."""
    own = result.but(c0_from="sentences")
    centred = own.spectrum(1, centred=True).directions[0]
    return {
        "mean": unit(own.cloud().mean),
        "language": result.but(c0_from="language").spectrum(1).directions[0],
        "centred": centred if centred @ result.fit.c0 >= 0 else -centred,
    }


@dataclass(frozen=True)
class Alignment:
    p: np.ndarray  # (bands,) the median p(w) of each half-decade of frequency
    quartiles: np.ndarray  # (bands, 3) of its words' cosines to c₀
    examples: np.ndarray  # rows of a few words from each band
    example_cosines: np.ndarray


def alignment_by_frequency(fit: Fit) -> Alignment:
    """Cosine to c₀ against p(w), over every word that has a count."""
    along = word_cosines(fit.vectors, fit.c0)
    rows = fit.vectors.distinct_rows
    rows = rows[(fit.p[rows] > 0) & ~np.isnan(along[rows])]
    band = np.floor(2 * np.log10(fit.p[rows]))
    bands = [rows[band == value] for value in np.unique(band)]
    random = np.random.default_rng(0)
    examples = np.array([row for words in bands for row in random.permutation(words)[:40]], int)
    return Alignment(
        np.array([np.median(fit.p[words]) for words in bands]),
        np.array([np.percentile(along[words], [25, 50, 75]) for words in bands]),
        examples,
        along[examples],
    )


def degrees_between(u: np.ndarray, v: np.ndarray) -> float:
    return float(np.degrees(np.arccos(cosines(u.astype(np.float64), v.astype(np.float64)))))


def telling_words(fit: Fit, other: Fit, n: int) -> list[tuple[str, float]]:
    """The words whose cosine to one fit's c₀ most exceeds their cosine to the other's."""
    lead = word_cosines(fit.vectors, fit.c0) - word_cosines(fit.vectors, other.c0)
    return top_words(fit.vectors, lead, n)


@dataclass(frozen=True)
class Moved:
    first: int
    second: int
    before: float
    after: float


def moved_pairs(before: np.ndarray, after: np.ndarray, n: int) -> tuple[list[Moved], list[Moved]]:
    """From two similarity matrices: the n pairs that fell most, and the n that fell least."""
    first, second = np.triu_indices(len(before), 1)
    old, new = before[first, second], after[first, second]
    fall = np.where(old < 0.9999, old - new, np.nan)  # copies of one sentence cannot move

    def pairs(ranked: np.ndarray) -> list[Moved]:
        return [Moved(int(first[i]), int(second[i]), float(old[i]), float(new[i])) for i in ranked]

    return pairs(top(fall, n)), pairs(top(-fall, n))


def changed_neighbours(before: np.ndarray, after: np.ndarray) -> list[tuple[int, int, int]]:
    """(sentence, old nearest, new nearest), first those where the new one leads by most."""
    old, new, rows = neighbours(before), neighbours(after), np.arange(len(before))
    lead = np.where((old >= 0) & (new >= 0), after[rows, new] - after[rows, old], np.nan)
    changed = top(np.where(lead > 1e-6, lead, np.nan), len(rows))
    return [(int(i), int(old[i]), int(new[i])) for i in changed]


def removal_plane(v: np.ndarray, c0: np.ndarray) -> Plane:
    """The plane through c₀ and one vector: its second axis is what removal leaves of the vector."""
    return Plane(np.zeros(len(v)), np.array([c0, np.nan_to_num(unit(remove(v, c0)))]))
