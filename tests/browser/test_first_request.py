"""A link to any page works as the very first request to a server, however it was started."""

import sys

import pytest

from sif_core import SIF
from sif_core.readers.examples import example
from tests.browser.drawn import trace
from tools.driving import serving

STREAMLIT = (sys.executable, "-m", "streamlit", "run", "app.py")
WEIGHT_OF_A = 1e-4 / (1e-4 + 0.0229)


def model():
    return SIF(a=1e-4).fit(example("topics").sentences)


def along_c0():
    x = SIF(a=1e-4, n_components=0).fit_transform(example("topics").sentences)
    return x[0] @ model().components_[0] / (x**2).sum(axis=1).mean() ** 0.5


@pytest.mark.parametrize(
    ("path", "chart", "read", "expected"),
    [
        (
            "?",
            "heatmap-after",
            lambda t: t["z"][0][1],
            lambda: model().similarity(example("topics").sentences)[0, 1],
        ),
        ("weights?", "weights", lambda t: t["y"][8], lambda: WEIGHT_OF_A),
        (
            "common_component?",
            "nearest",
            lambda t: t["x"][0],
            lambda: model().nearest_words(1)[0][1],
        ),
        ("map?view=c0&", "map-before", lambda t: t["x"][0], along_c0),
        ("how_it_works?step=weights&", "weights", lambda t: t["y"][8], lambda: WEIGHT_OF_A),
        ("benchmarks?group=SICK14&", "published", lambda t: t["x"][0], lambda: 72.9),
        ("limits?view=negation&", "weights", lambda t: t["y"][3], lambda: 1e-4 / (1e-4 + 0.0049)),
        ("your_data?view=export&", None, None, None),
    ],
    ids=lambda value: value if isinstance(value, str) and "?" in value else "",
)
def test_a_deep_link(path, chart, read, expected, new_page):
    with serving(STREAMLIT) as server:
        page = new_page(f"{server.url}/{path}a=0.0001")
        assert page.get_by_test_id("stSidebar").get_by_text("best in the paper").is_visible()
        if chart:
            assert read(trace(page, chart)) == pytest.approx(expected(), abs=2e-5)
        else:
            page.get_by_text("a=0.0001,").wait_for()
