"""Word vectors from a file or a spaCy folder, streamed, in whichever format the content shows."""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, nullcontext
from itertools import chain
from pathlib import Path
from typing import IO

import numpy as np

from sif_core.errors import SIFError
from sif_core.method.vectors import WordVectors
from sif_core.progress import Progress
from sif_core.readers.bounds import MAX_UPLOAD_ROWS
from sif_core.readers.vectors.binary import read_binary
from sif_core.readers.vectors.blocks import FORMATS, Block, Log, RawBlock, check_limit, quoted
from sif_core.readers.vectors.kinds import is_word2vec_binary, refuse_wrong_kind, wide_encoding
from sif_core.readers.vectors.spacy_folder import read_pipeline
from sif_core.readers.vectors.text import as_utf8, read_text
from sif_core.readers.vectors.unpack import unpack


def read_vectors(
    source: Path | IO[bytes],
    name: str | None = None,
    *,
    limit: int | None = None,
    progress: Progress | None = None,
    max_bytes: int | None = None,
) -> tuple[WordVectors, list[str]]:
    """The first `limit` words of a source, and notes on whatever was skipped or assumed.

    `name` is what errors call the source. `max_bytes` bounds an upload's unpacked size.
    """
    log = Log()
    words: list[str] = []
    numbers = bytearray()  # grows in place, where joining blocks would need the matrix twice
    blocks = stream_vectors(source, name, log, limit=limit, progress=progress, max_bytes=max_bytes)
    for part, rows in blocks:
        words += part
        numbers += rows.tobytes()
    matrix = np.frombuffer(numbers, dtype="<f4").reshape(len(words), -1)
    return WordVectors.checked(words, matrix), log.notes


def stream_vectors(
    source: Path | IO[bytes],
    name: str | None,
    log: Log,
    *,
    limit: int | None = None,
    progress: Progress | None = None,
    max_bytes: int | None = None,
) -> Generator[Block]:
    """At least one block of distinct words with finite rows; the notes go to `log`."""
    check_limit(limit)
    name = name or (source.name if isinstance(source, Path) else None)
    sieve = _Sieve(limit)
    try:
        with closing(_raw_blocks(source, log, max_bytes, whole=limit is None)) as blocks:
            for words, rows in (sieve.sift(block) for block in _bounded(blocks, max_bytes)):
                if words:
                    yield words, rows
                if progress:
                    progress(min(1.0, max(log.fraction, len(sieve.kept) / limit if limit else 0)))
                if len(sieve.kept) == limit:
                    break
        if not sieve.kept:
            raise SIFError(" ".join([*sieve.notes(), f"There are no vectors; give {FORMATS}."]))
    except SIFError as error:
        raise SIFError(f"{name!r}: {error}" if name else str(error)) from error.__cause__
    log.notes += sieve.notes()


def _raw_blocks(
    source: Path | IO[bytes], log: Log, max_bytes: int | None, whole: bool
) -> Generator[RawBlock]:
    try:
        if isinstance(source, Path) and source.is_dir():
            yield from read_pipeline(source, log)
            return
        with (
            source.open("rb") if isinstance(source, Path) else nullcontext(source) as file,
            closing(unpack(file, log, max_bytes, whole)) as chunks,
        ):
            yield from _parse(chunks, log)
    except OSError as error:
        raise SIFError(
            f"The file cannot be read ({error.strerror or error}); check its path and permissions."
        ) from error


def _parse(chunks: Iterator[bytes], log: Log) -> Iterator[RawBlock]:
    head = next(chunks, b"")
    refuse_wrong_kind(head)
    chunks = chain([head], chunks)
    if encoding := wide_encoding(head):
        return read_text(as_utf8(chunks, encoding), log)
    return read_binary(chunks, log) if is_word2vec_binary(head) else read_text(chunks, log)


def _bounded(blocks: Iterable[RawBlock], max_bytes: int | None) -> Iterator[RawBlock]:
    count = 0
    for block in blocks:
        yield block
        count += len(block[0])
        if max_bytes is not None and count > MAX_UPLOAD_ROWS:
            raise SIFError(
                f"The file has over {MAX_UPLOAD_ROWS:,} rows; read fewer, "
                "or add it to the library with: sif-explorer vectors add FILE"
            )


class _Sieve:
    """Keeps each usable word's first row, up to a limit, and counts whatever is worth a note."""

    _INVALID = "Skipped {count} whose word is not valid UTF-8, such as {example}."
    _BLANK = "Skipped {count} without a word."
    _REPEATED = "Skipped {count} whose word is repeated, such as {example}; its first row is kept."
    _SPACED = "Kept {count} whose word holds a space, such as {example}."

    def __init__(self, limit: int | None) -> None:
        self.limit = limit
        self.kept: set[str] = set()
        self._counts: Counter[str] = Counter()
        self._examples: dict[str, bytes] = {}

    def sift(self, block: RawBlock) -> Block:
        words, chosen = [], []
        for index, raw in enumerate(block[0]):
            if len(self.kept) == self.limit:
                break
            if word := self._admit(raw):
                words.append(word)
                chosen.append(index)
        return words, block[1][chosen].astype("<f4", copy=False)

    def notes(self) -> list[str]:
        return [
            note.format(
                count="1 row" if count == 1 else f"{count:,} rows",
                example=quoted(self._examples[note]),
            )
            for note, count in self._counts.items()
        ]

    def _admit(self, raw: bytes) -> str | None:
        try:
            word = raw.decode()
        except UnicodeDecodeError:
            self._count(self._INVALID, raw)
            return None
        if not raw.strip() or word in self.kept:
            self._count(self._REPEATED if raw.strip() else self._BLANK, raw)
            return None
        if " " in word:
            self._count(self._SPACED, raw)
        self.kept.add(word)
        return word

    def _count(self, note: str, example: bytes) -> None:
        self._counts[note] += 1
        self._examples.setdefault(note, example)
