"""The Benchmarks page, against the public estimator and scipy."""

import math
from functools import partial

import numpy as np
import pytest
from scipy import stats

from sif_core import SIF, load_vectors
from sif_core.base.corpus import Pairs
from sif_core.store import library
from sif_core.store.examples import example_pairs
from sif_paper import datasets
from sif_paper.scores import Gap, Scores, stored
from sif_ui.features.benchmarks import findings
from sif_ui.state.visitor import Sent, Upload
from tests.store.mock_hub import rows_as_text
from tests.ui.driver import (
    bars,
    charts,
    click,
    finish_jobs,
    go_to,
    html,
    run,
    said,
    tables,
    visit,
    widget,
)

benchmarks = partial(visit, "benchmarks")
illustrative = partial(benchmarks, data="illustrative")
USIF = {"weighting": "usif", "removal": "piecewise", "n_components": 5}


def r(pairs=None, measure=stats.pearsonr, within=0.051, **settings):
    """A chart of scores has one decimal."""
    pairs = pairs or example_pairs()
    x = SIF(**settings).fit_transform(pairs.corpus.sentences)
    left, right = np.split(x / np.linalg.norm(x, axis=1, keepdims=True), 2)
    return pytest.approx(100 * measure((left * right).sum(axis=1), pairs.scores)[0], abs=within)


def add_table(folder, name, language=None, dimensions=40):
    builtin = load_vectors(limit=12_000)
    path = folder / f"{name}.txt"
    path.write_bytes(rows_as_text(builtin.words, builtin.matrix[:, :dimensions]))
    library.add(path, name, language=language)


def trace(app, key, name):
    return next(trace for trace in charts(app)[key]["data"] if trace.get("name") == name)


def numbers(app):
    return next(table for table in tables(app) if "ours: WR" in table)


def test_before_any_download_our_stored_glove_results_stand_beside_the_published():
    app = benchmarks(a=1e-5, weighting="word2vec", components=3)
    assert bars(app, "ours")["WR"] == pytest.approx(64.1, abs=0.05)
    assert trace(app, "ours", "published, GloVe")["x"][-1] == pytest.approx(63.9, abs=0.05)
    assert bars(app, "published")["GloVe+WR"] == pytest.approx(63.9, abs=0.05)
    assert trace(app, "sets", "ours: WR")["x"] == stored("paper", "WR").r.round(1).tolist()
    assert numbers(app).set_index("Sets").loc["SICK14", "published: GloVe+WR"] == 72.2
    for words in ("Stored results", "STS12-MSRvid and STS13-SMT", "lower on STS12-MSRpar"):
        assert words in said(app)
    assert "theirs scores 58.8 and ours 58.6" in said(app)
    assert "CC BY-NC-SA" in html(app) and "Marelli" in html(app)
    assert not app.warning and not app.toggle


def test_the_illustrative_pairs_are_marked_and_stand_beside_no_published_figure():
    app = illustrative()
    assert bars(app, "ours")["WR"] == r()
    assert bars(app, "ours")["TF-IDF"] == r(weighting="tfidf", n_components=0)
    assert "model-labelled" in said(app) and list(charts(app)) == ["ours"]
    spearman = benchmarks(correlation="spearman", a=1e-4)  # none is stored
    assert bars(spearman, "ours")["WR"] == r(measure=stats.spearmanr, a=1e-4)


def test_the_sidebars_method_is_scored_and_is_not_called_sif():
    app = illustrative(weighting="word2vec", removal="abtt", components=2, remove=0)
    assert bars(app, "ours")["WR"] == r(weighting="word2vec", removal="abtt", n_components=2)
    assert "not the paper's method: word2vec weights" in said(app) and "SIF (WR)" not in said(app)


def test_the_later_methods_and_how_ours_differ():
    app = illustrative(view="later", weighting="none", components=7)
    found = bars(app, "ours")
    assert (found["SIF"], found["uSIF's weights"]) == (r(), r(**USIF))
    assert found["uSIF"] != r(**USIF)
    assert found["all but the top, on sentences"] == r(removal="abtt", n_components=3)
    assert found["whitening with a ridge"] == r(removal="whiten")
    assert "scores 59.3 without the ridge and 68.4 with it" in said(app)
    app = benchmarks(view="later")
    assert bars(app, "ours")["uSIF"] == pytest.approx(69.6, abs=0.05)
    assert "uSIF is above SIF on 19 of 20" in said(app)


