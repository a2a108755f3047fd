"""Vectors as text (GloVe, word2vec, fastText's .vec): a word and d numbers on each line.

pyarrow's CSV reader parses a batch of regular lines at once. A batch that it cannot take is
read again line by line, which copes with odd words and spacing, and names a line that is wrong.
"""

import codecs
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, takewhile

import numpy as np
import pyarrow as pa
from pyarrow import csv

from sif_core.base.errors import SIFError
from sif_core.base.wording import counted
from sif_core.readers.text import shown
from sif_core.readers.unpack import Log
from sif_core.readers.vectors.blocks import FORMATS, HEADER, RawBlock, check_row_count, check_width

MAX_LINE_BYTES = 1024**2
SAMPLE_LINES = 20

Line = tuple[int, bytes]  # with its number in the file

_NUMBER = re.compile(rb"[-+]?((\d++(\.\d*+)?|\.\d++)(e[-+]?\d++)?|nan|inf(inity)?)", re.IGNORECASE)
_NOT_A_ROW = (
    "Line {:,} ({}) is not a word and its numbers, with spaces between them and points in the "
    f"decimals; correct it, or give {FORMATS}."
)


def read_text(chunks: Iterator[bytes], log: Log) -> Iterator[RawBlock]:
    batches = _batches(chunks)
    first: list[Line] = []
    while len(first) <= SAMPLE_LINES and (batch := next(batches, None)):
        first += batch
    header = HEADER.fullmatch(first[0][1]) if first else None
    if not (first := first[1:] if header else first):
        return
    count, dimensions = 0, _dimensions(first[:SAMPLE_LINES], int(header[2]) if header else 0, log)
    for batch in chain([first], batches):
        count += len(batch)
        block = _parse_regular(batch, dimensions)
        yield from [block] if block else (_parse_line(line, dimensions) for line in batch)
    if header:
        check_row_count(int(header[1]), count, log)


def _batches(chunks: Iterator[bytes]) -> Iterator[list[Line]]:
    """Yield the lines that are not blank, a chunk's worth at a time, with spaces for tabs."""
    head = next(chunks, b"").removeprefix(codecs.BOM_UTF8)
    newline = b"\r" if b"\r" in head[:-1] and b"\n" not in head else b"\n"
    start, rest = 1, b""
    for chunk in chain([head], chunks, [newline]):
        text = rest + chunk.replace(b"\t", b" ")
        if text.isspace():
            start, rest = start + text.count(newline), b""
            continue
        *lines, rest = text.split(newline)
        stripped = enumerate(map(bytes.rstrip, lines), start)
        if batch := [(number, line) for number, line in stripped if line]:
            yield batch
        start += len(lines)
        if len(rest) > MAX_LINE_BYTES:
            raise SIFError(f"Line {start:,} is over 1 MB long, so it is no vector; give {FORMATS}.")


def _split(line: Line) -> tuple[list[bytes], int]:
    """Return a line's fields, and how many at its end are numbers. The first is always a word."""
    fields = list(filter(None, line[1].split(b" ")))
    return fields, sum(1 for _ in takewhile(_NUMBER.fullmatch, reversed(fields[1:])))


def _dimensions(sample: list[Line], declared: int, log: Log) -> int:
    """Return the header's width if a row agrees with it, or else the commonest width."""
    rows = list(map(_split, sample))
    if not (widths := Counter(width for _, width in rows if width)):
        raise SIFError(_NOT_A_ROW.format(sample[0][0], shown(sample[0][1])))
    # These two layouts would load, but with words that no sentence holds.
    if rows[1:] and all(re.fullmatch(rb'".+"|-?\d*\.\d[-+\de]*', row[0]) for row, _ in rows):
        raise SIFError("The lines start with no words, or with quoted ones; give bare words.")
    dimensions = declared if declared in widths else max(widths, key=lambda w: (widths[w], w > 1))
    check_width(dimensions)
    if dimensions == 1 and declared != 1:
        raise SIFError(f"Each line ends in one number, as in a file of counts; give {FORMATS}.")
    if declared not in (0, dimensions):
        log.notes.append(f"The header says {declared:,} dimensions; the rows have {dimensions:,}.")
    return dimensions


def _parse_regular(batch: list[Line], dimensions: int) -> RawBlock | None:
    """Return the batch, if each line is a word and d numbers, a single space apart."""
    names = [str(column) for column in range(dimensions + 1)]
    # Through float64, so that the rounding is that of Python's float, and so gensim's.
    types = dict.fromkeys(names, pa.float64()) | {"0": pa.binary()}
    text = b"\n".join(line for _, line in batch)
    if b"\r" in text or text.startswith(codecs.BOM_UTF8):  # pyarrow would not leave these alone
        return None
    # Copied, so that pyarrow's threads never hold Python's bytes, which is unsafe during exit.
    copy = pa.BufferOutputStream()
    copy.write(text)
    try:
        table = csv.read_csv(
            pa.BufferReader(copy.getvalue()),
            csv.ReadOptions(column_names=names),
            csv.ParseOptions(delimiter=" ", quote_char=False),
            csv.ConvertOptions(column_types=types, null_values=[]),
        )
    except pa.ArrowInvalid:
        return None
    parts = table.drop_columns("0").to_batches()
    return table["0"].to_pylist(), np.concatenate([part.to_tensor().to_numpy() for part in parts])


def _parse_line(line: Line, dimensions: int) -> RawBlock:
    """Return one row. The last d fields are the numbers, so a word may hold spaces."""
    fields, found = _split(line)
    if line[1].startswith(b" ") and len(fields) == dimensions and _NUMBER.fullmatch(fields[0]):
        fields, found = [b"", *fields], found + 1  # the word is itself a space
    word, numbers = fields[:-dimensions], fields[-dimensions:]
    if found < dimensions < len(fields) or not found:
        raise SIFError(_NOT_A_ROW.format(line[0], shown(line[1])))
    # The 66 of "route 66 0.1 0.2" belongs to the word.
    is_phrase = found > dimensions and word[-1].isdigit() and all(b"." in n for n in numbers)
    if found != dimensions and not is_phrase:
        raise SIFError(
            f"Line {line[0]:,} ({shown(fields[0])}) has {counted(found, 'number')} where other "
            f"rows have {dimensions:,}; correct it, or download the file again if it is cut off."
        )
    return [b" ".join(word)], np.array([list(map(float, numbers))])
