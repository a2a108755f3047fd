"""What kind of data a file holds: by its start where that shows it, or else by its columns."""

import re
from collections.abc import Sequence
from contextlib import suppress

from sif_core.base.errors import SIFError
from sif_core.readers.numerals import is_number
from sif_core.readers.text import TextFile
from sif_core.readers.unpack import File
from sif_core.readers.vectors.blocks import HEADER

FIT_MEMBER = "record.npy"  # every saved fit has it
NOUNS = {"vectors": "word vectors", "counts": "word counts", "embeddings": "embeddings"}


def guess_kind(file: File) -> str | None:
    """Return "fit", "vectors", "counts" or "embeddings"; or None if only its columns can tell."""
    head = file.head()
    if FIT_MEMBER in file.members:
        return "fit"
    if (size := HEADER.match(head)) and int(size[2]) > 1:  # word2vec's rows and dimensions
        return "vectors"
    with suppress(SIFError):  # it is not text
        return kind_of_lines(TextFile(file, is_strict=False).first_lines(50))
    return None


def kind_of_lines(lines: Sequence[str]) -> str | None:
    """Return the kind that most lines plainly are, if they are numbers after at most one word."""
    rows = [re.split(r"[ \t,;]+", line.strip()) for line in lines[:50]]
    numeric = [
        row for row in rows if len(row) == len(rows[-1]) > 1 and all(map(is_number, row[1:20]))
    ]
    if len(numeric) < max(2, 0.8 * (len(rows) - 1)):  # one line may be a header
        return None
    if len(rows[-1]) > 2 and all(is_number(row[0]) for row in numeric):
        return "embeddings"
    if len({row[0] for row in numeric}) < 0.9 * len(numeric):  # "Chapter 1", "Chapter 2"
        return None
    if len(rows[-1]) > 2:  # with commas, the first column is a spreadsheet's ids
        return "embeddings" if re.search(r"\d[,;]", lines[-1]) else "vectors"
    # Counts vary more than a word's class or rating does.
    return "counts" if len({row[1] for row in numeric}) > min(10, len(numeric) / 2) else None
