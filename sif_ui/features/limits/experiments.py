"""Training as background jobs, and the captions that say what a run used."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from weakref import WeakValueDictionary

import streamlit as st

from sif_core.analysis.describe import frequencies_name
from sif_core.corpus import Pairs
from sif_core.inputs import Input, combine
from sif_core.pipeline import Result
from sif_core.progress import Progress
from sif_core.store.examples import example_pairs
from sif_core.wording import scientific
from sif_paper import datasets, rivals_recipes, runs, tasks
from sif_paper.runs import Runs
from sif_paper.training import ENCODERS, Encoder, Trained, train
from sif_ui.state import jobs
from sif_ui.state.visitor import visitor
from sif_ui.text import literal
from sif_ui.widgets import downloads
from sif_ui.widgets import jobs as job_widgets


class Curve(list[float]):
    """A running job's development scores. Unlike a list, it can be held weakly."""


_curves: WeakValueDictionary[Hashable, Curve] = WeakValueDictionary()


@dataclass(frozen=True)
class Experiment:
    """One training run on the visitor's vectors. Visitors who ask for a public one share it."""

    result: Result
    task: str
    encoder: Encoder
    shuffled: bool = False

    @cached_property
    def pairs(self) -> Pairs:
        return visitor().pairs or example_pairs()

    @cached_property
    def identity(self) -> Input[None]:
        result, own = self.result, self.task not in tasks.TASKS
        data = own and Input(None, key=self.pairs.digest, private=visitor().pairs is not None)
        p = not self.encoder.is_rival and (result.inputs.saved or result.inputs.frequencies)
        return combine(
            "train", self.task, data, self.encoder.code, self.shuffled, result.inputs.source, p
        )

    @property
    def name(self) -> str:
        return self.encoder.label + ", shuffled" * self.shuffled

    @property
    def recipe(self) -> tasks.Recipe:
        return tasks.FOR_SENTENCES if self.task == "sentiment" else tasks.FOR_PAIRS

    @property
    def epochs(self) -> int:
        rivals = rivals_recipes.for_task(has_pairs=self.task != "sentiment")
        return rivals.get(self.encoder.code, self.recipe).epochs

    @property
    def used(self) -> list[str]:
        """What it trains with, for a caption."""
        phrases = [f"{self.result.inputs.source.label} {self.result.source.noun}, frozen"]
        if self.encoder.is_rival:
            return [*phrases, "no weights", "no removal"]
        a = f"the head's own a = {scientific(self.recipe.a)}"
        return [*phrases, f"p(w): {frequencies_name(self.result)}", a, "no removal"]

    @property
    def inputs(self) -> str:
        """What the sidebar gives it, in Markdown."""
        p = "" if self.encoder.is_rival else f" and p(w) from {frequencies_name(self.result)}"
        return literal(f"{self.result.inputs.source.label} vectors{p}")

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

    def show_progress(self) -> None:
        if self.job:
            job_widgets.show(self.job, "Dismiss")


def beforehand(found: Runs) -> list[str]:
    """A caption's phrases for stored runs."""
    return ["Made beforehand with GloVe", f"mean of {len(found.each)} seeds"]


@dataclass(frozen=True)
class Remedy:
    """SST-2 with SIF's weights and with changed ones: trained here if both are, else stored."""

    result: Result
    encoder: Encoder

    @cached_property
    def experiments(self) -> list[Experiment]:
        both = (ENCODERS["sif"], self.encoder)
        return [Experiment(self.result, "sentiment", encoder) for encoder in both]

    @cached_property
    def live(self) -> list[Runs]:
        found = [Runs([done.run]) for each in self.experiments if (done := each.trained)]
        return found if len(found) == len(self.experiments) else []

    @property
    def runs(self) -> list[Runs]:
        """As usual, and with the remedy."""
        return self.live or [runs.stored("sentiment", e.encoder.code) for e in self.experiments]

    @property
    def used(self) -> list[str]:
        if self.live:
            return ["Trained just now, one seed", *self.experiments[0].used]
        return [*beforehand(self.runs[0]), *self.experiments[0].used[-2:]]

    def offer(self) -> None:
        """A button that trains both on the current vectors, and their progress."""
        if self.live:
            return
        for each in self.experiments:
            each.show_progress()
        if not any(each.running for each in self.experiments):
            icon, absent = ":material/play_arrow:", not datasets.is_present(datasets.SST)
            with st.container(horizontal=True, vertical_alignment="center"):
                st.button("Train both ways", icon=icon, on_click=self._start, disabled=absent)
                st.caption(f"with {self.experiments[0].inputs}")
            downloads.offer_datasets([datasets.SST], "Download SST-2 first")

    def _start(self) -> None:
        for each in self.experiments:
            each.start()
