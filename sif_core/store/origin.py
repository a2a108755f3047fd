"""The names of a fit's vectors and frequencies, by which a saved fit finds them again."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sif_core.base.errors import SIFError
from sif_core.pipeline.frequencies import NAMES


@dataclass(frozen=True)
class Origin:
    """What the user named when making a fit."""

    vectors: str | None  # what `load_vectors` takes; None for vectors that have no name
    limit: int | None
    frequencies: str | dict[str, float]

    def moved_to(self, vectors: object) -> "Origin":
        return replace(self, vectors=_name_of(vectors) or self.vectors)


def origin_of(vectors: object, limit: int | None, frequencies: Any) -> Origin:
    """Names as they were given; paths made absolute, to be found from any folder."""
    name = _name_of(vectors)
    if isinstance(frequencies, str) and frequencies in NAMES:
        return Origin(name, limit, frequencies)
    if isinstance(frequencies, str | os.PathLike):
        return Origin(name, limit, _absolute(frequencies))
    if not hasattr(frequencies, "items"):  # A pandas Series has them too.
        raise SIFError("frequencies must be a language code, a path or a mapping word → count.")
    return Origin(name, limit, {word: float(count) for word, count in frequencies.items()})


def _name_of(vectors: object) -> str | None:
    if not isinstance(vectors, str | os.PathLike):
        return None
    if vectors == "builtin":
        return "builtin"

    from sif_core.store import library

    return vectors if isinstance(vectors, str) and library.find(vectors) else _absolute(vectors)


def _absolute(name: str | os.PathLike[str]) -> str:
    path = Path(name).expanduser()
    return str(path.resolve()) if path.exists() else os.fspath(name)
