"""Separating a table's embeddings from its other columns, row by row, so that text is not kept.

An embedding is one cell that lists numbers, or a run of columns such as sif0, sif1, …
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, dropwhile, islice, takewhile
from typing import Any

import numpy as np

from sif_core.errors import SIFError
from sif_core.readers.tables import delimited, parquet
from sif_core.readers.tables.headers import ID_NAMES, LABEL_NAMES, name_words
from sif_core.readers.tables.json_rows import Record, json_columns, json_records
from sif_core.readers.tables.layout import distinct
from sif_core.readers.tables.numerals import is_missing
from sif_core.readers.tables.other_content import kind_of_lines
from sif_core.readers.tables.table import Table, from_columns
from sif_core.readers.text import Text, shown
from sif_core.readers.unpack import File
from sif_core.readers.vectors.blocks import check_width

FORMATS = ".npy, Parquet, JSON Lines, CSV or TSV"

_NUMBER = re.compile(r"(?i)[-+]?((\d+[.,]?\d*|\.\d+)(e[-+]?\d+)?|nan|inf(inity)?)")
_LIST = re.compile(r"""(?i)\[\s*['"]?[-+]?(\.?\d|(nan|inf(inity)?|none|n/a)\b)""")
_COMMENT = re.compile(r"# |#$|//|```\w*$")
_SAMPLE_ROWS = 50
_PRESENT = "\0"  # a key that keeps a row whose other cells are all empty


def split_text(text: Text, header: bool | None) -> tuple[np.ndarray, Table]:
    """Return the embeddings in a text file, and its other columns."""
    top = [line for line in text.first_lines(_SAMPLE_ROWS) if not _COMMENT.match(line)]
    found = None
    if top and top[0].lstrip().startswith(("[", "{")):
        records: Iterable[Record] = json_records(text)
    elif kind_of_lines(top) == "sentences" and not re.search(r"\d\W+\d.*\d\W+\d", "\n".join(top)):
        raise SIFError(f"{text.file.name} holds sentences, not embeddings; load it as sentences.")
    else:
        found, records = _delimited_records(text, top, header)
    records = iter(records)
    sample = list(islice(records, _SAMPLE_ROWS))
    keys = _vector_keys([_as_dict(value) for _, value in sample], text.file)
    matrix = _Matrix(text.file)

    def others() -> Iterator[Record]:
        for number, value in chain(sample, records):
            row = _as_dict(value)
            cells = [row.pop(key, None) for key in keys]
            matrix.add(number, _listed(cells[0]) if len(keys) == 1 else cells)
            yield number, row | {_PRESENT: 1}

    cells, numbers = json_columns(text.file, others())
    cells = {name: cells[name] for name in cells if name != _PRESENT and any(cells[name])}
    table = from_columns(text.file, cells, numbers)
    return matrix.array(), replace(table, header=found, encoding=text.encoding)


def split_parquet(file: File) -> tuple[np.ndarray, Table]:
    """Return the embeddings in a Parquet file, and its other columns."""
    import pyarrow as pa

    source, matrix = parquet.open_parquet(file), _Matrix(file)
    with parquet.reading(file):
        sample: dict[str, Any] = {}  # a stand-in row, as the types say all that is needed
        for field in source.schema_arrow:
            kind = getattr(field.type, "value_type", field.type)
            is_list = pa.types.is_nested(field.type)
            if pa.types.is_floating(kind) or pa.types.is_integer(kind):
                number = 0.5 if pa.types.is_floating(kind) else 1
                sample[field.name] = [number, number] if is_list else number
        keys = _vector_keys([sample], file)
        values = parquet.count_values(source, keys)
        file.check_size(4 * values)
        file.limits.admit(file.unpacked + 4 * values)
        done = 0
        for batch in source.iter_batches(1024, columns=keys):
            if len(keys) > 1:
                rows: Any = np.stack([c.to_numpy(zero_copy_only=False) for c in batch.columns], 1)
            else:
                rows = batch.column(0).to_numpy(zero_copy_only=False)
            for row in rows:
                matrix.add(done := done + 1, row)
    cells = parquet.text_columns(file, source, skip=set(keys))
    return matrix.array(), from_columns(file, cells, range(1, done + 1))


class _Matrix:
    """Rows of float32 of one width. A row that is missing becomes NaN."""

    def __init__(self, file: File) -> None:
        self.file, self.numbers = file, bytearray()
        self.rows = self.width = 0

    def add(self, number: int, cells: Sequence[Any] | None) -> None:
        self.rows += 1
        if cells is None or not len(cells):
            return
        self.width = self.width or len(cells)
        check_width(self.width)
        if len(cells) != self.width:
            raise SIFError(
                f"Row {number:,} of {self.file.name} has {len(cells):,} numbers where earlier rows "
                f"have {self.width:,}; give embeddings from one model."
            )
        self._fill(self.rows - 1)
        with np.errstate(over="ignore"):
            try:
                self.numbers += np.array(cells, dtype=np.float32).reshape(self.width).data
            except (ValueError, TypeError, OverflowError):
                self.numbers += np.float32([self._number(number, cell) for cell in cells]).data  # type: ignore[arg-type]

    def array(self) -> np.ndarray:
        if self.width < 2:
            raise SIFError(f"{self.file.name} holds no embeddings; give {FORMATS} that does.")
        self._fill(self.rows)
        return np.frombuffer(self.numbers, np.float32).reshape(self.rows, self.width)

    def _fill(self, rows: int) -> None:
        self.file.check_size(4 * rows * self.width)
        self.file.limits.admit(4 * rows * self.width)
        self.numbers += np.float32("nan").tobytes() * (rows * self.width - len(self.numbers) // 4)

    def _number(self, row: int, cell: Any) -> float:
        text = "" if cell is None else str(cell).strip()
        if is_missing(text):
            return np.nan
        if not _NUMBER.fullmatch(text):
            remedy = "the list was shortened when it was printed" if text == "..." else "mend it"
            raise SIFError(
                f"Row {row:,} of {self.file.name} has {shown(text)} in its embedding; {remedy}."
            )
        return float(text.replace(",", "."))


def _delimited_records(
    text: Text, top: list[str], header: bool | None
) -> tuple[bool, Iterator[Record]]:
    """Return whether the first row is a header, and the other rows by column."""
    bare = re.sub(r'"[^"]*"', "", top[0]) if top else ""
    separator = delimited.declared_separator(top) or next(
        (mark for mark in "\t;," if bare.count(mark) >= max(1, bare.count(",") // 2)), " "
    )
    if (
        separator == " "
        and len(top) > 1
        and re.fullmatch(r"\d+ \d+\s*", top[0])
        and len(top[1].split()) > 2
    ):
        raise SIFError(f"{text.file.name} holds word vectors, not embeddings; load it as those.")
    read = delimited.split_rows(text, separator, word_list=separator == " ")
    rows = (row for row in read if _is_content(row[1], separator))
    first = list(islice(rows, _SAMPLE_ROWS))
    widest = max((len(cells) for _, cells in first), default=0)
    first = list(dropwhile(lambda row: 2 * len(row[1]) <= widest, first))  # titles
    # Of the rows above the first numbers, the header is the one with the most names.
    above = list(takewhile(lambda row: not any(map(_is_numbers, row[1])), first))
    if above and header is not False:
        first = [max(above, key=lambda row: len(set(row[1]))), *first[len(above) :]]
    if header is None:
        header = len(first) > 1 and _names_columns(first[0][1], first[1][1])
    names = distinct(first[0][1] if first and header else [""] * len(first[0][1]) if first else [])

    def records() -> Iterator[Record]:
        for number, cells in chain(first[header:], rows):
            if cells == names:
                continue
            if len(cells) < len(names) or any(cells[len(names) :]):
                raise SIFError(
                    f"Row {number:,} of {text.file.name} has {len(cells):,} cells, not "
                    f"{len(names):,}; mend it, or save the file again if it is cut off."
                )
            yield number, dict(zip(names, cells, strict=False))

    return header, records()


def _is_content(cells: list[str], separator: str) -> bool:
    """Whether a row is neither blank nor a comment. A sentence may start with "# " too."""
    filled = sum(map(bool, map(str.strip, cells[:50])))
    is_comment = _COMMENT.match(cells[0]) if filled and (filled == 1 or separator == " ") else False
    return any(map(str.strip, cells)) and not is_comment


def _is_numbers(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell.strip()) or _LIST.match(cell))


def _names_columns(first: list[str], second: list[str]) -> bool:
    """Whether most of the second row's numbers have names above them, or pandas's 0, 1, 2, …"""
    above = [a.strip() for a, b in zip(first, second, strict=False) if _is_numbers(b)]
    named = [name for name in above if not _is_numbers(name)]
    digits = [name for name in above if name.isdecimal()]
    counts_up = digits == [str(i) for i in range(len(digits))] and "." in "".join(second)
    return 2 * len(named) > len(above) or (
        len(digits) > 1 and counts_up and len(named) + len(digits) == len(above)
    )


def _as_dict(value: Any) -> dict[str, Any]:
    return dict(value) if isinstance(value, dict) else {"embedding": value}


def _listed(cell: Any) -> Any:
    """Return the numbers of a list, which a CSV file holds as text."""
    if isinstance(cell, str):
        return [] if is_missing(cell.strip()) else cell.strip("[] \n").replace(",", " ").split()
    return cell if isinstance(cell, list) else None


def _vector_keys(rows: list[dict[str, Any]], file: File) -> list[str]:
    """Return the one key whose cells list numbers, or else the keys of the columns of numbers."""
    keys = list(dict.fromkeys(key for row in rows for key in row))
    filled = {k: [str(row[k])[:40].strip() for row in rows if row.get(k) is not None] for k in keys}
    filled = {
        key: [c for c in cells if c.lower() == "nan" or not is_missing(c)]
        for key, cells in filled.items()
    }
    lists = [key for key in keys if filled[key] and all(map(_LIST.match, filled[key]))]
    if lists and "sif1" not in keys:
        chosen = max(lists, key=lambda k: (bool(re.search("(?i)emb|vec", k)), "." in filled[k][0]))
        if len(lists) > 1:
            file.log.notes.append(f"The embeddings are from the column {shown(chosen)}.")
        return [chosen]
    numeric = [
        k for k in keys if 2 * sum(map(bool, map(_NUMBER.fullmatch, filled[k]))) > len(filled[k])
    ]
    families = defaultdict(list)  # "dim_0", "dim_1", … share the stem "dim_"
    for key in numeric:
        if not key.startswith("column ") and (stem := key.rstrip("0123456789")) != key:
            families[stem].append(key)
    family = families.get("sif") or max(families.values(), key=len, default=[])
    if len(family) > 1:
        return sorted(family, key=lambda key: int(re.sub(r".*\D", "", key)[-9:]))
    numeric = [key for key in numeric if not name_words(key) & (ID_NAMES | LABEL_NAMES)]
    # Beside fractions, whole numbers at either end are ids or classes.
    fractions = [at for at, k in enumerate(numeric) if not all(c.isdecimal() for c in filled[k])]
    ends = numeric[: fractions[0]] + numeric[fractions[-1] + 1 :] if len(fractions) > 2 else []
    if ends := [key for key in ends if len(set(filled[key])) > 1 or len(filled[key]) == 1]:
        file.log.notes.append(
            f"Whole numbers left out of the embeddings: {shown(', '.join(ends))}."
        )
    if len(numeric) - len(ends) < 2:
        raise SIFError(
            f"{file.name} holds no embeddings; give {FORMATS} with a list of numbers, "
            "or a column for each number, in every row."
        )
    return [key for key in numeric if key not in ends]
