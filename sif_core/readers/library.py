"""The user's library of word vectors, and `load_vectors`."""

import os
from pathlib import Path

import numpy as np

from sif_core.method.vectors import WordVectors
from sif_core.readers.builtin import builtin_vectors


def load_vectors(
    source: str | os.PathLike[str] = "builtin", limit: int | None = None
) -> WordVectors:
    """The built-in vectors, or those in a spaCy pipeline's folder."""
    if source == "builtin":
        vectors = builtin_vectors()
        words, matrix = vectors.words, vectors.matrix
        return vectors if limit is None else WordVectors.checked(words[:limit], matrix[:limit])
    from sif_core.readers.vector_spacy import read_pipeline

    blocks = list(read_pipeline(Path(source), [])[1])
    words = [word for part, _ in blocks for word in part]
    return WordVectors.checked(words[:limit], np.concatenate([rows for _, rows in blocks])[:limit])
