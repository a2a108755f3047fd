"""Any file of rows as one table: text, CSV, JSON, a workbook, Parquet, Arrow or arrays."""

import re
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import compress, count
from typing import Any

from sif_core.errors import SIFError
from sif_core.readers.bounds import UNLIMITED, Limits
from sif_core.readers.kinds import NOUNS, kind_of_lines
from sif_core.readers.tables import arrays, delimited, workbooks
from sif_core.readers.tables.collect import collect
from sif_core.readers.tables.headers import is_known_name
from sif_core.readers.tables.json_rows import is_json, json_batches
from sif_core.readers.tables.layout import MARKDOWN, arrange, drop_totals
from sif_core.readers.tables.table import Batch, Options, Table
from sif_core.readers.text import Text, check_encoding, shown
from sif_core.readers.unpack import File, Readable
from sif_core.wording import counted

_ARROW_SIGNATURES = (b"PAR1\x15", b"ARROW1\0\0", b"\xff\xff\xff\xff")  # the last is Arrow's stream
_FASTTEXT_LABEL = re.compile(r"(?<!\S)__label__(\S+)\s*(?:, )?")
_PROJECTOR_VECTORS, _PROJECTOR_METADATA = r"(vectors|tensors)\.tsv$", r"metadata\.tsv$"
_NO_EMBEDDINGS = "{} holds no embeddings; each row needs a list of numbers, or a column for each."


def read_table(
    source: Readable, name: str | None = None, *, limits: Limits = UNLIMITED, **choices: Any
) -> Table:
    """Read a file of at least one row. `choices` are the fields of `Options`."""
    file, options = File.named(source, name, limits), Options(**choices)
    file.member = _PROJECTOR_VECTORS if options.wants_matrix else file.member
    head = file.head()
    table = Table(file.name, file.log.notes, file.log.doubts, skipped=options.skip_rows or 0)
    with closing(_batches(file, head, options, table)) as batches:
        collect(file, batches, options, table)
    if table.header is not None and options.skip_rows != 0:
        drop_totals(table, options.holds == "counts")
    file.check_rows(len(table))
    if not table or not (table.cells or table.matrix is not None):
        raise SIFError(f"{file.name} has no rows of text; give a file with at least one.")
    if table.matrix is None and options.holds == "embeddings":
        raise SIFError(_NO_EMBEDDINGS.format(file.name))
    if not table.cells and any(re.search(_PROJECTOR_METADATA, name) for name in file.members):
        _add_projector_metadata(file, table)
    return table


def _batches(file: File, head: bytes, options: Options, table: Table) -> Generator[Batch]:
    """Recognise the format by the first bytes, and yield its rows."""
    if head.startswith(workbooks.SIGNATURES):
        with closing(workbooks.sheet_rows(file, options.sheet, table)) as rows:
            yield from arrange(file, rows, options, table)
    elif options.sheet is not None:
        raise SIFError(f"{file.name} is not a workbook, so it has no sheets to choose from.")
    elif head.startswith(_ARROW_SIGNATURES):
        from sif_core.readers.tables.arrow import arrow_batches  # pyarrow is slow to import

        yield from arrow_batches(file)
    elif arrays.SIGNATURE.match(head):
        yield arrays.array_batch(file, options, table)
    else:
        file.refuse_other_formats(head, "save it as CSV, Parquet, plain text or .npy")
        text = Text(file, options.encoding and check_encoding(options.encoding))
        yield from _text_batches(text, options, table)
        table.encoding = text.encoding or "utf-8"


def _text_batches(text: Text, options: Options, table: Table) -> Iterator[Batch]:
    file, top = text.file, text.first_lines(300)
    if options.plain:
        return _line_batches(text, options, table)
    if is_json(top, file.suffix):
        return json_batches(text, top, options.wants_matrix)
    kind = kind_of_lines(top)
    is_word2vec = kind == "vectors" and options.holds and top[0].replace(" ", "").isdecimal()
    if kind and (options.holds == "sentences" or is_word2vec):
        raise SIFError(f"{file.name} holds {NOUNS[kind]}; load it as those, or as plain text.")
    if sum("__label__" in line for line in top) > len(top) / 2:
        return _fasttext_batches(_line_batches(text, options, table), table)
    table.separator = delimited.find_separator(top, file.suffix, options.holds)
    if table.separator or file.suffix in delimited.TABLE_SUFFIXES:
        rows = delimited.split_rows(text, table.separator or "\0", options.holds)
        return arrange(file, rows, options, table)
    if delimited.find_separator(top, ".csv", None):
        table.doubts["plain"] = (
            "Each line was read whole. If they have columns, name the file .csv."
        )
    elif top and options.header is None and is_known_name(top[0]):
        table.doubts["header"] = f"The first line may be a header: {shown(top[0])}."
    return _line_batches(text, options, table)


def _line_batches(text: Text, options: Options, table: Table) -> Iterator[Batch]:
    """Yield plain text as one column. A header, which only the user can declare, is skipped."""
    table.plain, table.header, first = True, bool(options.header), 1
    table.skipped += table.header
    fenced = not options.plain and MARKDOWN.fullmatch(next(text.lines(), ""))
    for block in text.blocks():
        lines = ["" if fenced and MARKDOWN.fullmatch(line) else line.strip() for line in block]
        yield list(compress(count(first), lines)), {"column 1": list(filter(None, lines))}
        first += len(block)


def _fasttext_batches(batches: Iterator[Batch], table: Table) -> Iterator[Batch]:
    """Split fastText's training lines, "__label__neg The soup was salty.", into two columns."""
    for numbers, columns in batches:
        texts = [_FASTTEXT_LABEL.sub("", line) for line in columns["column 1"]]
        labels = [" ".join(_FASTTEXT_LABEL.findall(line)) for line in columns["column 1"]]
        yield numbers, {"text": texts, "label": labels}
    table.plain, table.header = False, None


def _add_projector_metadata(file: File, table: Table) -> None:
    """Read the labels beside the Projector's vectors. Only several columns have a header."""
    data = bytes(File(file.source, file.name, file.limits, member=_PROJECTOR_METADATA).read())
    several = b"\t" in data.partition(b"\n")[0]
    options: Any = {"header": several, "plain": not several, "skip_rows": 0, "holds": None}
    metadata = read_table(data, "metadata.tsv", limits=file.limits, **options)
    if len(metadata) != len(table):
        rows = counted(len(table), "row")
        raise SIFError(f"{file.name} has {rows} but metadata.tsv has {len(metadata):,}.")
    table.cells, table.header = metadata.cells, None
