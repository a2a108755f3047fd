from math import log

import numpy as np
import pytest

from sif_core.fast.counts import count_words
from sif_core.method.weights import word_weights
from tests.tables import FIVE


@pytest.mark.parametrize(
    ("weighting", "expected"),
    [
        ("sif", [1 / 101, 1 / 2, 1 / 1.01, 1 / 1.001, 1]),
        ("word2vec", [0.01, 0.1, 1, 1, 1]),
        ("tfidf", [0, log(3 / 2), log(3 / 2), log(3), log(3)]),
        ("none", [1, 1, 1, 1, 1]),
    ],
)
def test_by_hand(weighting, expected):
    counts = count_words(["the cat cat", "the dog", "qqq"], FIVE)
    p = np.array([0.1, 1e-3, 1e-5, 1e-6, 0])
    assert word_weights(weighting, 1e-3, p, counts) == pytest.approx(expected)
