"""Sources of vectors. Each class states what it can do, and menus and views follow from that."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np

from sif_core.base.errors import SIFError
from sif_core.base.progress import Progress
from sif_core.fast.counts import Counts, count_words
from sif_core.fast.encoded import Embeddings, Encoded
from sif_core.method.settings import Settings
from sif_core.method.vectors import WordVectors
from sif_core.text.detection import language_of_vectors
from sif_core.text.languages import default_frequencies


@dataclass(frozen=True)
class ModelIdentity:
    """What a saved fit records of the transformer that it was made with."""

    name: str
    probe: list[float]  # its embedding of a fixed sentence
    prompt: str | None
    query_prompt: str | None
    layer: int | None = None


class Source(ABC):
    noun: ClassVar[str]  # follows its name in a caption
    has_words: ClassVar[bool] = False  # a vector for each word: explanations, the language's c₀
    has_weights: bool = True
    encodes_text: ClassVar[bool] = True  # it can embed further sentences
    lacks: ClassVar[str] = ""  # why a control or a view that needs words does not apply
    checks: ClassVar[tuple[Any, ...]] = ()  # its own cautions, like those in `cautions.py`

    dimensions: int
    vocabulary: int  # how many words or tokens can be weighted
    language: str | None = None  # of a transformer that is known to be for only one
    layer: int | None = None  # of a transformer, if its states replace the model's own embedding

    @abstractmethod
    def encode(self, sentences: Sequence[str], progress: Progress | None = None) -> Encoded: ...

    @property
    def vectors(self) -> WordVectors:
        raise SIFError(f"This needs word vectors. {self.lacks}")

    @property
    def default_frequencies(self) -> str:
        """The source of p(w), unless the user names one."""
        return "en"

    @property
    def space(self) -> str | None:
        """Equal for sources whose directions can be compared. Finished embeddings do not say."""
        return None

    def for_queries(self) -> "Source":
        """The source that encodes a search's queries. A model may give them their own prompt."""
        return self

    def describe_prompts(self) -> list[str]:
        return []

    def identify(self) -> ModelIdentity | None:
        """Which transformer this is. Finished embeddings do not say."""
        return None

    def could_be(self, model: ModelIdentity) -> bool:
        return True

    def adapt(self, settings: Settings) -> Settings:
        """The nearest settings that this source can carry out."""
        if not self.has_words:
            settings = replace(settings, c0_from="sentences")
        return settings if self.has_weights else replace(settings, weighting="none")


class WordSource(Source):
    noun = "vectors"
    has_words = True

    def __init__(self, vectors: WordVectors) -> None:
        self._vectors = vectors
        self.vocabulary, self.dimensions = vectors.matrix.shape

    @property
    def default_frequencies(self) -> str:
        return default_frequencies(language_of_vectors(self._vectors))

    @property
    def vectors(self) -> WordVectors:
        return self._vectors

    @property
    def space(self) -> str:
        return self._vectors.fingerprint

    def encode(self, sentences: Sequence[str], progress: Progress | None = None) -> Counts:
        return count_words(sentences, self._vectors)


class MatrixSource(Source):
    """Finished embeddings: row i belongs to sentence i."""

    noun = "embeddings"
    has_weights = encodes_text = False
    lacks = "Uploaded embeddings cannot be split into words."

    def __init__(self, matrix: np.ndarray) -> None:
        self.embeddings = Embeddings(matrix)
        self.vocabulary, self.dimensions = 0, matrix.shape[1]

    def encode(self, sentences: Sequence[str], progress: Progress | None = None) -> Embeddings:
        if len(sentences) != len(self.embeddings):
            raise SIFError(
                f"There are {len(sentences):,} sentences but {len(self.embeddings):,} embeddings; "
                "give one row for each sentence, in the same order."
            )
        return self.embeddings
