"""A user's own sentence embeddings: a matrix, with or without its sentences and labels."""

import hashlib
import io
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np

from sif_core.corpus import Corpus
from sif_core.errors import SIFError
from sif_core.readers.bounds import UNLIMITED, Limits
from sif_core.readers.tables import parquet, workbooks
from sif_core.readers.tables.headers import ID_NAMES, LABEL_NAMES, name_words
from sif_core.readers.tables.sentences import (
    guess_label_column,
    sentences_from,
    text_columns,
    wordiness,
)
from sif_core.readers.tables.table import Table, from_columns, read_table
from sif_core.readers.tables.vector_columns import FORMATS, split_parquet, split_text
from sif_core.readers.text import parse_text
from sif_core.readers.unpack import File, Readable
from sif_core.readers.vectors.blocks import check_width
from sif_core.wording import counted

_PROJECTOR_VECTORS, _PROJECTOR_METADATA = r"(vectors|tensors)\.tsv$", r"metadata\.tsv$"
_LARGEST = 1e17  # beyond this, a row's squared length overflows float32


@dataclass(frozen=True, eq=False)
class EmbeddingsFile:
    name: str
    matrix: np.ndarray  # (n, d) float32, finite
    table: Table  # the file's other columns, if any
    warnings: tuple[str, ...] = ()  # about rows that cannot be used

    def __len__(self) -> int:
        return len(self.matrix)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.matrix.data).hexdigest() + str(self.matrix.shape)

    @cached_property
    def text_column(self) -> str | None:
        """The column that holds the sentences, if the file has them."""
        table = self.table
        columns = text_columns(table) if table.cells else []
        unnamed = [c for c in columns if not name_words(c) & (ID_NAMES | LABEL_NAMES)]
        return next((c for c in unnamed if wordiness(table.sample(c)) > 0.5), None)

    def corpus(self, column: str | None = None, label: str | None = None) -> Corpus:
        """Return the file's own sentences, or else "Row 1", "Row 2", … `label=""` is no labels."""
        table, text = self.table, self.table.find(column) if column else self.text_column
        if numbered := text is None:
            text = "\0"  # no column of the user's has this name
            names = [f"Row {number}" for number in range(1, len(self) + 1)]
            table = replace(table, cells={text: names} | table.cells)
        assert text is not None
        labels = guess_label_column(table, text) if label is None else label or None
        corpus = sentences_from(table, text, labels and self.table.find(labels))
        notes = (*table.notes, "There are no sentences, so the rows are shown by number.")
        return replace(corpus, notes=notes) if numbered else corpus

    def check_matches(self, corpus: Corpus) -> None:
        """Raise unless there is one row for each sentence."""
        if len(corpus) == len(self):
            return
        rows = corpus.source_rows or ()
        hint = "give the sentences that were embedded, in the same order"
        if len(corpus) == self.matrix.shape[1]:
            hint = "the matrix may be transposed: save it with one row for each sentence"
        elif rows and rows[-1] - rows[0] + 1 == len(self):
            hint = "blank lines were skipped: remove them and their embeddings, or fill them in"
        elif abs(len(corpus) - len(self)) == 1:
            hint = "check whether the first row of each file is a header"
        raise SIFError(
            f"{self.name} has {counted(len(self), 'row')} but {corpus.name} has "
            f"{counted(len(corpus), 'sentence')}; {hint}."
        )


def read_embeddings(
    source: Readable,
    name: str | None = None,
    *,
    header: bool | None = None,
    encoding: str | None = None,
    limits: Limits = UNLIMITED,
) -> EmbeddingsFile:
    """Read a matrix with a row for each sentence. A row with NaN becomes zero, with a warning."""
    file = File.named(source, name, limits)
    name, file.member = file.name, _PROJECTOR_VECTORS
    if file.head().startswith(b"\x93NUMPY"):
        matrix = _read_npy(file)
        table = from_columns(file, {}, range(1, len(matrix) + 1))
    elif parquet.is_parquet(file):
        matrix, table = split_parquet(file)
    elif workbooks.is_workbook(file):
        raise SIFError(f"{name} is a workbook; save the embeddings as {FORMATS}.")
    else:
        matrix, table = parse_text(file, encoding, lambda text: split_text(text, header))
    if not len(matrix):
        raise SIFError(f"{name} has no rows; give at least one embedding.")
    if any(member.endswith("metadata.tsv") for member in file.members) and not table.cells:
        table = _projector_metadata(file, len(matrix))
    return EmbeddingsFile(name, matrix, replace(table, name=name), _clear_unusable(matrix, name))


