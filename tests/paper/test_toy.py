import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import chisquare

from sif_core.method.similarity import nearest_words
from sif_core.paper.toy import COMMON_WORDS, random_walk, toy_world


def test_common_words_lie_along_c0_and_take_most_of_p():
    world = toy_world()
    along = {word for word, cosine in nearest_words(world.vectors, world.c0, 25) if cosine}
    assert along == set(COMMON_WORDS)
    assert world.p.sum() == pytest.approx(1)
    assert sum(world.p[world.vectors.find(word)] for word in COMMON_WORDS) > 0.8


def test_the_walk_is_slow_seeded_and_at_right_angles_to_c0():
    discourses, _, words = random_walk(200, seed=3)
    assert_allclose(np.linalg.norm(discourses, axis=1), 1)
    assert_allclose(discourses @ toy_world().c0, 0)
    assert np.sum(discourses[1:] * discourses[:-1], axis=1).mean() > 0.9
    assert_array_equal(words, random_walk(200, seed=3)[2])


def test_words_are_emitted_by_the_log_linear_model():
    discourses, probabilities, words = random_walk(3000, seed=0)
    scores = np.exp(discourses @ toy_world().vectors.matrix.T)
    assert_allclose(probabilities, scores / scores.sum(axis=1, keepdims=True))
    assert chisquare(np.bincount(words, minlength=25), probabilities.sum(axis=0)).pvalue > 0.01
