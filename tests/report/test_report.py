"""`diagnose`, `SIF.diagnose` and `sif-explorer report`."""

import doctest
import json
import pickle
import re
import shlex
import shutil
import warnings
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from sklearn.exceptions import NotFittedError
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.neighbors import NearestNeighbors
from threadpoolctl import threadpool_info, threadpool_limits

from sif_core import SIF, diagnose
from sif_core.base.errors import SIFError
from sif_core.store.examples import example
from sif_ui import cli
from tests.conftest import ROOT
from tests.five_sources import SOURCES, five_sources
from tests.manual import doc, figures
from tests.synthetic import helped, search_case
from tests.ui.driver import charts, visit

TOPICS, EXAMPLES, NUMBER = example("topics"), "sif_core/data/examples", r"\d+\.\d+"
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def precision_at_10(x, y):
    found = NearestNeighbors(n_neighbors=10, metric="cosine").fit(x).kneighbors()[1]
    return (y[found] == y[:, None]).mean()


def without_plotly(page):
    return re.sub(r"(?s)<script>\{ const packedPlotly.*?</script>", "", page, count=1)


def without_figures(page):
    return re.sub(r"data-figure='.*?'", "", without_plotly(page))


def test_the_documented_keys_against_scikit_learn():
    x, y = helped(n=120)
    report = diagnose(x, labels=y)
    found, (_, values, directions) = report.to_dict(), np.linalg.svd(x, full_matrices=False)
    sides = {"before": x, "after": x - np.outer(x @ directions[0], directions[0])}
    assert (found["sentences"], found["dimensions"]) == (120, 24)
    assert found["share"] == pytest.approx(values[0] ** 2 / (values**2).sum())
    for side, vectors in sides.items():
        pairs = cosine_similarity(vectors)[np.triu_indices(120, 1)]
        assert found["mean_cosine"][side] == pytest.approx(pairs.mean(), abs=1e-6)
        assert found["labels"]["precision_at_10"][side] == precision_at_10(vectors, y)
    first, second = (np.linalg.svd(x[y == label])[2][0] for label in (0, 2))
    angle = np.degrees(np.arccos(abs(first @ second)))
    assert found["labels"]["angles"]["0"]["2"] == pytest.approx(angle, abs=1e-3)
    assert report.angles.loc["2", "0"] == pytest.approx(angle, abs=1e-3)
    score = report.scores.loc[("precision at 10", "R"), "score"]
    assert score == pytest.approx(found["labels"]["precision_at_10"]["after"])
    assert report.labels["sentences"].tolist() == [40, 40, 40]
    assert "Removal helps." in repr(report) and "Removal helps." in report._repr_html_()
    assert json.loads(json.dumps(found, allow_nan=False)) == found
    assert pickle.loads(pickle.dumps(report)).to_dict() == found


def test_without_labels_the_tables_that_need_them_are_empty():
    report = diagnose(helped(n=30)[0].tolist())
    assert report.to_dict()["labels"] is None
    tables = (report.scores, report.components, report.labels, report.angles, report.words)
    assert all(table.empty for table in tables)
    assert report.sentences["cosine"].is_monotonic_decreasing


@pytest.mark.parametrize(
    ("labels", "said"),
    [
        (["a"] * 30, "has the same label"),
        (range(30), "No two different sentences share a label"),
        (pd.Series([None, np.nan, "", pd.NA, "a", "b"] * 5), "have no label: 20"),
    ],
)
def test_awkward_labels_are_explained(labels, said):
    assert said in diagnose(helped(n=30)[0], labels=labels).to_html()


@pytest.mark.parametrize(
    "x", [[[1, 2]], [[1], [2], [-3], [4]], np.ones((12, 3)), np.eye(12), [[0, 0], [1, 0], [0, 1]]]
)
def test_degenerate_embeddings_give_no_nan_in_words(x):
    report = diagnose(x, [f"s{i}" for i in range(len(x))], [i % 2 for i in range(len(x))])
    json.dumps(report.to_dict(), allow_nan=False)
    assert not re.search(r"\b(nan|inf|None)\b", without_figures(report.to_html()))


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ((["a dog", "a cat"],), "must be a dense matrix"),
        ((np.ones(3),), "must be a dense matrix"),
        (([[1, 2], [np.nan, 1]],), "first in row 1"),
        ((np.zeros((3, 2)),), "usable sentences"),
        ((np.eye(3), ["a", "b"]), "2 sentences but 3 embeddings"),
        ((np.eye(3), None, [1, 2]), "2 labels for 3 rows"),
        ((np.eye(3), None, "abc"), "must be a list"),
    ],
)
def test_bad_input_is_named(arguments, said):
    with pytest.raises(SIFError, match=said):
        diagnose(*arguments)


