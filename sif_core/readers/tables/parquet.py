"""The columns of a Parquet file, as text."""

import io
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from sif_core.errors import SIFError
from sif_core.readers.tables.meter import Meter
from sif_core.readers.unpack import File

EXPORTED = re.compile(r"sif\d+")  # a column of our own embeddings
BATCH_ROWS = 8192


def is_parquet(file: File) -> bool:
    return file.head().startswith(b"PAR1\x15")


@contextmanager
def reading(file: File) -> Iterator[None]:
    """Turn pyarrow's errors into one that names the file."""
    import pyarrow as pa

    try:
        yield
    except SIFError:
        raise
    except (pa.ArrowException, OSError, ValueError, OverflowError, LookupError) as error:
        raise SIFError(f"{file.name} is damaged or cut off; save or fetch it again.") from error


def open_parquet(file: File) -> Any:
    """Return pyarrow's ParquetFile, if the sizes that it declares are within the limits."""
    import pyarrow.parquet as pq

    data = io.BytesIO(file.read())
    with reading(file):
        sizes = pq.read_metadata(data)
        file.check_rows(sizes.num_rows)
        groups = map(sizes.row_group, range(sizes.num_row_groups))
        file.check_size(sum(group.total_byte_size for group in groups))
        # As dictionaries, so that a text that many rows share is not copied for each.
        texts = [c.path for c in _leaves(sizes) if c.physical_type == "BYTE_ARRAY"]
        return pq.ParquetFile(data, read_dictionary=texts)


def text_columns(file: File, source: Any, skip: Collection[str] = ()) -> dict[str, list[str]]:
    """Return every column but `skip`, lists and exported embeddings. A struct gives several."""
    cells: dict[str, list[str]] = {}
    meter = Meter(file)
    with reading(file):
        paths = [c.path for c in _leaves(source.metadata) if not c.max_repetition_level]
        paths = [path for path in paths if path not in skip and not EXPORTED.fullmatch(path)]
        size = source.metadata.num_rows * len(paths)
        Meter(file).add(source.metadata.num_rows, len(paths), 20 * file.unpacked, 0)
        for batch in source.iter_batches(BATCH_ROWS, columns=paths) if size else ():
            for name, column in _flat(batch.schema.names, batch.columns):
                texts = _as_text(column)
                meter.add(0, 0, 0, sum(map(len, texts)))
                cells.setdefault(name, []).extend(texts)
    if len(set(map(len, cells.values()))) > 1:
        raise SIFError(f"{file.name} has columns that share a name; rename one.")
    return cells


def count_values(source: Any, columns: Collection[str]) -> int:
    """Return how many values the columns hold, those inside lists included."""
    sizes = source.metadata
    paths, columns = [leaf.path for leaf in _leaves(sizes)], set(columns)
    wanted = [at for at, path in enumerate(paths) if path.partition(".list.")[0] in columns]
    groups = map(sizes.row_group, range(sizes.num_row_groups))
    return sum(group.column(at).num_values for group in groups for at in wanted)


def _leaves(metadata: Any) -> list[Any]:
    return [metadata.schema.column(at) for at in range(metadata.num_columns)]


def _flat(names: list[str], columns: list[Any]) -> Iterator[tuple[str, Any]]:
    import pyarrow as pa

    for name, column in zip(names, columns, strict=True):
        if pa.types.is_struct(column.type):
            yield from _flat([f"{name}.{field.name}" for field in column.type], column.flatten())
        else:
            yield name, column


def _as_text(column: Any) -> list[str]:
    if hasattr(column, "dictionary"):
        values = _as_text(column.dictionary)
        return ["" if at is None else values[at] for at in column.indices.to_pylist()]
    decoded = (
        v.decode(errors="replace") if isinstance(v, bytes) else v for v in column.to_pylist()
    )
    return ["" if value is None or value != value else str(value).strip() for value in decoded]
