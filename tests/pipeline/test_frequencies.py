import math

import numpy as np
import pytest
import wordfreq

from sif_core.base.errors import SIFError
from sif_core.pipeline.result import Result
from sif_core.store.loading import open_frequencies
from sif_core.text.languages import LANGUAGES, language_frequencies
from tests.tables import FIVE, table_of


def p_of(source, vectors=FIVE, sentences=()):
    return Result.of(sentences, vectors, open_frequencies(source)).p


def test_the_languages_are_wordfreqs():
    assert set(LANGUAGES) == set(wordfreq.available_languages())


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "the The cat don't don’t café nan null qqqzzz"),
        ("de", "Haus haus Straße STRASSE für"),
        ("tr", "IŞIK ILIK İstanbul için"),
        ("el", "της ΤΗΣ λόγος"),
        ("ro", "și şi țară"),
        ("sh", "kuća кућа"),
        ("he", "שלום שָׁלוֹם"),
        ("zh", "我 猫 貓 喜欢"),
    ],
)
def test_p_is_wordfreqs(language, words):
    expected = [wordfreq.word_frequency(word, language) for word in words.split()]
    assert language_frequencies(language, words.split()).tolist() == expected


def test_p_is_wordfreqs_throughout_the_english_list():
    words = [word for word in wordfreq.top_n_list("en", 60_000)[::50] if word.isalpha()]
    expected = [wordfreq.word_frequency(word, "en") for word in words]
    assert language_frequencies("en", words).tolist() == expected


def test_digits_are_unfolded_as_wordfreq_does():
    words = ["0", "7", "10", "42", "100", "1984", "2019", "0000", "3rd", "21st", "mp3", "1990s"]
    expected = [wordfreq.word_frequency(word, "en") for word in words]
    assert language_frequencies("en", words) == pytest.approx(expected, rel=0.01)  # it rounds


@pytest.mark.parametrize("clitic", ["n't", "'s", "'re", "'ve", "'ll", "'d", "'m"])
def test_a_clitic_has_the_summed_frequency_of_the_words_that_end_in_it(clitic):
    total = sum(p for word, p in wordfreq.get_frequency_dict("en").items() if word.endswith(clitic))
    assert total > 1e-4
    assert language_frequencies("en", [clitic, clitic.upper()]) == pytest.approx(total, rel=0.01)


def test_changing_the_language_changes_p():
    vectors = table_of("the", "der")
    assert [p_of(language, vectors).argmax() for language in ("en", "de", "en")] == [0, 1, 0]


def test_counts_pool_spellings_and_include_words_without_a_vector():
    p = p_of({"The": 2, "the": np.int64(3), "CAT": 1.0, "qqq": 4})
    assert p.tolist() == [0.5, 0.1, 0, 0, 0]


def test_a_counts_file(tmp_path):
    (tmp_path / "counts.txt").write_text("the 6\ncat 3\nqqq 1\n")
    assert p_of(tmp_path / "counts.txt").tolist() == [0.6, 0.3, 0, 0, 0]


def test_the_corpus_and_zipf():
    assert p_of("corpus", sentences=["The cat", "the qqq"]).tolist() == [0.5, 0.25, 0, 0, 0]
    assert p_of("zipf") == pytest.approx(np.array([60, 30, 20, 15, 12]) / 137)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("english", "neither a counts file nor"),
        (None, "got NoneType"),
        ({}, "add up to 0"),
        ({"cat": 0}, "add up to 0"),
        *(({"cat": count}, "count of 'cat'") for count in (-1, math.nan, math.inf, "3")),
    ],
)
def test_a_bad_source_is_refused(source, message):
    with pytest.raises(SIFError, match=message):
        p_of(source)
