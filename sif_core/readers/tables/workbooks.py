"""The rows of one sheet of a workbook: xlsx, xls, xlsb or ods."""

import io
import json
import shlex
import subprocess
import sys
import zipfile
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any

from sif_core.base.errors import SIFError
from sif_core.base.wording import listed
from sif_core.readers.questions import Answer, Question
from sif_core.readers.tables.headers import MAX_TITLE_ROWS, find_header, is_known_name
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
        found: list[_Sheet] = []
        for name, group in groupby(output, key=lambda row: row[0]):
            rest = ((number, cells) for _, number, cells in group)
            found.append(current := _Sheet(name, list(islice(rest, MAX_TITLE_ROWS + 1))))
            if is_chosen := name == wanted if wanted else not table.sheet and current.is_table:
                table.sheet = name
            for row in chain(current.top, rest):
                current.height += 1
                if is_chosen:
                    yield row
            if is_chosen and wanted:
                return
        if found and not wanted:
            chosen = next((s for s in found if s.is_table), max(found, key=lambda s: s.height))
            if not table.sheet:
                yield from chosen.top
            _compare_sheets(file.name, chosen, [s for s in found if s is not chosen], table)


@dataclass
class _Sheet:
    name: str
    top: list[Row]  # its first rows
    height: int = 0

    @property
    def is_table(self) -> bool:
        first = self.top[0][1]
        return bool(self.top[MAX_TITLE_ROWS:] or (first[1:] and any(map(is_known_name, first))))

    @property
    def header(self) -> list[str]:
        rows = [cells for _, cells in self.top]
        titles, votes = find_header(rows)
        return rows[titles] if votes > 0 else []


def _compare_sheets(file: str, chosen: _Sheet, others: list[_Sheet], table: Table) -> None:
    """Sheets with the same header are parts of one table. A longer, different one is a rival."""
    alike = [s for s in others if chosen.header and s.header == chosen.header and s.height > 1]
    different = [s for s in others if s not in alike]
    table.sheet, table.like_sheets = chosen.name, tuple(s.name for s in alike)
    height = sum(s.height for s in (chosen, *alike))
    if longer := [s for s in different if s.is_table and s.height > height]:
        names = [s.name for s in (chosen, *longer[:3])]
        answers = (
            Answer(f"it is {shown(n)}", f"--sheet {shlex.quote(n)}", {"sheet": n}) for n in names
        )
        problem = f"The table of {file} could be on the sheet {listed(map(shown, names), 'or')}."
        raise Question(problem, "keep only that sheet", *answers)
    if different:
        unread = ", ".join(shown(s.name) for s in different[:5])
        table.notes.append(f"The sheet {shown(chosen.name)} was read, not {unread}.")


def _output(file: File) -> Generator[Any]:
    """Yield the sheets' names, then the rows. If one engine fails, the other takes over."""
    data, done, pipe = file.read(), 0, subprocess.PIPE
    _check_rows(file, data)
    file.limits.reserve_memory(_MEMORY_PER_BYTE * file.unpacked)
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
