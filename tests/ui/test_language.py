import gzip

import numpy as np
import pytest
import wordfreq

from sif_core.store.examples import example
from tests.ui.driver import click, finish_jobs, run, said, visit, widget


@pytest.fixture
def german_mirror(tmp_path, monkeypatch):
    own = " ".join(example("topics-de").sentences).replace(".", "").replace(",", "").split()
    words = dict.fromkeys([*wordfreq.top_n_list("de", 50, "small"), *own])
    rows = np.random.default_rng(0).normal(1, 1, (len(words), 8)).round(3).astype(str)
    file = tmp_path / "fasttext" / "vectors-crawl" / "cc.de.300.vec.gz"
    file.parent.mkdir(parents=True)
    lines = (f"{word} {' '.join(row)} \n" for word, row in zip(words, rows, strict=True))
    file.write_bytes(gzip.compress(f"{len(words)} 8\n{''.join(lines)}".encode()))
    monkeypatch.setenv("SIF_DATA_MIRROR", str(tmp_path))


@pytest.mark.slow
def test_the_german_example_offers_its_vectors_and_p_follows_them(german_mirror):
    app = visit("weights", sentences="topics-de")
    assert len(app.warning) == 1 and "seems to be German" in said(app)
    finish_jobs(click(app, "Get "))
    assert not app.warning, said(app)
    assert "p(w): German" in said(app)
    assert "frequencies" not in app.query_params

    run(widget(app, "selectbox", "p(w) from").select("en"))
    assert "p(w) is for English" in said(app)
    assert not click(app, "Use p(w) of German").warning

    run(widget(app, "selectbox", "Sentences").select("topics"))
    assert "but the vectors are for German" in said(app)
    assert not click(app, "Switch to the built-in").warning


def test_the_chinese_example_offers_its_vectors_even_when_the_settings_are_refused():
    app = visit("weights", sentences="topics-zh", c0_from="sentences")
    assert app.error and "seems to be Chinese" in said(app)
    assert "Chinese" in widget(app, "button", "Get ").label


def test_a_sentence_of_ones_own_is_checked_and_the_menu_names_skipped_words():
    app = visit("weights", text="A zorblax barks.\nThe cat sleeps.", query="Der Hund ist im Garten")
    assert "seems to be German" in said(app)
    assert app.main.selectbox[0].options == [
        "Your sentence: Der Hund ist im Garten",
        "1. A zorblax barks. (skipped: zorblax)",
        "2. The cat sleeps.",
    ]
