"""The one path from sentences and settings to numbers.

    encode → p(w) → weights → directions → removal → embeddings

The app, the command line, the estimators and the benchmarks each make a `Result` and read from it.
A stage runs on first use. It is cached under the inputs that it depends on (`stage_keys.py`), so a
new `a` does not read the text again.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from sif_core.base.caching import Memory, Store, cached, fetch
from sif_core.base.corpus import Corpus
from sif_core.base.errors import SIFError
from sif_core.base.inputs import Input, combine, derived_input
from sif_core.fast import directions
from sif_core.fast.counts import Counts
from sif_core.fast.encoded import Encoded
from sif_core.method.removals import FittedRemoval, Spectrum
from sif_core.method.settings import FEW_SENTENCES, MAX_COMPONENTS, Settings
from sif_core.method.similarity import cosines
from sif_core.method.vectors import WordVectors
from sif_core.pipeline.fit import Fit
from sif_core.pipeline.frequencies import Frequencies, FrequencySource, resolve
from sif_core.pipeline.small_corpora import distinct, narrowness, sample
from sif_core.pipeline.sources import MatrixSource, Source, WordSource
from sif_core.pipeline.stage_keys import Inputs


@dataclass(frozen=True, eq=False)
class EncodedCorpus:
    """The first stage: the sentences as the source reads them. No setting changes it."""

    corpus: Corpus
    source: Source
    identity: Input[None]
    store: Store
    _encode: Callable[[], Encoded]

    @cached_property
    def encoded(self) -> Encoded:
        return self._encode()

    @property
    def counts(self) -> Counts:
        if not isinstance(self.encoded, Counts):
            raise SIFError(f"This needs word vectors. {self.source.lacks}")
        return self.encoded

    @cached
    def take(self, rows: np.ndarray) -> Encoded:
        return self.encoded.take(rows)

    @cached
    def sample(self) -> Encoded:
        return sample(self.encoded)


@dataclass(frozen=True, eq=False)
class Result:
    """Its fields say what was really used. Captions, links and exports are written from them."""

    inputs: Inputs
    settings: Settings
    store: Store = field(default_factory=Memory)

    def __post_init__(self) -> None:
        object.__setattr__(self, "settings", self.source.adapt(self.settings))

    @classmethod
    def of(
        cls,
        sentences: Corpus | list[str] | None,
        source: Source | WordVectors | np.ndarray,
        frequencies: FrequencySource = "en",
        settings: Settings | None = None,
    ) -> "Result":
        """Make a result from plain values. A matrix of embeddings needs no sentences."""
        if sentences is None:
            sentences = [""] * len(np.asarray(source))
        if not isinstance(source, Source):
            source = WordSource(source) if isinstance(source, WordVectors) else MatrixSource(source)
        corpus = sentences if isinstance(sentences, Corpus) else Corpus("", sentences)
        return cls(Inputs(Input(corpus), Input(source), Input(frequencies)), settings or Settings())

    # Related results, which share this one's cache

    def with_settings(self, settings: Settings | None = None, **changes: Any) -> "Result":
        return replace(self, settings=replace(settings or self.settings, **changes))

    def with_inputs(self, **changes: Any) -> "Result":
        return replace(self, inputs=replace(self.inputs, **changes))

    def with_sentences(self, sentences: Input[Corpus]) -> "Result":
        """The same method, fitted on other sentences."""
        return self.with_inputs(sentences=sentences, saved=None, encoding=None, documents=None)

    @cached_property
    def plain_average(self) -> "Result":
        """No weights and no removal. For finished embeddings, this is how they came."""
        return self.with_settings(weighting="none", n_components=0)

    @cached_property
    def without_removal(self) -> "Result":
        return self.with_settings(n_components=0)

    @cached_property
    def with_removal(self) -> "Result":
        return self.with_settings(n_components=max(1, self.settings.n_components))

    def variants(self) -> dict[str, "Result"]:
        """The paper's average, W, R and WR; only average and R if the source has no weights."""
        return {
            name: self.with_settings(settings)
            for name, settings in self.settings.variants().items()
            if self.source.has_weights or settings.weighting == "none"
        }

    def subset(self, rows: np.ndarray) -> "Result":
        """Some of the sentences. They keep the weights of the whole, and get their own c₀."""
        corpus, inputs = self.corpus, self.inputs
        labels = corpus.labels and [corpus.labels[i] for i in rows]
        sentences = [corpus.sentences[i] for i in rows]
        part = Corpus(corpus.name, sentences, labels, has_text=corpus.has_text)
        key = combine(self.text.identity, rows.tobytes())
        return self.with_inputs(
            sentences=derived_input(key, part, inputs.sentences),
            frequencies=derived_input(inputs.frequencies_key, self.frequencies, inputs.frequencies),
            saved=None,
            encoding=derived_input(key, self.encoded.take(rows)),
            documents=inputs.documents or derived_input(inputs.text_key, self.encoded),
        )

    # What it is made from

    @property
    def corpus(self) -> Corpus:
        return self.inputs.sentences.value

    @property
    def source(self) -> Source:
        return self.inputs.source.value

    @property
    def vectors(self) -> WordVectors:
        return self.source.vectors

    @property
    def uses_saved(self) -> bool:
        return self.inputs.saved_fit_applies(self.settings)

    @cached_property
    def identity(self) -> Input[None]:
        """Its key is equal only for results with equal sentences, labels and numbers."""
        removal = self.inputs.removal_key(self.settings, self.c0_from)
        frequencies = self.inputs.frequencies_key
        return combine(self.text.identity, frequencies, removal, self.settings.n_components)

    # The stages

    @cached_property
    def text(self) -> EncodedCorpus:
        inputs, store, corpus, source = self.inputs, self.store, self.corpus, self.source

        def encode() -> Encoded:
            if inputs.encoding:
                return inputs.encoding.value
            return fetch(store, lambda: source.encode(corpus.sentences), "encoded", inputs.text_key)

        identity = combine(inputs.text_key, inputs.sentences, inputs.sentences.label)
        return EncodedCorpus(corpus, source, identity, store, encode)

    @property
    def encoded(self) -> Encoded:
        return self.text.encoded

    @cached_property
    def frequencies(self) -> Frequencies:
        saved = self.inputs.saved
        chosen = saved.value.p if saved and len(saved.value.p) else self.inputs.frequencies.value

        def compute() -> Frequencies:
            return resolve(chosen, self.source, self.encoded)

        return fetch(self.store, compute, "frequencies", self.inputs.frequencies_key)

    @property
    def p(self) -> np.ndarray:
        """p(w) for each word of the vocabulary."""
        return self.frequencies.p

    @cached_property
    def weights(self) -> np.ndarray:
        inputs, weighting = self.inputs, self.settings.weigher
        if inputs.saved and inputs.saved_weights_apply(self.settings):
            return inputs.saved.value.weights

        def compute() -> np.ndarray:
            known: dict[str, Any] = {"a": self.settings.a}
            if weighting.uses_p:
                known |= {"p": self.p, "all_probabilities": self.frequencies.all_probabilities}
            if weighting.uses_sentences:
                text = inputs.documents.value if inputs.documents else self.encoded
                known |= {"sentences_with": text.sentences_with(), "n_sentences": text.n_usable}
            return weighting.weights(self.source.vocabulary, **known).astype(np.float32)

        return fetch(self.store, compute, "weights", inputs.weights_key(self.settings))

    @cached_property
    def c0_from(self) -> str:
        """Where the directions come from: "sentences" or "language"."""
        if self.inputs.saved and self.uses_saved:
            return self.inputs.saved.value.c0_from
        if self.settings.c0_from != "auto":
            return self.settings.c0_from
        is_few = self.encoded.n_usable < FEW_SENTENCES
        return "language" if is_few or (self.narrowness and self.p.any()) else "sentences"

    @property
    def narrowness(self) -> str | None:
        """Why the sentences' own c₀ would mislead, if it would. It needs word vectors."""

        def compute() -> str | None:
            return narrowness(self.corpus.sentences, self.text.counts, self.frequencies)

        keys = self.inputs.text_key, self.inputs.frequencies_key
        return fetch(self.store, compute, "narrowness", *keys)

    def sample(self) -> np.ndarray:
        """The vectors, before removal, of up to 200 usable sentences, without copies."""
        return self.without_removal._distinct_sample()

    @cached
    def _distinct_sample(self) -> np.ndarray:
        return distinct(self.text.sample().embed(self.weights))

    def factored(self, centred: bool = False) -> directions.FactoredMatrix:
        """The vectors in which the directions are found."""
        if self.c0_from == "language":
            p = self.frequencies.once_a_word(self.vectors)
            return directions.factored_language(self.vectors.matrix, p, self.weights, centred)
        return self.encoded.factored(self.weights, centred)

    def spectrum(self, k: int, centred: bool = False) -> Spectrum:
        """The first k directions. Several are found together, so a new k costs nothing."""
        many = k if k == 1 else max(k, MAX_COMPONENTS)

        def compute() -> Spectrum:
            return directions.spectrum(self.factored(centred), many)

        key = self.inputs.factored_key(self.settings, self.c0_from)
        found = fetch(self.store, compute, "spectrum", key, many, centred)
        return Spectrum(found.directions[:k], found.energies[:k])

    def shares(self, k: int) -> np.ndarray:
        """The share of the vectors' energy along each of their first k directions."""
        key = self.inputs.factored_key(self.settings, self.c0_from)
        total = fetch(self.store, lambda: self.factored().energy(), "energy", key)
        return self.spectrum(k).energies / (total or 1)

    @cached_property
    def fit(self) -> Fit:
        settings, source = self.settings, self.source
        if self.inputs.saved and self.uses_saved:
            return replace(self.inputs.saved.value, settings=settings)

        def compute() -> FittedRemoval:
            mean = self.factored().mean if settings.remover.centres else np.zeros(source.dimensions)
            return settings.remover.find(self.spectrum, mean, max(1, settings.n_components))

        key = self.inputs.removal_key(settings, self.c0_from)
        common = fetch(self.store, compute, "removal", key)
        n, share = self.encoded.n_usable, None if source.has_words else float(self.shares(1)[0])
        return Fit(source, settings, self.p, self.weights, common, self.c0_from, n, share)

    def checked(self) -> "Result":
        """Raise if the settings ask for directions that cannot exist. Unchecked, those are zero."""
        if not self.uses_saved:
            settings = replace(self.settings, c0_from=self.c0_from)
            settings.check(self.encoded.n_usable, self.source.dimensions, self.p.any())
        return self

    def embed(self, rows: np.ndarray | None = None) -> np.ndarray:
        """The embeddings of some sentences, or of all (not cached). The fit is always of all."""
        if rows is None:
            return self.encoded.embed(self.weights, self._removed)
        return self._embed_rows(rows)

    @cached
    def _embed_rows(self, rows: np.ndarray) -> np.ndarray:
        return self.text.take(rows).embed(self.weights, self._removed)

    def stream(self) -> Iterator[np.ndarray]:
        """The rows of `embed()`, some at a time, for writing to a file."""
        return self.encoded.stream(self.weights, self._removed)

    def embed_text(self, sentences: Sequence[str]) -> np.ndarray:
        """Embed further sentences, which the fit never sees."""
        if not self.source.encodes_text:
            raise SIFError(f"New text cannot be embedded. {self.source.lacks}")
        return self.source.encode(sentences).embed(self.weights, self._removed)

    def similarity(self, rows: np.ndarray) -> np.ndarray:
        x = self.embed(rows)
        return cosines(x, x)

    @property
    def _removed(self) -> FittedRemoval | None:
        return self.fit.common if self.settings.n_components else None
