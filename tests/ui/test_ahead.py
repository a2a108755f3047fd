"""A large corpus is fitted at the slider's other stops in the background."""

import numpy as np
import pytest

from sif_core.analysis import projections
from sif_core.fast import directions
from sif_core.method.settings import Settings
from sif_core.pipeline.result import Result
from sif_core.store.builtin import builtin_vectors
from sif_core.store.examples import example
from sif_ui.state import prepared
from sif_ui.state.cache import SHARED
from sif_ui.state.stops import A_STOPS
from tests.ui.driver import figures, finish_jobs, go_to, run, upload, visit, widget
from tests.ui.test_map import points


@pytest.fixture
def fits(monkeypatch):
    """The examples count as large. Each search lists how many directions it finds."""
    SHARED.clear()
    monkeypatch.setattr(prepared, "LARGE", 100)
    made, real = [], directions.spectrum
    monkeypatch.setattr(directions, "spectrum", lambda x, k: made.append(k) or real(x, k))
    return made


def job_of(app):
    return app.session_state["visitor"].screen.ahead


def heights(code, **settings):
    result = Result.of(example(code), builtin_vectors(), "en", Settings(**settings))
    return result.without_removal.embed() @ result.fit.c0


def drawn(app):
    return figures(app)["cone"]["content"]["heights"]


def test_a_move_of_a_fits_nothing_and_gives_the_librarys_numbers(fits):
    app = visit("map", view="c0", sentences="captions")
    job = job_of(app)
    assert job.wait(60) and fits.count(1) == len(A_STOPS)
    fits.clear()
    run(app.select_slider[0].set_value(2e-5))
    assert fits == [] and job_of(app) is job
    np.testing.assert_allclose(drawn(app), heights("captions", a=2e-5), atol=1e-6)


def test_a_move_of_a_lays_out_no_map_and_gives_the_librarys_points(fits, monkeypatch):
    result = Result.of(example("captions"), builtin_vectors(), "en", Settings(a=2e-5))
    expected = projections.pca(result, np.arange(300)).points
    app = visit("map", sentences="captions")
    assert job_of(app).wait(60)
    monkeypatch.setattr(projections, "pca_of", pytest.fail)
    run(app.select_slider[0].set_value(2e-5))
    np.testing.assert_allclose(points(app), expected, atol=1e-5)


@pytest.mark.parametrize("pages", [("compare", "map", "weights"), ("map", "weights", "compare")])
def test_each_stop_is_fitted_once_for_all_the_pages(fits, pages):
    app = visit(pages[0], sentences="captions")
    for page in pages[1:]:
        assert job_of(app).wait(60)
        app = go_to(app, page)
    assert job_of(app).wait(60)
    assert fits.count(1) == len(A_STOPS) + 1  # and the plain average


def test_what_is_computed_for_an_upload_is_not_shared(fits):
    text = "\n".join(example("captions").sentences[:150])
    app = go_to(finish_jobs(upload(visit("your_data"), "mine.txt", text)), "map")
    assert job_of(app).wait(60)
    run(app.select_slider[0].set_value(2e-5))
    kinds = {type(value) for value in SHARED._results.values()}
    assert projections.Layout not in kinds and app.session_state["visitor"].cache.prepared


def test_the_fits_are_never_used_for_other_sentences_or_weights(fits):
    app = visit("map", view="c0", sentences="captions")
    assert job_of(app).wait(60)
    run(widget(app, "selectbox", "Sentences").set_value("reviews"))
    np.testing.assert_allclose(drawn(app), heights("reviews"), atol=1e-6)
    assert job_of(app).wait(60)
    run(widget(app, "selectbox", "Weighting").set_value("tfidf"))
    np.testing.assert_allclose(drawn(app), heights("reviews", weighting="tfidf"), atol=1e-6)
    assert job_of(app) is None


@pytest.mark.parametrize("link", [{"sentences": "topics"}, {"components": 2}, {"removal": "abtt"}])
def test_nothing_is_started_where_it_would_gain_little_or_cost_much(fits, link):
    assert job_of(visit("map", **{"sentences": "captions"} | link)) is None
