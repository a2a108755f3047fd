"""Any file of rows (text, CSV, TSV, JSON, Parquet or a workbook) as named columns of text."""

import re
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress, count

from sif_core.errors import SIFError
from sif_core.readers.bounds import UNLIMITED, Limits
from sif_core.readers.tables import delimited, parquet, workbooks
from sif_core.readers.tables.json_rows import Record, is_json, json_columns, json_records
from sif_core.readers.tables.layout import FENCE, arrange, distinct
from sif_core.readers.tables.meter import Meter
from sif_core.readers.tables.other_content import refuse_other_content
from sif_core.readers.text import Text, parse_text, shown
from sif_core.readers.unpack import File, Readable

_FASTTEXT_LABEL = re.compile(r"(?<!\S)__label__(\S+)\s*(?:, )?")


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    cells: dict[str, list[str]]  # by column, without outer spaces; "" where empty
    row_numbers: Sequence[int]  # where each row is in the file, from 1, as a spreadsheet counts
    notes: tuple[str, ...] = ()
    doubts: dict[str, str] = field(default_factory=dict)  # by the option that overrules the guess
    plain: bool = False  # plain text: one column, one line a row
    separator: str = ""
    header: bool | None = None  # whether a row named the columns; None if the format names them
    encoding: str | None = None  # None unless the file is text
    sheets: tuple[str, ...] = ()
    sheet: str | None = None

    def __len__(self) -> int:
        return len(self.row_numbers)

    @property
    def columns(self) -> list[str]:
        return list(self.cells)

    def find(self, column: str | int) -> str:
        """Return the column that the user means by a name in any letter case, or a number."""
        return workbooks.find_name(column, self.columns, f"{self.name} has no column")

    def sample(self, column: str, size: int = 500) -> list[str]:
        """Return cells from all along a column, enough to tell what it holds."""
        return self.cells[column][:: max(1, len(self) // size)]


def read_table(
    source: Readable,
    name: str | None = None,
    *,
    header: bool | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    plain: bool = False,
    holds: str | None = "sentences",
    limits: Limits = UNLIMITED,
) -> Table:
    """Read a file of at least one row, guessing the options that are None.

    `plain` takes each line as it stands. A file that `holds` "words" may have spaces between its
    cells. Text that plainly holds something else is refused, unless `holds` is None.
    """
    file = File.named(source, name, limits)
    if workbooks.is_workbook(file):
        with workbooks.open_sheet(file, sheet) as (sheets, chosen, rows):
            table = from_rows(file, rows, header, words=holds == "words")
        table = replace(table, sheets=sheets, sheet=chosen)
    elif sheet is not None:
        raise SIFError(f"{file.name} is not a workbook, so it has no sheet {shown(str(sheet))}.")
    elif parquet.is_parquet(file):
        table = from_columns(file, parquet.text_columns(file, parquet.open_parquet(file)))
    else:
        table = parse_text(file, encoding, lambda text: _from_text(text, header, plain, holds))
    file.check_rows(len(table))
    if not table or not table.cells:
        raise SIFError(f"{file.name} has no rows of data; give a file with at least one.")
    return table


def from_rows(
    file: File,
    rows: Iterable[delimited.Row],
    header: bool | None,
    separator: str = "",
    words: bool = False,
) -> Table:
    cells, numbers, found = arrange(file, rows, header, separator, words)
    return replace(from_columns(file, cells, numbers), header=found, separator=separator)


def from_records(file: File, records: Iterable[Record]) -> Table:
    return from_columns(file, *json_columns(file, records))


def from_columns(
    file: File, cells: dict[str, list[str]], numbers: Sequence[int] | None = None
) -> Table:
    if numbers is None:
        numbers = range(1, max(map(len, cells.values()), default=0) + 1)
    named = dict(zip(distinct(list(cells)), cells.values(), strict=True))
    return Table(file.name, named, numbers, tuple(file.log.notes), dict(file.log.doubts))


def _from_text(text: Text, header: bool | None, plain: bool, holds: str | None) -> Table:
    file, top, words = text.file, text.first_lines(300), holds == "words"
    json = is_json(top, file.suffix)
    if holds and not plain and not json:
        refuse_other_content(top, file.name, holds)
    if plain:
        table = _from_lines(text, header, as_it_stands=True)
    elif json:
        table = from_records(file, json_records(text))
    elif sum("__label__" in line for line in top) > len(top) / 2:
        table = _from_fasttext(_from_lines(text, header))
    elif separator := delimited.find_separator(top, file.suffix, words):
        rows = delimited.split_rows(text, separator, words)
        table = from_rows(file, rows, header, separator, words)
    elif file.suffix in delimited.TABLE_SUFFIXES:
        table = from_rows(file, delimited.split_rows(text, "\0"), header)  # one column
    else:
        table = _from_lines(text, header)
    return replace(table, encoding=text.encoding)


def _from_lines(text: Text, header: bool | None, as_it_stands: bool = False) -> Table:
    lines: list[str] = []
    numbers, first, meter = array("I"), 1, Meter(text.file, spare_rows=3)
    for block in text.blocks():
        stripped = list(map(str.strip, block))
        filled = list(filter(None, stripped))
        meter.add(len(filled), 1, len(filled), sum(map(len, filled)))
        lines += filled
        numbers.extend(compress(count(first), stripped))
        first += len(block)
    fenced = len(lines) > 2 and FENCE.fullmatch(lines[0]) and FENCE.fullmatch(lines[-1])
    if fenced and not as_it_stands:
        lines, numbers = lines[1:-1], numbers[1:-1]
        text.file.log.notes.append("Skipped 2 lines around the text (```).")
    name = "column 1"
    if header and lines:
        name, numbers = lines.pop(0), numbers[1:]
    return replace(from_columns(text.file, {name: lines}, numbers), plain=True, header=bool(header))


def _from_fasttext(table: Table) -> Table:
    """Split fastText's training lines, "__label__neg The soup was salty.", into two columns."""
    lines = table.cells[table.columns[0]]
    cells = {
        "text": [_FASTTEXT_LABEL.sub("", line).strip() for line in lines],
        "label": [" ".join(_FASTTEXT_LABEL.findall(line)) for line in lines],
    }
    notes = (*table.notes, "The words after __label__ are the labels.")
    return replace(table, cells=cells, notes=notes, plain=False, header=None)
