"""Writing a file so that nothing is lost: not by a failure, and not by a wrong name."""

import errno
import re
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from sif_core.base.errors import SIFError

FIT = ".sif"
_FIT_START = re.compile(rb"PK\x03\x04(?s:.{26})record\.npy")
_WINDOW = (
    2**22
)  # bytes: enough for a table's first row, and for the columns at a Parquet file's end


def check_target(path: Path, kind: str, inputs: Iterable[Path] = ()) -> None:
    """Refuse to replace an input, or a file of another kind. `kind` is the usual suffix."""
    if not path.exists():
        if not path.parent.is_dir():
            raise SIFError(f"{path} cannot be written; there is no folder {path.parent}.")
        return
    if not path.is_file():  # renaming over a device or pipe would destroy it
        raise SIFError(f"{path} is not an ordinary file; choose another place.")
    if any(each.exists() and each.samefile(path) for each in inputs):
        raise SIFError(f"{path} is an input, and would be lost; write to another name.")
    if other := _other_kind(path, kind):
        raise SIFError(
            f"{path} is {other}, and would be lost; write to another name, or delete it."
        )


def _other_kind(path: Path, kind: str) -> str | None:
    """A fit may have any name, and a table may hold anything, so their contents must tell."""
    with path.open("rb") as file:
        start = file.read(_WINDOW)
        file.seek(max(0, path.stat().st_size - _WINDOW))
        end = file.read()
    if kind == FIT:
        is_fit = path.suffix == FIT or _FIT_START.match(start)
        return "not a saved fit" if start and not is_fit else None
    header, *rows = start.splitlines() or [b""]
    is_other = {".csv": rows and b'"sif0"' not in header, ".parquet": b"sif0" not in end and end}
    return "not a table of embeddings from here" if is_other.get(kind) else None


@contextmanager
def replacing(path: Path, kind: str = "") -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only when it is complete."""
    try:
        check_target(path, kind)
        target = path.resolve()  # a link stays a link
        draft = target.with_name(f".{uuid.uuid4().hex[:12]}.part")
        try:
            with draft.open("x+b") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        reason, full = error.strerror or error, error.errno in (errno.ENOSPC, errno.EDQUOT)
        remedy = "the disk is full, so free some space" if full else "choose another place"
        raise SIFError(f"{path} cannot be written ({reason}); {remedy}.") from error