@pytest.mark.slow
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
    found = trace(benchmarks(view="sweeps", sweep=sweep), "sweep", curve)
    assert found["y"][found["x"].index(at)] == r(within=0.01, **settings)


@pytest.mark.slow
def test_all_vectors_of_the_pairs_language_are_on_one_chart(tmp_path):
    add_table(tmp_path, "narrow")
    add_table(tmp_path, "german", "de", 2)
    app = benchmarks(view="sweeps", sweep="vectors")
    for label, name in (("Built-in", "builtin"), ("narrow", "narrow")):
        found = trace(app, "sweep", f"{label}: WR")
        assert found["y"][found["x"].index(1e-3)] == r(vectors=name)
    assert len(charts(app)["sweep"]["data"]) == 4
    assert "another language: german" in said(app)
    assert widget(app, "button", "Get PSL").disabled


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scores", "view", "expected"),
    [
        ([1, 2, 3], "means", "only 3 pairs"),
        ([1, 2, 3], "sweeps", "only 3 pairs"),
        ([2] * 40, "means", "undefined"),
        ([2] * 40, "pairs", "undefined"),
        (-example_pairs().scores, "means", "SIF (WR) loses to the plain average"),
        (-example_pairs().scores, "sweeps", "At no a does it beat the plain average"),
    ],
)
def test_pairs_on_which_the_usual_conclusion_is_false(scores, view, expected):
    app, usual, n = visit("weights"), example_pairs(), len(scores)
    mine = Pairs("mine.csv", usual.left[:n], usual.right[:n], np.array(scores, float))
    upload = Upload("pairs", Sent(mine.name, b""), {}, value=mine)
    app.session_state["visitor"].uploads["pairs"] = upload
    app.query_params.update({"data": "upload", "view": view})
    assert expected in said(run(app.switch_page("pages/benchmarks.py")))


@pytest.mark.parametrize(
    ("gap", "code"),
    [
        (Gap(5, 2, 8, 100), "beats"),
        (Gap(-5, -8, -2, 100), "loses"),
        (Gap(5, -1, 9, 100), "ties"),
        (Gap(0.01, 0.001, 0.02, 100), "ties"),
        (Gap(5, 2, 8, 29), "too few"),
        (Gap(math.nan, math.nan, math.nan, 100), "undefined"),
    ],
)
def test_a_comparison_claims_only_what_its_interval_supports(gap, code):
    assert findings.compare("a", "b", gap, "S").code == code


def test_a_comparisons_sentence():
    expected = "On S, a **loses to** b: −5.0 points (95% interval −8.0 to −2.0)."
    assert str(findings.compare("a", "b", Gap(-5, -8, -2, 100), "S")) == expected


def gaps_in(curve, noise):
    def gap(x, other):
        points = curve[x] - curve[other]
        return Gap(points, points - noise, points + noise, 500)

    return gap


@pytest.mark.parametrize(
    ("scores", "noise", "expected"),
    [
        ([60, 70, 65], 1, "highest at **a = 1e-3**."),
        ([70, 65, 60], 1, "end of the range**, a = 1e-5"),
        ([60, 65, 70], 1, "end of the range**, a = 0.1"),
        ([60, 70, 65], 11, "no clear difference"),
        ([70, 70.2, 70.1], 0, "no clear difference"),
        ([30, 50, 40], 1, "At no a does it beat"),
        ([math.nan] * 3, 1, "undefined"),
    ],
)
def test_the_best_a_is_named_only_where_there_is_one(scores, noise, expected):
    curve = dict(zip((1e-5, 1e-3, 1e-1), scores, strict=True))
    assert expected in str(findings.best_a(curve, 50, gaps_in(curve, noise), "S"))


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ([60, 70, 70.5, 65], ["beats", "one"]),
        ([60, 70, 75, 65], ["beats", "best count"]),
        ([70, 60, 55, 50], ["loses", "best count"]),
        ([math.nan] * 4, ["undefined"]),
    ],
)
def test_the_best_number_of_components(scores, expected):
    curve = dict(enumerate(scores))
    assert [each.code for each in findings.best_count(curve, gaps_in(curve, 1), "S")] == expected


