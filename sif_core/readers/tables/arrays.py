"""The arrays of a .npy, .npz or safetensors file, as columns. Pickled arrays are never opened."""

import io
import math
import re
from collections.abc import Iterator
from dataclasses import replace
from tokenize import TokenError

import numpy as np
from safetensors import SafetensorError, deserialize

from sif_core.base.errors import SIFError
from sif_core.readers.kinds import FIT_MEMBER
from sif_core.readers.tables.headers import EMBEDDING_NAMES, ID_NAMES, LABEL_NAMES, name_words
from sif_core.readers.tables.table import Batch, ReadOptions, Table
from sif_core.readers.text import shown
from sif_core.readers.unpack import File

SIGNATURE = re.compile(rb'\x93NUMPY|(?s:....)\0\0\0\0\{\s*"')  # the second is safetensors
_TENSOR_TYPES = {
    f"{kind.upper()}{8 * size}": f"<{kind}{size}"
    for kind in "fiu"
    for size in (1, 2, 4, 8)
    if (kind, size) != ("f", 1)
} | {"BOOL": "?"}
_BESIDE_EMBEDDINGS = {"mask", "range", "ranges", "scale", "scales", "offset", "offsets"}


def array_batch(file: File, options: ReadOptions, table: Table) -> Batch:
    """Return the likeliest matrix of embeddings, with every array that has as many rows."""
    if FIT_MEMBER in file.members:
        raise SIFError(f"{file.name} is a saved fit; give it with --fit, or load it as a fit.")
    read = _numpy_arrays if file.head().startswith(b"\x93") else _safetensors
    with file.parsing(SyntaxError, TokenError, TypeError, SafetensorError):
        # A batch of one for each sentence, (n, 1, d), is a matrix too.
        arrays = {name: array.squeeze() if array.ndim > 2 else array for name, array in read(file)}
    ranks = {name: _likeness(name, array) for name, array in arrays.items()}
    best = max(ranks, key=lambda name: (name == options.embedding_column, ranks[name]), default="")
    main = arrays.get(best, np.empty(0, object))
    if main.ndim != 2 and not (main.ndim == 1 and (len(arrays) > 1 or main.dtype.kind in "SU")):
        what = f"the shape {main.shape}" if arrays else "Python objects, or an unknown type"
        raise SIFError(
            f"{file.name} holds an array of {what}; save float32 numbers of the shape "
            "(sentences, dimensions), pooling any token states first."
        )
    file.check_rows(len(main))
    columns = {n: a for n, a in arrays.items() if a.ndim in (1, 2) and len(a) == len(main)}
    if others := [name for name in arrays if name not in columns]:
        table.notes.append(f"Arrays of another shape were left out: {shown(', '.join(others))}.")
        table.embedding_choices += [name for name in others if arrays[name].ndim == 2]
    return range(1, len(main) + 1), columns


def _likeness(name: str, array: np.ndarray) -> tuple[int, ...]:
    """How much an array is like embeddings, which may be quantised to whole numbers."""
    words = name_words(name)
    is_other = bool(words & (ID_NAMES | LABEL_NAMES | _BESIDE_EMBEDDINGS))
    is_named, is_float_or_byte = (
        bool(words & EMBEDDING_NAMES),
        array.dtype.kind == "f" or array.itemsize == 1,
    )
    return array.ndim > 1, not is_other, is_named, is_float_or_byte, array.ndim == 2, array.size


def _numpy_arrays(file: File) -> Iterator[tuple[str, np.ndarray]]:
    """Unlike np.load, this uses the bytes that were counted, without a copy."""
    npy, total = np.lib.format, 0
    members = [name for name in file.members if re.fullmatch(r"(?!__MACOSX).*\.npy", name)]
    for member in members or ["embedding"]:
        data = replace(file, member=f"^{re.escape(member)}$").read()
        start = io.BytesIO(data[:20_000])
        is_old = npy.read_magic(start) == (1, 0)
        read_header = npy.read_array_header_1_0 if is_old else npy.read_array_header_2_0
        shape, by_column, dtype = read_header(start)
        if dtype.hasobject:
            file.log.notes.append(f"{shown(member)} holds Python objects, so it was not opened.")
            continue
        flat = np.frombuffer(data, dtype, math.prod(shape), start.tell())
        file.check_size(total := total + len(data))
        file.limits.reserve_memory(total + (0 if dtype == "f4" else 4 * flat.size))
        yield member.removesuffix(".npy"), flat.reshape(shape, order="F" if by_column else "C")


def _safetensors(file: File) -> Iterator[tuple[str, np.ndarray]]:
    data = bytes(file.read())
    file.limits.reserve_memory(3 * len(data))
    for name, tensor in sorted(deserialize(data), key=lambda item: item[0]):
        if tensor["dtype"] == "BF16":  # numpy has no bfloat16, which is the upper half of a float32
            array = (np.frombuffer(tensor["data"], "<u2").astype("<u4") << 16).view("<f4")
        elif tensor["dtype"] in _TENSOR_TYPES:
            array = np.frombuffer(tensor["data"], _TENSOR_TYPES[tensor["dtype"]])
        else:
            raise SIFError(
                f"{file.name} holds {shown(name)} as {tensor['dtype']}, which is not read; "
                "save it as float32."
            )
        yield name, array.reshape(tensor["shape"])
