"""Visitors who share a server, and its memory."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import Page

from tools.bench.inputs import DIMENSIONS, sentences_file
from tools.driving import APP, chromium, serving, settle

VISITORS, ROWS = 4, 107_000  # 242 MB of text each
SENTENCES = 156_000  # 160 MB of embeddings


def four_uploads(scratch: Path) -> Iterator[str]:
    path = scratch / "upload.vec"
    numbers = " %.4f" * DIMENSIONS % tuple(np.random.default_rng(0).normal(0, 0.4, DIMENSIONS))
    with path.open("w") as file:
        file.writelines(f"word{row}{numbers}\n" for row in range(ROWS))
    yield f"{VISITORS} visitors each upload {path.stat().st_size / 1e6:.0f} MB of vectors"
    for megabytes in (1024, 100_000):
        yield f"SIF_MEMORY_MB={megabytes}: {_visit(_upload, path, megabytes, scratch)}"
    yield f"{VISITORS} visitors each export {SENTENCES:,} sentences as .npy"
    path = sentences_file(scratch, SENTENCES)
    for megabytes in (400, 100_000):
        yield f"SIF_MEMORY_MB={megabytes}: {_visit(_export, path, megabytes, scratch)}"


def _upload(page: Page, path: Path) -> bool:
    """Upload a file. Return whether the server had room for it."""
    page.locator("input[type=file]").first.set_input_files(path)
    read = page.get_by_text("In use", exact=True)
    read.or_(page.get_by_text("free just now")).first.wait_for()
    return bool(read.count())


def _export(page: Page, path: Path) -> bool:
    """Upload sentences, and download their embeddings. Return whether there was room."""
    if not _upload(page, path):
        return False
    page.get_by_role("radio", name="Export results").click()
    page.get_by_text("To check your code").wait_for()
    if page.get_by_role("button", name="NumPy").is_disabled():
        return False
    with page.expect_download() as download:
        page.get_by_role("button", name="NumPy").click()
    return download.value.path().stat().st_size > 4 * 256 * SENTENCES


def _visit(act: Callable[[Page, Path], bool], path: Path, megabytes: int, home: Path) -> str:
    command = [*APP, "--server.disconnectedSessionTTL", "5"]
    with serving(command, {"SIF_HOME": str(home), "SIF_MEMORY_MB": str(megabytes)}) as server:
        process, accepted, full = psutil.Process(server.pid), 0, 0
        with chromium() as browser:
            for visitor in range(VISITORS):
                page = browser.new_page()
                page.set_default_timeout(300_000)
                page.goto(f"{server.url}/your_data")
                settle(page)
                if not visitor:
                    before = process.memory_info().rss
                accepted += act(page, path)
                full = max(full, process.memory_info().rss)
        time.sleep(15)
        after = process.memory_info().rss
    return (
        f"{accepted} accepted; {before / 1e6:,.0f} MB resident before, at most "
        f"{full / 1e6:,.0f} MB with them, and {after / 1e6:,.0f} MB once they have left"
    )
