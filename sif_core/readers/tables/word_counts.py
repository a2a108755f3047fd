"""Word counts from a file: a word and its count in each row, in either order."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, zip_longest

from sif_core.errors import SIFError
from sif_core.readers.tables.delimited import Row, declared_separator, split_line
from sif_core.readers.tables.headers import (
    COUNT_NAMES,
    ID_NAMES,
    MAX_TITLE_ROWS,
    WORD_NAMES,
    is_known_name,
    name_words,
)
from sif_core.readers.tables.json_rows import is_json
from sif_core.readers.tables.numerals import (
    evident_thousands_mark,
    is_missing,
    is_number,
    thousands_mark,
    to_number,
)
from sif_core.readers.tables.table import read_table
from sif_core.readers.tables.workbooks import is_workbook, sheet_rows
from sif_core.readers.text import File, Source, Text, open_file, open_text, shown

_SAMPLE_ROWS = 200
_TOTALS = ("total", "grand total", "sum", "summe", "gesamt")


def read_counts(
    source: Source, name: str | None = None, *, max_bytes: int | None = None
) -> dict[str, float]:
    """Word → count, in the file's order. The counts of a repeated word are added up."""
    file = open_file(source, name, max_bytes)
    rows, separator = _read_rows(file)
    header, rows = _split_header(rows)
    if not rows:
        raise _no_counts(file)
    word_at, count_at, width = _find_columns(header, [r for _, r in rows[:_SAMPLE_ROWS]], file)
    rows = [
        row if len(row[1]) == width else _fit(row, width, word_at, separator, file)
        for row in rows
        if row[1] != header
    ]
    entries = [(n, cells[word_at], cells[count_at]) for n, cells in rows if cells[word_at]]
    counts = _add_up(entries, separator, file)
    if not any(counts.values()):
        raise _no_counts(file)
    last = next(reversed(counts))
    if len(counts) > 2 and last.lower() in _TOTALS and 2 * counts[last] == sum(counts.values()):
        del counts[last]
    return counts


def _add_up(entries: list[tuple[int, str, str]], separator: str, file: File) -> dict[str, float]:
    figures = [figure for _, _, figure in entries]
    if separator:  # semicolons go with decimal commas, so there a comma may be either
        thousands = thousands_mark(figures, None if separator == ";" else ",", file.name)
    else:  # a spreadsheet's or JSON's own numbers have a decimal point
        thousands = evident_thousands_mark(figures) or ","
    counts: dict[str, float] = {}
    for number, word, figure in entries:
        count = to_number(figure, thousands)
        if count is None or count < 0:
            raise SIFError(
                f"Row {number:,} of {file.name} gives {shown(word)} the count {shown(figure)}; "
                "give a number of 0 or more."
            )
        counts[word] = counts.get(word, 0.0) + count
    return counts


def _no_counts(file: File) -> SIFError:
    return SIFError(
        f"{file.name} holds no word counts; give a word and a count above 0 in each row, "
        "such as 'the 1200'."
    )


def _read_rows(file: File) -> tuple[list[Row], str]:
    """The rows that are not blank, and the separator if the file is text."""
    separator = ""
    if is_workbook(file):
        rows = list(sheet_rows(file)[0])
    elif is_json(text := open_text(file)):
        table = read_table(file.source, file.name)
        body = zip(table.row_numbers, zip(*table.cells.values(), strict=True), strict=True)
        rows = [(0, table.columns), *((number, list(cells)) for number, cells in body)]
    else:
        rows, separator = _split_lines(text)
    stripped = ((number, list(map(str.strip, cells))) for number, cells in rows)
    return [row for row in stripped if any(row[1])], separator


def _split_lines(text: Text) -> tuple[list[Row], str]:
    lines = [(number, line) for number, line in enumerate(text.lines(), 1) if line.strip()]
    separator = declared_separator(lines[0][1]) if lines else None
    if separator:
        del lines[0]
    separator = separator or _find_separator([line for _, line in lines[:_SAMPLE_ROWS]])
    return [(number, _split(line, separator)) for number, line in lines], separator


def _split(line: str, separator: str) -> list[str]:
    if separator != " ":
        return split_line(line, separator)
    cells = list(filter(None, line.replace("\t", " ").split(" ")))
    return [c[1:-1] if len(c) > 2 and c[0] == c[-1] == '"' else c for c in cells]


