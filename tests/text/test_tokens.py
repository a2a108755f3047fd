import pytest

from sif_core.errors import SIFError
from sif_core.fast.counts import count_words
from sif_core.store.builtin import builtin_vectors
from sif_core.text.tokens import tokenize
from tests.tables import FIVE, table_of


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Cats don’t re-enter.", "Cats do n't re enter"),
        ("I can't, she WON'T", "I can n't she will N'T"),
        ("it's we're I'd I'm you'll", "it 's we 're I 'd I 'm you 'll"),
        ("shouldn't've", "should n't 've"),
        ("'sample' of the dogs' “food”", "sample of the dogs food"),
        ("cat…dog—bird/fish", "cat dog bird fish"),
        ("**bold** <b>text</b> 😀", "bold b text b"),
        ("cafe\u0301 hy\u00adphen", "café hyphen"),
        ("!!! 😀", ""),
    ],
)
def test_english(text, tokens):
    assert tokenize(text, builtin_vectors()) == tokens.split()


def test_every_word_of_the_awkward_sentence_finds_a_vector():
    counts = count_words(["Cats don’t re-enter."], builtin_vectors())
    assert (counts.lengths.tolist(), counts.missing) == ([5], {})


def test_a_word_stays_whole_if_only_the_whole_has_a_vector():
    vectors = table_of("cats", "don't", "re-enter", "do", "enter")
    assert tokenize("Cats don’t re-enter.", vectors) == ["Cats", "don't", "re-enter"]


def test_unspaced_chinese_is_segmented():
    assert tokenize("我爱猫。", table_of("我", "爱", "猫")) == ["我", "爱", "猫"]
    assert tokenize("我喜欢北京。", table_of("我", "喜欢", "北京")) == ["我", "喜欢", "北京"]


def test_chinese_is_left_whole_for_a_table_that_has_none():
    assert tokenize("我爱猫。", FIVE) == ["我爱猫"]


def test_a_missing_segmenter_is_named(monkeypatch):
    def missing(*_):
        raise ImportError

    monkeypatch.setattr("wordfreq.tokenize", missing)
    with pytest.raises(SIFError, match="'cjk' extra"):
        tokenize("我爱猫。", table_of("我", "爱", "猫"))


def test_german_finds_a_cased_table_in_any_case():
    counts = count_words(
        ["das haus, DAS HAUS", "STRASSE straße"], table_of("Haus", "das", "Straße")
    )
    assert counts.matrix.toarray().tolist() == [[0.5, 0.5, 0], [0, 0, 1]]


def test_combining_marks_stay_in_their_word():
    assert tokenize("हिन्दी भाषा।", FIVE) == ["हिन्दी", "भाषा"]
