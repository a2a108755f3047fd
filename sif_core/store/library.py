"""The user's library of word vectors, converted once and then memory-mapped.

An entry is built in a hidden folder and renamed into place, so it is either whole or absent.
The file readers are imported only when needed, because every page lists the library.
"""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from sif_core.base.errors import SIFError
from sif_core.base.progress import Progress
from sif_core.method.vectors import WordVectors
from sif_core.readers.unpack import Log
from sif_core.store import entries as entry_files
from sif_core.store.entries import Entry
from sif_core.store.home import home

_NAME = re.compile(r"\w([\w.-]{0,48}\w)?")
# Our own two codes, and the names of Windows devices, which cannot name a folder.
_RESERVED = re.compile(r"builtin|upload|(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def entries() -> list[Entry]:
    """The entries that can be opened, by name. `problems` describes the others."""
    return [found for found in _describe_all() if isinstance(found, Entry)]


def problems() -> list[str]:
    """A sentence for each entry that is damaged, or stored by a newer release."""
    return [str(found) for found in _describe_all() if isinstance(found, SIFError)]


def find(name: str) -> Entry | None:
    return entry_files.describe(_folder() / name) if name in _names() else None


def open_entry(name: str) -> WordVectors:
    """An entry's vectors. The name is never taken for a path, so a visitor may choose it."""
    return entry_files.read(_entry_folder(name))


def add(
    path: str | os.PathLike[str], name: str | None = None, **options: Any
) -> tuple[Entry, list[str]]:
    """Convert a file or a spaCy folder into an entry. The options are those of `store`."""
    source = existing_path(path)
    if source is None:
        raise SIFError(f"There is no file or folder {os.fspath(path)!r}; check the path.")
    name = _name_after(source) if name is None else name
    with locked(name):
        return store(name, source, source.name, **options)


def remove(name: str) -> None:
    folder = _entry_folder(name)
    with locked(name):
        # Renamed first, so that an interrupted removal leaves no partial entry.
        removed = folder.rename(_drafts() / name)
        shutil.rmtree(removed, ignore_errors=True)


@contextmanager
def locked(name: str) -> Iterator[None]:
    """Wait until no other thread or process is changing this entry."""
    from filelock import FileLock

    if not isinstance(name, str) or not _NAME.fullmatch(name):
        raise SIFError(
            f"{name!r} cannot name vectors; use up to 50 letters and digits, with . - _ between."
        )
    if _RESERVED.fullmatch(name):
        raise SIFError(f"The name {name!r} is reserved; choose another.")
    try:
        _drafts().mkdir(parents=True, exist_ok=True)
        _clear_abandoned()
        with FileLock(_drafts() / f".{name}.lock"):
            shutil.rmtree(_drafts() / name, ignore_errors=True)
            yield
    except OSError as error:
        raise SIFError(
            f"The library cannot be changed ({error.strerror or error}); free some disk space, "
            "close programs that use these vectors, or set SIF_HOME to a folder you can write to."
        ) from error


def store(
    name: str,
    source: Path | IO[bytes],
    source_name: str,
    *,
    limit: int | None = None,
    progress: Progress | None = None,
    language: str | None = None,
    encoding: str | None = None,
) -> tuple[Entry, list[str]]:
    """Stream a source into a new entry. Call it inside `locked(name)`."""
    from sif_core.readers.vectors.files import stream_vectors

    if name.casefold() in map(str.casefold, _names()):  # as on Windows and macOS
        raise SIFError(
            f"The library already has {name!r}; choose another name, "
            f"or first run: sif-explorer vectors remove {name}"
        )
    log, draft = Log(), _drafts() / name
    draft.mkdir()
    try:
        blocks = stream_vectors(
            source, source_name, log, limit=limit, progress=progress, encoding=encoding
        )
        with closing(blocks):
            entry_files.write(draft, blocks, source_name, lambda: language or log.language)
        return entry_files.describe(draft.rename(_folder() / name)), log.notes
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _folder() -> Path:
    return home() / "vectors"


def _drafts() -> Path:
    return _folder() / ".unfinished"


def _clear_abandoned() -> None:
    """Delete what killed imports left behind. A running import holds its lock."""
    from filelock import FileLock, Timeout

    for draft in _drafts().glob("[!.]*"):
        with suppress(Timeout), FileLock(_drafts() / f".{draft.name}.lock", timeout=0):
            shutil.rmtree(draft, ignore_errors=True)


def _names() -> list[str]:
    try:
        return sorted(p.name for p in _folder().iterdir() if _NAME.fullmatch(p.name) and p.is_dir())
    except OSError:
        return []


def _describe_all() -> Iterator[Entry | SIFError]:
    for name in _names():
        try:
            yield entry_files.describe(_folder() / name)
        except SIFError as error:
            yield error


def _entry_folder(name: str) -> Path:
    if name not in _names():
        raise unknown_name(name, "is not in the library")
    return _folder() / name


def unknown_name(name: str, complaint: str) -> SIFError:
    return SIFError(
        f"{name!r} {complaint}. The available vectors are: {', '.join(['builtin', *_names()])}. "
        "Add more with: sif-explorer vectors add FILE"
    )


def existing_path(path: str | os.PathLike[str]) -> Path | None:
    """The absolute path, if something is there."""
    with suppress(OSError, RuntimeError, ValueError):
        found = Path(path).expanduser().absolute()
        if path and found.exists():
            return found
    return None


def _name_after(source: Path) -> str:
    stem = re.sub(r"(\.(gz|bz2|zip|txt|vec|bin|tsv))+$", "", source.name, flags=re.IGNORECASE)
    return re.sub(r"[^\w.-]+", "-", stem)[:50].strip(".-") or "vectors"
