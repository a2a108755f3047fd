"""Start the app and a browser, for the browser tests, the benchmark and the README's pictures."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, ViewportSize, sync_playwright
from playwright.sync_api import TimeoutError as PlaywrightTimeout

ROOT = Path(__file__).parents[1]
APP = (sys.executable, "-m", "sif_ui")
PROJECTOR: ViewportSize = {"width": 1366, "height": 768}


@dataclass(frozen=True)
class Server:
    url: str
    pid: int
    log: Path  # all that it has printed


@contextmanager
def serving(
    command: Sequence[str] = APP, env: Mapping[str, str] | None = None, cwd: Path = ROOT
) -> Iterator[Server]:
    """A Streamlit server on a free port of this machine. No page has been asked for yet."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    flags = ["--server.port", str(port), "--server.headless", "true"]
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w") as log:
        process = subprocess.Popen(
            [*command, *flags], cwd=cwd, env={**os.environ, **(env or {})}, stdout=log, stderr=log
        )
        try:
            url, deadline = f"http://127.0.0.1:{port}", time.monotonic() + 90
            while not _answers(url):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"The server did not start:\n{Path(log.name).read_text()}")
                time.sleep(0.02)
            yield Server(url, process.pid, Path(log.name))
        finally:
            process.kill()
            process.wait()


def _answers(url: str) -> bool:
    with suppress(OSError), urllib.request.urlopen(f"{url}/_stcore/health", timeout=5):
        return True
    return False


def find_chromium() -> str | None:
    names = (
        os.environ.get("SIF_TEST_BROWSER", ""),
        "chromium",
        "chromium-browser",
        "google-chrome",
    )
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=quiet)
        yield browser
        browser.close()


# What the page is still waiting for, or an empty text.
_UNSETTLED = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const isDrawn = (host) => host.shadowRoot?.querySelector('[data-layout]');
    const waits = {
        'the script': !all('[data-test-script-state=notRunning]').length,
        'a title': !all('h1').length,
        'a stale element': all('[data-stale=true]').length,
        'a placeholder': all('[data-testid=stSkeleton]').length,
        'a chart': all('.stPlotlyChart').some((chart) => !chart.querySelector('.main-svg')),
        'a heatmap': all('.st-key-board, .st-key-explanation').some(
            (board) => ![...board.querySelectorAll('*')].some(isDrawn)),
    };
    return Object.keys(waits).filter((name) => waits[name]).join(' and ');
}"""


def settle(page: Page) -> None:
    """Wait until the script has finished and every chart is drawn."""
    try:
        page.wait_for_function(f"() => !({_UNSETTLED})()", timeout=120_000)
    except PlaywrightTimeout:
        shown = page.locator("body").inner_text()[:600]
        raise TimeoutError(f"{page.url} waits for {page.evaluate(_UNSETTLED)}: {shown!r}") from None


def a_slider(page: Page) -> Locator:
    return page.get_by_test_id("stSidebar").get_by_role("slider").first


def choose(page: Page, label: str, option: str) -> None:
    menu = page.get_by_role("combobox", name=label)
    menu.scroll_into_view_if_needed()  # A scroll event comes a frame later, and closes a menu.
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    menu.click()
    page.get_by_role("option", name=option, exact=True).click()


def go_to(page: Page, title: str) -> None:
    page.get_by_role("link", name=title, exact=True).click()


def click_cell(page: Page, chart: str, row: int, column: int, n: int) -> None:
    """Click a heatmap of n × n cells, counted from 1."""
    page.locator(f"[data-chart={chart}] .cell").nth((row - 1) * n + column - 1).click()
