import numpy as np
import pytest
from numpy.testing import assert_allclose

from sif_core.analysis import diagnostics
from tests.tables import RANDOM, RANDOM_COUNTS, random_sentences, result_of

NAN = np.nan
BEFORE = np.array([[1, 0.9, 0.8, NAN], [0.9, 1, 0.7, NAN], [0.8, 0.7, 1, NAN], [NAN] * 4])
AFTER = np.array([[1, 0.1, 0.6, NAN], [0.1, 1, 0.2, NAN], [0.6, 0.2, 1, NAN], [NAN] * 4])


@pytest.mark.parametrize("source", ["sentences", "language"])
def test_the_spectrum_starts_with_the_fits_c0(source):
    result = result_of(random_sentences(50), RANDOM, RANDOM_COUNTS, c0_from=source)
    assert_allclose(result.spectrum(32).directions[0], result.fit.c0, atol=1e-5)
    assert result.shares(32).sum() == pytest.approx(1)


def test_geometry_by_hand():
    x = np.array([[3.0, 4], [1, 0], [0, -2]])
    assert_allclose(diagnostics.pair_cosines(x), [0.6, -0.8, 0])


def test_neighbours_are_never_oneself_or_undefined():
    assert diagnostics.neighbours(BEFORE).tolist() == [1, 0, 0, -1]
    assert diagnostics.neighbours(np.ones((1, 1))).tolist() == [-1]


def test_what_removal_moved():
    most, least = diagnostics.moved_pairs(BEFORE, AFTER, 1)
    assert (most, least) == ([(0, 1)], [(0, 2)])
    assert diagnostics.changed_neighbours(BEFORE, AFTER) == [(0, 1, 2), (1, 0, 2)]
