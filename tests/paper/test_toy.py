import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import chisquare

from sif_core.pipeline.word_lists import words_near
from sif_paper import toy
from sif_paper.toy import COMMON_WORDS, random_walk, toy_world


def test_common_words_lie_along_c0_and_take_most_of_p():
    world = toy_world()
    along = {word for word, cosine in words_near(world.vectors, world.c0, 25) if cosine}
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


@pytest.mark.parametrize("length", [1, 4, 30])
@pytest.mark.parametrize("seed", range(3))
def test_the_likeliest_discourse_is_the_average_where_z_is_constant(length, seed):
    found = toy.estimate(length, prior=0, seed=seed)
    assert found.z_ratio == pytest.approx(1)
    assert toy.degrees_apart(found.most_likely, found.average) <= 0.25  # half a step of the search
    assert found.most_probable == found.most_likely


def test_it_is_not_the_average_where_words_crowd_on_one_side():
    found = toy.estimate(500, prior=0, crowded=True)
    assert found.z_ratio > 5
    assert toy.degrees_apart(found.most_likely, toy.angle_of(toy.TOPIC)) < 3
    assert toy.degrees_apart(found.average, toy.angle_of(toy.TOPIC)) > 15


def test_the_prior_counts_as_so_many_more_words_and_fades_as_the_sentence_grows():
    short, long = toy.estimate(3, prior=2), toy.estimate(300, prior=2)
    total = sum(np.exp(1j * toy.angle_of(word)) for word in short.words + [toy.EXPECTED] * 2)
    assert toy.degrees_apart(short.most_probable, np.angle(total)) <= 0.25
    assert toy.degrees_apart(short.most_probable, short.most_likely) > 15
    assert toy.degrees_apart(long.most_probable, long.most_likely) <= 1


def test_angles_are_compared_the_short_way_round():
    assert toy.degrees_apart(np.radians(350), np.radians(20)) == pytest.approx(30)
