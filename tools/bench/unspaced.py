"""Cutting Chinese by the table's own words, beside jieba."""

import time
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

import numpy as np
import wordfreq

from sif_core import WordVectors
from sif_core.fast.counts import count_words
from sif_core.text.unspaced import Cutter

CHARACTERS = 600_000


def chinese(scratch: Path) -> Iterator[str]:
    """The text is clauses of eight words, drawn from wordfreq's commonest 50,000."""
    counts = wordfreq.get_frequency_dict("zh")
    words = [word for word in counts if not word.isascii()][:50_000]
    p = np.array([counts[word] for word in words])
    drawn = np.random.default_rng(0).choice(len(words), (CHARACTERS // 8, 8), p=p / p.sum())
    text = "，".join("".join(words[i] for i in clause) for clause in drawn)[:CHARACTERS]
    vectors = WordVectors(words, np.ones((len(words), 1)), "zh")

    def seconds(length: int, jieba: bool) -> float:
        sentences = [text[at : at + length] for at in range(0, len(text), length)]
        with patch.object(Cutter, "has_segmenter", lambda *_: jieba):
            count_words([text[:100]], vectors)  # each first builds its dictionary
            start = time.process_time()
            count_words(sentences, vectors)
        return time.process_time() - start

    for length in (25, 100_000):
        ours, peer = seconds(length, False), seconds(length, True)
        yield (
            f"{len(text):,} characters in sentences of {length:,}: {ours:.1f} s; "
            f"with jieba {peer:.1f} s; {peer / ours:.1f} times as fast"
        )
