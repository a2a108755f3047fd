"""The Weights and Map pages."""

import threading
import time
from itertools import pairwise

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.metrics import pairwise_distances
from sklearn.preprocessing import normalize

from sif_core import SIF
from sif_core.store.examples import example
from sif_ui.features.map import layouts
from sif_ui.widgets.sidebar import A_STOPS
from tests.ui.driver import charts, html, run, said, visit

TOPICS, CAPTIONS = example("topics").sentences, example("captions").sentences


def points(app, side="after"):
    """(sentences, 2), in the sentences' order."""
    traces = [t for t in charts(app)[f"map-{side}"]["data"] if t["name"] != "query"]
    found = {
        int(text.split(".")[0]): (x, y)
        for t in traces
        for text, x, y in zip(t["customdata"], t["x"], t["y"], strict=True)
    }
    return np.array([found[number] for number in sorted(found)])


def test_the_map_is_scikit_learns_pca():
    expected = PCA(2).fit_transform(normalize(SIF(a=1e-4).fit_transform(TOPICS)))
    drawn = points(visit("map", a=1e-4))
    assert pairwise_distances(drawn) == pytest.approx(pairwise_distances(expected), abs=1e-4)


@pytest.mark.parametrize("view", ["pca", "c0"])
def test_the_map_does_not_flip_as_a_moves(view):
    app, layouts_seen = visit("map", sentences="captions", view=view), []
    for a in A_STOPS[4::2]:
        layouts_seen.append(points(run(app.select_slider[0].set_value(a))))
    for one, next_one in pairwise(layouts_seen):
        assert one[:, 1] @ next_one[:, 1] > 0
        assert view == "c0" or one[:, 0] @ next_one[:, 0] > 0


def test_removal_flattens_the_cloud_and_moves_nothing_up_or_down():
    app = visit("map", view="c0")
    assert points(app, "before")[:, 0].min() > 0.5
    assert points(app)[:, 0] == pytest.approx(0, abs=1e-5)
    assert points(app)[:, 1] == pytest.approx(points(app, "before")[:, 1], abs=2e-5)


def test_a_query_is_placed_without_moving_anything():
    app = visit("map")
    before = points(app)
    app = run(app.text_input[0].set_value(TOPICS[4]))
    star = charts(app)["map-after"]["data"][-1]
    assert (points(app) == before).all()
    assert [*star["x"], *star["y"]] == pytest.approx(before[4], abs=1e-4)
    assert f"<td>1.00</td><td>5. {TOPICS[4]}" in html(app)


def test_tsne_leaves_the_page_working_and_is_seeded(monkeypatch):
    def finished(app):
        for _ in range(300):
            if "map-after" in charts(run(app)):
                return points(app)
            time.sleep(0.1)
        pytest.fail("t-SNE never finished")

    text, real = "\n".join(CAPTIONS[:20]), layouts.tsne
    release = threading.Event()
    monkeypatch.setattr(layouts, "tsne", lambda *given: release.wait(60) and real(*given))
    app = visit("map", text=text, view="tsne", query="A dog.")
    assert "t-SNE is running" in said(app) and "Nearest to your query" in said(app)
    release.set()
    assert finished(app) == pytest.approx(finished(visit("map", text=text, view="tsne")))
