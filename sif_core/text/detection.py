"""Which language a text seems to be in.

py3langid takes most of a second to load, so it is asked only about sentences that have many words
which are rare in the expected language.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import regex

from sif_core.method.vectors import WordVectors, unmarked
from sif_core.text.languages import SCRIPT_ONLY_LANGUAGES, counted_as
from sif_core.text.markup import without_markup
from sif_core.text.scripts import script_language

SAMPLE = 200  # sentences, evenly spaced
_CHARACTERS = 300  # of each
_SHARE = 0.2  # of the sentences with words must be in the other language
_RARE = 5e-6  # a word with a lower frequency does not speak for its language
_SURE = 0.5  # the least probability with which a language is named
_ODDS = 10  # how many times likelier than the expected language it must be
_NO_LANGUAGE = "zxx"  # py3langid's code for strings that are not language
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}\u200c]+")  # a single letter is a word in any language


@dataclass(frozen=True)
class Guess:
    language: str
    matching: int  # sentences that are clearly in it
    examined: int  # sentences of the sample that have words


def other_language(sentences: Sequence[str], expected: str) -> Guess | None:
    """The language of at least a fifth of the sentences, if it is clearly not the expected one."""
    expected = counted_as(expected) or expected
    step = -(-len(sentences) // SAMPLE) or 1
    texts = (without_markup(sentence[:_CHARACTERS]) for sentence in sentences[::step])
    sample = [(text, words) for text in texts if (words := _WORD.findall(text))]
    rare = {word for word in {w for _, words in sample for w in words} if _is_rare(word, expected)}
    doubtful = [text for text, words in sample if 4 * sum(w in rare for w in words) > len(words)]
    enough = max(1.0, _SHARE * len(sample))
    if len(doubtful) < enough:
        return None
    named = Counter(filter(None, (_identify(text, expected) for text in doubtful)))
    # Each may be too short to tell, while together they are clear.
    if named.total() < enough and (together := _identify(" ".join(doubtful), expected)):
        named[together] = sum(_favours(text, together, expected) for text in doubtful)
    for language, matching in named.most_common(1):
        if matching >= enough:
            return Guess(language, matching, len(sample))
    return None


def language_of_vectors(vectors: WordVectors) -> str | None:
    """The language that the vectors state; else that of their first words, if those are common."""
    return vectors.language or _language_of_words(tuple(vectors.spellings[:300]))


@lru_cache(maxsize=8)
def _language_of_words(keys: tuple[str, ...]) -> str | None:
    words = [word for word in keys if _WORD.fullmatch(word)]
    if len(words) < 100:
        return None

    def are_common_in(language: str) -> bool:
        common = sum(
            _frequency(word, language) > 2e-4 or script_language(word) == language for word in words
        )
        return common > (0.3 if script_language("".join(words)) == language else 0.6) * len(words)

    if are_common_in("en"):
        return "en"
    language = _identify(" ".join(words), "en")
    return language if language and are_common_in(language) else None


def _is_rare(word: str, language: str) -> bool:
    if not word.isascii() and script_language(word) == language:
        return False  # Without spaces, this "word" may be a whole clause.
    frequency = _frequency(word, language)
    return frequency < _RARE or _frequency(word, "en") > 10 * frequency  # all lists have English


def _frequency(word: str, language: str) -> float:
    import wordfreq

    if not (code := counted_as(language)):
        return 0.0
    return wordfreq.get_frequency_dict(code, "small").get(unmarked(word), 0.0)


def _identify(text: str, expected: str) -> str | None:
    """The text's language, if it is clear and is not the expected one."""
    chances = _chances(text)
    language, chance = chances.most_common(1)[0]
    clear = language != _NO_LANGUAGE and chance > max(_SURE, _ODDS * chances[expected])
    return language if clear else None


def _favours(text: str, language: str, over: str) -> bool:
    chances = _chances(text)
    return chances[language] > chances[over]


def _chances(text: str) -> Counter[str]:
    chances: Counter[str] = Counter()
    for label, chance in _identifier().rank(text):
        chances[counted_as(label) or label] += chance
    return chances


@cache
def _identifier() -> Any:
    """A py3langid model of our own, for the languages that the product can name."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    others = (*SCRIPT_ONLY_LANGUAGES, _NO_LANGUAGE)
    identifier.set_languages([c for c in identifier.labels if counted_as(c) or c in others])
    return identifier
