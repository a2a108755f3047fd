"""Downloads as the pages offer them."""

import gzip

import numpy as np
import pytest

from sif_core.store import library
from tests.store.mock_hub import glove_zip, mock_hub, rows_as_text
from tests.ui.driver import click, finish_jobs, go_to, run, said, visit, widget

WORDS, MATRIX = ["the", "dog", "cat"], np.eye(3, dtype=np.float32)
GET_GLOVE = "Get the paper's GloVe"


def buttons(app):
    return [button.label for button in app.button]


def test_glove_in_one_click_and_a_refusal_that_leaves_the_app_working():
    with mock_hub(glove_zip(WORDS, MATRIX), refuse=403) as hub:
        app = visit("benchmarks", data="illustrative")
        assert "about 200 MB" in said(app) and "public domain" in said(app)
        assert "nlp.stanford.edu" in finish_jobs(click(app, GET_GLOVE)).error[0].value
        assert app.get("plotly_chart")
        hub.refuse = None
        finish_jobs(click(app, GET_GLOVE))
    assert app.query_params["vectors"] == "glove-840b"
    assert "GloVe 840B" in said(app) and not app.error


@pytest.mark.slow
def test_a_download_shows_on_other_pages_and_switches_the_visitor_there():
    with mock_hub(gzip.compress(rows_as_text(WORDS, MATRIX)), pause_at=0) as hub:
        app = visit("your_data", view="vectors")
        run(app.selectbox(key="catalogue").select("fasttext-de"))
        assert "about 130 MB" in said(app) and "CC BY-SA 3.0" in said(app)
        go_to(click(app, "Get fastText German"), "weights")
        assert "Downloading fastText German" in app.get("progress")[0].proto.text
        hub.go.set()
        finish_jobs(app)
    assert app.query_params["vectors"] == "fasttext-de"
    assert "Cancel" not in buttons(app)


@pytest.mark.slow
def test_a_failure_is_shown_on_whatever_page_until_it_is_dismissed():
    with mock_hub(b"<html>", pause_at=0) as hub:
        app = go_to(click(visit("benchmarks", data="illustrative"), GET_GLOVE), "weights")
        hub.go.set()
        assert "web page" in finish_jobs(app).error[0].value
    assert not click(app, "Dismiss").error


@pytest.mark.slow
def test_cancel_leaves_the_offer_and_nothing_else():
    with mock_hub(glove_zip(WORDS, MATRIX), pause_at=0) as hub:
        app = click(click(visit("benchmarks", data="illustrative"), GET_GLOVE), "Cancel")
        hub.go.set()
        with library.locked("glove-840b"):  # the download has stopped
            assert library.entries() == []
    assert GET_GLOVE in buttons(run(app)) and "vectors" not in app.query_params


def test_glove_under_the_users_own_name_is_switched_to(tmp_path):
    (tmp_path / "mine.txt").write_bytes(rows_as_text(WORDS, MATRIX))
    library.add(tmp_path / "mine.txt", "glove")
    app = visit("benchmarks", data="illustrative")
    assert GET_GLOVE not in buttons(app)
    assert click(app, "Switch to the paper's GloVe").query_params["vectors"] == "glove"


def test_offline_the_buttons_are_off():
    app = visit("benchmarks", data="illustrative")
    assert widget(app, "button", GET_GLOVE).disabled
    assert widget(app, "button", "Download").disabled
    assert "SIF_OFFLINE" in said(app)
