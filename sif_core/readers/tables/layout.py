"""Where the table lies among a spreadsheet's rows: titles, header, body and totals."""

import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest

from sif_core.errors import SIFError
from sif_core.readers.tables import headers
from sif_core.readers.tables.collect import check_size
from sif_core.readers.tables.numerals import is_number, to_number
from sif_core.readers.tables.table import Batch, Options, Row, Table, distinct
from sif_core.readers.text import shown
from sif_core.readers.unpack import File
from sif_core.wording import counted

FENCE = re.compile(r"(```|~~~)+\w*")  # Markdown's, around what a chatbot or a wiki gives
_RULE = re.compile(r":?-{3,}:?")  # below a Markdown table's header
_SUMS = re.compile(
    r"(?i)(grand |sub)?tota(ls?|le|al|lt)|sum(me|m?a)?|gesamt\w*|yhteensä|razem|celkem|toplam"
    r"|итого|合计|总计|合計"
)
_MEANS = re.compile(r"(?i)average|avg|mean|mittelwert|durchschnitt|moyenne|promedio|平均")
_BATCH_SIZE = 2**21  # cells and characters
_MAY_BE_DATA = "Row {} was taken as the header, but may be data: {}."
_MAY_BE_HEADER = "Row {} was taken as data, but may be a header: {}."
_EXTRA = "Skipped {} below the header as unlike the data, starting with {}."
_REMEDIES = {
    "counts": "use no thousands separators",
    "embeddings": "save it again if it is cut off",
}


