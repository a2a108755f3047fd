"""The scored pairs chosen on the Benchmarks page, and the results on them."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from sif_core.corpus import Pairs
from sif_core.frequencies import FrequencySource
from sif_core.method.settings import Settings
from sif_core.paper import datasets, evaluation, protocols, published
from sif_core.paper.evaluation import Scored
from sif_core.pipeline import Input, Result
from sif_core.progress import Progress, reporting
from sif_core.store.examples import example_pairs
from sif_ui.state import settings as s
from sif_ui.state.cache import SHARED
from sif_ui.state.visitor import UPLOAD, visitor

Value = TypeVar("Value")


def suites() -> dict[str, str]:
    """The sets of scored pairs that are at hand, the most telling first."""
    found = {}
    if all(map(datasets.is_present, datasets.TWENTY)):
        found["paper"] = "The paper's twenty sets"
    if datasets.is_present(datasets.STSB):
        found["stsb"] = "STS Benchmark (test)"
    found["illustrative"] = "Illustrative, model-labelled"
    if pairs := visitor().pairs:
        found[UPLOAD] = f"Yours: {pairs.name}"
    return found


def pairs_of(suite: str) -> list[Pairs]:
    if suite == UPLOAD and (pairs := visitor().pairs):
        return [pairs]
    if suite not in ("paper", "stsb"):
        return [example_pairs()]
    names = datasets.TWENTY if suite == "paper" else [datasets.STSB]
    return SHARED.get(("pairs", suite), lambda: [datasets.load_pairs(name) for name in names])


def groups(names: Sequence[str]) -> dict[str, list[str]]:
    """All the sets, and then Table 1's rows."""
    return {"all": list(names)} | published.by_year(names)


@dataclass(frozen=True, eq=False)
class Bench:
    base: Result
    suite: str
    protocol: str
    measure: str

    @cached_property
    def pairs(self) -> list[Pairs]:
        return pairs_of(self.suite)

    @property
    def names(self) -> list[str]:
        return [pairs.name for pairs in self.pairs]

    @property
    def settings(self) -> Settings:
        """The sidebar's, except that the authors always fit c₀ on the sentences."""
        chosen = s.current_settings()
        return replace(chosen, c0_from="sentences") if self.protocol == "paper" else chosen

    @property
    def methods(self) -> dict[str, Settings]:
        return evaluation.five_methods(replace(self.settings, weighting="sif"))

    def keep(self, name: str, compute: Callable[[], Value], *depends: Hashable) -> Value:
        data = Input(None, key=tuple(p.digest for p in self.pairs), private=self.suite == UPLOAD)
        inputs = (data, self.protocol, self.base.source, self.base.frequencies)
        return self.base.keep(name, compute, *inputs, *depends)

    def prepared(self, progress: Progress | None = None) -> list[protocols.Prepared]:
        def compute() -> list[protocols.Prepared]:
            each = reporting(self.pairs, progress)
            return protocols.together(
                [protocols.prepare(p, self.base.source.value, self.protocol) for p in each]
            )

        return self.keep("prepared", compute)

    def some(self, names: Sequence[str]) -> list[protocols.Prepared]:
        return [prepared for prepared in self.prepared() if prepared.name in names]

    @cached_property
    def p(self) -> FrequencySource:
        def compute() -> FrequencySource:
            if self.protocol == "paper":
                return protocols.authors_p(self.base.vectors)
            return protocols.frequencies_over(self.prepared(), self.base.frequencies.value)

        return self.keep("p", compute)

    def results(self, settings: Settings, progress: Progress | None = None) -> dict[str, Scored]:
        def compute() -> dict[str, Scored]:
            found = evaluation.evaluate(self.prepared(), self.p, settings, progress)
            return {result.name: result for result in found}

        return self.keep("results", compute, settings)

    def score(self, settings: Settings, names: Sequence[str]) -> float:
        def compute() -> float:
            return evaluation.mean_r([self.results(settings)[n] for n in names], self.measure)

        return self.keep("score", compute, settings, tuple(names), self.measure)

    def interval(self, settings: Settings, names: Sequence[str]) -> tuple[float, float]:
        def compute() -> tuple[float, float]:
            return evaluation.interval([self.results(settings)[n] for n in names], self.measure)

        return self.keep("interval", compute, settings, tuple(names), self.measure)
