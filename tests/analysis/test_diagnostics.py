import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from sif_core import WordVectors
from sif_core.analysis import diagnostics
from sif_core.analysis.diagnostics import Moved
from tests import reference
from tests.tables import RANDOM, RANDOM_COUNTS, WORDS, fitted, random_sentences, result_of

NAN = np.nan
BEFORE = np.array([[1, 0.9, 0.8, NAN], [0.9, 1, 0.7, NAN], [0.8, 0.7, 1, NAN], [NAN] * 4])
AFTER = np.array([[1, 0.1, 0.6, NAN], [0.1, 1, 0.2, NAN], [0.6, 0.2, 1, NAN], [NAN] * 4])


@pytest.mark.parametrize("source", ["sentences", "language"])
def test_the_spectrum_starts_with_the_fits_c0(source):
    result = result_of(random_sentences(50), RANDOM, RANDOM_COUNTS, c0_from=source)
    assert_allclose(result.spectrum(32).directions[0], result.fit.c0, atol=1e-5)
    assert result.shares(32).sum() == pytest.approx(1)


def test_geometry_by_hand():
    x = np.array([[3.0, 4], [1, 0], [0, -2]])
    assert_allclose(diagnostics.share_along(x, x[1]), [0.36, 1, 0])
    assert_allclose(diagnostics.pair_cosines(x), [0.6, -0.8, 0])
    assert diagnostics.degrees_between(np.array([1, 1]), np.array([0, 2])) == pytest.approx(45)
    v = np.array([2.0, 3, 4])
    assert_allclose(diagnostics.removal_plane(v, np.array([1.0, 0, 0])).place(v), [2, 5])


def test_neighbours_are_never_oneself_or_undefined():
    assert diagnostics.neighbours(BEFORE).tolist() == [1, 0, 0, -1]
    assert diagnostics.neighbours(np.ones((1, 1))).tolist() == [-1]


def test_only_sentences_that_share_a_label_can_match():
    assert diagnostics.label_matches(BEFORE, ["a", "b", "a", "a"]) == (1, 3)
    assert diagnostics.label_matches(AFTER, ["a", "", "a", ""]) == (2, 2)


def test_what_removal_moved():
    most, least = diagnostics.moved_pairs(BEFORE, AFTER, 1)
    assert (most, least) == ([Moved(0, 1, 0.9, 0.1)], [Moved(0, 2, 0.8, 0.6)])
    assert diagnostics.changed_neighbours(BEFORE, AFTER) == [(0, 1, 2), (1, 0, 2)]


def test_c0_settles_as_the_sample_grows():
    result = result_of([*random_sentences(400), "qqq", "!"], RANDOM, RANDOM_COUNTS)
    found, again = (diagnostics.stability(result) for _ in range(2))
    assert found.sizes.tolist() == [1, 2, 5, 10, 20, 50, 100, len(result.distinct) // 2]
    assert found.typical[0] < diagnostics.ROUGH < diagnostics.STABLE < found.typical[-1]
    assert_array_equal(found.agreement, again.agreement)


def test_samples_share_no_sentence():
    result = result_of(WORDS[:10], WordVectors(WORDS[:10], np.eye(10)), weighting="none")
    found = diagnostics.stability(result)
    assert_allclose(found.agreement, 0, atol=1e-6)


def test_look_alikes():
    result = result_of([*random_sentences(50), "qqq"], RANDOM, RANDOM_COUNTS)
    x = result.unremoved.embed()
    found, usable = diagnostics.look_alikes(result), x[result.encoded.usable]
    centred = reference.singular_vectors(usable - usable.mean(axis=0), 1)[0]
    assert reference.cosine(found["mean"], usable.mean(axis=0)) == pytest.approx(1)
    assert abs(found["centred"] @ centred) == pytest.approx(1)
    assert_allclose(found["language"], fitted([], RANDOM, RANDOM_COUNTS)[1].c0, atol=1e-6)


def test_alignment_by_frequency_leaves_out_words_without_a_count():
    counts = {"the": 94, "cat": 2, "dog": 2, "runs": 2}
    found = diagnostics.alignment_by_frequency(
        fitted(["the"], frequencies=counts, c0_from="sentences")[1]
    )
    assert_allclose(found.p, [0.02, 0.94])
    assert_allclose(found.quartiles, [[0.5**0.5] * 3, [1] * 3], atol=1e-6)
    assert sorted(found.examples) == [0, 1, 2, 3]


def test_telling_words():
    cats, dogs = (fitted([word], c0_from="sentences")[1] for word in ("cat", "dog"))
    assert diagnostics.telling_words(cats, dogs, 1) == [("cat", pytest.approx(1))]
