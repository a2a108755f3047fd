"""A link to any page works as the very first request to a server, however it was started."""

import sys

import numpy as np
import pytest

from sif_core import SIF
from sif_core.pipeline import word_lists
from sif_core.pipeline.result import Result
from sif_core.store.builtin import builtin_vectors
from sif_core.store.examples import example
from tests.browser.drawn import bar, heatmap, trace, words
from tools.driving import serving

STREAMLIT = (sys.executable, "-m", "streamlit", "run", "app.py")
TOPICS = example("topics").sentences
WEIGHT_OF_A = 1e-4 / (1e-4 + 0.0229)


def model():
    return SIF(a=1e-4).fit(TOPICS)


def along_c0():
    x = SIF(a=1e-4, n_components=0).fit_transform(TOPICS)
    return x[0] @ model().components_[0]


def nearest_words():
    result = Result.of(TOPICS, builtin_vectors()).with_settings(a=1e-4)
    return {word: f"{cosine:.2f}" for word, cosine in word_lists.nearest_words(result, 12)}


def drawn(chart, axis, *place):
    return lambda page: np.array(trace(page, chart)[axis])[place]


LINKS = {  # path → what it draws, and what that should be
    "?": (lambda page: heatmap(page)[0, 1], lambda: model().similarity(TOPICS)[0, 1]),
    "weights?": (lambda page: bar(page, "weights", 8), lambda: WEIGHT_OF_A),
    "common_component?": (words, nearest_words),
    "map?view=c0&": (
        lambda page: page.locator("[data-chart=cone]").evaluate("c => c.sifRows()[1][4]"),
        along_c0,
    ),
    "how_it_works?step=weights&": (
        lambda page: float(page.locator("li[data-value]").nth(8).get_attribute("data-value")),
        lambda: WEIGHT_OF_A,
    ),
    "benchmarks?group=SICK14&": (drawn("published", "x", 0), lambda: 72.9),
    "limits?view=negation&": (lambda page: bar(page, "weights", 3), lambda: 1e-4 / (1e-4 + 0.0049)),
    "your_data?view=vectors&": (
        lambda page: page.get_by_test_id("stMetricValue").first.inner_text(),
        lambda: "100%",
    ),
}


@pytest.mark.parametrize("path", LINKS)
def test_a_deep_link(path, new_page):
    read, expected = LINKS[path]
    with serving(STREAMLIT) as server:
        page = new_page(f"{server.url}/{path}a=0.0001")
        page.get_by_test_id("stSidebar").get_by_text("Copy link").wait_for()  # the shell has run
        assert read(page) == pytest.approx(expected(), abs=2e-5)
