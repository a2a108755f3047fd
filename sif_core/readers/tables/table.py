"""Any file of rows (plain text, CSV, TSV, JSON or a spreadsheet) as named columns of text."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress, count, islice, zip_longest
from pathlib import Path

from sif_core.errors import SIFError
from sif_core.readers.tables import delimited
from sif_core.readers.tables.delimited import Row
from sif_core.readers.tables.headers import MAX_TITLE_ROWS, find_header, is_known_name
from sif_core.readers.tables.json_rows import is_json, json_records
from sif_core.readers.tables.numerals import is_number
from sif_core.readers.tables.workbooks import is_workbook, sheet_rows
from sif_core.readers.text import Text, open_text, shown
from sif_core.readers.unpack import File, Readable
from sif_core.wording import counted


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    cells: dict[str, list[str]]  # by column, without outer spaces; "" where empty
    row_numbers: Sequence[int]  # where each row is in the file, from 1
    notes: tuple[str, ...] = ()
    plain: bool = False  # plain text: one column, one line a row
    separator: str = ""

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
    source: Readable,
    name: str | None = None,
    *,
    max_rows: int | None = None,
    max_bytes: int | None = None,
    plain: bool = False,
    word_list: bool = False,
) -> Table:
    """Read a file of at least one row.

    `plain` takes each line as it stands. In a `word_list`, spaces may separate the cells.
    """
    name = name or (source.name or str(source) if isinstance(source, Path) else "the file")
    file = File(source, " ".join(name.split()), max_bytes)
    if is_workbook(file):
        table = _from_rows(file, sheet_rows(file), max_rows)
    else:
        table = _from_text(open_text(file), max_rows, plain, word_list)
    _check_length(len(table), file, max_rows)
    if not table:
        raise SIFError(f"{file.name} has no rows of data; give a file with at least one.")
    return table


def _from_text(text: Text, max_rows: int | None, plain: bool, word_list: bool) -> Table:
    if plain:
        return _from_lines(text, max_rows)
    if is_json(text):
        return _from_json(text, max_rows)
    separator = delimited.find_separator(text, word_list)
    if not separator and text.file.suffix not in delimited.TABLE_SUFFIXES:
        return _from_lines(text, max_rows)
    rows = delimited.split_rows(text, separator or "\0", word_list)  # NUL never occurs: one column
    return _from_rows(text.file, rows, max_rows, separator or "", word_list)


def _check_length(length: int, file: File, max_rows: int | None) -> None:
    if max_rows is not None and length > max_rows:
        raise SIFError(f"{file.name} has more than {max_rows:,} rows, the limit; use a part of it.")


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
    return Table(
        text.file.name, {"column 1": lines}, numbers, tuple(text.file.log.notes), plain=True
    )


def _from_json(text: Text, max_rows: int | None) -> Table:
    filled = (record for record in json_records(text) if any(record[1].values()))
    records = list(islice(filled, max_rows and max_rows + 1))
    keys = list(dict.fromkeys(key for _, record in records for key in record))
    if len(keys) > 1000:
        raise SIFError(f"{text.file.name} has over 1,000 keys; give every row the same few keys.")
    columns = ([record.get(key, "") for _, record in records] for key in keys)
    cells = dict(zip(_distinct(keys), columns, strict=True))
    numbers = [number for number, _ in records]
    return Table(text.file.name, cells, numbers, tuple(text.file.log.notes))


def _from_rows(
    file: File, read: Iterable[Row], max_rows: int | None, separator: str = "", words: bool = False
) -> Table:
    stripped = ((number, list(map(str.strip, cells))) for number, cells in read)
    filled = ((place, row) for place, row in enumerate(stripped) if any(row[1]))
    taken = list(islice(filled, max_rows and max_rows + MAX_TITLE_ROWS + 2))
    _check_length(len(taken) - MAX_TITLE_ROWS - 1, file, max_rows)
    if not taken:
        return Table(file.name, {}, [])
    places, rows = zip(*taken, strict=True)
    notes = file.log.notes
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
    if body and separator and separator != "\t":
        _fit_widths(body, header, separator, file, words)
    columns = zip_longest(header, *(cells for _, cells in body), fillvalue="")
    kept = [column for column in columns if any(column)]
    names = _distinct([column[0] for column in kept])
    cells = {name: list(column[1:]) for name, column in zip(names, kept, strict=True)}
    return Table(file.name, cells, [number for number, _ in body], tuple(notes), False, separator)


def _fit_widths(rows: list[Row], header: list[str], mark: str, file: File, words: bool) -> None:
    """Refuse rows with extra cells, which mean a separator in the text, or rejoin "new york 12"."""
    widths = sorted(len(cells) for _, cells in rows)
    width = len(header) or widths[(len(widths) - 1) // 2]
    for number, cells in (row for row in rows if any(row[1][width:])):
        numbers = list(map(is_number, cells))
        if words and width == 2 and numbers[-2:] == [False, True]:
            cells[:-1] = [mark.join(cells[:-1])]
        elif words and width == 2 and numbers[:2] == [True, False]:
            cells[1:] = [mark.join(cells[1:])]
        else:
            remedy = "use no thousands separators" if words else "read it as plain text"
            raise SIFError(
                f"Line {number:,} of {file.name} has {len(cells)} cells, not {width}; put double "
                f"quotes around text that contains {mark!r}, or {remedy}."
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
