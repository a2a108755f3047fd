"""`CommonComponent`: the removal alone, as a scikit-learn transformer."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from sif_core import pickles
from sif_core.cautions import fit_and_warn
from sif_core.fast.encoded import Embeddings
from sif_core.method.settings import Settings
from sif_core.pipeline import Result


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
        return Embeddings(self._matrix(X, reset=False)).embed(np.zeros(0), self._removed)

    def fit_transform(self, X: Any, y: object = None) -> np.ndarray:
        return self._fitted(X).embed()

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
        fit = fit_and_warn(result)
        self._removed, self.components_ = fit.removed, fit.components
        return result

    def _matrix(self, X: Any, reset: bool) -> np.ndarray:
        """`Embeddings` names the rows that are not finite, so that is not checked twice."""
        dtypes = [np.float64, np.float32]
        return validate_data(self, X, reset=reset, dtype=dtypes, ensure_all_finite=False)
