"""Train any encoder on a supervised task (the paper's Tables 2 and 3).

The epoch with the best development score is kept, and only that one is tested.
"""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import numpy as np

from sif_core.base.corpus import Corpus
from sif_core.base.errors import SIFError
from sif_core.base.inputs import Input
from sif_core.base.progress import Progress
from sif_core.method.settings import Settings
from sif_core.method.similarity import paired_cosines
from sif_core.neural import extra
from sif_core.pipeline.result import Result
from sif_core.pipeline.sources import Source
from sif_paper.blas_threads import one_blas_thread
from sif_paper.blind_spots import restore_negations
from sif_paper.heads import Head, HeadLearner
from sif_paper.recipes import Recipe, recipe_for
from sif_paper.runs import Moved, Run
from sif_paper.tasks import Examples, Task

Learner = Any  # a HeadLearner, or a Rival, whose module imports torch
Model = Callable[[Any], np.ndarray]  # prepared sentences → (examples, classes) probabilities
MOVED = 12  # how many words a run lists as having risen, and as having fallen


@dataclass(frozen=True)
class Encoder:
    code: str
    label: str
    published: str = ""  # its column in Table 2
    is_rival: bool = False  # it needs torch, and uses no word weights
    reads_order: bool = False

    def name(self, shuffled: bool) -> str:
        return f"{self.label}, shuffled" if shuffled else self.label


ENCODERS = {
    row.code: row
    for row in (
        Encoder("sif", "SIF", "Ours"),
        Encoder("learned", "Learned weights"),
        Encoder("dan", "DAN", "DAN", is_rival=True),
        Encoder("rnn", "RNN", "RNN", is_rival=True, reads_order=True),
        Encoder("lstm", "LSTM", "LSTM(o.g.)", is_rival=True, reads_order=True),
    )
}
RESTORED = Encoder("restored", "SIF, negations restored")  # our experiment, not the paper's


@dataclass(frozen=True, eq=False)
class Trained:
    run: Run
    untrained: float  # the test score of Algorithm 1's own cosines; NaN for classification
    source: Source
    learner: Learner
    model: Model

    def probabilities(self, *sides: list[str]) -> np.ndarray:
        """(examples, classes) for new text; NaN where no word of a sentence has a vector."""
        found = self.model(self.learner.prepare(sides))
        for side in sides:
            found[~self.source.encode(side).usable] = np.nan
        return found


@one_blas_thread()
def train(
    task: Task,
    encoder: Encoder,
    given: Result,
    *,
    shuffle: bool = False,
    seed: int = 0,
    progress: Progress = lambda _: None,
    on_epoch: Callable[[float], object] = lambda _: None,
) -> Trained:
    """Train by the encoder's recipe, with the word vectors and p(w) of `given`.

    `on_epoch` is given each development score.
    """
    if encoder.is_rival:
        extra.require(f"Training the {encoder.label}")
    started = time.thread_time()
    task = task.shuffled(seed) if shuffle else task
    recipe = recipe_for(encoder.code, task.has_pairs)
    basis = _result_for(task.train, given, Settings(a=recipe.a, n_components=0))
    if not basis.text.counts.n_usable:
        raise SIFError(f"No word of {task.name} has a vector; choose vectors for its language.")
    learner = _learner(encoder, recipe, basis)
    dev, targets = learner.prepare(task.dev.sides), task.targets(task.train.answers)
    curve: list[float] = []
    for _, model in learner.epochs(task.train.sides, targets, seed, progress):
        curve.append(task.score(task.decide(model(dev)), task.dev.answers))
        if Run.best_of(curve) == len(curve):
            kept = model
        on_epoch(curve[-1])
    predicted, answers = task.decide(kept(learner.prepare(task.test.sides))), task.test.answers
    run = Run(
        task=task.code,
        encoder=encoder.code,
        shuffled=shuffle,
        seed=seed,
        curve=curve,
        test=task.score(predicted, answers),
        margin=task.margin(predicted, answers),
        examples=(len(task.train), len(task.dev), len(task.test)),
        seconds=time.thread_time() - started,
        wrong=[] if task.has_pairs else np.flatnonzero(predicted != answers).tolist(),
        moved=_moved(basis, kept.weights) if isinstance(kept, Head) else [],
    )
    return Trained(run, _untrained(task, given), given.source, learner, kept)


def _learner(encoder: Encoder, recipe: Recipe, basis: Result) -> Learner:
    if encoder.is_rival:
        from sif_paper.rivals import Rival  # imports torch

        return Rival(encoder.code, recipe, basis.vectors)
    weights = basis.weights
    if encoder is RESTORED:
        weights = restore_negations(weights, basis.vectors)
    return HeadLearner(basis.source, recipe, weights, learns_weights=encoder.code == "learned")


def _untrained(task: Task, given: Result) -> float:
    if task.measure != "pearson":
        return math.nan
    cosines = paired_cosines(*np.split(_result_for(task.test, given, Settings()).embed(), 2))
    return task.score(np.nan_to_num(cosines), task.test.answers)


def _result_for(examples: Examples, given: Result, settings: Settings) -> Result:
    """A result for these sentences. It has its own store, because training runs on a thread."""
    sentences = Input(Corpus("", [*chain(*examples.sides)]))
    return Result(
        replace(given.inputs, sentences=sentences, encoding=None, documents=None), settings
    )


def _moved(basis: Result, weights: np.ndarray) -> list[Moved]:
    """The words whose weights rose by the largest factor, and then those that fell most."""
    rows = basis.text.counts.rows
    before, after = basis.weights[rows], weights[rows]
    order = np.argsort(before / after, kind="stable")
    rose = [i for i in order[:MOVED] if after[i] > before[i]]
    fell = [i for i in order[::-1][:MOVED] if after[i] < before[i]]
    words = basis.vectors.words
    return [Moved(words[rows[i]], float(before[i]), float(after[i])) for i in rose + fell]
