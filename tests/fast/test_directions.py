import numpy as np
import pytest
from numpy.testing import assert_allclose

from sif_core import WordVectors
from sif_core.fast.counts import BLOCK, count_words
from sif_core.fast.directions import language_spectrum, sentence_spectrum
from tests import reference
from tests.tables import FIVE, RANDOM, WORDS


@pytest.mark.parametrize("copies", [1, 5])
def test_shares_of_the_energy_are_uncentred_and_stop_at_the_rank(copies):
    counts = count_words(["the", "cat", "dog"] * copies, FIVE)
    found = sentence_spectrum(counts, FIVE.matrix[counts.rows], 4)
    assert_allclose(found.shares, [72 / 80, 8 / 80, 0, 0], atol=1e-7)
    assert_allclose(np.abs(found.directions), np.diag([1, 1, 0, 0])[:, :3], atol=1e-7)


@pytest.mark.parametrize("sign", [1, -1])
def test_c0_has_the_sign_of_the_mean(sign):
    counts = count_words(["cat", "dog", "the"], FIVE)
    found = sentence_spectrum(counts, sign * FIVE.matrix[counts.rows], 1)
    assert_allclose(found.directions, [[sign, 0, 0]], atol=1e-7)


@pytest.mark.parametrize("centred", [False, True])
def test_the_languages_c0_is_that_of_simulated_sentences_of_eleven_words(centred):
    p = 1 / np.arange(1, 61)
    p /= p.sum()
    weights = (0.01 / (0.01 + p)).astype(np.float32)
    matrix = RANDOM.matrix * np.geomspace(3, 0.3, 32)
    matrix = matrix - centred * np.average(matrix, axis=0, weights=p * weights)
    drawn = np.random.default_rng(0).choice(60, (40_000, 11), p=p)
    x = sum((weights[:, None] * matrix)[column] for column in drawn.T) / 11
    directions = reference.singular_vectors(x, 2)

    found = language_spectrum(WordVectors(WORDS, matrix), 0.3 * p, weights, 2)
    assert np.abs(np.sum(found.directions * directions, axis=1)).min() > 0.995
    assert_allclose(found.shares, ((x @ directions.T) ** 2).sum(axis=0) / (x**2).sum(), rtol=0.03)


def test_the_languages_c0_over_several_blocks_follows_the_formula():
    n, random = BLOCK + 100, np.random.default_rng(0)
    vectors = WordVectors([f"w{i}" for i in range(n)], random.normal(0.3, 1, (n, 6)))
    before = vectors.matrix.copy()
    p, weights = random.dirichlet(np.ones(n)), random.uniform(size=n).astype(np.float32)
    weighted = weights[:, None] * vectors.matrix.astype(float)
    moment = 10 / 11 * np.outer(p @ weighted, p @ weighted) + (p * weighted.T) @ weighted / 11
    values, directions = np.linalg.eigh(moment)

    found = language_spectrum(vectors, p, weights, 1)
    assert_allclose(found.directions[0], np.abs(directions[:, -1]), atol=1e-5)
    assert found.shares[0] == pytest.approx(values[-1] / values.sum(), abs=1e-5)
    assert (vectors.matrix == before).all()


def test_the_languages_c0_counts_a_word_once_whatever_its_spellings():
    vectors = WordVectors(["The", "the", "THE"], [[0, 9], [1, 0], [0, 9]])
    found = language_spectrum(vectors, np.full(3, 0.05), np.ones(3, np.float32), 1)
    assert_allclose(found.directions, [[1, 0]], atol=1e-7)
