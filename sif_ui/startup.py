"""Finding the app's files, starting its server, and making its first page quick."""

import ctypes
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

_PACKAGE = Path(__file__).parent
APP = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent  # wheel or checkout
STATIC = _PACKAGE / "static"
_M_ARENA_MAX = -8  # from glibc's malloc.h


def serve(flags: Sequence[str]) -> None:
    """Run the app under Streamlit, with Streamlit's own flags."""
    _share_one_arena()
    from streamlit.web import cli

    from sif_ui import hosts

    hosts.check_every_request()
    threading.Thread(target=_warm_up, daemon=True).start()
    sys.argv = ["streamlit", "run", str(APP / "app.py"), *flags]
    cli.main(prog_name="streamlit")


def _share_one_arena() -> None:
    """Make all threads allocate from one arena. This must happen before any of them starts.

    Each rerun has its own thread, and each further arena would keep about 30 MB of freed arrays.
    """
    with suppress(OSError, AttributeError):  # only glibc has it
        ctypes.CDLL("libc.so.6").mallopt(_M_ARENA_MAX, 1)


def _warm_up() -> None:
    """Load what the first page needs while the server starts and the browser opens."""
    from sif_core.store.builtin import builtin_vectors
    from sif_core.text.languages import all_frequencies, from_language

    from_language("en", builtin_vectors())
    all_frequencies("en")
