"""A training run as a background job."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from weakref import WeakValueDictionary

from sif_core.base.corpus import Pairs
from sif_core.base.inputs import Input, combine
from sif_core.base.progress import Progress
from sif_core.pipeline.result import Result
from sif_core.store.examples import example_pairs
from sif_paper import recipes, tasks
from sif_paper.training import Encoder, Trained, train
from sif_ui.state import jobs
from sif_ui.state.visitor import visitor


class Curve(list[float]):
    """A running job's development scores. A plain list cannot be weakly referenced."""


_curves: WeakValueDictionary[Hashable, Curve] = WeakValueDictionary()


@dataclass(frozen=True)
class Experiment:
    """One training run on the visitor's vectors. If its inputs are public, visitors share it."""

    result: Result
    task: str
    encoder: Encoder
    shuffled: bool = False

    @cached_property
    def pairs(self) -> Pairs:
        return visitor().pairs or example_pairs()

    @cached_property
    def identity(self) -> Input[None]:
        inputs, own = self.result.inputs, self.task not in tasks.TASKS
        data = own and Input(None, key=self.pairs.digest, private=visitor().pairs is not None)
        p = not self.encoder.is_rival and (inputs.saved or inputs.frequencies)
        return combine("train", self.task, data, self.encoder.code, self.shuffled, inputs.source, p)

    @property
    def name(self) -> str:
        return self.encoder.name(self.shuffled)

    @property
    def recipe(self) -> recipes.Recipe:
        return recipes.recipe_for(self.encoder.code, has_pairs=self.task != "sentiment")

    @property
    def job(self) -> jobs.Job | None:
        return jobs.find(self.identity.key)

    @property
    def running(self) -> bool:
        return bool(self.job and self.job.running)

    @property
    def trained(self) -> Trained | None:
        return self.job.result if self.job else None

    @property
    def curve(self) -> list[float]:
        """The development scores so far."""
        if self.trained:
            return self.trained.run.curve
        return list(_curves.get(self.identity.key, ())) if self.running else []

    def start(self) -> None:
        key, pairs = self.identity.key, self.pairs
        curve = _curves.setdefault(key, Curve())

        def work(progress: Progress) -> Trained:
            curve.clear()
            task = tasks.load_task(self.task) if self.task in tasks.TASKS else tasks.own_task(pairs)
            return train(
                task,
                self.encoder,
                self.result,
                shuffle=self.shuffled,
                progress=progress,
                on_epoch=curve.append,
            )

        jobs.start(key, f"Training {self.name}", work, shared=not self.identity.private)
