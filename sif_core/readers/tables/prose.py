"""Running text as sentences: hard-wrapped lines are joined, then sentencex's rules split them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\u3000-\u303f\uff00-\uffef]"
_BREAK_WITHOUT_SPACE = regex.compile(rf"(?<={_UNSPACED})\n(?={_UNSPACED})|(?<=\pL-)\n(?=\p{{Ll}})")
_SENTENCE_END = regex.compile(r"[\p{Sentence_Terminal}…:][\"'”’»)*_]*$")
_FIRST_WORD = regex.compile(rf"{_UNSPACED}|\S*")
_SAMPLE_LINES, _NARROWEST = 300, 20


def is_wrapped(lines: Sequence[str], numbers: Sequence[int]) -> bool:
    """Whether these are paragraphs that were cut at a fixed width, and not a sentence on each line.

    Many lines then stop in mid-sentence, just where the next word would not have fitted.
    """
    lines, numbers = lines[:_SAMPLE_LINES], numbers[:_SAMPLE_LINES]
    width = sorted(map(len, lines))[len(lines) * 19 // 20]  # a long link may stick out
    cut, ends = 0, [lines[-1]] if len(lines) < _SAMPLE_LINES else []
    for at, (above, below) in enumerate(pairwise(lines)):
        if numbers[at + 1] > numbers[at] + 1:
            ends.append(above)
        elif len(above) + 1 + len(_FIRST_WORD.findall(below)[0]) > 0.9 * width:
            cut += runs_on(above, below)
    closed = sum(bool(_SENTENCE_END.search(line)) for line in ends)
    has_stops = 2 * closed >= len(ends) if ends else any(". " in s or "。" in s for s in lines)
    return width >= _NARROWEST and cut >= max(2, 0.3 * len(lines)) and has_stops


def runs_on(above: str, below: str) -> bool:
    """Whether a sentence seems to go on from one line to the next."""
    return not _SENTENCE_END.search(above) and below[:1].isalpha() and not below[0].isupper()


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
