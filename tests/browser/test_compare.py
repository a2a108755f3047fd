"""The first screen in a browser: its editor, its link and its download."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from sif_core import SIF
from sif_core.store.examples import example
from sif_ui.state.typed import MAX_TYPED_CHARACTERS
from tests.browser.drawn import edit, eventually, heatmap, key, shows
from tests.browser.test_map import rows, saved, written
from tools.driving import a_slider, choose, click_cell, go_to, settle
from tools.firefox import firefox

TOPICS = example("topics").sentences
expect.set_options(timeout=30_000)
CLIPBOARD = ["clipboard-read", "clipboard-write"]


def similarity(sentences=TOPICS, **settings):
    return SIF(**settings).fit(sentences).similarity(sentences)


def near(page, expected):
    eventually(lambda: heatmap(page), pytest.approx(expected, abs=1e-4))


def open_editor(page):
    page.get_by_role("button", name="Try your own sentences").click()
    box = page.get_by_role("textbox", name="One sentence a line")
    expect(box).not_to_be_empty()
    return box


def test_the_heatmaps_and_weights_are_watched_together_and_a_cell_is_explained(server, new_page):
    page = new_page(server.url)
    a_slider(page).press("ArrowLeft")
    shows(page, similarity(a=5e-4))
    for chart in ("heatmap-before", "heatmap-after", "weights"):
        expect(page.locator(f"[data-chart={chart}]")).to_be_in_viewport(ratio=0.99)
    digits = page.locator("[data-chart=heatmap-after] .cell").nth(1).text_content()
    assert digits == f"{similarity(a=5e-4)[0, 1]:.2f}"[1:]

    for _ in range(2):  # the second click is on a cell that is already open
        page.get_by_role("heading", name="What does SIF do").scroll_into_view_if_needed()
        click_cell(page, "heatmap-after", 3, 2, 12)
        expect(page.locator(".reason")).to_be_in_viewport(ratio=0.99)
        settle(page)
    assert heatmap(page, "split-1").sum() == pytest.approx(heatmap(page)[2, 1], abs=1e-4)
    page.wait_for_url("**row=3&column=2")
    page.reload()
    expect(page.locator(".reason")).to_be_in_viewport(ratio=0.99)
    page.get_by_role("button", name="Close", exact=True).click()
    page.wait_for_url("**/?a=0.0005")


def test_escape_and_apply_keep_what_was_typed(server, new_page):
    page = new_page(server.url)
    box = open_editor(page)
    box.fill("A dog.\nA cat.")
    box.press("Escape")
    eventually(lambda: key(page), ["A dog.", "A cat."])
    box.wait_for(state="hidden")
    settle(page)
    open_editor(page).fill("A dog.\nA cow.")
    page.get_by_role("button", name="Apply").click()
    eventually(lambda: key(page), ["A dog.", "A cow."])
    box.wait_for(state="hidden")


@pytest.mark.parametrize("leave", ["reload", "back"])
def test_a_draft_that_was_never_applied_can_be_brought_back(server, new_page, leave):
    page = new_page(f"{server.url}/weights")
    go_to(page, "Compare")
    eventually(lambda: key(page), TOPICS)
    settle(page)
    open_editor(page).fill("A dog.\nA cat.")
    page.reload() if leave == "reload" else page.go_back()
    page.get_by_text("What you were typing is kept").wait_for()
    go_to(page, "Compare")
    eventually(lambda: key(page), TOPICS)
    settle(page)
    open_editor(page)
    page.get_by_role("button", name="Bring back 2 sentences").click()
    eventually(lambda: key(page), ["A dog.", "A cat."])


def test_a_draft_is_handed_over_once_even_if_the_servers_copy_differs(server, new_page):
    page = new_page(f"{server.url}/weights")
    draft = {"place": "another page", "text": "a" * (MAX_TYPED_CHARACTERS + 1)}
    page.evaluate("(draft) => sessionStorage.setItem('sif-draft', JSON.stringify(draft))", draft)
    go_to(page, "Map")
    expect(page.get_by_role("heading", name="Where do the sentences lie")).to_be_visible()
    eventually(lambda: page.evaluate("sessionStorage.getItem('sif-draft')"), "null")


def test_a_link_copied_straight_from_a_draft_holds_it(server, new_page):
    page = new_page(server.url, permissions=CLIPBOARD)
    open_editor(page).fill("A dog.\nA cat.")
    page.get_by_role("button", name="Copy link").click()
    eventually(lambda: "sentences=typed" in page.evaluate("navigator.clipboard.readText()"), True)


def test_more_settings_stay_open_when_a_reason_appears_above_them(server, new_page):
    page = new_page(server.url)
    page.get_by_text("More settings").click()
    choose(page, "Weighting", "TF-IDF")
    page.get_by_text("does not use a").wait_for()
    settle(page)
    expect(page.get_by_role("combobox", name="Removal")).to_be_visible()


def test_typed_sentences_outlast_an_example_a_reload_and_a_links_limit(server, new_page):
    long = example("reviews").sentences[:40]
    page = new_page(server.url)
    box = open_editor(page)
    box.fill("\n".join(long))
    box.press("Escape")
    page.get_by_text("so this link leaves them out").wait_for()
    settle(page)
    page.reload()
    eventually(lambda: key(page), long[:24])
    settle(page)

    choose(page, "Sentences", "Four topics, three phrasings")
    eventually(lambda: key(page), TOPICS)
    settle(page)
    page.reload()
    settle(page)
    page.get_by_role("button", name="Try your own sentences").click()
    page.get_by_role("button", name="Bring back 40 sentences").wait_for()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Apply").wait_for(state="hidden")
    settle(page)
    edit(page, lambda text: text.replace("a puppy", "a kitten"))
    settle(page)
    page.reload()
    settle(page)
    page.get_by_role("button", name="Try your own sentences").click()
    page.get_by_role("button", name="Bring back 40 sentences").click()
    eventually(lambda: key(page), long[:24])


def test_a_copied_link_opens_to_the_same_numbers_elsewhere(server, new_page):
    sentences = ["Crème brûlée & tea?", "A dog #1 runs, 100%.", "A pup + a cat.", "It rains 🌧."]
    page = new_page(server.url, permissions=CLIPBOARD)
    edit(page, "\n".join(sentences))
    a_slider(page).press("ArrowRight")
    shows(page, similarity(sentences, a=2e-3))
    page.get_by_role("button", name="Copy link").click()
    page.get_by_role("button", name="Copied").wait_for()
    other = new_page(page.evaluate("navigator.clipboard.readText()"))
    assert (heatmap(other) == heatmap(page)).all()
    assert key(other) == sentences


def test_inside_a_frame_the_copied_link_opens_the_whole_app(server, new_page):
    page = new_page(server.url, permissions=CLIPBOARD)
    page.set_content(f'<iframe width=1300 height=740 src="{server.url}/?a=1&embed=true"></iframe>')
    frame = page.frame_locator("iframe")
    frame.locator(".cell").first.wait_for()  # the page's scripts have loaded
    frame.get_by_role("button", name="Copy link").click()
    eventually(lambda: page.evaluate("navigator.clipboard.readText()"), f"{server.url}/?a=1")


@pytest.mark.filterwarnings("ignore:2 links")
def test_the_download_opens_with_what_was_on_screen(server, new_page, tmp_path):
    sentences = ["</script><script>document.title='x'</script> <!-- {script} dog", *TOPICS]
    page = new_page(f"{server.url}/?weighting=tfidf")
    edit(page, "\n".join(sentences))
    shows(page, similarity(sentences, weighting="tfidf"))
    page.get_by_text("The offline page does not count TF-IDF again").wait_for()
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("button", name="Download as a page").click()
    download.value.save_as(tmp_path / "page.html")
    offline = new_page((tmp_path / "page.html").as_uri(), offline=True)
    assert offline.title() == "SIF sentence embeddings"
    assert key(offline) == sentences
    assert heatmap(offline) == pytest.approx(heatmap(page), abs=1e-5)


@pytest.mark.usefixtures("has_firefox")
def test_the_slider_and_copy_link_in_firefox(server):
    hosts = "[...document.querySelectorAll('.st-key-board *')]"
    board = f"{hosts}.find((host) => host.shadowRoot).shadowRoot"
    box = "document.querySelector('textarea')"
    with firefox() as tab:
        tab.goto(server.url)
        tab.until("window.sifDragData && !document.querySelector('.st-key-param-a input').focus()")
        tab.press("\ue012")
        link = tab.until("location.search.includes('a=0.0005') && location.href")
        drawn = tab.until(f"{board}.querySelector('[data-chart=heatmap-after]').cosines")
        assert np.array(drawn) == pytest.approx(similarity(a=5e-4), abs=1e-4)
        tab.click("document.querySelector('.sif-copy')")
        tab.click("document.querySelector('[data-testid=stPopoverButton]')")
        tab.click(box)
        tab.press("\ue009a", "\ue009v")
        assert tab.until(f"{box}.value.startsWith('http') && {box}.value") == link


def test_the_board_saves_with_its_settings_its_whole_key_and_its_numbers(server, new_page):
    page = new_page(f"{server.url}/?sentences=captions&a=0.01")
    text = written(saved(page, "[data-chart=board]", "SVG"))
    assert "a = 1e-2" in text
    assert "A waterfall plunges" in text
    table = rows(saved(page, "[data-chart=board]", "CSV"))
    after = [float(row[3]) for row in table if row[0] == "SIF weights, c₀ removed"]
    assert after == pytest.approx(heatmap(page).ravel(), abs=1e-5)


def test_the_three_next_steps_keep_the_settings(server, new_page):
    page = new_page(f"{server.url}/?a=0.0001")
    for label, address in (
        ("Learn how it works", r"/how_it_works\?.*a=0.0001"),
        ("Inspect your embeddings", r"/your_data\?.*a=0.0001.*view=embeddings"),
    ):
        page.get_by_role("link", name=label).click()
        page.wait_for_url(re.compile(address))
        settle(page)
        assert not page.get_by_text("could not be read").count()
        go_to(page, "Compare")
    page.get_by_role("button", name="Try your own sentences").click()
    expect(page.get_by_role("textbox")).to_have_value(re.compile("a puppy"))