def arrange(file: File, read: Iterable[Row], options: Options, table: Table) -> Iterator[Batch]:
    """Yield the rows below the header. The first batch decides where that is."""
    batches = _batches(read, file)
    if not (rows := _inside_fence(next(batches, []), table)):
        return
    header, rows = _split_header(rows, options, table)
    table.header = bool(header)
    widths = sorted(len(cells) for _, cells in rows[table.skipped :]) or [0]
    width = len(header) or widths[(len(widths) - 1) // 2]
    repeated = header if options.skip_rows != 0 else None
    first, last, count, repeats = rows[0][0] if rows else 1, 0, 0, 0
    for batch in filter(None, chain([rows], batches)):
        body = [row for row in batch if row[1] != repeated]
        if table.separator:
            _fit_widths(body[0 if count else table.skipped :], width, options, table)
        last, count, repeats = batch[-1][0], count + len(batch), repeats + len(batch) - len(body)
        columns = list(zip_longest(header, *(cells for _, cells in body), fillvalue=""))
        names = distinct([column[0] for column in columns])
        yield [n for n, _ in body], {n: c[1:] for n, c in zip(names, columns, strict=True)}
    if blank := last - first + 1 - count:
        table.notes.append(f"Skipped {counted(blank, 'blank row')}.")
    if repeats:
        table.notes.append(f"Skipped {counted(repeats, 'repeat')} of the header.")


def drop_totals(table: Table, is_word_list: bool) -> None:
    """Drop a last row that is called a total or a mean, and that adds up or has an empty cell."""
    while len(table) > 2:
        last = {name: cells[-1] for name, cells in table.cells.items()}
        texts = [cell.rstrip(": ") for cell in last.values() if cell and not is_number(cell)]
        is_mean = len(texts) == 1 and not is_word_list and _MEANS.fullmatch(texts[0])
        if not (is_mean or (len(texts) == 1 and _SUMS.fullmatch(texts[0]))):
            return
        numeric = (cells for cells in table.cells.values() if is_number(cells[-1]))
        columns = [[to_number(cell) or 0 for cell in cells] for cells in numeric]
        columns += [] if table.matrix is None else [table.matrix[:, 0].tolist()]
        has_gap = any(cells[0] and not cells[-1] for cells in table.cells.values())
        rows, tolerance = (len(table) - 1, 0.05) if is_mean else (1, 1e-3)
        adds_up = (math.isclose(c[-1], sum(c[:-1]) / rows, abs_tol=tolerance) for c in columns)
        if not columns or not (has_gap or any(adds_up)):
            return
        cells = shown(" ".join(last.values()).strip())
        table.notes.append(f"Skipped row {table.row_numbers[-1]:,}, a total: {cells}.")
        table.keep(range(len(table) - 1))


def _batches(read: Iterable[Row], file: File) -> Iterator[list[Row]]:
    """Yield the rows that are not blank, without spaces around their cells."""
    batch: list[Row] = []
    width = characters = 0
    for number, cells in read:
        if not (text := "".join(cells)) or text.isspace():
            continue
        if len(cells) > width:
            check_size(file, 1, width := len(cells), 0)
            if batch and len(batch) * width > 2 * _BATCH_SIZE:  # do not pad the rows above
                yield batch
                batch, characters = [], 0
        batch.append((number, list(map(str.strip, cells))))
        characters += len(text)
        if len(batch) * (width + 20) + characters > _BATCH_SIZE:
            yield batch
            batch, width, characters = [], 0, 0
    yield batch


def _inside_fence(rows: list[Row], table: Table) -> list[Row]:
    """Drop a Markdown fence around the table, and the few lines of chat outside it."""
    positions, few = range(len(rows)), headers.MAX_TITLE_ROWS
    ends = sorted({*positions[:few], *positions[-few:]})
    fences = [at for at in ends if FENCE.fullmatch("".join(rows[at][1]))]
    if len(fences) == 1 and fences[0] in (0, len(rows) - 1):
        fences = [0, len(rows)] if fences == [0] else [-1, fences[0]]
    if len(fences) != 2 or 2 * (fences[1] - fences[0]) < len(rows):
        return rows
    inside = rows[fences[0] + 1 : fences[1]]
    table.notes.append(f"Skipped {counted(len(rows) - len(inside), 'line')} around a ``` fence.")
    return inside


def _split_header(rows: list[Row], options: Options, table: Table) -> tuple[list[str], list[Row]]:
    """Return the header's cells, if there is one, and the rows below it and below any titles."""
    if options.header is False:
        return [], rows
    if len(rows) > 1 and all(map(_RULE.fullmatch, filter(None, rows[1][1]))):
        return rows[0][1], rows[2:]
    sample = [cells for _, cells in rows[: headers.SAMPLE_ROWS]]
    titles, odds = headers.find_header(sample)
    if titles:
        title = shown(max(sample[0]))
        table.notes.append(f"Skipped {counted(titles, 'row')} above the table: {title}.")
    if options.header is None and headers.SURE_OF_DATA < odds < headers.SURE_OF_HEADER:
        doubt = _MAY_BE_DATA if odds > 0 else _MAY_BE_HEADER
        table.doubts["header"] = doubt.format(rows[titles][0], _shown_row(sample[titles]))
    if not options.header and odds <= 0:
        return [], rows[titles:]
    header, *body = sample[titles:]
    if options.skip_rows is None and (extra := headers.count_extra_headers(body)):
        table.skipped = extra
        table.doubts["skip_rows"] = _EXTRA.format(counted(extra, "row"), _shown_row(body[0]))
    if table.separator and headers.lacks_first_name(header, body):
        table.notes.append("The header has no name for the first column, as R writes it.")
        header = ["", *header]
    return header, rows[titles + 1 :]


def _shown_row(cells: list[str]) -> str:
    return shown(", ".join(filter(None, cells)), 60)


def _fit_widths(rows: list[Row], width: int, options: Options, table: Table) -> None:
    """Refuse a row with too many cells, or too few numbers. Rejoin the words of "new york 12"."""
    mark, is_word_list = table.separator, options.holds == "counts"
    for number, cells in (row for row in rows if len(row[1]) != width):
        is_long, is_short = any(cells[width:]), len(cells) < width
        if not (is_long or is_short if options.holds == "embeddings" else is_long and mark != "\t"):
            continue
        numbers = list(map(is_number, cells))
        if is_word_list and width == 2 and numbers[-2:] == [False, True]:
            cells[:-1] = [mark.join(cells[:-1])]
        elif is_word_list and width == 2 and numbers[:2] == [True, False]:
            cells[1:] = [mark.join(cells[1:])]
        else:
            remedy = _REMEDIES.get(options.holds or "", "read it as plain text")
            raise SIFError(
                f"Row {number:,} of {table.name} has {len(cells):,} cells, not {width:,}; put "
                f"double quotes around text that contains {mark!r}, or {remedy}."
            )
