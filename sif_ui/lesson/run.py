"""The sentences and vectors that a figure runs on, and what it makes of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from sif_core.base.corpus import Corpus
from sif_core.base.inputs import Input
from sif_core.base.wording import scientific
from sif_core.method.settings import FEW_SENTENCES, Settings
from sif_core.pipeline.result import Result
from sif_core.pipeline.sampling import SAMPLE, sample_rows
from sif_core.pipeline.sources import WordSource
from sif_core.report.charts.chart import Chart
from sif_core.report.charts.style import Figure
from sif_core.store.builtin import builtin_vectors
from sif_core.store.examples import example, example_pairs
from sif_ui.lesson.text import Say
from sif_ui.text import code

ENOUGH_TO_COUNT = 50  # sentences, for a figure that draws statistics from their words


@dataclass(frozen=True)
class Needs:
    controls: tuple[str, ...] = ()  # the app's sidebar controls that change the figure
    fewest: int = 1  # usable sentences
    pairs: bool = False  # it runs on the rated example pairs

    @property
    def uses_sentences(self) -> bool:
        return "vectors" in self.controls


TOKENS = Needs(("sentences", "vectors"))
FREQUENCIES = Needs((*TOKENS.controls, "frequencies"))
WEIGHTS = Needs((*FREQUENCIES.controls, "a"))
OWN_U = replace(WEIGHTS, fewest=FEW_SENTENCES)  # it finds u in the sentences themselves
COUNTS = replace(WEIGHTS, fewest=ENOUGH_TO_COUNT)
PAIRS = Needs(("vectors", "frequencies", "a"), pairs=True)


@dataclass(frozen=True)
class FigureInputs:
    result: Result
    sentence: str  # the one that is followed through the algorithm
    notes: tuple[str, ...] = ()  # keys of labels that say why other inputs are used

    def describe(self, say: Say) -> str:
        """Say in Markdown which data the figure's numbers come from."""
        inputs = self.result.inputs
        used = say(
            "used",
            n=self.result.encoded.n_usable,
            sentences=code(inputs.sentences.label or self.result.corpus.name, 40),
            vectors=code(inputs.source.label, 40),
            frequencies=code(inputs.frequencies.label, 40),
            a=scientific(self.result.settings.a),
        )
        return " ".join([used, *map(say, self.notes)])


@dataclass(frozen=True)
class Picture:
    """A table and the function that draws it. Without them, there are only the remarks."""

    remarks: Sequence[str] = ()  # whole sentences in Markdown, computed from the same data
    table: pd.DataFrame | None = None
    draw: Callable[[pd.DataFrame], Figure] | None = None

    def chart(self, name: str, title: str = "") -> Chart | None:
        has_table = self.table is not None
        return Chart(name, title, self.table, self.draw) if has_table and self.draw else None


def prepare(chosen: Result, needs: Needs, a: float) -> FigureInputs:
    """The library's default method, on the chosen inputs if it can run on them.

    The built-in vectors replace a source that has no vector for any of the words. The built-in
    captions replace English sentences that are too few.
    """
    if not needs.controls:
        return FigureInputs(chosen, "")
    sentences, captions = chosen.inputs.sentences, _built_in(example("captions"), "captions")
    if needs.pairs:
        sentences = captions = _built_in(example_pairs().corpus, "pairs")
    defaults = Settings(a) if "a" in needs.controls else Settings()
    result = chosen.with_sentences(sentences).with_settings(defaults)
    notes = ["note_saved_fit"] if chosen.inputs.saved else []

    def usable(these: Input[Corpus]) -> int:
        return result.with_sentences(these).encoded.n_usable

    if not (chosen.source.has_words and (usable(sentences) or usable(captions))):
        vectors = builtin_vectors()
        source = Input(WordSource(vectors), "builtin", "Built-in", vectors.identity)
        result = result.with_inputs(source=source).with_settings(defaults)
        notes.append("note_no_words" if chosen.source.has_words else "note_no_vectors")
    in_english = result.vectors.language in (None, "en")
    if in_english and usable(sentences) < needs.fewest and usable(sentences) < usable(captions):
        result = result.with_sentences(captions)
        notes.append("note_few_sentences")
    elif len(result.corpus) > SAMPLE:
        result = result.subset(sample_rows(result.text))
        notes.append("note_sample")
    return FigureInputs(result, result.corpus.sentences[0], tuple(notes))


def _built_in(corpus: Corpus, name: str) -> Input[Corpus]:
    return Input(corpus, name, corpus.name, corpus.digest)
