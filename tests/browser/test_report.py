"""The report as one offline file, with and without scripts."""

import pytest
from playwright.sync_api import expect

from sif_core import SIF
from sif_core.store.examples import example


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    reviews, path = example("reviews"), tmp_path_factory.mktemp("report") / "report.html"
    labels = [f"<img src=x>'{label}" for label in reviews.labels]
    found = SIF().fit(reviews.sentences).diagnose(reviews.sentences, labels)
    path.write_text(found.to_html(), encoding="utf-8")
    return found, path.as_uri()


def test_every_figure_is_drawn_without_a_request(report, new_page):
    found, address = report
    page = new_page(address)
    expect(page.locator("[data-figure] .main-svg:first-child")).to_have_count(len(found.figures))
    expect(page.locator("details[open], img")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_text_and_the_numbers_read_without_scripts(report, new_page):
    found, address = report
    page = new_page(address, java_script_enabled=False)
    expect(page.get_by_text("Removal helps.")).to_be_visible()
    expect(page.locator("details[open] table")).to_have_count(len(found.figures))
    score = found.scores.loc[("precision at 10", "WR"), "score"]
    expect(page.get_by_role("cell", name=f"{score:.3f}", exact=True).first).to_be_visible()
    expect(page.locator("[data-value]").first).to_contain_text(found.words.index[0])
