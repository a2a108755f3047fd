"""The benchmark's sentences and vectors."""

from pathlib import Path

import numpy as np

from sif_core.method.vectors import WordVectors
from sif_core.store.builtin import builtin_vectors
from sif_paper import datasets

DIMENSIONS = 300


def sentences_file(scratch: Path, n: int) -> Path:
    """n distinct raw sentences: half of one benchmark sentence joined to half of another."""
    path = scratch / f"sentences-{n}.txt"
    if not path.exists():
        datasets.download(datasets.TWENTY)
        pairs = [datasets.load_pairs(name) for name in datasets.TWENTY]
        source = [s.split() for s in sorted({s for p in pairs for s in p.corpus.sentences})]
        starts = [" ".join(words[: len(words) // 2]) for words in source]
        ends = [" ".join(words[len(words) // 2 :]) for words in source]
        draws = np.random.default_rng(0).integers(len(source), size=(2 * n, 2)).tolist()
        made = list(dict.fromkeys(f"{starts[i]} {ends[j]}".strip() for i, j in draws))[:n]
        path.write_text("\n".join(made), encoding="utf-8")
    return path


def wide_vectors() -> WordVectors:
    """The built-in vectors turned into GloVe's 300 dimensions, keeping every angle."""
    builtin = builtin_vectors()
    noise = np.random.default_rng(0).normal(size=(DIMENSIONS, builtin.dimensions))
    return WordVectors(builtin.words, builtin.matrix @ np.linalg.qr(noise)[0].T)
