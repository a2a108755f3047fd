import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from sif_core import WordVectors
from sif_core.method.similarity import cosines, paired_cosines, split_cosine, top
from sif_core.pipeline.word_lists import words_near


@pytest.mark.filterwarnings("error")
def test_cosines_by_hand_and_undefined_for_zero():
    x = np.array([[3.0, 4], [-2, 0], [0, 0]])
    assert_allclose(cosines(x, x), [[1, -0.6, np.nan], [-0.6, 1, np.nan], [np.nan] * 3])
    assert_allclose(paired_cosines(x, x[[1, 1, 0]]), [-0.6, 1, np.nan])


def test_the_split_by_hand():
    cells = split_cosine(np.array([[3, 0], [0, 4]]), np.array([[1, 1], [1, -1]]))
    assert_allclose(cells, [[0.3, 0.3], [0.4, -0.4]])


@given(st.lists(st.sampled_from([-1.0, 0.0, 0.5, 1.0, np.nan]), max_size=12), st.integers(0, 14))
def test_top_is_a_stable_sort_without_nan(scores, n):
    ranked = sorted((i for i, s in enumerate(scores) if s == s), key=lambda i: -scores[i])
    assert top(np.array(scores), n).tolist() == ranked[:n]


def test_nearest_words_have_one_spelling_each_and_a_direction():
    matrix = [[1, 0], [4, 3], [1, 0], [0, 0], [-3, 4]]
    vectors = WordVectors(["Just", "just", "JUST", "zero", "far"], matrix)
    found = words_near(vectors, np.array([2.0, 0]), 10)
    assert found == [("just", pytest.approx(0.8)), ("far", pytest.approx(-0.6))]
