"""Where the table lies among a spreadsheet's rows: titles, header, body and totals."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest

from sif_core.base.errors import SIFError
from sif_core.base.wording import counted
from sif_core.readers.numerals import is_number, to_number
from sif_core.readers.questions import Answer, Question
from sif_core.readers.tables import headers
from sif_core.readers.tables.collect import check_size
from sif_core.readers.tables.table import Batch, ReadOptions, Row, Table, distinct
from sif_core.readers.text import shown
from sif_core.readers.unpack import File

MARKDOWN = re.compile(r"(```|~~~)\w*|(:?-{3,}:? *){2,}")  # a fence, or the rule below a header
_SUMS = re.compile(
    r"(?i)(grand |sub)?tota(ls?|le|al)|sum(me|a)?|gesamt\w*|yhteensä|итого|合计|总计|合計"
)
_MEANS = re.compile(r"(?i)average|avg|mean|mittelwert|durchschnitt|moyenne|promedio|平均")
_BATCH_SIZE = 2**21  # cells and characters
_TEXT = ("sentences", "anything", None)  # what a table of text may be read as
_HEADER_ANSWERS = (
    Answer("it is a header", "--header", {"header": True}),
    Answer("it is data", "--no-header", {"header": False}),
)


def arrange(file: File, read: Iterable[Row], options: ReadOptions, table: Table) -> Iterator[Batch]:
    """Yield the rows below the header. The first batch decides where that is."""
    batches = _batches(read if options.skip_rows == 0 else _until_fence(read, table), file)
    header, rows = _split_header(next(batches), options, table)
    widths = sorted(len(cells) for _, cells in rows) or [0]
    table.header, width = bool(header), len(header) or widths[(len(widths) - 1) // 2]
    common = {n for n, k in Counter(widths).items() if k > max(2, len(rows) / 20)}
    may_add_cells = table.separator == "\t" and not header and options.holds in _TEXT
    for batch in chain([rows], batches):
        body = [row for row in batch if row[1] != header or options.skip_rows == 0]
        if len(body) < len(batch):
            table.notes.append(
                f"Skipped {counted(len(batch) - len(body), 'repeat')} of the header."
            )
        for row in (row for row in body if len(row[1]) != width and table.separator):
            if not (may_add_cells and (len(row[1]) in common or _ends_in_remarks(row[1], width))):
                _fit_width(row, width, options.holds, table)
        columns = list(zip_longest(header, *(cells for _, cells in body), fillvalue=""))
        names = distinct([column[0] for column in columns])
        yield [n for n, _ in body], {n: c[1:] for n, c in zip(names, columns, strict=True)}


def drop_totals(table: Table, is_word_list: bool) -> None:
    """Drop a last row that is called a total or a mean, and that adds up or has an empty cell."""
    while len(table) > 2:
        last = [cells[-1] for cells in table.cells.values()]
        title, *others = [cell.rstrip(": ") for cell in last if cell and not is_number(cell)] or [
            ""
        ]
        is_mean = not (is_word_list or others) and _MEANS.fullmatch(title)
        if not (is_mean or _SUMS.fullmatch(title)):
            return
        columns = [
            [to_number(c) or 0 for c in cs] for cs in table.cells.values() if is_number(cs[-1])
        ]
        columns += [] if table.matrix is None else [table.matrix[:, 0].tolist()]
        rows = len(table) - 1 if is_mean else 1
        adds_up = any(math.isclose(c[-1], sum(c[:-1]) / rows, abs_tol=0.05) for c in columns)
        has_gap = any(cells[0] and not cells[-1] for cells in table.cells.values())
        if not (adds_up or (columns and has_gap and not others)):
            return
        table.notes.append(f"Skipped row {table.row_numbers[-1]:,}, a total: {_shown(last)}.")
        table.keep(range(len(table) - 1))


def _until_fence(rows: Iterable[Row], table: Table) -> Iterator[Row]:
    """Stop where a Markdown fence around the table closes."""
    is_fenced = False
    for number, cells in rows:
        if is_fenced and cells[:1] == ["```"]:
            table.notes.append(f"The table ends at the ``` in row {number:,}.")
            return
        is_fenced |= number <= headers.MAX_TITLE_ROWS and "".join(cells[:1]).startswith("```")
        yield number, cells


def _batches(read: Iterable[Row], file: File) -> Iterator[list[Row]]:
    """Yield the rows that are not blank, without spaces around their cells.

    A row of one empty cell is kept: that is how a table of one column writes an empty text.
    """
    batch: list[Row] = []
    width = characters = 0
    for number, cells in read:
        text = "".join(cells).strip()
        if not (text or len(cells) == 1) or MARKDOWN.fullmatch(text):
            continue
        if len(cells) > width:
            check_size(file, 1, width := len(cells), 0)
        if len(batch) * (width + 20) + characters > _BATCH_SIZE:
            yield batch
            batch, width, characters = [], len(cells), 0
        batch.append((number, list(map(str.strip, cells))))
        characters += len(text)
    yield batch


def _split_header(
    rows: list[Row], options: ReadOptions, table: Table
) -> tuple[list[str], list[Row]]:
    """Return the header's cells, if there is one, and the rows below it and below any titles."""
    if options.header is False or not rows:
        return [], rows
    top = [row for row in rows[: headers.SAMPLE_ROWS] if any(row[1])] or rows[:1]
    sample = [cells for _, cells in top]
    titles, votes = headers.find_header(sample)
    (header, *body), start = sample[titles:], rows.index(top[titles])
    if titles:
        table.notes.append(
            f"Skipped {counted(titles, 'row')} above the table: {_shown(sample[0])}."
        )
    if options.header is None and options.holds != "counts":  # there, a header has no number
        row = f"Row {rows[start][0]:,} of {table.name}"
        if votes == 0 and headers.is_disputed(sample[titles:]):
            remedy = "name the columns in the first row, such as 'text' and 'label'"
            raise Question(
                f"{row} may be a header or data: {_shown(header)}.", remedy, *_HEADER_ANSWERS
            )
        if 0 < votes < headers.SURE:
            table.notes.append(f"{row} was taken as the header: {_shown(header)}.")
    if not options.header and votes <= 0:
        return [], rows[start if titles else 0 :]
    if options.skip_rows is None:
        table.skipped = headers.count_extra_headers(body)
    # R writes no name above the rows' own names: numbers from 1, or any text before V1, V2, …
    is_short = table.separator and body[1:] and all(len(row) == len(header) + 1 for row in body)
    if is_short and ((body[0][0] == "1" and header[0].lower() != "id") or header[0][-1:].isdigit()):
        table.notes.append("The header has no name for the first column, as R writes it.")
        header = ["", *header]
    return header, rows[start + 1 :]


