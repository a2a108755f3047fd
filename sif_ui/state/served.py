"""The files that visitors download. The server holds each one briefly, within its budget."""

import hashlib
import io
import mimetypes
import threading
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import IO

from sif_ui import runtime
from sif_ui.state import budget
from sif_ui.state.visitor import Visitor

SECONDS = 20  # A browser asks for the file at once, and a transfer that has begun is not cut off.

Write = Callable[[IO[bytes]], object]


@dataclass(eq=False)
class _Kept:
    """A file, or with no name, the download buttons of one rerun."""

    owner: str
    name: str | None
    release: Callable[[], None]


_kept: set[_Kept] = set()


def owner_of(me: Visitor) -> str:
    """A name for the tab that may be sent with its files, since it does not reveal the token."""
    return hashlib.sha256(me.token.encode()).hexdigest()[:16]


def type_of(owner: str, name: str) -> str:
    """Streamlit names a large file by its type and some samples, so each tab has its own type."""
    return f"{mimetypes.guess_type(name)[0] or 'application/octet-stream'}; tab={owner}"


def make(owner: str, name: str, write: Write, size: int) -> bytes:
    """Return a file's content, or refuse it if its expected `size` does not fit the budget."""
    # Streamlit knows a large file by samples of it, so it could serve the earlier one again.
    _drop(lambda kept: (kept.owner, kept.name) == (owner, name))
    with budget.reserve(size, name):
        write(stream := io.BytesIO())
        data = stream.getvalue()
    made = _Kept(owner, name, partial(runtime.stop_serving, data))
    budget.count(made, len(data))
    runtime.keep_serving(data, name, type_of(owner, name))
    _keep(made)
    return data


def keep_buttons(me: Visitor) -> None:
    """Answer a click on a download button of this rerun, even if later reruns overtake it."""
    _keep(_Kept(owner_of(me), None, runtime.keep_download_buttons()))


def drop_all_of(me: Visitor) -> None:
    _drop(lambda kept: kept.owner == owner_of(me))


def _keep(new: _Kept) -> None:
    _kept.add(new)
    alive = weakref.ref(new)
    timer = threading.Timer(SECONDS, _drop, [lambda kept: kept is alive()])
    timer.daemon = True
    timer.start()


def _drop(is_meant: Callable[[_Kept], bool]) -> None:
    dropped = set(filter(is_meant, _kept.copy()))
    _kept.difference_update(dropped)
    for kept in dropped:
        kept.release()
