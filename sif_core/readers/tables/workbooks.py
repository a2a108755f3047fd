"""The rows of one sheet of a workbook: xlsx, xls, xlsb or ods."""

import io
import json
import subprocess
import sys
import zipfile
from collections.abc import Generator
from contextlib import closing, suppress
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any

from sif_core.errors import SIFError
from sif_core.readers.tables.headers import MAX_TITLE_ROWS, is_known_name
from sif_core.readers.tables.table import Row, Table, find_name
from sif_core.readers.text import shown
from sif_core.readers.unpack import File

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PROGRAM = [sys.executable, "-P", str(Path(__file__).with_name("workbook_process.py"))]
_BASE_MEMORY, _MEMORY_PER_BYTE = 160 * 1024**2, 5  # the first is for Python itself
_BASE_SECONDS, _SECONDS_PER_MB = 2, 2  # of processor time


def sheet_rows(file: File, sheet: str | int | None, table: Table) -> Generator[Row]:
    """Yield the rows of the `sheet`; or of the first that is long or starts with a header."""
    with closing(_output(file)) as output:
        names = table.sheets = tuple(next(output))
        wanted = sheet is not None and find_name(sheet, names, file.name, "sheet")
        rows: Any = []  # until a sheet is chosen, those of the tallest so far
        for name, group in groupby(output, key=lambda row: row[0]):
            rest = ((number, cells) for _, number, cells in group)
            top = list(islice(rest, MAX_TITLE_ROWS + 1))
            is_table = top[MAX_TITLE_ROWS:] or any(
                c[1:] and any(map(is_known_name, c)) for _, c in top[:1]
            )
            if name == wanted if wanted else is_table:
                table.sheet, rows = name, chain(top, rest)
                break
            if not wanted and len(top) > len(rows):
                table.sheet, rows = name, top
        if table.sheet and not wanted and len(names) > 1:
            others = ", ".join(shown(name) for name in names[:6] if name != table.sheet)
            table.doubts["sheet"] = f"Only the sheet {shown(table.sheet)} was read, not {others}."
        yield from rows


def _output(file: File) -> Generator[Any]:
    """Yield the sheets' names, then the rows. If one engine fails, the other takes over."""
    data, done, pipe = file.read(), 0, subprocess.PIPE
    _check_rows(file, data)
    file.limits.admit(_MEMORY_PER_BYTE * file.unpacked)
    memory = _BASE_MEMORY + _MEMORY_PER_BYTE * file.unpacked
    seconds = _BASE_SECONDS + _SECONDS_PER_MB * (file.unpacked >> 20)
    for engine in ("calamine", "openpyxl"):
        command = [*_PROGRAM, engine, str(memory), str(seconds)]
        child: Any = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        with child:
            try:
                with suppress(OSError), child.stdin:
                    child.stdin.write(data)
                lines = (json.loads(line) for line in child.stdout if line.endswith(b"\n"))
                for item in islice(chain.from_iterable(lines), done, None):
                    done += 1
                    yield item
                if child.wait() == 0:
                    return
            finally:
                child.kill()
    raise SIFError(
        f"{file.name} is damaged, locked by a password or not a spreadsheet, or has stray cells "
        "far from its table; copy the table to a new file, or save it as CSV."
    )


def _check_rows(file: File, data: bytearray) -> None:
    """Refuse a large xlsx with too many rows now: an engine would first load all of them."""
    if file.limits.rows and file.unpacked > 2**24 and data.startswith(b"PK"):
        with file.parsing(), zipfile.ZipFile(io.BytesIO(data)) as archive:
            for name in (name for name in archive.namelist() if name.startswith("xl/worksheets/")):
                rows, sheet = 0, archive.open(name)
                while chunk := sheet.read(2**22):
                    rows += chunk.count(b"</c></row>")
                    file.check_rows(rows - 2 * MAX_TITLE_ROWS)
