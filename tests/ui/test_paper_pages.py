"""The Limits page."""

from dataclasses import replace

import pytest

from sif_core.paper import datasets, tasks
from tests.ui.driver import bars, charts, click, run, said, visit, widget


def test_shuffling_changes_nothing():
    app = click(visit("limits", query="The dog bit the old man."), "Shuffle again")
    written, shuffled = app.text[0].value.splitlines()
    assert written.split()[2:] != shuffled.split()[1:]
    assert app.metric[0].value == "1.000"
    assert charts(app)["order"]["data"][0]["y"][0] == pytest.approx(73.13 - 54.50)


def test_restoring_negations():
    app = visit("limits", view="negation")
    assert bars(app, "weights")["not"] == pytest.approx(0.001 / (0.001 + 0.0049))
    assert bars(run(widget(app, "toggle", "Restore").set_value(True)), "weights")["not"] == 1


def test_antonyms_are_neighbours():
    app = visit("limits", view="antonyms", word="always")
    assert bars(app, "antonyms")["always – never (no. 1)"] == bars(app, "neighbours")["never"]


def test_a_head_trains_offline_on_the_illustrative_pairs():
    app = click(visit("limits", view="heads", task="pairs"), "Train")
    assert charts(app)["curve"]["data"][0]["x"] == list(range(1, 13))
    assert "only 24 test pairs" in said(app)


def test_the_sentiment_head_scores_a_typed_sentence(mirror, monkeypatch):
    monkeypatch.setattr(tasks, "FOR_SENTENCES", replace(tasks.FOR_SENTENCES, epochs=2))
    datasets.download([datasets.SST])
    app = click(visit("limits", view="heads", task="sentiment"), "Train")
    assert bars(app, "table-2")["published SIF"] == 82.2
    assert bars(app, "table-2")["our SIF, now"] > 78

    def positive(sentence):
        return int(run(app.text_input[0].set_value(sentence)).metric[0].value[:-1])

    assert positive("A wonderful, moving film.") > 80 > 20 > positive("A dull and stupid mess.")
    usual = bars(app, "table-2")["our SIF, now"]
    app.query_params["view"] = "negation"
    assert bars(click(run(app), "Train both ways"), "sst")["all, as usual"] == usual
