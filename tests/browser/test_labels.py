"""From an uploaded file of five sources to the researcher's answers, counting the clicks."""

import numpy as np
import pytest
from playwright.sync_api import expect

from sif_core import SIF
from sif_core.store import library
from tests.browser.drawn import trace
from tests.five_sources import SOURCES, five_sources, write_five_sources
from tests.manual import figures
from tools.driving import go_to, serving, settle


def view(page, name):
    page.get_by_role("radio", name=name).click()


def test_the_scores_and_each_sources_words_are_three_clicks_from_the_upload(
    glove, glove_folder, mirror, new_page, tmp_path
):
    library.add(glove_folder, "glove")
    corpus = five_sources()
    with serving() as server:
        page = new_page(f"{server.url}/your_data?vectors=glove")
        page.set_default_timeout(120_000)
        page.locator("input[type=file]").first.set_input_files(
            write_five_sources(tmp_path / "five.csv")
        )
        page.get_by_text(f"{len(corpus):,} sentences").first.wait_for()
        settle(page)

        go_to(page, "Common component")  # the first click
        page.get_by_text("Sentences most along c₀").wait_for()
        settle(page)
        view(page, "Does it help?")  # the second
        page.get_by_text("Removal helps.").wait_for()
        documented = figures("results.md", "Precision at 10")[1:]
        assert trace(page, "scores-precision")["x"] == pytest.approx(documented, abs=0.002)
        settle(page)

        view(page, "Syntax or topic?")  # the third
        page.get_by_text("Angles between the labels' c₀").wait_for()
        for source in SOURCES:
            own = np.array(corpus.sentences)[np.array(corpus.labels) == source].tolist()
            nearest = SIF(glove).fit(own).nearest_words(1)[0][0]
            row = page.get_by_role("row").filter(has_text=source).first
            expect(row.get_by_role("cell").nth(1)).to_contain_text(f"{nearest}, ")
    library.remove("glove")
