import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from sif_core import SIF, WordVectors
from sif_core.base.errors import SIFError
from sif_core.method.algorithm import algorithm_1, remove
from sif_core.method.similarity import cosines
from sif_core.method.weights import WEIGHTINGS
from tests import reference
from tests.tables import FIVE, RANDOM, RANDOM_COUNTS, WORDS, as_dict, fitted, random_sentences

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

corpora = st.lists(
    st.lists(st.sampled_from([*WORDS, "qqq"]), max_size=8).map(" ".join), min_size=4, max_size=40
)


def assert_agrees(sentences, vectors, counts, weighting, ks, a=1e-3):
    table = as_dict(vectors)
    weights = reference.word_weights(sentences, table, counts, weighting, a)
    rows = reference.averages(sentences, table, weights)
    directions = reference.singular_vectors(rows, max(ks))
    model, removed = SIF(vectors, counts, a, weighting, c0_from="sentences"), 0
    for k in ks:
        rows, removed = reference.without(rows, directions[removed:k]), k
        found = model.set_params(n_components=k).fit_transform(sentences)
        assert_allclose(found, rows, rtol=0, atol=1e-5, err_msg=f"{k} components")
        if k:
            assert_allclose(model.components_[0], directions[0], rtol=0, atol=1e-5)


def test_step_1_by_hand_counts_repeats_and_skips_unknown_words():
    counts, fit = fitted(["the cat", "cat cat qqq sleeps"], a=0.1, n_components=0)
    assert_allclose(fit.embed(counts), [[1, 1 / 2, 0], [1, 2 / 3, -1 / 3]], atol=1e-6)


def test_all_three_steps_by_hand():
    # The averages are (1, ±1/2, 0) and (1, 0, ±1/2). Centring would lose the first axis.
    sentences = ["the cat", "the dog", "the runs", "the sleeps"]
    counts, fit = fitted(sentences, a=0.1, c0_from="sentences")
    assert_allclose(fit.components, [[1, 0, 0]], atol=1e-6)
    expected = [[0, 0.5, 0], [0, -0.5, 0], [0, 0, 0.5], [0, 0, -0.5]]
    assert_allclose(fit.embed(counts), expected, atol=1e-6)


def test_the_plain_algorithm_by_hand():
    sentences = [np.array([0, word]) for word in (1, 2, 3, 4)]
    found = algorithm_1(sentences, FIVE.matrix, np.array([0.7, 0.1, 0.1, 0.1, 0]), a=0.1)
    assert_allclose(found, [[0, 0.5, 0], [0, -0.5, 0], [0, 0, 0.5], [0, 0, -0.5]], atol=1e-12)


def test_removal_by_hand():
    assert_allclose(remove(np.array([5.0, 0, 2]), np.array([0.6, 0.8, 0])), [3.2, -2.4, 2])


@pytest.mark.parametrize("weighting", WEIGHTINGS)
@pytest.mark.parametrize("n", [14, 300], ids=["few sentences", "many"])
def test_agrees_with_the_reference(n, weighting):
    sentences = [*random_sentences(n), "qqq", ""]
    assert_agrees(sentences, RANDOM, RANDOM_COUNTS, weighting, range(11))


def test_agrees_with_the_reference_over_several_blocks(monkeypatch):
    monkeypatch.setattr("sif_core.fast.counts.BLOCK", 5000)
    assert_agrees(random_sentences(11_000), RANDOM, RANDOM_COUNTS, "tfidf", range(11))


@pytest.mark.parametrize("weighting", WEIGHTINGS)
def test_agrees_with_the_reference_when_no_direction_dominates(weighting):
    centred = WordVectors(WORDS, RANDOM.matrix - RANDOM.matrix.mean(axis=0))
    assert_agrees(random_sentences(2000), centred, RANDOM_COUNTS, weighting, range(11))


