"""What a visitor waits for, in Chromium, beside a bare Streamlit app."""

import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter

from playwright.sync_api import Page

from tools.bench.inputs import sentences_file
from tools.driving import APP, PROJECTOR, a_slider, chromium, go_to, serving, settle

BARE = (
    *(sys.executable, "-m", "streamlit", "run", str(Path(__file__).with_name("bare_app.py"))),
    *("--server.address", "127.0.0.1"),
)

# From the key press to the frame after the last of the named charts has drawn new numbers.
_STOPWATCH = """(keys) => {
    const drawn = (key) => {
        const plot = document.querySelector(`.st-key-${key} .js-plotly-plot`);
        const trace = plot?.querySelector('.main-svg .trace, .main-svg .hm') && plot._fullData?.[0];
        return trace && JSON.stringify([trace.z?.[0], trace.x?.slice(0, 12), trace.y?.slice(0, 12)]);
    };
    const before = keys.map(drawn);
    window.lap = new Promise((resolve) => document.addEventListener('keydown', () => {
        const start = performance.now();
        const check = () => keys.every((key, i) => drawn(key) && drawn(key) !== before[i])
            ? requestAnimationFrame(() => resolve(performance.now() - start))
            : requestAnimationFrame(check);
        check();
    }, {once: true, capture: true}));
}"""


def _redraw(page: Page, charts: list[str]) -> float:
    """Median milliseconds over 20 positions of the slider, none of which has been seen before."""
    settle(page)
    a_slider(page).focus()
    laps = []
    for key in ["ArrowLeft"] * 11 + ["End"] + ["ArrowLeft"] * 9:
        page.wait_for_timeout(400)
        page.evaluate(_STOPWATCH, charts)
        page.keyboard.press(key)
        laps.append(page.evaluate("window.lap"))
        settle(page)
    return median(laps[1:])


def slider(scratch: Path) -> Iterator[str]:
    sentences = sentences_file(scratch, 10**5)
    with chromium() as browser:
        page = browser.new_page(viewport=PROJECTOR)
        with serving(BARE) as server:
            page.goto(server.url)
            bare = _redraw(page, ["bare"])
        yield f"bare app: {bare:.0f} ms"

        def report(name: str, charts: list[str]) -> str:
            ours = _redraw(page, charts)
            return f"{name}: {ours:.0f} ms, {ours / bare:.1f} times the bare app"

        with serving() as server:
            page.goto(server.url)
            yield report("/", ["heatmap-after", "weights", "nearest"])
            for path, view, charts in (
                ("Common component", "Its words", ["nearest", "farthest"]),
                ("Common component", "How large is it?", ["spectrum", "along"]),
                ("Map", "PCA", ["map-after"]),
            ):
                page.goto(f"{server.url}/your_data")  # a new visitor, with nothing cached
                page.locator("input[type=file]").set_input_files(sentences)
                page.get_by_text("Read 100,000 sentences").wait_for(timeout=120_000)
                settle(page)
                go_to(page, path)
                page.get_by_text(view, exact=True).click()
                page.locator(f".st-key-{charts[0]} .main-svg").first.wait_for(timeout=120_000)
                yield report(f"{path} ({view}), 100,000 sentences", charts)


def cold_start(_: Path) -> Iterator[str]:
    laps: dict[str, list[float]] = {"bare": [], "ours": []}
    with chromium() as browser:
        for _round in range(5):
            for name, command, chart in (("bare", BARE, "bare"), ("ours", APP, "heatmap-after")):
                page = browser.new_page(viewport=PROJECTOR)
                start = perf_counter()
                with serving(command) as server:
                    page.goto(server.url)
                    page.wait_for_function(f"document.querySelector('.st-key-{chart} .hm image')")
                    laps[name].append(perf_counter() - start)
                page.close()
    bare, ours = median(laps["bare"]), median(laps["ours"])
    yield f"command to both heatmaps: {ours:.2f} s; bare app {bare:.2f} s; {ours / bare:.2f} times"
