"""Vectors and counts by name or path. The library and the readers are imported only if needed."""

import os
import warnings
from pathlib import Path

from sif_core.base.errors import SIFError
from sif_core.base.progress import Progress
from sif_core.method.vectors import WordVectors, check_limit
from sif_core.pipeline.frequencies import NAMES, FrequencySource
from sif_core.store.builtin import builtin_vectors


def load_vectors(
    source: str | os.PathLike[str] = "builtin", limit: int | None = None
) -> WordVectors:
    """Load word vectors: "builtin", a name in the user's library, or a path.

    The path is that of GloVe or word2vec text, a fastText .vec or word2vec binary (each plain,
    gzipped or zipped), or of a spaCy pipeline's folder. `limit` keeps only the first words.
    Rows that had to be skipped are reported as warnings; bad input raises a ValueError.
    """
    vectors, notes = open_vectors(source, limit)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return vectors


def open_vectors(
    source: str | os.PathLike[str], limit: int | None, progress: Progress | None = None
) -> tuple[WordVectors, list[str]]:
    """Return what `load_vectors` gives, and the reader's notes."""
    check_limit(limit)
    if not isinstance(source, str | os.PathLike):
        raise SIFError(f"Give 'builtin', a name or a path as vectors, not {type(source).__name__}.")
    if source == "builtin":
        return builtin_vectors().first(limit), []

    from sif_core.store import library

    if isinstance(source, str) and library.find(source):
        return library.open_entry(source).first(limit), []
    if path := library.existing_path(source):
        from sif_core.readers.vectors.files import read_vectors

        return read_vectors(path, limit=limit, progress=progress)

    from sif_core.store.catalogue import CATALOGUE

    name = os.fspath(source)
    if name in CATALOGUE:
        raise SIFError(f"{name!r} is not downloaded yet; run: sif-explorer vectors add {name}")
    raise library.unknown_name(name, "is neither a file nor a name in the library")


def open_frequencies(named: FrequencySource | os.PathLike[str]) -> FrequencySource:
    """Read a path's counts. Any other source of p(w) is returned as it is."""
    if not isinstance(named, str | os.PathLike) or named in NAMES:
        return named
    from sif_core.readers.tables.word_counts import read_counts

    if not os.path.isfile(path := os.path.expanduser(named)):  # noqa: PTH111, PTH113 (Path's may raise)
        raise SIFError(
            f"{os.fspath(named)!r:.200} is neither a counts file nor a source of p(w). "
            f"Give a file, or one of: {', '.join(NAMES)}."
        )
    return read_counts(Path(path))
