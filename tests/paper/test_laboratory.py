import numpy as np
import pytest

from sif_core import SIF
from sif_core.method.similarity import paired_cosines
from sif_paper.generative import random_world, simulate
from sif_paper.laboratory import A_GRID, clear_sign, run

WORLD = random_world()


def test_a_difference_is_clear_only_beyond_two_standard_errors():
    noise = np.array([-1.0, 1.0] * 50)  # its mean's standard error is 0.1005
    assert [clear_sign(noise + shift) for shift in (-0.21, -0.19, 0.19, 0.21)] == [-1, 0, 0, 1]
    assert clear_sign(np.zeros(5)) == 0


def test_weights_and_removal_each_help_and_the_numbers_are_the_estimators():
    text = simulate(WORLD, alpha=0.5, beta=0.5, length=15)
    found = run(text)
    assert found.recovers
    assert found.c0 > 0.9
    assert [found.against(variant) for variant in ("average", "W", "R")] == [1, 1, 1]
    assert 0.5 < A_GRID[found.swept["WR"].mean(axis=1).argmax()] / found.a < 3
    sentences = [" ".join(WORLD.vectors.words[word] for word in row) for row in text.sentences]
    embeddings = SIF(WORLD.vectors, "zipf", a=text.a).fit_transform(sentences)
    expected = paired_cosines(embeddings, text.discourses)
    assert found.at_theory["WR"] == pytest.approx(expected, abs=1e-4)


def test_removal_does_harm_when_there_is_no_c0():
    found = run(simulate(WORLD, alpha=0.05, beta=0, length=100, sentences=300))
    assert found.c0 < 0.5
    assert found.against("average") == found.against("W") == -1


@pytest.mark.parametrize("seed", [1, 2])
def test_nothing_is_recovered_from_text_that_is_nearly_all_noise(seed):
    found = run(simulate(WORLD, alpha=0.95, beta=0.9, length=15, sentences=300, seed=seed))
    assert not found.recovers


def test_a_gap_that_is_certain_but_tiny_is_no_win():
    found = run(simulate(WORLD, alpha=0.95, beta=0.95, length=100))
    assert clear_sign(found.at_theory["WR"] - found.at_theory["W"]) == 1
    assert found.against("W") == 0
