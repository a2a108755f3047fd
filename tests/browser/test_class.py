"""What a lecturer takes to class: the guided path, links, dragging, and the page to download."""

import numpy as np
import pytest

from sif_core import SIF
from sif_core.store.examples import example
from sif_ui.features.how_it_works import algorithm, model, relatives
from sif_ui.standalone import A_VALUES
from tests.browser.drawn import edit, eventually, heatmap, shows
from tools.driving import a_slider, settle

TOPICS = example("topics").sentences


def written_cosines(page):
    titles = page.locator("#heatmap .cell").evaluate_all("cells => cells.map(c => c.title)")
    return np.array([float(title.replace("−", "-")) for title in titles])


def rounded(sentences, **settings):
    return pytest.approx(SIF(**settings).fit(sentences).similarity(sentences).ravel(), abs=0.0051)


def test_the_whole_path_can_be_walked(server, new_page):
    page = new_page(f"{server.url}/how_it_works")
    steps = algorithm.STEPS | model.STEPS | relatives.STEPS
    for number, (code, step) in enumerate(steps.items(), 1):
        page.get_by_role("heading", name=f"{number}. {step.title[:8]}").wait_for()
        settle(page)
        address = page.url
        assert number == 1 or f"step={code}" in address
        assert not page.locator(".katex-error").count()
        page.get_by_role("button", name="Set it up").click()
        page.wait_for_url(lambda url, address=address: url != address)
        settle(page)
        if number < len(steps):
            page.get_by_role("button", name="Next").click()
    assert page.get_by_role("button", name="Next").is_disabled()


def test_a_copied_link_opens_to_the_same_numbers_elsewhere(server, new_page):
    sentences = [
        "Crème brûlée & tea?",
        "A dog #1 runs, 100%.",
        "The puppy + the cat.",
        "It rains 🌧.",
    ]
    page = new_page(server.url, permissions=["clipboard-read", "clipboard-write"])
    edit(page, "\n".join(sentences))
    a_slider(page).press("ArrowRight")
    shows(page, SIF(a=2e-3).fit(sentences).similarity(sentences))
    page.get_by_role("button", name="Copy link").click()
    page.get_by_role("button", name="Copied").wait_for()
    other = new_page(page.evaluate("navigator.clipboard.readText()"))
    assert (heatmap(other) == heatmap(page)).all()
    assert other.locator(".sif-key span").all_inner_texts() == sentences


def test_the_heatmap_and_bars_change_during_a_drag(server, new_page):
    page = new_page(f"{server.url}/?view=drag")
    frame = page.frame_locator("iframe")
    box = frame.locator("#a").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    for fraction in (0.2, 0.7):
        page.mouse.move(box["x"] + box["width"] * fraction, box["y"] + box["height"] / 2, steps=4)
        eventually(
            lambda f=fraction: abs(int(frame.locator("#a").input_value()) / 48 - f) < 0.03, True
        )
        a = A_VALUES[int(frame.locator("#a").input_value())]
        assert written_cosines(frame) == rounded(TOPICS, a=a)
        assert frame.locator("#weights div").nth(8).inner_text() == f"{a / (a + 0.0229):.2f}"
    page.mouse.up()


def test_the_downloaded_page_works_offline_and_keeps_text_as_text(server, new_page, tmp_path):
    sentences = ["</script><script>document.title='x'</script> <!-- /*SCRIPT*/ dog", *TOPICS]
    page = new_page(server.url)
    edit(page, "\n".join(sentences))
    shows(page, SIF().fit(sentences).similarity(sentences))
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as a page").click()
    download.value.save_as(tmp_path / "page.html")

    saved = new_page((tmp_path / "page.html").as_uri(), offline=True)
    assert saved.title() == "SIF sentence embeddings"
    assert saved.locator("#heatmap button").first.text_content() == f"1. {sentences[0]}"
    assert written_cosines(saved) == rounded(sentences)
    saved.locator("#a").fill("8")
    nearest = [word for word, _ in SIF(a=1e-5).fit(sentences).nearest_words(8)]
    assert saved.locator("#nearest span").all_inner_texts() == nearest
    saved.locator("#remove").uncheck()
    assert written_cosines(saved) == rounded(sentences, a=1e-5, n_components=0)
