"""Which stretches of a sentence take no part in its embedding, so that a page can mark them."""

import unicodedata
from collections.abc import Iterator
from itertools import groupby

import regex

from sif_core.method.vectors import WordVectors
from sif_core.text.markup import ENTITY, MARKUP
from sif_core.text.tokens import EMOJI, TYPOGRAPHY, tokenize

Stretch = tuple[str, bool]  # some text, and whether it is skipped

_CHUNK = regex.compile(r"\s+|\S+")
_SAME_LENGTH = {old: new for old, new in TYPOGRAPHY.items() if new}


def stretches(sentence: str, vectors: WordVectors) -> list[Stretch]:
    """The sentence in pieces. Links, tags, and words or emoji without a vector are skipped."""
    text, at = unicodedata.normalize("NFC", sentence), 0
    pieces: list[Stretch] = []
    for match in MARKUP.finditer(text):
        pieces += [*_of_prose(text[at : match.start()], vectors), (match[0], True)]
        at = match.end()
    pieces += _of_prose(text[at:], vectors)
    runs = groupby((piece for piece in pieces if piece[0]), lambda piece: piece[1])
    return [("".join(text for text, _ in run), skipped) for skipped, run in runs]


def _of_prose(text: str, vectors: WordVectors) -> Iterator[Stretch]:
    for chunk in _CHUNK.findall(text):
        tokens = tokenize(chunk, vectors)
        missed = [vectors.find(token) is None for token in tokens]
        if not any(missed) and chunk.isascii():
            yield chunk, False
            continue
        if missed and all(missed) and (ENTITY.search(chunk) or "\u00ad" in chunk):
            yield chunk, True  # its tokens are spelled differently from the text
            continue
        plain, at = chunk.translate(_SAME_LENGTH), 0
        for token, skipped in zip(tokens, missed, strict=True):
            if (start := plain.find(token, at)) >= 0:  # not the "will" of "won't"
                yield from _between(chunk[at:start], vectors)
                at = start + len(token)
                yield chunk[start:at], skipped
        yield from _between(chunk[at:], vectors)


def _between(text: str, vectors: WordVectors) -> Iterator[Stretch]:
    """Punctuation is never marked, but an emoji means something."""
    for position, part in enumerate(regex.split(f"({EMOJI.pattern})", text)):
        yield part, bool(position % 2) and not tokenize(part, vectors)
