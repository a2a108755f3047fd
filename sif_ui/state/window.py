"""Which sentences a heatmap shows."""

from dataclasses import dataclass

import numpy as np

from sif_core.base.corpus import Corpus

MOST_SHOWN = 24


@dataclass(frozen=True)
class InitialSelection:
    """What is on screen besides the result. Each is a sentence's number, or 0 for none."""

    first: int = 1
    sentence: int = 1
    row: int = 0
    column: int = 0


def window(corpus: Corpus, first: int) -> np.ndarray:
    """Up to MOST_SHOWN positions from `first` on, with those of one label brought together."""
    first = max(0, min(first, len(corpus) - MOST_SHOWN))
    positions = np.arange(first, min(len(corpus), first + MOST_SHOWN))
    labels = [corpus.labels[i] if corpus.labels else "" for i in positions]
    return positions[np.argsort([labels.index(label) for label in labels], kind="stable")]
