"""A million sentences, from raw strings to embeddings, beside fse and Model2Vec."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from tools.bench.inputs import sentences_file, wide_vectors
from tools.bench.measure import contender, peer_python


def million(scratch: Path) -> Iterator[str]:
    sentences, table, vectors = (
        sentences_file(scratch, 10**6),
        scratch / "table.npz",
        wide_vectors(),
    )
    np.savez(table, words=vectors.words, matrix=vectors.matrix)
    peers = {}
    for name in ("model2vec", "fse"):
        try:
            peers[name] = peer_python(name)
        except (OSError, subprocess.CalledProcessError) as error:
            yield f"{name}: not measured ({error}). fse needs Python 3.9: set FSE_PYTHON."
    for touch, memory in ((False, "fresh memory"), (True, "memory touched beforehand")):
        ours = contender(sys.executable, "ours", sentences, table, touch=touch)
        yield f"{memory}:"
        yield f"  SIF: {ours['seconds']:.2f} s, of which the fit {ours['fit']:.2f} s"
        yield (
            f"  c0 for a new a: {ours['again']:.3f} s, {ours['again'] / ours['fit']:.3f} of that "
            "fit"
        )
        for name, python in peers.items():
            theirs = contender(python, name, sentences, table, touch=touch)["seconds"]
            yield (
                f"  {name}: {theirs:.2f} s, so SIF is {theirs / ours['seconds']:.1f} times as fast"
            )
