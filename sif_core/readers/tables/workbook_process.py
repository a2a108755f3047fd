"""A program that prints a workbook's rows as lines of JSON, within limits on memory and time.

calamine holds a sheet as a dense grid, and aborts its process if the grid does not fit: one stray
cell is enough. So it runs here, apart from the server. This file imports nothing of the project.

Its arguments are the engine, and the limits in bytes and seconds. The workbook comes on standard
input. Each line of output is a list: first of the sheets' names, then of [sheet, row, cells].
"""

import io
import json
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

Book = tuple[list[str], Callable[[str], Iterable[Sequence[object]]]]  # names, and a sheet's rows


def calamine(data: io.BytesIO) -> Book:
    """Fast, and reads xlsx, xls, xlsb and ods."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    def rows(name: str) -> Iterable[Sequence[object]]:
        sheet = book.get_sheet_by_name(name)
        return sheet.iter_rows() if sheet.start else ()

    book = CalamineWorkbook.from_filelike(data)
    wanted = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
    return [s.name for s in book.sheets_metadata if (s.typ, s.visible) == wanted], rows


def openpyxl(data: io.BytesIO) -> Book:
    """Slow, and reads only xlsx, but holds one row at a time."""
    sys.modules["numpy"] = None  # type: ignore[assignment]  # optional there, and reserves memory
    from openpyxl import load_workbook

    def rows(name: str) -> Iterable[Sequence[object]]:
        book[name].reset_dimensions()
        return book[name].iter_rows(values_only=True)

    book = load_workbook(data, read_only=True, data_only=True, keep_links=False)
    return [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"], rows


def as_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # a spreadsheet's own precision; 3.0 becomes "3"
    return "" if value is None else str(value).replace("\r\n", "\n")


def main(engine: str, memory: str, seconds: str) -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows has no limits, and macOS only some
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (int(seconds), int(seconds)))
        resource.setrlimit(resource.RLIMIT_AS, (int(memory), int(memory)))
    open_book = calamine if engine == "calamine" else openpyxl
    names, rows = open_book(io.BytesIO(sys.stdin.buffer.read()))
    print(json.dumps([names]), flush=True)
    for name in names:
        batch, size = [], 0
        for number, row in enumerate(rows(name), 1):
            if row.count("") + row.count(None) < len(row):
                cells = list(map(as_text, row))
                while not cells[-1]:
                    cells.pop()
                batch.append((name, number, cells))
                size += len(cells) + sum(map(len, cells))
            if size > 2**16:
                print(json.dumps(batch))
                batch, size = [], 0
        print(json.dumps(batch), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
