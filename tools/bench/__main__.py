"""Run the benchmark, or some of its parts: `python -m tools.bench [PART ...]`."""

import os
import platform
import sys
import tempfile
from pathlib import Path

from tools.bench import (
    browser,
    core,
    crowd,
    files,
    hosting,
    matrix,
    page,
    report,
    theory,
)

PARTS = {
    "core": core.million,
    "matrix": matrix.large_matrix,
    "embed": files.embed_command,
    "embeddings": files.embeddings_files,
    "vectors": files.text_vectors,
    "theory": theory.experiments,
    "report": report.report,
    "search": report.search,
    "model": report.model,
    "slider": browser.slider,
    "drag": browser.drag,
    "start": browser.cold_start,
    "page": page.live_page,
    "arrival": page.over_a_network,
    "cone": page.cone,
    "crowd": crowd.class_of_thirty,
    "uploads": hosting.four_uploads,
}


def main(names: list[str]) -> None:
    if unknown := set(names) - set(PARTS):
        sys.exit(f"There is no part {', '.join(unknown)}; choose from {', '.join(PARTS)}.")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as scratch:
        for name in names or PARTS:
            print(f"\n{name}", flush=True)
            for line in PARTS[name](Path(scratch)):
                print(f"  {line}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
