"""The downloaded page, as a visitor uses it."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlencode

import numpy as np
import pytest
from playwright.sync_api import expect

from sif_core import SIF
from sif_core.store.examples import example
from sif_ui.cli import main
from tests.browser.drawn import eventually, heatmap, key
from tools.firefox import firefox

TOPICS = example("topics").sentences
NASTY = "</script><script>document.title='x'</script> <!-- {bundle} <img src=x> dog"


def similarity(sentences=TOPICS, **settings):
    return pytest.approx(SIF(**settings).fit(sentences).similarity(sentences), abs=1e-4)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    path = tmp_path_factory.mktemp("site") / "index.html"
    main(["page", "--out", str(path)])
    return path


@pytest.fixture(scope="module")
def host(file):
    """A plain static server. `asked` lists what was requested of it."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=file.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", asked
        server.shutdown()


def test_it_works_offline_and_keeps_its_state_in_its_address(file, new_page):
    page = new_page(file.as_uri(), offline=True)
    assert heatmap(page) == similarity()
    sentences = [NASTY, *TOPICS[1:4]]
    page.get_by_role("button", name="Type your own").click()
    page.locator("textarea").fill("\n".join(sentences))
    page.get_by_role("slider").first.press("ArrowLeft")
    page.get_by_role("switch").uncheck()
    page.wait_for_url("**#a=0.0005&remove=0&text=*")
    page.reload()
    page.wait_for_selector("[data-words=all]")
    assert key(page) == sentences
    assert heatmap(page) == similarity(sentences, a=5e-4, n_components=0)
    assert page.title() == "SIF sentence embeddings"

    page.get_by_role("button", name="Type your own").click()
    page.get_by_role("button", name="Back to the first sentences").click()
    assert key(page) == TOPICS
    page.go_back()
    eventually(lambda: key(page), sentences)


def test_a_cell_is_reached_and_explained_by_keyboard(file, new_page):
    page = new_page(file.as_uri())
    page.locator(".key button").first.focus()
    for press in ("ArrowDown", "Enter", "Tab", "Tab", "ArrowDown", "ArrowRight", "ArrowRight"):
        page.keyboard.press(press)
    expect(page.get_by_role("heading", name="Weights in sentence 2")).to_be_visible()
    expect(page.locator(".board .tip")).to_contain_text(f"cosine {heatmap(page)[1, 2]:.2f}")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Sentences 2 and 3, word by word")).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(page.locator(".reason")).to_be_hidden()


REMARKS = [
    ({}, "Means: same topic 0.90, other 0.90"),
    ({}, "Means: same topic 0.39, other −0.19"),
    ({}, "“puppy” weighs 24 times as much as “a”"),
    ({"a": 1}, "All count nearly alike"),
    ({"remove": 0}, "c₀ is left in"),
    ({"text": "a | dog\na | puppy", "remove": 0}, "Mean of the pairs: 0.80"),
    ({"text": "dog\n" * 29 + "cat"}, "For these 24 of 30, cosines"),
    ({"text": "dog\ncat", "remove": 0}, "before and after: none has moved"),
    ({"text": "dog\ncat", "c0_from": "sentences"}, "a cosine is forced to −1 or +1"),
    ({"text": "dog"}, "One sentence has nothing to be compared with"),
    ({"text": "qqq\ndog"}, "Sentence 1 has no embedding, as none of its words has a vector"),
    ({"text": ""}, "There are no sentences yet"),
    ({"text": "dog\n" * 203}, "leaves out the last 3"),
    ({"a": "x", "row": "-1"}, "This link's a, row could not be read"),
]


def test_what_it_says_follows_the_numbers(file, new_page):
    page = new_page(file.as_uri())
    for state, remark in REMARKS:
        page.goto(f"{file.as_uri()}#{urlencode(state)}")
        expect(page.locator(".board")).to_contain_text(remark, timeout=30_000)


_CONTRAST = """(cells) => cells.filter((cell) => cell.textContent).map((cell) => {
    const [high, low] = ['color', 'backgroundColor'].map((name) => {
        const [r, g, b] = getComputedStyle(cell)[name].match(/\\d+/g).map((c) => c / 255)
            .map((c) => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    }).sort().reverse();
    return [high / low, cell.scrollWidth <= cell.clientWidth];
})"""


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_digits_fit_and_meet_aa_and_sentences_are_whole_at_every_size(file, new_page, theme):
    page = new_page(file.as_uri(), color_scheme=theme)
    for stop, (width, height) in enumerate([(390, 800), (1024, 768), (1280, 720), (1920, 1080)]):
        page.set_viewport_size({"width": width, "height": height})
        page.get_by_role("slider").first.fill(str(8 * stop))
        page.reload()
        contrast, fits = np.array(page.locator(".cell").evaluate_all(_CONTRAST)).T
        assert len(fits) == 288
        assert fits.all()
        assert contrast.min() >= 4.5
        cut = "rows => rows.some((row) => row.lastChild.offsetHeight > row.offsetHeight + 1)"
        assert not page.locator(".key button").evaluate_all(cut)
        assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.usefixtures("has_firefox")
def test_over_http_in_firefox_it_asks_for_nothing_else_and_copies_its_link(host):
    (url, asked), typed = host, "document.querySelector('textarea')"
    with firefox() as tab:
        tab.goto(url)
        tab.click("document.querySelector('[role=switch]')")
        drawn = tab.until("document.querySelector('[data-chart=heatmap-after]').cosines")
        assert np.array(drawn) == similarity(n_components=0)
        tab.click("document.querySelector('.copy')")
        tab.click("document.querySelector('.edit')")
        tab.press("\ue009a", "\ue009v")
        assert tab.until(f"{typed}.value.startsWith('http') && {typed}.value") == f"{url}#remove=0"
    assert asked == ["/"]


@pytest.mark.parametrize("query", ["variant=R", "variant=W&a=1e-5", "remove=0"])
def test_a_page_of_the_four_variants_explains_the_cell_that_was_open(
    server, new_page, tmp_path, query
):
    page = new_page(f"{server.url}/?view=four&row=1&column=4&{query}")
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("button", name="Download as a page").click()
    download.value.save_as(tmp_path / "page.html")
    offline = new_page((tmp_path / "page.html").as_uri())
    assert heatmap(offline, "split-1") == pytest.approx(heatmap(page, "split-1"), abs=1e-4)
    caption = "[data-chart=split-1] figcaption"
    assert offline.locator(caption).text_content() == page.locator(caption).text_content()
