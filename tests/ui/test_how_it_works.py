import re

import numpy as np
import pytest

from sif_core import SIF, load_vectors
from sif_core.store.examples import example
from sif_ui.features.how_it_works import algorithm, model, params, relatives
from sif_ui.features.how_it_works.step import TERMS
from tests.ui.driver import ROOT, bars, charts, click, said, visit

STEPS = algorithm.STEPS | model.STEPS | relatives.STEPS
SENTENCE = "The cat didn't see the zorblax!"


def whole_embedding(app):
    return np.array(app.main.code[-1].value.split(", "), dtype=float)


@pytest.mark.parametrize(
    ("sentences", "fitted_on"), [("reviews", "reviews"), ("order", "captions")]
)
def test_the_walkthrough_ends_in_the_transformers_vector_whatever_the_sidebar_says(
    sentences, fitted_on
):
    sidebar = {"weighting": "tfidf", "remove": 0, "c0_from": "language", "a": 3e-4}
    app = visit("how_it_works", step="left", query=SENTENCE, sentences=sentences, **sidebar)
    expected = SIF(a=3e-4).fit(example(fitted_on).sentences).transform([SENTENCE])[0]
    assert whole_embedding(app) == pytest.approx(expected, abs=1e-7)
    assert ("built-in captions" in said(app)) == (fitted_on == "captions")


def test_each_step_follows_from_the_one_before():
    app = click(visit("how_it_works", query=SENTENCE), "Next")
    p = bars(app, "frequencies")
    weights = bars(click(app, "Next"), "weights")
    assert list(weights) == ["the ×2", "cat", "did", "n't", "see", "zorblax"]
    weights, p = (np.array(list(values.values())[:5]) for values in (weights, p))
    assert weights == pytest.approx(1e-3 / (1e-3 + p))
    table = load_vectors()
    weighted = (
        weights[:, None]
        * table.matrix[[table.find(w) for w in ("the", "cat", "did", "n't", "see")]]
    )
    assert np.array(charts(click(app, "Next"))["weighted"]["data"][0]["z"]) == pytest.approx(
        weighted[:, :40], abs=1e-6
    )
    average = np.average(weighted, axis=0, weights=[2, 1, 1, 1, 1])
    assert charts(click(app, "Next"))["average"]["data"][0]["z"][-1] == pytest.approx(
        average[:40], abs=1e-6
    )
    c0 = SIF().fit(example("topics").sentences).components_[0]
    arrow = charts(click(app, "Next"))["geometry"]["data"][2]
    left = average - (average @ c0) * c0
    assert (arrow["x"][1], arrow["y"][1]) == pytest.approx(
        (average @ c0, np.linalg.norm(left)), abs=1e-6
    )
    assert whole_embedding(click(app, "Next")) == pytest.approx(left, abs=1e-6)


@pytest.mark.parametrize("code", STEPS)
def test_each_step_has_an_address_real_source_and_something_to_try(code):
    app = visit("how_it_works", step=code, a=2e-3)
    assert STEPS[code].title in app.title[0].value
    assert app.latex or code == "lab"
    for shown in app.main.code[:1]:
        place, *lines = shown.value.splitlines()
        source = (ROOT / "sif_core" / place.split()[-1]).read_text(encoding="utf-8")
        assert all(line.strip() in source for line in lines)
    before = dict(app.query_params), charts(app)
    assert click(app, "Set it up").query_params != before[0]
    assert charts(app) != before[1] or code == "tokens"


def test_every_term_is_explained_once_and_every_step_can_be_linked():
    assert sorted(term for step in STEPS.values() for term in step.terms) == sorted(TERMS)
    assert [params.STEP.parse(code) for code in STEPS] == list(STEPS)


def test_the_things_to_try_do_what_they_promise():
    assert "slope 0.53" in str(charts(click(visit("how_it_works", step="taylor"), "Set it up")))
    scores = model.experiment(0.2, 0.7, 100).at_theory
    assert scores["R"] > scores["W"] > scores["average"]
    stacks = charts(click(visit("how_it_works", step="smoothing"), "Set it up"))["emission"]["data"]
    assert sum(sum(stack["y"][-5:]) for stack in stacks) < 0.06


def test_more_is_left_of_a_sentence_with_content_than_of_one_without():
    def share(step):
        app = click(visit("how_it_works", step=step), "Set it up")
        return int(re.search(r"(\d+)% of", said(app))[1])

    along_c0 = share("along")
    assert along_c0 > 50
    assert share("left") > 100 - along_c0
