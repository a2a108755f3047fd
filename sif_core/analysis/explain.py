"""One sentence, word by word: what each word adds to its vector, and to a cosine."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from sif_core.fast.encoded import ROUNDING
from sif_core.fit import Fit
from sif_core.method.similarity import split_cosine, top
from sif_core.text.tokens import tokenize

MEAN = "− mean"  # the label of the offset


@dataclass(frozen=True)
class Words:
    """A sentence's distinct words, in the order in which they first appear."""

    tokens: list[str]
    times: np.ndarray  # (words,) how often each occurs
    rows: np.ndarray  # (words,) its row in the table; −1 where it has no vector
    p: np.ndarray  # (words,) 0 where it has no count; NaN where it has no vector
    weights: np.ndarray  # (words,) NaN where it has no vector
    terms: np.ndarray  # (words, d) times · weight(w) · v_w / |s|: these add up to the average
    kept: np.ndarray  # (words, d) the terms after removal
    offset: np.ndarray  # (d,) what subtracting the mean adds to them; zeros if none is subtracted
    scale: float = 1.0  # how much the removal magnifies

    @property
    def embedding(self) -> np.ndarray:
        return self.kept.sum(axis=0, dtype=np.float64) + self.offset

    @property
    def known(self) -> np.ndarray:
        return self.rows >= 0

    @property
    def length(self) -> int:
        """|s|"""
        return int(self.times[self.known].sum())

    @property
    def labels(self) -> list[str]:
        return [t if n == 1 else f"{t} ×{n}" for t, n in zip(self.tokens, self.times, strict=True)]

    @property
    def defined(self) -> bool:
        """Whether the embedding has a direction, and is not just rounding error."""
        noise = ROUNDING * self.scale * np.linalg.norm(self.terms, axis=1).sum()
        return bool(np.linalg.norm(self.embedding) > noise)

    @property
    def shares(self) -> np.ndarray:
        """Each word's part of the embedding v, ⟨x_i, v⟩ / ‖v‖². With the offset's, they make 1."""
        if not self.defined:
            return np.full(len(self.tokens), np.nan)
        embedding = self.embedding
        return np.where(self.known, self.kept @ embedding / (embedding @ embedding), np.nan)

    def why_undefined(self) -> str:
        if not self.tokens:
            return "it has no words (punctuation, links and emoji do not count)"
        if not self.length:
            return "none of its words has a vector"
        if not self.terms.any():
            return "all of its words have weight 0"
        return "nothing is left of it after removal"


def words_of(sentence: str | list[str], fit: Fit) -> Words:
    """Take a sentence apart. A list is taken as its tokens."""
    tokens = tokenize(sentence, fit.vectors) if isinstance(sentence, str) else sentence
    found = ((fit.vectors.find(token), token) for token in tokens)
    tally = Counter(
        (-1, token.lower()) if row is None else (row, fit.vectors.words[row])
        for row, token in found
    )
    rows = np.array([row for row, _ in tally], dtype=int)
    times, known = np.array(list(tally.values()), dtype=int), rows >= 0
    weighted = (fit.weights[rows] * known)[:, None] * fit.vectors.matrix[rows]
    terms = weighted * (times / max(1, times[known].sum()))[:, None]
    p, weights = (np.where(known, values[rows], np.nan) for values in (fit.p, fit.weights))
    spellings = [spelling for _, spelling in tally]
    before = (spellings, times, rows, p, weights, terms)
    if not (common := fit.removed):
        return Words(*before, terms, np.zeros(terms.shape[1]))
    return Words(
        *before, common.shrink(terms), -common.shrink(common.mean) * known.any(), common.scale
    )


@dataclass(frozen=True)
class Split:
    rows: list[str]
    columns: list[str]
    cells: np.ndarray  # (rows, columns): they add up to the cosine


def split(first: Words, second: Words, most: int = 20) -> Split:
    """The cosine of two defined sentences, by word pair. Words past the `most` are pooled."""
    (rows, x), (columns, y) = _pooled(first, most), _pooled(second, most)
    if first.offset.any():
        rows, x = [*rows, MEAN], np.vstack([x, first.offset])
        columns, y = [*columns, MEAN], np.vstack([y, second.offset])
    return Split(rows, columns, split_cosine(x, y))


def _pooled(words: Words, most: int) -> tuple[list[str], np.ndarray]:
    shown, labels = np.flatnonzero(words.known), words.labels
    if len(shown) <= most:
        return [labels[i] for i in shown], words.kept[shown]
    kept = np.sort(top(np.abs(words.shares), most - 1))
    rest = np.setdiff1d(shown, kept)
    pooled = np.vstack([words.kept[kept], words.kept[rest].sum(axis=0)])
    return [*(labels[i] for i in kept), f"{len(rest):,} others"], pooled
