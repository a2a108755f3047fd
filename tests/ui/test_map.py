"""The Map page."""

import base64
import json
import threading
import time
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.metrics import pairwise_distances
from sklearn.preprocessing import normalize

from sif_core import SIF
from sif_core.analysis.projections import PROJECTIONS, Layout, compare_spread
from sif_core.base.progress import check_cancelled
from sif_core.store.examples import example
from sif_ui.state.params import pack
from tests.ui.driver import (
    attached,
    figures,
    finish_jobs,
    go_to,
    html,
    run,
    said,
    tables,
    type_sentences,
    visit,
    widget,
)

TOPICS, CAPTIONS = example("topics").sentences, example("captions").sentences


def scene(app):
    sent = [each.proto for each in app.get("bidi_component") if each.key == "maps"]
    if not sent:
        return None
    parts = {name: attached(app, each) for name, each in json.loads(sent[0].json)[0].items()}
    return parts["scene"] | {"panels": [parts["left"], parts["right"]]}


def unpacked(text):
    return np.frombuffer(base64.b64decode(text), "<f4")


def cone(app):
    return figures(app)["cone"]["content"]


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


def test_the_map_does_not_flip_as_a_moves():
    app = visit("map", sentences="captions")
    seen = [points(run(app.select_slider[0].set_value(10.0**e))) for e in range(-5, 1)]
    for one, next_one in pairwise(seen):
        assert ((one * next_one).sum(axis=0) > 0).all()


@pytest.mark.parametrize(
    ("link", "settings"),
    [
        ({}, {}),
        ({"left": "W", "right": "WR", "a": 1e-4}, {"a": 1e-4}),
        ({"left": "average", "right": "R"}, {"weighting": "none"}),
        ({"removal": "whiten", "components": 3, "remove": 0}, {}),
    ],
)
def test_released_links_to_c0_as_an_axis_open_the_cone_of_the_same_vectors(link, settings):
    app = visit("map", view="c0", **link)
    x, c0 = SIF(n_components=0, **settings).fit_transform(TOPICS), SIF(**settings).fit(TOPICS)
    angles = np.arctan2(cone(app)["radii"], cone(app)["heights"])
    assert np.cos(angles) == pytest.approx(normalize(x) @ c0.components_[0], abs=1e-4)
    assert not app.warning


def test_the_cone_keeps_the_links_pair_search_and_query():
    app = visit("map", view="c0", point=2, partner=7)
    assert cone(app)["pair"]["numbers"] == [2, 7] and "Nearest to sentence 2" in said(app)
    app = visit("map", view="c0", find="know", query="A kitten.")
    assert cone(app)["numbers"] == [2, 5, 8, 11]
    assert "4 sentences found" in said(app) and "Nearest to your query" in said(app)


def test_the_spread_is_described_as_it_is():
    def described(*scales):
        return compare_spread([Layout(scale * np.eye(2)) for scale in scales])

    assert described(1, 3).values == {"ratio": 3}
    assert "0.25 times as far" in str(described(4, 1))
    assert described(0, 1).code == "coincide"


def test_a_query_is_placed_without_moving_anything():
    app = visit("map")
    before = scene(app)["panels"][1]
    run(widget(app, "text_input", "Query").set_value(TOPICS[4]))
    assert scene(app)["panels"][1]["pins"]["query"] == pytest.approx(points(app)[4], abs=1e-4)
    assert f"<td><bdi>1.00</bdi></td><td>5. <bdi>{TOPICS[4]}" in html(app)
    after = scene(run(widget(app, "text_input", "Query").set_value("volcano")))["panels"][1]
    assert (after["points"], after["frame"]) == (before["points"], before["frame"])


def test_a_query_stays_beside_a_clicked_sentence_and_the_key_names_every_sign():
    app = visit("map", query="A kitten.", point=3, find="know")
    assert scene(app)["panels"][1]["pins"].keys() == {"query", "clicked"}
    assert scene(app)["key"] == {
        "query": "your query: A kitten.",
        "clicked": "sentence 3",
        "ring": "nearest to sentence 3",
        "marked": "with “know”",
        "faded": "without “know”",
    }
    assert "Nearest to your query" in said(run(app.button(key="clear-subject").click()))
    assert scene(visit("map"))["key"] == {}


