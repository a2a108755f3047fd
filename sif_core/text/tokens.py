"""Text to tokens: words only, split so as to find the vectors that exist.

The authors keep punctuation as tokens. We drop it, which scores better (docs/results.md).
"""

import unicodedata
from weakref import WeakKeyDictionary

import regex

from sif_core.errors import SIFError
from sif_core.method.vectors import WordVectors

CLITICS = ("n't", "'s", "'re", "'ve", "'ll", "'d", "'m")

_WORD = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c]*"
_CLITIC = rf"(?:{'|'.join(CLITICS)})(?![\p{{L}}\p{{N}}])"
_COMPOUND = regex.compile(rf"{_CLITIC}|{_WORD}(?:[-'_]{_WORD})*", regex.IGNORECASE)
_PIECE = regex.compile(rf"{_WORD}(?=n't\b)|{_CLITIC}|{_WORD}", regex.IGNORECASE)
_IRREGULAR = {"can't": "can", "won't": "will", "shan't": "shall", "ain't": "is"}
_TYPOGRAPHY = str.maketrans("’‘ʼ´‐‑", "''''--", "\u00ad\ufeff")
_UNSPACED = {  # kana before Han, because Japanese uses both
    "ja": regex.compile(r"[\p{Hiragana}\p{Katakana}]"),
    "ko": regex.compile(r"\p{Hangul}"),
    "zh": regex.compile(r"\p{Han}"),
}
_SCRIPTS: WeakKeyDictionary[WordVectors, set[str]] = WeakKeyDictionary()


def tokenize(text: str, vectors: WordVectors) -> list[str]:
    """The words of the text as typed, whether or not they have a vector.

    "don't" becomes "do", "n't" and "re-enter" becomes "re", "enter", unless the table lacks
    a piece and has the whole.
    """
    if text.isascii() and text.isalnum():
        return [text]
    text = unicodedata.normalize("NFC", text.translate(_TYPOGRAPHY))
    tokens: list[str] = []
    for compound in _COMPOUND.findall(text):
        pieces = _PIECE.findall(compound)
        stem = _IRREGULAR.get(compound.lower())
        if stem and vectors.find(stem) is not None:
            pieces[0] = stem
        if all(vectors.find(piece) is not None for piece in pieces):
            tokens += pieces
        elif vectors.find(compound) is not None:
            tokens.append(compound)
        else:
            tokens += [word for piece in pieces for word in _segment(piece, vectors)]
    return tokens


def _segment(run: str, vectors: WordVectors) -> list[str]:
    """Cut a run of Chinese, Japanese or Korean into words, if the table has such words."""
    if run.isascii() or vectors.find(run) is not None:
        return [run]
    language = next((code for code, script in _UNSPACED.items() if script.search(run)), None)
    if language is None or language not in _scripts(vectors):
        return [run]
    if language == "zh" and "ja" in _scripts(vectors):
        language = "ja"
    import wordfreq

    try:
        segments = wordfreq.tokenize(run, language)
    except ImportError as error:
        raise SIFError(
            f"Splitting {run[:20]!r} into words needs a segmenter: install the 'cjk' extra, "
            'or run pip install "wordfreq[cjk]".'
        ) from error
    words: list[str] = []
    for segment in segments:
        by_character = all(vectors.find(character) is not None for character in segment)
        words += list(segment) if by_character and vectors.find(segment) is None else [segment]
    return words


def _scripts(vectors: WordVectors) -> set[str]:
    """The unspaced scripts in which at least one in twenty of the table's first words starts."""
    if vectors not in _SCRIPTS:
        head = vectors.words[:20_000]
        _SCRIPTS[vectors] = {
            code
            for code, script in _UNSPACED.items()
            if 20 * sum(bool(script.match(word)) for word in head) >= len(head)
        }
    return _SCRIPTS[vectors]
