"""The rows of JSON Lines, or of a JSON document.

One rule covers nesting. The rows are the items of the longest list, at any depth, and other lists
of that length are further columns. Lists of like items, such as "train" and "test", are parts of
one table. Within a row, {"a": {"b": 1}} gives the column "a.b".
"""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, zip_longest
from typing import Any

from sif_core.base.errors import SIFError
from sif_core.readers.tables.collect import check_size
from sif_core.readers.tables.headers import PART_NAMES, is_known_name, name_words
from sif_core.readers.tables.parts import PART, parts_note
from sif_core.readers.tables.table import Batch
from sif_core.readers.tables.text_columns import wordiness
from sif_core.readers.text import TextFile, shown

# A line of plain text may well start with "[Music]" or a quote, so more than that must match.
_OPENING = re.compile(
    r'\[?\s*\{\s*"[^"]*"\s*:|[\[\s]+("[^"]*"\s*(,\s*["\d]|\]$)|(-?\d\S*,\s*){2})|\[\[-?\d'
)
_COMMENT = ("//", "#", "```")
_BETWEEN_RECORDS = re.compile(r"\n\}\n+\{")
_SURROGATE = re.compile("[\ud800-\udfff]")  # half of an emoji, which could not be shown or saved
_DIMENSION = re.compile(r"(?i)(sif|dim|emb|vec|pc|[dfvx])[_ ]?\d+")
_DECODER = json.JSONDecoder(strict=False)
_BATCH_ROWS = 256


def is_json(lines: list[str], suffix: str) -> bool:
    opening = "".join(line.strip()[:1000] for line in lines[:10] if not line.startswith(_COMMENT))
    is_named = suffix in (".json", ".jsonl", ".ndjson") and opening.startswith(("{", "[", '"'))
    return is_named or bool(_OPENING.match(opening))


def json_batches(text: TextFile, first_lines: list[str], wants_matrix: bool) -> Iterator[Batch]:
    records = _records(text, [line for line in first_lines if not line.startswith(_COMMENT)])
    while batch := list(islice(records, _BATCH_ROWS)):
        for _, value in batch:
            check_size(text.file, 1, len(value) if isinstance(value, list) else 1, 0)
        flat = ((number, _flatten(value)) for number, value in batch)
        rows = [(n, each) for n, row in flat for each in (_expand(row) if wants_matrix else [row])]
        names = dict.fromkeys(name for _, row in rows for name in row)
        check_size(text.file, 1, len(names), 0)
        yield [number for number, _ in rows], {n: [row.get(n) for _, row in rows] for n in names}


def _records(text: TextFile, first_lines: list[str]) -> Iterator[tuple[int, Any]]:
    """Stream JSON Lines if the first line is whole. Parse anything else as one document."""
    with suppress(SIFError, IndexError):
        _ = _parse(first_lines[0], 1, text), first_lines[1]
        lines = enumerate(map(str.strip, text.lines()), 1)
        return ((n, _parse(s, n, text)) for n, s in lines if s and not s.startswith(_COMMENT))
    document, parts, commas = "", 0, 0
    for piece in text.pieces():
        document += "\n" if piece.isspace() else piece
        parts, commas = parts + piece.count("[") + piece.count("{"), commas + piece.count(",")
        text.file.limits.reserve_memory(len(document) + 200 * parts + 32 * commas)
        if (most := text.file.limits.cells) and parts > most:
            raise SIFError(
                f"{text.file.name} is a JSON document of over {most:,} parts, the limit; "
                "save it as JSON Lines, or use a part of it."
            )
    if document.startswith(_COMMENT):
        document = re.sub(r"(?m)^(//|#|```).*", "", document)
    if _BETWEEN_RECORDS.search(document):  # one after another, as jq prints them
        document = "[" + _BETWEEN_RECORDS.sub("\n},\n{", document) + "]"
    return enumerate(_rows(_parse(document, 1, text), text.file.log.notes), 1)


def _parse(source: str, line: int, text: TextFile) -> Any:
    try:
        return _DECODER.decode(source.removesuffix(","))
    except (ValueError, RecursionError) as error:
        raise SIFError(
            f"The JSON in {text.file.name} is not valid at or just before line "
            f"{line - 1 + getattr(error, 'lineno', 1):,}; correct it there."
        ) from error