@pytest.mark.parametrize(
    ("query", "told"),
    [
        ({"query": "qqq"}, "none of its words has a vector"),
        ({"text": "A dog runs.", "point": 1}, "No other sentence has an embedding"),
    ],
)
def test_empty_lists_of_neighbours_are_explained_and_not_compared(query, told):
    app = visit("map", **query)
    assert told in said(app) and "in common" not in said(app)


def test_marks_and_the_clicked_point_go_when_the_sentences_are_edited():
    app = visit("map", marked=pack("1 2 3"), point=4)
    app = go_to(type_sentences(go_to(app, "compare"), "\n".join(TOPICS[::-1])), "map")
    assert not unpacked(scene(app)["marked"]).size and "Nearest" not in said(app)


def test_a_lasso_too_large_for_a_link_is_kept_and_copy_link_says_so():
    app = type_sentences(visit(), "\n".join(f"{n} dogs" for n in range(700)))
    app = go_to(app, "map")
    app.session_state["visitor"].values["map", "marked"] = tuple(range(1, 651))
    assert "650 sentences in the lasso" in said(run(app))
    assert "marked" not in app.query_params and "lasso" in app.sidebar.caption[-1].value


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
        assert tables(app)[0]["Sentence"].tolist() == [f"{i + 1}. {CAPTIONS[i]}" for i in expected]
        assert "Their distinctive words: dog" in said(app)
    run(widget(app, "selectbox", "Sentences").set_value("reviews"))
    assert not tables(app)
    assert "No sentence contains zzz" in said(visit("map", find="zzz"))


def test_colours():
    text = "a | The cat.\na | A dog runs home.\nThe rain fell on us all."
    by_label, by_length = (
        scene(visit("map", text=text, colour=c))["colours"] for c in ("label", "length")
    )
    assert (by_label["legend"], unpacked(by_label["shades"]).tolist()) == (
        ["no label", "a"],
        [1, 1, 0],
    )
    assert by_length["legend"][1:] == ["2 words", "6 words"]
    assert unpacked(by_length["shades"]).tolist() == [0, 3, 6]
    model = SIF(n_components=0).fit(TOPICS)
    along = normalize(model.transform(TOPICS)) @ SIF().fit(TOPICS).components_[0]
    shades = unpacked(scene(visit("map", colour="share"))["colours"]["shades"])
    assert (np.diff(shades[np.argsort(along)]) >= 0).all() and np.ptp(shades) == 6


def test_it_says_what_is_not_drawn(monkeypatch):
    monkeypatch.setitem(PROJECTIONS, "pca", replace(PROJECTIONS["pca"], most=5))
    app = visit("map", text="\n".join([*TOPICS, "qqq", "A dog qqq."]))
    assert len(points(app)) == 5
    assert "random 5 of the 13 are drawn" in said(app) and "leave out 1 sentence" in said(app)


def test_tsne_is_a_background_job(monkeypatch):
    release, tsne = threading.Event(), PROJECTIONS["tsne"]
    held = replace(tsne, lay_out=lambda *given: release.wait(60) and tsne.lay_out(*given))
    monkeypatch.setitem(PROJECTIONS, "tsne", held)
    app = visit("map", text="\n".join(CAPTIONS[:20]), view="tsne", query="A dog.")
    assert not scene(app) and "Nearest to your query" in said(app)
    release.set()
    assert np.isfinite(points(finish_jobs(app))).all()


def test_moving_a_cancels_the_tsne_of_the_earlier_a(monkeypatch):
    stopped = threading.Semaphore(0)

    def endless(*_):
        try:
            while True:
                check_cancelled()
                time.sleep(0.01)
        finally:
            stopped.release()

    monkeypatch.setitem(PROJECTIONS, "tsne", replace(PROJECTIONS["tsne"], lay_out=endless))
    app = visit("map", text="\n".join(CAPTIONS[:20]), view="tsne", left="W")
    run(app.select_slider[0].set_value(1e-4))
    assert stopped.acquire(timeout=60)
    (job,) = app.session_state["visitor"].jobs.values()
    assert job.running
    job.cancel()
