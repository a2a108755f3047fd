"""The scored pairs and the vectors chosen on the Benchmarks page, and the scores that they give."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from sif_core.analysis import statistics
from sif_core.corpus import Pairs
from sif_core.frequencies import FrequencySource
from sif_core.inputs import Input
from sif_core.method.settings import Settings
from sif_core.pipeline import Result
from sif_core.progress import Progress, reporting
from sif_core.store import library
from sif_core.store.examples import example_pairs
from sif_core.text.languages import LANGUAGES
from sif_paper import datasets, evaluation, protocols, published
from sif_paper.evaluation import Gap, Scored
from sif_ui.features.benchmarks import params
from sif_ui.state import settings as s
from sif_ui.state import sources
from sif_ui.state.cache import SHARED
from sif_ui.state.choose import chosen
from sif_ui.state.visitor import UPLOAD, visitor

Value = TypeVar("Value")

PAPER, ILLUSTRATIVE = "paper", "illustrative"
DOWNLOADED = {  # a suite's code → its label, and its sets
    PAPER: ("The paper's twenty sets", datasets.TWENTY),
    "stsb": ("STS Benchmark (test)", (datasets.STSB,)),
} | {
    name.lower(): (f"{LANGUAGES[language]} STSB, machine-translated", (name,))
    for name, language in datasets.TRANSLATED.items()
}


def suites() -> dict[str, str]:
    """The sets of scored pairs that are at hand. The first is the default."""
    here = {code: row for code, row in DOWNLOADED.items() if all(map(datasets.is_present, row[1]))}
    found = {code: here[code][0] for code in (PAPER, "stsb") if code in here}
    found[ILLUSTRATIVE] = "Illustrative, model-labelled"
    if pairs := visitor().pairs:
        found[UPLOAD] = f"Yours: {pairs.name}"
    return found | {code: label for code, (label, _) in here.items()}


def pairs_of(suite: str) -> list[Pairs]:
    if suite == UPLOAD and (pairs := visitor().pairs):
        return [pairs]
    if suite not in DOWNLOADED:
        return [example_pairs()]
    names = DOWNLOADED[suite][1]
    return SHARED.get(("pairs", suite), lambda: [datasets.load_pairs(name) for name in names])


def groups(names: Sequence[str]) -> dict[str, list[str]]:
    """All the sets, and then Table 1's rows."""
    return {"all": list(names)} | published.by_year(names)


def word_tables() -> dict[str, str | None]:
    """Each table of word vectors on offer: its code → its language, if known."""
    tables = {"builtin": "en"} | {entry.name: entry.language for entry in library.entries()}
    return tables | ({UPLOAD: own.vectors.language} if (own := visitor().vectors) else {})


def why_no_authors(suite: str) -> str | None:
    """Why the authors' protocol cannot be used, if it cannot."""
    if suite.startswith("stsb-"):
        return "Their tokens and counts are for English."
    return None if datasets.is_present(datasets.AUTHORS_COUNTS) else "It needs the paper's data."


