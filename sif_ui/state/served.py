"""The files that visitors download. The server holds each one briefly, within its budget."""

import hashlib
import io
import mimetypes
import threading
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from typing import IO

from sif_ui import runtime
from sif_ui.state import budget
from sif_ui.state.visitor import Visitor

SECONDS = 20  # A browser asks for the file at once, and a transfer that has begun is not cut off.

Write = Callable[[IO[bytes]], object]


@dataclass(eq=False)
class _File:
    owner: str
    name: str
    data: bytes


_files: set[_File] = set()


def owner_of(me: Visitor) -> str:
    """A name for the tab that may be sent with its files, since it does not reveal the token."""
    return hashlib.sha256(me.token.encode()).hexdigest()[:16]


def type_of(owner: str, name: str) -> str:
    """Streamlit names a large file by its type and some samples, so each tab has its own type."""
    return f"{mimetypes.guess_type(name)[0] or 'application/octet-stream'}; tab={owner}"


def make(owner: str, name: str, write: Write, size: int) -> bytes:
    """Return a file's content, or refuse it if its expected `size` does not fit the budget."""
    # Streamlit knows a large file by samples of it, so it could serve the earlier one again.
    _drop(lambda file: (file.owner, file.name) == (owner, name))
    with budget.reserve(size, name):
        write(stream := io.BytesIO())
        made = _File(owner, name, stream.getvalue())
    budget.count(made, len(made.data))
    _files.add(made)
    runtime.keep_serving(made.data, name, type_of(owner, name))
    alive = weakref.ref(made)
    timer = threading.Timer(SECONDS, _drop, [lambda file: file is alive()])
    timer.daemon = True
    timer.start()
    return made.data


def drop_all_of(me: Visitor) -> None:
    _drop(lambda file: file.owner == owner_of(me))


def _drop(is_meant: Callable[[_File], bool]) -> None:
    dropped = set(filter(is_meant, _files.copy()))
    _files.difference_update(dropped)
    for file in dropped:
        runtime.stop_serving(file.data)
