"""What the lesson runs on, and Algorithm 1's plain source run on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from sif_core.analysis.describe import describe
from sif_core.inputs import Input
from sif_core.method import algorithm
from sif_core.method.settings import FEW_SENTENCES, Settings
from sif_core.pipeline import Result
from sif_core.sampling import SAMPLE, sample_rows
from sif_core.store.examples import example_pairs
from sif_core.wording import counted
from sif_paper.hidden_words import rows_of
from sif_ui.state import settings as s
from sif_ui.state import sources
from sif_ui.text import code
from sif_ui.widgets import sidebar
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
class Needs:
    uses: Uses = Uses.NOTHING
    fewest: int = 0  # usable sentences, if it draws on them all
    pairs: bool = False  # it runs on the scored example pairs
    vectors: bool = True  # it looks at their numbers


FITS = Needs(Uses.C0, FEW_SENTENCES)
COUNTS = Needs(Uses.WEIGHTS, ENOUGH_TO_COUNT)


@dataclass(frozen=True)
class Run:
    chosen: Result  # as the sidebar has it
    result: Result  # as the step uses it
    controls: Controls
    phrases: Sequence[str] = ()  # what it uses, in plain text
    notes: Sequence[str] = ()  # where that is not what was chosen, and why, in Markdown

    @cached_property
    def sentences(self) -> list[np.ndarray]:
        return rows_of(self.result.text.counts)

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


def prepare(chosen: Result, needs: Needs) -> Run:
    """Algorithm 1 as published, on the chosen inputs where it can be run on them.

    The built-in vectors stand in for a source that has no vector for any of the words, and the
    built-in captions for too few English sentences.
    """
    controls = _controls(chosen, needs)
    if not needs.uses:
        return Run(chosen, chosen, controls)
    sentences, captions, whose = (
        chosen.inputs.sentences,
        sources.open_sentences("captions"),
        "these",
    )
    if needs.pairs:
        pairs, whose = example_pairs(), "the pairs'"
        sentences = captions = Input(pairs.corpus, "", pairs.name, pairs.digest)
    published = Settings(s.A.get(), c0_from="sentences")
    result, has_words = (
        chosen.with_sentences(sentences).with_settings(published),
        chosen.source.has_words,
    )
    notes = ["Of the saved fit, only the vectors are used here."] * bool(chosen.inputs.saved)
    if not (
        has_words and (result.encoded.n_usable or result.with_sentences(captions).encoded.n_usable)
    ):
        result = result.with_inputs(source=sources.open_source("builtin")).with_settings(published)
        lacks = "knows none of these words" if has_words else "has no word vectors"
        notes.append(
            f"{code(chosen.inputs.source.label, 40)} {lacks}, so the built-in ones are used."
        )
    usable, in_english = result.encoded.n_usable, result.vectors.language in (None, "en")
    if (
        in_english
        and usable < (needs.fewest or 1)
        and usable < result.with_sentences(captions).encoded.n_usable
    ):
        result, whose = result.with_sentences(captions), "the built-in captions'"
        notes.append(
            f"{code(sentences.label, 40)} has {counted(usable, 'usable sentence')} and this needs "
            f"{needs.fewest or 1}, so the built-in captions are used."
        )
    elif len(result.corpus) > SAMPLE:
        result, whose = result.subset(sample_rows(result.text)), "a sample of"
    phrases = describe(result, whose)[: needs.uses]
    if needs.fewest and needs.uses < Uses.C0:
        phrases.append(f"{whose} {counted(result.encoded.n_usable, 'sentence')}")
    return Run(chosen, result, controls, phrases, notes)


def _controls(chosen: Result, needs: Needs) -> Controls:
    if not needs.uses:
        return Controls().disable("This step uses none of these settings.", *sidebar.EVERY)
    controls = Controls().disable("The lesson keeps to Algorithm 1.", "weighting", *sidebar.REMOVAL)
    not_yet = ("frequencies", "a")[needs.uses - Uses.VECTORS :]
    controls = controls.disable("It comes in at a later step.", *not_yet)
    if needs.pairs:
        controls = controls.disable("This step has scored pairs of its own.", "sentences")
    if not chosen.source.encodes_text:
        controls = controls.disable(
            "With embeddings, the lesson uses the built-in ones.", "vectors"
        )
    if not needs.vectors:
        controls = controls.disable("This step does not look at the vectors.", "vectors")
    return controls
