"""Whether the `neural` extra is installed, found out without importing it."""

import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from sif_core.base.errors import SIFError


def install_command() -> str:
    """The command that adds the extra to this Python. `make` manages only the project's .venv."""
    prefix = Path(sys.prefix)
    if sys.platform != "win32" and prefix.name == ".venv" and (prefix.parent / "sif_core").is_dir():
        return "make neural"
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f'{python} -m pip install "sentence-transformers>=6.3" socksio'


COMMAND = install_command()


@cache
def installed() -> bool:
    return all(find_spec(name) is not None for name in ("torch", "sentence_transformers"))


def require(purpose: str = "This") -> None:
    """Raise a SIFError unless the extra is installed. `purpose` is the subject of its message."""
    if not installed():
        raise SIFError(
            f"{purpose} needs the neural extra (PyTorch and sentence-transformers); "
            f"install it with `{COMMAND}`."
        )
