"""Queries beside documents, in `diagnose`, `SIF.diagnose` and `sif-explorer report`."""

import json
import re
from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics.pairwise import cosine_similarity

from sif_core import SIF, CommonComponent, diagnose
from sif_core.analysis.search import Search
from sif_core.base.errors import SIFError
from sif_core.neural.models import MODELS
from sif_paper import datasets
from sif_ui import cli
from tests.analysis.test_retrieval import by_scikit_learn
from tests.synthetic import helped, hurt, indifferent, labelled_result, search_case

KEYS = ["ndcg_at_10", "auc", "threshold", "rejected"]
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def report_of(documents, labels, queries, query_labels):
    return diagnose(documents, None, labels, queries=queries, query_labels=query_labels)


def without_c0(x, fitted_on):
    c0 = np.linalg.svd(fitted_on, full_matrices=False)[2][0]
    return x - np.outer(x @ c0, c0)


def test_every_variant_agrees_with_scikit_learn():
    documents, labels, queries, asked = search_case()
    report = report_of(documents, labels, queries, asked)
    whiten = CommonComponent(removal="whiten").fit(documents).transform
    # Labels in scope alternate between the halves, and so do the queries out of scope.
    odd = np.where(asked == "none", np.arange(len(asked)) % 2, np.isin(asked, list("024"))).astype(
        bool
    )
    own = np.where(odd[:, None], *(without_c0(queries, queries[half]) for half in (~odd, odd)))
    after = without_c0(documents, documents)
    variants = {
        "before": (documents, queries),
        "after": (after, without_c0(queries, documents)),
        "own": (after, own),
        "whitened": (whiten(documents), whiten(queries)),
    }
    for name, (x, y) in variants.items():
        expected = by_scikit_learn(x, labels, y, asked)
        assert report.search.loc[name, KEYS].tolist() == pytest.approx(expected, abs=1e-4)
    more = ["top_1", "mrr_at_10", "recall_at_10"]
    sides = report.search.loc[["before", "after"], KEYS + more].to_dict()
    outside = int(np.sum(asked == "none"))
    sides["queries"] = {"in_scope": len(asked) - outside, "out_of_scope": outside, "unjudged": 0}
    assert json.loads(json.dumps(report.to_dict(), allow_nan=False))["search"] == sides


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("data", "code"),
    [(partial(helped, labels=6), "helps"), (hurt, "hurts"), (indifferent, "no_difference")],
)
def test_the_verdict_follows_the_data(data, code, seed):
    found = report_of(*search_case(data, seed)).to_dict()["findings"]
    assert found["search"]["code"] == code
    assert "helps" not in found  # With queries, there is one verdict.


def test_a_wide_interval_is_put_down_to_few_labels():
    found = report_of(*search_case(helped)).to_dict()["findings"]["search"]
    assert found["code"] == "no_difference" and "about only 3 things" in found["detail"]


def two_sides():
    """The queries have a c₀ of their own, and a few documents lie along it."""
    random = np.random.default_rng(0)
    topics = np.hstack([np.zeros((60, 2)), random.normal(0, 0.25, (60, 30))])
    documents, queries = topics.copy(), topics + random.normal(0, 0.1, topics.shape)
    documents[:, 0], documents[:6, 1], queries[:, :2] = 3, 2, (3, 3)
    return documents, range(60), queries, range(60)


def test_each_sides_own_c0_is_recommended_only_where_it_ranks_better():
    found = report_of(*two_sides()).to_dict()
    assert re.match(r".* lies 4\d° ", found["search_details"]["sides"])
    assert found["findings"]["decision"]["code"] == "own"
    assert found["search"]["auc"] == found["search"]["rejected"] == {"before": None, "after": None}
    for data, code in ((partial(helped, labels=6), "after"), (hurt, "before")):
        assert report_of(*search_case(data)).to_dict()["findings"]["decision"]["code"] == code


def test_the_cases_are_the_real_extremes():
    documents, _, queries, _ = two_sides()
    queries[:, 2:] += np.random.default_rng(1).normal(0, 0.4, (60, 30))
    labels = asked = range(60)
    search = Search(labelled_result(documents, labels), labelled_result(queries, asked).text)
    sides = (documents, queries), (without_c0(documents, documents), without_c0(queries, documents))
    orders = [np.argsort(-cosine_similarity(y, x), axis=1)[:, :10] for x, y in sides]
    before, after = (
        (o == np.arange(60)[:, None]) @ (1 / np.log2(np.arange(2, 12))) for o in orders
    )
    (gains, losses), change = search.changed_most(2), after - before
    assert change[gains] == pytest.approx(np.sort(change)[:-3:-1])
    assert change[losses[0]] == pytest.approx(change.min()) and change.min() < 0
    ((row, *listings),) = search.hubs(1)
    assert listings == [np.sum(order == row) for order in orders]
    assert max(listings) == max(np.bincount(order.ravel()).max() for order in orders)


def test_the_old_threshold_is_called_stale_only_when_it_is():
    documents, labels, queries, asked = search_case(indifferent)
    stale = report_of(documents, labels, queries, asked).to_dict()["findings"]["threshold"]
    assert stale["code"] == "changes" and "would keep 0%" in stale["detail"]
    # One very long document is now c₀, along an axis that no other row uses.
    documents, queries = np.pad(documents, ((0, 1), (0, 1))), np.pad(queries, ((0, 0), (0, 1)))
    documents[-1, -1] = 1000
    found = report_of(documents, [*labels, "long"], queries, asked).to_dict()["findings"]
    assert found["threshold"]["code"] == "stays"


