"""`SIF`: the whole method as a scikit-learn transformer. It is a thin layer over the pipeline.

Explanations, reports, saved fits and pickles are imported when they are first used.
"""

import os
import warnings
from collections.abc import Iterable
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from sif_core.base.arguments import as_list, require_strings
from sif_core.base.corpus import Corpus
from sif_core.base.errors import SIFError
from sif_core.base.inputs import Input
from sif_core.fast.counts import Counts, count_words
from sif_core.method.settings import Settings
from sif_core.method.similarity import cosines
from sif_core.method.vectors import WordVectors
from sif_core.pipeline.cautions import check_and_warn
from sif_core.pipeline.coverage import has_many_rare_words, skipped_script, wrong_vectors
from sif_core.pipeline.fit import Fit
from sif_core.pipeline.frequencies import FrequencySource
from sif_core.pipeline.result import Result
from sif_core.pipeline.sources import WordSource
from sif_core.pipeline.stage_keys import Inputs
from sif_core.store import migrations
from sif_core.store.loading import load_vectors, open_frequencies
from sif_core.store.origin import origin_of

if TYPE_CHECKING:
    import pandas as pd

    from sif_core.report.report import Report

VectorSource = str | os.PathLike[str] | WordVectors
_OVERRULE = {"source": "vectors='builtin'", "frequencies": "frequencies='en'"}

migrations.register_old_classes()  # An old pickle imports this module first.