def test_a_users_text_stays_text():
    x, y = helped(n=60)
    page = diagnose(x, [f"<script>{i}" for i in range(60)], [f"<img {n}>" for n in y]).to_html()
    assert "&lt;script&gt;" in page and "&lt;img 0&gt;" in page
    assert not re.search("<script|<img|https?:", without_plotly(page))


def test_a_listed_sentence_names_its_skipped_words():
    sentences = ["A zorblax barks.", "Prices fell."]
    assert "(skipped: zorblax)" in SIF().fit(sentences).diagnose(sentences).to_html()


def test_a_model_is_diagnosed_with_its_own_fit():
    others = example("stopwords").sentences
    with pytest.raises(NotFittedError):
        SIF().diagnose(others)
    model = SIF(a=1e-4).fit(TOPICS.sentences)
    found = model.diagnose(others).to_dict()
    pairs = model.similarity(others)[np.triu_indices(len(others), 1)]
    assert found["mean_cosine"]["after"] == pytest.approx(pairs.mean(), abs=1e-6)
    assert "the saved fit's" in found["findings"]["trust"]["detail"]
    assert "from these 12 sentences" in model.diagnose(TOPICS.sentences).to_dict()["settings"][-1]


def test_in_a_terminal_each_answer_follows_its_question():
    printed = repr(SIF().fit(TOPICS.sentences).diagnose(TOPICS.sentences, TOPICS.labels))
    assert re.search(r"^How large is it\? c₀ holds \d+%", printed, re.MULTILINE)


@pytest.mark.parametrize("n_labels", [12, 60])
def test_the_c0_of_every_label_that_removal_hurts_is_described(n_labels):
    """The two rarest labels differ along c₀ and in nothing else."""
    y = np.repeat(range(n_labels), [21] * (n_labels - 2) + [20] * 2)
    x = (
        np.random.default_rng(0).normal(0, 0.1, (len(y), 70))
        + np.eye(70)[1 + y.clip(0, n_labels - 2)]
    )
    x[:, 0] = np.where(y == n_labels - 1, -3, 3)
    report = diagnose(x, [f"word{label} s{i}" for i, label in enumerate(y)], y)
    harmed = report.labels.query("removal == 'hurts'").index
    assert set(harmed) == {str(n_labels - 2), str(n_labels - 1)}
    described = {group["name"]: group["telling"] for group in report.to_dict()["labels"]["c0"]}
    assert all(described[label] == [f"word{label}"] for label in harmed)
    assert len(report.angles) == min(50, n_labels)


def test_reports_on_several_threads_change_nothing_in_the_process():
    def state():
        return list(warnings.filters), threadpool_info()

    def work(seed):
        documents, labels, queries, asked = search_case(seed=seed)
        return diagnose(documents, None, labels, queries=queries, query_labels=asked)

    work(0)  # Imports may add filters.
    # Replacing the filters for a moment is what leaves them changed when threads overlap.
    with threadpool_limits(2), patch("warnings.catch_warnings", side_effect=AssertionError):
        before = state()
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(work, range(4)))
        assert state() == before


def test_the_command_gives_what_python_gives(tmp_path, capsys):
    table, out = tmp_path / "topics.csv", tmp_path / "report.html"
    pd.DataFrame({"text": TOPICS.sentences, "label": TOPICS.labels}).to_csv(table, index=False)
    cli.main(["report", str(table), "--json", "--out", str(out), "-a", "1e-4"])
    printed = json.loads(capsys.readouterr().out)
    model = SIF(a=1e-4).fit(TOPICS.sentences)
    expected = model.diagnose(TOPICS.sentences, TOPICS.labels).to_dict()
    for key in ("share", "mean_cosine", "labels", "findings"):
        assert printed[key] == expected[key]
    y = np.array(TOPICS.labels)
    after = precision_at_10(model.transform(TOPICS.sentences), y)
    assert printed["labels"]["precision_at_10"]["after"] == pytest.approx(after)
    assert "The common component of topics.csv" in out.read_text(encoding="utf-8")


def test_the_command_refuses_another_kind_of_file_before_any_work(tmp_path, capsys):
    (tmp_path / "in.txt").write_text("A dog runs.")
    with pytest.raises(SystemExit):
        cli.main(["report", str(tmp_path / "in.txt"), "--out", str(tmp_path / "out.pdf")])
    assert "end it in .html" in capsys.readouterr().err


