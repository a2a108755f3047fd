"""The scored pairs and the vectors chosen on the Benchmarks page, and the scores that they give."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from sif_core.base.caching import Store, cached
from sif_core.base.corpus import Pairs
from sif_core.base.display import clip
from sif_core.base.inputs import Input, combine
from sif_core.base.progress import Progress, reporting
from sif_core.method.settings import Settings
from sif_core.pipeline.frequencies import FrequencySource
from sif_core.pipeline.result import EncodedCorpus, Result
from sif_core.store import library
from sif_core.store.examples import example_pairs
from sif_core.text.languages import LANGUAGES
from sif_paper import datasets, evaluation, protocols, published, scores
from sif_paper.evaluation import Predictions
from sif_paper.protocols import Prepared
from sif_paper.scores import Scores
from sif_ui.features.benchmarks import params
from sif_ui.state import settings as s
from sif_ui.state import sources
from sif_ui.state.cache import SHARED
from sif_ui.state.choose import chosen
from sif_ui.state.visitor import UPLOAD, visitor
from sif_ui.widgets import parts

# A suite is a choice of scored pairs. STORED stands for our stored scores on the paper's sets.
PAPER, STORED, ILLUSTRATIVE = "paper", "stored", "illustrative"
DOWNLOADS = {  # a suite's code → its label, and its sets
    PAPER: ("The paper's twenty sets", datasets.TWENTY),
    "stsb": ("STS Benchmark (test)", (datasets.STSB,)),
} | {
    name.lower(): (f"{LANGUAGES[language]} STSB, machine-translated", (name,))
    for name, language in datasets.TRANSLATED.items()
}
GROUPS = {"all": list(datasets.TWENTY)} | published.by_year(datasets.TWENTY)  # Table 1's rows
AUTHORS_COUNTS: Input[FrequencySource] = Input("authors", "", "the authors' counts", "authors")


def suites(with_stored: bool) -> dict[str, str]:
    """The suites that are available, with their labels. The first is the default."""
    labels = {k: label for k, (label, sets) in DOWNLOADS.items() if datasets.is_present(*sets)}
    labels[ILLUSTRATIVE] = "Illustrative, model-labelled"
    if with_stored:
        labels[STORED] = "Stored GloVe results"
    if pairs := visitor().pairs:
        labels[UPLOAD] = f"Yours: {pairs.name}"
    stored_applies = params.CORRELATION.get() == "pearson"
    preferred = [PAPER, STORED if stored_applies else PAPER, "stsb", ILLUSTRATIVE]
    return {suite: labels[suite] for suite in preferred if suite in labels} | labels


def pairs_of(suite: str) -> list[Pairs]:
    if suite == UPLOAD and (pairs := visitor().pairs):
        return [pairs]
    if suite not in DOWNLOADS:
        return [example_pairs()]
    names = DOWNLOADS[suite][1]
    return SHARED.get(("pairs", suite), lambda: [datasets.load_pairs(name) for name in names])


def word_vectors() -> dict[str, str | None]:
    """The code of all word vectors that can be chosen → their language, if it is known."""
    found = {"builtin": "en"} | {entry.name: entry.language for entry in library.entries()}
    return found | ({UPLOAD: own.vectors.language} if (own := visitor().vectors) else {})


def why_no_authors(suite: str) -> str | None:
    """The reason why the authors' protocol cannot be used, or None if it can."""
    if suite.startswith("stsb-"):
        return "Their tokens and counts are for English."
    return None if datasets.is_present(datasets.AUTHORS_COUNTS) else "It needs the paper's data."


