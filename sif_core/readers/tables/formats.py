"""Any file of rows as one table: text, CSV, JSON, a workbook, Parquet, Arrow or arrays."""

import re
from collections.abc import Iterator
from contextlib import closing
from itertools import compress, count
from typing import Any

from sif_core.errors import SIFError
from sif_core.readers.bounds import UNLIMITED, Limits
from sif_core.readers.kinds import refuse_other_kinds
from sif_core.readers.tables import arrays, arrow, delimited, workbooks
from sif_core.readers.tables.collect import collect
from sif_core.readers.tables.json_rows import is_json, json_batches
from sif_core.readers.tables.layout import FENCE, arrange, drop_totals
from sif_core.readers.tables.table import Batch, Options, Table
from sif_core.readers.text import Text, check_encoding, shown
from sif_core.readers.unpack import File, Readable
from sif_core.wording import counted

_FASTTEXT_LABEL = re.compile(r"(?<!\S)__label__(\S+)\s*(?:, )?")
_PROJECTOR_VECTORS, _PROJECTOR_METADATA = r"(vectors|tensors)\.tsv$", r"metadata\.tsv$"


def read_table(
    source: Readable, name: str | None = None, *, limits: Limits = UNLIMITED, **choices: Any
) -> Table:
    """Read a file of at least one row. `choices` are the fields of `Options`."""
    file, options = File.named(source, name, limits), Options(**choices)
    wants_matrix = options.holds in ("embeddings", "anything")
    file.member = _PROJECTOR_VECTORS if wants_matrix else file.member
    head = file.head()
    table = Table(file.name, notes=file.log.notes, doubts=file.log.doubts)
    table.skipped = options.skip_rows or 0
    with closing(_batches(file, head, options, table)) as batches:  # type: ignore[type-var]
        collect(file, batches, options, table)
    if table.header is not None and options.skip_rows != 0:
        drop_totals(table, options.holds == "counts")
    file.check_rows(len(table))
    if not table:
        raise SIFError(f"{file.name} has no rows of data; give a file with at least one.")
    if table.matrix is None and (options.holds == "embeddings" or not table.cells):
        raise SIFError(
            f"{file.name} holds embeddings, not text; load it as embeddings."
            if table.embedding_choices and not wants_matrix
            else f"{file.name} holds no embeddings; each row needs a list of numbers, or a column "
            "for each number."
        )
    if not table.cells and any(re.search(_PROJECTOR_METADATA, name) for name in file.members):
        _add_projector_metadata(file, table)
    return table


def _batches(file: File, head: bytes, options: Options, table: Table) -> Iterator[Batch]:
    """Recognise the format by the first bytes, and yield its rows."""
    if head.startswith(workbooks.SIGNATURES):
        with closing(workbooks.sheet_rows(file, options.sheet, table)) as rows:
            yield from arrange(file, rows, options, table)
    elif options.sheet is not None:
        raise SIFError(
            f"{file.name} is not a workbook, so it has no sheet {shown(str(options.sheet))}."
        )
    elif head.startswith(arrow.SIGNATURES):
        yield from arrow.arrow_batches(file)
    elif arrays.SIGNATURE.match(head):
        yield from arrays.array_batches(file, options, table)
    else:
        formats = ".npy, Parquet or CSV" if options.holds == "embeddings" else "CSV or plain text"
        text = Text(
            file, options.encoding and check_encoding(options.encoding), f"save it as {formats}"
        )
        file.refuse_other_formats(head, text.remedy)
        yield from _text_batches(text, options, table)
        table.encoding = text.encoding or "utf-8"


def _text_batches(text: Text, options: Options, table: Table) -> Iterator[Batch]:
    file, top = text.file, text.first_lines(300)
    if options.plain:
        return _line_batches(text, options, table)
    if is_json(top, file.suffix, options.holds):
        return json_batches(text, top, options.holds)
    refuse_other_kinds(top, file.name, options.holds)
    if sum("__label__" in line for line in top) > len(top) / 2:
        return _fasttext_batches(_line_batches(text, options, table), table)
    table.separator = delimited.find_separator(top, file.suffix, options.holds) or ""
    if table.separator or file.suffix in delimited.TABLE_SUFFIXES:
        rows = delimited.split_rows(text, table.separator or "\0", options.holds)
        return arrange(file, rows, options, table)
    return _line_batches(text, options, table, fenced=bool(top and FENCE.fullmatch(top[0])))


def _line_batches(
    text: Text, options: Options, table: Table, fenced: bool = False
) -> Iterator[Batch]:
    """Yield plain text as one column. It has a header only if the user says so."""
    table.plain, table.header = True, bool(options.header)
    name, first = "" if options.header else "column 1", 1
    if fenced:
        table.notes.append("Skipped the lines of a ``` fence.")
    for block in text.blocks():
        stripped = list(map(str.strip, block))
        if fenced:
            stripped = ["" if FENCE.fullmatch(line) else line for line in stripped]
        lines, numbers = list(filter(None, stripped)), list(compress(count(first), stripped))
        if lines and not name:
            name, numbers = lines.pop(0), numbers[1:]
        first += len(block)
        yield numbers, {name: lines}


def _fasttext_batches(batches: Iterator[Batch], table: Table) -> Iterator[Batch]:
    """Split fastText's training lines, "__label__neg The soup was salty.", into two columns."""
    for numbers, columns in batches:
        (lines,) = columns.values()
        texts = [_FASTTEXT_LABEL.sub("", line) for line in lines]
        labels = [" ".join(_FASTTEXT_LABEL.findall(line)) for line in lines]
        yield numbers, {"text": texts, "label": labels}
    table.plain, table.header = False, None
    table.notes.append("The words after __label__ are the labels.")


def _add_projector_metadata(file: File, table: Table) -> None:
    """Read the labels beside the Projector's vectors. Only several columns have a header."""
    data = bytes(File(file.source, file.name, file.limits, member=_PROJECTOR_METADATA).read())
    several = b"\t" in data.partition(b"\n")[0]
    options: Any = {"header": several, "plain": not several, "skip_rows": 0, "holds": None}
    metadata = read_table(data, "metadata.tsv", limits=file.limits, **options)
    if len(metadata) != len(table):
        raise SIFError(
            f"{file.name} has {counted(len(table), 'row')} but metadata.tsv has "
            f"{len(metadata):,}; export them again together."
        )
    table.cells, table.header = metadata.cells, None
