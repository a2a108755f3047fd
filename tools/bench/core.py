"""A million sentences, from raw strings to embeddings, beside Model2Vec."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from tools.bench.inputs import sentences_file, wide_vectors
from tools.bench.measure import Contender, model2vec_python, race


def million(scratch: Path) -> Iterator[str]:
    sentences, table, vectors = (
        sentences_file(scratch, 10**6),
        scratch / "table.npz",
        wide_vectors(),
    )
    np.savez(table, words=vectors.words, matrix=vectors.matrix)
    ours, output, theirs = race(
        Contender(["ours", sentences, table]),
        Contender(["output_alone", sentences, table]),
        Contender(["model2vec", sentences, table], python=model2vec_python()),
    )
    yield (
        f"SIF: {ours['seconds']:.2f} s, of which the fit {ours['fit']:.2f} s; c0 for a new a "
        f"{ours['again']:.3f} s; warm {ours['warm']:.2f} s"
    )
    yield f"writing the output alone: {output['seconds']:.2f} s; warm {output['warm']:.2f} s"
    for key, when in (("seconds", "cold"), ("warm", "warm")):
        ratio = theirs[key] / ours[key]
        yield f"Model2Vec, {when}: {theirs[key]:.2f} s, so SIF is {ratio:.1f} times as fast"
