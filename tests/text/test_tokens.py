import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sif_core import WordVectors
from sif_core.fast.counts import count_words
from sif_core.store.builtin import builtin_vectors
from sif_core.text.tokens import tokenize
from tests.tables import FIVE, table_of
from tests.text.inputs import found_in


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Cats don’t re-enter.", "Cats do n't re enter"),
        ("I can't, she WON'T", "I can n't she will N'T"),
        ("it's we're I'd I'm you'll", "it 's we 're I 'd I 'm you 'll"),
        ("shouldn't've", "should n't 've"),
        ("'sample' of the dogs' “food”", "sample of the dogs food"),
        ("cat…dog—bird/fish", "cat dog bird fish"),
        ("**bold** <b>text</b> 😀", "bold text"),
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


def test_german_finds_a_cased_table_in_any_case():
    counts = count_words(
        ["das haus, DAS HAUS", "STRASSE straße"], table_of("Haus", "das", "Straße")
    )
    assert counts.matrix.toarray().tolist() == [[0.5, 0.5, 0], [0, 0, 1]]


def test_combining_marks_stay_in_their_word():
    assert tokenize("हिन्दी भाषा।", FIVE) == ["हिन्दी", "भाषा"]


def found(text, words, language=None):
    """The key that each token finds; "?" for none."""
    vectors = WordVectors(words.split(), np.eye(len(words.split())), language)
    rows = map(vectors.find, tokenize(text, vectors))
    return " ".join("?" if row is None else vectors.words[row] for row in rows)


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("phrases", ["hot_dog", "hot dog", "học_sinh", "học sinh"]),
        ("numbers", ["3.5", "5.3", "5,000", "c++", "c#"]),
        ("emoji", ["great day 😀", "great day 😡"]),
        ("numberbatch", ["/c/en/cat /c/en/sleep", "/c/en/cat"]),
        ("arabic", ["كتب الولد الدرس في البيت"] * 2),
        ("turkish", [*["istanbul çok güzel"] * 2, *["ılık su"] * 2, "sınır", "sınır", "sinir"]),
    ],
)
def test_each_line_of_a_file_finds_its_keys(name, lines):
    assert found_in(name) == lines


KEYS = (
    "c c++ c# 3 5 3.5 inch u s u.s. at t at&t km h km/h net .net ai #ai ice_cream ice cream 10:30"
)


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("(C++), “C#”. **C++**/C#", "c++ c# c++ c#"),
        ("$3.5, 3.5-inch; 5.3 3.5%", "3.5 3.5 inch 5 3 3.5"),
        ("U.S. AT&T km/h .NET ...net #AI #inch", "u.s. at&t km/h .net net #ai inch"),
        ("Ice_Cream,cream_ice _ice_ at 10:30.", "ice_cream cream ice ice at 10:30"),
        ("C++'s AT&T's", "c++ ? at&t ?"),
    ],
)
def test_a_key_is_used_whole_whatever_surrounds_it(text, keys):
    assert found(text, KEYS) == keys


def test_punctuation_is_no_word_even_if_the_table_has_it():
    assert found("cat. $ cat, © ... :) cat!", "cat. cat . , ! ... :) $ ©") == "cat cat cat"


def test_a_word_that_the_table_has_only_with_its_dot_is_found():
    assert found("Mr. Li", "mr. li") == "mr. li"


def test_hyphens_and_english_clitics_split_although_the_table_has_the_whole():
    words = "e mail e-mail it 's it's do n't don't dogs dogs'"
    assert found("e-mail it's don't dogs'", words) == "e mail it 's do n't dogs"


def test_emoji_are_found_in_any_skin_tone_or_style_and_dropped_if_unknown():
    assert found("ok👍🏽👍 ❤️ 🇩🇪 👩‍🔬 🎉", "ok 👍 ❤ 🇩🇪 👩‍🔬 👩") == "ok 👍 👍 ❤ 🇩🇪 👩‍🔬"


@pytest.mark.parametrize(
    ("words", "language", "keys"),
    [
        ("cat_NOUN cat_VERB sleep_VERB", None, "cat_NOUN sleep_VERB"),
        ("cat|NOUN sleep|VERB", None, "cat|NOUN sleep|VERB"),
        ("/c/de/cat /c/en/cat /c/fr/cat /c/de/sleep", None, "/c/en/cat /c/de/sleep"),
        ("/c/de/cat /c/en/cat /c/fr/cat /c/de/sleep", "fr", "/c/fr/cat /c/de/sleep"),
        ("cat_NOUN dog bird", None, "? ?"),  # one odd key is no decoration
    ],
)
def test_decorated_keys_are_found(words, language, keys):
    assert found("Cat sleep", words, language) == keys


@pytest.mark.parametrize(
    ("text", "words", "language", "keys"),
    [
        ("IŞIK İZMİR DİL", "ışık işik izmir dil", None, "ışık izmir dil"),
        ("KIR Internet", "kir internet", "tr", "? internet"),
        ("KIR İzmir", "kir izmir", None, "kir izmir"),  # I is i in other languages
        ("שָׁלוֹם עוֹלָם צה״ל", 'שלום עולם צה"ל', None, 'שלום עולם צה"ל'),
        ("مدرسة جمـــيلة", "مَدْرَسَة جميلة", None, "مَدْرَسَة جميلة"),
        ("كَتَبَ", "كتب كُتُب كَتَبَ", None, "كَتَبَ"),  # marks count if the table has them
        ("Aujourd’hui, c'est", "aujourd hui aujourd'hui c est c'est", None, "aujourd'hui c'est"),
        ("un po', dell'arte", "un po po' dell dell' arte", None, "un po' dell' arte"),
        ("il 'po'", "il po po'", "it", "il po"),
        ("l’eau qu'est-ce", "l l’ eau qu' est ce", "fr", "l’ eau qu' est ce"),
        ("auto's", "auto 's auto's", "nl", "auto's"),
        ("пʼять Ankara'da", "п ять п'ять ankara da", None, "п'ять ankara da"),
    ],
)
def test_case_marks_and_apostrophes_of_other_languages(text, words, language, keys):
    assert found(text, words, language) == keys


PARTS = [*"ab3 '-._,/+#😀猫İ\u200d\n", "n't", "'s", "wo", "c++", "<b>", "&amp;", "www."]


@given(st.lists(st.sampled_from(PARTS), max_size=14).map("".join))
def test_counting_by_chunks_gives_the_tokens_of_the_sentence(text):
    vectors = table_of("a", "b", "3", "3.3", "a-b", "a_b", "n't", "will", "c++", "😀", "猫", "b'")
    counts, rows = count_words([text], vectors), list(map(vectors.find, tokenize(text, vectors)))
    assert counts.missing.total() == rows.count(None)
    assert counts.occurrences.tolist() == [rows.count(row) for row in counts.rows]
    assert counts.lengths[0] == len(rows) - rows.count(None)
