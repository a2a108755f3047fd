"""Whether the `neural` extra is installed, found out without importing it."""

from functools import cache
from importlib.util import find_spec

from sif_core.errors import SIFError

COMMAND = "make neural"


@cache
def installed() -> bool:
    return all(find_spec(name) is not None for name in ("torch", "sentence_transformers"))


def require(purpose: str = "This") -> None:
    """Raise a SIFError unless the extra is installed. `purpose` is the subject of its message."""
    if not installed():
        raise SIFError(
            f"{purpose} needs the neural extra (PyTorch and sentence-transformers); "
            f"install it with `{COMMAND}` in the project's folder."
        )
