"""What one run of a transformer keeps of all its layers, so that c₀ can be looked at in each.

Every token's state in every layer would take too much memory. A mean for each sentence and for
each common token is enough: the mean cosine of some states to a direction is the mean of their
unit vectors times that direction.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

MOST_SENTENCES = 2000  # of a larger corpus, a random sample of this size is kept


@dataclass(frozen=True, eq=False)
class Head:
    """A trained language-model head, which turns a state of the last layer into logits."""

    logits: Callable[[np.ndarray], np.ndarray]  # (n, d) → (n, vocabulary)
    token: Callable[[int], str]  # as plain text
    words: list[str]  # the language's commonest words that are one token each
    ids: np.ndarray  # (words,) their numbers in the vocabulary
    p: np.ndarray  # (words,) their p(w)
    size: int  # in bytes


@dataclass(frozen=True)
class Token:
    text: str
    count: int
    kind: str  # "special", "prompt", "punctuation" or "word"


@dataclass(frozen=True, eq=False)
class Layers:
    """Layer 0 is the embedding layer."""

    rows: np.ndarray  # the positions in the corpus of the sentences that are kept
    means: np.ndarray  # (layers, rows, d) each sentence's mean state; zeros for a blank one
    tokens: list[Token]  # the commonest in those sentences
    directions: np.ndarray  # (tokens, layers, d) the mean of each one's unit states
    examples: list[tuple[list[str], np.ndarray]]  # a few sentences' tokens and unit states
    head: Head | None
    key: object = field(default_factory=object)  # for caches

    @property
    def last(self) -> int:
        return len(self.means) - 1
