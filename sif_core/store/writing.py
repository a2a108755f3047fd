"""Writing a file so that a failure leaves what was there before."""

import errno
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from sif_core.errors import SIFError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only when it is complete."""
    try:
        if path.exists() and not path.is_file():  # renaming over a device or pipe would destroy it
            raise SIFError(f"{path} is not an ordinary file; choose another place.")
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
