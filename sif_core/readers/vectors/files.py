"""Word vectors from a file or a spaCy folder, streamed, in whichever format the content shows."""

import codecs
import re
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from sif_core.base.errors import SIFError
from sif_core.base.progress import Progress
from sif_core.base.wording import counted
from sif_core.method.vectors import WordVectors, check_limit
from sif_core.readers.bounds import UNLIMITED, Limits
from sif_core.readers.text import check_encoding, detect_encoding, shown
from sif_core.readers.unpack import File, Log, Readable, left_in_zip
from sif_core.readers.vectors.binary import first_words, is_binary, read_binary
from sif_core.readers.vectors.blocks import FORMATS, Block, RawBlock
from sif_core.readers.vectors.spacy_folder import read_pipeline
from sif_core.readers.vectors.text import read_text

_BYTES_PER_WORD = 250  # the string, and its place in the lookup tables
_FASTTEXT_NAME = re.compile(r"\b(?:cc|wiki)\.([a-z]{2,3})\.(?:\d+\.|align\.)?(?:vec|bin)\b")
_INVALID = "Skipped {0} whose word is not valid {2}, such as {1}."
_BLANK = "Skipped {0} without a word."
_REPEATED = "Skipped {0} whose word is repeated, such as {1}; its first row is kept."
_SPACED = "Kept {0} whose word holds a space, such as {1}."


def read_vectors(
    source: Readable, name: str | None = None, log: Log | None = None, **options: Any
) -> tuple[WordVectors, list[str]]:
    """Return a source's words, and notes on what was assumed. `options` are `stream_vectors`'s."""
    log, limits = log or Log(), options.get("limits", UNLIMITED)
    words: list[str] = []
    numbers = bytearray()  # grows in place, where joining blocks would need the matrix twice
    for part, rows in stream_vectors(source, name, log, **options):
        limits.reserve_memory(len(numbers) + rows.nbytes + _BYTES_PER_WORD * len(words))
        words += part
        numbers += rows.tobytes()
    matrix = np.frombuffer(numbers, dtype="<f4").reshape(len(words), -1)
    return WordVectors.from_trusted(words, matrix, language=log.language), log.notes


def stream_vectors(
    source: Readable,
    name: str | None,
    log: Log,
    *,
    limit: int | None = None,
    progress: Progress | None = None,
    encoding: str | None = None,
    limits: Limits = UNLIMITED,
) -> Generator[Block]:
    """Yield the first `limit` distinct words with their rows. Errors call the source `name`."""
    check_limit(limit)
    name = name or (source.name if isinstance(source, Path) else None)
    file = File(source, "The file", limits, log)
    seen: set[str] = set()
    counts: Counter[str] = Counter()
    examples: dict[str, str] = {}
    try:
        with closing(_raw_blocks(file, encoding and check_encoding(encoding), not limit)) as blocks:
            for keys, rows in blocks:
                kept: dict[str, int] = {}
                for index, key in enumerate(keys):
                    word, note = _decode(key, seen, log.encoding)
                    if note:
                        counts[note] += 1
                        examples.setdefault(note, shown(key))
                    if word:
                        kept[word] = index
                        seen.add(word)
                    if len(seen) == limit:
                        break
                file.check_rows(len(seen) + counts.total())
                if kept:
                    yield list(kept), _as_float32(rows[list(kept.values())], list(kept))
                if progress:
                    progress(min(1.0, max(log.fraction, len(seen) / limit if limit else 0)))
                if len(seen) == limit:
                    break
        codec = log.encoding.upper()
        notes = [
            note.format(counted(counts[note], "row"), examples[note], codec) for note in counts
        ]
        if not seen:
            raise SIFError(" ".join([*notes, f"There are no vectors; give {FORMATS}."]))
    except SIFError as error:
        raise SIFError(f"{name!r}: {error}" if name else str(error)) from error.__cause__
    log.notes += [left_in_zip(file.name, file.others), *notes] if file.others else notes
    if named := _FASTTEXT_NAME.search(f"{file.name} {name}"):
        log.language = named[1]


def _raw_blocks(file: File, encoding: str | None, whole: bool) -> Generator[RawBlock]:
    if isinstance(file.source, Path) and file.source.is_dir():
        yield from read_pipeline(file.source, file.log, capped=not whole)
        return
    start = file.head()
    with closing(file.chunks(whole=whole)) as rest:
        head = next(rest, b"")
        file.refuse_other_formats(head, f"give {FORMATS}")
        chunks: Iterator[bytes] = chain([head], rest)
        binary = is_binary(head)
        sample = start if b"\0" in start and not binary else _sample_words(head, binary)
        encoding = encoding or detect_encoding(sample, file.log) or "utf-8"
        if encoding.startswith(("utf-16", "utf-32")):  # the parser needs a byte for each digit
            chunks = (text.encode() for text in codecs.iterdecode(chunks, encoding, "replace"))
        else:
            file.log.encoding = encoding.removesuffix("-sig")
        yield from (read_binary if binary else read_text)(chunks, file.log)


def _sample_words(head: bytes, binary: bool) -> bytes:
    """Return the first short words that are not ASCII. word2vec cuts long ones mid-character."""
    words = first_words(head) if binary else re.findall(rb"(?m)^[^ \t\r\n]+(?=[ \t])", head)
    return b"\n".join([word for word in words if len(word) < 50 and not word.isascii()][:100])


def _as_float32(rows: np.ndarray, words: list[str]) -> np.ndarray:
    with np.errstate(over="ignore"):
        rows = rows.astype("<f4", copy=False)
    if not (finite := np.isfinite(rows).all(axis=1)).all():
        word = shown(words[finite.argmin()])
        raise SIFError(
            f"The row of {word} holds NaN, infinity or too large a number; correct it.",
        )
    return rows


def _decode(key: bytes, seen: set[str], encoding: str) -> tuple[str, str]:
    """Return the word, or "" if its row is to be skipped, and the note that applies, if any."""
    try:
        word = key.decode(encoding)
    except UnicodeDecodeError:
        return "", _INVALID
    if not key.strip() or word in seen:
        return "", _REPEATED if key.strip() else _BLANK
    return word, _SPACED if " " in word else ""
