import numpy as np
import pytest

from sif_core import WordVectors
from sif_core.base.errors import SIFError
from tests.tables import table_of


def test_a_token_is_sought_in_lower_case_then_as_typed_then_in_any_case():
    vectors = table_of("Apple", "apple", "Nato", "NATO", "fish")
    tokens = ["Apple", "NATO", "nato", "ﬁsh", "pear"]
    assert [vectors.find(token) for token in tokens] == [1, 3, 2, 4, None]
    assert vectors.distinct_rows.tolist() == [1, 2, 4]


@pytest.mark.parametrize(
    ("words", "matrix", "message"),
    [
        (["a", "b"], [[1, 2]], "2 words but 1 rows"),
        (["a", "b"], [[1, 2], [3]], "rows of one length"),
        (["a", "b"], [1, 2], "shape"),
        ([], np.zeros((0, 3)), "shape"),
        (["a", "a"], [[1], [2]], "'a' is repeated"),
        (["a", 2], [[1], [2]], "string"),
        (["a", "b"], [[1], [np.nan]], "'b' holds NaN"),
        (["a", "b"], [[np.inf], [1]], "'a' holds NaN or infinity"),
    ],
)
def test_a_bad_table_is_refused(words, matrix, message):
    with pytest.raises(SIFError, match=message):
        WordVectors(words, matrix)


def test_the_fingerprint_follows_the_words_and_numbers_but_not_their_storage():
    matrix = np.array([[1.0, 2], [3, 4]])
    fingerprint = WordVectors(["ab", "c"], matrix).fingerprint
    assert WordVectors(["ab", "c"], np.asfortranarray(matrix, "f4")).fingerprint == fingerprint
    assert WordVectors(["a", "bc"], matrix).fingerprint != fingerprint
    assert WordVectors(["ab", "c"], [[1, 2], [3, 4.000001]]).fingerprint != fingerprint


def test_a_language_is_optional_and_no_part_of_the_fingerprint():
    plain, german = WordVectors(["a"], [[1]]), WordVectors(["a"], [[1]], language="de")
    assert (plain.language, german.language, german.fingerprint) == (None, "de", plain.fingerprint)


@pytest.mark.parametrize("sharp", ["Maßen", "maßen"])
def test_a_word_with_sharp_s_is_not_taken_for_the_word_with_ss(sharp):
    vectors = WordVectors(["massen", sharp], [[1, 0], [0, 1]], "de")
    assert [vectors.find(token) for token in ("Massen", "Maßen", "maßen")] == [0, 1, 1]


def test_a_word_is_listed_in_its_first_lower_case_spelling():
    vectors = WordVectors(["Straße", "straße", "strasse"], [[1], [2], [3]], "de")
    assert vectors.distinct_rows.tolist() == [1]