class SIF(TransformerMixin, BaseEstimator):
    """Sentence embeddings by Algorithm 1 of Arora, Liang and Ma (2017).

    Parameters
    ----------
    vectors : "builtin", a name in the user's library, a path, or a WordVectors. None takes the
        built-in vectors, and refuses text that is not English.
    frequencies : the source of p(w): a language code, a path to counts, a mapping word → count,
        "corpus" (the fitted sentences) or "zipf" (estimated from the vectors' order). None takes
        the vectors' language.
    a : the a of a / (a + p(w)). Smaller values give common words less weight.
    weighting : "sif", "none", "tfidf", "word2vec" or "usif".
    n_components : how many common directions to remove, from 0 to 10.
    c0_from : "sentences" (Algorithm 1), "language" (from p(w) alone), or "auto": the language's
        for fewer than 10 different sentences or for one topic, else the sentences'.
    removal : "project" (Algorithm 1), "piecewise", "abtt" or "whiten".

    Attributes
    ----------
    components_ : (n_components, d) the removed directions. The first is c₀, unless the removal
        centres.
    c0_from_ : "sentences" or "language", whichever was used.
    """

    __module__ = "sif_core"  # so that pickles use the public name

    def __init__(
        self,
        vectors: VectorSource | None = None,
        frequencies: FrequencySource | os.PathLike[str] | None = None,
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

    def fit(self, X: Iterable[str], y: object = None) -> Self:
        """Find the weights and c₀. Fitting the same sentences again does not read them again."""
        settings = Settings(self.a, self.weighting, self.n_components, self.c0_from, self.removal)
        texts = as_list(X)
        named = "builtin" if self.vectors is None else self.vectors
        counts = self._count(texts, _resolve(named))
        source = WordSource(counts.vectors)
        frequencies = source.default_frequencies if self.frequencies is None else self.frequencies
        inputs = Inputs(
            Input(Corpus("", texts)),
            Input(source, assumed=self.vectors is None),
            Input(open_frequencies(frequencies), assumed=self.frequencies is None),
            encoding=Input(counts),
        )
        fit = check_and_warn(Result(inputs, settings), _OVERRULE)
        if not self._has_seen(counts):
            self._seen = (texts.copy(), counts)  # a copy, as the caller's list may change
        self._origin = origin_of(named, None, frequencies)
        return self._adopt(fit)

    def transform(self, X: Iterable[str]) -> np.ndarray:
        """(n, d) float32 embeddings, with zeros where no word has a vector. It never refits."""
        check_is_fitted(self)
        texts = as_list(X)
        counts = self._count(texts, self._fit.vectors)
        doubtful = not self._has_seen(counts) and has_many_rare_words(counts, self._fit.p)
        if doubtful and (caution := wrong_vectors(texts, counts) or skipped_script(counts)):
            warnings.warn(caution.text, stacklevel=3)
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
        from sif_core.analysis.frames import cosine_by_word

        check_is_fitted(self)
        require_strings([first, second])
        return cosine_by_word(first, second, self._fit)

    def words(self, sentence: str) -> "pd.DataFrame":
        """Each token in order: word, p and weight. The last two are NaN if it has no vector."""
        from sif_core.analysis.frames import tokens_and_weights

        check_is_fitted(self)
        require_strings([sentence])
        return tokens_and_weights(sentence, self._fit)

    def diagnose(
        self,
        sentences: Iterable[str],
        labels: Iterable[object] | None = None,
        *,
        queries: Iterable[str] | None = None,
        query_labels: Iterable[object] | None = None,
        judgements: Any = None,
    ) -> "Report":
        """What this fit's c₀ is in the sentences and, given labels, whether removing it helps.

        `queries` search the sentences. Relevance is as in `sif_core.diagnose`.
        """
        from sif_core.report.diagnose import diagnose_fit

        check_is_fitted(self)
        texts = as_list(sentences)
        counts = self._count(texts, self._fit.vectors)
        given = texts, labels, queries, query_labels, judgements
        return diagnose_fit(
            self._fit, self._origin.frequencies, counts, self._has_seen(counts), *given
        )

    def nearest_words(self, n: int = 10, *, familiar: bool = False) -> list[tuple[str, float]]:
        """The n words nearest c₀, each with its cosine. c₀ is found even when it is not removed.

        `familiar` leaves out rare words and fragments, such as "didn", as the app does.
        """
        from sif_core.pipeline.word_lists import nearest_words

        check_is_fitted(self)
        if not isinstance(n, Integral) or n < 0:
            raise SIFError(f"n must be a whole number, 0 or more; got {n!r}.")
        result = Result.of([], self._fit.source, settings=self._fit.settings)
        return nearest_words(result.with_inputs(saved=Input(self._fit)), n, familiar)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the fit, without its vectors, to exactly this path."""
        from sif_core.store.saved_fits import fit_to_bytes
        from sif_core.store.writing import FIT, replacing

        check_is_fitted(self)
        with replacing(Path(path).expanduser(), FIT) as file:
            file.write(fit_to_bytes(self._fit, self._origin))

    @classmethod
    def load(cls, path: str | os.PathLike[str], vectors: VectorSource | None = None) -> Self:
        """A saved fit. Give `vectors` if they have moved or had no name; others are refused."""
        from sif_core.store.saved_fits import SavedFit, read_fit

        saved = read_fit(Path(path).expanduser())
        if not isinstance(saved, SavedFit):
            raise SIFError(f"This fit was made with {saved.needs}; use CommonComponent.load.")
        if vectors is None:
            found, origin = saved.locate()
        else:
            found = saved.as_fitted(_resolve(vectors, saved.origin.limit), vectors)
            origin = saved.origin.moved_to(vectors)
        fit = saved.on(WordSource(found))
        unnamed = isinstance(vectors, WordVectors) or origin.limit
        source = found if unnamed or origin.vectors is None else origin.vectors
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
        from sif_core.store.pickles import to_plain

        state = super().__getstate__()
        return to_plain({name: state[name] for name in state if name != "_seen"})

    def __setstate__(self, state: dict[str, Any]) -> None:
        from sif_core.store.pickles import from_plain

        super().__setstate__(from_plain(state))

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
            same_vectors = counts.vectors is vectors or counts.vectors.identity == vectors.identity
            if same_vectors and _equal(seen, texts):
                return counts
        require_strings(texts)
        return count_words(texts, vectors)


def _resolve(vectors: VectorSource, limit: int | None = None) -> WordVectors:
    return vectors if isinstance(vectors, WordVectors) else load_vectors(vectors, limit)


def _equal(seen: list[str], texts: list[str]) -> bool:
    try:
        return seen == texts
    except (TypeError, ValueError):  # pandas' NA and arrays refuse to be compared
        return False
