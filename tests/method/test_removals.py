import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from sif_core import SIF, CommonComponent
from sif_core.base.errors import SIFError
from sif_core.method.removals import REMOVALS
from sif_core.store.examples import example
from tests import reference
from tests.tables import RANDOM, RANDOM_COUNTS, as_dict, random_sentences

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

# The mean is (3, 0, 0). The mean squares along the axes are 9, 2 and 1/2.
FOUR = np.array([[3.0, 2, 0], [3, -2, 0], [3, 0, 1], [3, 0, -1]])


@pytest.mark.parametrize(
    ("removal", "k", "factors"),
    [
        ("project", 1, [0, 1, 1]),
        ("piecewise", 2, [2 / 11, 9 / 11, 1]),
        ("abtt", 1, [0, 0, 1]),
        ("whiten", 1, [0, (2 + 1.25) ** -0.5, (0.5 + 1.25) ** -0.5]),
    ],
)
def test_by_hand(removal, k, factors):
    assert_allclose(CommonComponent(k, removal).fit_transform(FOUR), FOUR * factors, atol=1e-12)


@pytest.mark.parametrize("removal", REMOVALS)
@pytest.mark.parametrize("weighting", ["sif", "usif"])
@pytest.mark.parametrize("n", [12, 200])
def test_sif_agrees_with_the_reference(removal, weighting, n):
    sentences = random_sentences(n)
    rows, _ = reference.algorithm_1(sentences, as_dict(RANDOM), RANDOM_COUNTS, weighting, 1e-3, 0)
    model = SIF(RANDOM, RANDOM_COUNTS, weighting=weighting, n_components=5, removal=removal)
    found = model.fit_transform([*sentences, "qqq"])
    assert_allclose(found[:-1], reference.later_removal(rows, removal, 5), atol=2e-5)
    assert not found[-1].any()


@given(
    st.sampled_from([*REMOVALS]),
    st.integers(1, 3),
    st.sampled_from([(8, 5), (8, 40), (150, 6), (150, 50)]),
    st.sampled_from([1e-4, 1, 1e4]),
    st.sampled_from([np.float32, np.float64]),
)
def test_any_matrix_agrees_with_the_reference(removal, k, shape, scale, dtype):
    x = scale * np.random.default_rng(k).normal(0.5, 1, shape) * np.geomspace(1, 0.01, shape[1])
    expected = reference.later_removal(x, removal, k)
    padded = np.vstack([x, np.zeros(shape[1])]).astype(dtype)
    before = padded.copy()
    found = CommonComponent(k, removal).fit_transform(padded)
    assert found.dtype == dtype
    assert_allclose(found[:-1], expected, atol=1e-4 * np.abs(expected).max())
    assert not found[-1].any()
    assert_array_equal(padded, before)


@pytest.mark.parametrize("removal", REMOVALS)
def test_later_rows_are_treated_as_the_fitted_ones_were(removal):
    x = RANDOM.matrix
    model = CommonComponent(2, removal)
    whole = model.fit_transform(x)
    assert_allclose(model.transform(x[:1]), whole[:1], atol=1e-6)
    assert model.components_.shape == (2, 32)


def test_it_follows_any_encoder_in_a_pipeline():
    corpus = example("captions")
    dense = FunctionTransformer(lambda x: x.toarray())
    steps = make_pipeline(TfidfVectorizer(), dense, CommonComponent(), LogisticRegression())
    assert (
        clone(steps).fit(corpus.sentences, corpus.labels).score(corpus.sentences, corpus.labels)
        > 0.9
    )


def test_rows_that_are_not_numbers_are_named():
    x = FOUR.copy()
    x[2:, 0] = np.nan, np.inf
    with pytest.raises(SIFError, match="2 rows, first in row 2"):
        CommonComponent().fit(x)