def test_set_by_set_and_how_peaks_compare():
    def scores(*r):
        return Scores("abc", np.ones(3), np.array(r), np.ones((3, 1)))

    above, below = findings.by_set("x", "y", scores(2, 1, 0), scores(1, 1, 1))
    assert (above.values["n"], below.values["sets"]) == (1, ["c"])
    assert "within 0.5" in str(findings.peaks({"x": {1: 5, 2: 7}, "y": {1: 7.2}}, "S"))
    found = findings.peaks({"x": {1: 7}, "y": {1: 9}}, "S")
    assert "**9.0** with y. The lowest peak is **7.0**, with x" in str(found)


def test_a_failed_download_is_explained(tmp_path, monkeypatch):
    monkeypatch.setenv("SIF_DATA_MIRROR", str(tmp_path))
    app = finish_jobs(click(benchmarks(), "Download"))
    assert "missing from the mirror" in app.error[0].value
    assert bars(app, "ours")["WR"] == round(stored("paper", "WR").mean, 1)


def test_downloading_brings_the_twenty_sets_and_offers_them_as_sentences(mirror):
    app = finish_jobs(click(benchmarks(), "Download"))
    assert bars(app, "ours")["WR"] >= 67.5 and not app.warning
    table = numbers(app).set_index("Sets")
    assert list(table.columns[:2]) == ["ours: WR", "published: GloVe+WR"]
    assert list(table.loc["SICK14"][:2]) == [r(datasets.load_pairs("SICK14")), 72.2]
    assert "Stored results" not in said(app)
    assert "On STS12, WR scores" in said(benchmarks(view="sweeps"))
    assert bars(benchmarks(view="later"), "ours")["uSIF"] == pytest.approx(69.0, abs=0.3)
    stsb = bars(benchmarks(view="means", data="stsb"), "ours")
    assert stsb["WR"] == r(datasets.load_pairs("STSB"))
    run(widget(go_to(app, "common_component"), "selectbox", "Sentences").set_value("SICK14"))
    assert "these 9,854 sentences" in said(app)


def test_spearman_never_stands_unmarked_beside_the_published_pearson(mirror):
    datasets.download(datasets.TWENTY)
    app = benchmarks(correlation="spearman", group="SICK14")
    assert bars(app, "ours")["WR"] == r(datasets.load_pairs("SICK14"), stats.spearmanr)
    assert not any("published" in name for name in numbers(app))
    drawn = [trace.get("name", "") for chart in charts(app).values() for trace in chart["data"]]
    assert "ours: WR" in drawn and not any("published" in name for name in drawn)


def test_psl_stands_beside_its_own_published_figures(mirror, tmp_path):
    datasets.download(datasets.TWENTY)
    add_table(tmp_path, "psl")
    app = benchmarks(vectors="psl", view="means")
    table = numbers(app).set_index("Sets")
    assert list(table.columns[:2]) == ["ours: WR", "published: PSL+WR"]
    assert trace(app, "ours", "published, PSL")["x"][-1] == round(table.iloc[0, 1], 2)
    assert "cut-down copy" in said(app) and "are not scaled to length 1" in said(app)
    assert "have length 1" in str(findings.psl(unit_length=True))


def test_a_translation_is_offered_labelled_and_checked_for_its_language(mirror):
    app = benchmarks(data="stsb-de", authors=1)
    assert "not downloaded yet" in app.warning[0].value
    download = next(button for button in app.button if "six other languages" in button.key)
    finish_jobs(run(download.click()))
    assert "tokens and counts are for English" in said(app)
    assert widget(app, "button", "Get fastText German") and not charts(app)
    assert "German STSB, machine-translated" in said(click(app, "Use the built-in English"))


@pytest.mark.parametrize("authors", [0, 1])
def test_the_worst_pair_opens_a_split_that_adds_up_to_its_cosine(authors, mirror):
    datasets.download([datasets.AUTHORS_COUNTS])
    app = click(benchmarks(view="pairs", authors=authors), "1")
    cosine = charts(app)["pairs"]["data"][1]["y"][0]
    assert np.sum(charts(app)["split-1"]["data"][0]["z"]) == pytest.approx(cosine, abs=1e-5)
    assert ("the authors' counts" in said(app)) == bool(authors)
