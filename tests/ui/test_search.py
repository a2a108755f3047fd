"""“Does it help?” with queries."""

import io
import json

import numpy as np
import pandas as pd
import pytest

from sif_core import SIF, diagnose
from sif_core.neural.models import MODELS
from sif_core.store.examples import example
from sif_paper import datasets
from tests.synthetic import search_case
from tests.ui.driver import click, finish_jobs, go_to, run, said, tables, upload, visit, widget

REVIEWS = example("reviews")
QUERIES = pd.DataFrame(
    {
        "query": [*(s.split(",")[0] for s in REVIEWS.sentences[::7]), "Will it rain tomorrow?"],
        "label": [*REVIEWS.labels[::7], "weather"],
    }
)


def add(app, name, content):
    content = content.encode() if isinstance(content, str) else content
    return finish_jobs(run(app.file_uploader[0].set_value((name, content, "text/plain"))))


def searching(queries=QUERIES, **query):
    app = visit("common_component", view="changes", sentences="reviews", **query)
    return add(app, "queries.csv", queries.to_csv(index=False))


def assert_shows(app, report):
    expected = report.search[["ndcg_at_10", "auc", "threshold", "rejected"]]
    shown = tables(app)[0][["nDCG@10", "AUC", "Threshold", "Rejected"]]
    np.testing.assert_allclose(shown, expected, atol=1e-5)
    for found in map(report.to_dict()["findings"].get, ("search", "threshold")):
        assert f"{found['headline']} {found['detail']}" in said(app).replace("`", "")


def test_the_page_gives_what_python_gives_and_a_typed_query_is_searched():
    app, model = searching(a=1e-4), SIF(a=1e-4).fit(REVIEWS.sentences)
    asked = {"queries": QUERIES["query"], "query_labels": QUERIES["label"]}
    assert_shows(app, model.diagnose(REVIEWS.sentences, REVIEWS.labels, **asked))
    assert "documents alone" not in said(app)
    for text in (QUERIES["query"][3], "a <b>quiet</b> room near the beach"):
        app.query_params["search"] = text
        cosines = model.similarity([text], REVIEWS.sentences)[0]
        after = tables(run(app))[2]
        assert after["Cosine"].tolist() == pytest.approx(np.sort(cosines)[:-11:-1], abs=1e-5)
        assert after["Document"][0] == REVIEWS.sentences[cosines.argmax()]
    app.query_params["search"] = "zorblax"
    assert "This query has no vector" in said(run(app))


def test_a_tick_marks_exactly_the_relevant_documents():
    app = searching()
    run(widget(app, "selectbox", "Pick a query").set_value(QUERIES["query"][5]))
    labels = set(tables(app)[1]["Label"]) | set(tables(app)[2]["Label"])
    assert f"✓ {QUERIES['label'][5]}" in labels and QUERIES["label"][5] not in labels
    assert sum(label.startswith("✓") for label in labels) == 1


def test_queries_that_share_no_label_leave_the_verdict_on_the_documents():
    app = searching(QUERIES.assign(label=QUERIES["label"].str.upper()))
    assert "No query has the label of any document" in said(app)
    assert "documents alone" in said(app)
    assert not click(app, "Remove").error


def test_embeddings_need_embedded_queries_of_the_same_width():
    def npy(x):
        np.save(file := io.BytesIO(), x)
        return file.getvalue()

    x, labels, queries, asked = search_case()
    rows = (json.dumps({"vector": list(v), "label": y}) for v, y in zip(x, labels, strict=True))
    app = upload(visit("your_data"), "documents.jsonl", "\n".join(rows))
    go_to(app, "common_component").query_params["view"] = "changes"
    texts = pd.DataFrame({"query": [f"what is {i}?" for i in range(len(asked))], "label": asked})
    assert "add the queries' embeddings" in said(add(run(app), "q.csv", texts.to_csv(index=False)))
    assert "the queries have 5." in said(add(app, "q.npy", npy(queries[:, :5])))
    assert "149" in add(app, "q.npy", npy(queries[1:])).error[0].value
    add(app, "q.npy", npy(queries))
    as_read = {"queries": np.float32(queries), "query_labels": asked}
    assert_shows(app, diagnose(np.float32(x), None, labels, **as_read))


def test_clinc150_is_one_click_away(mirror):
    app = finish_jobs(click(visit("common_component", view="changes"), "See a worked search"))
    assert app.query_params["sentences"] in (datasets.CLINC, [datasets.CLINC])
    assert "Removal helps this search." in said(app)
    assert tables(app)[0]["nDCG@10"][:2].tolist() == pytest.approx([0.579, 0.626], abs=0.01)


def test_a_search_that_cannot_fit_in_the_memory_budget_says_so(monkeypatch):
    app = searching()
    monkeypatch.setattr("sif_ui.state.budget.room", lambda: 1000)
    assert "Scoring this search needs at least 1 MB" in run(app).error[0].value


@pytest.mark.neural
def test_a_transformer_encodes_the_queries_too():
    if not MODELS["minilm"].is_downloaded:
        pytest.skip("all-MiniLM-L6-v2 is not in the Hugging Face cache")
    from sentence_transformers import SentenceTransformer

    app = visit("common_component", view="changes", vectors="model:minilm", weighting="none")
    topics = example("topics")
    queries = pd.DataFrame({"query": [s[:-9] for s in topics.sentences], "label": topics.labels})
    add(finish_jobs(app), "queries.csv", queries.to_csv(index=False))
    encode = SentenceTransformer(MODELS["minilm"].name, local_files_only=True).encode
    asked = {"queries": encode(queries["query"].tolist()), "query_labels": topics.labels}
    assert_shows(app, diagnose(encode(topics.sentences), None, topics.labels, **asked))
    app.query_params["search"] = "my puppy wants a walk"
    assert tables(finish_jobs(run(app)))[2]["Label"][0] == topics.labels[0]
