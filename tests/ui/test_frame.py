"""What every page shares: the glossary's links, hidden controls, and the way out of embeddings."""

import io
import re

import numpy as np
import pytest

from sif_ui.lesson.text import glossary
from sif_ui.shell import PAGES
from sif_ui.state import budget
from sif_ui.widgets.glossary import TERMS
from sif_ui.widgets.sidebar import EVERY
from tests.ui.driver import click, finish_jobs, go_to, html, said, upload, usable, visit


def test_every_page_lists_terms_that_the_glossary_has():
    assert TERMS.keys() == PAGES.keys() - {"how_it_works"}
    assert set(" ".join(TERMS.values()).split()) <= glossary("en").keys()


def test_a_term_leads_to_its_definition():
    links = re.findall(r'href="how_it_works\?step=glossary&amp;term=(.*?)"', html(visit("map")))
    assert "tsne" in links
    definition = glossary("en")["tsne"].definition
    assert said(visit("how_it_works", step="glossary", term="tsne")).count(definition) == 2


def test_a_page_that_uses_no_setting_shows_none():
    app = visit("today")
    assert not app.sidebar.selectbox and not app.sidebar.select_slider and not app.sidebar.expander
    assert "No settings apply" in said(app.sidebar)


def test_a_control_that_another_setting_makes_idle_stays_with_its_reason():
    assert usable(visit()) == set(EVERY)
    app = visit(weighting="tfidf")
    assert app.sidebar.select_slider[0].disabled
    assert "choose SIF under Weighting" in html(app.sidebar)


@pytest.mark.parametrize("page", ["weights", "limits"])
def test_with_embeddings_a_view_that_needs_words_offers_a_way_out_that_works(page):
    np.save(file := io.BytesIO(), np.random.default_rng(0).normal(size=(12, 8)))
    app = upload(visit("your_data"), "x.npy", file.getvalue())
    assert "This needs word vectors" in said(go_to(app, page))
    assert "This needs word vectors" not in said(click(app, "Use word vectors instead"))
    assert app.session_state["visitor"].embeddings


def test_an_upload_that_can_never_fit_says_so_and_a_smaller_part_does_fit(monkeypatch):
    rows = "\n".join(f"The dog number {n} barks at the cat all night long." for n in range(60_000))
    monkeypatch.setattr(budget, "_claims", {})
    monkeypatch.setenv("SIF_MEMORY_MB", "8")
    app = finish_jobs(upload(visit("your_data"), "many.txt", rows))
    assert "can never fit" in said(app) and "try again later" not in said(app)
    assert finish_jobs(upload(app, "few.txt", rows[:50_000])).query_params["sentences"] == "upload"