@pytest.mark.parametrize("rows", [slice(1), slice(4), slice(0, 120, 6)])
def test_a_handful_of_queries_or_one_label_gets_no_verdict(rows):
    documents, labels, queries, asked = search_case()
    report = report_of(documents, labels, queries[rows], asked[rows])
    assert "Too few queries to tell." in repr(report)
    assert not re.search(r"\b(nan|inf|None)\b", report.to_html())


def test_queries_without_a_label_or_a_vector_are_counted_and_named():
    documents, labels, queries, asked = search_case()
    queries[:2], asked[5:8] = 0, ""
    page = report_of(documents, labels, queries, asked).to_html()
    assert "count as out of scope: 3." in page and "cosines are all 0: 2." in page


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"queries": np.ones((3, 5))}, "documents have 3 dimensions and the queries have 5"),
        ({"query_labels": ["x", "y", "z"]}, "No query has the label of any document"),
        ({"query_labels": [1, 2]}, "2 labels for 3 rows"),
        ({"query_labels": None}, "either query_labels or judgements"),
        ({"queries": None}, "either query_labels or judgements"),
        ({"labels": None}, "The documents have no labels"),
        ({"queries": ["a dog", "a cat", "rain"]}, "queries must be a dense matrix"),
    ],
)
def test_bad_input_is_named(change, said):
    given = {"labels": [1, 2, 3], "queries": np.eye(3), "query_labels": [1, 2, 3]}
    with pytest.raises(SIFError, match=said):
        diagnose(np.eye(3), **given | change)


@pytest.mark.parametrize("scale", [1e20, 1e-22])
def test_the_scale_of_the_embeddings_changes_nothing(scale):
    documents, labels, queries, asked = search_case()
    usual, scaled = (report_of(documents * s, labels, queries * s, asked) for s in (1, scale))
    assert repr(scaled) == repr(usual)
    np.testing.assert_allclose(scaled.search[KEYS], usual.search[KEYS], atol=1e-4)


def test_whole_numbers_match_even_in_a_column_that_gaps_have_made_floats():
    report = report_of(np.eye(3) + 1, [1, 2, 3], np.eye(3) + 1, pd.Series([1, 2, None]))
    assert report.to_dict()["search"]["ndcg_at_10"]["before"] == 1


def command(capsys, *arguments):
    cli.main(["report", *map(str, arguments), "--json"])
    return json.loads(capsys.readouterr().out)["search"]


def figures(search):
    return [search[key][side] for key in KEYS for side in ("before", "after")]


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    documents, labels, queries, asked = search_case()
    for name, x, y in (("documents", documents, labels), ("queries", queries, asked)):
        texts = [f"one of the {name}, number {i}" for i in range(len(x))]
        frame = pd.DataFrame(
            {"text": texts, "topic": ["ab"[i % 2] for i in range(len(x))], "doc": y}
        )
        frame.to_csv(f"{name}.csv", index=False)
        frame.assign(embedding=list(x)).to_parquet(f"{name}.parquet")
        np.save(f"{name}.npy", x)
    return figures(report_of(documents, labels, queries, asked).to_dict()["search"])


@pytest.mark.parametrize(
    "arguments",
    [
        "documents.csv --embeddings documents.npy --queries queries.csv "
        "--query-embeddings queries.npy",
        "--embeddings documents.parquet --query-embeddings queries.parquet --query-label doc",
        "--embeddings documents.parquet --queries queries.parquet",
    ],
)
def test_the_command_gives_what_python_gives(files, capsys, arguments):
    found = command(capsys, *arguments.split(), "--label", "doc")
    assert figures(found) == pytest.approx(files, abs=1e-4)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("--embeddings documents.npy --queries queries.csv", "--query-embeddings"),
        ("--queries queries.csv --query-embeddings queries.npy", "add --embeddings"),
        ("--queries queries.csv --save-fit queries.csv", "would be lost"),
        ("--query-label doc", "need --queries"),
    ],
)
def test_the_command_names_the_missing_flag(files, capsys, arguments, said):
    with pytest.raises(SystemExit):
        command(capsys, "documents.csv", *arguments.split())
    assert said in capsys.readouterr().err


# The expected figures for CLINC150 come from a separate prototype: before, after and whitened.


def test_clinc150_with_the_built_in_vectors(mirror):
    datasets.download([datasets.CLINC])
    documents, queries = datasets.load_search()
    model = SIF().fit(documents.sentences)
    found = model.diagnose(
        documents.sentences,
        documents.labels,
        queries=queries.sentences,
        query_labels=queries.labels,
    ).search[KEYS]
    expected = [[0.579, 0.857, 0.80, 0.50], [0.626, 0.903, 0.46, 0.72], [0.605, 0.876, 0.35, 0.62]]
    np.testing.assert_allclose(found.drop("own"), expected, atol=0.01)
    x, y = (model.transform(each.sentences) for each in (documents, queries))
    after = by_scikit_learn(x, np.array(documents.labels), y, np.array(queries.labels))
    assert found.loc["after"].tolist() == pytest.approx(after, abs=1e-4)


@pytest.mark.neural
def test_clinc150_with_e5(mirror, tmp_path, capsys):
    if not MODELS["e5"].is_downloaded:
        pytest.skip("intfloat/e5-small-v2 is not in the Hugging Face cache")
    datasets.download([datasets.CLINC])
    paths = tmp_path / "documents.csv", tmp_path / "queries.csv"
    for corpus, path in zip(datasets.load_search(), paths, strict=True):
        pd.DataFrame({"text": corpus.sentences, "label": corpus.labels}).to_csv(path, index=False)
    model = "--model", MODELS["e5"].name, "--prompt", "query: "
    found = command(capsys, paths[0], "--queries", paths[1], *model)
    expected = [0.703, 0.747, 0.893, 0.932, 0.86, 0.42, 0.65, 0.80]
    assert figures(found) == pytest.approx(expected, abs=0.01)
