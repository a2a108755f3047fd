"""What a visitor waits for, in Chromium, beside a bare Streamlit app."""

import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter

from playwright.sync_api import Page

from tools.bench.inputs import sentences_file
from tools.bench.page import frames
from tools.driving import APP, PROJECTOR, a_slider, chromium, go_to, serving, settle

BARE = (
    *(sys.executable, "-m", "streamlit", "run", str(Path(__file__).with_name("bare_app.py"))),
    *("--server.address", "127.0.0.1"),
)
_BOARD = ["heatmap-after", "weights", "nearest"]

# From the key press to the frame after the last of the named charts has drawn new numbers.
_STOPWATCH = """(keys) => {
    const DOTS = '[data-part=sentences] g path';
    const shadowIn = (parent) => [...parent?.querySelectorAll('*') ?? []]
        .find((host) => host.shadowRoot)?.shadowRoot;
    const board = shadowIn(document.querySelector('.st-key-board'));
    const drawn = (key) => {
        const map = key === 'maps' && document.querySelectorAll('.sif-maps canvas')[1];
        if (map) return map.sifPanel.points.slice(0, 9).join();
        const list = (board ?? document).querySelector(`[data-chart=${key}]`);
        if (key === 'cone') return shadowIn(list).querySelector(DOTS).getAttribute('d');
        if (list?.cosines) return JSON.stringify(list.cosines[0]);
        if (list) return list.innerHTML;
        const table = document.querySelector(`.st-key-${key} table`);
        if (table) return table.innerHTML;
        const plot = document.querySelector(`.st-key-${key} .js-plotly-plot`);
        const trace = plot?.querySelector('.main-svg .trace, .main-svg .hm') && plot._fullData?.[0];
        return trace && JSON.stringify([trace.z?.[0], trace.x?.slice(0, 9), trace.y?.slice(0, 9)]);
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


_HEATMAP_DRAWN = """document.querySelector('.hm image')
    || [...document.querySelectorAll('.st-key-board *')].some(
        (host) => host.shadowRoot?.querySelector('.cell'))"""


def _lap(page: Page, charts: list[str], key: str) -> float:
    page.wait_for_timeout(400)
    page.evaluate(_STOPWATCH, charts)
    a_slider(page).press(key)
    milliseconds = page.evaluate("window.lap")
    settle(page)
    return milliseconds


def _compare(bare: Page, page: Page, charts: list[str]) -> str:
    """Medians over 22 positions that the visitor has not seen before, the two apps taking turns."""
    settle(page)
    keys = ["ArrowLeft"] * 12 + ["End"] + ["ArrowLeft"] * 10
    bare.reload()
    settle(bare)
    laps = [(_lap(bare, ["bare"], key), _lap(page, charts, key)) for key in keys][1:]
    theirs, ours = (median(each) for each in zip(*laps, strict=True))
    return f"{ours:.0f} ms; bare app {theirs:.0f} ms; {ours / theirs:.2f} times"


def slider(scratch: Path) -> Iterator[str]:
    with chromium() as browser, serving(BARE) as yardstick, serving() as server:
        bare, page = (browser.new_page(viewport=PROJECTOR) for _ in range(2))
        bare.goto(yardstick.url)
        page.goto(server.url)
        yield f"/: {_compare(bare, page, _BOARD)}"
        for title, view, charts in (
            ("Compare", "Before and after", _BOARD),
            ("Compare", "All four variants", ["heatmap-WR", "weights", "nearest"]),
            ("Common component", "What is it?", ["nearest", "farthest"]),
            ("Common component", "Size and trust", ["spectrum"]),
            ("Common component", "Syntax or topic?", ["corpus-1"]),
            ("Common component", "Does it help?", ["moved"]),
            ("Map", "PCA", ["maps"]),
            ("Map", "Cone around c₀", ["cone"]),
        ):
            page.close()
            page = browser.new_page(viewport=PROJECTOR)  # a new visitor, with nothing cached
            pin = "?pin=sentences%3Dreviews" if view == "Syntax or topic?" else ""
            page.goto(f"{server.url}/your_data{pin}")
            settle(page)
            page.locator("input[type=file]").first.set_input_files(sentences_file(scratch, 10**5))
            page.wait_for_url("**/*sentences=upload*", timeout=120_000)
            settle(page)
            go_to(page, title)
            page.get_by_role("radio", name=view, exact=True).click()
            drawn = f".st-key-{charts[0]} :is(.main-svg, table), [data-chart={charts[0]}]"
            page.locator(drawn).first.wait_for(timeout=120_000)
            yield f"{title} ({view}), 100,000 sentences: {_compare(bare, page, charts)}"


# From each move of a drag until its frame has been painted: there and back over every stop, twice.
_DRAG = """async (slider) => {
    const thumb = slider.parentNode.parentNode;
    const {x, y, width} = thumb.parentNode.getBoundingClientRect();
    const pointer = (name, stop) => thumb.dispatchEvent(new PointerEvent(name, {
        bubbles: true, pointerId: 1, pointerType: 'mouse', clientY: y,
        clientX: x + width * stop / slider.max,
    }));
    const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const board = [...document.querySelectorAll('.st-key-board *')].find((host) => host.shadowRoot);
    const drawn = () => board?.shadowRoot.querySelector('[data-chart=heatmap-after]').shows;
    const there = [...Array(+slider.max + 1).keys()];
    const back = there.toReversed().slice(1);
    const [start, laps] = [+slider.value, []];
    pointer('pointerdown', start);
    for (const stop of [...there, ...back, ...there.slice(1), ...back]) {
        const [before, began] = [drawn(), performance.now()];
        pointer('pointermove', stop);
        do await painted(); while (+slider.value !== stop || (board && drawn() === before));
        laps.push(performance.now() - began);
    }
    pointer('pointerup', 0);
    return laps;
}"""


def drag(_: Path) -> Iterator[str]:
    """The bare app's frames move only its slider, since its heatmap waits for the release."""
    with chromium() as browser:
        for name, command in {"the first screen": APP, "bare app, its slider alone": BARE}.items():
            with serving(command) as server:
                page = browser.new_page(viewport=PROJECTOR)
                page.goto(server.url)
                settle(page)
                page.wait_for_timeout(1000)
                yield f"{name}: {frames(a_slider(page).evaluate(_DRAG))}"
                page.close()


def cold_start(_: Path) -> Iterator[str]:
    apps = {"bare": BARE, "ours": APP}
    laps: dict[str, list[float]] = {name: [] for name in apps}
    with chromium() as browser:
        for _round in range(5):
            for name, command in apps.items():
                page = browser.new_page(viewport=PROJECTOR)
                start = perf_counter()
                with serving(command) as server:
                    page.goto(server.url)
                    page.wait_for_function(_HEATMAP_DRAWN)
                    laps[name].append(perf_counter() - start)
                page.close()
    bare, ours = map(median, laps.values())
    yield f"to both heatmaps: {ours:.2f} s; bare app {bare:.2f} s"
