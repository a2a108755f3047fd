"""Reading the numbers that a page has drawn, and controlling when it draws them."""

import time

import numpy as np
import pytest
from playwright.sync_api import expect

from tools.driving import settle


def trace(page, chart, index=0):
    script = """([chart, index]) => {
        const plot = document.querySelector(`.st-key-${chart} .js-plotly-plot`);
        return plot?.querySelector('.main-svg') && plot.data?.[index];
    }"""
    return page.wait_for_function(script, arg=[chart, index]).json_value()


def heatmap(page, chart="heatmap-after"):
    """A heatmap of the board, in the app or on the downloaded page."""
    return np.array(page.locator(f"[data-chart={chart}]").evaluate("f => f.cosines"), dtype=float)


def strip(page, chart):
    """Word → value, under the board's heatmaps."""
    read = "rows => rows.map(row => [row.lastChild.textContent, +row.dataset.value])"
    return dict(page.locator(f"[data-chart={chart}] li").evaluate_all(read))


def key(page):
    """The sentences beside the board's heatmaps."""
    return page.locator(".key bdi").all_text_contents()


def words(page, chart="nearest"):
    """Word → cosine, as written."""
    rows = page.locator(f"[data-chart={chart}] li[data-value]")
    rows.first.wait_for()
    return dict(
        rows.evaluate_all(
            "rows => rows.map(r => [...r.children].slice(0, 2).map(c => c.textContent))"
        )
    )


def bar(page, chart, row):
    """The value of one row of words with bars."""
    rows = page.locator(f"[data-chart={chart}] li[data-value]")
    return float(rows.nth(row).get_attribute("data-value"))


def eventually(read, expected, seconds=30):
    """Wait for a redraw."""
    deadline = time.monotonic() + seconds
    while read() != expected and time.monotonic() < deadline:
        time.sleep(0.05)
    assert read() == expected


def shows(page, similarities):
    eventually(lambda: heatmap(page), pytest.approx(similarities, abs=1e-5, nan_ok=True))
    settle(page)


def edit(page, text):
    page.get_by_role("button", name="Try your own sentences").click()
    box = page.get_by_role("textbox", name="One sentence a line")
    expect(box).not_to_be_empty()
    box.fill(text(box.input_value()) if callable(text) else text)
    box.press("Control+Enter")
    page.wait_for_url("**/*text=*")
    page.keyboard.press("Escape")
    box.wait_for(state="hidden")


def lights_a_part(link):
    """Whether pointing at these words makes some part of a figure glow."""
    return link.evaluate("""(link) => {
        link.dispatchEvent(new PointerEvent('pointerover', {bubbles: true}));
        return document.getAnimations().some((each) => each.effect.getKeyframes()[0].filter);
    }""")


class Relay:
    """Stands between a page and its server, and can hold back the server's messages."""

    def __init__(self, page):
        self._page, self._held, self._is_holding = page, [], False
        page.route_web_socket("**/stream", self._connect)

    def _connect(self, tab):
        def forward(data):
            self._held.append((tab, data)) if self._is_holding else tab.send(data)

        tab.connect_to_server().on_message(forward)

    def hold(self):
        self._is_holding = True

    def held(self):
        self._page.wait_for_timeout(20)  # Playwright hands over messages only while it waits.
        return [data for _, data in self._held]

    def release(self):
        self._is_holding = False
        while self._held:
            tab, data = self._held.pop(0)
            tab.send(data)
