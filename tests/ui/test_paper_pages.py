"""The Benchmarks and Limits pages."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from sif_core import SIF
from sif_core.paper import datasets, tasks
from sif_core.store.examples import example_pairs
from tests.ui.driver import bars, charts, click, go_to, html, run, said, visit, widget


def predicted(pairs, **settings):
    x = SIF(**settings).fit_transform(pairs.corpus.sentences)
    left, right = np.split(x / np.linalg.norm(x, axis=1, keepdims=True), 2)
    return (left * right).sum(axis=1)


def r(pairs, measure=stats.pearsonr, **settings):
    return pytest.approx(100 * measure(predicted(pairs, **settings), pairs.scores)[0], abs=0.01)


def test_offline_the_page_shows_published_figures_and_marks_its_own_pairs():
    app = visit("benchmarks")
    assert bars(app, "published")["GloVe+WR"] == pytest.approx(63.9, abs=0.05)
    assert bars(app, "ours")["WR"] == r(example_pairs())
    assert bars(app, "ours")["TF-IDF"] == r(example_pairs(), weighting="tfidf", n_components=0)
    assert "model-labelled" in said(app) and "STS12-MSRvid and STS13-SMT" in said(app)
    assert "CC BY-NC-SA" in html(app) and "Marelli" in html(app)
    spearman = visit("benchmarks", correlation="spearman", a=1e-4)
    assert bars(spearman, "ours")["WR"] == r(example_pairs(), stats.spearmanr, a=1e-4)


def test_offline_it_still_says_where_sif_loses():
    assert "2 of 20 sets: STS12-MSRpar, STS12-SMTnews" in said(visit("benchmarks", view="sets"))
    assert "In the paper" in said(visit("benchmarks", view="parts"))


@pytest.mark.parametrize(
    ("sweep", "curve", "at", "settings"),
    [
        ("a", "W", 1e-4, {"a": 1e-4, "n_components": 0}),
        ("frequencies", "Zipf (an estimate)", 1e-2, {"a": 1e-2, "frequencies": "zipf"}),
        ("components", "WR", 3, {"n_components": 3}),
        ("batch", "c₀ from the language", 2, {"c0_from": "language"}),
    ],
)
def test_a_point_of_each_sweep(sweep, curve, at, settings):
    traces = charts(visit("benchmarks", view="sweeps", sweep=sweep))["sweep"]["data"]
    trace = next(trace for trace in traces if trace["name"] == curve)
    assert trace["y"][trace["x"].index(at)] == r(example_pairs(), **settings)


def test_downloading_brings_the_twenty_sets_and_offers_them_as_sentences(mirror):
    app = click(visit("benchmarks"), "Download")
    assert bars(app, "ours")["WR"] >= 67.5
    table = app.dataframe[0].value.set_index("Sets")
    assert table.loc["SICK14", "ours: WR"] == r(datasets.load_pairs("SICK14"))
    assert table.loc["SICK14", "published: GloVe+WR"] == 72.2
    for view in ("sets", "parts"):
        assert "In our run" in said(visit("benchmarks", view=view))
    run(widget(go_to(app, "common_component"), "selectbox", "Sentences").set_value("SICK14"))
    assert "these 9,854 sentences" in said(app)


def test_a_failed_download_is_explained(tmp_path, monkeypatch):
    monkeypatch.setenv("SIF_DATA_MIRROR", str(tmp_path))
    app = click(visit("benchmarks"), "Download")
    assert "missing from the mirror" in app.error[0].value
    assert bars(app, "ours")["WR"] == r(example_pairs())


@pytest.mark.parametrize("authors", [0, 1])
def test_the_worst_pair_opens_a_split_that_adds_up_to_its_cosine(authors, mirror):
    datasets.download([datasets.AUTHORS_COUNTS])
    app = click(visit("benchmarks", view="pairs", authors=authors), "1")
    cosine = charts(app)["pairs"]["data"][1]["y"][0]
    assert np.sum(charts(app)["split-1"]["data"][0]["z"]) == pytest.approx(cosine, abs=1e-5)
    assert ("the authors' counts" in said(app)) == bool(authors)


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
