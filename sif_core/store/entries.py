"""One library entry on disk: a folder of three files.

entry.json   the format's version, and the vectors' shape, fingerprint, source and language
words.json   the words, as a JSON list
matrix.f32   the rows as little-endian float32, without a header, so that it can be memory-mapped

A fourth, `checked`, may hold the files' timestamps from when they last matched the fingerprint.
"""

import hashlib
import json
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sif_core.base.errors import SIFError
from sif_core.method.vectors import WordVectors
from sif_core.readers.vectors.blocks import Block
from sif_core.store.migrations import upgrade_entry

VERSION = 1
ALWAYS_CHECKED_BYTES = 16 * 1024**2  # a larger entry is hashed only after its files have changed

_FIELDS = {"words": int, "dimensions": int, "source": str, "fingerprint": str}


@dataclass(frozen=True)
class Entry:
    """Word vectors in the library: `words` is their number, and `bytes` its size on disk."""

    name: str
    words: int
    dimensions: int
    source: str
    fingerprint: str
    bytes: int
    language: str | None = None


def write(
    folder: Path, blocks: Iterable[Block], source: str, language: Callable[[], str | None]
) -> None:
    """Fill an empty folder, one block of rows at a time. `language` is called after the last."""
    words: list[str] = []
    with (folder / "matrix.f32").open("wb") as matrix:
        for part, rows in blocks:
            words += part
            matrix.write(rows.tobytes())
        dimensions = matrix.tell() // (4 * len(words))
        matrix.flush()
        os.fsync(matrix.fileno())
    facts = {"words": len(words), "dimensions": dimensions, "source": source}
    facts |= {"fingerprint": _fingerprint(folder, words), "language": language()}
    _write_json(folder / "words.json", words)
    _write_json(folder / "entry.json", {"version": VERSION, **facts})
    (folder / "checked").write_text(_timestamps(folder))


def describe(folder: Path) -> Entry:
    """The entry's facts, without reading its words or rows."""
    try:
        stored = upgrade_entry(json.loads((folder / "entry.json").read_bytes()))
        newer = stored["version"] > VERSION
        if not newer:
            facts = {field: stored[field] for field in _FIELDS}
            sizes = [(folder / file).stat().st_size for file in ("matrix.f32", "words.json")]
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise _damaged(folder) from error
    if newer:
        raise SIFError(
            f"The vectors {folder.name!r} were stored by a newer SIF Explorer; "
            "upgrade it, or remove them and add them again."
        )
    if not all(type(facts[field]) is kind for field, kind in _FIELDS.items()):
        raise _damaged(folder)
    language = stored["language"]
    facts["language"] = language if isinstance(language, str) else None
    entry = Entry(folder.name, bytes=sum(sizes), **facts)
    if min(entry.words, entry.dimensions) < 1 or sizes[0] != 4 * entry.words * entry.dimensions:
        raise _damaged(folder)
    return entry


def read(folder: Path) -> WordVectors:
    entry = describe(folder)
    try:
        words = json.loads((folder / "words.json").read_bytes())
        matrix = np.memmap(folder / "matrix.f32", "<f4", "r", shape=(entry.words, entry.dimensions))
    except (OSError, ValueError) as error:
        raise _damaged(folder) from error
    if not isinstance(words, list) or len(words) != entry.words or set(map(type, words)) != {str}:
        raise _damaged(folder)
    _verify(folder, entry, words)
    return WordVectors.from_trusted(words, np.asarray(matrix), entry.fingerprint, entry.language)


def _verify(folder: Path, entry: Entry, words: list[str]) -> None:
    """Refuse an entry whose words or numbers are not those that were stored."""
    timestamps, record = _timestamps(folder), folder / "checked"
    with suppress(OSError):
        if entry.bytes > ALWAYS_CHECKED_BYTES and record.read_bytes() == timestamps.encode():
            return
    if _fingerprint(folder, words) != entry.fingerprint:
        raise _damaged(folder)
    if entry.bytes > ALWAYS_CHECKED_BYTES:
        with suppress(OSError):  # a read-only library is hashed each time
            record.unlink(missing_ok=True)
            record.write_text(timestamps)


def _timestamps(folder: Path) -> str:
    stats = [(folder / name).stat() for name in ("matrix.f32", "words.json")]
    return " ".join(f"{stat.st_mtime_ns} {stat.st_ctime_ns}" for stat in stats)


def _fingerprint(folder: Path, words: list[str]) -> str:
    """WordVectors.fingerprint, without mapping the whole matrix into memory."""
    digest = hashlib.sha256("\0".join(words).encode(errors="surrogatepass"))
    with (folder / "matrix.f32").open("rb") as matrix:
        return hashlib.file_digest(matrix, lambda: digest).hexdigest()


def _write_json(path: Path, content: object) -> None:
    with path.open("wb") as file:
        file.write(json.dumps(content).encode() + b"\n")
        file.flush()
        os.fsync(file.fileno())


def _damaged(folder: Path) -> SIFError:
    return SIFError(
        f"The vectors {folder.name!r} in the library are damaged; "
        f"run 'sif-explorer vectors remove {folder.name}' and add them again."
    )
