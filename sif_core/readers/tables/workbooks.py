"""The rows of a spreadsheet: xlsx, xls, xlsb or ods."""

import datetime
import io
from collections.abc import Iterator
from typing import Any

from sif_core.errors import SIFError
from sif_core.readers.tables.delimited import Row
from sif_core.readers.tables.headers import is_known_name
from sif_core.readers.text import shown
from sif_core.readers.unpack import File


def is_workbook(file: File) -> bool:
    return file.head()[:4] in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def sheet_rows(file: File) -> Iterator[Row]:
    """The rows of the first visible sheet that holds a table, and a note if there are others."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    data = b"".join(file.chunks())
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
            sheets = [sheet for sheet in map(book.get_sheet_by_name, names) if sheet.start]
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine's Rust is not an Exception
        raise SIFError(
            f"{file.name} is damaged, locked by a password or not a spreadsheet; "
            "save it again as xlsx or CSV."
        ) from error
    if not sheets:
        return iter(())
    tallest = max(sheets, key=lambda sheet: sheet.height)
    sheet = next((sheet for sheet in sheets if not _is_cover(sheet, tallest.height)), tallest)
    if len(sheets) > 1:
        file.log.notes.append(f"Of {len(sheets)} sheets, only {shown(sheet.name)} was read.")
    return enumerate(([_as_text(value) for value in row] for row in sheet.iter_rows()), 1)


def _is_cover(sheet: Any, most_rows: int) -> bool:
    """A few lines in one column, or a few rows with no usual header beside a far longer sheet."""
    if sheet.height > 10:
        return False
    if min(sheet.width, sheet.height) == 1:
        return True
    headers = (sum(is_known_name(_as_text(cell)) for cell in row) > 1 for row in sheet.to_python())
    return most_rows > 5 * sheet.height and not any(headers)


def _as_text(value: object) -> str:
    if isinstance(value, str):
        return value.replace("\r\n", "\n")
    if isinstance(value, float):
        return f"{value:.15g}"  # a spreadsheet's own precision; 3.0 becomes "3"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ")
    return str(value)
