"""The rows of JSON Lines, or of one JSON document that holds a table, read as a stream."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest
from typing import Any

from sif_core.errors import SIFError
from sif_core.readers.tables.meter import Meter
from sif_core.readers.text import Text
from sif_core.readers.unpack import File

Record = tuple[int, Any]  # its line, or its position in a document, and its value

_SUFFIXES = (".json", ".jsonl", ".ndjson")
_OPENING = re.compile(
    r'\{\s*"[^"]*"\s*:|\[\s*\{\s*"|\[\s*\[?\s*"[^"]*"\s*,\s*["\d]|\[\s*"[^"]*"\s*\]$'
)
_SURROGATE = re.compile("[\ud800-\udfff]")
_COMMENT = ("//", "#", "```")
_GAP = re.compile(r"(?:[\s,]+|(?://|#|```).*\n)*+")  # between values
_MAX_KEYS = 1000
_DECODER = json.JSONDecoder(strict=False)


def is_json(lines: list[str], suffix: str) -> bool:
    """Judge by the opening, since a line of plain text may well start with "[Music]" or a quote."""
    opening = "".join(line.strip()[:1000] for line in lines[:10] if not line.startswith(_COMMENT))
    return bool(
        (suffix in _SUFFIXES and opening.startswith(("{", "[", '"'))) or _OPENING.match(opening)
    )


def json_records(text: Text) -> Iterator[Record]:
    """Yield one record a row."""
    stream = _Stream(text)
    if stream.opens_a_list():
        return enumerate((value for _, value in stream.values(until="]")), 1)
    values = stream.values()
    first = list(islice(values, 2))
    return enumerate(_document_rows(first[0][1]), 1) if len(first) == 1 else chain(first, values)


def json_columns(file: File, records: Iterable[Record]) -> tuple[dict[str, list[str]], list[int]]:
    """Return the columns by key, and the rows' numbers. Values without keys are "column 1"…"""
    columns: dict[str, list[str]] = {}
    numbers: list[int] = []
    meter = Meter(file)
    for number, value in records:
        if isinstance(value, dict | list) and len(value) > _MAX_KEYS:
            raise SIFError(f"{file.name} has over 1,000 values in a row; give a row for each item.")
        cells = _cells(value)
        characters = sum(map(len, cells.values()))
        meter.add(1, len(columns), len(cells), characters)
        if characters:
            for key, cell in cells.items():
                column = columns.setdefault(key, [])
                column += [""] * (len(numbers) - len(column))
                column.append(cell)
            numbers.append(number)
        if len(columns) > _MAX_KEYS:
            raise SIFError(f"{file.name} has over 1,000 keys; give every row the same few keys.")
    return {key: c + [""] * (len(numbers) - len(c)) for key, c in columns.items()}, numbers


class _Stream:
    """JSON values one after another, holding no more text than the current value needs."""

    def __init__(self, text: Text) -> None:
        self.file, self.pieces = text.file, chain(text.pieces(), "\n")
        self.buffer, self.at, self.line = "", 0, 1

    def opens_a_list(self) -> bool:
        """Step into a document that is one list, unless its first line is one of many lists."""
        if self._next_character() != "[":
            return False
        self._read_more()
        if re.match(r"\[.*\][ \t]*\n\s*\[", self.buffer[self.at :]):
            return False
        self.at += 1
        return True

    def values(self, until: str = "") -> Iterator[Record]:
        while (start := self._next_character()) != until:
            try:
                value, end = _DECODER.raw_decode(self.buffer, self.at)
                if end > len(self.buffer) - 3 and self._read_more():  # a number may go on
                    continue
            except (ValueError, RecursionError) as error:
                at = getattr(error, "pos", self.at)
                cut_off = at > len(self.buffer) - 12 or "Unterminated" in str(error)
                line = self.line + self.buffer.count("\n", self.at, at)
                if start and cut_off and self._read_more():
                    continue
                raise self._invalid(line) from error
            yield self.line, value
            self._advance(end)
        self.at += 1
        if until and self._next_character():
            raise self._invalid(self.line)

    def _next_character(self) -> str:
        """Skip spaces, commas and comments. Return what follows them, or "" at the end."""
        while True:
            self._advance(_GAP.match(self.buffer, self.at).end())  # type: ignore[union-attr]
            following = self.buffer[self.at : self.at + 1]
            if following not in "/#`" or not self._read_more():  # "" is in every string
                return following

    def _advance(self, end: int) -> None:
        self.line += self.buffer.count("\n", self.at, end)
        self.at = end

    def _read_more(self) -> bool:
        """Double the unread text, so that a long value is parsed only a few times."""
        unread = self.buffer[self.at :]
        self.file.check_piece(len(unread), "a JSON value")
        if not (more := "".join(islice(self.pieces, 2 + len(unread) // 2**18))):
            return False
        self.buffer, self.at = unread + more, 0
        if len(unread) > 2**18:  # what is parsed whole is counted before it is built
            values = sum(map(self.buffer.count, ",[{"))
            self.file.limits.admit(100 * values + 2 * len(self.buffer))
            if (most := self.file.limits.cells) and values > most:
                raise SIFError(
                    f"{self.file.name} has a JSON value of over {most:,} parts, the limit; "
                    "save it with one row on each line."
                )
        return True

    def _invalid(self, line: int) -> SIFError:
        return SIFError(
            f"The JSON in {self.file.name} is not valid at or just before line {line:,}; "
            "mend it there."
        )


def _document_rows(document: Any) -> list[Any]:
    """A list of rows, {word: count}, a list of rows under a key, or columns as pandas saves."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    values = list(document.values())
    lists = [value for value in values if isinstance(value, list) and value]
    if all(isinstance(value, int | float) for value in values):
        return [list(item) for item in document.items()]
    if isinstance(document.get("columns"), list) and isinstance(document.get("data"), list):
        rows = [row for row in document["data"] if isinstance(row, list)]
        return [dict(zip(map(str, document["columns"]), row, strict=False)) for row in rows]
    if len(lists) == 1 and isinstance(lists[0][0], dict | list):
        return lists[0]
    if len(lists) == len(values):
        return [dict(zip(document, row, strict=True)) for row in zip_longest(*lists)]
    if all(isinstance(value, dict) for value in values):
        if not all(key.isdecimal() for key in values[0]):
            return values
        return [{name: cells.get(key) for name, cells in document.items()} for key in values[0]]
    return [document]


def _cells(row: Any) -> dict[str, str]:
    if not isinstance(row, dict):
        values = row if isinstance(row, list) else [row]
        return {f"column {i}": _as_text(value) for i, value in enumerate(values, 1)}
    cells = {}
    for key, value in row.items():
        if isinstance(value, dict):
            cells.update({_as_text(f"{key}.{k}"): _as_text(v) for k, v in value.items()})
        else:
            cells[_as_text(key)] = _as_text(value)
    return cells


def _as_text(value: Any) -> str:
    if value is None or value != value:  # Python and pandas write NaN for an empty cell
        return ""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    # An emoji cut in half leaves a lone surrogate, which could not be shown or saved.
    return (text if text.isascii() else _SURROGATE.sub("\ufffd", text)).strip()
