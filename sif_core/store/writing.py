"""Writing a file so that a failure leaves what was there before."""

import errno
import re
import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from sif_core.errors import SIFError

_DRAFT = re.compile(r"\.[0-9a-f]{12}\.part")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only when it is complete."""
    try:
        if path.exists() and not path.is_file():  # renaming over a device or pipe would destroy it
            raise SIFError(f"{path} is not an ordinary file; choose another place.")
        target = path.resolve()  # a link stays a link
        _clear_drafts(target.parent)
        with _draft(target.parent) as draft:
            with draft.open("r+b") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
            draft.replace(target)
    except OSError as error:
        reason, full = error.strerror or error, error.errno in (errno.ENOSPC, errno.EDQUOT)
        remedy = "the disk is full, so free some space" if full else "choose another place"
        raise SIFError(f"{path} cannot be written ({reason}); {remedy}.") from error


@contextmanager
def _draft(folder: Path) -> Iterator[Path]:
    """Yield a new hidden file, locked for as long as this process is writing it."""
    while True:
        path = folder / f".{uuid.uuid4().hex[:12]}.part"
        try:
            with path.open("xb") as held:
                if sys.platform == "win32":  # an open file cannot be deleted there, nor renamed
                    held.close()
                else:
                    with suppress(OSError):  # some network file systems have no locks
                        _lock(held, wait=True)
                if path.exists():  # otherwise another writer deleted it before we locked it
                    yield path
                    return
        finally:
            path.unlink(missing_ok=True)


def _clear_drafts(folder: Path) -> None:
    """Delete what killed writers left behind: the drafts that nobody has locked."""
    for path in folder.glob(".*.part"):
        with suppress(OSError):
            if _DRAFT.fullmatch(path.name) and path.is_file():
                with path.open("rb") as file:
                    _lock(file, wait=False)
                    if sys.platform == "win32":
                        file.close()
                    path.unlink()


def _lock(file: BinaryIO, wait: bool) -> None:
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
