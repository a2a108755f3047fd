"""Results as files, for the command line and the app alike."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Sequence
from typing import IO, Any

import numpy as np
import pyarrow as pa

from sif_core.corpus import Corpus
from sif_core.method.similarity import cosines
from sif_core.progress import Progress

EMBEDDING_FORMATS = (".npy", ".csv", ".parquet")
BYTE_ORDER_MARK = b"\xef\xbb\xbf"  # without it, Excel misreads UTF-8
_ROWS = 16_384  # written at a time
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


def as_text(cell: str) -> str:
    """A leading apostrophe stops a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def write_embeddings(
    file: IO[bytes],
    suffix: str,
    corpus: Corpus,
    x: np.ndarray,
    progress: Progress = lambda _: None,
) -> None:
    """Row i is sentence i. Tables have the columns sentence, label (if any), sif0, sif1, …"""
    if suffix == ".npy":
        np.save(file, x)
        return
    import pyarrow.csv
    import pyarrow.parquet

    texts = {"sentence": corpus.sentences} | ({"label": corpus.labels} if corpus.labels else {})
    fields = [(name, pa.string()) for name in texts]
    schema = pa.schema(fields + [(f"sif{i}", pa.float32()) for i in range(x.shape[1])])
    cell: Callable[[str], str]
    if suffix == ".csv":
        file.write(BYTE_ORDER_MARK)
        writer, cell = pyarrow.csv.CSVWriter(file, schema), as_text
    else:
        writer, cell = pyarrow.parquet.ParquetWriter(file, schema, use_dictionary=False), str
    with writer:
        for at in range(0, len(x), _ROWS):
            words = [list(map(cell, column[at : at + _ROWS])) for column in texts.values()]
            writer.write_table(pa.table([*words, *x[at : at + _ROWS].T.copy()], schema=schema))
            progress(min(1, (at + _ROWS) / len(x)))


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


def write_words(file: IO[bytes], ranked: Sequence[tuple[str, float]]) -> None:
    file.write(_csv([("word", "cosine"), *((as_text(w), _decimal(c)) for w, c in ranked)]))


def write_projector(file: IO[bytes], corpus: Corpus, x: np.ndarray) -> None:
    """The Embedding Projector's two files, zipped. It knows no quoting and skips blank labels."""
    columns = [corpus.sentences, *([corpus.labels] if corpus.labels else [])]
    rows = (
        "\t".join(as_text(" ".join(cell.split())) or "(none)" for cell in row)
        for row in zip(*columns, strict=True)
    )
    header = ["sentence\tlabel"] if corpus.labels else []  # one column must have no header
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("metadata.tsv", "\n".join([*header, *rows]) + "\n")
        with archive.open("vectors.tsv", "w", force_zip64=True) as vectors:
            np.savetxt(vectors, x, "%.9g", "\t")


def _decimal(value: float) -> str:
    return "" if value != value else f"{value:z.6f}"


def _csv(rows: Iterable[Sequence[Any]]) -> bytes:
    """Every cell is quoted, so that no text can start a new cell under another separator."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()
