"""The server's memory as visitors upload large tables and leave, with and without its budget."""

import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import psutil

from tools.bench.inputs import DIMENSIONS
from tools.driving import APP, chromium, serving, settle

VISITORS, ROWS = 4, 107_000  # 242 MB of text each


def four_uploads(scratch: Path) -> Iterator[str]:
    path = scratch / "upload.vec"
    numbers = " %.4f" * DIMENSIONS % tuple(np.random.default_rng(0).normal(0, 0.4, DIMENSIONS))
    with path.open("w") as file:
        file.writelines(f"word{row}{numbers}\n" for row in range(ROWS))
    yield f"{VISITORS} visitors each upload {path.stat().st_size / 1e6:.0f} MB of vectors"
    for megabytes in (1024, 100_000):
        yield f"SIF_MEMORY_MB={megabytes}: {_visit(path, megabytes, scratch)}"


def _visit(path: Path, megabytes: int, home: Path) -> str:
    command = [*APP, "--server.disconnectedSessionTTL", "1"]
    with serving(command, {"SIF_HOME": str(home), "SIF_MEMORY_MB": str(megabytes)}) as server:
        process, accepted = psutil.Process(server.pid), 0
        with chromium() as browser:
            for visitor in range(VISITORS):
                page = browser.new_page()
                page.set_default_timeout(300_000)
                page.goto(f"{server.url}/your_data?view=vectors")
                settle(page)
                if not visitor:
                    before = process.memory_info().rss
                page.locator("input[type=file]").first.set_input_files(path)
                read = page.get_by_text(f"{ROWS:,} words")
                read.or_(page.get_by_text("free just now")).first.wait_for()
                accepted += bool(read.count())
            full = process.memory_info().rss
        time.sleep(15)
        after = process.memory_info().rss
    return (
        f"{accepted} accepted; {before / 1e6:,.0f} MB resident before, {full / 1e6:,.0f} MB with "
        f"them, and {after / 1e6:,.0f} MB once they have left"
    )
