"""Counting a table as it is read, so that limits apply before the memory is spent."""

from sif_core.errors import SIFError
from sif_core.readers.bounds import MAX_COLUMNS
from sif_core.readers.unpack import File

_BYTES_PER_CELL = 70  # a Python string's overhead, and its place in a row and in a column
_BYTES_PER_ROW = 150
_MOST_GROWTH = 20  # from what the file stores to what the table would hold


class Meter:
    """Raises once a table is over its file's limits, or far larger than what the file stores."""

    def __init__(self, file: File, spare_rows: int = 0) -> None:
        self.file, self.spare_rows = file, spare_rows  # spare, for titles and a header
        self.rows = self.filled = self.width = self.characters = 0

    def add(self, rows: int, width: int, filled: int, characters: int) -> None:
        self.rows, self.width = self.rows + rows, max(self.width, width)
        self.filled, self.characters = self.filled + filled, self.characters + characters
        name, limits, cells = self.file.name, self.file.limits, self.rows * self.width
        self.file.check_rows(self.rows - self.spare_rows)
        if self.width > MAX_COLUMNS:
            raise SIFError(f"{name} has over {MAX_COLUMNS:,} columns; give a row for each item.")
        if limits.cells and cells > limits.cells:
            raise SIFError(
                f"{name} has more than {limits.cells:,} cells, the limit; "
                "remove some columns, or use a part of it."
            )
        if cells > max(2**24, _MOST_GROWTH * self.filled):
            raise SIFError(f"{name} is nearly all empty cells; remove the stray columns.")
        # Workbooks and Parquet store a repeated text once.
        if self.characters > max(2**26, _MOST_GROWTH * self.file.unpacked):
            raise SIFError(
                f"{name} repeats long texts that add up to over {self.characters >> 20:,} MB; "
                "remove the repeats, or use a part of it."
            )
        limits.admit(_BYTES_PER_ROW * self.rows + _BYTES_PER_CELL * cells + 2 * self.characters)
