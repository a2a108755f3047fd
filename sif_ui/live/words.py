"""Word vectors, packed for `web/table.js` in blocks that a browser can use as they arrive."""

import base64
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from sif_core.base.caching import fetch
from sif_core.pipeline.result import Result
from sif_core.pipeline.word_lists import displayable_rows

_BLOCK_NUMBERS = 2**20


def floats(values: np.ndarray) -> str:
    return base64.b64encode(values.astype("<f4").tobytes()).decode()


@dataclass(frozen=True)
class Packer:
    """It stores integers, with a scale for each column and a power of two for each row.

    The built-in vectors are stored with the same column scales, so 8 bits lose nothing of them.
    """

    result: Result
    bits: int
    with_weights: bool  # The browser can compute only SIF's weights.

    @cached_property
    def _column_scales(self) -> np.ndarray:
        def compute() -> np.ndarray:
            head = self.result.vectors.matrix[:60_000]
            scales = np.maximum(head.max(axis=0), -head.min(axis=0)) / 127
            return np.where(scales == 0, 1, scales)

        return fetch(self.result.store, compute, "column scales", self.result.inputs.source)

    def table(self, rows: np.ndarray) -> dict[str, Any]:
        """The first block, with what all the blocks share."""
        vectors = self.result.vectors
        return {
            "size": len(rows),
            "language": vectors.language,
            "dotless": vectors.fold("I") != "i",
            "bits": self.bits,
            "columnScales": floats(self._column_scales),
            "first": self._block(rows, deflate=False),
        }

    def later_blocks(self, rows: np.ndarray, most_bytes: int) -> Iterator[dict[str, Any]]:
        """The rows in order, compressed, for as long as their JSON fits in `most_bytes`."""
        size = max(1, _BLOCK_NUMBERS // self.result.vectors.dimensions)
        for start in range(0, len(rows), size):
            block = self._block(rows[start : start + size], deflate=True)
            most_bytes -= len(json.dumps(block))
            if most_bytes < 0:
                return
            yield block

    def _block(self, rows: np.ndarray, deflate: bool) -> dict[str, Any]:
        result, vectors, most = self.result, self.result.vectors, 2 ** (self.bits - 1) - 1
        matrix = vectors.matrix[rows] / self._column_scales
        largest = np.maximum(np.abs(matrix).max(axis=1), 1e-30)
        scales = 2 ** np.ceil(np.log2(largest / most) - 1e-4)
        codes = np.rint(matrix / scales[:, None]).clip(-most, most)
        data = codes.astype(f"<i{self.bits // 8}").tobytes()
        return {
            "words": [vectors.spellings[row] for row in rows],
            "codes": base64.b64encode(zlib.compress(data, 1) if deflate else data).decode(),
            "rowScales": floats(scales),
            "norms": floats(vectors.norms[rows] * np.isin(rows, displayable_rows(result))),
            "p": floats(result.p[rows]),
            "weights": floats(result.weights[rows]) if self.with_weights else None,
        }
