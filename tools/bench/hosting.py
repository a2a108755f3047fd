"""Visitors who share a server: its memory, and how long one waits for another's work."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import numpy as np
import psutil
from playwright.sync_api import FilePayload, Page

from tools.bench.inputs import DIMENSIONS, sentences_file
from tools.driving import APP, PROJECTOR, a_slider, chromium, serving, settle

VISITORS, ROWS = 4, 107_000  # 242 MB of text each
UPLOADS = 6


def four_uploads(scratch: Path) -> Iterator[str]:
    path = scratch / "upload.vec"
    numbers = " %.4f" * DIMENSIONS % tuple(np.random.default_rng(0).normal(0, 0.4, DIMENSIONS))
    with path.open("w") as file:
        file.writelines(f"word{row}{numbers}\n" for row in range(ROWS))
    yield f"{VISITORS} visitors each upload {path.stat().st_size / 1e6:.0f} MB of vectors"
    for megabytes in (1024, 100_000):
        yield f"SIF_MEMORY_MB={megabytes}: {_visit(path, megabytes, scratch)}"


def _visit(path: Path, megabytes: int, home: Path) -> str:
    command = [*APP, "--server.disconnectedSessionTTL", "5"]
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
                read = page.get_by_text(f"{ROWS:,} word vectors")
                read.or_(page.get_by_text("free just now")).first.wait_for()
                accepted += bool(read.count())
            full = process.memory_info().rss
        time.sleep(15)
        after = process.memory_info().rss
    return (
        f"{accepted} accepted; {before / 1e6:,.0f} MB resident before, {full / 1e6:,.0f} MB with "
        f"them, and {after / 1e6:,.0f} MB once they have left"
    )


def upload_beside_tsne(scratch: Path) -> Iterator[str]:
    """One visitor moves `a` on a t-SNE map every second or so, which starts its job again."""
    with serving(env={"SIF_HOME": str(scratch)}) as server, chromium() as browser:
        mapper, uploader = (browser.new_page(viewport=PROJECTOR) for _ in range(2))
        for page in (mapper, uploader):
            page.set_default_timeout(300_000)
            page.goto(f"{server.url}/your_data")
            settle(page)
        _time_upload(uploader, "first")  # it loads the readers
        idle = median(_time_upload(uploader, f"idle{n}") for n in range(UPLOADS))
        mapper.locator("input[type=file]").first.set_input_files(sentences_file(scratch, 10_000))
        mapper.wait_for_url("**sentences=upload*")
        mapper.goto(f"{server.url}/map?sentences=upload&view=tsne")
        mapper.get_by_text("t-SNE of").first.wait_for()
        busy = []
        for n in range(UPLOADS):
            for _ in range(2):
                a_slider(mapper).press("ArrowLeft")
                mapper.wait_for_timeout(700)
            mapper.get_by_text("t-SNE of").first.wait_for()
            busy.append(_time_upload(uploader, f"busy{n}"))
    yield (
        f"an upload of three lines: {1000 * idle:.0f} ms when idle; beside {2 * UPLOADS} restarts "
        f"of t-SNE, median {1000 * median(busy):.0f} ms and at worst {1000 * max(busy):.0f} ms, "
        f"which is {max(busy) / idle:.1f} times"
    )


def _time_upload(page: Page, word: str) -> float:
    """The seconds from choosing a file to seeing its sentences."""
    text = f"A dog barks.\nA cat sleeps.\nThe word is {word}.\n"
    file: FilePayload = {"name": "three.txt", "mimeType": "text/plain", "buffer": text.encode()}
    start = time.perf_counter()
    page.locator("input[type=file]").first.set_input_files(file)
    page.wait_for_function("(text) => document.body.textContent.includes(text)", arg=f"is {word}.")
    seconds = time.perf_counter() - start
    settle(page)
    return seconds
