import numpy as np
import pytest

from sif_core import CommonComponent
from sif_core.base.errors import SIFError
from sif_core.method.similarity import cosines
from sif_core.pipeline.cautions import find_cautions
from sif_core.pipeline.result import Result
from sif_core.store.builtin import builtin_vectors
from sif_core.store.examples import ENGLISH, example
from tests.tables import RANDOM, RANDOM_COUNTS, WORDS, random_sentences, result_of, table_of

GERMAN = [
    "Der Hund läuft durch das Haus und die Katze schläft in der Küche",
    "Das ist nicht mein Auto aber es ist sehr schön",
    "Ich habe heute keine Zeit für die Arbeit mit dem Mann",
]


def said(*arguments, **settings):
    return " ".join(caution.text for caution in find_cautions(result_of(*arguments, **settings)))


@pytest.mark.parametrize("key", ENGLISH)
def test_the_examples_need_no_caution(key):
    assert said(example(key).sentences, builtin_vectors(), "en") == ""


@pytest.mark.parametrize(
    ("sentences", "k", "outcome"),
    [
        (["w1 w2"], 1, "undefined"),
        (["w1 w2", "w3 w4"], 2, "undefined"),
        (["w1 w2", "w2 w1"] * 6, 1, "undefined"),
        (["w1 w2", "w3 w4", "!!!"], 1, "forced"),
        (["w1 w2", "w3 w4", "w5"], 2, "forced"),
        (["w1 w2", "w3 w4"] * 6, 1, "forced"),
        (["w1", "w2", "w1 w2 w2"], 1, "forced"),
        (["w1 w2", "w3 w4", "w5"], 1, None),
        (["w1 w2"] * 200 + ["w3 w4", "w5"], 1, None),
        (["w1 w2", "w3 w4"], 0, None),
    ],
)
def test_cosines_are_called_forced_or_undefined_just_when_they_are(sentences, k, outcome):
    assert_told_the_truth(sentences, outcome, n_components=k)


@pytest.mark.parametrize(
    ("n", "k", "removal", "outcome"),
    [
        (2, 1, "abtt", "undefined"),
        (3, 1, "abtt", "forced"),
        (4, 1, "abtt", None),
        (1, 1, "whiten", "undefined"),
        (2, 1, "whiten", "forced"),
        (3, 5, "whiten", None),
        (2, 1, "piecewise", "forced"),
        (2, 2, "piecewise", None),
    ],
)
@pytest.mark.parametrize("copies", [1, 7])
def test_and_so_under_the_later_removals(n, k, removal, outcome, copies):
    assert_told_the_truth(random_sentences(n) * copies, outcome, n_components=k, removal=removal)


def assert_told_the_truth(sentences, outcome, **settings):
    result = result_of(sentences, RANDOM, RANDOM_COUNTS, c0_from="sentences", **settings)
    x = result.embed()[result.encoded.usable]
    found = np.abs(cosines(x, x))
    truth = "undefined" if np.isnan(found).all() else "forced" if found.min() > 0.9999 else None
    assert truth == outcome
    message = " ".join(each.text for each in find_cautions(result) if "_leave_" in each.code)
    assert outcome in message if outcome else not message


@pytest.mark.parametrize(("n", "copies"), [(3, 1), (5, 1), (3, 400)])
def test_few_rows_force_negative_cosines_and_are_told_so(n, copies):
    x = np.tile(1 + 0.1 * np.eye(n, 8), (copies, 1))
    with pytest.warns(UserWarning, match=f"only {n} different sentences.*from 1.00 to −"):
        CommonComponent().fit(x)
    [caution] = find_cautions(Result.of(None, x))
    assert caution.values["after"] == pytest.approx(-1 / (n - 1), abs=0.01)


def test_ten_rows_are_not_called_few():
    assert find_cautions(Result.of(None, 1 + 0.1 * np.eye(10, 16))) == []


@pytest.mark.parametrize(("k", "outcome"), [(2, "forced"), (3, "undefined")])
def test_too_few_dimensions(k, outcome):
    assert outcome in said(["the cat", "dog runs"], n_components=k)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"n_components": 4}, "4 components .* 3 dimensions"),
        ({"n_components": 3, "c0_from": "sentences"}, "3 component.* there are 2"),
        ({"frequencies": {"Haus": 1}}, "language's c₀ is undefined"),
    ],
)
def test_components_that_cannot_exist_are_refused(settings, message):
    with pytest.raises(SIFError, match=message):
        result_of(["the cat", "dog runs", "qqq"], **settings).checked()


def test_tfidf_needs_ten_sentences():
    assert "TF-IDF" in said(random_sentences(9), RANDOM, weighting="tfidf", n_components=0)
    assert said(random_sentences(10), RANDOM, weighting="tfidf") == ""


def test_counts_that_are_all_alike():
    assert "all alike" in said(["cat dog"], frequencies={"cat": 1, "dog": 1})
    assert "all alike" in said(random_sentences(99), RANDOM, dict.fromkeys(WORDS[1:], 1))
    assert said(["cat dog"], frequencies={"cat": 1, "dog": 1}, weighting="none") == ""


def test_two_words_that_happen_to_be_equally_common_are_no_fault_of_the_counts():
    assert said(["cat", "dog"]) == ""


def test_english_counts_with_german_vectors():
    vectors = table_of(*dict.fromkeys(" ".join(GERMAN).split()))
    assert "right language" in said(GERMAN, vectors, "en")
    assert said(GERMAN, vectors, "de") == ""


def test_no_count_and_no_vector_are_told_apart():
    assert said(["sleeps sleeps sleeps cat"]).startswith("Only 25% of the words have a count")
    assert "no vector and are skipped, such as “zzz” and “qqq”" in said(["the cat qqq zzz ZZZ"])
