"""The offline page and the picture of removal: how soon they draw, and how they follow a drag."""

import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from sif_core.store.builtin import DATA
from tools.bench.inputs import sentences_file
from tools.driving import APP, PROJECTOR, ROOT, chromium, serving

CONE_APP = (
    *(sys.executable, "-m", "streamlit", "run", str(Path(__file__).with_name("cone_app.py"))),
    *("--server.address", "127.0.0.1"),
)
_TEN_MEGABITS = {
    "offline": False,
    "latency": 40,
    "downloadThroughput": 1.25e6,
    "uploadThroughput": -1,
}
_PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
# From each move of a slider until its frame has been painted: there and back over every stop.
_DRAG = f"""async (slider) => {{
    const stops = [...Array(+slider.max + 1).keys()];
    const laps = [];
    for (const stop of [...stops, ...stops.toReversed().slice(1)]) {{
        const start = performance.now();
        slider.value = stop;
        slider.dispatchEvent(new Event('input'));
        await {_PAINTED};
        laps.push(performance.now() - start);
    }}
    return laps;
}}"""


def _write(out: Path, *arguments: str) -> Path:
    command = [*APP, "page", *arguments, "--out", str(out)]
    subprocess.run(command, cwd=ROOT, check=True, stderr=subprocess.DEVNULL)
    return out


def frames(laps: list[float]) -> str:
    slow = sorted(laps)[int(0.95 * len(laps))]
    return f"a frame of a drag takes {median(laps):.0f} ms, 95% within {slow:.0f} ms"


@contextmanager
def _hosted(folder: Path) -> Iterator[str]:
    """A static host that does not compress."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def _arrival(browser: Browser, url: str) -> tuple[float, float]:
    """The seconds until the first figure is painted, and until every word can be used."""
    page = browser.new_page(viewport=PROJECTOR)
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", _TEN_MEGABITS)
    page.goto(url, wait_until="commit")
    times = []
    for selector in (".cell, .dots i", "[data-words=all]"):
        page.wait_for_function(f"() => document.querySelector('{selector}')", timeout=300_000)
        times.append(page.evaluate(f"{_PAINTED}.then(() => performance.now() / 1000)"))
    page.close()
    return times[0], times[1]


def over_a_network(scratch: Path) -> Iterator[str]:
    with _hosted(scratch) as host, chromium() as browser:
        for name, flags in {"page": [], "lesson": ["--lesson"]}.items():
            file = _write(scratch / f"{name}.html", *flags)
            runs = [_arrival(browser, f"{host}/{file.name}") for _ in range(3)]
            first, whole = map(median, zip(*runs, strict=True))
            yield (
                f"the {name}, {file.stat().st_size / 1e6:.1f} MB, at 10 Mbit/s: its first figure "
                f"is drawn after {first:.2f} s, and it knows every word after {whole:.1f} s"
            )


def cone(scratch: Path) -> Iterator[str]:
    for n in (1000, 5000):
        env = {"SENTENCES": str(sentences_file(scratch, n))}
        with serving(CONE_APP, env) as server, chromium() as browser:
            page = browser.new_page(viewport=PROJECTOR)
            page.goto(server.url)
            page.locator(".stage svg path").first.wait_for(timeout=120_000)
            yield f"{n:,} sentences: {frames(page.get_by_role('slider').evaluate(_DRAG))}"


def live_page(scratch: Path) -> Iterator[str]:
    topics, captions = (
        _write(scratch / f"{name}.html", str(DATA / "examples" / f"{name}.tsv")).as_uri()
        for name in ("topics", "captions")
    )
    cases = {
        "12 sentences": topics,
        "12, with the language's c₀": f"{topics}#c0_from=language",
        "24 of 300": captions,
    }
    with chromium() as browser:
        for name, url in cases.items():
            page = browser.new_page(viewport=PROJECTOR)
            page.goto(url)
            page.wait_for_selector("[data-words=all]")
            slider = page.get_by_role("slider").first
            yield f"{name}: {frames([lap for _ in range(3) for lap in slider.evaluate(_DRAG)])}"
            page.close()