def _rows(document: Any, notes: list[str]) -> Iterable[Any]:
    if not isinstance(document, dict) or not document:
        return document if isinstance(document, list) and not _is_vector(document) else [document]
    keys, values = list(document), list(document.values())
    if all(isinstance(value, int | float) for value in values):  # word → count
        return map(list, document.items())
    if all(map(_is_vector, values)) and not _DIMENSION.fullmatch(keys[0]):  # text → embedding
        return ({"key": key, "embedding": vector} for key, vector in document.items())
    if values[1:] and all(isinstance(v, dict) and v.keys() & values[0].keys() for v in values):
        # Records by key; or pandas's columns, whose rows are numbered or are named by their text.
        inner, cell = next(iter(values[-1].items()))
        has_text = not isinstance(cell, str) and " " in keys[-1] + inner
        if inner.count(" ") > keys[-1].count(" ") if has_text else inner.isdecimal():
            document = {key: {n: c.get(key) for n, c in document.items()} for key in values[0]}
        return (row if key.isdecimal() else {"key": key} | row for key, row in document.items())
    lists = dict(_find_lists(document))
    if parts := _find_parts(lists):
        notes.append(parts_note(list(parts)))
        return (_flatten(item) | {PART: name} for name, items in parts.items() for item in items)
    nested = {name: items for name, items in lists.items() if isinstance(items[0], dict | list)}
    if "columns" in lists and "data" in nested:  # pandas's "split" layout
        data = (row for row in lists["data"] if isinstance(row, list))
        return (dict(zip(map(str, lists["columns"]), row, strict=False)) for row in data)
    if length := max(map(len, nested.values()), default=0):
        lists = {name: items for name, items in lists.items() if len(items) == length}
        if shorter := ", ".join(name for name in nested if name not in lists):
            notes.append(f"Only the longest list was read, not {shown(shorter)}.")
    elif all(map(_is_vector, lists.values())) and len(lists) < len(values):
        return [document]  # a single row, perhaps with its embedding
    rows = zip_longest(*lists.values())
    return (
        row[0] if nested and not row[1:] else dict(zip(lists, row, strict=True)) for row in rows
    )


def _find_parts(lists: dict[str, list[Any]]) -> dict[str, list[Any]]:
    """Return the lists that are like the longest, unless they are the columns of one table."""
    longest = max(lists.values(), key=len, default=[None])
    parts = {name: items for name, items in lists.items() if _are_alike(items, longest)}
    if len(parts) < 2 or any(map(is_known_name, parts)):
        return {}
    could_be_columns = all(len(items) == len(longest) for items in lists.values())
    if not could_be_columns or all(name_words(name) & PART_NAMES for name in parts):
        return parts
    is_all = len(parts) == len(lists)  # two lists of text may be a text and its translation
    return parts if is_all and (isinstance(longest[0], dict) or len(parts) > 2) else {}


def _are_alike(items: list[Any], others: list[Any]) -> bool:
    """Whether both hold sentences, or records with the same fields, or rows of one length."""
    first, other = items[0], others[0]
    if type(first) is not type(other):
        return False
    if isinstance(first, dict):
        return first.keys() <= other.keys() or other.keys() <= first.keys()
    if isinstance(first, list):
        return len(first) == len(other)
    samples = ([str(item) for item in each[:200]] for each in (items, others))
    return isinstance(first, str) and min(map(wordiness, samples)) > 1


def _find_lists(document: dict[str, Any]) -> Iterator[tuple[str, list[Any]]]:
    for key, value in document.items():
        if isinstance(value, dict):
            yield from _find_lists(value)
        elif isinstance(value, list) and value:
            # The answer to a single query is a list that holds the list of rows.
            is_wrapped = len(value) == 1 and isinstance(value[0], list) and not _is_vector(value[0])
            yield key, (is_wrapped and value[0]) or value


def _flatten(value: Any, name: str = "") -> dict[str, Any]:
    """Return a row's cells by column. Values without keys are "column 1", "column 2", …"""
    if not name and not isinstance(value, dict):
        items = enumerate(value if isinstance(value, list) else [value], 1)
        value = {"embedding": value} if _is_vector(value) else {f"column {n}": v for n, v in items}
    if not isinstance(value, dict):
        return {name: value}
    cells: dict[str, Any] = {}
    for key, inner in value.items():
        path = _clean(f"{name}.{key}" if name else key) or "column 1"
        if isinstance(inner, dict) and path.count(".") < 20:
            cells |= _flatten(inner, path)
        else:
            cells[path] = _clean(inner) if isinstance(inner, str) else inner
    return cells


def _expand(row: dict[str, Any]) -> list[dict[str, Any]]:
    """A row whose embeddings are inside a list of records becomes one row for each record."""
    for name, items in () if any(map(_is_vector, row.values())) else row.items():
        inner = [_flatten(item, name) for item in items] if isinstance(items, list) else []
        if inner and any(
            _is_vector(cell) and float in map(type, cell) for cell in inner[0].values()
        ):
            return [row | {name: None} | each for each in inner if name not in each] or [row]
    return [row]


def _is_vector(value: Any) -> bool:
    ends = value[:2] + value[-1:] if isinstance(value, list) else []
    return len(ends) == 3 and all(item is None or type(item) in (int, float) for item in ends)


def _clean(text: str) -> str:
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)
