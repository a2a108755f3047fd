"""The downloaded page: how soon it draws, and how closely it follows a drag."""

import subprocess
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from sif_core.store.builtin import DATA
from tools.driving import APP, PROJECTOR, ROOT, chromium

_PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
# From each move of the slider until its frame has been painted: there and back over every stop.
_DRAG = f"""async () => {{
    const slider = document.querySelector('input[type=range]');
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


def live_page(scratch: Path) -> Iterator[str]:
    files = {"topics": scratch / "topics.html", "captions": scratch / "captions.html"}
    for name, out in files.items():
        command = [*APP, "page", str(DATA / "examples" / f"{name}.tsv"), "--out", str(out)]
        subprocess.run(command, cwd=ROOT, check=True, stderr=subprocess.DEVNULL)
    cases = {
        "12 sentences": files["topics"].as_uri(),
        "12, with the language's c₀": f"{files['topics'].as_uri()}#c0_from=language",
        "24 of 300": files["captions"].as_uri(),
    }
    yield f"the file: {files['topics'].stat().st_size / 1e6:.1f} MB"
    with chromium() as browser:
        for name, url in cases.items():
            openings, frames = [], []
            for _ in range(3):
                page = browser.new_page(viewport=PROJECTOR)
                page.goto(url)
                page.locator(".cell").first.wait_for()
                openings.append(page.evaluate(f"{_PAINTED}.then(() => performance.now())"))
                frames += page.evaluate(_DRAG)
                page.close()
            slow = sorted(frames)[int(0.95 * len(frames))]
            yield (
                f"{name}: drawn {median(openings) / 1000:.2f} s after opening; a frame of a drag "
                f"takes {median(frames):.0f} ms, 95% within {slow:.0f} ms"
            )
