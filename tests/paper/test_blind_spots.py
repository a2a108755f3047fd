import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sif_core.method.vectors import WordVectors
from sif_core.text.tokens import tokenize
from sif_paper.blind_spots import restore_negations, shuffle_words
from tools.train_rivals import has_negation


def test_only_negations_are_restored():
    vectors = WordVectors(["the", "not", "n't", "Never", "knot"], np.eye(5))
    weights = np.full(5, 0.25)
    assert restore_negations(weights, vectors).tolist() == [0.25, 1, 1, 1, 0.25]
    assert weights.tolist() == [0.25] * 5
    assert restore_negations(weights[:1], WordVectors(["the"], [[1]])).tolist() == [0.25]


@pytest.mark.parametrize("sentence", ["Not bad", "it is n't", "It ISN’T.", "no-one came"])
def test_negations(sentence):
    assert has_negation(sentence)


def test_words_that_only_look_like_negations():
    assert not has_negation("A notable novel about a knot, nonetheless")


@given(st.text("adontw1A'’-., \n\u00a0\u0301"), st.integers(0, 99))
def test_shuffling_keeps_the_tokens(toy, sentence, seed):
    shuffled = shuffle_words(sentence, seed)
    assert sorted(tokenize(shuffled, toy)) == sorted(tokenize(sentence, toy))
    assert shuffled == shuffle_words(sentence, seed)
    assert (shuffled.split() != sentence.split()) == (len(set(sentence.split())) > 1)
