"""Any file of rows (plain text, CSV, TSV, JSON or a spreadsheet) as named columns of text."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, count, islice, zip_longest
from typing import TypeVar

from sif_core.errors import SIFError
from sif_core.readers.tables import delimited
from sif_core.readers.tables.delimited import Row
from sif_core.readers.tables.headers import MAX_TITLE_ROWS, find_header, is_known_name
from sif_core.readers.tables.json_rows import is_json, json_records
from sif_core.readers.tables.workbooks import is_workbook, sheet_rows
from sif_core.readers.text import File, Source, Text, open_file, open_text, shown
from sif_core.wording import counted

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    cells: dict[str, list[str]]  # by column, without outer spaces; "" where empty
    row_numbers: Sequence[int]  # where each row is in the file, from 1
    notes: tuple[str, ...] = ()
    plain: bool = False  # plain text: one column, one line a row

    def __len__(self) -> int:
        return len(self.row_numbers)

    @property
    def columns(self) -> list[str]:
        return list(self.cells)

    def find(self, column: str | int) -> str:
        """The column that the user means by a name in any letter case, or a number from 1."""
        wanted = str(column).strip()
        if wanted in self.cells:
            return wanted
        by_number = {str(number): name for number, name in enumerate(self.cells, 1)}
        by_name = {name.casefold(): name for name in reversed(self.cells)}
        if found := by_name.get(wanted.casefold()) or by_number.get(wanted):
            return found
        names = ", ".join(map(shown, self.columns[:12])) + ", …" * (len(self.cells) > 12)
        raise SIFError(
            f"{self.name} has no column {shown(wanted)}; give one of {names}, or its number from 1."
        )

    def sample(self, column: str, size: int = 500) -> list[str]:
        """Cells from all along a column, enough to tell what it holds."""
        return self.cells[column][:: max(1, len(self) // size)]


def read_table(
    source: Source,
    name: str | None = None,
    *,
    max_rows: int | None = None,
    max_bytes: int | None = None,
    plain: bool = False,
) -> Table:
    """Read a file of at least one row. `plain` takes each line of a text file as it stands."""
    file = open_file(source, name, max_bytes)
    table = _read(file, max_rows, plain)
    _check_length(len(table), file, max_rows)
    if not table:
        raise SIFError(f"{file.name} has no rows of data; give a file with at least one.")
    return table


def _read(file: File, max_rows: int | None, plain: bool) -> Table:
    if is_workbook(file):
        rows, notes = sheet_rows(file)
        return _from_rows(file, rows, max_rows, notes)
    text = open_text(file)
    if plain:
        return _from_lines(text, max_rows)
    if is_json(text):
        return _from_json(text, max_rows)
    if separator := delimited.find_separator(text):
        rows = delimited.split_rows(text, separator)
        return _from_rows(file, rows, max_rows, text.notes, separator)
    if file.suffix in delimited.TABLE_SUFFIXES:
        return _from_rows(file, delimited.single_cells(text), max_rows, text.notes)
    return _from_lines(text, max_rows)


def _check_length(length: int, file: File, max_rows: int | None) -> None:
    if max_rows is not None and length > max_rows:
        raise SIFError(f"{file.name} has more than {max_rows:,} rows, the limit; use a part of it.")


def _at_most(rows: Iterable[T], file: File, max_rows: int | None) -> list[T]:
    """The rows, refused as soon as there are too many even for titles and a header."""
    if max_rows is None:
        return list(rows)
    taken = list(islice(rows, max_rows + MAX_TITLE_ROWS + 2))
    _check_length(len(taken) - MAX_TITLE_ROWS - 1, file, max_rows)
    return taken


def _filled(rows: Iterable[Row], places: list[int]) -> Iterator[Row]:
    """The rows that are not blank. `places` gets each one's position among all the rows."""
    for place, (number, cells) in enumerate(rows):
        if any(stripped := list(map(str.strip, cells))):
            places.append(place)
            yield number, stripped


def _from_lines(text: Text, max_rows: int | None) -> Table:
    lines: list[str] = []
    numbers = array("I")
    first = 1
    for block in text.blocks():
        stripped = list(map(str.strip, block))
        lines += filter(None, stripped)
        numbers.extend(compress(count(first), stripped))
        first += len(block)
        _check_length(len(lines), text.file, max_rows)
    return Table(text.file.name, {"column 1": lines}, numbers, text.notes, plain=True)


def _from_json(text: Text, max_rows: int | None) -> Table:
    filled = (record for record in json_records(text) if any(record[1].values()))
    records = _at_most(filled, text.file, max_rows)
    keys = list(dict.fromkeys(key for _, record in records for key in record))
    if len(keys) > 1000:
        raise SIFError(f"{text.file.name} has over 1,000 keys; give every row the same few keys.")
    columns = ([record.get(key, "") for _, record in records] for key in keys)
    cells = dict(zip(_distinct(keys), columns, strict=True))
    return Table(text.file.name, cells, [number for number, _ in records], text.notes)


def _from_rows(
    file: File,
    read: Iterable[Row],
    max_rows: int | None,
    earlier: Iterable[str],
    separator: str = "",
) -> Table:
    places: list[int] = []
    rows = _at_most(_filled(read, places), file, max_rows)
    if not rows:
        return Table(file.name, {}, [])
    notes = list(earlier)
    titles, has_header = find_header([cells for _, cells in rows[:500]])
    if titles:
        notes.append(f"Skipped {counted(titles, 'row')} above the table: {shown(max(rows[0][1]))}.")
    header = rows[titles][1] if has_header else []
    if has_header and not any(map(is_known_name, header)):
        notes.append(f"Row {rows[titles][0]} was taken as the header: {shown(', '.join(header))}.")
    rows = rows[titles + has_header :]
    if rows and (blank := places[-1] - places[-len(rows)] + 1 - len(rows)):
        notes.append(f"Skipped {counted(blank, 'blank row')}.")
    body = [row for row in rows if row[1] != header]
    if len(body) < len(rows):
        notes.append(f"Skipped {counted(len(rows) - len(body), 'repeat')} of the header.")
    if separator and separator != "\t":
        _check_widths(body, header, separator, file)
    columns = zip_longest(header, *(cells for _, cells in body), fillvalue="")
    kept = [column for column in columns if any(column)]
    names = _distinct([column[0] for column in kept])
    cells = {name: list(column[1:]) for name, column in zip(names, kept, strict=True)}
    return Table(file.name, cells, [number for number, _ in body], tuple(notes))


def _check_widths(rows: list[Row], header: list[str], separator: str, file: File) -> None:
    """Cells too many mean a separator inside a sentence, which would cut it short."""
    widths = sorted(len(cells) for _, cells in rows)
    width = len(header) or widths[(len(widths) - 1) // 2]
    for number, cells in rows:
        if any(cells[width:]):
            raise SIFError(
                f"Line {number:,} of {file.name} has {len(cells)} cells, not {width}; put double "
                f"quotes around text that contains {separator!r}, or read it as plain text."
            )


def _distinct(names: list[str]) -> list[str]:
    distinct: dict[str, None] = {}
    for position, name in enumerate(names, 1):
        base = candidate = " ".join(name.split()) or f"column {position}"
        copies = count(2)
        while candidate in distinct:
            candidate = f"{base} ({next(copies)})"
        distinct[candidate] = None
    return list(distinct)
