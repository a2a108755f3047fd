"""The public scikit-learn transformers, thin over the pipeline."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import replace
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from sif_core.analysis.explain import split, words_of
from sif_core.analysis.labels import as_names
from sif_core.analysis.report import Report
from sif_core.corpus import Corpus
from sif_core.coverage import is_doubtful, wrong_vectors
from sif_core.errors import SIFError
from sif_core.fast.counts import Counts, count_words
from sif_core.fast.encoded import Embeddings
from sif_core.fit import Fit
from sif_core.frequencies import FrequencySource
from sif_core.inputs import Input
from sif_core.method.settings import Settings
from sif_core.method.similarity import cosines, nearest_words
from sif_core.method.vectors import WordVectors
from sif_core.pipeline import Result
from sif_core.store import old_pickles
from sif_core.store.fits import fit_to_bytes, origin_of, read_fit
from sif_core.store.library import load_vectors
from sif_core.store.writing import replacing

if TYPE_CHECKING:
    import pandas as pd

VectorSource = str | os.PathLike[str] | WordVectors

old_pickles.register()


class SIF(TransformerMixin, BaseEstimator):
    """Sentence embeddings by Algorithm 1 of Arora, Liang and Ma (2017).

    Parameters
    ----------
    vectors : "builtin", a name in the user's library, a path, or a WordVectors.
    frequencies : the source of p(w): a language code, a path to counts, a mapping word → count,
        "corpus" (the fitted sentences) or "zipf" (estimated from the vectors' order).
    a : the a of a / (a + p(w)). Smaller values quiet common words more.
    weighting : "sif", "none", "tfidf", "word2vec" or "usif".
    n_components : how many common directions to remove, from 0 to 10.
    c0_from : "sentences" (Algorithm 1), "language" (from p(w) alone), or "auto": the language's
        below 10 usable sentences, else the sentences'.
    removal : "project" (Algorithm 1), "piecewise", "abtt" or "whiten".

    Attributes
    ----------
    components_ : (n_components, d) the removed directions. The first is c₀, unless the removal
        centres.
    c0_from_ : "sentences" or "language", whichever was used.
    """

    def __init__(
        self,
        vectors: VectorSource = "builtin",
        frequencies: FrequencySource = "en",
        a: float = 1e-3,
        weighting: str = "sif",
        n_components: int = 1,
        c0_from: str = "auto",
        removal: str = "project",
    ) -> None:
        self.vectors = vectors
        self.frequencies = frequencies
        self.a = a
        self.weighting = weighting
        self.n_components = n_components
        self.c0_from = c0_from
        self.removal = removal

    def fit(self, X: Any = None, y: object = None, *, sentences: Any = None) -> Self:
        """Find the weights and c₀ of the sentences, given as X or as `sentences`.

        Fitting the same sentences again does not read them again.
        """
        settings = Settings(self.a, self.weighting, self.n_components, self.c0_from, self.removal)
        texts = _as_list(X if sentences is None else sentences)
        counts = self._count(texts, _resolve(self.vectors))
        result = Result.of(texts, counts.vectors, self.frequencies, settings)
        fit = _fit_and_warn(replace(result, encoding=Input(counts)))
        if not self._has_seen(counts):
            self._seen = (texts.copy(), counts)  # a copy, as the caller's list may change
        self._origin = origin_of(self.vectors, None, self.frequencies)
        return self._adopt(fit)

    def transform(self, X: Iterable[str]) -> np.ndarray:
        """(n, d) float32 embeddings, with zeros where no word has a vector. It never refits."""
        check_is_fitted(self)
        texts = _as_list(X)
        counts = self._count(texts, self._fit.vectors)
        doubtful = not self._has_seen(counts) and is_doubtful(counts, self._fit.p)
        if doubtful and (mismatch := wrong_vectors(texts, counts)):
            warnings.warn(f"{mismatch.problem} {mismatch.advice}", stacklevel=3)
        return self._fit.embed(counts)

    def fit_transform(self, X: Iterable[str], y: object = None) -> np.ndarray:
        return self.fit(X)._fit.embed(self._seen[1])

    def similarity(
        self, sentences: Iterable[str], others: Iterable[str] | None = None
    ) -> np.ndarray:
        """(n, m) cosines with the others, or with each other; NaN where an embedding is zero."""
        x = np.asarray(self.transform(sentences))
        return cosines(x, x if others is None else np.asarray(self.transform(others)))

    def explain(self, first: str, second: str) -> "pd.DataFrame":
        """The two sentences' cosine, split word × word: the cells add up to it."""
        import pandas as pd

        check_is_fitted(self)
        _require_strings([first, second])
        both = words_of(first, self._fit), words_of(second, self._fit)
        for sentence, words in zip((first, second), both, strict=True):
            if not words.defined:
                raise SIFError(f"{sentence!r:.60} has no embedding: {words.why_undefined()}.")
        found = split(*both, most=len(self._fit.vectors))
        return pd.DataFrame(found.cells, found.rows, found.columns)

    def diagnose(self, sentences: Iterable[str], labels: Iterable[object] | None = None) -> Report:
        """What this fit's c₀ is in the sentences and, given labels, whether removing it helps."""
        check_is_fitted(self)
        fit, texts = self._fit, _as_list(sentences)
        counts, corpus = self._count(texts, fit.vectors), _corpus(texts, labels)
        result = Result.of(corpus, fit.vectors, self.frequencies, fit.settings)
        result = replace(result, encoding=Input(counts))
        own = self._has_seen(counts) and np.array_equal(result.p, fit.p)
        return Report(result if own else replace(result, saved=Input(fit)))

    def nearest_words(self, n: int = 10) -> list[tuple[str, float]]:
        """The n words nearest c₀, each with its cosine. c₀ is found even when it is not removed."""
        check_is_fitted(self)
        if not isinstance(n, Integral) or n < 0:
            raise SIFError(f"n must be a whole number, 0 or more; got {n!r}.")
        return nearest_words(self._fit.vectors, self._fit.c0, n)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the fit, without its vectors, to exactly this path."""
        check_is_fitted(self)
        with replacing(Path(path).expanduser()) as file:
            file.write(fit_to_bytes(self._fit, self._origin))

    @classmethod
    def load(cls, path: str | os.PathLike[str], vectors: VectorSource | None = None) -> Self:
        """A saved fit. Give `vectors` if they have moved or had no name; others are refused."""
        saved = read_fit(Path(path).expanduser())
        if vectors is None:
            table, origin = saved.locate()
        else:
            table, origin = _resolve(vectors, saved.origin.limit), saved.origin.moved_to(vectors)
        fit = saved.on(table)
        unnamed = isinstance(vectors, WordVectors) or origin.limit
        source = table if unnamed or origin.vectors is None else origin.vectors
        model = cls(source, origin.frequencies, **vars(fit.settings))
        model._origin = origin
        return model._adopt(fit)

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        check_is_fitted(self)
        return np.array([f"sif{i}" for i in range(self._fit.vectors.dimensions)], dtype=object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        tags.transformer_tags.preserves_dtype = []
        return tags

    def __getstate__(self) -> dict[str, Any]:
        """A pickled model does not carry the sentences that it was fitted on."""
        return {key: value for key, value in super().__getstate__().items() if key != "_seen"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(old_pickles.migrated(state))

    def _adopt(self, fit: Fit) -> Self:
        self._fit = fit
        self.components_, self.c0_from_ = fit.components, fit.c0_from
        return self

    def _has_seen(self, counts: Counts) -> bool:
        """Whether these are the counts of the fitted sentences."""
        return hasattr(self, "_seen") and counts is self._seen[1]

    def _count(self, texts: list[str], vectors: WordVectors) -> Counts:
        if hasattr(self, "_seen"):
            seen, counts = self._seen
            same_table = (
                counts.vectors is vectors or counts.vectors.fingerprint == vectors.fingerprint
            )
            if same_table and _equal(seen, texts):
                return counts
        _require_strings(texts)
        return count_words(texts, vectors)


class CommonComponent(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    """Take what they have in common out of any embeddings, an (n, d) matrix.

    A row of zeros stands for a missing embedding: it takes no part in the fit, and stays zero.

    Parameters
    ----------
    n_components : how many common directions to remove, from 0 to 10.
    removal : "project", "piecewise", "abtt" or "whiten".

    Attributes
    ----------
    components_ : (n_components, d) the removed directions.
    """

    def __init__(self, n_components: int = 1, removal: str = "project") -> None:
        self.n_components = n_components
        self.removal = removal

    def fit(self, X: Any, y: object = None) -> Self:
        self._fitted(X)
        return self

    def transform(self, X: Any) -> np.ndarray:
        """The rows after removal, in float32 if they came so. It never refits."""
        check_is_fitted(self)
        return Embeddings(self._matrix(X, reset=False)).embed(np.zeros(0), self._removed)

    def fit_transform(self, X: Any, y: object = None) -> np.ndarray:
        return self._fitted(X).embed()

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags

    def _fitted(self, X: Any) -> Result:
        settings = Settings(n_components=self.n_components, removal=self.removal)
        result = Result.of(None, self._matrix(X, reset=True), settings=settings)
        fit = _fit_and_warn(result)
        self._removed, self.components_ = fit.removed, fit.components
        return result

    def _matrix(self, X: Any, reset: bool) -> np.ndarray:
        """`Embeddings` names the rows that are not finite, so that is not checked twice."""
        dtypes = [np.float64, np.float32]
        return validate_data(self, X, reset=reset, dtype=dtypes, ensure_all_finite=False)


def diagnose(
    X: Any, sentences: Iterable[str] | None = None, labels: Iterable[object] | None = None
) -> Report:
    """What c₀ is in any (n, d) embeddings and, given labels, whether removing it helps.

    Row i belongs to sentence i and label i. None, NaN or "" is a missing label, and a row of zeros
    a missing embedding.
    """
    try:
        matrix = check_array(X, dtype=[np.float32, np.float64], ensure_all_finite=False)
    except (TypeError, ValueError) as error:
        raise SIFError(
            "X must be a dense matrix of numbers, one row for each embedding. For sentences, use "
            "SIF().fit(sentences).diagnose(sentences)."
        ) from error
    texts = [""] * len(matrix) if sentences is None else _as_list(sentences)
    _require_strings(texts)
    return Report(Result.of(_corpus(texts, labels), matrix).checked())


def _corpus(texts: list[str], labels: Iterable[object] | None) -> Corpus:
    return Corpus("", texts, None if labels is None else as_names(labels, len(texts)))


def _fit_and_warn(result: Result) -> Fit:
    for caution in result.checked().cautions:
        warnings.warn(caution.text, stacklevel=3)
    return result.fit


def _require_strings(texts: list[str]) -> None:
    if not all(issubclass(kind, str) for kind in set(map(type, texts))):
        at = next(i for i, text in enumerate(texts) if not isinstance(text, str))
        raise SIFError(
            f"Sentence {at} is {texts[at]!r:.60}, not a string. Give each sentence as one "
            'string, and "" for a missing one.'
        )


def _resolve(vectors: VectorSource, limit: int | None = None) -> WordVectors:
    return vectors if isinstance(vectors, WordVectors) else load_vectors(vectors, limit)


def _equal(seen: list[str], texts: list[str]) -> bool:
    try:
        return seen == texts
    except (TypeError, ValueError):  # pandas' NA and arrays refuse to be compared
        return False


def _as_list(sentences: Iterable[str]) -> list[str]:
    if isinstance(sentences, str | bytes) or not isinstance(sentences, Iterable):
        raise SIFError(
            f"Expected a list of sentences, got one {type(sentences).__name__}; "
            "put a single sentence in a list."
        )
    if getattr(sentences, "ndim", 1) == 1:
        return sentences if type(sentences) is list else list(sentences)
    table = np.asarray(sentences)
    if table.shape[1:] != (1,):
        raise SIFError(f"Expected one column of sentences, got shape {table.shape}; select one.")
    return table[:, 0].tolist()
