import numpy as np
import pytest
import wordfreq

from sif_core.store.builtin import builtin_vectors
from sif_core.store.examples import ENGLISH, example
from sif_core.text import detection
from sif_core.text.detection import Guess, language_of_vectors, other_language
from tests.tables import FIVE, RANDOM, table_of

SAYINGS = {
    "de": "Der Hund bellt im Garten.",
    "fr": "J’ai laissé l’argent sur la table.",
    "es": "Mi hermana vive cerca de la playa.",
    "pt": "A minha irmã não gosta muito da praia.",
    "nl": "De trein naar het noorden is weer te laat.",
    "tr": "BUGÜN HAVA ÇOK SICAK.",
    "ru": "Собака спит, потому что она устала.",
    "ar": "ذَهَبَ الولد إلى المدرسة في الصباح",
    "he": "הילד הלך לבית הספר בבוקר",
    "hi": "मुझे चाय बहुत पसंद है।",
    "zh": "我的iPhone没电了。",
    "ja": "東京駅の近くに住んでいます。",
    "ko": "고양이가 잠을 잔다.",
    "th": "ฉันรักแมว",
    "en": "The train to the north is late again.",
}


@pytest.mark.parametrize("language", SAYINGS)
def test_one_sentence_is_named_and_passes_in_its_own_language(language):
    sentences, other = [SAYINGS[language]], "de" if language == "en" else "en"
    assert other_language(sentences, other) == Guess(language, 1, 1)
    assert other_language(sentences, language) is None


@pytest.mark.parametrize("key", ENGLISH)
def test_english_is_let_through_without_loading_the_model(key, monkeypatch):
    monkeypatch.delattr(detection, "_identifier")
    assert other_language(example(key).sentences, "en") is None


@pytest.mark.parametrize("language", ["de", "zh"])
def test_and_so_is_text_in_another_expected_language(language, monkeypatch):
    monkeypatch.delattr(detection, "_identifier")
    assert other_language(example(f"topics-{language}").sentences, language) is None


def test_short_sentences_are_named_when_together_they_are_clear():
    short = ["Guten Morgen", "Hund", "Schlüssel", "Zeitung", "vielleicht", "Freunde"]
    assert other_language(short, "en").language == "de"


@pytest.mark.parametrize(
    "sentences",
    [
        [],
        ["", "!!!", "3.5"],
        ["qqq zzz", "w1 w2"],
        ["aspirin ibuprofen naproxen", "SELECT id FROM t"],
        ["Angela Merkel flew to Los Angeles.", "Tokyo (東京) is big."],
        ["Read https://example.org/der/hund/ist/nicht/im/garten"],
    ],
)
def test_what_is_no_other_language_is_not_named(sentences):
    assert other_language(sentences, "en") is None


def test_a_fifth_of_the_sentences_is_enough():
    english = example("topics").sentences
    assert other_language([*english, *[SAYINGS["de"]] * 3], "en") == Guess("de", 3, 15)
    assert other_language([*english, *[SAYINGS["de"]] * 2], "en") is None


def test_the_sample_reaches_the_end_of_a_long_file():
    guess = other_language([SAYINGS["en"]] * 3000 + [SAYINGS["zh"]] * 1000, "en")
    assert guess == Guess("zh", 50, 200)


def test_other_codes_and_spellings_of_a_language_pass():
    assert other_language(["Пас спава зато што је уморан."], "sr") is None
    assert other_language(["Hunden sover fordi den ikke har noe å gjøre."], "no") is None
    assert other_language(["東京大学"], "ja") is None


def test_a_table_is_known_by_its_first_words():
    tables = [table_of(*wordfreq.top_n_list(code, 300, "small")) for code in ("de", "zh", "ja")]
    assert list(map(language_of_vectors, [*tables, builtin_vectors()])) == ["de", "zh", "ja", "en"]
    alphabetical = table_of(*np.sort(builtin_vectors().words)[5000:5300].tolist())
    assert list(map(language_of_vectors, [FIVE, RANDOM, alphabetical])) == [None] * 3
