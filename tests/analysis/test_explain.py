import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from sif_core import SIF, WordVectors, load_vectors
from sif_core.analysis.explain import MEAN, look_up, split, words_of
from sif_core.fast.counts import count_words
from sif_core.method.removals import REMOVALS
from sif_core.method.weights import WEIGHTINGS
from tests import reference
from tests.tables import RANDOM, RANDOM_COUNTS, WORDS, fitted, random_sentences

sentences = st.lists(st.sampled_from([*WORDS, "W1", "qqq"]), min_size=1, max_size=30).map(" ".join)


def test_a_sentence_by_hand():
    words = words_of("The cat, the qqq sleeps.", fitted([], a=0.1, n_components=0)[1])
    assert (words.labels, words.length) == (["the ×2", "cat", "qqq", "sleeps"], 4)
    assert_allclose(words.p, [0.7, 0.1, np.nan, 0])  # no vector, then no count
    assert_allclose(words.weights, [1 / 8, 1 / 2, np.nan, 1])
    assert_allclose(4 * words.terms, [[2, 0, 0], [1, 1, 0], [0, 0, 0], [1, 0, -1]])
    assert_allclose(words.shares, [8 / 18, 5 / 18, np.nan, 5 / 18])


def test_a_split_by_hand():
    _, fit = fitted([], a=0.1, n_components=0)
    found = split(words_of("the cat", fit), words_of("dog qqq", fit))
    assert (found.rows, found.columns) == (["the", "cat"], ["dog"])
    assert_allclose(found.cells, [[10**-0.5], [0]])


@given(
    sentences,
    sentences,
    st.sampled_from([*WEIGHTINGS]),
    st.sampled_from([*REMOVALS]),
    st.integers(0, 3),
    st.integers(2, 20),
)
def test_the_split_adds_up_to_the_cosine(first, second, weighting, removal, k, most):
    _, fit = fitted(
        random_sentences(20),
        RANDOM,
        RANDOM_COUNTS,
        weighting=weighting,
        n_components=k,
        removal=removal,
    )
    x = fit.embed(count_words([first, second], RANDOM))
    parts = words_of(first, fit), words_of(second, fit)
    assert [words.defined for words in parts] == x.any(axis=1).tolist()
    assume(x.any(axis=1).all())
    assert_allclose(parts[0].embedding, x[0], atol=2e-5)
    means_share = parts[0].offset @ x[0] / (x[0] @ x[0])
    assert np.nansum(parts[0].shares) + means_share == pytest.approx(1, abs=1e-4)
    found = split(*parts, most)
    assert found.cells.sum() == pytest.approx(reference.cosine(*x), abs=1e-5)
    centred = k > 0 and removal in ("abtt", "whiten")
    assert (found.rows[-1] == found.columns[-1] == MEAN) == centred
    assert len(found.rows) == len(found.cells) == min(most, parts[0].known.sum()) + centred


def test_the_words_that_matter_least_are_pooled():
    _, fit = fitted([], RANDOM, RANDOM_COUNTS, n_components=0)
    words = words_of("w0 w58 w1 w2 w59", fit)
    assert split(words, words, 3).rows == ["w58", "w59", "3 others"]


@pytest.mark.parametrize(
    ("sentence", "settings", "reason"),
    [
        ("!!!", {}, "no words"),
        ("qqq zzz", {}, "none of its words has a vector"),
        ("the cat", {"weighting": "tfidf"}, "weight 0"),
        ("the cat", {"c0_from": "sentences"}, "nothing is left"),
    ],
)
def test_an_undefined_sentence_has_its_reason(sentence, settings, reason):
    words = words_of(sentence, fitted(["the cat"], **settings)[1])
    assert not words.defined
    assert np.isnan(words.shares).all()
    assert reason in str(words.why_undefined("It"))


def test_the_estimators_words_are_its_tokens_in_order_and_rebuild_its_average():
    vectors, sentence = load_vectors(), "The cat didn't see the zorblax: https://example.org"
    model = SIF(n_components=0, a=1e-4).fit(["A dog."])
    words = model.words(sentence)
    assert list(words) == ["word", "p", "weight"]
    assert words["word"].tolist() == ["the", "cat", "did", "n't", "see", "the", "zorblax"]
    assert words["weight"][0] == pytest.approx(1e-4 / (1e-4 + 0.0537), rel=1e-3)
    assert words.iloc[-1, 1:].isna().all()
    terms = [w * vectors.matrix[vectors.find(word)] for word, _, w in words.dropna().to_numpy()]
    assert np.mean(terms, axis=0) == pytest.approx(model.transform([sentence])[0], abs=1e-6)
    assert model.words("?!").shape == (0, 3)
    with pytest.raises(ValueError, match="string"):
        model.words(["the", "cat"])


@pytest.mark.parametrize(
    ("vocabulary", "sentence", "labels"),
    [
        (["die", "strasse"], "Die Straße, die STRASSE", ["die", "Straße", "die", "strasse"]),
        (["/c/en/cat", "/c/en/dog"], "Cat dog", ["cat", "dog"]),
        (["Paris", "in"], "in PARIS", ["in", "Paris"]),
    ],
)
def test_words_are_labelled_as_typed_apart_from_their_case(vocabulary, sentence, labels):
    found = look_up(sentence, WordVectors(vocabulary, np.eye(2)))
    assert [word for word, row in found if row >= 0] == labels