@dataclass(frozen=True, eq=False)
class Bench:
    base: Result  # on the first set, with word vectors and no saved fit
    suite: str
    protocol: str
    measure: str
    frequencies: Input[FrequencySource]

    @classmethod
    def chosen(cls, result: Result, stored_protocol: str | None) -> "Bench":
        """What the visitor has chosen, or the nearest to it that can be scored."""
        suite = chosen(params.SUITE, suites(with_stored=bool(stored_protocol)))
        first = pairs_of(suite)[0]
        base = result.with_sentences(
            Input(first.corpus, suite, first.name, first.digest, private=suite == UPLOAD)
        )
        if not base.source.has_words:
            name = s.VECTORS.get() if s.VECTORS.get() in word_vectors() else "builtin"
            base = base.with_inputs(source=sources.open_source(name))
        base, measure = base.with_settings(s.current_settings()), params.CORRELATION.get()
        if suite == STORED and stored_protocol:
            base = base.with_settings(Settings())
            return cls(base, suite, stored_protocol, "pearson", AUTHORS_COUNTS)
        if params.AUTHORS.get() and not why_no_authors(suite):
            base = base.with_settings(c0_from="sentences")
            return cls(base, suite, "paper", measure, AUTHORS_COUNTS)
        return cls(base, suite, "app", measure, base.inputs.frequencies)

    @property
    def store(self) -> Store:
        return self.base.store

    @cached_property
    def identity(self) -> Input[None]:
        """What the cached methods depend on. Each takes its settings as an argument."""
        return combine(self.base.text.identity, self.protocol, self.measure, self.frequencies)

    @property
    def has_twenty(self) -> bool:
        return self.suite in (PAPER, STORED)

    @property
    def language(self) -> str | None:
        """The pairs' language, if it is known."""
        return None if self.suite == UPLOAD else datasets.TRANSLATED.get(self.names[0], "en")

    @property
    def names(self) -> list[str]:
        return GROUPS["all"] if self.has_twenty else [self.base.inputs.sentences.label]

    def describe(self, group: str = "all") -> str:
        """Which pairs a figure is about, in plain text."""
        if self.has_twenty:
            return "the twenty sets" if group == "all" else group
        if self.suite in DOWNLOADS:
            return DOWNLOADS[self.suite][0]
        return clip(self.names[0], 40) if self.suite == UPLOAD else "the illustrative pairs"

    @property
    def vectors_name(self) -> str:
        source = self.base.inputs.source
        if self.suite == STORED:
            return "GloVe"
        return "built-in vectors" if source.code == "builtin" else source.label

    @property
    def settings(self) -> Settings:
        return self.base.settings

    @property
    def with_removal(self) -> Settings:
        """The sidebar's settings, as they would be with removal on."""
        count = 1 if self.suite == STORED else s.COMPONENTS.get()
        return replace(self.settings, n_components=max(1, count))

    def prepared(self, names: Sequence[str]) -> list[Prepared]:
        with parts.progress("Reading the pairs…") as report:
            every = _prepare(self.base.text, self.suite, self.protocol, progress=report)
        return [each for each in every if each.name in names]

    @cached
    def p(self) -> FrequencySource:
        if self.frequencies is AUTHORS_COUNTS:
            return protocols.authors_p(self.base.vectors)
        return protocols.frequencies_over(self.prepared(self.names), self.frequencies.value)

    @cached
    def predictions(self, settings: Settings, names: Sequence[str]) -> list[Predictions]:
        return evaluation.evaluate(self.prepared(names), self.p(), settings)

    @cached
    def scores(self, settings: Settings, names: Sequence[str]) -> Scores:
        return Scores.of(self.predictions(settings, names), self.measure)

    def compare(self, methods: Mapping[str, Settings]) -> dict[str, Scores]:
        """Each method's scores on all the sets."""
        if self.suite == STORED:
            return {name: scores.stored(self.protocol, name) for name in methods}
        with parts.progress("Scoring…") as report:
            return {
                name: self.scores(evaluation.normalised(settings), self.names)
                for name, settings in reporting(list(methods.items()), report)
            }


@cached
def _prepare(
    first: EncodedCorpus, suite: str, protocol: str, *, progress: Progress
) -> list[Prepared]:
    each = reporting(pairs_of(suite), progress)
    return protocols.with_shared_idf([protocols.prepare(p, first.source, protocol) for p in each])
