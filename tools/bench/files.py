"""Reading and writing large files."""

import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

import numpy as np

from sif_core.store import library
from tools.bench.inputs import DIMENSIONS, sentences_file
from tools.bench.measure import Contender, race, whole_command
from tools.driving import APP


def embed_command(scratch: Path) -> Iterator[str]:
    out = scratch / "out.npy"
    for n in (10**5, 10**6):
        command: list[Path | str] = [*APP, "embed", sentences_file(scratch, n), "--out", out]
        (found,) = race(whole_command(command))
        seconds, peak, size = found["seconds"], found["peak"], out.stat().st_size / 1e6
        yield f"{n:,} lines: {seconds:.2f} s; peak {peak:.0f} MB; output {size:.0f} MB"
    out.unlink()


def embeddings_files(scratch: Path, rows: int = 100_000) -> Iterator[str]:
    """Sentences with 768 numbers each, read into a matrix. The peak is the whole process's."""
    import pandas as pd

    x = np.random.default_rng(0).standard_normal((rows, 768), dtype=np.float32)
    texts = [f"This is sentence {i}." for i in range(rows)]
    frame = pd.DataFrame({"text": texts, "embedding": list(x)})
    frame.to_parquet(scratch / "x.parquet")
    with (scratch / "x.jsonl").open("w") as file:
        for start in range(0, rows, 1000):
            frame[start : start + 1000].to_json(file, orient="records", lines=True)
    script = Path(__file__).with_name("contenders.py")
    for path in (scratch / "x.parquet", scratch / "x.jsonl"):
        calls = ([sys.executable, script, "read_embeddings", n, path] for n in ("ours", "pandas"))
        ours, peer = race(*(whole_command(call) for call in calls))
        yield (
            f"{rows:,} x 768 from {path.suffix}: {ours['seconds']:.1f} s, {ours['peak']:.0f} MB; "
            f"pandas {peer['seconds']:.1f} s, {peer['peak']:.0f} MB"
        )
        path.unlink()


def text_vectors(scratch: Path) -> Iterator[str]:
    path, rows = scratch / "vectors.txt", 100_000
    random, shape = np.random.default_rng(0), " %.5f" * DIMENSIONS
    with path.open("w") as file:
        file.write(f"{rows} {DIMENSIONS}\n")
        for i in range(rows):
            file.write(f"word{i}{shape % tuple(random.normal(0, 0.4, DIMENSIONS))}\n")
    ours, gensim = race(*(Contender(["read_vectors", name, path]) for name in ("ours", "gensim")))
    matrix = 4 * rows * DIMENSIONS / 1e6
    ratio = gensim["seconds"] / ours["seconds"]
    yield (
        f"{rows:,} x {DIMENSIONS} text: {ours['seconds']:.2f} s; gensim {gensim['seconds']:.1f} s; "
        f"{ratio:.1f} times as fast"
    )
    yield (
        f"the whole process peaks at {ours['peak']:.0f} MB, {ours['peak'] / matrix:.1f} times the "
        f"matrix ({ours['before']:.0f} MB before loading)"
    )
    with patch.dict(os.environ, SIF_HOME=str(scratch / "home")):
        library.add(path, "bench")
        start = time.perf_counter()
        library.open_entry("bench").find("Word1")
        opened = time.perf_counter() - start
    yield f"from the library, to the first look-up: {opened:.2f} s"
