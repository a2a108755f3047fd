"""Any file of rows as one table: text, CSV, JSON, a workbook, Parquet, Arrow or arrays."""

import re
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import compress, count

from sif_core.base.errors import SIFError
from sif_core.base.wording import counted
from sif_core.readers.kinds import NOUNS, kind_of_lines
from sif_core.readers.questions import Answer, Question
from sif_core.readers.tables import arrays, delimited, workbooks
from sif_core.readers.tables.collect import collect
from sif_core.readers.tables.headers import is_known_name
from sif_core.readers.tables.json_rows import is_json, json_batches
from sif_core.readers.tables.layout import MARKDOWN, arrange, drop_totals
from sif_core.readers.tables.markdown import is_markdown, markdown_batch
from sif_core.readers.tables.prose import is_wrapped
from sif_core.readers.tables.table import Batch, ReadOptions, Table
from sif_core.readers.tables.text_columns import wordiness
from sif_core.readers.tables.transcripts import is_subtitles, subtitle_batch
from sif_core.readers.text import TextFile, check_encoding
from sif_core.readers.unpack import File

_ARROW_SIGNATURES = (b"PAR1\x15", b"ARROW1\0\0", b"\xff\xff\xff\xff")  # the last is Arrow's stream
_FASTTEXT_LABEL = re.compile(r"(?<!\S)__label__(\S+)\s*(?:, )?")
PROJECTOR_VECTORS, _PROJECTOR_METADATA = r"(vectors|tensors)\.tsv$", r"metadata\.tsv$"
_NO_EMBEDDINGS = "{} holds no embeddings; each row needs a list of numbers, or a column for each."


def read_part(file: File, options: ReadOptions) -> Table:
    """Read one file, sheet or member of a zip, which must have a row."""
    if options.wants_matrix and not file.member:
        file.member = PROJECTOR_VECTORS
    head = file.head()
    table = Table(file.name, file.log.notes, skipped=options.skip_rows or 0)
    with closing(_batches(file, head, options, table)) as batches:
        collect(file, batches, options, table)
    if table.plain and table.cells and not options.plain and options.holds != "counts":
        table.is_prose = is_wrapped(table.cells["column 1"], table.row_numbers)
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


def _batches(file: File, head: bytes, options: ReadOptions, table: Table) -> Generator[Batch]:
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
        text = TextFile(file, options.encoding and check_encoding(options.encoding))
        yield from _text_batches(text, options, table)
        table.encoding = text.encoding or "utf-8"


def _text_batches(text: TextFile, options: ReadOptions, table: Table) -> Iterator[Batch]:
    file, top = text.file, text.first_lines(300)
    if options.plain:
        return _line_batches(text, options, table)
    if is_json(top, file.suffix):
        return json_batches(text, top, options.wants_matrix)
    if is_subtitles(top):
        return iter([subtitle_batch(text)])
    kind = kind_of_lines(top)
    is_word2vec = kind == "vectors" and options.holds and top[0].replace(" ", "").isdecimal()
    if kind and (options.holds == "sentences" or is_word2vec):
        raise SIFError(f"{file.name} holds {NOUNS[kind]}; load it as those, or as plain text.")
    if sum("__label__" in line for line in top) > len(top) / 2:
        return _fasttext_batches(_line_batches(text, options, table), table)
    table.separator = delimited.find_separator(top, file.suffix, options.holds)
    if is_markdown(top, file.suffix) and table.separator in ("", " "):
        return iter([markdown_batch(text, table)])
    is_named = file.suffix in delimited.TABLE_SUFFIXES
    if not (table.separator or is_named):
        table.separator = _doubtful_separator(file.name, top, options)
    if table.separator or is_named:
        rows = delimited.split_rows(text, table.separator or "\0", options.holds)
        return arrange(file, rows, options, table)
    if options.header is None and top[1:] and is_known_name(top[0]) and wordiness(top[1:]) > 1.5:
        options = replace(options, header=True)  # "text" above sentences, not one word among others
    return _line_batches(text, options, table)


def _doubtful_separator(name: str, lines: list[str], options: ReadOptions) -> str:
    """Return the separator of a table that is not named .csv, and has no header or numbers."""
    mark = delimited.find_separator(lines, ".csv", None)
    if not (columns := mark and delimited.regular_columns(lines, mark)):
        return ""
    has_labels = any(2 * len(set(c)) <= len(c) and wordiness(list(c)) < 2 for c in columns)
    if options.header is None and not has_labels:
        raise Question(
            f"Each line of {name} has the same number of {mark!r}, so it may be a table.",
            "name the file .csv if it is one",
            Answer("each line is one text", "--plain", {"plain": True}),
            Answer("it is a table without a header", "--no-header", {"header": False}),
            Answer("it is a table with a header", "--header", {"header": True}),
        )
    return mark


def _line_batches(text: TextFile, options: ReadOptions, table: Table) -> Iterator[Batch]:
    """Yield plain text as one column, without its header."""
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
    options = ReadOptions(None, header=several, plain=not several, skip_rows=0)
    metadata = read_part(File(data, "metadata.tsv", file.limits), options)
    if len(metadata) != len(table):
        rows = counted(len(table), "row")
        raise SIFError(f"{file.name} has {rows} but metadata.tsv has {len(metadata):,}.")
    table.cells, table.header = metadata.cells, None
