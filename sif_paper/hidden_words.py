"""Does the paper's model fit real text? Hide one word of a sentence and predict it from the rest.

    Pr[w | the rest] = α p(w) + (1 − α) exp⟨c, v_w⟩ / Z

c points along the weighted average of the other words. Its length and α are fitted on half of the
sentences and scored on the other half. This experiment is not in the paper.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from sif_core.fast.counts import Counts
from sif_core.method.similarity import top, unit
from sif_core.method.vectors import WordVectors
from sif_paper.laboratory import clear_sign

VOCABULARY = 20_000  # the commonest words: the candidates for each gap
HIDDEN = 400  # words hidden in each half, at most
FEWEST_SENTENCES = 5  # in each half
ALPHAS = np.arange(101) / 100
LENGTHS = np.array([0, 1, 2, 3, 4, 6, 8, 11, 16, 22, 32, 45])  # of c, × the mean length of a v_w
_RANDOM = 200  # directions, to compare Z with


@dataclass(frozen=True)
class Gaps:
    """Hidden words. Each array has one entry for each."""

    sentence: np.ndarray  # which sentence each is from
    p: np.ndarray  # p(w), as a share of the vocabulary
    directions: np.ndarray  # (gaps, d) of the rest of the sentence
    inner: np.ndarray  # ⟨direction, v_w⟩

    def by_discourse(
        self, matrix: np.ndarray, lengths: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """(lengths, gaps) exp⟨c, v_w⟩ / Z, and log Z."""
        log_z = log_partition(self.directions, matrix, lengths).T
        return np.exp(np.outer(lengths, self.inner) - log_z), log_z

    def surprise(self, alpha: float | np.ndarray, by_discourse: np.ndarray) -> np.ndarray:
        """−log Pr of each hidden word."""
        mixture = alpha * self.p + (1 - alpha) * by_discourse
        return -np.log(np.maximum(mixture, np.finfo(float).tiny))


@dataclass(frozen=True)
class Prediction:
    """Three models' surprise at each held-out word, and what was fitted."""

    alpha: float
    length: float  # of the mixture's c; 0 if the rest of the sentence was no help
    frequency: np.ndarray  # p(w) alone: α = 1
    discourse: np.ndarray  # no smoothing: α = 0, with the length of c that suits it best
    mixture: np.ndarray
    sentence: np.ndarray  # which held-out sentence each word is from
    fitted_on: int  # sentences
    z_real: np.ndarray  # Z over its median, for the held-out gaps, at the mixture's length of c
    z_random: np.ndarray  # the same, for random directions

    @property
    def scored_on(self) -> int:
        return len(np.unique(self.sentence))

    def against(self, rival: np.ndarray) -> int:
        """1 if the mixture is clearly less surprised than a rival, −1 if clearly more, else 0.

        The error is taken over sentences, as the words of one are not independent.
        """
        groups = np.unique(self.sentence, return_inverse=True)[1]
        return clear_sign(np.bincount(groups, rival - self.mixture))


def rows_of(counts: Counts) -> list[np.ndarray]:
    """Each sentence as its words' rows in the word vectors. A repeated word is repeated."""
    matrix, rows = counts.matrix, counts.rows[counts.matrix.indices]
    times = np.rint(matrix.data * np.repeat(counts.lengths, np.diff(matrix.indptr))).astype(int)
    return [np.repeat(rows[i:j], times[i:j]) for i, j in pairwise(matrix.indptr)]


def perplexity(surprise: np.ndarray) -> float:
    """The model is as unsure as if it chose at random among this many words."""
    return float(np.exp(surprise.mean()))


def predict(
    sentences: Iterable[np.ndarray], vectors: WordVectors, p: np.ndarray, weights: np.ndarray
) -> Prediction | None:
    """Sentences are arrays of word rows. Returns None if too few have two usable words."""
    random = np.random.default_rng(0)
    # A sentence and its copy must not fall in different halves.
    distinct = {s.tobytes(): s for s in map(np.sort, sentences) if len(s)}.values()
    candidates = np.zeros(len(p), dtype=bool)
    candidates[vectors.distinct_rows[top(p[vectors.distinct_rows], VOCABULARY)]] = True
    candidates &= p > 0
    useful = (vectors.norms > 0) & (weights > 0)
    usable = [s for s in distinct if useful[s].sum() > 1 and candidates[s].any()]
    if len(usable) < 2 * FEWEST_SENTENCES:
        return None
    matrix = vectors.matrix[candidates] / (vectors.norms[candidates].mean() or 1)
    column, share = np.cumsum(candidates) - 1, p / p[candidates].sum()

    def hide(half: np.ndarray) -> Gaps:
        places = [(s, i) for s in half for i in np.flatnonzero(candidates[usable[s]])]
        chosen = random.permutation(places)[:HIDDEN]
        hidden = np.array([usable[s][i] for s, i in chosen])
        rests = (np.delete(usable[s], i) for s, i in chosen)
        directions = np.nan_to_num(unit(np.array([weights[r] @ vectors.matrix[r] for r in rests])))
        inner = np.vecdot(directions, matrix[column[hidden]])
        return Gaps(chosen[:, 0], share[hidden], directions, inner)

    fitting, held_out = map(hide, np.array_split(random.permutation(len(usable)), 2))
    if min(len(np.unique(half.sentence)) for half in (fitting, held_out)) < FEWEST_SENTENCES:
        return None
    return _fit_and_score(fitting, held_out, matrix)


def _fit_and_score(fitting: Gaps, held_out: Gaps, matrix: np.ndarray) -> Prediction:
    tried, _ = fitting.by_discourse(matrix, LENGTHS)
    loss = fitting.surprise(ALPHAS[:, None, None], tried).mean(axis=2)  # (ALPHAS, LENGTHS)
    row, column = np.unravel_index(loss.argmin(), loss.shape)
    lengths = LENGTHS[[column, loss[0].argmin()]]  # the mixture's, and the best with α = 0
    (mixed, alone), (log_z, _) = held_out.by_discourse(matrix, lengths)
    anywhere = unit(np.random.default_rng(0).normal(size=(_RANDOM, matrix.shape[1])))
    return Prediction(
        alpha=float(ALPHAS[row]),
        length=float(lengths[0]),
        frequency=held_out.surprise(1, alone),
        discourse=held_out.surprise(0, alone),
        mixture=held_out.surprise(ALPHAS[row], mixed),
        sentence=held_out.sentence,
        fitted_on=len(np.unique(fitting.sentence)),
        z_real=_over_median(log_z),
        z_random=_over_median(log_partition(anywhere, matrix, lengths[:1])[:, 0]),
    )


def log_partition(directions: np.ndarray, matrix: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """(directions, lengths) log Z = log Σ_w exp⟨length × direction, v_w⟩."""
    scales = lengths.astype(np.float32)[:, None]
    found = []
    for inner in directions.astype(np.float32) @ matrix.T:  # one row fits in the CPU's cache
        greatest = inner.max()
        found.append(lengths * greatest + np.log(np.exp(scales * (inner - greatest)).sum(axis=1)))
    return np.array(found)


def _over_median(log_z: np.ndarray) -> np.ndarray:
    return np.exp(log_z - np.median(log_z))