@dataclass(frozen=True, eq=False)
class Bench:
    base: Result  # on the first set, with word vectors and no saved fit
    suite: str
    protocol: str
    measure: str

    @classmethod
    def chosen(cls, result: Result) -> "Bench":
        """What the visitor has chosen, or the nearest to it that can be scored."""
        suite = chosen(params.SUITE, suites())
        authors = params.AUTHORS.get() and not why_no_authors(suite)
        settings, source = s.current_settings(), result.inputs.source
        if not source.value.has_words:
            code = s.VECTORS.get()
            source = sources.open_source(code if code in word_tables() else "builtin")
        first = pairs_of(suite)[0]
        sentences = Input(first.corpus, suite, first.name, first.digest, suite == UPLOAD)
        base = result.with_sentences(sentences).with_inputs(source=source)
        base = base.with_settings(replace(settings, c0_from="sentences") if authors else settings)
        return cls(base, suite, "paper" if authors else "app", params.CORRELATION.get())

    def with_vectors(self, code: str) -> "Bench":
        return replace(self, base=self.base.with_inputs(source=sources.open_source(code)))

    @cached_property
    def pairs(self) -> list[Pairs]:
        return pairs_of(self.suite)

    @property
    def names(self) -> list[str]:
        return [pairs.name for pairs in self.pairs]

    @property
    def language(self) -> str | None:
        """The pairs' language, if known."""
        return None if self.suite == UPLOAD else datasets.TRANSLATED.get(self.names[0], "en")

    @property
    def settings(self) -> Settings:
        return self.base.settings

    @property
    def with_removal(self) -> Settings:
        """The sidebar's settings, as they would be with removal on."""
        return replace(self.settings, n_components=max(1, s.COMPONENTS.get()))

    @property
    def methods(self) -> dict[str, Settings]:
        return evaluation.five_methods(self.settings)

    @property
    def comparable(self) -> bool:
        """Whether our figures may stand beside the paper's: Pearson's r, on its own sets."""
        return self.suite == PAPER and self.measure == "pearson"

    @property
    def counterparts(self) -> dict[str, str]:
        return published.counterparts(self.base.inputs.source.code)

    def cached(self, name: str, compute: Callable[[], Value], *depends: Hashable) -> Value:
        return self._cached_for_text(name, compute, self.base.inputs.frequencies, *depends)

    def _cached_for_text(self, name: str, compute: Callable[[], Value], *more: Hashable) -> Value:
        data = Input(None, key=tuple(p.digest for p in self.pairs), private=self.suite == UPLOAD)
        return self.base.cached(name, compute, data, self.protocol, self.base.inputs.source, *more)

    def prepared(self, progress: Progress | None = None) -> list[protocols.Prepared]:
        def compute() -> list[protocols.Prepared]:
            each = reporting(self.pairs, progress)
            return protocols.together(
                [protocols.prepare(p, self.base.source, self.protocol) for p in each]
            )

        return self._cached_for_text("prepared", compute)

    def some(self, names: Sequence[str]) -> list[protocols.Prepared]:
        return [prepared for prepared in self.prepared() if prepared.name in names]

    @cached_property
    def p(self) -> FrequencySource:
        def compute() -> FrequencySource:
            if self.protocol == "paper":
                return protocols.authors_p(self.base.vectors)
            return protocols.frequencies_over(self.prepared(), self.base.inputs.frequencies.value)

        return self.cached("p", compute)

    def results(self, settings: Settings) -> dict[str, Scored]:
        def compute() -> dict[str, Scored]:
            return {r.name: r for r in evaluation.evaluate(self.prepared(), self.p, settings)}

        return self.cached("results", compute, evaluation.effective(settings))

    def score(self, settings: Settings, names: Sequence[str]) -> float:
        return self._summary(evaluation.mean_r, settings, names)

    def interval(self, settings: Settings, names: Sequence[str]) -> tuple[float, float]:
        return statistics.middle_95(self._draws(settings, names))

    def gap(self, first: Settings, second: Settings, names: Sequence[str]) -> Gap:
        """How far the first is ahead of the second, on these sets."""
        draws = self._draws(first, names) - self._draws(second, names)
        pairs = sum(len(each) for each in self.pairs if each.name in names)
        points = self.score(first, names) - self.score(second, names)
        return Gap(points, *statistics.middle_95(draws), pairs)

    def _draws(self, settings: Settings, names: Sequence[str]) -> np.ndarray:
        return self._summary(evaluation.draws, settings, names)

    def _summary(
        self, of: Callable[[list[Scored], str], Value], settings: Settings, names: Sequence[str]
    ) -> Value:
        def compute() -> Value:
            results = self.results(settings)
            return of([results[name] for name in names], self.measure)

        depends = (evaluation.effective(settings), tuple(names), self.measure)
        return self.cached(of.__name__, compute, *depends)
