"""The numbers behind the picture of removal. tests/browser/test_figures.py checks the picture."""

import numpy as np
import pytest

from sif_core.base.corpus import Corpus
from sif_core.method.settings import Settings
from sif_core.pipeline.result import Result
from sif_core.store.builtin import builtin_vectors
from sif_core.store.examples import example
from sif_ui.live import bundle, cone


def cosines_after(x, share):
    u = np.linalg.svd(x, full_matrices=False)[2][0]
    left = x - share * np.outer(x @ u, u)
    units = left / np.linalg.norm(left, axis=1, keepdims=True)
    return units @ units.T


def test_heights_radii_and_a_pairs_cosine_by_hand():
    x = np.array([[3.0, 0, 4], [-3, 0, 4], [0, 1, 4], [0, -1, 4], [0, 0, 0]])
    drawn = cone.content(Result.of(None, x), pair=(3, 1))
    assert drawn["numbers"] == [1, 2, 3, 4]
    assert drawn["heights"] == pytest.approx([4, 4, 4, 4])
    assert drawn["radii"] == pytest.approx([3, 3, 1, 1])
    assert drawn["pair"] == {"numbers": (3, 1), "cosine": pytest.approx(0, abs=1e-6)}
    assert cone.content(Result.of(None, x), pair=(1, 2))["pair"]["cosine"] == pytest.approx(-1)
    for unusable in ((1, 5), (2, 2), (1, 99), (0, 0)):
        assert cone.content(Result.of(None, x), pair=unusable)["pair"] is None


@pytest.mark.parametrize(
    ("labels", "kinds"),
    [
        (None, ["all"]),
        (["a"] * 30, ["all"]),
        ([f"{i}" for i in range(30)], ["all"]),
        (["a", "b", ""] * 10, ["same", "different"]),
    ],
)
def test_the_mean_cosines_are_those_of_every_pair(labels, kinds):
    x = np.random.default_rng(0).normal(1, size=(30, 9))
    means = cone.content(Result.of(Corpus("", [""] * 30, labels), x))["means"]
    assert [each["kind"] for each in means] == kinds
    named, other = np.array(labels or [""] * 30), ~np.eye(30, dtype=bool)
    same = (named[:, None] == named) & (named != "")
    pairs = {"all": other, "same": same & other, "different": ~same & other}
    for each in means:
        assert each["along"][100] == 0
        for percent in (0, 37, 100):
            expected = cosines_after(x, percent / 100)[pairs[each["kind"]]].mean()
            assert each["along"][percent] + each["rest"][percent] == pytest.approx(
                expected, abs=1e-5
            )


def test_the_first_examples_topics_stand_apart_around_the_axis():
    drawn = cone.content(Result.of(example("topics"), builtin_vectors()))
    bearings, labels = np.array(drawn["bearings"]), np.array(example("topics").labels)
    nearest = (np.cos(bearings[:, None] - bearings) - 9 * np.eye(12)).argmax(axis=1)
    assert (labels[nearest] == labels).all()


def test_a_chosen_pair_joins_the_rows_drawn_and_another_removal_is_named():
    x = np.random.default_rng(0).normal(1, size=(50, 9))
    drawn = cone.content(
        Result.of(None, x, settings=Settings(removal="whiten")), np.arange(5), (50, 2)
    )
    usual = cone.content(Result.of(None, x), np.arange(5), (50, 2))
    assert (drawn["numbers"], drawn["total"]) == ([1, 2, 3, 4, 5, 50], 50)
    assert drawn["pair"]["cosine"] == pytest.approx(cosines_after(x, 1)[49, 1], abs=1e-5)
    assert drawn["heights"] == pytest.approx(usual["heights"], abs=1e-5)
    assert (drawn["otherRemoval"], usual["otherRemoval"]) == (True, False)


def test_identical_sentences_have_nothing_left_and_one_sentence_has_no_cone():
    drawn = cone.content(Result.of(None, np.ones((4, 3))), pair=(1, 2))
    assert drawn["radii"].tolist() == [0, 0, 0, 0]
    assert np.isfinite(drawn["bearings"]).all()
    assert cone.content(Result.of(None, np.array([[1.0, 2], [0, 0]]))) == {"numbers": []}


def test_a_sentences_tokens_are_in_order_with_repeats_and_unknown_words():
    result = Result.of(example("topics"), builtin_vectors())
    tokens = bundle.sentence(result, "The dog saw the zorblax")["tokens"]
    assert [token["word"] for token in tokens] == ["the", "dog", "saw", "the", "zorblax"]
    assert tokens[4] == {"word": "zorblax"}
    assert tokens[1]["p"] == result.p[result.vectors.find("dog")]
    long = bundle.sentence(result, "dog " * 100)
    assert (len(long["tokens"]), long["total"]) == (60, 100)
