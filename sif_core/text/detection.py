"""Which language a text seems to be in: by its script, else by naive Bayes on wordfreq's lists."""

import gzip
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice
from threading import Lock

import numpy as np
import regex
from cachetools import LRUCache, cached

from sif_core.method.vectors import WordVectors, unmarked
from sif_core.text.languages import LANGUAGES, counted_as, spelling
from sif_core.text.markup import without_markup
from sif_core.text.unspaced import SCRIPTS, UNSPACED

SAMPLE = 200  # sentences, evenly spaced
_CHARACTERS = 300  # of each
_SHARE = 0.2  # of the sentences with words must be in the other language
_RAREST = 530  # in centibels below 1: words rarer than 5 in a million are not read
_UNLISTED = -6.5  # log₁₀ p of any other word
_MARGIN = 3.0  # log₁₀ of the odds against the expected language that convict one sentence
_SPELLED = ("sh", "tr", "ro")  # wordfreq respells these in ways that `unmarked` does not

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}\u200c]*(?:['’]\p{L}+)?")
_ELISION = regex.compile(r"(?<!\S)(\p{L}{1,2})'(?=[aehiouyàâéèêîôœ])")  # wordfreq splits "l'eau"
_SCRIPTS = {code: regex.compile(f"[{letters}]") for code, letters in SCRIPTS.items()}


@dataclass(frozen=True)
class Guess:
    language: str
    matching: int  # sentences that are plainly in it
    examined: int  # sentences of the sample that have words


def other_language(sentences: Sequence[str], expected: str | None) -> Guess | None:
    """The language of the sentences, or of a fifth of them, if it is clearly not the expected one.

    Text that suits the expected language is let through on that language's list alone.
    """
    step = -(-len(sentences) // SAMPLE) or 1
    texts = tuple(sentence[:_CHARACTERS] for sentence in sentences[::step])
    return _guess(texts, counted_as(expected) or expected)


@cached(LRUCache(256), key=lambda *arguments: hash(arguments), lock=Lock())  # keeps no user's text
def _guess(texts: tuple[str, ...], expected: str | None) -> Guess | None:
    sample = [words for text in texts if (words := _WORD.findall(without_markup(text)))]
    scripts = [_script("".join(words)) for words in sample]
    if expected == "ja" or 5 * scripts.count("ja") >= scripts.count("zh"):  # some have no kana
        scripts = ["ja" if script == "zh" else script for script in scripts]
    spaced = [words for words, script in zip(sample, scripts, strict=True) if not script]
    enough = max(1.0, _SHARE * len(sample))
    found = [(scripts.count(code), code) for code in SCRIPTS if code != expected]
    matching, language = max([*found, _by_words(spaced, expected, enough)])
    return Guess(language, matching, len(sample)) if matching >= enough else None


def share_in_common_words(text: str) -> float:
    """The share of the non-ASCII characters that lie in common words of any one language.

    Single letters do not count, as nearly every one is a word somewhere.
    """
    words = [word for word in _WORD.findall(text) if len(word) > 1 and not word.isascii()]
    folded, sizes = list(map(str.casefold, words)), np.array(list(map(_not_ascii, words)))
    found = (sizes[_log_p(folded, code) > _UNLISTED].sum() for code in LANGUAGES)
    return float(max(found) / max(1, _not_ascii(text)))


def _not_ascii(text: str) -> int:
    return len(text) - len(text.encode("ascii", "ignore"))


def language_of_table(vectors: WordVectors) -> str | None:
    """The language that a table states; else that of its first words, if they are common ones."""
    return vectors.language or _language_of(tuple(vectors.spellings[:300]))


@lru_cache(maxsize=8)
def _language_of(keys: tuple[str, ...]) -> str | None:
    words = [word for word in keys if _WORD.fullmatch(word)]
    if len(words) < 100:
        return None
    if script := _script("".join(words)):
        return script
    folded = list(map(unmarked, words))
    for language in ("en", *LANGUAGES):  # English first, which spares it reading the other lists
        if np.mean(_log_p(folded, language) > -3.7) > 0.6:
            return language if language == "en" else _by_words([words], None, 1)[1] or None
    return None


def _script(letters: str) -> str | None:
    """The language of a script that has one. Such a letter says as much as two of an alphabet."""
    if letters.isascii() or 3 * len(UNSPACED.findall(letters)) <= len(letters):
        return None
    counts = {code: len(script.findall(letters)) for code, script in _SCRIPTS.items()}
    if 8 * counts["ja"] >= counts["zh"]:
        counts["ja"] += counts.pop("zh")
    return max(counts, key=counts.__getitem__)


def _by_words(sample: list[list[str]], expected: str | None, enough: float) -> tuple[int, str]:
    """How many sentences are far likelier in one other language, and which that is."""
    if len(sample) < enough:
        return 0, ""
    texts = (" ".join(words).replace("’", "'") for words in sample)
    split = [(_ELISION.sub(r"\1 ", text) if "'" in text else text).split() for text in texts]
    lengths = np.array([len(words) for words in split])
    starts = np.cumsum(lengths) - lengths
    distinct, places = np.unique([word for words in split for word in words], return_inverse=True)
    typed = distinct.tolist()
    folded = list(map(unmarked, typed))

    def log_p(language: str | None) -> np.ndarray:
        if language not in LANGUAGES:
            return np.full(len(places), _UNLISTED)
        words = [spelling(word, language) for word in typed] if language in _SPELLED else folded
        return _log_p(words, language)[places]

    own = log_p(expected)
    rare = own == _UNLISTED if expected == "en" else own < -4  # every list has some English
    doubtful = 4 * np.add.reduceat(rare, starts) > lengths
    if doubtful.sum() < enough:
        return 0, ""
    others = [code for code in LANGUAGES if code != expected and code not in SCRIPTS]
    odds = np.array([np.add.reduceat(log_p(code) - own, starts) for code in others]) * doubtful
    best = int(np.maximum(odds, 0).sum(axis=1).argmax())
    convicted = odds[best] >= _MARGIN
    if odds[best].sum() >= _MARGIN and np.mean(odds[best] > 0) > 0.5:  # short, but all agree
        convicted = odds[best] > 0
    return int(convicted.sum()), others[best]


def _log_p(words: list[str], language: str) -> np.ndarray:
    hashes, values = _common_words(language)
    sought = np.fromiter(map(hash, words), np.int64, len(words))
    at = np.searchsorted(hashes, sought) % len(hashes)
    return np.where(hashes[at] == sought, values[at], _UNLISTED)


@cache
def _common_words(language: str) -> tuple[np.ndarray, np.ndarray]:
    """The sorted hashes of a language's common words, and their log₁₀ p: 150 kB, read in 5 ms."""
    import msgpack
    import wordfreq

    with gzip.open(wordfreq.available_languages("small")[language]) as file:
        unpacker = msgpack.Unpacker(file, read_size=32_768)
        unpacker.read_array_header()
        by_centibel = list(islice(unpacker, 1, 1 + _RAREST))  # after the file's header
    hashes = np.array([hash(word) for words in by_centibel for word in words])
    values = np.repeat(np.arange(_RAREST, dtype=np.float32) / -100, list(map(len, by_centibel)))
    order = np.argsort(hashes)
    return hashes[order], values[order]
