"""Small measurements that the analyses share: directions, pairs, and what removal moved."""

from collections.abc import Iterable, Sequence

import numpy as np

from sif_core.base.caching import cached
from sif_core.base.progress import check_cancelled
from sif_core.fast.directions import FactoredMatrix, spectrum
from sif_core.method.similarity import cosines, top
from sif_core.pipeline.result import EncodedCorpus, Result
from sif_core.pipeline.sampling import distinct_rows


def name_of(text: EncodedCorpus, row: int) -> str:
    """The row's sentence, or else its number."""
    return text.corpus.sentences[row] or f"Row {row + 1}"


def texts_of(text: EncodedCorpus, rows: Iterable[int]) -> list[str]:
    """These rows' text; "" for an embedding that came without any, and was named by its row."""
    return [text.corpus.sentences[i] if text.corpus.has_text else "" for i in rows]


def first_direction(x: np.ndarray | FactoredMatrix) -> np.ndarray:
    """The c₀ of some vectors; zeros if they are all zero."""
    factored = (
        x if isinstance(x, FactoredMatrix) else FactoredMatrix([x], None, x.mean(axis=0), len(x))
    )
    return spectrum(factored, 1).directions[0]


def angles_between(directions: Sequence[np.ndarray]) -> np.ndarray:
    """In degrees from 0 to 90, because a direction and its opposite remove the same thing."""
    u = np.array(directions, dtype=np.float64)
    return np.nan_to_num(np.degrees(np.arccos(abs(cosines(u, u))))) * (1 - np.eye(len(u)))


def unit_rows(x: np.ndarray, overwrite: bool = False) -> np.ndarray:
    """Rows of length 1, in float32. A row of zeros stays zero. `overwrite` saves a copy."""
    lengths = np.sqrt(np.einsum("ij,ij->i", x, x, dtype=np.float64))[:, None]
    out = x if overwrite and x.dtype == np.float32 else np.empty(x.shape, np.float32)
    return np.divide(x, np.where(lengths > 0, lengths, 1), out=out)


def unit_embeddings(result: Result, rows: np.ndarray) -> np.ndarray:
    """Some embeddings, of length 1 or else zero. They are not cached, as they may be many."""
    return unit_rows(result.fit.embed(result.encoded.take(rows)), overwrite=True)


def cosine_and_energy(result: Result) -> tuple[float, float]:
    """The mean cosine of every pair, and the mean squared length.

    It takes linear time, because ‖Σu‖² is n plus the sum of all the cosines.
    """
    total, n, energy = np.zeros(result.source.dimensions), 0, 0.0
    for x in result.stream():
        check_cancelled()
        squares = np.vecdot(x, x).astype(np.float64)
        total += (1 / np.sqrt(np.where(squares > 0, squares, np.inf))).astype(x.dtype) @ x
        n += int(np.count_nonzero(squares))
        energy += float(squares.sum()) / max(1, result.encoded.n_usable)
    cosine = np.clip((total @ total - n) / (n * (n - 1)), -1, 1) if n > 1 else np.nan
    return float(cosine), energy


def pair_cosines(x: np.ndarray) -> np.ndarray:
    """The cosine of every two rows that have one, each pair once."""
    found = cosines(x, x)[~np.tri(len(x), dtype=bool)]
    return found[~np.isnan(found)]


def neighbours(similarities: np.ndarray) -> np.ndarray:
    """For each sentence, the position of the most similar other one; −1 where there is none."""
    excluded = np.isnan(similarities) | np.eye(len(similarities), dtype=bool)
    others = np.where(excluded, -2, similarities)
    return np.where(others.max(axis=1) > -2, others.argmax(axis=1), -1)


@cached
def unlike_rows(result: Result, most: int) -> np.ndarray:
    """A sample of sentences in which no two have the same direction, as "Yes." and "yes" do."""
    rows = np.sort(np.random.default_rng(0).permutation(distinct_rows(result.text))[:most])
    x = result.embed(rows).astype(np.float64)
    return rows[~np.triu(cosines(x, x) > 1 - 1e-9, 1).any(axis=0)]


Pairs = list[tuple[int, int]]


def moved_pairs(before: np.ndarray, after: np.ndarray, n: int) -> tuple[Pairs, Pairs]:
    """From two similarity matrices: up to n pairs that fell most, and others that fell least.

    A sentence appears only once in each list, or one odd sentence would fill it.
    """
    fall = before - after
    available = ~(np.tri(len(fall), dtype=bool) | np.isnan(fall))

    def take(scores: np.ndarray) -> Pairs:
        found: Pairs = []
        while len(found) < n and scores.max() > -np.inf:
            i, j = divmod(int(scores.argmax()), len(scores))
            found.append((i, j))
            available[i, j] = False
            scores[[i, j]] = scores[:, [i, j]] = -np.inf
        return found

    most = take(np.where(available & (fall > 0.005), fall, -np.inf))
    return most, take(np.where(available, -fall, -np.inf))


def changed_neighbours(before: np.ndarray, after: np.ndarray) -> list[tuple[int, int, int]]:
    """(sentence, old nearest, new nearest), first those where the new one leads by most."""
    old, new, rows = neighbours(before), neighbours(after), np.arange(len(before))
    lead = np.where((old >= 0) & (new >= 0), after[rows, new] - after[rows, old], np.nan)
    changed = top(np.where(lead > 1e-6, lead, np.nan), len(rows))
    return [(int(i), int(old[i]), int(new[i])) for i in changed]
