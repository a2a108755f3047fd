import pytest
import wordfreq

from sif_core import load_vectors
from sif_core.text.languages import (
    default_frequencies,
    from_language,
    language_counts,
    language_name,
)
from tests.tables import table_of
from tests.text.inputs import FOLDER


def test_vietnamese_compounds_are_as_common_as_wordfreq_says():
    vectors = load_vectors(FOLDER / "vi-compounds.vec")
    expected = [wordfreq.word_frequency(word.replace("_", " "), "vi") for word in vectors.words]
    assert min(expected) > 1e-5
    assert from_language("vi", vectors).tolist() == expected
    assert language_counts("vi", vectors).repeats.tolist() == [0, 1]


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("fr", "c'est qu'il l' peut-être aujourd'hui"),
        ("en", "e-mail and/or AT&T c++ 3.5 24/7 covid-19"),
        ("it", "po' l'altro"),
        ("de", "E-Mail geht's"),
    ],
)
def test_words_that_wordfreq_splits_have_its_frequency(language, words):
    expected = [wordfreq.word_frequency(word, language) for word in words.split()]
    assert from_language(language, table_of(*words.split())) == pytest.approx(expected, rel=0.01)
    assert min(expected) > 0


def test_a_phrase_with_an_unlisted_part_has_no_count():
    assert from_language("en", table_of("the-qqqzzz", "--")).tolist() == [0, 0]


def test_a_decorated_key_has_its_words_frequency():
    p = from_language("en", table_of("/c/en/the", "/c/en/cat"))
    assert p.tolist() == [wordfreq.word_frequency(word, "en") for word in ("the", "cat")]


def test_chinese_frequencies_need_no_extra(no_extra):
    p = from_language("zh", table_of("猫", "貓"))
    assert p == pytest.approx([wordfreq.get_frequency_dict("zh")["猫"]] * 2, rel=0.01)


def test_p_follows_the_tables_language():
    codes = (None, "de", "no", "hr", "th")
    assert list(map(default_frequencies, codes)) == ["en", "de", "nb", "sh", "zipf"]
    assert list(map(language_name, ("no", "th", "xx"))) == ["Norwegian", "Thai", "xx"]


def test_spacys_glove_keeps_the_fingerprint_that_saved_fits_hold(glove):
    assert glove.fingerprint.startswith("9cb9aaaf89ce06327085b717e6a0d884")
