import pytest

from sif_core import SIF
from sif_core.store.examples import example
from sif_ui.shell import PAGES
from tests.browser.drawn import bar, edit, eventually, key, shows
from tools.driving import PROJECTOR, a_slider, click_cell, go_to, settle

TOPICS = example("topics").sentences
NASTY = "![x](http://127.0.0.1:9/x.png) <img src=x onerror=boom()> **dog** $a$ :red[cat] `b`"


def similarity(sentences=TOPICS, **settings):
    return SIF(**settings).fit(sentences).similarity(sentences)


def visit(page, title):
    heading = page.locator("h1").inner_text()
    go_to(page, title)
    eventually(lambda: page.locator("h1").first.inner_text() != heading, True)
    settle(page)


def test_settings_follow_to_other_pages_a_reload_and_back(server, new_page):
    page = new_page(server.url)
    a_slider(page).press("End")
    shows(page, similarity(a=1))
    go_to(page, "Weights")
    page.wait_for_url("**/weights?a=1")
    go_to(page, "Weights")
    settle(page)
    page.wait_for_url("**/weights?a=1")
    page.reload()
    assert bar(page, "weights", 8) == pytest.approx(1 / 1.0229)
    a_slider(page).press("Home")
    page.wait_for_url("**/weights?a=1e-06")
    settle(page)
    page.go_back()
    eventually(lambda: bar(page, "weights", 8), pytest.approx(1 / 1.0229))


def test_markup_in_a_sentence_stays_text_on_every_page(server, new_page):
    page = new_page(server.url)
    edit(page, "\n".join([f"x <b> | {NASTY}", NASTY + " again", *TOPICS]))
    eventually(lambda: NASTY in key(page), True)
    settle(page)
    click_cell(page, "heatmap-after", 1, 2, 14)
    page.locator(".pair").get_by_text(NASTY, exact=True).wait_for()
    for title in (title for title in PAGES.values() if title != "Compare"):
        visit(page, title)
        assert not page.get_by_test_id("stMain").locator("img").count()


def test_nothing_overflows_a_phone(server, new_page):
    page = new_page(server.url, color_scheme="dark")
    for title in reversed(PAGES.values()):
        page.set_viewport_size(PROJECTOR)
        visit(page, title)
        page.set_viewport_size({"width": 390, "height": 800})
        width = page.get_by_test_id("stMain").evaluate
        eventually(lambda width=width: width("main => main.scrollWidth") <= 390, True)
