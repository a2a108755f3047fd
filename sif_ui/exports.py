"""Results as files, for the command line and the app alike."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import IO, TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from sif_core.base.corpus import Corpus
from sif_core.base.progress import Progress
from sif_core.method.similarity import cosines

if TYPE_CHECKING:
    import pandas as pd

EMBEDDING_FORMATS = (".npy", ".csv", ".parquet")
BYTE_ORDER_MARK = b"\xef\xbb\xbf"  # without it, Excel misreads UTF-8
BYTES_A_COSINE = 11.5  # in a CSV file: "0.123456", and a minus sign in about half
_ROWS = 16_384  # written at a time
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,17}")


def as_text(cell: str) -> str:
    """A leading apostrophe stops a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def source_columns(corpus: Corpus) -> dict[str, list[str]]:
    """Return each sentence's row in its file, and that row's other cells, to join results on."""
    if corpus.source_rows is None:
        return {}
    columns = {"source_row": list(map(str, corpus.source_rows))}
    for name, cells in corpus.other_columns.items():
        while name in ("number", "sentence", "label", *columns):
            name = f"source_{name}"
        columns[name] = cells
    return columns


def text_bytes(corpus: Corpus) -> int:
    """A generous guess of what a corpus's text, labels and other columns take in a file."""
    columns = [*_text_columns(corpus).values(), *corpus.other_columns.values()]
    step = len(corpus) // 1000 + 1
    return (
        2
        * step
        * sum(
            len(cell.encode(errors="replace")) + 10 for column in columns for cell in column[::step]
        )
    )


def write_embeddings(
    file: IO[bytes],
    suffix: str,
    corpus: Corpus,
    batches: Iterable[np.ndarray],
    progress: Progress = lambda _: None,
) -> None:
    """Write row i for sentence i. `batches` holds the rows in order, some at a time.

    Tables have the columns sentence, label (if any), sif0, sif1, …, and then `source_columns`.
    """
    runs = _runs(batches, len(corpus), progress)
    first = next(runs)
    runs, dimensions = chain([first], runs), first[1].shape[1]
    if suffix == ".npy":  # np.save would write through C, and lose the cause of a failure
        header = np.lib.format.header_data_from_array_1_0(first[1])
        np.lib.format.write_array_header_1_0(file, header | {"shape": (len(corpus), dimensions)})
        for _, x in runs:
            file.write(x.data)
        return
    import pyarrow.csv
    import pyarrow.parquet

    is_csv = suffix == ".csv"
    before = _text_columns(corpus)
    after = source_columns(corpus)
    whole = {name for name in after if all(map(_WHOLE.fullmatch, after[name]))}  # ids, to join on
    schema = pa.schema(
        [(name, pa.string()) for name in before]
        + [(f"sif{i}", pa.float32()) for i in range(dimensions)]
        + [(as_text(n) if is_csv else n, pa.int64() if n in whole else pa.string()) for n in after]
    )

    def part(columns: dict[str, list[str]], rows: slice) -> list[list[Any]]:
        cell: Callable[[str], Any] = as_text if is_csv else str
        return [list(map(int if n in whole else cell, c[rows])) for n, c in columns.items()]

    if is_csv:
        file.write(BYTE_ORDER_MARK)
        writer = pyarrow.csv.CSVWriter(file, schema)
    else:
        writer = pyarrow.parquet.ParquetWriter(file, schema, use_dictionary=False)
    with writer:
        for rows, x in runs:
            columns = [*part(before, rows), *x.T.copy(), *part(after, rows)]
            writer.write_table(pa.table(columns, schema=schema))


def _runs(
    batches: Iterable[np.ndarray], total: int, progress: Progress
) -> Iterator[tuple[slice, np.ndarray]]:
    """Yield a few thousand rows at a time, and their place among all."""
    done = 0
    for batch in batches:
        for at in range(0, len(batch), _ROWS):
            x = np.ascontiguousarray(batch[at : at + _ROWS])
            yield slice(done, done + len(x)), x
            done += len(x)
            progress(done / total)


def write_similarity(
    file: IO[bytes],
    sentences: Sequence[str],
    x: np.ndarray,
    progress: Progress = lambda _: None,
) -> None:
    """A header row, and the sentences in the first column. An undefined cosine is an empty cell."""
    file.write(_csv([["sentence", *map(as_text, sentences)]]))
    for at in range(0, len(x), 64):
        block = zip(sentences[at : at + 64], cosines(x[at : at + 64], x).tolist(), strict=True)
        file.write(_csv([as_text(text), *map(_decimal, row)] for text, row in block))
        progress(min(1, (at + 64) / len(x)))


def write_sentences(
    file: IO[bytes], corpus: Corpus, positions: Iterable[int], **numbers: np.ndarray
) -> None:
    """Write some sentences as CSV: their number from 1, their label, and `source_columns`.

    Each of `numbers` is a further column, with a value for each position.
    """
    columns = _text_columns(corpus) | source_columns(corpus)
    rows = (
        [str(at + 1), *(cells[at] for cells in columns.values()), *map(_decimal, values)]
        for at, *values in zip(positions, *numbers.values(), strict=True)
    )
    file.write(BYTE_ORDER_MARK)
    file.write(_csv([*map(as_text, row)] for row in chain([["number", *columns, *numbers]], rows)))


def write_table(file: IO[bytes], table: "pd.DataFrame") -> None:
    """Write a chart's table as CSV, with the names of its rows first."""

    def cell(value: Any) -> str:
        if isinstance(value, float):
            return "" if value != value else f"{value:z.7g}"
        return as_text(value) if isinstance(value, str) else str(value)

    flat = table.reset_index(allow_duplicates=True)
    file.write(BYTE_ORDER_MARK)
    file.write(_csv([*map(cell, row)] for row in (flat.columns, *flat.itertuples(index=False))))


def write_words(file: IO[bytes], ranked: Sequence[tuple[str, float]]) -> None:
    file.write(_csv([("word", "cosine"), *((as_text(w), _decimal(c)) for w, c in ranked)]))


def write_projector(file: IO[bytes], corpus: Corpus, batches: Iterable[np.ndarray]) -> None:
    """The Embedding Projector's two files, zipped. It knows no quoting and skips blank labels."""
    columns = _text_columns(corpus)
    if corpus.labels or corpus.other_columns:
        columns |= source_columns(corpus)
    header = [tuple(columns)] if len(columns) > 1 else []  # one column must have no header
    rows = (
        "\t".join(as_text(" ".join(cell.split())) or "(none)" for cell in row)
        for row in chain(header, zip(*columns.values(), strict=True))
    )
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("metadata.tsv", "\n".join(rows) + "\n")
        with archive.open("vectors.tsv", "w", force_zip64=True) as vectors:
            for x in batches:
                np.savetxt(vectors, x, "%.9g", "\t")


def _text_columns(corpus: Corpus) -> dict[str, list[str]]:
    return {"sentence": corpus.sentences} | ({"label": corpus.labels} if corpus.labels else {})


def _decimal(value: float) -> str:
    return "" if value != value else f"{value:z.6f}"


def _csv(rows: Iterable[Sequence[Any]]) -> bytes:
    """Every cell is quoted, so that no text can start a new cell under another separator."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()