def run_section(title, capsys):
    """Run the examples of one section of analysis.md, in order. "…" ends output that is cut."""
    section = doc("analysis.md").split(f"\n## {title}\n")[1].split("\n## ")[0]
    blocks, names = re.findall(r"```(console|pycon)\n(.*?)```", section, re.DOTALL), {}
    assert {kind for kind, _ in blocks} == {"console", "pycon"}
    for kind, text in blocks:
        if kind == "pycon":
            examples = doctest.DocTestParser().get_doctest(text, names, title, None, 0)
            assert not doctest.DocTestRunner().run(examples, clear_globs=False).failed
            names = examples.globs
            continue
        for command, shown in re.findall(r"^\$ sif-explorer (.*)\n((?:[^$].*\n)*)", text, re.M):
            cli.main(shlex.split(command))
            printed, (shown, cut, _) = capsys.readouterr().out, shown.partition("…")
            printed = printed[: len(shown)] if cut else printed
            # The figures of k-means differ between processors.
            printed, shown = (re.sub(r"agreement[^)]*\)", "", each) for each in (printed, shown))
            assert re.sub(NUMBER, "#", printed) == re.sub(NUMBER, "#", shown)
            ours, theirs = (list(map(float, re.findall(NUMBER, each))) for each in (printed, shown))
            assert ours == pytest.approx(theirs, abs=0.002)


@pytest.mark.slow
def test_the_worked_analysis(tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / EXAMPLES, tmp_path / EXAMPLES)
    monkeypatch.chdir(tmp_path)
    run_section("A worked analysis", capsys)
    assert "Removal helps." in (tmp_path / "reviews.html").read_text(encoding="utf-8")


def test_the_worked_search(mirror, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    run_section("A worked search", capsys)


def test_five_sources_with_glove(glove, mirror):
    """The figures of docs/results.md."""
    corpus = five_sources()
    model = SIF(glove).fit(corpus.sentences)
    report = model.diagnose(corpus.sentences, corpus.labels)
    assert report.to_dict()["labels"]["precision_at_10"]["after"] == pytest.approx(
        precision_at_10(model.transform(corpus.sentences), np.array(corpus.labels)), abs=1e-3
    )
    for measure in ("Precision at 10", "Clustering agreement"):
        scores = report.scores.loc[measure.lower(), "score"].tolist()
        close = 0.002 if measure.startswith("P") else 0.04  # k-means differs between versions
        assert figures("results.md", measure)[1:] == pytest.approx(scores, abs=close)
    angles = report.angles.to_numpy()[np.triu_indices(len(SOURCES), 1)]
    assert f"{angles.min():.0f}° to {angles.max():.0f}°" in doc("results.md")
    assert report.labels.loc["reviews", "removal"] == "hurts"


@pytest.fixture(scope="module")
def reviews_report():
    reviews = example("reviews")
    return SIF().fit(reviews.sentences).diagnose(reviews.sentences, reviews.labels)


def test_the_figures_are_plotlys_and_have_no_caption_in_them(reviews_report):
    found = reviews_report.figures
    assert found.keys() == {
        *("scores-precision", "scores-clustering", "components-precision", "components-clustering"),
        *("coordinates", "angles", "length", "frequency", "along", "pairs", "stability"),
    }
    assert all(isinstance(f, go.Figure) and not f.layout.title.text for f in found.values())
    scores = reviews_report.scores.loc["precision at 10", "score"]
    assert found["scores-precision"].data[0].x == pytest.approx(tuple(scores))
    assert diagnose(helped(n=30)[0]).figures.keys() == {
        "coordinates",
        "along",
        "pairs",
        "stability",
    }


def test_the_app_and_the_report_draw_the_same_figures(reviews_report):
    drawn = {}
    for view in ("words", "size", "corpora", "changes"):
        drawn |= charts(visit("common_component", sentences="reviews", view=view))
    assert drawn.keys() == reviews_report.figures.keys()
    for name, figure in reviews_report.figures.items():
        assert go.Figure(drawn[name]).to_json() == figure.to_json(), name


def test_the_words_that_set_a_label_apart_are_in_its_sentences(reviews_report):
    reviews = example("reviews")
    for group in reviews_report.to_dict()["labels"]["c0"]:
        own = [
            s for s, x in zip(reviews.sentences, reviews.labels, strict=True) if x == group["name"]
        ]
        assert group["telling"] and set(group["telling"]) <= set(
            re.findall(r"\w+", " ".join(own).lower())
        )


def test_the_words_that_set_a_banking_label_apart_are_in_its_sentences():
    asked = {
        "swallowed": ["The machine swallowed my card.", "An ATM sucked in and swallowed my card."],
        "fees": ["Why was I charged a fee?", "What is the fee for a transfer?"],
        "pin": ["How do I change my PIN?", "I forgot my PIN."],
    }
    sentences, labels = [s for each in asked.values() for s in each], np.repeat([*asked], 2)
    group = SIF().fit(sentences).diagnose(sentences, labels).to_dict()["labels"]["c0"][0]
    assert "swallowed" in group["telling"]
    assert set(group["telling"]) <= set(re.findall(r"\w+", " ".join(asked["swallowed"]).lower()))