@pytest.mark.parametrize("length", [0.9, 0.99, 0.999, 1.001, 1.01, 1.1])
def test_agrees_with_the_reference_when_a_second_direction_is_nearly_as_strong(length):
    # The mean lies almost along the first axis; the second is the stronger when length > 1.
    vectors = WordVectors(["mid", "up", "down"], [[1, 1e-4, 0], [1, length, 0], [1, -length, 0]])
    assert_agrees(["up", "down"] * 5000 + ["mid"], vectors, {"up": 1}, "none", [1])


@given(corpora, st.sampled_from([*WEIGHTINGS]), st.integers(0, 3), st.floats(-5, 0))
def test_any_corpus_agrees_with_the_reference(sentences, weighting, k, exponent):
    a, table = 10**exponent, as_dict(RANDOM)
    rows, _ = reference.algorithm_1(sentences, table, RANDOM_COUNTS, weighting, a, 0)
    values = np.linalg.svd(rows, compute_uv=False)
    assume((-np.diff(values[: k + 1]) > 0.01 * values[0]).all())  # else u is not well defined
    assert_agrees(sentences, RANDOM, RANDOM_COUNTS, weighting, [k], a)


@given(corpora, st.integers(1, 10), st.sampled_from(["sentences", "language"]))
def test_nothing_is_left_along_the_components(sentences, k, source):
    counts, fit = fitted(sentences, RANDOM, RANDOM_COUNTS, n_components=k, c0_from=source)
    assert_allclose(fit.embed(counts) @ fit.components.T, 0, atol=1e-5)


@given(corpora)
def test_the_order_of_words_and_of_sentences_does_not_matter(sentences):
    sentences = [*sentences, *random_sentences(10)]
    turned = [" ".join(reversed(sentence.split())) for sentence in reversed(sentences)]
    model = SIF(RANDOM, RANDOM_COUNTS)
    assert_allclose(model.fit_transform(turned)[::-1], model.fit_transform(sentences), atol=1e-5)


@pytest.mark.parametrize("scale", [1e-6, 1e6])
def test_cosines_do_not_depend_on_the_scale_of_the_vectors(scale):
    sentences = random_sentences(40)
    scaled = SIF(WordVectors(WORDS, scale * RANDOM.matrix), RANDOM_COUNTS).fit(sentences)
    plain = SIF(RANDOM, RANDOM_COUNTS).fit(sentences)
    assert_allclose(scaled.similarity(sentences), plain.similarity(sentences), atol=1e-5)


def test_the_smallest_a_gives_the_right_cosine_and_a_smaller_one_is_refused():
    pair = ["w1 w2 w30", "w2 w9 w40"]
    expected, _ = reference.algorithm_1(pair, as_dict(RANDOM), RANDOM_COUNTS, "sif", 1e-12, 0)
    found = SIF(RANDOM, RANDOM_COUNTS, 1e-12, n_components=0).fit(pair).similarity(pair)
    assert found[0, 1] == pytest.approx(reference.cosine(*expected), abs=1e-5)
    with pytest.raises(SIFError, match="a must be"):
        SIF(RANDOM, RANDOM_COUNTS, 1e-13).fit(pair)


@pytest.mark.parametrize("weighting", WEIGHTINGS)
def test_sentences_with_no_usable_word_are_kept_but_take_no_part_in_the_fit(weighting):
    sentences = random_sentences(12)
    model = SIF(RANDOM, RANDOM_COUNTS, weighting=weighting)
    padded = model.fit_transform(["qqq zzz", "!!!", *sentences])
    assert not padded[:2].any()
    assert_allclose(padded[2:], model.fit_transform(sentences), atol=1e-6)


def test_what_rounding_leaves_after_removal_is_zero():
    counts, fit = fitted(["w3 w20 w41"], RANDOM, RANDOM_COUNTS, c0_from="sentences")
    x = fit.embed(counts)
    assert_array_equal(x, 0)
    assert np.isnan(cosines(x, x)).all()


def test_c0_is_found_even_when_it_is_not_removed():
    counts, fit = fitted(["the cat", "the dog"], a=0.1, n_components=0, c0_from="sentences")
    assert_allclose(fit.c0, [1, 0, 0], atol=1e-5)
    assert_array_equal(fit.embed(counts), counts.embed(fit.weights))
