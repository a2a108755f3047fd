import numpy as np
import pytest

from sif_core.fast.states import TOKEN_COUNTS, TokenStates


@pytest.fixture
def states():
    """Four sentences: tokens 2 2, then 0 1 2, then a blank, then a copy of the first."""
    return TokenStates(
        own=np.array([[9, 0], [0, 9], [0, 0], [9, 0]], np.float32),
        counts=np.array([(2, 2, 0), (4, 4, 1), (0, 0, 0), (2, 2, 0)], TOKEN_COUNTS),
        starts=np.array([3, 0, 5, 3]),
        lengths=np.array([2, 3, 0, 2]),
        ids=np.array([0, 1, 2, 2, 2]),
        states=np.array([[3, 0], [0, 6], [12, 12], [4, 0], [0, 8]], np.float32),
        vocabulary=4,
        limit=3,
    )


WEIGHTS = np.array([1, 0.5, 0.25, 1], np.float32)


def test_no_weights_give_the_models_own_embedding(states):
    assert states.embed(np.ones(4, np.float32)).tolist() == [[9, 0], [0, 9], [0, 0], [9, 0]]


def test_weights_give_a_weighted_average_of_token_states(states):
    assert states.embed(WEIGHTS) == pytest.approx(np.array([[0.5, 1], [2, 2], [0, 0], [0.5, 1]]))
    assert states.usable.tolist() == [True, True, False, True]
    assert states.factored(WEIGHTS).mean == pytest.approx([1, 4 / 3])


def test_a_repeated_sentence_is_counted_each_time(states):
    assert states.word_counts()[0].tolist() == [1, 1, 5, 0]
    assert states.sentences_with().tolist() == [1, 1, 3, 0]


@pytest.mark.parametrize("which", [[3, 2, 1], [2], []])
def test_some_sentences_keep_their_vectors_and_only_their_own_tokens(states, which):
    which = np.array(which, int)
    some = states.take(which)
    assert some.embed(WEIGHTS).tolist() == states.embed(WEIGHTS)[which].tolist()
    assert len(some.states) == states.lengths[which].sum()
    assert some.counts.tolist() == states.counts[which].tolist()
