"""The chosen sentences, vectors and settings, and the results that follow from them.

Each result is cached under only what it depends on: a new `a` reads no text again, and switching
removal off fits nothing again.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from sif_core.analysis.explain import Words, words_of
from sif_core.corpus import Corpus
from sif_core.errors import SIFError
from sif_core.fast.counts import Counts, count_words
from sif_core.frequencies import FrequencySource, probabilities
from sif_core.method import algorithm
from sif_core.method.algorithm import Fit
from sif_core.method.settings import Settings
from sif_core.method.similarity import cosines, nearest_words
from sif_core.method.vectors import WordVectors
from sif_ui.state.cache import SHARED, Cache
from sif_ui.state.visitor import UploadedFit

Result = TypeVar("Result")

SAMPLE = 1000  # sentences drawn in charts of every point or every pair
MOST_NUMBERS = 2**27  # in the embeddings of all the sentences: 512 MB


@dataclass(frozen=True)
class Source:
    """Where an input came from."""

    code: str  # as in the URL
    label: str
    private: bool = False  # the visitor's own, so no result of it may be shared


@dataclass(frozen=True, eq=False)
class Workspace:
    corpus: Corpus
    vectors: WordVectors
    frequencies: FrequencySource
    frequencies_key: str
    settings: Settings
    corpus_from: Source
    vectors_from: Source
    frequencies_from: Source
    own_cache: Cache
    loaded: UploadedFit | None = None  # a saved fit that stands in for fitting these sentences

    def cache_for(self, private: bool = False) -> Cache:
        """Where results of these vectors and p(w) go; `private` if the visitor's text went in."""
        own = private or self.vectors_from.private or self.frequencies_from.private or self.loaded
        return self.own_cache if own else SHARED

    def key(self, name: str, *depends: Hashable, settings: Settings | None = None) -> Hashable:
        """Names a result of the sentences and vectors, and of the fit for `settings` if given."""
        inputs = (self.corpus.digest, self.vectors.fingerprint)
        if settings is None:
            return (name, inputs, depends)
        return (name, inputs, depends, self._fit_key(settings), settings.n_components)

    def keep(
        self,
        name: str,
        compute: Callable[[], Result],
        *depends: Hashable,
        settings: Settings | None = None,
        private: bool = False,
    ) -> Result:
        cache = self.cache_for(private or self.corpus_from.private)
        return cache.get(self.key(name, *depends, settings=settings), compute)

    @cached_property
    def counts(self) -> Counts:
        return self.keep("counts", lambda: count_words(self.corpus.sentences, self.vectors))

    @cached_property
    def p(self) -> np.ndarray:
        if self.loaded:
            return self.loaded.saved.p
        return self.keep(
            "p", lambda: probabilities(self.frequencies, self.counts), self.frequencies_key
        )

    @property
    def p_label(self) -> str:
        return "the saved fit" if self.loaded else self.frequencies_from.label

    def fit(self, settings: Settings | None = None) -> Fit:
        chosen = settings or self.settings
        if self._is_loaded(chosen) and self.loaded:
            return replace(self.loaded.saved.on(self.vectors), settings=chosen)

        def compute() -> Fit:
            return algorithm.fit(self.counts, self.p, chosen)

        by_language = chosen.c0_source(self.counts.n_usable) == "language"
        if by_language and chosen.weighting != "tfidf" and self.frequencies != "corpus":
            # The language's c₀ owes nothing to the sentences, so editing them keeps it.
            key = ("language", self.vectors.fingerprint, self._fit_key(chosen))
            fit = self.cache_for().get(key, compute)
        else:
            fit = self.keep("fit", compute, self._fit_key(chosen))
        return replace(fit, settings=chosen, n_sentences=self.counts.n_usable)

    @property
    def plain(self) -> Settings:
        """The plain average."""
        return self.settings.variants()["average"]

    @property
    def unremoved(self) -> Settings:
        """The current weights, before removal."""
        return replace(self.settings, n_components=0)

    @property
    def removing(self) -> Settings:
        """The current settings, with removal on."""
        return replace(self.settings, n_components=max(1, self.settings.n_components))

    @cached_property
    def distinct(self) -> np.ndarray:
        """The position of the first copy of each usable sentence."""

        def compute() -> np.ndarray:
            first = {text: i for i, text in reversed(list(enumerate(self.corpus.sentences)))}
            positions = np.sort(np.fromiter(first.values(), dtype=int))
            return positions[self.counts.lengths[positions] > 0]

        return self.keep("distinct", compute)

    @cached_property
    def sample(self) -> np.ndarray:
        """The usable sentences' positions, or a fixed random SAMPLE of them."""

        def compute() -> np.ndarray:
            usable = np.flatnonzero(self.counts.lengths)
            return np.sort(np.random.default_rng(0).permutation(usable)[:SAMPLE])

        return self.keep("sample", compute)

    def embed(self, which: np.ndarray, settings: Settings | None = None) -> np.ndarray:
        """The embeddings of some of the sentences. The fit is still of them all."""
        chosen, positions = settings or self.settings, which.tobytes()

        def compute() -> np.ndarray:
            return self.fit(chosen).embed(
                self.keep("some", lambda: self.counts.take(which), positions)
            )

        return self.keep("embed", compute, positions, settings=chosen)

    def embed_all(self) -> np.ndarray:
        if len(self.corpus) * self.vectors.dimensions > MOST_NUMBERS:
            raise SIFError(
                f"{len(self.corpus):,} sentences of {self.vectors.dimensions} dimensions are too "
                "many for the app to embed at once; use fewer, or the command line."
            )
        return self.keep("embed all", lambda: self.fit().embed(self.counts), settings=self.settings)

    def embed_text(self, sentences: list[str], settings: Settings | None = None) -> np.ndarray:
        """Further sentences, which the fit never sees."""
        return self.fit(settings).embed(count_words(sentences, self.vectors))

    def similarity(self, which: np.ndarray, settings: Settings | None = None) -> np.ndarray:
        x = self.embed(which, settings)
        return cosines(x, x)

    def words(self, sentence: str, settings: Settings | None = None) -> Words:
        return words_of(sentence, self.fit(settings))

    def nearest_words(self, n: int, settings: Settings | None = None) -> list[tuple[str, float]]:
        chosen = settings or self.settings

        def compute() -> list[tuple[str, float]]:
            return nearest_words(self.vectors, self.fit(chosen).c0, n)

        return self.keep("nearest", compute, n, self._fit_key(chosen))

    def with_corpus(self, corpus: Corpus, source: Source, settings: Settings) -> "Workspace":
        """The same vectors and p(w), fitted anew."""
        return replace(self, corpus=corpus, corpus_from=source, settings=settings, loaded=None)

    def _is_loaded(self, settings: Settings) -> bool:
        if self.loaded is None:
            return False
        saved = self.loaded.saved.settings
        return replace(settings, n_components=saved.n_components) == saved and (
            settings.n_components <= len(self.loaded.saved.directions)
        )

    def _fit_key(self, settings: Settings) -> Hashable:
        k, source = max(1, settings.n_components), settings.c0_source(self.counts.n_usable)
        return (
            self.loaded and (self.loaded.digest, self._is_loaded(settings)),
            self.frequencies_key,
            replace(settings.essentials(), n_components=k, c0_from=source),
        )
