"""A million sentences, from raw strings to embeddings, beside fse and Model2Vec."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from tools.bench.inputs import sentences_file, wide_vectors
from tools.bench.measure import Contender, peer_python, race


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
    ours, output, *others = race(
        Contender(["ours", sentences, table]),
        Contender(["output_alone", sentences, table]),
        *(Contender([name, sentences, table], python=python) for name, python in peers.items()),
    )
    yield (
        f"SIF: {ours['seconds']:.2f} s, of which the fit {ours['fit']:.2f} s; c0 for a new a "
        f"{ours['again']:.3f} s; warm {ours['warm']:.2f} s"
    )
    yield f"writing the output alone: {output['seconds']:.2f} s; warm {output['warm']:.2f} s"
    for name, found in zip(peers, others, strict=True):
        for key, when in (("seconds", "cold"), ("warm", "warm")):
            if theirs := found.get(key):
                ratio = theirs / ours[key]
                yield f"{name}, {when}: {theirs:.2f} s, so SIF is {ratio:.1f} times as fast"
