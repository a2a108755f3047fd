"""The rows of one sheet of a workbook: xlsx, xls, xlsb or ods."""

import io
import json
import subprocess
import sys
import zipfile
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any

from sif_core.errors import SIFError
from sif_core.readers.tables.headers import MAX_TITLE_ROWS, is_known_name
from sif_core.readers.tables.table import Row, Table, find_name
from sif_core.readers.text import shown
from sif_core.readers.unpack import File

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PROGRAM = Path(__file__).with_name("workbook_process.py")
_BASE_MEMORY = 160 * 1024**2  # for Python itself, and a small workbook
_MEMORY_PER_BYTE = 5
_BASE_SECONDS, _SECONDS_PER_MB = 2, 2  # of processor time
_COVER_ROWS = 10


def sheet_rows(file: File, sheet: str | int | None, table: Table) -> Generator[Row]:
    """Yield the rows of the `sheet`, or else of the first that holds a table."""
    data = bytes(file.read())
    if sheet is not None:
        with closing(_output(file, data, "")) as output:
            sheet = find_name(sheet, next(output), f"{file.name} has no sheet")
    with closing(_output(file, data, sheet)) as output:
        names = table.sheets = tuple(next(output))
        table.sheet, rows = _first_table(output)
        if table.sheet and sheet is None and len(names) > 1:
            others = ", ".join(shown(name) for name in names[:6] if name != table.sheet)
            table.doubts["sheet"] = f"Only the sheet {shown(table.sheet)} was read, not {others}."
        yield from rows


def _first_table(rows: Iterator[Any]) -> tuple[str | None, Iterator[Row]]:
    """Pass over a cover: a few lines, or a few rows without a header before a far longer sheet."""
    short: list[tuple[str, list[Row]]] = []
    for name, group in groupby(rows, key=lambda row: row[0]):
        rest = ((number, cells) for _, number, cells in group)
        top = list(islice(rest, 5 * _COVER_ROWS + 1))
        if len(top) > _COVER_ROWS or any(sum(map(is_known_name, row)) > 1 for _, row in top):
            if not any(_is_table(earlier, len(top)) for _, earlier in short):
                return name, chain(top, rest)
            break
        short.append((name, top))
    if not short:
        return None, iter(())
    tallest = max(short, key=lambda sheet: len(sheet[1]))
    chosen, top = next((s for s in short if _is_table(s[1], len(tallest[1]))), tallest)
    return chosen, iter(top)


def _is_table(rows: list[Row], longest: int) -> bool:
    wide = max(sum(map(bool, cells)) for _, cells in rows) > 1
    return wide and len(rows) > 1 and longest <= 5 * len(rows)


def _output(file: File, data: bytes, sheet: str | None) -> Generator[Any]:
    """Yield the sheets' names, then the rows. If one engine fails, the other takes over."""
    _check_rows(file, data)
    file.limits.admit(_MEMORY_PER_BYTE * file.unpacked)
    memory = _BASE_MEMORY + _MEMORY_PER_BYTE * file.unpacked
    seconds = _BASE_SECONDS + _SECONDS_PER_MB * (file.unpacked >> 20)
    done = 0
    for engine in ("calamine", "openpyxl"):
        with _running([engine, str(memory), str(seconds), json.dumps(sheet)], data) as child:
            lines = (json.loads(line) for line in child.stdout if line.endswith(b"\n"))
            for item in islice(chain(islice(lines, 1), chain.from_iterable(lines)), done, None):
                done += 1
                yield item
            if child.wait() == 0:
                return
    raise SIFError(
        f"{file.name} is damaged, locked by a password or not a spreadsheet, or has stray cells "
        "far from its table; copy the table to a new file, or save it as CSV."
    )


@contextmanager
def _running(arguments: list[str], data: bytes) -> Iterator[Any]:
    command, pipe = [sys.executable, "-P", str(_PROGRAM), *arguments], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as child:
        try:
            with suppress(OSError), child.stdin as stdin:  # type: ignore[union-attr]
                stdin.write(data)
            yield child
        finally:
            child.kill()


def _check_rows(file: File, data: bytes) -> None:
    """Refuse a large xlsx with too many rows now: an engine would first load all of them."""
    if file.limits.rows is None or file.unpacked < 2**24:
        return
    with file.parsing(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        for name in (name for name in archive.namelist() if name.startswith("xl/worksheets/")):
            rows = 0
            with archive.open(name) as sheet:
                while chunk := sheet.read(2**22):
                    rows += chunk.count(b"</c></row>")
                    file.check_rows(rows - 2 * MAX_TITLE_ROWS)
