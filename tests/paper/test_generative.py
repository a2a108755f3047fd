import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import chisquare

from sif_core.method.algorithm import sif_weight
from sif_paper.generative import (
    draw_words,
    emission,
    log_likelihood,
    random_world,
    simulate,
    theory_a,
)


@pytest.fixture(scope="module")
def simulation():
    return simulate(random_world(), alpha=0.5, beta=0.5, length=15)


def formula(world, discourse, alpha, beta):
    mixed = beta * world.c0 + (1 - beta) * discourse
    scores = [math.exp(mixed @ v) for v in world.vectors.matrix]
    return [alpha * p + (1 - alpha) * s / sum(scores) for p, s in zip(world.p, scores, strict=True)]


@pytest.mark.parametrize(("alpha", "beta"), [(0.5, 0.5), (0.2, 0.9), (0.9, 0)])
def test_word_frequencies_match_the_formula(alpha, beta):
    world = random_world(words=40, dimensions=5)
    run = simulate(world, alpha, beta, length=500, sentences=100)
    expected = np.array([formula(world, c, alpha, beta) for c in run.discourses])
    assert_allclose(emission(world, run.discourses, alpha, beta).probabilities, expected, rtol=1e-6)
    assert chisquare(np.bincount(run.sentences.ravel()), 500 * expected.sum(axis=0)).pvalue > 0.01


def test_discourses_are_unit_vectors_at_right_angles_to_c0(simulation):
    assert_allclose(np.linalg.norm(simulation.discourses, axis=1), 1)
    assert_allclose(simulation.discourses @ simulation.world.c0, 0, atol=1e-12)


def test_the_theorys_a_is_that_of_the_expected_partition_function(simulation):
    z = 5000 * math.exp(1.5**2 * 0.5 / 2)  # E exp⟨c̃, v⟩ for Gaussian v, and ‖c̃‖² = 1/2
    assert simulation.a == pytest.approx(1 / z, rel=0.05)


@pytest.mark.parametrize("p", [1e-6, 1e-4, 0.05])
@pytest.mark.parametrize("alpha", [0.1, 0.5, 0.9])
def test_the_tangents_slope_is_the_sif_weight(alpha, p):
    low, high = log_likelihood(np.array([-1e-4, 1e-4]), p, alpha, z=3000)
    assert (high - low) / 2e-4 == pytest.approx(sif_weight(p, theory_a(alpha, 3000)))


def test_the_seed_decides_the_text():
    world = random_world(words=40, dimensions=5)
    runs = [simulate(world, 0.5, 0.5, 50, 50, seed).sentences for seed in (1, 1, 2)]
    assert_array_equal(runs[0], runs[1])
    assert runs[0].tolist() != runs[2].tolist()


def test_each_row_of_words_comes_from_its_own_distribution():
    chances = np.array([[0, 0, 5.0], [1, 0, 0], [0, 1, 3]])
    drawn = draw_words(chances, 2000, np.random.default_rng(0))
    shares = [np.bincount(row, minlength=3) / 2000 for row in drawn]
    assert_allclose(shares, [[0, 0, 1], [1, 0, 0], [0, 0.25, 0.75]], rtol=0.1)
