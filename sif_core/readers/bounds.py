"""Limits on what is read, set above what users really bring. docs/formats.md explains them."""

from collections.abc import Callable
from dataclasses import dataclass

from sif_core.base.progress import Progress

MAX_UPLOAD_MB = 1024  # .streamlit/config.toml repeats it
MAX_UPLOAD_UNPACKED_BYTES = 2 * 1024**3
MAX_UPLOAD_ROWS = 5_000_000  # of vectors or counts: narrow rows cost far more than their bytes
MAX_APP_SENTENCES = 250_000  # in the app; the library and the command line take any number
MAX_APP_CELLS = 5_000_000
MAX_LINE_BYTES = 32 * 1024**2
MAX_SENTENCE_CHARACTERS = 100_000
MAX_COLUMNS = 16_384  # a spreadsheet's own limit
MAX_DIMENSIONS = 4096


@dataclass(frozen=True)
class Limits:
    """What one reading may spend. None is no limit."""

    rows: int | None = None
    bytes: int | None = None  # packed or unpacked
    cells: int | None = None
    line: int | None = MAX_LINE_BYTES
    # Called with the bytes of memory that the reading now needs. It may raise to stop the reading.
    reserve_memory: Callable[[int], object] = lambda size: None
    progress: Progress = lambda fraction: None  # called during each pass through the file


UNLIMITED = Limits()
