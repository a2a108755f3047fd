"""`CommonComponent`: the removal alone, as a scikit-learn transformer."""

import os
from pathlib import Path
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from sif_core.base.arguments import as_rows
from sif_core.base.errors import SIFError
from sif_core.fast.encoded import Embeddings
from sif_core.method.removals import projecting
from sif_core.method.settings import Settings
from sif_core.pipeline.cautions import check_and_warn
from sif_core.pipeline.matrix_cautions import foreign_rows
from sif_core.pipeline.result import Result
from sif_core.pipeline.sources import ModelIdentity
from sif_core.store import pickles


class CommonComponent(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    """Remove the common component from any embeddings, given as an (n, d) matrix.

    A row of zeros stands for a missing embedding: it takes no part in the fit, and stays zero.

    Parameters
    ----------
    n_components : how many common directions to remove, from 0 to 10.
    removal : "project", "piecewise", "abtt" or "whiten".

    Attributes
    ----------
    components_ : (n_components, d) the removed directions.
    """

    __module__ = "sif_core"  # so that pickles use the public name

    def __init__(self, n_components: int = 1, removal: str = "project") -> None:
        self.n_components = n_components
        self.removal = removal

    def fit(self, X: Any, y: object = None) -> Self:
        self._fitted(X)
        return self

    def transform(self, X: Any) -> np.ndarray:
        """The rows after removal, in float32 if they came so. It never refits."""
        check_is_fitted(self)
        rows = Embeddings(self._matrix(X, reset=False))
        if self._removed and self._about.get("checks_rows"):
            found = foreign_rows(rows, self._removed.c0, self._about["share"])
            if found and found.spoils:
                raise SIFError(f"{found.text} To go on all the same, load it with check=False.")
        return rows.embed(np.zeros(0), self._removed)

    def fit_transform(self, X: Any, y: object = None) -> np.ndarray:
        return self._fitted(X).embed()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the fitted removal to exactly this path."""
        from sif_core.store.saved_fits import EmbeddingsFit
        from sif_core.store.writing import FIT, replacing

        check_is_fitted(self)
        about = self._about
        removal, model = about.get("removal", self.removal), about.get("model")
        saved = EmbeddingsFit(
            Settings(weighting="none", n_components=len(self.components_), removal=removal),
            self._removed or projecting(np.zeros((1, self.n_features_in_))),
            about.get("n_sentences", 0),
            ModelIdentity(**model) if model else None,
            share=about.get("share"),
        )
        with replacing(Path(path).expanduser(), FIT) as file:
            file.write(saved.to_bytes())

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, check: bool = True) -> Self:
        """A fit of a matrix or a transformer, from `save`, the command line or the app.

        Unless `check` is False, its `transform` refuses rows that seem to be another model's.
        """
        from sif_core.store.saved_fits import EmbeddingsFit, read_fit

        saved = read_fit(Path(path).expanduser())
        if not isinstance(saved, EmbeddingsFit):
            raise SIFError("This fit is for word vectors; use SIF.load.")
        saved.refuse_token_weights()
        k, removal, model = saved.settings.n_components, saved.settings.removal, saved.model
        loaded = cls(k, removal)
        loaded._removed, loaded.n_features_in_ = saved.common if k else None, len(saved.common.c0)
        loaded.components_ = saved.common.directions[:k].astype(np.float32)
        loaded._remember(saved.n_sentences, saved.share, model)
        loaded._about["checks_rows"] = check
        return loaded

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags

    def __getstate__(self) -> dict[str, Any]:
        return pickles.to_plain(super().__getstate__())

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(pickles.from_plain(state))

    def _fitted(self, X: Any) -> Result:
        settings = Settings(n_components=self.n_components, removal=self.removal)
        result = Result.of(None, self._matrix(X, reset=True), settings=settings)
        fit = check_and_warn(result, {})
        self._removed, self.components_ = fit.removed, fit.components
        self._remember(fit.n_sentences, fit.share, None)
        return result

    def _remember(self, n_sentences: int, share: float | None, model: ModelIdentity | None) -> None:
        """Keep what `save` needs as plain values, which a pickle can hold."""
        self._about: dict[str, Any] = {"removal": self.removal, "n_sentences": n_sentences}
        self._about |= {"share": share, "model": vars(model) if model else None}

    def _matrix(self, X: Any, reset: bool) -> np.ndarray:
        """`Embeddings` names the rows that are not finite, so that is not checked twice."""
        dtypes = [np.float64, np.float32]
        return validate_data(self, as_rows(X), reset=reset, dtype=dtypes, ensure_all_finite=False)
