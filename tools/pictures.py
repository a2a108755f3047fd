"""Make the README's animated picture from the running app: `python -m tools.pictures`."""

import io
import tempfile
from collections.abc import Iterator

import numpy as np
from PIL import Image
from playwright.sync_api import Page

from tools.driving import PROJECTOR, ROOT, a_slider, chromium, click_cell, serving, settle

TARGET = ROOT / "docs" / "tour.gif"


def tour(page: Page, url: str) -> Iterator[int]:
    """Work the app, and yield the milliseconds for which each frame is held."""
    page.goto(f"{url}/map?view=c0&sentences=captions")
    page.locator(".stage svg path").first.wait_for(timeout=120_000)
    yield 1800
    for time in np.linspace(0, 1, 22)[1:]:  # at the pace of the Play button
        page.locator(".cone").get_by_role("slider").fill(f"{100 * np.sin(time * np.pi / 2):.0f}")
        yield 130 if time < 1 else 2500
    page.goto(f"{url}/?a=1&remove=0")
    settle(page)
    yield 1800
    for _ in range(4):
        for _ in range(3):
            a_slider(page).press("ArrowLeft")
        yield 500
    page.get_by_text("Remove the common direction").click()
    yield 2500
    click_cell(page, "heatmap-after", 1, 2, 12)
    page.get_by_text("Sentences 1 and 2, word by word").wait_for()
    yield 3500


def photograph(page: Page) -> Image.Image:
    page.mouse.click(150, 740)  # on nothing, so that no control keeps the focus
    page.wait_for_timeout(1200)  # for scrolling to end and tooltips to go
    settle(page)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        serving(env={"SIF_HOME": home}) as server,
        chromium() as browser,
    ):
        page = browser.new_page(viewport=PROJECTOR)
        shots = [(photograph(page), held) for held in tour(page, server.url)]
    frames, durations = zip(*shots, strict=True)
    # One palette for all the frames, or their greys would flicker. A sample of pixels is enough.
    palette = Image.fromarray(np.vstack(frames)[::5, ::3]).quantize(255, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(TARGET, save_all=True, append_images=rest, duration=list(durations), loop=0)
    print(f"{TARGET.relative_to(ROOT)}: {len(frames)} frames, {TARGET.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
