"""One sentence, word by word: what each word adds to its vector, and to a cosine."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from sif_core.base.findings import Finding, Template
from sif_core.fast.encoded import ROUNDING
from sif_core.method.similarity import split_cosine, top
from sif_core.method.vectors import WordVectors
from sif_core.pipeline.fit import Fit
from sif_core.text.tokens import tokenize

MEAN = "− mean"  # the label of what subtracting the mean vector adds

NO_WORDS = Template(
    "no_words",
    "{sentence} has no embedding, as it has no words.",
    "Punctuation, links and emoji do not count as words.",
)
NO_VECTORS = Template(
    "no_vectors", "{sentence} has no embedding, as none of its words has a vector."
)
NO_WEIGHTS = Template("no_weights", "{sentence} has no embedding, as all its words have weight 0.")
NOTHING_LEFT = Template(
    "nothing_left", "{sentence} has no embedding, as nothing is left of it after removal."
)


@dataclass(frozen=True)
class Words:
    """A sentence's distinct words, in the order in which they first appear."""

    tokens: list[str]
    times: np.ndarray  # (words,) how often each occurs
    rows: np.ndarray  # (words,) its row in the word vectors; −1 where it has no vector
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
        """|s|: the number of tokens that have a vector."""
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
        """Each word's share of the embedding v, ⟨x_i, v⟩ / ‖v‖². With the offset they sum to 1."""
        if not self.defined:
            return np.full(len(self.tokens), np.nan)
        embedding = self.embedding
        return np.where(self.known, self.kept @ embedding / (embedding @ embedding), np.nan)

    def why_undefined(self, sentence: str) -> Finding:
        """Why there is no embedding. `sentence` is how the message refers to the sentence."""
        if not self.length:
            return (NO_VECTORS if self.tokens else NO_WORDS).fill(sentence=sentence)
        return (NOTHING_LEFT if self.terms.any() else NO_WEIGHTS).fill(sentence=sentence)


def look_up(sentence: str | list[str], vectors: WordVectors) -> list[tuple[str, int]]:
    """Each token in order, as (word, row in the vectors). The row is −1 if it has no vector.

    A list is treated as a sentence that is already tokenized.
    """
    tokens = tokenize(sentence, vectors) if isinstance(sentence, str) else sentence
    found = []
    for token in tokens:
        if (row := vectors.find(token)) is None:
            found.append((token.lower(), -1))
        else:  # "The" becomes "the", but "Straße" does not become "strasse".
            spelling = vectors.spellings[row]
            found.append((spelling if spelling.lower() == token.lower() else token, row))
    return found


def words_of(sentence: str | list[str], fit: Fit) -> Words:
    """Compute what each distinct word adds to the sentence's vector, before and after removal."""
    tally = Counter(look_up(sentence, fit.vectors))
    rows = np.array([row for _, row in tally], dtype=int)
    times, known = np.array(list(tally.values()), dtype=int), rows >= 0
    weighted = (fit.weights[rows] * known)[:, None] * fit.vectors.matrix[rows]
    terms = weighted * (times / max(1, times[known].sum()))[:, None]
    p, weights = (np.where(known, values[rows], np.nan) for values in (fit.p, fit.weights))
    before = ([word for word, _ in tally], times, rows, p, weights, terms)
    if not (common := fit.removed):
        return Words(*before, kept=terms, offset=np.zeros(terms.shape[1]))
    offset = -common.shrink(common.mean) if known.any() else np.zeros(terms.shape[1])
    return Words(*before, kept=common.shrink(terms), offset=offset, scale=common.scale)


@dataclass(frozen=True)
class Split:
    rows: list[str]
    columns: list[str]
    cells: np.ndarray  # (rows, columns): they add up to the cosine


def split(first: Words, second: Words, most: int = 20) -> Split:
    """Split two sentences' cosine by word pair. The smallest are pooled to leave `most` rows."""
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
