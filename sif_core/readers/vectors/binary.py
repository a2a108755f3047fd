"""word2vec's binary format: a line `V d`, then each word, a space and d little-endian float32."""

import re
from collections.abc import Iterator
from itertools import chain

import numpy as np

from sif_core.base.errors import SIFError
from sif_core.readers.unpack import Log
from sif_core.readers.vectors.blocks import HEADER, RawBlock, check_row_count, check_width

MAX_WORD_BYTES = 64 * 1024


def is_binary(head: bytes) -> bool:
    """Return whether a header is followed by neither rows of numbers nor any other text."""
    if not (header := HEADER.match(head)) or not int(header[2]):
        return False
    body = head[header.end() :][: 4 * MAX_WORD_BYTES]  # two of the widest rows
    numbers = min(int(header[2]), 2)
    for fields in map(bytes.split, body.split(b"\n", 3)[:3]):
        if len(fields) > numbers and re.fullmatch(rb"[-+.,\deE]+", b"".join(fields[-numbers:])):
            return False
    return bool(re.search(r"[\x00-\x08\x0e-\x19\x1c-\x1f\ufffd]", body.decode(errors="replace")))


def first_words(head: bytes) -> list[bytes]:
    header, _, body = head.lstrip().partition(b"\n")
    return _split_rows(body, int(header.split()[1]))[0]


def read_binary(chunks: Iterator[bytes], log: Log) -> Iterator[RawBlock]:
    header, _, body = next(chunks).lstrip().partition(b"\n")
    promised, dimensions = map(int, header.split())
    check_width(dimensions)
    done, rest = 0, b""
    for chunk in chain([body], chunks):
        words, rows, rest = _split_rows(rest + chunk, dimensions)
        yield words, rows
        done += len(words)
        if len(rest) > MAX_WORD_BYTES + 4 * dimensions:
            break
    if rest.strip():
        raise SIFError(
            f"Row {done + 1:,} is not a word and {dimensions} binary numbers: the file is cut off "
            "or damaged, or its header is wrong; download or save it again."
        )
    check_row_count(promised, done, log)


def _split_rows(data: bytes, dimensions: int) -> tuple[list[bytes], np.ndarray, bytes]:
    """The whole rows at the start of the data, and what is left."""
    words, vectors, start = [], [], 0
    while (space := data.find(b" ", start, start + MAX_WORD_BYTES)) >= 0:
        word, end = data[start:space].lstrip(b"\n"), space + 1 + 4 * dimensions
        # These bytes in a word mean that numbers are being taken for letters.
        if end > len(data) or b"\0" in word or b"\n" in word:
            break
        words.append(word)
        vectors.append(data[space + 1 : end])
        start = end
    return words, np.frombuffer(b"".join(vectors), "<f4").reshape(-1, dimensions), data[start:]
