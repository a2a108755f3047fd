"""Running text as sentences: hard-wrapped lines are joined, then sentencex's rules split them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\u3000-\u303f\uff00-\uffef]"
_BREAK_WITHOUT_SPACE = regex.compile(rf"(?<={_UNSPACED})\n(?={_UNSPACED})|(?<=\pL-)\n(?=\p{{Ll}})")


def paragraphs(lines: Sequence[str], numbers: Sequence[int]) -> Iterator[tuple[int, str]]:
    """Yield each paragraph's start and text. A gap in `numbers`, a heading or a bullet ends one."""
    wrap, start = min(80, max(map(len, lines))), 0
    for index, (above, below) in enumerate(pairwise(lines), 1):
        heading = len(above) < wrap / 2 and below[0].isupper() and not above.endswith((".", ","))
        if heading or numbers[index] > numbers[index - 1] + 1 or below[:2] in ("- ", "* ", "• "):
            yield start, "\n".join(lines[start:index])
            start = index
    yield start, "\n".join(lines[start:])


def split_sentences(text: str) -> list[str]:
    from sentencex import segment

    parts = (_BREAK_WITHOUT_SPACE.sub("", part).split() for part in regex.split(r"\n\s*\n", text))
    # The English rules also know the full stops of other scripts.
    return [s.strip() for words in parts for s in segment("en", " ".join(words)) if s.strip()]
