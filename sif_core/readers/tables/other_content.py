"""Naming a file that holds another kind of data than was asked for."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from sif_core.errors import SIFError
from sif_core.readers.tables.headers import COUNT_NAMES, WORD_NAMES, name_words

_FLOAT = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


def kind_of_lines(lines: Sequence[str]) -> str | None:
    """Return what the first lines of a file plainly hold, as a noun for a message."""
    rows = [re.split(r"[ \t,;]+", line.strip()) for line in lines[:50]]
    if rows and len(rows[0]) == 2 and len(rows) > 2:
        names = name_words(lines[0])
        is_size = all(map(str.isdecimal, rows[0])) and len(rows[1]) > 2  # word2vec's "V d"
        if is_size or (names & WORD_NAMES and names & COUNT_NAMES):
            del rows[0]
    if len(rows) < 2:
        return None
    width = int(median(map(len, rows)))
    numeric = [r for r in rows if len(r) == width > 1 and all(map(_FLOAT.fullmatch, r[1:]))]
    if len(numeric) < 0.8 * len(rows):
        # A list may have several words in a row, but then as many in each, and a number.
        wordy = [line for line in lines[:50] if len(re.findall(r"[^\W\d_]+", line)) > 2]
        is_list = sum(len(row) == width and any(map(_FLOAT.fullmatch, row)) for row in rows)
        return "sentences" if len(wordy) > len(rows) / 2 and is_list < 0.8 * len(rows) else None
    if all(_FLOAT.fullmatch(row[0]) for row in numeric):
        return "rows of numbers, such as embeddings" if width > 2 else None
    if len({row[0] for row in numeric}) < 0.9 * len(numeric):  # "Chapter 1", "Chapter 2"
        return None
    if width > 2:
        return "word vectors"
    counts = [float(row[1]) for row in numeric]
    is_sorted = all(a >= b for a, b in pairwise(counts)) and len(set(counts)) > 2
    return "word counts" if is_sorted or len(set(counts)) > 30 else None


def refuse_other_content(lines: Sequence[str], name: str, holds: str) -> None:
    """Raise if the first lines plainly are not the "sentences" or "words" asked for."""
    kind = kind_of_lines(lines)
    if holds == "sentences" and kind not in (None, "sentences"):
        raise SIFError(
            f"{name} holds {kind}, not sentences; load it as that, or read it as plain text."
        )
    # Counts may come with ranks or shares, but never with a negative number.
    negative = any(re.search(r"\s-\d.*\s-?\d|\d\s-\d", line) for line in lines[:50])
    if holds == "words" and (kind == "sentences" or (kind == "word vectors" and negative)):
        raise SIFError(f"{name} holds {kind}, not word counts; load it as {kind}.")
