"""Which sentences a heatmap shows."""

import numpy as np

from sif_core.corpus import Corpus

MOST_SHOWN = 24


def window(corpus: Corpus, first: int) -> np.ndarray:
    """Up to MOST_SHOWN positions from `first` on, with those of one label brought together."""
    first = max(0, min(first, len(corpus) - MOST_SHOWN))
    positions = np.arange(first, min(len(corpus), first + MOST_SHOWN))
    labels = [corpus.labels[i] if corpus.labels else "" for i in positions]
    return positions[np.argsort([labels.index(label) for label in labels], kind="stable")]
