"""The paper's experiments, with the vectors that SIF_TEST_GLOVE names or else the built-in ones."""

import os
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

from sif_core import load_vectors
from sif_core.method.settings import Settings
from sif_core.neural import extra
from sif_core.pipeline.result import Result
from sif_core.text.languages import from_language
from sif_paper import datasets, evaluation, protocols, sweeps, tasks
from sif_paper.training import ENCODERS, train


def experiments(_: Path) -> Iterator[str]:
    datasets.download(datasets.CATALOGUE)
    vectors = load_vectors(os.environ.get("SIF_TEST_GLOVE", "builtin"))
    p = from_language("en", vectors)
    yield repr(vectors)
    sets = [protocols.prepare(datasets.load_pairs(name), vectors) for name in datasets.TWENTY]
    start = perf_counter()
    for settings in Settings().variants().values():
        evaluation.mean_r(evaluation.evaluate(sets, p, settings))
    yield f"twenty sets in four variants: {perf_counter() - start:.2f} s"
    start = perf_counter()
    sweeps.sweep(sets, p, Settings(), "a", sweeps.A_VALUES)
    yield f"{len(sweeps.A_VALUES)} values of a for WR over them: {perf_counter() - start:.2f} s"
    given = Result.of([], vectors)
    for code in tasks.TASKS:
        for encoder in ENCODERS.values():
            if extra.installed() or not encoder.is_rival:
                run = train(tasks.load_task(code), encoder, given).run
                yield f"{code}, {encoder.label}: {run.seconds:.1f} s; test score {run.test:.2f}"
