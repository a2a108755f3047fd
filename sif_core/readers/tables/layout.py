"""Where the table lies among a file's rows: titles, header, body and totals."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, zip_longest

from sif_core.errors import SIFError
from sif_core.readers.tables.delimited import Row
from sif_core.readers.tables.headers import (
    MAX_TITLE_ROWS,
    SURE_OF_DATA,
    SURE_OF_HEADER,
    find_header,
)
from sif_core.readers.tables.meter import Meter
from sif_core.readers.tables.numerals import is_number, to_number
from sif_core.readers.text import shown
from sif_core.readers.unpack import File
from sif_core.wording import counted

FENCE = re.compile(r"(```|~~~)+\w*")  # Markdown's, around what a chatbot or a wiki gives
_RULE = re.compile(r":?-{3,}:?")  # below a Markdown table's header
_SUMS = re.compile(
    r"(?i)(grand |sub)?totals?|sum(me|a)?|gesamt\w*|tota(le|al)|итого|合计|总计|合計"
)
_MEANS = re.compile(r"(?i)average|avg|mean|mittelwert|durchschnitt|moyenne|promedio|平均")


def arrange(
    file: File, read: Iterable[Row], header: bool | None, separator: str = "", words: bool = False
) -> tuple[dict[str, list[str]], list[int], bool]:
    """Return the columns by name, each row's number, and whether a header named the columns.

    `words` says that this is a list of words, which may hold the separator or be "total".
    """
    notes: list[str] = []
    rows = _inside_fence(list(_filled(read, file)), notes)
    if not rows:
        return {}, [], False
    names, rows = _split_header(rows, header, file, notes)
    if rows and (blank := rows[-1][0] - rows[0][0] + 1 - len(rows)):
        notes.append(f"Skipped {counted(blank, 'blank row')}.")
    body = [row for row in rows if row[1] != names]
    if len(body) < len(rows):
        notes.append(f"Skipped {counted(len(rows) - len(body), 'repeat')} of the header.")
    if body and separator and separator != "\t":
        _fit_widths(body, names, separator, file, words)
    for _ in range(3):
        if len(body) > 2 and _is_summary(body, words):
            number, cells = body.pop()
            notes.append(f"Skipped row {number:,}, a total: {shown(' '.join(cells).strip())}.")
    columns = zip_longest(names, *(cells for _, cells in body), fillvalue="")
    kept = [column for column in columns if any(column)]
    named = zip(distinct([column[0] for column in kept]), kept, strict=True)
    file.log.notes += notes
    return {name: list(c[1:]) for name, c in named}, [number for number, _ in body], bool(names)


def distinct(names: Sequence[str]) -> list[str]:
    """Return the names, none blank and no two alike."""
    found: dict[str, None] = {}
    copies: dict[str, Iterator[int]] = {}
    for position, name in enumerate(names, 1):
        base = candidate = " ".join(name.split()) or f"column {position}"
        while candidate in found:
            candidate = f"{base} ({next(copies.setdefault(base, count(2)))})"
        found[candidate] = None
    return list(found)


def _filled(read: Iterable[Row], file: File) -> Iterator[Row]:
    """Yield the rows that are not blank, without outer spaces or empty cells at their ends."""
    meter = Meter(file, spare_rows=MAX_TITLE_ROWS + 4)
    rows = width = filled = characters = 0
    for number, cells in read:
        if not (text := "".join(cells)) or text.isspace():
            continue
        cells = list(map(str.strip, cells))
        yield number, cells
        rows, width = rows + 1, max(width, len(cells))
        filled, characters = filled + len(cells) - cells.count(""), characters + len(text)
        if rows * width + characters > 2**16:
            meter.add(rows, width, filled, characters)
            rows = filled = characters = 0
    meter.add(rows, width, filled, characters)


def _inside_fence(rows: list[Row], notes: list[str]) -> list[Row]:
    """Drop a Markdown fence around the table, and the few lines of chat outside it."""
    ends = sorted({*range(len(rows))[:MAX_TITLE_ROWS], *range(len(rows))[-MAX_TITLE_ROWS:]})
    fences = [at for at in ends if FENCE.fullmatch("".join(rows[at][1]))]
    if len(fences) == 1 and fences[0] in (0, len(rows) - 1):
        fences = [0, len(rows)] if fences == [0] else [-1, fences[0]]
    if len(fences) != 2 or 2 * (fences[1] - fences[0]) < len(rows):
        return rows
    inside = rows[fences[0] + 1 : fences[1]]
    notes.append(f"Skipped {counted(len(rows) - len(inside), 'line')} around the table (```).")
    return inside


def _split_header(
    rows: list[Row], header: bool | None, file: File, notes: list[str]
) -> tuple[list[str], list[Row]]:
    """Return the header's cells, if there is one, and the rows below it and below any titles."""
    if header is False:
        return [], rows
    if len(rows) > 1 and all(map(_RULE.fullmatch, filter(None, rows[1][1]))):
        return rows[0][1], rows[2:]
    titles, odds = find_header([cells for _, cells in rows[:200]])
    if titles:
        notes.append(f"Skipped {counted(titles, 'row')} above the table: {shown(max(rows[0][1]))}.")
    number, first = rows[titles]
    if header is None and SURE_OF_DATA < odds < SURE_OF_HEADER:
        taken, other = ("the header", "data") if odds > 0 else ("data", "a header")
        cells = shown(", ".join(filter(None, first)), 60)
        file.log.doubts["header"] = (
            f"Row {number} was taken as {taken}, but may be {other}: {cells}."
        )
    return (first, rows[titles + 1 :]) if header or odds > 0 else ([], rows[titles:])


def _is_summary(rows: list[Row], words: bool) -> bool:
    """Whether the last row sums or averages the others, as a spreadsheet's totals do."""
    last = rows[-1][1]
    texts = [cell.rstrip(": ") for cell in last if cell and not is_number(cell)]
    numbers = {at: value for at, value in enumerate(map(to_number, last)) if value is not None}
    if len(texts) != 1 or not numbers or len(texts[0].split()) > 2:
        return False
    sums, averages = _SUMS.fullmatch(texts[0]), not words and _MEANS.fullmatch(texts[0])
    has_gap = sum(map(bool, last)) < sum(map(bool, rows[0][1]))
    if (sums or averages) and has_gap:
        return True
    is_titled = min(numbers) > 0  # unlike a row that starts with its id
    for at, value in numbers.items() if sums or averages or (has_gap and is_titled) else ():
        above = [to_number(c) or 0 for c in chain(*(cells[at : at + 1] for _, cells in rows[:-1]))]
        expected = sum(above) / (max(1, len(above)) if averages else 1)
        if value and math.isclose(value, expected, abs_tol=0.05 if averages else 0):
            return True
    return False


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
                f"Row {number:,} of {file.name} has {len(cells)} cells, not {width}; put double "
                f"quotes around text that contains {mark!r}, or {remedy}."
            )
