"""Text to tokens: words only, split so as to find the vectors that exist.

The authors keep punctuation as tokens. We drop it, which scores better (docs/results.md).
"""

import unicodedata
from collections.abc import Iterator

import regex

from sif_core.method.vectors import WordVectors
from sif_core.text.markup import without_markup
from sif_core.text.scripts import UNSPACED

CLITICS = ("n't", "'s", "'re", "'ve", "'ll", "'d", "'m")
TYPOGRAPHY = str.maketrans("’‘ʼ´׳״‐‑", "'''''\"--", "\u00ad\ufeff")
EMOJI = regex.compile(r"(?![©®™‼⁉])(?=[\p{Extended_Pictographic}\p{Regional_Indicator}])\X")

_LETTER = r"\p{L}\p{N}\p{M}\u200c"
WORD = regex.compile(rf"[\p{{L}}\p{{N}}][{_LETTER}]*")
_CLITIC = regex.compile(rf"(?i)({'|'.join(CLITICS)})(?![\p{{L}}\p{{N}}])")
_IRREGULAR = regex.compile(r"(?i)(?<![\p{L}\p{N}])(ca|wo|sha|ai)$")
_STEMS = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}
_PROSE = r"(?:(?![#%@_/])[\p{P}\p{C}])"  # punctuation that cannot start or end a word
_CORE = regex.compile(rf"(?s)({_PROSE}*+)(.*?)((?<!{_PROSE}){_PROSE}*+)")
_BARE = regex.compile(rf"(?s)[\p{{L}}\p{{N}}](?:.*[{_LETTER}])?")
_INITIALS = regex.compile(r"\p{L}{1,2}(?:\.\p{L}{1,2})+")
_COMMON_MARKS = '.,;:!?"()'
_LONGEST_KEY = 100

# Text that has no vector as a whole is cut at each of these in turn. A captured group is kept.
_CUTS = (
    regex.compile(rf"({EMOJI.pattern})|[^{_LETTER}\u200d'\".,:&·_+#%$@-]|\.\.+|[,:](?!\d)"),
    _CLITIC,
    regex.compile("-"),
    regex.compile("(?<=')"),
)


def tokenize(text: str, vectors: WordVectors) -> list[str]:
    """The words of the text as typed, whether or not they have a vector.

    Text that has a vector is used whole ("3.5", "C++", "aujourd'hui"). But "don't" becomes "do",
    "n't" and "re-enter" becomes "re", "enter", unless only the whole has a vector.
    """
    if text.isascii() and (text.isalnum() or _is_plain(text, vectors)):
        return [text.strip(_COMMON_MARKS)]
    text = without_markup(text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(TYPOGRAPHY))
    chunks = text.split()
    if len(chunks) == 1:
        return _split(chunks[0], vectors)
    tokens = {chunk: _split(chunk, vectors) for chunk in set(chunks)}
    return [token for chunk in chunks for token in tokens[chunk]]


def _split(text: str, vectors: WordVectors, level: int = 0) -> list[str]:
    """The tokens of a text without spaces, after the first `level` of `_CUTS` have been made."""
    if (text.isascii() and text.isalnum()) or _is_plain(text, vectors):
        return [text.strip(_COMMON_MARKS)]
    if text.isalnum():
        return _words(text, vectors)
    whole = _key(text, vectors)
    if whole and "-" not in whole and not (_english(vectors) and _CLITIC.search(text)):
        return [whole]
    pieces = _pieces(text, vectors, level)
    return [whole] if whole and any(vectors.find(piece) is None for piece in pieces) else pieces


def _is_plain(text: str, vectors: WordVectors) -> bool:
    """A shortcut for nearly all text: whether it is one known word between common marks."""
    word = text.lstrip('("').rstrip(_COMMON_MARKS)
    return word.isalnum() and vectors.find(word) is not None


def _pieces(text: str, vectors: WordVectors, level: int) -> list[str]:
    """Make the next cut that applies, and split each part further."""
    while level < len(_CUTS) and len(parts := _CUTS[level].split(text)) == 1:
        level += 1
    if level == len(_CUTS):
        return _words(text, vectors)
    tokens: list[str] = []
    for position, part in enumerate(parts):
        if not part:
            continue
        if level == 0 and position % 2:
            tokens += _emoji(part, vectors)
        elif _CUTS[level] is not _CLITIC:
            tokens += _split(part, vectors, level + 1)
        elif position % 2:
            tokens.append(part)
        else:
            negated = position + 1 < len(parts) and parts[position + 1].lower() == "n't"
            tokens += _split(_stem(part, vectors) if negated else part, vectors, level + 1)
    return tokens


def _key(text: str, vectors: WordVectors) -> str | None:
    """The known word that this text spells, without the punctuation around it."""
    if len(text) > _LONGEST_KEY:
        return None
    return next((key for key in _spellings(text, vectors) if vectors.find(key) is not None), None)


def _spellings(text: str, vectors: WordVectors) -> Iterator[str]:
    bare, parts = _BARE.search(text), _CORE.fullmatch(text)
    if not (bare and parts):
        return
    before, core, after = parts.groups()
    if after[:1] == "'" and "'" not in before and _elides(vectors):
        yield core + "'"
    if after[:1] == "." and _INITIALS.fullmatch(core):
        yield core + "."
    if before[-1:] == "." and before[-2:] != "..":
        yield "." + core
    yield core
    if after[:1] == ".":
        yield core + "."
    if not EMOJI.search(core) and not any(sign in core for sign in "+#"):
        yield bare[0]


def _english(vectors: WordVectors) -> bool:
    """Whether English clitics are split off, even if the whole word has a vector."""
    return vectors.language in ("en", None)


def _elides(vectors: WordVectors) -> bool:
    """Whether an apostrophe can end a word, as in "l'" and "po'". In English it is dropped."""
    return vectors.language != "en" if vectors.language else vectors.find("n't") is None


def _stem(text: str, vectors: WordVectors) -> str:
    """What comes before "n't": "will" for the "wo" of "won't"."""
    match = _IRREGULAR.search(text)
    if match and vectors.find(stem := _STEMS.get(match[0].lower(), match[0])) is not None:
        return text[: match.start()] + stem
    return text


def _emoji(emoji: str, vectors: WordVectors) -> list[str]:
    """An emoji is a word only if it has a vector, perhaps without its skin tone or style."""
    forms = (emoji, emoji.replace("\ufe0f", ""), emoji[0], emoji[0] + "\ufe0f")
    return [form for form in forms if vectors.find(form) is not None][:1]


def _words(text: str, vectors: WordVectors) -> list[str]:
    """Runs of letters and digits. A run in a script without spaces is cut into known words."""
    if text.isascii() or not UNSPACED.search(text):
        return WORD.findall(text)

    from sif_core.text.unspaced import cutter_for, segment

    cutter = cutter_for(vectors)
    language = cutter.language_of(text)
    if language is None:
        return WORD.findall(text)
    if cutter.has_segmenter(language):
        return [word for run in WORD.findall(text) for word in segment(run, cutter, vectors)]
    tokens: list[str] = []
    for word in cutter.cut(text):
        if word.isalpha():
            tokens.append(word)
        else:
            tokens += WORD.findall(word) if UNSPACED.search(word) else _split(word, vectors)
    return tokens
