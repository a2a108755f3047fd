"""p(w) for every word of a table: from a language, counts, the corpus or the table's order."""

import math
import os
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import repeat
from numbers import Real
from pathlib import Path
from typing import Any, cast
from weakref import WeakKeyDictionary

import numpy as np

from sif_core.method.counts import Counts
from sif_core.method.errors import SIFError
from sif_core.method.tokens import CLITICS
from sif_core.method.vectors import WordVectors, fold

FrequencySource = str | os.PathLike[str] | Mapping[str, float]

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


def probabilities(source: FrequencySource, counts: Counts) -> np.ndarray:
    """p(w) for each row of `counts.vectors`; 0 for a word without a count.

    The source is a language code, "corpus", "zipf", a mapping word → count, or a counts file.
    """
    if not isinstance(source, str | os.PathLike):
        return from_counts(source, counts.vectors)
    if source == "corpus":
        return from_corpus(counts)
    if source == "zipf":
        return from_order(counts.vectors)
    if isinstance(source, str) and source in LANGUAGES:
        return from_language(source, counts.vectors)
    if not os.path.isfile(os.path.expanduser(source)):  # noqa: PTH111, PTH113 (Path's may raise)
        raise SIFError(
            f"{os.fspath(source)!r:.200} is neither a counts file nor a source of p(w). "
            f"Give a file, corpus, zipf, or one of: {', '.join(LANGUAGES)}."
        )
    from sif_core.readers.word_counts import read_counts

    return from_counts(read_counts(Path(source).expanduser()), counts.vectors)


def from_counts(word_counts: Mapping[str, float], vectors: WordVectors) -> np.ndarray:
    """Each word's count over the total of all counts. Spellings that differ in case are pooled."""
    if not hasattr(word_counts, "items"):
        raise SIFError(
            "frequencies must be a language code, a path, a mapping word → count, "
            f"'corpus' or 'zipf'; got {type(word_counts).__name__}."
        )
    pooled: defaultdict[str, float] = defaultdict(float)
    for word, count in word_counts.items():
        if not (isinstance(word, str) and isinstance(count, Real) and 0 <= float(count) < math.inf):
            raise SIFError(f"The count of {word!r} is {count!r}; give words counts of 0 or more.")
        pooled[fold(word)] += float(count)
    total = sum(pooled.values())
    if not total:
        raise SIFError("The counts add up to 0; give at least one word a count above 0.")
    return np.array([pooled.get(fold(word), 0.0) for word in vectors.words]) / total


def from_corpus(counts: Counts) -> np.ndarray:
    """Each word's share of the corpus's tokens, those without a vector included."""
    p = np.zeros(len(counts.vectors))
    p[counts.rows] = counts.occurrences
    return p / max(1.0, p.sum() + counts.missing.total())


def from_order(vectors: WordVectors) -> np.ndarray:
    """An estimate by Zipf's law, p ∝ 1 / rank, for a table that starts with its commonest word."""
    p = 1 / np.arange(1, len(vectors) + 1)
    return p / p.sum()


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
