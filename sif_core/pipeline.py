"""The one path from sentences and choices to numbers.

    encode → p(w) → weights → directions → removal → embeddings

The app, the command line, the estimators and the benchmarks each make a `Result` and read from it.
A stage runs on first use, and is cached under the inputs that it depends on: a new `a` reads no
text again. A stage is private if any of those inputs is.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import regex

from sif_core.analysis import cautions, explain
from sif_core.corpus import Corpus
from sif_core.errors import SIFError
from sif_core.fast import directions
from sif_core.fast.counts import Counts
from sif_core.fast.encoded import Encoded
from sif_core.fit import Fit
from sif_core.frequencies import Frequencies, FrequencySource, resolve
from sif_core.inputs import Input, Memory, Store, combine, holding
from sif_core.method.removals import Common, Spectrum
from sif_core.method.settings import MAX_COMPONENTS, Settings
from sif_core.method.similarity import cosines, nearest_words, top
from sif_core.method.vectors import WordVectors
from sif_core.sources import MatrixSource, Source, WordSource

Value = TypeVar("Value")

SAMPLE = 1000  # sentences drawn in charts of every pair
FAMILIAR_WORDS = 30_000  # beyond these, a table is mostly names and misspellings
# Past the first thousand, what is not spelt like this is a code or a fragment: "x000", "didn".
_WORD = regex.compile(
    r"(?!(?:[cw]ould|should|did|does|ha[ds]|is|was|were|are)n$)[\p{L}\p{M}\u200c_-]{3,}"
    r"|[\p{Han}\p{Hangul}\p{Hiragana}\p{Katakana}]+"
)


@dataclass(frozen=True, eq=False)
class Result:
    """Its fields say what was really used. Captions, links and exports are written from them."""

    sentences: Input[Corpus]
    source: Input[Source]
    frequencies: Input[FrequencySource]
    settings: Settings
    saved: Input[Fit] | None = None  # stands in for fitting, while the settings are its own
    store: Store = field(default_factory=Memory)
    encoding: Input[Encoded] | None = None  # the sentences, if they are already encoded
    documents: Input[Encoded] | None = None  # what IDF is counted on, if not the sentences

    def __post_init__(self) -> None:
        object.__setattr__(self, "settings", self.source.value.adapt(self.settings))

    @classmethod
    def of(
        cls,
        sentences: Corpus | list[str] | None,
        source: Source | WordVectors | np.ndarray,
        frequencies: FrequencySource = "en",
        settings: Settings | None = None,
    ) -> "Result":
        """A result of unnamed inputs. A matrix of embeddings needs no sentences."""
        if sentences is None:
            sentences = [""] * len(np.asarray(source))
        if not isinstance(source, Source):
            source = WordSource(source) if isinstance(source, WordVectors) else MatrixSource(source)
        corpus = sentences if isinstance(sentences, Corpus) else Corpus("", sentences)
        return cls(Input(corpus), Input(source), Input(frequencies), settings or Settings())

    # The same inputs, treated in another way

    def but(self, settings: Settings | None = None, **changes: Any) -> "Result":
        return replace(self, settings=replace(settings or self.settings, **changes))

    @cached_property
    def plain(self) -> "Result":
        """The plain average, or the embeddings as they came."""
        return self.but(weighting="none", n_components=0)

    @cached_property
    def unremoved(self) -> "Result":
        return self.but(n_components=0)

    @cached_property
    def removing(self) -> "Result":
        return self.but(n_components=max(1, self.settings.n_components))

    def variants(self) -> dict[str, "Result"]:
        """average, W, R and WR; only average and R if the source has no weights."""
        each, weighs = self.settings.variants().items(), self.source.value.has_weights
        return {name: self.but(s) for name, s in each if weighs or s.weighting == "none"}

    def on(self, sentences: Input[Corpus]) -> "Result":
        """Fitted anew, on other sentences."""
        return replace(self, sentences=sentences, saved=None, encoding=None, documents=None)

    def subset(self, which: np.ndarray) -> "Result":
        """Some of the sentences, with the weights of them all but directions of their own."""
        corpus, of = self.corpus, combine(self._text, which.tobytes())
        labels = corpus.labels and [corpus.labels[i] for i in which]
        part = Corpus(corpus.name, [corpus.sentences[i] for i in which], labels)
        return replace(
            self,
            sentences=replace(self.sentences, value=part, key=of.key, private=of.private),
            frequencies=holding(self._p_of, self._frequencies, self.frequencies),
            saved=None,
            encoding=holding(of, self.encoded.take(which)),
            documents=self.documents or holding(self._text, self.encoded),
        )

    # The stages

    @property
    def corpus(self) -> Corpus:
        return self.sentences.value

    @cached_property
    def encoded(self) -> Encoded:
        if self.encoding:
            return self.encoding.value
        encode = self.source.value.encode
        return self.cached("encoded", lambda: encode(self.corpus.sentences), self._text)

    @property
    def p(self) -> np.ndarray:
        """p(w) for each word of the vocabulary."""
        return self._frequencies.p

    @cached_property
    def weights(self) -> np.ndarray:
        if self.saved and self._has_saved_weights:
            return self.saved.value.weights

        def compute() -> np.ndarray:
            weigher = self.settings.weigher
            known: dict[str, Any] = {"a": self.settings.a}
            if weigher.uses_p:
                known |= {"p": self.p, "listed": self.listed}
            if weigher.uses_sentences:
                text = self.documents.value if self.documents else self.encoded
                known |= {"sentences_with": text.sentences_with(), "n_sentences": text.n_usable}
            return weigher.weights(self.source.value.vocabulary, **known).astype(np.float32)

        return self.cached("weights", compute, self._weights_of)

    @property
    def listed(self) -> np.ndarray:
        """p(w) of every word that has a count, whether or not it has a vector."""
        return self._frequencies.listed

    @cached_property
    def c0_from(self) -> str:
        """Where the directions come from: "sentences" or "language"."""
        if self.saved and self.uses_saved:
            return self.saved.value.c0_from
        chosen = self.settings.c0_from  # only "auto" needs the text, which may be slow to encode
        return self.settings.c0_source(self.encoded.n_usable) if chosen == "auto" else chosen

    def cloud(self, centred: bool = False) -> directions.Cloud:
        """The vectors that the directions are sought in."""
        if self.c0_from == "language":
            p = self._frequencies.once_a_word(self.vectors)
            return directions.language_cloud(self.vectors.matrix, p, self.weights, centred)
        return self.encoded.cloud(self.weights, centred)

    def spectrum(self, k: int, centred: bool = False) -> Spectrum:
        """The cloud's first k directions. Several are found together, so a new k is free."""
        many = k if k == 1 else max(k, MAX_COMPONENTS)

        def compute() -> Spectrum:
            return directions.spectrum(self.cloud(centred), many)

        found = self.cached("spectrum", compute, self._cloud_of, many, centred)
        return Spectrum(found.directions[:k], found.energies[:k])

    def shares(self, k: int) -> np.ndarray:
        """The share of the cloud's energy along each of its first k directions."""
        total = self.cached("energy", lambda: self.cloud().energy(), self._cloud_of)
        return self.spectrum(k).energies / (total or 1)

    @cached_property
    def fit(self) -> Fit:
        if self.saved and self.uses_saved:
            return replace(self.saved.value, settings=self.settings)
        settings, source = self.settings, self.source.value

        def compute() -> Common:
            mean = self.cloud().mean if settings.remover.centres else np.zeros(source.dimensions)
            return settings.remover.find(self.spectrum, mean, max(1, settings.n_components))

        common = self.cached("common", compute, self._common_of)
        n = self.encoded.n_usable
        return Fit(source, settings, self.p, self.weights, common, self.c0_from, n)

    def embed(self, which: np.ndarray | None = None) -> np.ndarray:
        """The embeddings of all the sentences (not cached), or of some. The fit is of them all."""
        if which is None:
            return self._embed(self.encoded)
        positions = which.tobytes()

        def compute() -> np.ndarray:
            some = self.cached("some", lambda: self.encoded.take(which), self._text, positions)
            return self._embed(some)

        return self.derive("embeddings", compute, positions)

    def stream(self) -> Iterator[np.ndarray]:
        """The rows of `embed()`, some at a time, for writing to a file."""
        return self.encoded.stream(self.weights, self._removed)

    def embed_text(self, sentences: Sequence[str]) -> np.ndarray:
        """Further sentences, which the fit never sees."""
        if not self.source.value.encodes_text:
            raise SIFError(f"New text cannot be embedded. {self.source.value.lacks}")
        return self._embed(self.source.value.encode(sentences))

    def _embed(self, encoded: Encoded) -> np.ndarray:
        return encoded.embed(self.weights, self._removed)

    @property
    def _removed(self) -> Common | None:
        return self.fit.common if self.settings.n_components else None

    def similarity(self, which: np.ndarray) -> np.ndarray:
        x = self.embed(which)
        return cosines(x, x)

    # Whether to believe it

    def checked(self) -> "Result":
        """Raise if the settings ask for directions that cannot exist. Unchecked, those are zero."""
        if not self.uses_saved:
            self.settings.check(self.encoded.n_usable, self.source.value.dimensions, self.p.any())
        return self

    @cached_property
    def cautions(self) -> list[cautions.Caution]:
        """Whatever would make the numbers mislead."""
        case = (self.corpus, self.encoded, self.fit, not self.uses_saved, self._frequencies)
        return self.derive("cautions", lambda: cautions.find(cautions.Case(*case)))

    # Which sentences

    @cached_property
    def distinct(self) -> np.ndarray:
        """The position of the first copy of each usable sentence. Rows without text all differ."""

        def compute() -> np.ndarray:
            numbered = reversed(list(enumerate(self.corpus.sentences)))
            first = np.sort(np.fromiter({text or i: i for i, text in numbered}.values(), int))
            return first[self.encoded.usable[first]]

        return self.cached("distinct", compute, self._text)

    def sample(self, most: int = SAMPLE) -> np.ndarray:
        """The usable sentences' positions, or a fixed random sample of them."""

        def compute() -> np.ndarray:
            usable = np.flatnonzero(self.encoded.usable)
            return np.sort(np.random.default_rng(0).permutation(usable)[:most])

        return self.cached("sample", compute, self._text, most)

    # Only for a source that has words

    @property
    def vectors(self) -> WordVectors:
        return self.source.value.vectors

    @property
    def counts(self) -> Counts:
        if not isinstance(self.encoded, Counts):
            raise SIFError(f"This needs word vectors. {self.source.value.lacks}")
        return self.encoded

    def words(self, sentence: str | list[str]) -> explain.Words:
        return explain.words_of(sentence, self.fit)

    @cached_property
    def familiar(self) -> np.ndarray:
        """The rows of the commonest words, one spelling of each: those worth listing."""

        def compute() -> np.ndarray:
            rows = self.vectors.distinct_rows
            rows = rows[top(self._frequencies.once_a_word(self.vectors)[rows], FAMILIAR_WORDS)]
            words = [row for row in rows[1000:] if _WORD.fullmatch(self.vectors.words[row])]
            return np.sort(np.array([*rows[:1000], *words], dtype=np.intp))

        return self.cached("familiar", compute, self._p_of)

    def nearest_words(self, n: int) -> list[tuple[str, float]]:
        """The n familiar words nearest c₀, with their cosines."""

        def compute() -> list[tuple[str, float]]:
            return nearest_words(self.vectors, self.fit.c0, n, self.familiar)

        return self.cached("nearest", compute, self._common_of, self._p_of, n)

    # Caching

    def cached(self, name: str, compute: Callable[[], Value], *depends: Hashable) -> Value:
        """Cache a value under just these inputs and plain values."""
        of = combine(name, *depends)
        return self.store.fetch(of.key, compute, of.private)

    def derive(self, name: str, compute: Callable[[], Value], *depends: Hashable) -> Value:
        """Cache a value computed from this result, and from whatever else is named."""
        return self.cached(name, compute, self.identity, *depends)

    @cached_property
    def identity(self) -> Input[None]:
        """Has an equal key only for results with equal numbers."""
        return combine(self._text, self._p_of, self._common_of, self.settings.n_components)

    @cached_property
    def uses_saved(self) -> bool:
        if self.saved is None:
            return False
        mine, its = self.settings, self.saved.value.settings
        same_count = max(1, mine.n_components) == max(1, its.n_components)
        return same_count and replace(mine, n_components=its.n_components) == its

    @property
    def _has_saved_weights(self) -> bool:
        its = self.saved and self.saved.value.settings
        return bool(its and (its.weighting, its.a) == (self.settings.weighting, self.settings.a))

    @cached_property
    def _frequencies(self) -> Frequencies:
        if self.saved:
            return resolve(self.saved.value.p, self.source.value, self.encoded)
        chosen = self.frequencies.value
        return self.cached(
            "p", lambda: resolve(chosen, self.source.value, self.encoded), self._p_of
        )

    @cached_property
    def _text(self) -> Input[None]:
        return combine(self.encoding or self.sentences, self.source)

    @cached_property
    def _p_of(self) -> Input[None]:
        counted = Frequencies.are_counted(self.frequencies.value, self.source.value)
        return combine(self.source, self.saved or self.frequencies, counted and self._text)

    @cached_property
    def _weights_of(self) -> Input[None]:
        weigher = self.settings.weigher
        return combine(
            self.source,
            weigher,
            "a" in weigher.uses and self.settings.a,
            weigher.uses_p and self._p_of,
            weigher.uses_sentences and (self.documents or self._text),
            self._has_saved_weights and self.saved,
        )

    @cached_property
    def _cloud_of(self) -> Input[None]:
        of = self._p_of if self.c0_from == "language" else self._text
        return combine(self._weights_of, self.c0_from, of)

    @cached_property
    def _common_of(self) -> Input[None]:
        removal = (self.settings.remover, max(1, self.settings.n_components))
        return combine(self._cloud_of, removal, self.uses_saved and self.saved)
