"""Pinning a result, and seeing it beside another."""

import numpy as np
import pytest

from sif_core import SIF
from sif_core.store.examples import example
from tests.synthetic import helped
from tests.ui.driver import bars, charts, click, csv, go_to, run, said, upload, visit, widget
from tests.ui.test_common_component import show

REVIEWS, CAPTIONS = example("reviews"), example("captions").sentences


def apart(first, second):
    return f"{np.degrees(np.arccos(first.components_[0] @ second.components_[0])):.0f}° apart"


def link_of(app):
    return {k: v[0] if isinstance(v, list) else v for k, v in app.query_params.items()}


def test_two_values_of_a_stand_side_by_side_in_every_view_and_in_a_link():
    app = click(visit("common_component", sentences="reviews", a=1), "Pin")
    assert "Now change" in said(app) and "pinned-coordinates" not in charts(app)
    run(widget(app, "select_slider", "**a**").set_value(1e-4))
    models = [SIF(a=a).fit(REVIEWS.sentences) for a in (1, 1e-4)]
    first, second = (model.diagnose(REVIEWS.sentences, REVIEWS.labels) for model in models)
    change = f"{first.compare(second).change['value']:+.3f}, 95% interval"
    for each in (app, visit("common_component", **link_of(app))):
        assert all(text in said(each) for text in (apart(*models), change, "Pinned: a = 1 "))
        for key, model in (("pinned-coordinates", models[0]), ("coordinates", models[1])):
            assert csv(each, key).iloc[:, 0].tolist() == pytest.approx(
                model.components_[0] ** 2, abs=1e-5
            )
    left, right = (
        charts(app)[key]["layout"]["yaxis"] for key in ("pinned-coordinates", "coordinates")
    )
    assert left["range"] == right["range"]
    for view, question in (("size", "size"), ("corpora", "labels"), ("changes", "helps")):
        text = said(show(app, view))
        assert all(r.to_dict()["findings"][question]["detail"] in text for r in (first, second))
    assert "pin" not in click(app, "Unpin").query_params and "Pinned" not in said(app)


def test_two_corpora():
    app = visit("common_component", view="corpora", sentences="captions", pin="sentences=reviews")
    assert apart(SIF().fit(REVIEWS.sentences), SIF().fit(CAPTIONS)) in said(app)
    assert "not of the same sentences" in said(show(app, "changes"))


def test_a_pinned_upload_outlasts_the_next_upload_but_not_its_removal():
    first, second = SIF().fit(CAPTIONS[:40]), SIF().fit(CAPTIONS[-40:])
    app = upload(visit("your_data"), "first.txt", "\n".join(CAPTIONS[:40]))
    click(go_to(app, "common_component"), "Pin")
    upload(go_to(app, "your_data"), "second.txt", "\n".join(CAPTIONS[-40:]))
    assert apart(first, second) in said(show(go_to(app, "common_component"), "corpora"))
    assert next(iter(bars(app, "corpus-0"))) == first.nearest_words(1)[0][0]
    assert link_of(app)["pin"] == "yours"
    assert "no link brings" in said(visit("common_component", pin="yours"))
    me = go_to(app, "your_data").session_state["visitor"]
    (code,) = (code for code, own in me.uploads.items() if own.file.name == "first.txt")
    assert "pin" not in run(app.button(key=f"remove-{code}").click()).query_params
    assert me.pin is None


def test_two_files_of_embeddings(tmp_path):
    app, (x, _) = visit("your_data"), helped()
    for name, matrix in (("first.npy", x), ("second.npy", x[:, ::-1])):
        np.save(tmp_path / name, matrix)
        go_to(
            upload(go_to(app, "your_data"), name, (tmp_path / name).read_bytes()),
            "common_component",
        )
        if name == "first.npy":
            click(app, "Pin")
    assert [csv(app, k).iloc[:, 0].idxmax() for k in ("pinned-coordinates", "coordinates")] == [
        0,
        23,
    ]
    assert "have no angle" in said(app)


def test_typed_sentences_stay_pinned_while_they_are_edited():
    app = click(visit("common_component", text="\n".join(CAPTIONS[:12])), "Pin")
    other = visit("common_component", text="\n".join(CAPTIONS[12:24]), pin=link_of(app)["pin"])
    assert apart(SIF().fit(CAPTIONS[:12]), SIF().fit(CAPTIONS[12:24])) in said(other)


@pytest.mark.parametrize(
    ("code", "why"),
    [
        ("nonsense", "could not be read"),
        ("sentences=reviews&a=7", "could not be read"),
        ("sentences=reviews&colour=red", "could not be read"),
        ("sentences=upload", "needs sentences"),
        ("sentences=reviews&vectors=/etc/passwd", "needs vectors"),
        ("sentences=typed", "has no sentence"),
        ("sentences=topics-de", "cannot be shown"),
    ],
)
def test_a_pin_that_cannot_be_made_says_why_and_the_page_goes_on(code, why):
    app = visit("common_component", pin=code)
    assert why in app.warning[0].value and "coordinates" in charts(app)
    assert not click(app, "Unpin").warning
