"""The rows of JSON Lines, or of a JSON document.

One rule covers nesting. The rows are the items of the longest list, at any depth, and other lists
of that length are further columns. Within a row, {"a": {"b": 1}} gives the column "a.b".
"""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, zip_longest
from typing import Any

import numpy as np

from sif_core.errors import SIFError
from sif_core.readers.tables.collect import check_size
from sif_core.readers.tables.table import Batch
from sif_core.readers.text import Text

Record = tuple[int, Any]  # its line, or its position in a document, and its value

_SUFFIXES = (".json", ".jsonl", ".ndjson")
_OPENING = re.compile(
    r'\{\s*"[^"]*"\s*:|\[\s*\{\s*"|\[\s*\[?\s*"[^"]*"\s*,\s*["\d]|\[\s*"[^"]*"\s*\]$'
    r"|\[\s*\[?(\s*-?\d[-+.\de]*\s*,){2}"
)
_COMMENT = ("//", "#", "```")
_GAP = re.compile(r"(?:[\s,]+|(?://|#|```).*)*+")  # between values
_SURROGATE = re.compile("[\ud800-\udfff]")  # half of an emoji, which could not be shown or saved
_DIMENSION = re.compile(r"(?i)(sif|dim|emb|vec|[dfvx]|pc)[a-z]*[_ ]?\d+")
_BATCH_ROWS = 256


def is_json(lines: list[str], suffix: str, holds: str | None) -> bool:
    """Judge by the opening, since a line of plain text may well start with "[Music]" or a quote."""
    opening = "".join(line.strip()[:1000] for line in lines[:10] if not line.startswith(_COMMENT))
    if suffix in _SUFFIXES and opening.startswith(("{", "[", '"')):
        return True
    return bool(_OPENING.match(opening) or (holds == "embeddings" and opening.startswith("[[")))


def json_batches(text: Text, first_lines: list[str], holds: str | None) -> Iterator[Batch]:
    records = _records(text, [line for line in first_lines if not line.startswith(_COMMENT)])
    rows = ((number, _flatten(value, "", text)) for number, value in records)
    if holds in ("embeddings", "anything"):
        rows = ((number, each) for number, row in rows for each in _expand(row, text))
    filled = (row for row in rows if any(not isinstance(v, str) or v for v in row[1].values()))
    while batch := list(islice(filled, _BATCH_ROWS)):
        names = dict.fromkeys(name for _, row in batch for name in row)
        check_size(text.file, 1, len(names), 0)
        yield [number for number, _ in batch], {n: [r.get(n) for _, r in batch] for n in names}


def _records(text: Text, first_lines: list[str]) -> Iterator[Record]:
    """Stream JSON Lines, and parse anything else as a whole."""
    with suppress(ValueError, RecursionError):
        if len(first_lines) > 1 and json.loads(first_lines[0].rstrip(", "), strict=False) != []:
            decoder, lines = json.JSONDecoder(strict=False), enumerate(text.lines(), 1)
            return (each for n, line in lines for each in _parse(line, n, decoder, text))
    document, parts, commas = "", 0, 0
    for piece in text.pieces():
        document += "\n" if piece.isspace() and "\n" in piece else piece
        parts, commas = parts + piece.count("[") + piece.count("{"), commas + piece.count(",")
        text.file.limits.admit(2 * len(document) + 200 * parts + 32 * commas)
        if (most := text.file.limits.cells) and parts > most:
            raise SIFError(
                f"{text.file.name} is a JSON document of over {most:,} parts, the limit; "
                "save it as JSON Lines, or use a part of it."
            )
    values = list(_parse(document, 1, json.JSONDecoder(strict=False, object_hook=_pack), text))
    return enumerate(_rows(values[0][1]), 1) if len(values) == 1 else iter(values)


def _parse(source: str, line: int, decoder: json.JSONDecoder, text: Text) -> Iterator[Record]:
    """Yield the values that follow one another in `source`, each with the line where it starts."""
    start = end = 0
    while (at := _GAP.match(source, end).end()) < len(source):  # type: ignore[union-attr]
        line, start = line + source.count("\n", start, at), at
        try:
            value, end = decoder.raw_decode(source, at)
        except (ValueError, RecursionError) as error:
            line += source.count("\n", at, getattr(error, "pos", at))
            raise SIFError(
                f"The JSON in {text.file.name} is not valid at or just before line {line:,}; "
                "mend it there."
            ) from error
        yield line, value


