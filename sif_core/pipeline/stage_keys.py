"""A result's inputs, and which of them each stage of the pipeline depends on."""

from dataclasses import dataclass, replace
from functools import cached_property

from sif_core.base.corpus import Corpus
from sif_core.base.inputs import Input, combine
from sif_core.fast.encoded import Encoded
from sif_core.method.settings import Settings
from sif_core.pipeline.fit import Fit
from sif_core.pipeline.frequencies import Frequencies, FrequencySource
from sif_core.pipeline.sources import Source


@dataclass(frozen=True, eq=False)
class Inputs:
    sentences: Input[Corpus]
    source: Input[Source]
    frequencies: Input[FrequencySource]
    saved: Input[Fit] | None = None  # used in place of fitting, while the settings are its own
    encoding: Input[Encoded] | None = None  # the sentences, if they are already encoded
    documents: Input[Encoded] | None = None  # what IDF is counted on, if not the sentences

    @cached_property
    def text_key(self) -> Input[None]:
        return combine(self.encoding or self.sentences, self.source)

    @cached_property
    def frequencies_key(self) -> Input[None]:
        counted = Frequencies.are_counted(self.frequencies.value, self.source.value)
        return combine(self.source, self.saved or self.frequencies, counted and self.text_key)

    def weights_key(self, settings: Settings) -> Input[None]:
        weighting = settings.weigher
        return combine(
            self.source,
            weighting,
            "a" in weighting.uses and settings.a,
            weighting.uses_p and self.frequencies_key,
            weighting.uses_sentences and (self.documents or self.text_key),
            self.saved_weights_apply(settings) and self.saved,
        )

    def factored_key(self, settings: Settings, c0_from: str) -> Input[None]:
        made_of = self.frequencies_key if c0_from == "language" else self.text_key
        return combine(self.weights_key(settings), c0_from, made_of)

    def removal_key(self, settings: Settings, c0_from: str) -> Input[None]:
        return combine(
            self.factored_key(settings, c0_from),
            settings.remover,
            max(1, settings.n_components),
            self.saved_fit_applies(settings) and self.saved,
        )

    def saved_weights_apply(self, settings: Settings) -> bool:
        if self.saved is None:
            return False
        saved = self.saved.value.settings
        return (saved.weighting, saved.a) == (settings.weighting, settings.a)

    def saved_fit_applies(self, settings: Settings) -> bool:
        """Whether the saved fit has these settings. Its removal may be switched on or off."""
        if self.saved is None:
            return False
        saved = self.saved.value.settings
        same_count = max(1, settings.n_components) == max(1, saved.n_components)
        return same_count and replace(settings, n_components=saved.n_components) == saved
