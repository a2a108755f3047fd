"""The paper's vectors, GloVe 840B, fetched into the library from Stanford's repository."""

import io
import math

from sif_core.errors import SIFError
from sif_core.progress import Progress
from sif_core.readers.vectors.blocks import check_limit
from sif_core.store import library
from sif_core.store.entries import Entry
from sif_core.store.home import offline

NAME = library.GLOVE_NAME
DEFAULT_ROWS = 200_000
ALL_ROWS = 2_200_000  # roughly

REPOSITORY = "stanfordnlp/glove"
REVISION = "1db2080b2d94def6e5b0386a523102f9d8849e9d"
FILENAME = "glove.840B.300d.zip"

_BY_HAND = (
    f"get {FILENAME} from https://nlp.stanford.edu/projects/glove/ and run: "
    f"sif-explorer vectors add {FILENAME} --name {NAME}"
)


def download_megabytes(rows: int | None = DEFAULT_ROWS) -> int:
    """Roughly how much `fetch` downloads: a kilobyte a row."""
    return math.ceil(min(rows or ALL_ROWS, ALL_ROWS) / 1000)


def fetch(
    rows: int | None = DEFAULT_ROWS, progress: Progress | None = None
) -> tuple[Entry, list[str]]:
    """Add the commonest `rows` words (None: all) to the library, unless they are there already."""
    check_limit(rows)
    with library.locked(NAME):
        if entry := library.find(NAME):
            return entry, [
                f"{NAME} is already in the library, with {entry.words:,} words. "
                f"For another size, first run: sif-explorer vectors remove {NAME}"
            ]
        if offline():
            raise SIFError(f"Downloads are turned off by SIF_OFFLINE. Unset it, or {_BY_HAND}")
        from sif_core.store.hub_file import HubFile

        remote = HubFile(REPOSITORY, FILENAME, REVISION, remedy=f"Try again later, or {_BY_HAND}")
        with io.BufferedReader(remote) as archive:
            return library.store(NAME, archive, FILENAME, limit=rows, progress=progress)
