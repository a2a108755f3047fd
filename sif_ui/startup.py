"""Finding the app's files, starting its server, and making its first page quick."""

import sys
import threading
from collections.abc import Sequence
from pathlib import Path

_PACKAGE = Path(__file__).parent
APP = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent  # wheel or checkout
STATIC = _PACKAGE / "static"


def serve(flags: Sequence[str]) -> None:
    """Run the app under Streamlit, with Streamlit's own flags."""
    from streamlit.web import cli

    from sif_ui import hosts

    hosts.check_every_request()
    threading.Thread(target=_warm_up, daemon=True).start()
    sys.argv = ["streamlit", "run", str(APP / "app.py"), *flags]
    cli.main(prog_name="streamlit")


def _warm_up() -> None:
    """Load what the first page needs while the server starts and the browser opens."""
    from sif_core.store.builtin import builtin_vectors
    from sif_core.text.languages import all_frequencies, from_language

    from_language("en", builtin_vectors())
    all_frequencies("en")