def _find_separator(lines: list[str]) -> str:
    """The one that sets a number apart in most lines; of equals, the first met after the word."""
    firsts = (re.search(r"(?<=\S)(?! *[\t;,]) |[\t;,](?<!\d.(?=\d))", line) for line in lines)
    first = Counter(match[0] for match in firsts if match)

    def fit(separator: str) -> tuple[int, int]:
        rows = [[cell.strip() for cell in _split(line, separator)] for line in lines]
        rows = [row for row in rows if sum(map(bool, row)) > 1]
        return sum(any(map(is_number, row)) for row in rows), first[separator]

    fits = {separator: fit(separator) for separator in "\t;, "}
    enough = 0.7 * max(found for found, _ in fits.values())
    good = [separator for separator, (found, _) in fits.items() if found >= enough]
    if "\t" in good and fits["\t"][0] >= fits[" "][0]:
        return "\t"
    return max(good, key=lambda separator: fits[separator][::-1])


def _split_header(rows: list[Row]) -> tuple[list[str], list[Row]]:
    """The header, if any, and the rows below it and below any titles."""
    top = [cells for _, cells in rows[:MAX_TITLE_ROWS]]
    for index, cells in enumerate(top):
        if sum(map(is_known_name, cells)) > 1 and not any(map(is_number, cells)):
            return cells, rows[index + 1 :]
    start = next((i for i, cells in enumerate(top) if _is_entry(cells)), len(rows))
    header = top[start - 1] if 0 < start < len(rows) else []
    return header if header and len(header) == len(top[start]) else [], rows[start:]


def _is_entry(cells: list[str]) -> bool:
    """Whether a row has a count, or a gap where it should be, which must not pass for a header."""
    return any(map(is_number, cells)) or (
        len(cells) == 2 and all(cells) and any(map(is_missing, cells))
    )


def _find_columns(header: list[str], rows: list[list[str]], file: File) -> tuple[int, int, int]:
    """The positions of the word and of the count, and the number of cells in a row."""
    widths = Counter(map(len, rows))
    width = len(header) if len(header) in widths else min(widths, key=lambda w: (-widths[w], w))
    names = [name_words(name) for name in header] if len(header) == width else [set()] * width
    columns = list(zip_longest(*(row for row in rows if len(row) == width)))
    shares = [sum(map(is_number, c)) / max(1, sum(map(bool, c))) for c in columns]
    words = [i for i in range(width) if names[i] & WORD_NAMES and shares[i] < 1]
    words = words or sorted((i for i in range(width) if any(columns[i])), key=shares.__getitem__)
    numbers = [i for i in range(width) if shares[i] >= 0.5 and i not in words[:1]]
    numbers = [i for i in numbers if not names[i] & ID_NAMES]
    if not numbers or shares[words[0]] == 1:
        raise _no_counts(file)
    named = [i for i in numbers if names[i] & COUNT_NAMES]
    if not named and len(numbers) > 1:
        numbers = [i for i in numbers if i > words[0] or not _counts_up(columns[i])]
    if not named and len(numbers) != 1:
        raise SIFError(
            f"{file.name} has several columns of numbers; head one of them 'count', "
            "and write it without thousands separators."
        )
    return words[0], (named or numbers)[0], width


def _counts_up(cells: Sequence[str]) -> bool:
    ranks = [to_number(cell) or 0 for cell in cells]
    return all(after == before + 1 for before, after in pairwise(ranks))


def _fit(row: Row, width: int, word_at: int, separator: str, file: File) -> Row:
    """A row with cells to spare has the separator in its word: "new york 12" or ",,12"."""
    number, cells = row
    if len(cells) > width and not any(cells[width:]):
        return number, cells[:width]
    end = word_at + len(cells) - width + 1
    parts = cells[word_at:end]
    beside_count = parts[-1:] if word_at == 0 else parts[:1]
    if len(cells) < width or any(map(is_number, beside_count)):
        raise SIFError(
            f"Row {number:,} of {file.name}, {shown(separator.join(cells))}, is not a word and a "
            "count; mend it, and write counts without thousands separators."
        )
    return number, [*cells[:word_at], separator.join(parts), *cells[end:]]
