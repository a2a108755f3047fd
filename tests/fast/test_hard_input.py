"""Every removal against numpy's SVD in float64, on spectra and magnitudes that are hard for it."""

import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from sif_core import SIF, CommonComponent, WordVectors
from sif_core.method.removals import REMOVALS
from tests import reference
from tests.tables import RANDOM, RANDOM_COUNTS, random_sentences


def with_singular_values(n, d, values, seed, mean_along=None):
    """A matrix with exactly these singular values. Its mean may lie along one of its directions."""
    random = np.random.default_rng(seed)
    left = random.normal(size=(n, len(values)))
    if mean_along is not None:
        left[:, 0] = 1
    left = np.roll(np.linalg.qr(left).Q, mean_along or 0, axis=1)
    right = np.linalg.qr(random.normal(size=(d, len(values)))).Q.T
    return (left * values) @ right, right


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("second", [0.9, 0.997])
@pytest.mark.parametrize("seed", range(10))
def test_c0_is_the_first_direction_when_the_mean_lies_along_the_second(seed, second, dtype):
    values = [1, second, *(0.3 / np.arange(1, 40))]
    x, directions = with_singular_values(400, 768, values, seed, mean_along=1)
    c0 = CommonComponent().fit(x.astype(dtype)).components_[0]
    assert abs(c0 @ directions[0]) == pytest.approx(1, abs=1e-5)


def test_equal_singular_values_are_all_found():
    x, directions = with_singular_values(400, 768, [1] * 6 + [*(0.5 / np.arange(1, 60))], 0)
    found = CommonComponent(6).fit(x.astype(np.float32)).components_
    assert_allclose(np.linalg.norm(found @ directions[:6].T, axis=1), 1, atol=1e-5)


@settings(max_examples=120)
@given(
    shape=st.sampled_from([(12, 5), (20, 300), (150, 60), (200, 420)]),
    rank=st.integers(7, 60),
    gap=st.sampled_from([0.003, 0.03, 0.3, 0.6]),
    lead=st.sampled_from([1, 10, 300]),
    mean_along=st.sampled_from([None, 0, 1, 4]),
    exponent=st.sampled_from([-40, -22, -12, -6, 0, 0, 0, 6, 12, 20, 35]),
    dtype=st.sampled_from([np.float32, np.float64]),
    removal=st.sampled_from(list(REMOVALS)),
    k=st.integers(1, 3),
    seed=st.integers(0, 1000),
)
def test_each_removal_is_right_or_is_refused_with_the_cause(
    shape, rank, gap, lead, mean_along, exponent, dtype, removal, k, seed
):
    values = (1 - gap) ** np.minimum(np.arange(min(rank, *shape)), 6.0)
    values[6:] *= 0.5 / np.arange(1, len(values[6:]) + 1)
    values[0] *= lead
    x = (with_singular_values(*shape, values, seed, mean_along)[0] * 10.0**exponent).astype(dtype)
    model = CommonComponent(k, removal)
    if dtype == np.float32 and abs(exponent) >= 20:
        with pytest.raises(ValueError, match=r"magnitude \de[+-]\d\d, which is too"):
            model.fit(x)
        return
    with warnings.catch_warnings(action="ignore"):
        found = model.fit_transform(x)
    expected = reference.later_removal(x.astype(np.float64) / 10.0**exponent, removal, k).real
    expected *= 1 if removal == "whiten" else 10.0**exponent
    # Rounding moves a direction by about its size over the gap to the next singular value.
    allowed = 1e-3 + 3e-6 * lead / gap
    assert np.linalg.norm(found - expected) < allowed * np.linalg.norm(expected)


def test_one_extreme_row_is_named():
    x = np.random.default_rng(0).normal(size=(20, 4)).astype(np.float32)
    x[3], x[7] = 0, 1e-25
    with pytest.raises(ValueError, match=r"Row 7 .* magnitude 1e-25, which is too small"):
        CommonComponent().fit(x)


@pytest.mark.parametrize(("scale", "size"), [(1e20, "large"), (1e-22, "small")])
def test_extreme_word_vectors_are_refused_by_their_magnitude(scale, size):
    model = SIF(WordVectors(RANDOM.words, RANDOM.matrix * scale), RANDOM_COUNTS)
    with pytest.raises(ValueError, match=f"word vector has numbers of magnitude .* too {size}"):
        model.fit(random_sentences(20))


@pytest.mark.filterwarnings("ignore:c₀ has taken")
@pytest.mark.parametrize("scale", [1e12, 1e-12])
def test_cosines_do_not_depend_on_the_scale_of_the_word_vectors(scale):
    sentences = random_sentences(200)
    scaled, plain = (
        SIF(WordVectors(RANDOM.words, RANDOM.matrix * by), RANDOM_COUNTS)
        .fit(sentences)
        .similarity(sentences[:20])
        for by in (scale, 1)
    )
    assert_allclose(scaled, plain, atol=1e-4)


def test_vectors_that_differ_by_little_more_than_rounding_are_not_zeroed_silently():
    x = 1 + 5e-6 * np.random.default_rng(0).normal(size=(50, 8))
    with pytest.warns(UserWarning, match="too close to rounding error"):
        CommonComponent().fit(x)
