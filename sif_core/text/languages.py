"""The languages that wordfreq covers, and p(w) in each."""

import gzip
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import repeat
from typing import Any, cast
from weakref import WeakKeyDictionary

import numpy as np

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
_ALIASES = {"no": "nb", "hr": "sh", "sr": "sh", "bs": "sh", "tl": "fil"}  # fastText's and spaCy's
# wordfreq has no counts of these. Each has a script of its own.
SCRIPT_ONLY_LANGUAGES = {"th": "Thai", "lo": "Lao", "km": "Khmer", "my": "Burmese"}

_PHRASE_ROWS = 200_000  # a phrase in a later row is rare, whatever words it is made of


def language_name(code: str) -> str:
    return LANGUAGES.get(counted_as(code) or code) or SCRIPT_ONLY_LANGUAGES.get(code, code)


def counted_as(code: str | None) -> str | None:
    """wordfreq's code for a language, or None if it has no counts of it."""
    code = _ALIASES.get(code or "", code)
    return code if code in LANGUAGES else None


def default_frequencies(language: str | None) -> str:
    """The source of p(w) that suits vectors of this language, when the user names none."""
    return counted_as(language or "en") or "zipf"


@dataclass(frozen=True, eq=False)
class LanguageCounts:
    language: str
    p: np.ndarray  # wordfreq's p(w) for each row of the word vectors
    # The rows whose p(w) is already counted in other rows: phrases such as "c'est" or "hot_dog",
    # and other spellings of a word, such as 他們 beside 他们
    repeats: np.ndarray


_REMEMBERED: WeakKeyDictionary[WordVectors, LanguageCounts] = WeakKeyDictionary()


def from_language(language: str, vectors: WordVectors) -> np.ndarray:
    """wordfreq's p(w) for each row of the word vectors."""
    return language_counts(language, vectors).p


def language_counts(language: str, vectors: WordVectors) -> LanguageCounts:
    """p(w) for these vectors. The last language is remembered for as long as the vectors live."""
    remembered = _REMEMBERED.get(vectors)
    if remembered is None or remembered.language != language:
        p = language_frequencies(language, vectors.spellings)
        variants = _variant_rows(language, vectors, p)
        unlisted = np.flatnonzero(p[:_PHRASE_ROWS] == 0)
        for row in unlisted.tolist():
            if not (word := vectors.spellings[row]).isalnum():
                p[row] = _phrase_frequency(word, language)
        p.flags.writeable = False
        repeats = np.append(unlisted[p[unlisted] > 0], variants)
        remembered = _REMEMBERED[vectors] = LanguageCounts(language, p, repeats)
    return remembered


def _variant_rows(language: str, vectors: WordVectors, p: np.ndarray) -> np.ndarray:
    """The rows that wordfreq counts as the same word as another row, which has its own spelling.

    Of several such rows, none of which has wordfreq's spelling, the first one stands for the word.
    """
    variants, spelled_so_far = [], set[str]()
    for row in vectors.distinct_rows[p[vectors.distinct_rows] > 0].tolist():
        if (word := vectors.spellings[row]).isascii():
            continue
        spelled = spelling(word, language)
        if vectors.fold(spelled) == vectors.fold(word):
            continue
        if spelled in spelled_so_far or vectors.find(spelled) is not None:
            variants.append(row)
        spelled_so_far.add(spelled)
    return np.array(variants, dtype=np.intp)


def _phrase_frequency(phrase: str, language: str) -> float:
    """As `wordfreq.word_frequency` for what it splits ("c'est", "e-mail"): 1 / Σ 1 / p(part)."""
    from wordfreq.tokens import simple_tokenize

    spaced = spelling(phrase, language).replace("_", " ").replace("-", " ")
    parts = spaced.split()
    if not all(map(str.isalpha, parts)):
        parts = simple_tokenize(spaced)
    p = [_frequency(part, language) for part in parts]
    return float(f"{1 / sum(1 / each for each in p):.3g}") if p and all(p) else 0.0


def language_frequencies(language: str, words: list[str]) -> np.ndarray:
    """What `wordfreq.word_frequency` gives for single words, without tokenising each again."""
    table = _frequency_table(language)

    def frequency(word: str) -> float:
        if word.isascii() and word.isalpha() and language != "tr":
            return table.get(word.lower(), 0.0)
        return _frequency(spelling(word, language), language)

    return np.array([frequency(word) for word in words], dtype=float)


def _frequency(word: str, language: str) -> float:
    table = _frequency_table(language)
    if word.isalpha():
        return table.get(word, 0.0)
    from wordfreq.numbers import digit_freq, smash_numbers

    shape = smash_numbers(word)  # wordfreq files "1984" under "0000"
    if shape == word or shape not in table:
        return table.get(shape, 0.0)
    return table[shape] * digit_freq(word)


def spelling(word: str, language: str) -> str:
    """The word as wordfreq spells it: folded, without vowel points, in simplified characters."""
    if word.isascii() and language != "tr":  # Turkish folds I to ı
        return word.lower()
    from wordfreq.preprocess import preprocess_text

    spelled = preprocess_text(word.replace("’", "'"), cast(Any, language))  # it takes codes too
    return spelled.translate(_simplified()).casefold() if language == "zh" else spelled


@cache
def _simplified() -> dict[int, str]:
    """wordfreq's map to simplified characters. Its own module for this imports jieba."""
    import msgpack
    from wordfreq.util import data_path

    with gzip.open(data_path("_chinese_mapping.msgpack.gz")) as file:
        return msgpack.load(file, strict_map_key=False)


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
