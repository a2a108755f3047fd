"""The rows of JSON Lines, or of one JSON document that holds a table."""

import json
import re
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import Any

from sif_core.errors import SIFError
from sif_core.readers.text import Text

Record = tuple[int, dict[str, str]]  # its line or position, and its cells by key

_SUFFIXES = (".json", ".jsonl", ".ndjson")
_OPENING = re.compile(
    r'\{\s*"[^"]*"\s*:|\[\s*\{\s*"|\[\s*\[?\s*"[^"]*"\s*,\s*["\d]|\[\s*"[^"]*"\s*\]$'
)
_SURROGATE = re.compile("[\ud800-\udfff]")
_COMMENT = ("//", "#", "```")
_VALUE = re.compile(r"(?:[\s,]+|(?://|#|```).*)*+(?=.)")  # the gap before a value
_DECODER = json.JSONDecoder(strict=False)


def is_json(text: Text) -> bool:
    """By its opening, since a line of plain text may well start with "[Music]" or a quote."""
    lines = islice(filter(None, map(str.strip, text.lines())), 10)
    opening = "".join(line[:1000] for line in lines if not line.startswith(_COMMENT))
    if text.file.suffix in _SUFFIXES and opening.startswith(("{", "[", '"')):
        return True
    return bool(_OPENING.match(opening))


def json_records(text: Text) -> Iterator[Record]:
    """One record a row. Values that have no key, as in a list of strings, are "column 1"…"""
    values = _values(text)
    first = list(islice(values, 2))
    if len(first) == 1:
        values, first = enumerate(_document_rows(first[0][1]), 1), []
    for part in (first, values):
        for number, value in part:
            yield number, _cells(value)


def _values(text: Text) -> Iterator[tuple[int, Any]]:
    document = "\n".join(text.lines())
    start, end, number = 0, 0, 1
    while gap := _VALUE.match(document, end):
        number += document.count("\n", start, gap.end())
        start = gap.end()
        try:
            value, end = _DECODER.raw_decode(document, start)
        except (ValueError, RecursionError) as error:
            line = getattr(error, "lineno", number)
            raise SIFError(
                f"The JSON in {text.file.name} is not valid at or just before line {line:,}; "
                "mend it there."
            ) from error
        yield number, value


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
