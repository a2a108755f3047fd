"""What kind of data a file holds, as far as its start shows."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from statistics import median

from sif_core.errors import SIFError
from sif_core.readers.tables.headers import COUNT_NAMES, WORD_NAMES, name_words
from sif_core.readers.text import Text
from sif_core.readers.unpack import File
from sif_core.readers.vectors.blocks import HEADER

FIT_MEMBER = "record.npy"  # every saved fit has it
_FLOAT = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
_NOUNS = {"vectors": "word vectors", "counts": "word counts"}


def guess_kind(file: File) -> str | None:
    """Return "fit", "vectors", "counts" or "embeddings"; or None if only its columns can tell."""
    head = file.head()
    if FIT_MEMBER in file.members:
        return "fit"
    if (size := HEADER.match(head)) and int(size[2]) > 1:
        return "vectors"
    with suppress(SIFError):  # it is not text
        lines = Text(file).first_lines(50)
        kind = kind_of_lines(lines)
        if kind == "vectors" and re.search(r"\d[,;]", lines[-1]):  # a spreadsheet's, with ids
            return "embeddings"
        return None if kind == "sentences" else kind
    return None


def kind_of_lines(lines: Sequence[str]) -> str | None:
    """Return "sentences", "embeddings", "vectors" or "counts", if the lines plainly hold that."""
    rows = [re.split(r"[ \t,;]+", line.strip()) for line in lines[:50]]
    if len(rows) > 2 and len(rows[0]) == 2:
        names = name_words(lines[0])
        if all(map(str.isdecimal, rows[0])) and len(rows[1]) == int(rows[0][1][:9]) + 1 > 2:
            return "vectors"  # word2vec's first line gives the rows and dimensions
        if names & WORD_NAMES and names & COUNT_NAMES:
            del rows[0]
    if len(rows) < 2:
        return None
    width = int(median(map(len, rows)))
    numeric = [r for r in rows if len(r) == width > 1 and all(map(_FLOAT.fullmatch, r[1:]))]
    if len(numeric) < 0.8 * len(rows):
        # A list of counts may have several words in a row, but then as many in each, and a number.
        wordy = [line for line in lines[:50] if len(re.findall(r"[^\W\d_]+", line)) > 2]
        is_list = sum(len(row) == width and any(map(_FLOAT.fullmatch, row)) for row in rows)
        return "sentences" if len(wordy) > len(rows) / 2 and is_list < 0.8 * len(rows) else None
    if all(_FLOAT.fullmatch(row[0]) for row in numeric):
        return "embeddings" if width > 2 else None
    if len({row[0] for row in numeric}) < 0.9 * len(numeric):  # "Chapter 1", "Chapter 2"
        return None
    if width > 2:
        return "vectors"
    counts = [float(row[1]) for row in numeric]
    is_sorted = all(a >= b for a, b in pairwise(counts)) and len(set(counts)) > 2
    return "counts" if is_sorted or len(set(counts)) > 30 else None


def refuse_other_kinds(lines: Sequence[str], name: str, wanted: str | None) -> None:
    """Raise if the first lines plainly hold another kind of data than is wanted."""
    kind = kind_of_lines(lines) or ""
    noun = _NOUNS.get(kind, kind)
    if wanted == "sentences" and kind not in ("", "sentences"):
        raise SIFError(f"{name} holds {noun}, not sentences; load it as that, or as plain text.")
    # Counts may come with ranks or shares, but never with a negative number.
    negative = any(re.search(r"\s-\d.*\s-?\d|\d\s-\d", line) for line in lines[:50])
    if wanted == "counts" and (kind == "sentences" or (kind == "vectors" and negative)):
        raise SIFError(f"{name} holds {noun}, not word counts; load it as {noun}.")
    if wanted == "embeddings" and kind == "vectors" and HEADER.fullmatch(lines[0].encode()):
        raise SIFError(f"{name} holds word vectors, not embeddings; load it as those.")
