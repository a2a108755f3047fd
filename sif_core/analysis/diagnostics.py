"""Small measurements that the analyses share: directions, pairs, and what removal moved."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from sif_core.fast.directions import Cloud, spectrum
from sif_core.method.similarity import cosines, top
from sif_core.pipeline import Result
from sif_core.sampling import distinct_rows

_RUN = 2**23  # numbers embedded at a time


def texts_of(result: Result, rows: Iterable[int]) -> list[str]:
    """These rows' text; "" for an embedding that came without any, and was named by its row."""
    sentences = result.corpus.sentences
    return ["" if sentences[i] == f"Row {i + 1}" else sentences[i] for i in rows]


def first_direction(x: np.ndarray | Cloud) -> np.ndarray:
    """The c₀ of some vectors; zeros if they are all zero."""
    cloud = x if isinstance(x, Cloud) else Cloud([x], None, x.mean(axis=0), len(x))
    return spectrum(cloud, 1).directions[0]


def _runs(result: Result, rows: np.ndarray) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """Some rows at a time: where they start, their unit embeddings (or zeros), and the lengths."""
    step = max(1, _RUN // result.source.dimensions)
    for at in range(0, len(rows), step):
        x = result.fit.embed(result.encoded.take(rows[at : at + step]))
        lengths = np.sqrt(np.vecdot(x, x))
        x /= np.where(lengths > 0, lengths, 1)[:, None]
        yield at, x, lengths


def unit_embeddings(result: Result, rows: np.ndarray) -> np.ndarray:
    """Some embeddings, of length 1 or else zero. They are not cached, as they may be many."""
    found = np.empty((len(rows), result.source.dimensions), dtype=np.float32)
    for at, x, _ in _runs(result, rows):
        found[at : at + len(x)] = x
    return found


def overall(result: Result) -> tuple[float, float]:
    """The mean cosine of every pair, and the mean squared length.

    It takes linear time, as ‖Σu‖² is n plus the sum of all the cosines.
    """
    total, n, energy = np.zeros(result.source.dimensions), 0, 0.0
    for _, x, lengths in _runs(result, np.flatnonzero(result.encoded.usable)):
        total += x.sum(axis=0, dtype=np.float64)
        n += int(np.count_nonzero(lengths))
        energy += float(np.square(lengths, dtype=np.float64).sum()) / result.encoded.n_usable
    cosine = np.clip((total @ total - n) / (n * (n - 1)), -1, 1) if n > 1 else np.nan
    return float(cosine), energy


def pair_cosines(x: np.ndarray) -> np.ndarray:
    """The cosine of every two rows, each pair once."""
    return cosines(x, x)[np.triu_indices(len(x), 1)]


def neighbours(similarities: np.ndarray) -> np.ndarray:
    """For each sentence, the position of the most similar other one; −1 where there is none."""
    others = np.where(
        np.isnan(similarities) | np.eye(len(similarities), dtype=bool), -2, similarities
    )
    return np.where(others.max(axis=1) > -2, others.argmax(axis=1), -1)


def unlike_rows(result: Result, most: int) -> np.ndarray:
    """A sample of sentences in which no two have the same direction, as "Yes." and "yes" do."""
    rows = np.sort(np.random.default_rng(0).permutation(distinct_rows(result.text))[:most])
    x = result.without_removal.embed(rows).astype(np.float64)
    return rows[~np.triu(cosines(x, x) > 1 - 1e-9, 1).any(axis=0)]


@dataclass(frozen=True)
class Moved:
    first: int
    second: int
    before: float
    after: float


def moved_pairs(before: np.ndarray, after: np.ndarray, n: int) -> tuple[list[Moved], list[Moved]]:
    """From two similarity matrices: up to n pairs that fell most, and others that fell least.

    A sentence appears once in each list, or one odd sentence would fill it.
    """
    first, second = np.triu_indices(len(before), 1)
    old, new = before[first, second], after[first, second]
    fall = old - new

    def take(scores: np.ndarray) -> list[Moved]:
        found: list[Moved] = []
        while len(found) < n and not np.isnan(scores).all():
            i = np.nanargmax(scores)
            found.append(Moved(int(first[i]), int(second[i]), float(old[i]), float(new[i])))
            pair = [first[i], second[i]]
            scores[np.isin(first, pair) | np.isin(second, pair)] = fall[i] = np.nan
        return found

    return take(np.where(fall > 0.005, fall, np.nan)), take(-fall)


def changed_neighbours(before: np.ndarray, after: np.ndarray) -> list[tuple[int, int, int]]:
    """(sentence, old nearest, new nearest), first those where the new one leads by most."""
    old, new, rows = neighbours(before), neighbours(after), np.arange(len(before))
    lead = np.where((old >= 0) & (new >= 0), after[rows, new] - after[rows, old], np.nan)
    changed = top(np.where(lead > 1e-6, lead, np.nan), len(rows))
    return [(int(i), int(old[i]), int(new[i])) for i in changed]