def _shown(cells: list[str]) -> str:
    return shown(", ".join(filter(None, cells)), 60)


def _ends_in_remarks(cells: list[str], width: int) -> bool:
    """Whether a row is whole before its extra cells, as in STS Benchmark, which adds its sources.

    After a stray tab, the rest of a sentence would be among them.
    """
    is_whole = len(cells) > width and cells[width - 1].endswith((".", "!", "?"))
    return is_whole and not any(" " in cell or cell.endswith(".") for cell in cells[width:])


def _fit_width(row: Row, width: int, holds: str | None, table: Table) -> None:
    """Refuse a row with too many cells, or too few numbers. Rejoin the words of "new york 12"."""
    (number, cells), mark = row, table.separator
    is_long, is_short = any(cells[width:]), len(cells) < width
    if (
        holds == "counts"
        and is_long
        and width == 2
        and sum(map(is_number, cells[-2:] + cells[:1])) == 1
    ):
        words = slice(1, None) if is_number(cells[0]) else slice(-1)
        cells[words] = [mark.join(cells[words])]
    elif is_long or (is_short and holds == "embeddings"):
        raise SIFError(
            f"Row {number:,} of {table.name} has {len(cells):,} cells, not {width:,}; put double "
            f"quotes around any cell that contains {mark!r}, or correct the row."
        )
