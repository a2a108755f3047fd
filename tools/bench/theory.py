"""The model on real text, and the time that each of the lesson's experiments takes."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from time import perf_counter

import numpy as np

from sif_core import load_vectors
from sif_core.pipeline.result import Result
from sif_core.pipeline.sampling import sample_rows
from sif_core.store.examples import example
from sif_paper import autoencoder, cooccurrence, datasets, generative, hidden_words, laboratory


def experiments(_: Path) -> Iterator[str]:
    datasets.download([datasets.STSB])
    corpora = (datasets.load_pairs(datasets.STSB).corpus, example("captions"), example("reviews"))
    for name in dict.fromkeys((os.environ.get("SIF_TEST_GLOVE", "builtin"), "builtin")):
        vectors = load_vectors(name)
        yield repr(vectors)
        for corpus in corpora:
            whole = Result.of(corpus, vectors)
            result = whole.subset(sample_rows(whole.text))
            given = (hidden_words.rows_of(result.text.counts), vectors, result.p, result.weights)
            start = perf_counter()
            if found := hidden_words.predict(*given):
                yield f"{corpus.name}: {_describe(found)}; {perf_counter() - start:.2f} s"
    text = generative.simulate(generative.random_world(), 0.5, 0.5, 15)
    for name, work in (
        ("laboratory", partial(laboratory.run, text)),
        ("PMI", partial(cooccurrence.walk_and_count, 0.05)),
        ("autoencoder", partial(autoencoder.train, result.without_removal.embed())),
    ):
        start = perf_counter()
        work()
        yield f"{name}: {perf_counter() - start:.2f} s"


def _describe(found: hidden_words.Prediction) -> str:
    models = (found.frequency, found.discourse, found.mixture)
    perplexities = " / ".join(f"{hidden_words.perplexity(each):,.0f}" for each in models)
    real, random = (np.percentile(z, [5, 95]).round(2) for z in (found.z_real, found.z_random))
    return (
        f"perplexity {perplexities}, α = {found.alpha:.2f}, mixture against p(w) "
        f"{found.against(found.frequency):+d}, Z {real}, random Z {random}"
    )
