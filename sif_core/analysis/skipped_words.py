"""Which words of a sentence have no vector, in the part of it that there is room to show."""

from collections.abc import Iterator

import numpy as np

from sif_core.base.display import clip
from sif_core.pipeline.result import EncodedCorpus, Result
from sif_core.text.marks import Stretch, stretches


def skipped(result: Result | EncodedCorpus, sentence: str, most: int = 300) -> str:
    """Only the skipped words, as plain text."""
    words = (text for text, is_skipped in clipped(result, sentence, most) if is_skipped)
    return clip(", ".join(dict.fromkeys(words)), 60)


def skipped_in(text: EncodedCorpus, rows: np.ndarray, most: int) -> list[str]:
    """`skipped` for some of the sentences. Only those that lack a word are read again."""
    if not text.source.has_words:
        return [""] * len(rows)
    lacking = np.diff(text.counts.skipped.indptr)[rows] > 0
    sentences = (text.corpus.sentences[row] for row in rows)
    return [
        skipped(text, s, most) if lacks else "" for s, lacks in zip(sentences, lacking, strict=True)
    ]


def clipped(result: Result | EncodedCorpus, sentence: str, most: int) -> list[Stretch]:
    """Mark the words before cutting the text, so that half a word is not taken as unknown."""
    if not result.source.has_words:
        return [(clip(sentence, most), False)]
    pieces = stretches(clip(sentence, most + 100), result.source.vectors)
    line = "".join(text for text, _ in pieces)
    shown = clip(line, most)
    return pieces if shown == line else [*_between(pieces, 0, len(shown) - 1), ("…", False)]


def _between(pieces: list[Stretch], start: int, end: int) -> Iterator[Stretch]:
    for text, is_skipped in pieces:
        if part := text[max(0, start) : max(0, end)]:
            yield part, is_skipped
        start, end = start - len(text), end - len(text)
