"""Finding the app's files, starting its server, and making its first page quick."""

import sys
import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent
APP = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent  # wheel or checkout
STATIC = _PACKAGE / "static"


def serve(flags: Sequence[str]) -> None:
    """Run the app under Streamlit, with Streamlit's own flags."""
    from streamlit.web import cli

    threading.Thread(target=_warm_up, daemon=True).start()
    sys.argv = ["streamlit", "run", str(APP / "app.py"), *flags]
    cli.main(prog_name="streamlit")


def _warm_up() -> None:
    """Load what the first page needs while the server starts and the browser opens."""
    from sif_core.store.builtin import builtin_vectors
    from sif_core.text.languages import from_language

    from_language("en", builtin_vectors())


@cache
def share_the_cores() -> None:
    """Visitors run on threads of their own, which BLAS's idle threads would only slow.

    A turn at the interpreter is made long enough for a whole redraw. At Python's usual 5 ms, the
    threads of a class spend their time handing it to one another.
    """
    from threadpoolctl import threadpool_limits

    threadpool_limits(1, "blas")
    sys.setswitchinterval(0.05)
