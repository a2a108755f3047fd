"""The rows of a Parquet or Arrow (Feather) file."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from pyarrow import types

from sif_core.readers.tables.collect import as_text
from sif_core.readers.tables.table import Batch, distinct
from sif_core.readers.unpack import File

_BATCH_ROWS = 2048
_LZ4_AND_ZSTD = (0x184D2204, 0xFD2FB528)  # the first four bytes of a compressed buffer


def arrow_batches(file: File) -> Iterator[Batch]:
    data, done = file.read(), 0
    with file.parsing(pa.ArrowException):
        for batch in (_from_parquet if data.startswith(b"PAR1") else _from_arrow)(file, data):
            table = pa.table(batch)
            while any(map(types.is_struct, table.schema.types)):
                table = table.flatten()
            columns = (_values(column.chunk(0)) for column in table.columns)
            numbers = range(done + 1, (done := done + len(table)) + 1)
            yield numbers, dict(zip(distinct(table.column_names), columns, strict=True))


def _from_parquet(file: File, data: bytearray) -> Iterator[Any]:
    sizes = pq.read_metadata(pa.BufferReader(data))
    groups = list(map(sizes.row_group, range(sizes.num_row_groups)))
    values = sum(group.column(at).num_values for group in groups for at in range(sizes.num_columns))
    file.check_rows(sizes.num_rows)
    file.check_size(max(4 * values, sum(group.total_byte_size for group in groups)))
    file.limits.reserve_memory(len(data) + file.unpacked)
    # Text is read as dictionaries, so that a text that many rows share is not copied for each.
    # pyarrow cannot do that in batches for text inside a list or a record.
    texts = [c.path for c in sizes.schema if c.physical_type == "BYTE_ARRAY" and c.path == c.name]
    source = pq.ParquetFile(pa.BufferReader(data), read_dictionary=texts)
    return source.iter_batches(_BATCH_ROWS, use_threads=False)


def _from_arrow(file: File, data: bytearray) -> Iterator[Any]:
    # pyarrow does not tell the unpacked size, but each compressed buffer comes right after its own.
    words = np.frombuffer(data, "<i8", len(data) // 8)
    sizes = words[:-1][np.isin(words.view("<u4")[2::2], _LZ4_AND_ZSTD)]
    file.check_size(len(data) + int(sizes[(sizes > 0) & (sizes < 2**44)].sum()))
    file.limits.reserve_memory(file.unpacked)
    table = (pa.ipc.open_file if data.startswith(b"ARROW") else pa.ipc.open_stream)(data).read_all()
    file.check_rows(len(table))
    table.validate(full=True)
    return filter(len, table.to_batches(_BATCH_ROWS))


def _values(column: Any) -> Any:
    """Return numbers, and lists of numbers, as arrays. Other nested values are left out."""
    kind = getattr(column.type, "value_type", column.type)
    if types.is_dictionary(column.type):
        used = column.indices.unique().drop_null()
        texts = map(as_text, column.dictionary.take(used).to_pylist())
        by_index = dict(zip(used.to_pylist(), texts, strict=True))
        return list(map(by_index.get, column.indices.to_pylist()))
    if types.is_nested(column.type):
        column = getattr(column, "storage", column)
        is_numeric = types.is_primitive(getattr(kind, "value_type", kind))
        return column.to_numpy(zero_copy_only=False) if is_numeric else [None] * len(column)
    if types.is_floating(kind) or (types.is_integer(kind) and not column.null_count):
        return column.to_numpy(zero_copy_only=False)
    return column.to_pylist()
