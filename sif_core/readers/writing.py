"""Writing a file so that a failure leaves what was there before."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from sif_core.method.errors import SIFError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole."""
    draft = path.parent / f".{path.name}.{uuid.uuid4().hex[:8]}.part"
    try:
        try:
            with draft.open("wb") as file:
                yield file
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        reason = error.strerror or error
        raise SIFError(f"{path} cannot be written ({reason}); choose another place.") from error
