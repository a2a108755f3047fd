from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from sif_core import WordVectors
from sif_core.fast import directions as solver
from sif_core.fast.counts import BLOCK
from sif_core.fast.directions import factored_language, spectrum
from sif_core.fast.encoded import Embeddings
from tests import reference
from tests.tables import FIVE, RANDOM, WORDS, result_of


def language_spectrum(vectors, p, weights, k):
    factored = factored_language(vectors.matrix, p, weights)
    found = spectrum(factored, k)
    return SimpleNamespace(directions=found.directions, shares=found.energies / factored.energy())


def matrix(n, d, strengths, mean=0.0):
    random = np.random.default_rng(0)
    axes = np.linalg.qr(random.normal(size=(d, len(strengths)))).Q.T
    x = random.normal(size=(n, len(strengths))) * strengths
    return ((x - x.mean(axis=0) + mean) @ axes).astype(np.float32)


@pytest.mark.parametrize(
    ("strengths", "mean"),
    [
        (1 / np.arange(1, 200), [3] + [0] * 198),
        (1 / np.arange(1, 200), [0] * 198 + [0.1]),  # the mean is a weak eigenvector
        (1 / np.arange(1, 200), 0),
        (np.linspace(1, 0.9, 199), 0),  # no gap to speak of
        ([3, 2], [5, 0]),  # fewer directions than are asked for
    ],
)
@pytest.mark.parametrize("k", [1, 10])
def test_a_few_directions_of_many_are_the_singular_ones(strengths, mean, k):
    x = matrix(300, 600, strengths, np.array(mean))
    found = spectrum(Embeddings(x).factored(None), k)
    _, values, expected = np.linalg.svd(x.astype(float), full_matrices=False)
    rank = min(k, len(strengths))
    assert_allclose(found.energies[:rank], values[:rank] ** 2 / 300, rtol=1e-4)
    assert_allclose(np.abs(np.vecdot(found.directions, expected[:k])[:rank]), 1, atol=1e-5)
    assert not found.directions[rank:].any()


@pytest.mark.parametrize("mean", [0.2, 0.5, 1, 2, 5])
@pytest.mark.parametrize("fall", [0, 0.5, 1.5])
def test_c0_is_exact_to_float32_however_early_the_iteration_stops(mean, fall):
    spread = np.arange(1.0, 201) ** -fall
    x = matrix(1000, 200, spread / np.linalg.norm(spread), np.full(200, mean / 200**0.5))
    found = spectrum(Embeddings(x).factored(None), 1).directions[0]
    expected = np.linalg.svd(x.astype(float), full_matrices=False).Vh[0]
    assert np.linalg.norm(found - expected * np.sign(found @ expected)) < 1e-5


@pytest.mark.parametrize(("k", "most"), [(1, 8), (10, 60)])
def test_a_few_directions_take_a_few_passes_and_no_full_decomposition(k, most, monkeypatch):
    passes, times = [], solver.FactoredMatrix.times
    monkeypatch.setattr(
        solver.FactoredMatrix, "times", lambda *given: passes.append(1) or times(*given)
    )
    monkeypatch.setattr(solver.FactoredMatrix, "rows", None)
    x = matrix(400, 1024, np.arange(1, 300) ** -0.5, np.array([3] + [0] * 298))
    assert spectrum(Embeddings(x).factored(None), k).energies.all()
    assert len(passes) <= most


@pytest.mark.parametrize("copies", [1, 5])
def test_shares_of_the_energy_are_uncentred_and_stop_at_the_rank(copies):
    result = result_of(["the", "cat", "dog"] * copies, weighting="none", c0_from="sentences")
    found = result.spectrum(4)
    assert_allclose(result.shares(4), [72 / 80, 8 / 80, 0, 0], atol=1e-7)
    assert_allclose(np.abs(found.directions), np.diag([1, 1, 0, 0])[:, :3], atol=1e-7)


@pytest.mark.parametrize("sign", [1, -1])
def test_c0_has_the_sign_of_the_mean(sign):
    found = spectrum(Embeddings(sign * FIVE.matrix[:3]).factored(None), 1)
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
    assert_allclose(result_of([], vectors, {"the": 1}).fit.c0, [1, 0], atol=1e-7)


@pytest.mark.parametrize(
    ("language", "words"),
    [("zh", ["他们", "他們", "的"]), ("sh", ["da", "да", "je"]), ("ro", ["și", "şi", "de"])],
)
@pytest.mark.parametrize("order", [[0, 1, 2], [1, 0, 2]])
def test_the_languages_c0_counts_a_word_once_whatever_its_script(language, words, order):
    both = WordVectors([words[i] for i in order], np.eye(3)[order])
    one = WordVectors(words[::2], np.eye(3)[::2])
    result = result_of([], both, language)
    assert result.p[0] == result.p[1] > 0
    assert_allclose(result.fit.c0, result_of([], one, language).fit.c0, atol=1e-6)


@pytest.mark.parametrize(
    ("text", "c0"), [("PARIS PARIS", [0, 1, 0]), ("Paris PARIS", [0.5**0.5, 0.5**0.5, 0])]
)
def test_the_languages_c0_from_a_corpus_uses_the_spellings_that_it_has(text, c0):
    vectors = WordVectors(["Paris", "PARIS", "dog"], np.eye(3))
    assert_allclose(result_of([text], vectors, "corpus").fit.c0, c0, atol=1e-6)
