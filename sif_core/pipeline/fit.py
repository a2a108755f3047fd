"""A fit: all that is needed to embed further sentences in the same way."""

from dataclasses import dataclass

import numpy as np

from sif_core.fast.encoded import Encoded
from sif_core.method.removals import FittedRemoval
from sif_core.method.settings import Settings
from sif_core.method.vectors import WordVectors
from sif_core.pipeline.sources import Source


@dataclass(frozen=True, eq=False)
class Fit:
    source: Source
    settings: Settings
    p: np.ndarray  # (vocabulary,) 0 where a word has no count
    weights: np.ndarray  # (vocabulary,)
    common: FittedRemoval  # found even when removal is off, so that c₀ can be looked at
    c0_from: str  # "sentences" or "language"
    n_sentences: int  # usable sentences seen
    share: float | None = None  # of their energy along c₀; only where there are no word vectors
    is_of_this_model: bool = False  # it was saved from the transformer that is its source now

    @property
    def vectors(self) -> WordVectors:
        return self.source.vectors

    @property
    def c0(self) -> np.ndarray:
        return self.common.c0.astype(np.float32)

    @property
    def components(self) -> np.ndarray:
        """(n_components, d) the directions that are removed."""
        return self.common.directions[: self.settings.n_components].astype(np.float32)

    @property
    def removed(self) -> FittedRemoval | None:
        return self.common if self.settings.n_components else None

    def embed(self, encoded: Encoded) -> np.ndarray:
        return encoded.embed(self.weights, self.removed)