def _pack(record: dict[str, Any]) -> dict[str, Any]:
    """Hold long lists of floats as arrays, which take a quarter of the memory."""
    for key, value in record.items():
        if isinstance(value, list) and len(value) > 32 and set(map(type, value)) == {float}:
            record[key] = np.array(value)
    return record


def _rows(document: Any) -> Iterable[Any]:
    """Return the rows of a whole document."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) and not _is_vector(document) else [document]
    values = list(document.values())
    if all(isinstance(value, int | float) for value in values):  # word → count
        return map(list, document.items())
    if len(values) > 1 and all(map(_is_vector, values)) and not _DIMENSION.fullmatch(min(document)):
        return (_keyed(key, {"embedding": vector}) for key, vector in document.items())
    if isinstance(names := document.get("columns"), list) and "data" in document:  # pandas's split
        return (dict(zip(map(str, names), row, strict=False)) for row in _lists(document["data"]))
    if all(isinstance(value, dict) and value for value in values):
        if _is_by_column(document):
            columns = document.items()
            return (_keyed(key, {n: cells.get(key) for n, cells in columns}) for key in values[0])
        if len(values) > 1 and values[0].keys() & values[1].keys():
            return (_keyed(key, value) for key, value in document.items())
    lists = dict(_find_lists(document))
    nested = [items for items in lists.values() if isinstance(items[0], dict | list)]
    if length := max(map(len, nested), default=0):
        lists = {name: items for name, items in lists.items() if len(items) == length}
    elif all(map(_is_vector, lists.values())) and not all(map(_is_vector, values)):
        return [document]  # a single row, perhaps with its embedding
    if len(lists) == 1 and nested:
        return nested[0] if len(nested[0]) == length else max(nested, key=len)
    return (dict(zip(lists, row, strict=True)) for row in zip_longest(*lists.values()))


def _is_by_column(document: dict[str, dict[str, Any]]) -> bool:
    """Whether the inner keys name the rows. pandas numbers them, or names them by their text."""
    name, cells = next(reversed(document.items()))
    is_numeric = not any(isinstance(v, str) for each in document.values() for v in each.values())
    if is_numeric and " " in name + min(cells):
        return min(cells).count(" ") > name.count(" ")
    return all(map(str.isdecimal, cells)) or bool(_DIMENSION.fullmatch(name))


def _keyed(key: str, row: dict[str, Any]) -> dict[str, Any]:
    return row if key.isdecimal() else {"key": key} | row


def _lists(value: Any) -> list[Any]:
    return [row for row in value if isinstance(row, list)] if isinstance(value, list) else []


def _find_lists(document: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in document.items():
        if isinstance(value, dict):
            yield from _find_lists(value)
        elif isinstance(value, list | np.ndarray) and len(value):
            # The answer to a single query is a list that holds the list of rows.
            is_wrapped = len(value) == 1 and isinstance(value[0], list) and value[0]
            yield key, value[0] if is_wrapped and not _is_vector(value[0]) else value


def _flatten(value: Any, name: str, text: Text) -> dict[str, Any]:
    """Return a row's cells by column. Values without keys are "column 1", "column 2", …"""
    if isinstance(value, dict) and name.count(".") < 20:
        cells: dict[str, Any] = {}
        for key, inner in value.items():
            key = _clean(key) or "column 1"
            cells |= _flatten(inner, f"{name}.{key}" if name else key, text)
        return cells
    if name or _is_vector(value):
        return {name or "embedding": _clean(value) if isinstance(value, str) else value}
    items = value if isinstance(value, list) else [value]
    check_size(text.file, 1, len(items), 0)
    return _flatten({f"column {at}": item for at, item in enumerate(items, 1)}, "", text)


def _expand(row: dict[str, Any], text: Text) -> list[dict[str, Any]]:
    """A row whose embeddings are inside a list of records becomes one row for each record."""
    for name, items in () if any(map(_is_vector, row.values())) else row.items():
        if isinstance(items, list) and items and isinstance(items[0], dict):
            inner = [_flatten(item, name, text) for item in items]
            if any(_is_vector(value) and len(value) > 2 for value in inner[0].values()):
                return [{n: v for n, v in row.items() if n != name} | each for each in inner]
    return [row]


def _is_vector(value: Any) -> bool:
    if not isinstance(value, list):
        return isinstance(value, np.ndarray)
    ends = value[:2] + value[-1:]
    return len(value) > 1 and all(item is None or type(item) in (int, float) for item in ends)


def _clean(text: str) -> str:
    return (text if text.isascii() else _SURROGATE.sub("\ufffd", text)).strip()
