"""The vectors that ship with the package. data/NOTICE.md says how they were made."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from sif_core.method.vectors import WordVectors

DATA = Path(__file__).parents[1] / "data"
BUILTIN_FILE = DATA / "builtin_vectors.npz"


@lru_cache(maxsize=1)
def builtin_vectors() -> WordVectors:
    with np.load(BUILTIN_FILE) as stored:
        words = stored["words"].tobytes().decode().split("\n")
        matrix = stored["codes"] * stored["scales"]
        matrix.flags.writeable = False
        return WordVectors.from_trusted(words, matrix, str(stored["fingerprint"]), "en")
