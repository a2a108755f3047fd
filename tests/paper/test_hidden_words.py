import math

import numpy as np
import pytest
from scipy.special import logsumexp

from sif_core import WordVectors, load_vectors
from sif_core.fast.counts import count_words
from sif_core.method.algorithm import sif_weight
from sif_core.store.examples import example
from sif_core.text.languages import from_language
from sif_paper import datasets
from sif_paper.generative import random_world, simulate
from sif_paper.hidden_words import log_partition, perplexity, predict, rows_of

WORLD = random_world(words=2000, dimensions=20)
EVEN = np.ones(2000)


def simulated(alpha, length=30):
    text = simulate(WORLD, alpha, beta=0, length=length, sentences=200)
    weights = sif_weight(WORLD.p, text.a) if alpha < 1 else EVEN
    return predict(text.sentences, WORLD.vectors, WORLD.p, weights)


def in_english(rows, vectors):
    p = from_language("en", vectors)
    return predict(rows, vectors, p, sif_weight(p, 1e-3))


@pytest.mark.parametrize("alpha", [0.2, 0.5, 0.8])
def test_a_known_alpha_is_recovered_from_simulated_text(alpha):
    found = simulated(alpha)
    assert found.alpha == pytest.approx(alpha, abs=0.08)
    assert found.against(found.frequency) == found.against(found.discourse) == 1


def test_the_rest_of_a_sentence_is_no_help_when_every_word_comes_by_chance():
    found = simulated(alpha=1)
    assert found.alpha > 0.95
    assert found.against(found.frequency) <= 0


def test_smoothing_is_no_help_when_no_word_comes_by_chance():
    found = simulated(alpha=1e-9)
    assert found.alpha < 0.05
    assert found.against(found.discourse) <= 0


def test_the_mixture_beats_frequency_alone_on_held_out_captions_but_not_once_they_are_dealt_out():
    vectors = load_vectors()
    rows = rows_of(count_words(example("captions").sentences, vectors))
    found = in_english(rows, vectors)
    assert found.against(found.frequency) == found.against(found.discourse) == 1
    assert found.fitted_on + found.scored_on <= len(rows)
    p = from_language("en", vectors)
    dealt = np.random.default_rng(0).choice(len(p), (300, 10), p=p / p.sum(dtype=float))
    found = in_english(dealt, vectors)
    assert found.against(found.frequency) <= 0


def test_it_does_on_the_sts_benchmark_with_glove_where_z_is_only_roughly_constant(glove, mirror):
    datasets.download([datasets.STSB])
    sentences = datasets.load_pairs(datasets.STSB).corpus.sentences
    found = in_english(rows_of(count_words(sentences, glove)), glove)
    assert found.against(found.frequency) == found.against(found.discourse) == 1
    assert perplexity(found.mixture) < perplexity(found.frequency) < perplexity(found.discourse)
    assert np.log(found.z_real).std() > np.log(found.z_random).std()


def test_frequency_alone_is_as_unsure_as_a_fair_choice_when_all_words_are_equally_common():
    rows = np.random.default_rng(0).integers(2000, size=(40, 5))
    found = predict(rows, WORLD.vectors, EVEN / 5000, EVEN)
    assert perplexity(found.frequency) == pytest.approx(2000)


@pytest.mark.parametrize(
    "rows", [[], [[]] * 50, [[i] for i in range(50)], [[1, 2, 3], [3, 2, 1]] * 50], ids=len
)
def test_too_few_distinct_sentences_of_two_words_give_no_result(rows):
    assert predict(rows, WORLD.vectors, WORLD.p, EVEN) is None


def test_words_without_a_count_or_a_direction_do_no_harm():
    matrix = WORLD.vectors.matrix * (np.arange(2000) % 3 > 0)[:, None]
    rows = np.random.default_rng(0).integers(2000, size=(60, 4))
    vectors = WordVectors(WORLD.vectors.words, matrix)
    found = predict(rows, vectors, WORLD.p * (np.arange(2000) % 2), EVEN)
    assert math.isfinite(perplexity(found.mixture))
    assert predict(rows, vectors, 0 * EVEN, EVEN) is None


def test_log_z_does_not_overflow():
    directions, table, lengths = np.eye(20)[:3], 30 * WORLD.vectors.matrix, np.array([0, 1, 45])
    expected = logsumexp((directions @ table.T)[:, None] * lengths[:, None], axis=2)
    assert log_partition(directions, table, lengths) == pytest.approx(expected, rel=1e-5)


def test_sentences_become_rows_of_the_table_with_their_repeats():
    vectors = WordVectors(["cat", "dog", "the"], np.eye(3))
    found = rows_of(count_words(["the dog the zorblax the", "", "dog cat"], vectors))
    assert [sorted(rows) for rows in found] == [[1, 2, 2, 2], [], [0, 1]]
