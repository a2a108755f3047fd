"""The Map page."""

import base64
import json
import threading
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.metrics import pairwise_distances
from sklearn.preprocessing import normalize

from sif_core import SIF
from sif_core.analysis.projections import PROJECTIONS, Layout, pca_remark
from sif_core.store.examples import example
from sif_ui.state.params import pack
from tests.ui.driver import finish_jobs, html, run, said, tables, visit, widget

TOPICS, CAPTIONS = example("topics").sentences, example("captions").sentences


def scene(app):
    sent = [each.proto for each in app.get("bidi_component") if each.key == "maps"]
    return json.loads(sent[0].json)[0] if sent else None


def unpacked(text):
    return np.frombuffer(base64.b64decode(text), "<f4")


def points(app, side=1):
    return unpacked(scene(app)["panels"][side]["points"]).reshape(-1, 2)


@pytest.mark.parametrize(
    ("side", "variant", "settings"),
    [
        (1, {}, {}),
        (0, {}, {"weighting": "none", "n_components": 0}),
        (0, {"left": "W"}, {"n_components": 0}),
        (1, {"right": "R", "removal": "whiten"}, {"weighting": "none", "removal": "whiten"}),
    ],
)
def test_either_side_is_scikit_learns_pca_of_any_variant(side, variant, settings):
    expected = PCA(2).fit_transform(normalize(SIF(a=1e-4, **settings).fit_transform(TOPICS)))
    drawn = points(visit("map", a=1e-4, **variant), side)
    assert pairwise_distances(drawn) == pytest.approx(pairwise_distances(expected), abs=2e-4)


@pytest.mark.parametrize("projection", ["pca", "c0"])
def test_the_map_does_not_flip_as_a_moves(projection):
    app = visit("map", sentences="captions", view=projection)
    seen = [points(run(app.select_slider[0].set_value(10.0**e))) for e in range(-5, 1)]
    for one, next_one in pairwise(seen):
        assert one[:, 1] @ next_one[:, 1] > 0
        assert projection == "c0" or one[:, 0] @ next_one[:, 0] > 0


def test_removal_flattens_the_cloud_and_says_whether_points_moved_upwards():
    app = visit("map", view="c0")
    assert points(app, 0)[:, 0].min() > 0.5
    assert points(app)[:, 0] == pytest.approx(0, abs=1e-5)
    assert points(app)[:, 1] == pytest.approx(points(app, 0)[:, 1], abs=2e-5)
    assert "0.00 in the second" in said(app) and "No point moves up or down" in said(app)
    assert "No point moves" not in said(visit("map", view="c0", components=2))


@pytest.mark.parametrize(
    ("scales", "remark"),
    [
        ((1, 3), "3.0 times** as far in the second"),
        ((3, 1), "in the first"),
        ((1, 1), "about as far"),
        ((0, 1), "coincide"),
    ],
)
def test_the_spread_is_described_as_it_is(scales, remark):
    assert remark in pca_remark([Layout(scale * np.eye(2)) for scale in scales])


@pytest.mark.parametrize("projection", ["pca", "c0"])
def test_a_query_is_placed_without_moving_anything(projection):
    app = visit("map", view=projection)
    before = scene(app)["panels"][1]
    run(widget(app, "text_input", "Query").set_value(TOPICS[4]))
    assert scene(app)["panels"][1]["star"] == pytest.approx(points(app)[4], abs=1e-4)
    assert f"<td><bdi>1.00</bdi></td><td>5. <bdi>{TOPICS[4]}" in html(app)
    after = scene(run(widget(app, "text_input", "Query").set_value("volcano")))["panels"][1]
    assert (after["points"], after["frame"]) == (before["points"], before["frame"])


def test_a_clicked_sentences_neighbours_on_each_side_are_the_librarys():
    app = visit("map", sentences="captions", point=7)
    for panel, settings in zip(
        scene(app)["panels"], ({"weighting": "none", "n_components": 0}, {}), strict=True
    ):
        cosines = SIF(**settings).fit(CAPTIONS).similarity(CAPTIONS)[6]
        assert panel["nearest"] == (np.argsort(-cosines)[1:6] + 1).tolist()


def test_found_and_lassoed_sentences_are_marked_listed_and_described():
    expected = [i for i, text in enumerate(CAPTIONS) if "dog" in text.lower()]
    lasso = pack(" ".join(str(i + 1) for i in [*expected, 10**6]))
    for query in ({"find": "DOG"}, {"marked": lasso}):
        app = visit("map", sentences="captions", **query)
        assert unpacked(scene(app)["marked"]).tolist() == expected
        assert tables(app)[0]["Sentence"].tolist() == [CAPTIONS[i] for i in expected]
        assert "Their distinctive words: dog" in said(app)
    run(widget(app, "selectbox", "Sentences").set_value("reviews"))
    assert not tables(app)
    assert "No sentence contains zzz" in said(visit("map", find="zzz"))


def test_colours():
    text = "a | The cat.\na | A dog runs home.\nThe rain fell on us all."
    by_label, by_length = (scene(visit("map", text=text, colour=c)) for c in ("label", "length"))
    assert (by_label["legend"], unpacked(by_label["shades"]).tolist()) == (
        ["no label", "a"],
        [1, 1, 0],
    )
    assert by_length["legend"][1:] == ["2 words", "6 words"]
    assert unpacked(by_length["shades"]).tolist() == [0, 3, 6]
    model = SIF(n_components=0).fit(TOPICS)
    along = normalize(model.transform(TOPICS)) @ SIF().fit(TOPICS).components_[0]
    shades = unpacked(scene(visit("map", colour="share"))["shades"])
    assert (np.diff(shades[np.argsort(along)]) >= 0).all() and np.ptp(shades) == 6


def test_it_says_what_is_not_drawn(monkeypatch):
    monkeypatch.setitem(PROJECTIONS, "pca", replace(PROJECTIONS["pca"], most=5))
    app = visit("map", text="\n".join([*TOPICS, "qqq", "A dog qqq."]))
    assert len(points(app)) == 5
    assert "random 5 of the 13 are drawn" in said(app) and "vector: 1 sentence" in said(app)


def test_tsne_is_a_background_job(monkeypatch):
    release, tsne = threading.Event(), PROJECTIONS["tsne"]
    held = replace(tsne, lay_out=lambda *given: release.wait(60) and tsne.lay_out(*given))
    monkeypatch.setitem(PROJECTIONS, "tsne", held)
    app = visit("map", text="\n".join(CAPTIONS[:20]), view="tsne", query="A dog.")
    assert not scene(app) and "Nearest to your query" in said(app)
    release.set()
    assert np.isfinite(points(finish_jobs(finish_jobs(app)))).all()