def _read_npy(file: File) -> np.ndarray:
    """Stream the numbers into float32, having checked the size that the header declares."""
    chunks = file.chunks()
    start = io.BytesIO(next(chunks))
    npy = np.lib.format
    try:
        first = npy.read_magic(start) == (1, 0)
        shape, by_column, dtype = (
            npy.read_array_header_1_0 if first else npy.read_array_header_2_0
        )(start)
    except Exception as error:  # the header is Python source, and fails in as many ways
        raise SIFError(f"{file.name} is damaged or cut off; save it again.") from error
    if dtype.kind not in "fiu":
        what = "Python objects, which are unsafe to open" if dtype.hasobject else f"{dtype} values"
        raise SIFError(f"{file.name} holds {what}; save np.stack(rows).astype('float32').")
    sizes = [size for size in shape if size != 1] if len(shape) > 2 else shape
    if len(sizes) != 2 or min(sizes) < 0 or sizes[1] < 2:
        raise SIFError(
            f"{file.name} has the shape {shape}; give (sentences, dimensions), "
            "pooling any token states first."
        )
    rows, width = sizes
    file.check_rows(rows)
    check_width(width)
    file.limits.admit(4 * rows * width * (1 + by_column))
    numbers, rest = bytearray(), b""  # grows with the data, whatever the header claims
    for chunk in chain([start.read()], chunks):
        data = rest + chunk
        count = min(len(data) // dtype.itemsize, rows * width - len(numbers) // 4)
        with np.errstate(over="ignore", invalid="ignore"):
            numbers += np.frombuffer(data, dtype, count).astype(np.float32, copy=False).data
        rest = data[count * dtype.itemsize :][: dtype.itemsize]
    if len(numbers) < 4 * rows * width:
        raise SIFError(f"{file.name} is cut off; save or fetch it again.")
    matrix = np.frombuffer(numbers, np.float32).reshape(
        rows, width, order="F" if by_column else "C"
    )
    return np.ascontiguousarray(matrix)


def _projector_metadata(file: File, rows: int) -> Table:
    """Read the labels beside the Projector's vectors. Only several columns have a header."""
    part = File(file.source, file.name, file.limits, member=_PROJECTOR_METADATA)
    data = part.read()
    several = b"\t" in data.partition(b"\n")[0]
    options = {"header": several, "plain": not several, "holds": None, "limits": file.limits}
    table = read_table(data, part.name, **options)  # type: ignore[arg-type]
    if len(table) != rows:
        raise SIFError(
            f"{file.name} has {counted(rows, 'row')} but {part.name} has {len(table):,}; "
            "export them again together."
        )
    return replace(table, header=None)


def _clear_unusable(matrix: np.ndarray, name: str) -> tuple[str, ...]:
    """Zero the rows that are not finite. Return a warning about those, and about zero rows."""
    sizes = np.maximum(matrix.max(axis=1), -matrix.min(axis=1))  # NaN if a row has one
    broken, zero = np.flatnonzero(~(sizes < _LARGEST)), np.flatnonzero(sizes == 0)
    if len(broken) + len(zero) == len(matrix):
        raise SIFError(f"Every row of {name} is zero, or holds NaN or infinity; embed them again.")
    matrix[broken] = 0
    found = {"NaN, infinity or a missing or huge number": broken, "only zeros": zero}
    return tuple(
        f"{counted(len(rows), 'row')} of {name} with {what}: "
        f"{', '.join(f'{row + 1}' for row in rows[:10])}{', …' * (len(rows) > 10)}. "
        "Such a row takes no part in the fit, and its cosines are undefined."
        for what, rows in found.items()
        if len(rows)
    )
