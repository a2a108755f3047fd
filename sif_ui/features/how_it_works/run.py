"""What the lesson runs on, and Algorithm 1's plain source run on it."""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np

from sif_core.analysis.describe import describe
from sif_core.method import algorithm
from sif_core.method.settings import Settings
from sif_core.paper.hidden_words import rows_of
from sif_core.pipeline import SAMPLE, Input, Result
from sif_core.store.examples import example_pairs
from sif_ui.state import settings as s
from sif_ui.state import sources
from sif_ui.widgets import notices, sidebar
from sif_ui.widgets.sidebar import Controls

ENOUGH_TO_COUNT = 50  # sentences, for a step that draws statistics from their words


class Uses(IntEnum):
    """How far along the method a step gets. Each takes in the ones before."""

    NOTHING = 0
    VECTORS = 1
    FREQUENCIES = 2
    WEIGHTS = 3
    C0 = 4


@dataclass(frozen=True)
class Run:
    chosen: Result  # as the sidebar has it
    result: Result  # as the step uses it
    uses: Uses
    controls: Controls
    notes: tuple[str, ...] = ()  # where the two differ, and why
    whose: str = "these"  # sentences

    def caption(self) -> None:
        phrases = describe(self.result, self.whose)[: self.uses]
        notices.caption(self.result, [*phrases, *self.notes])

    @cached_property
    def sentences(self) -> list[np.ndarray]:
        return rows_of(self.result.counts)

    @cached_property
    def weights(self) -> np.ndarray:
        return algorithm.sif_weight(self.result.p, self.result.settings.a)

    def average(self, sentence: np.ndarray) -> np.ndarray:
        return algorithm.weighted_average(sentence, self.result.vectors.matrix, self.weights)

    @cached_property
    def averages(self) -> np.ndarray:
        """v_s of every sentence, before removal."""
        return self.result.derive(
            "plain averages", lambda: np.array([self.average(each) for each in self.sentences])
        )

    @cached_property
    def u(self) -> np.ndarray:
        return self.result.derive("plain u", lambda: algorithm.first_singular_vector(self.averages))

    @cached_property
    def embeddings(self) -> np.ndarray:
        result = self.result
        given = (result.vectors.matrix, result.p, result.settings.a)
        return result.derive("algorithm 1", lambda: algorithm.algorithm_1(self.sentences, *given))


def prepare(chosen: Result, uses: Uses, fewest: int, on_pairs: bool) -> Run:
    """Algorithm 1 as published, on the chosen inputs where it can be run on them.

    The built-in captions stand in for fewer than `fewest` usable English sentences, and the
    built-in vectors for a source that has no vector for any of the words.
    """
    if not uses:
        fixed = Controls().fixing("This step uses none of these settings.", *sidebar.EVERY)
        return Run(chosen, chosen, uses, fixed)
    controls = Controls().fixing("The lesson keeps to Algorithm 1.", "weighting", *sidebar.REMOVAL)
    not_yet = ("frequencies", "a")[uses - Uses.VECTORS :]
    controls = controls.fixing("It comes in at a later step.", *not_yet)
    notes = ["only the saved fit's vectors are used"] * bool(chosen.saved)
    sentences, whose = chosen.sentences, "these"
    if on_pairs:
        pairs = example_pairs()
        sentences, whose = Input(pairs.corpus, "", pairs.name, pairs.digest), "the pairs'"
        controls = controls.fixing("This step has scored pairs of its own.", "sentences")
    published = Settings(s.A.get(), c0_from="sentences")
    result = chosen.on(sentences).but(published)
    captions = sentences if on_pairs else sources.open_sentences("captions")
    source = chosen.source.value
    if not (source.has_words and (result.encoded.n_usable or result.on(captions).encoded.n_usable)):
        result = replace(result, source=sources.open_source("builtin"), settings=published)
        lacking = "knows none of these words" if source.has_words else "has no word vectors"
        notes.append(f"the built-in vectors stand in for {chosen.source.label}, which {lacking}")
        if not source.encodes_text:
            controls = controls.fixing("The built-in vectors stand in for embeddings.", "vectors")
    usable = result.encoded.n_usable
    in_english = result.vectors.language in (None, "en")
    if in_english and usable < fewest and usable < result.on(captions).encoded.n_usable:
        result, whose = result.on(captions), "the captions'"
        notes.insert(0, f"the built-in captions stand in for fewer than {fewest} sentences")
    elif len(result.corpus) > SAMPLE and not on_pairs:
        result, whose = result.subset(result.sample()), "a sample of"
    return Run(chosen, result, uses, controls, tuple(notes), whose)
