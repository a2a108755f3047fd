"""Word vectors from a file or a spaCy folder, streamed, in whichever format the content shows."""

from collections import Counter
from collections.abc import Generator
from contextlib import closing
from itertools import chain
from pathlib import Path

import numpy as np

from sif_core.errors import SIFError
from sif_core.method.vectors import WordVectors
from sif_core.progress import Progress
from sif_core.readers.bounds import MAX_UPLOAD_ROWS
from sif_core.readers.text import shown, wide_encoding
from sif_core.readers.unpack import File, Log, Readable
from sif_core.readers.vectors.binary import is_binary, read_binary
from sif_core.readers.vectors.blocks import FORMATS, Block, RawBlock, check_limit
from sif_core.readers.vectors.spacy_folder import read_pipeline
from sif_core.readers.vectors.text import as_utf8, read_text
from sif_core.wording import counted

_INVALID = "Skipped {rows} whose word is not valid UTF-8, such as {example}."
_BLANK = "Skipped {rows} without a word."
_REPEATED = "Skipped {rows} whose word is repeated, such as {example}; its first row is kept."
_SPACED = "Kept {rows} whose word holds a space, such as {example}."


def read_vectors(
    source: Readable,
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
    source: Readable,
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
    seen: set[str] = set()
    counts: Counter[str] = Counter()
    examples: dict[str, str] = {}
    try:
        with closing(_raw_blocks(File(source, "The file", max_bytes, log), not limit)) as blocks:
            for keys, rows in blocks:
                kept: dict[str, int] = {}
                for index, key in enumerate(keys):
                    word, note = _decode(key, seen)
                    if note:
                        counts[note] += 1
                        examples.setdefault(note, shown(key))
                    if word:
                        kept[word] = index
                        seen.add(word)
                    if len(seen) == limit:
                        break
                if max_bytes and len(seen) + counts.total() > MAX_UPLOAD_ROWS:
                    raise SIFError(f"The file has over {MAX_UPLOAD_ROWS:,} rows; read fewer.")
                if kept:
                    yield list(kept), rows[list(kept.values())].astype("<f4", copy=False)
                if progress:
                    progress(min(1.0, max(log.fraction, len(seen) / limit if limit else 0)))
                if len(seen) == limit:
                    break
        notes = [n.format(rows=counted(counts[n], "row"), example=examples[n]) for n in counts]
        if not seen:
            raise SIFError(" ".join([*notes, f"There are no vectors; give {FORMATS}."]))
    except SIFError as error:
        raise SIFError(f"{name!r}: {error}" if name else str(error)) from error.__cause__
    log.notes += notes


def _raw_blocks(file: File, whole: bool) -> Generator[RawBlock]:
    if isinstance(file.source, Path) and file.source.is_dir():
        yield from read_pipeline(file.source, file.log)
        return
    with closing(file.chunks(whole=whole)) as rest:
        head = next(rest, b"")
        file.refuse_other_kinds(head, f"give {FORMATS}")
        chunks = chain([head], rest)
        if is_binary(head):
            yield from read_binary(chunks, file.log)
        else:
            encoding = wide_encoding(head)
            yield from read_text(as_utf8(chunks, encoding) if encoding else chunks, file.log)


def _decode(key: bytes, seen: set[str]) -> tuple[str, str]:
    """Return the word, or "" if its row is to be skipped, and the note that applies, if any."""
    try:
        word = key.decode()
    except UnicodeDecodeError:
        return "", _INVALID
    if not key.strip() or word in seen:
        return "", _REPEATED if key.strip() else _BLANK
    return word, _SPACED if " " in word else ""
