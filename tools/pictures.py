"""Make the README's animated picture from the running app: `python -m tools.pictures`."""

import io
import tempfile
from collections.abc import Iterator

import numpy as np
from PIL import Image
from playwright.sync_api import Page

from tools.driving import PROJECTOR, ROOT, chromium, click_cell, serving, settle

TARGET = ROOT / "docs" / "tour.gif"


def tour(page: Page) -> Iterator[int]:
    """Work the app, and yield the milliseconds for which each sight is held."""
    yield 3500
    page.get_by_text("Live slider", exact=True).click()
    controls = page.locator(".controls")
    controls.get_by_role("slider").fill("24")
    controls.get_by_role("switch").uncheck()
    yield 1500
    for stop in range(22, 11, -2):
        controls.get_by_role("slider").fill(str(stop))
        yield 450
    controls.get_by_role("switch").check()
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
        page.goto(server.url)
        settle(page)
        frames, durations = zip(*((photograph(page), held) for held in tour(page)), strict=True)
    # One palette for all the frames, or their greys would flicker.
    palette = Image.fromarray(np.vstack(frames)).quantize(255, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(TARGET, save_all=True, append_images=rest, duration=list(durations), loop=0)
    print(f"{TARGET.relative_to(ROOT)}: {len(frames)} frames, {TARGET.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
