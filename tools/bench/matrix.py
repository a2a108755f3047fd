"""Embeddings that were made elsewhere."""

from collections.abc import Iterator
from pathlib import Path

from tools.bench.measure import Contender, race

ROWS, DIMENSIONS = 100_000, 1536


def large_matrix(_: Path) -> Iterator[str]:
    shape, size = (str(ROWS), str(DIMENSIONS)), 4 * ROWS * DIMENSIONS / 1e6
    for share in ("0.7", "0.05"):
        ours, theirs = race(
            *(Contender(["matrix", name, share, *shape]) for name in ("ours", "TruncatedSVD"))
        )
        yield (
            f"{ROWS:,} x {DIMENSIONS:,}, c0's share {share}: {ours['seconds']:.2f} s; TruncatedSVD "
            f"{theirs['seconds']:.2f} s; peak {ours['peak']:.0f} MB, {ours['peak'] / size:.2f} "
            "times the matrix"
        )
