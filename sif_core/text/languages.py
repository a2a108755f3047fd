"""The languages that wordfreq covers, and p(w) in each."""

from functools import lru_cache
from itertools import repeat
from typing import Any, cast
from weakref import WeakKeyDictionary

import numpy as np

from sif_core.errors import SIFError
from sif_core.method.vectors import WordVectors
from sif_core.text.tokens import CLITICS

LANGUAGES = {  # wordfreq's
    "ar": "Arabic", "bg": "Bulgarian", "bn": "Bengali", "ca": "Catalan",
    "cs": "Czech", "da": "Danish", "de": "German", "el": "Greek",
    "en": "English", "es": "Spanish", "fa": "Persian", "fi": "Finnish",
    "fil": "Filipino", "fr": "French", "he": "Hebrew", "hi": "Hindi",
    "hu": "Hungarian", "id": "Indonesian", "is": "Icelandic", "it": "Italian",
    "ja": "Japanese", "ko": "Korean", "lt": "Lithuanian", "lv": "Latvian",
    "mk": "Macedonian", "ms": "Malay", "nb": "Norwegian", "nl": "Dutch",
    "pl": "Polish", "pt": "Portuguese", "ro": "Romanian", "ru": "Russian",
    "sh": "Serbo-Croatian", "sk": "Slovak", "sl": "Slovenian", "sv": "Swedish",
    "ta": "Tamil", "tr": "Turkish", "uk": "Ukrainian", "ur": "Urdu",
    "vi": "Vietnamese", "zh": "Chinese",
}  # fmt: skip

_BY_LANGUAGE: WeakKeyDictionary[WordVectors, tuple[str, np.ndarray]] = WeakKeyDictionary()


def from_language(language: str, vectors: WordVectors) -> np.ndarray:
    """wordfreq's frequencies. The last language is remembered for as long as the table lives."""
    remembered = _BY_LANGUAGE.get(vectors)
    if remembered is None or remembered[0] != language:
        p = language_frequencies(language, vectors.words)
        p.flags.writeable = False
        remembered = _BY_LANGUAGE[vectors] = (language, p)
    return remembered[1]


def language_frequencies(language: str, words: list[str]) -> np.ndarray:
    """What `wordfreq.word_frequency` gives for single words, without tokenising each again."""
    from wordfreq.numbers import digit_freq, smash_numbers

    table = _frequency_table(language)

    def frequency(word: str) -> float:
        if word.isascii() and word.isalpha():
            return table.get(word.lower() if language != "tr" else _spelling(word, language), 0.0)
        spelling = _spelling(word, language)
        shape = smash_numbers(spelling)  # wordfreq files "1984" under "0000"
        if shape == spelling or shape not in table:
            return table.get(shape, 0.0)
        return table[shape] * digit_freq(spelling)

    return np.array([frequency(word) for word in words])


def _spelling(word: str, language: str) -> str:
    """The word as wordfreq spells it: folded, without vowel points, in simplified characters."""
    from wordfreq.preprocess import preprocess_text

    if word.isascii() and language != "tr":  # Turkish folds I to ı
        return word.lower()
    spelling = preprocess_text(word.replace("’", "'"), cast(Any, language))  # it takes codes too
    if language != "zh":
        return spelling
    try:
        from wordfreq.chinese import simplify_chinese
    except ImportError as error:
        raise SIFError(
            "Chinese frequencies need the 'chinese' extra: run pip install \"wordfreq[jieba]\"."
        ) from error
    return simplify_chinese(spelling)


@lru_cache(maxsize=2)
def _frequency_table(language: str) -> dict[str, float]:
    """Word → frequency, to wordfreq's three digits. A clitic gets the words that end in it."""
    import wordfreq

    table: dict[str, float] = {}
    by_centibel = wordfreq.read_cBpack(wordfreq.available_languages()[language])
    for centibels, words in enumerate(by_centibel):
        table.update(zip(words, repeat(float(f"{wordfreq.cB_to_freq(-centibels):.3g}"))))
    contractions = [word for word in table if "'" in word] if language == "en" else []
    for clitic in CLITICS if contractions else ():
        table[clitic] = sum(table[word] for word in contractions if word.endswith(clitic))
    return table


@lru_cache(maxsize=2)
def all_frequencies(language: str) -> np.ndarray:
    """The frequency of every word that wordfreq lists, whether or not it has a vector."""
    return np.fromiter(_frequency_table(language).values(), dtype=float)
