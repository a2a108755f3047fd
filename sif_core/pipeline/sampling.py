"""Which sentences a chart or a statistic uses, when it does not use them all."""

import numpy as np

from sif_core.base.caching import cached
from sif_core.pipeline.result import EncodedCorpus

SAMPLE = 1000  # sentences drawn in charts of every pair


@cached
def distinct_rows(text: EncodedCorpus) -> np.ndarray:
    """The position of the first copy of each usable sentence. Rows without text all differ."""
    numbered = reversed(list(enumerate(text.corpus.sentences)))
    first = np.sort(np.fromiter({sentence or i: i for i, sentence in numbered}.values(), int))
    return first[text.encoded.usable[first]]


@cached
def sample_rows(text: EncodedCorpus, most: int = SAMPLE) -> np.ndarray:
    """The positions of the usable sentences, or a fixed random sample of them."""
    usable = np.flatnonzero(text.encoded.usable)
    return np.sort(np.random.default_rng(0).permutation(usable)[:most])
