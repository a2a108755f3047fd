"""A transformer's output for some sentences, kept so that new weights need no new run.

With no weights, a sentence's vector is the model's own embedding, however the model pools. With
weights, it is Algorithm 1's average, with the last layer's token states in place of word vectors.
Special tokens count as tokens. If a layer is chosen, both are averages of that layer's states.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from sif_core.fast.directions import FactoredMatrix
from sif_core.fast.encoded import Embeddings, Encoded
from sif_core.fast.layers import Layers
from sif_core.method.removals import FittedRemoval

# A sentence's tokens before truncation: all that the model is given; those of the text itself,
# without special tokens or a prompt; and those of the text that the tokenizer does not know.
TOKEN_COUNTS = np.dtype([("all", np.int32), ("text", np.int32), ("unknown", np.int32)])


@dataclass(frozen=True, eq=False)
class TokenStates(Encoded):
    own: np.ndarray  # (sentences, d) the model's own embeddings; zeros for a blank sentence
    counts: np.ndarray  # (sentences,) of TOKEN_COUNTS
    starts: np.ndarray  # (sentences,) where each one's tokens begin; copies share theirs
    lengths: np.ndarray  # (sentences,) how many tokens are kept
    ids: np.ndarray  # (tokens,) each token's number in the vocabulary
    states: np.ndarray  # (tokens, d)
    vocabulary: int
    limit: int  # the most tokens that the model reads
    later_layers: tuple[str, ...] = ()  # trained layers that follow the token states
    layers: Layers | None = None  # only if they were asked for, and the model has hidden states

    def __post_init__(self) -> None:
        object.__setattr__(self, "usable", self._own.usable)

    def word_counts(self) -> tuple[np.ndarray, np.ndarray]:
        return np.bincount(self.ids[self._tokens], minlength=self.vocabulary), np.zeros(0)

    def sentences_with(self) -> np.ndarray:
        sentences = np.repeat(np.arange(len(self)), self.lengths)
        once_each = np.unique(sentences * self.vocabulary + self.ids[self._tokens])
        return np.bincount(once_each % self.vocabulary, minlength=self.vocabulary)

    def take(self, which: np.ndarray) -> "TokenStates":
        lengths = self.lengths[which]
        tokens = _ranges(self.starts[which], lengths)
        return replace(
            self,
            own=self.own[which],
            counts=self.counts[which],
            starts=np.cumsum(lengths) - lengths,
            lengths=lengths,
            ids=self.ids[tokens],
            states=self.states[tokens],
            layers=None,
        )

    def at_layer(self, layer: int) -> "TokenStates":
        """Another layer's mean states, which take no weights. `layers` must hold every sentence."""
        assert self.layers is not None and len(self.layers.rows) == len(self)
        none = np.zeros(len(self), np.int64)
        return replace(
            self,
            own=self.layers.means[layer],
            starts=none,
            lengths=none,
            ids=self.ids[:0].copy(),
            states=self.states[:0].copy(),
            later_layers=(),
        )

    def factored(self, weights: np.ndarray, centred: bool = False) -> FactoredMatrix:
        return self._vectors(weights).factored(weights, centred)

    def embed(self, weights: np.ndarray, common: FittedRemoval | None = None) -> np.ndarray:
        return self._vectors(weights).embed(weights, common)

    def _vectors(self, weights: np.ndarray) -> Embeddings:
        if (weights == 1).all():
            return self._own
        shares = weights[self.ids[self._tokens]] / np.repeat(self.lengths, self.lengths)
        entries = (shares.astype(np.float32), self._tokens, np.append(0, np.cumsum(self.lengths)))
        return Embeddings(sparse.csr_array(entries, (len(self), len(self.ids))) @ self.states)

    @cached_property
    def _own(self) -> Embeddings:
        return Embeddings(self.own)

    @cached_property
    def _tokens(self) -> np.ndarray:
        """The position of every token of the first sentence, then of the second, and so on."""
        return _ranges(self.starts, self.lengths)


def _ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """range(start, start + length) for each pair, joined."""
    return np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())
