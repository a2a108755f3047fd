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

from sif_core.errors import SIFError
from sif_core.readers.text import shown
from sif_core.readers.unpack import Log
from sif_core.readers.vectors.blocks import FORMATS, HEADER, RawBlock, check_row_count, check_width

MAX_LINE_BYTES = 1024**2
SAMPLE_LINES = 20

Line = tuple[int, bytes]  # with its number in the file

_NUMBER = re.compile(rb"[-+]?((\d++(\.\d*+)?|\.\d++)(e[-+]?\d++)?|nan|inf(inity)?)", re.IGNORECASE)


def read_text(chunks: Iterator[bytes], log: Log) -> Iterator[RawBlock]:
    batches = _batches(chunks)
    first: list[Line] = []
    while len(first) <= SAMPLE_LINES and (batch := next(batches, None)):
        first += batch
    header = HEADER.fullmatch(first[0][1]) if first else None
    first = first[1:] if header else first
    if not first:
        return
    _check_words(first[:SAMPLE_LINES])
    dimensions = _dimensions(first[:SAMPLE_LINES], int(header[2]) if header else None, log)
    count = 0
    for batch in chain([first], batches):
        count += len(batch)
        if block := _parse_regular(batch, dimensions):
            yield block
        else:
            yield from (_parse_line(line, dimensions) for line in batch)
    if header:
        check_row_count(int(header[1]), count, log)


def as_utf8(chunks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
    """Text in another encoding as UTF-8. A broken character stays broken, to be skipped later."""
    try:
        for text in codecs.iterdecode(chunks, encoding, "surrogatepass"):
            yield text.encode(errors="surrogatepass")
    except UnicodeError as error:
        raise SIFError(
            f"The file starts as {encoding.upper()} text but is cut off or damaged; "
            "save it again as UTF-8."
        ) from error


def _batches(chunks: Iterator[bytes]) -> Iterator[list[Line]]:
    """The lines that are not blank, a chunk's worth at a time, with spaces for tabs."""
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
        _check_length((start, rest))


def _check_length(line: Line) -> None:
    if len(line[1]) > MAX_LINE_BYTES:
        raise SIFError(f"Line {line[0]:,} is over 1 MB long, so it is no vector; give {FORMATS}.")


def _fields(line: Line) -> list[bytes]:
    _check_length(line)
    return [field for field in line[1].split(b" ") if field]


def _count_numbers(fields: list[bytes]) -> int:
    """How many fields at the end are numbers. The first field is the word, whatever it is."""
    return sum(1 for _ in takewhile(_NUMBER.fullmatch, reversed(fields[1:])))


def _check_words(sample: list[Line]) -> None:
    """Refuse the two layouts that would load, but as words that no sentence holds."""
    words = [_fields(line)[0] for line in sample]
    if len(words) < 2:
        return
    if all(b"." in word and _NUMBER.fullmatch(word) for word in words):
        raise SIFError("The rows have numbers but no words; start each line with its word.")
    if all(re.fullmatch(rb'".+"', word) for word in words):
        raise SIFError("Every word is in quotation marks; save the file without quoting.")


def _dimensions(sample: list[Line], declared: int | None, log: Log) -> int:
    """The header's width if a row bears it out, or else the commonest among the first rows."""
    widths = Counter(filter(None, (_count_numbers(_fields(line)) for line in sample)))
    if not widths:
        raise _not_a_row(sample[0])
    dimensions = declared if declared and declared in widths else widths.most_common(1)[0][0]
    check_width(dimensions)
    if dimensions == 1 and declared != 1:
        for line in sample:
            if b" " in _parse_line(line, max(widths))[0][0]:
                raise _not_a_row(line)
        raise SIFError(f"Each word has one number, as in a file of counts; give {FORMATS}.")
    if declared not in (None, dimensions):
        log.notes.append(f"The header says {declared:,} dimensions; the rows have {dimensions:,}.")
    return dimensions


def _parse_regular(batch: list[Line], dimensions: int) -> RawBlock | None:
    """The batch, if each line is a word and d finite numbers, a single space apart."""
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
    with np.errstate(over="ignore"):
        rows = np.concatenate([part.to_tensor().to_numpy() for part in parts], dtype=np.float32)
    return (table["0"].to_pylist(), rows) if np.isfinite(rows).all() else None


def _parse_line(line: Line, dimensions: int) -> RawBlock:
    """One row. The last d fields are the numbers, so a word may hold spaces."""
    fields = _fields(line)
    if line[1].startswith(b" ") and len(fields) == dimensions and _NUMBER.fullmatch(fields[0]):
        fields.insert(0, b"")  # the word is itself a space
    found = _count_numbers(fields)
    if found < dimensions < len(fields) or not found:
        raise _not_a_row(line, dimensions)
    where = f"Line {line[0]:,} ({shown(fields[0])})"
    if found < dimensions:
        raise SIFError(
            f"{where} has {found:,} of the {dimensions:,} numbers that other rows have; "
            "mend or delete it, or download the file again if it is cut off."
        )
    if found > dimensions and not _ends_a_phrase(fields, dimensions):
        raise SIFError(
            f"{where} has {found:,} numbers where other rows have {dimensions:,}; "
            "mend or delete it."
        )
    with np.errstate(over="ignore"):
        row = np.array([[float(field) for field in fields[-dimensions:]]], dtype=np.float32)
    if not np.isfinite(row).all():
        raise SIFError(
            f"{where} holds NaN, infinity or a number too large for float32; mend or delete it."
        )
    return [b" ".join(fields[:-dimensions])], row


def _ends_a_phrase(fields: list[bytes], dimensions: int) -> bool:
    """True for the 66 of "route 66 0.1 0.2": digits alone, before numbers with decimals."""
    return fields[-dimensions - 1].isdigit() and all(
        b"." in field for field in fields[-dimensions:]
    )


def _not_a_row(line: Line, dimensions: int | None = None) -> SIFError:
    number, text = line
    if b"\0" in text:
        return SIFError(f"Line {number:,} holds binary data of an unknown kind; give {FORMATS}.")
    if re.match(rb'\s*(\[\s*)?(\{\s*)("[^"]*"\s*:|$)', text):
        return SIFError(f"This is JSON; give {FORMATS}.")
    if re.search(rb" [-+]?\d+,\d+( |$)", text):
        remedy = "write decimals with a point, not a comma"
    elif re.search(rb'[,;] ?"?[-+]?\.?\d', text):
        remedy = "separate the fields with spaces or tabs, not commas or semicolons"
    elif dimensions:
        wrong = next((f for f in reversed(_fields(line)) if not _NUMBER.fullmatch(f)), text)
        remedy = f"{shown(wrong)} is not a number, so mend or delete the line"
    else:
        remedy = f"give {FORMATS}"
    return SIFError(f"Line {number:,} ({shown(text)}) is not a word and its numbers; {remedy}.")
