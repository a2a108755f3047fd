from math import log

import numpy as np
import pytest

from sif_core.method.weights import usif_a, usif_weight
from sif_paper import datasets
from tests.tables import FIVE, result_of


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
    p = np.array([0.1, 1e-3, 1e-5, 1e-6, 0])
    result = result_of(["the cat cat", "the dog", "qqq"], FIVE, p, weighting=weighting)
    assert result.weights == pytest.approx(expected)


def test_usif_by_hand():
    # Of 100 words, 2 are above 1 − 0.99¹¹ = 0.105. So α = 0.02, and a = 0.98 / (0.02 · 50).
    listed = np.array([0.3, 0.21, *[0.005] * 98])
    assert usif_a(listed) == pytest.approx(0.98)
    assert usif_weight(np.array([0.49, 0]), listed) == pytest.approx([1, 2])


@pytest.mark.parametrize("listed", [[], [1], [0.5, 0.5]])
def test_usif_with_no_common_word_weighs_all_alike(listed):
    assert usif_weight(np.array([0.5, 0]), np.array(listed)).tolist() == [2, 2]


def test_usifs_a_from_the_authors_counts_is_as_published(mirror):
    datasets.download([datasets.AUTHORS_COUNTS])
    listed = result_of([], FIVE, datasets.load_authors_counts()).frequencies.all_probabilities
    assert f"{usif_a(listed):.1e}" == "1.2e-03"
