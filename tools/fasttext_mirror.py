"""Write spaCy's vectors in fastText's format: `python -m tools.fasttext_mirror FOLDER PIPELINE...`.

FOLDER can then be SIF_DATA_MIRROR for `vectors add fasttext-LANG`. The tests use it, through
SIF_TEST_FASTTEXT, in place of fastText's own files. The vectors keep their makers' licences.
"""

import gzip
import json
import sys
from pathlib import Path

import numpy as np

from sif_core import WordVectors, load_vectors

ROWS = 200_000
_BLOCK = 10_000
_STEPS = 99_999  # the largest number is written as 9.9999; scale changes no cosine


def write(vectors: WordVectors, target: Path) -> None:
    """As fastText writes: a header, four decimals, and a space at the end of each row."""
    rows = [row for row, word in enumerate(vectors.words) if len(word.split()) == 1]
    scale = _STEPS / np.abs(vectors.matrix).max()
    numerals = np.array([b"%.4f " % (n / 1e4) for n in range(-_STEPS, _STEPS + 1)], dtype="S8")
    target.parent.mkdir(parents=True, exist_ok=True)
    with gzip.open(target, "wb", compresslevel=0) as file:  # compressing takes ten times as long
        file.write(b"%d %d\n" % (len(rows), vectors.dimensions))
        for at in range(0, len(rows), _BLOCK):
            block = rows[at : at + _BLOCK]
            numbers = numerals[np.rint(scale * vectors.matrix[block]).astype(np.int32) + _STEPS]
            lines = (
                b"%s %s\n" % (vectors.words[row].encode(), line.tobytes().replace(b"\0", b""))
                for row, line in zip(block, numbers, strict=True)
            )
            file.write(b"".join(lines))


def main(folder: Path, pipelines: list[str]) -> None:
    for pipeline in pipelines:
        language = json.loads(Path(pipeline, "meta.json").read_bytes())["lang"]
        target = folder / "fasttext" / "vectors-crawl" / f"cc.{language}.300.vec.gz"
        write(load_vectors(pipeline, limit=ROWS), target)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
