"""“Does it help?” with queries."""

import io
import json
import re
from itertools import permutations

import numpy as np
import pandas as pd
import pytest

from sif_core import SIF, diagnose
from sif_core.neural.models import MODELS
from sif_core.store.examples import example
from sif_paper import datasets
from tests.analysis.test_joining import INPUTS
from tests.synthetic import search_case
from tests.ui.driver import (
    click,
    finish_jobs,
    go_to,
    html,
    run,
    said,
    tables,
    upload,
    visit,
    widget,
)
from tests.ui.test_common_component import show

REVIEWS = example("reviews")
BEIR = ("corpus.jsonl", "queries.jsonl", "qrels.tsv")
QUERIES = pd.DataFrame(
    {
        "query": [*(s.split(",")[0] for s in REVIEWS.sentences[::7]), "Will it rain tomorrow?"],
        "label": [*REVIEWS.labels[::7], "weather"],
    }
)


def add(app, name, content):
    """Drop a file on Your data, and come back."""
    finish_jobs(upload(go_to(app, "your_data"), name, content))
    return finish_jobs(show(go_to(app, "common_component"), "changes"))


def searching(queries=QUERIES, **query):
    return add(visit(sentences="reviews", **query), "queries.csv", queries.to_csv(index=False))


def beir(*names):
    app = visit()
    for name in names:
        add(app, name, (INPUTS / "qrels" / name).read_bytes())
    return app


def assert_shows(app, report):
    expected = report.search[["ndcg_at_10", "auc", "threshold", "rejected"]]
    shown = tables(app)[0][["nDCG@10", "AUC", "Threshold", "Rejected"]]
    np.testing.assert_allclose(shown, expected, atol=1e-5)
    for found in map(report.to_dict()["findings"].get, ("search", "threshold", "decision")):
        text = f"{found['headline']} {found['detail']}".partition("unjudged.")[0]
        assert text in said(app).replace("`", "")


def test_the_page_gives_what_python_gives_and_a_typed_query_is_searched():
    app, model = searching(a=1e-4), SIF(a=1e-4).fit(REVIEWS.sentences)
    asked = {"queries": QUERIES["query"], "query_labels": QUERIES["label"]}
    assert_shows(app, model.diagnose(REVIEWS.sentences, REVIEWS.labels, **asked))
    assert "documents alone" not in said(app)
    for text in (QUERIES["query"][3], "a <b>quiet</b> room near the beach"):
        app.query_params["search"] = text
        cosines = model.similarity([text], REVIEWS.sentences)[0]
        if text in QUERIES["query"].tolist():  # A scored query does not find itself.
            cosines[np.equal(REVIEWS.sentences, text)] = -1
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
    app = searching(QUERIES.assign(label=QUERIES["label"] + "?"))
    assert "documents alone" in said(app) and not app.error
    assert "drop the rest of your search" in said(go_to(app, "your_data"))
    assert "No query has the label or id of any document" in said(click(app, "Use"))
    assert not click(app, "Remove").error


@pytest.mark.parametrize("order", list(permutations(BEIR)))
def test_a_searchs_files_can_come_in_any_order(order):
    app = beir(*order)
    assert tables(app)[0]["nDCG@10"][:2].tolist() == pytest.approx([0.931, 0.946], abs=6e-4)
    for each in (said(app), said(go_to(app, "your_data"))):
        assert "16 in scope, 0 out of scope, 0 unjudged" in each and "is joined on" in each


def test_queries_leave_with_their_documents_and_come_back_with_them():
    app = click(go_to(beir(*BEIR), "your_data"), "Back to the examples")
    assert html(app).count("Not in use") == 3
    assert (
        "documents alone" in said(show(go_to(app, "common_component"), "changes")) and not app.error
    )
    add(app, "other.txt", "\n".join(REVIEWS.sentences[:20]))
    assert not app.error and "in scope" not in said(app)
    assert "16 in scope" in said(run(widget(app, "selectbox", "Sentences").select("upload")))
    run(go_to(app, "your_data").button(key="remove-upload").click())
    assert app.session_state["visitor"].search.documents is None and not app.error


@pytest.mark.parametrize(
    ("rows", "cause"),
    [("1\tdoc7\t1\n2\tdoc8\t1\n", "match nothing"), ("1\t1\thigh\n2\t2\tlow\n", "not a number")],
)
def test_bad_judgements_get_a_message_and_change_nothing(rows, cause):
    app = beir(*BEIR)
    before = tables(app)[0]
    finish_jobs(upload(go_to(app, "your_data"), "bad.tsv", f"query-id\tcorpus-id\tscore\n{rows}"))
    assert cause in app.error[0].value
    assert tables(show(go_to(app, "common_component"), "changes"))[0].equals(before)
    fewer = (INPUTS / "qrels/queries.jsonl").read_text().splitlines()[:12]
    assert "12 in scope" in said(add(app, "other-queries.jsonl", "\n".join(fewer)))


def test_judgements_without_a_header_are_known_by_their_files_name():
    rows = (INPUTS / "qrels/qrels.tsv").read_text().partition("\n")[2]
    assert "16 in scope" in said(add(beir(*BEIR[:2]), "qrels.tsv", rows))


def test_judgements_read_as_queries_are_refused_and_change_nothing():
    app = go_to(beir(*BEIR), "your_data")
    finish_jobs(run(widget(app, "selectbox", "Read as").select("queries")))
    assert "holds judgements, not queries" in app.error[0].value and "16 in scope" in said(app)


def test_queries_that_were_taken_for_sentences_are_joined_once_they_are_read_as_queries():
    app = beir("corpus.jsonl")
    add(app, "Customer questions.jsonl", (INPUTS / "qrels/queries.jsonl").read_bytes())
    add(app, "qrels.tsv", (INPUTS / "qrels/qrels.tsv").read_bytes())
    assert "choose Queries under" in go_to(app, "your_data").error[0].value
    run([button for button in app.button if button.label == "Show"][-1].click())
    finish_jobs(run(widget(app, "selectbox", "Read as").select("queries")))
    assert "16 in scope" in said(app)


def test_one_sheet_of_questions_and_answers_is_one_click_from_its_scores():
    app = add(visit(), "faq.csv", (INPUTS / "faq/faq.csv").read_bytes())
    finish_jobs(click(app, "Search this sheet"))
    assert tables(app)[0]["nDCG@10"][:2].tolist() == pytest.approx([0.931, 0.946], abs=6e-4)


def test_a_title_is_part_of_a_document_and_two_joins_are_asked_about():
    documents = pd.read_json(INPUTS / "title/corpus.jsonl", lines=True)
    queries = pd.read_csv(INPUTS / "title/queries.csv")
    documents["code"], queries["code"] = (
        [f"c{i}" for i in range(16)],
        [f"c{15 - i}" for i in range(16)],
    )
    app = add(visit(), "d.csv", documents.to_csv(index=False))
    assert "can be joined in 2 ways" in said(add(app, "q.csv", queries.to_csv(index=False)))
    assert "Recommended" not in said(app)
    click(app, "The queries' “label”")
    assert tables(app)[0]["nDCG@10"][:2].tolist() == pytest.approx([0.9375, 0.9375])


def test_a_pinned_result_gets_a_paired_interval_and_the_better_one_is_recommended():
    app = click(searching(weighting="none"), "Pin")
    run(widget(app, "selectbox", "Weighting").select("sif"))
    asked = {"queries": QUERIES["query"], "query_labels": QUERIES["label"]}
    first, second = (
        SIF(weighting=each)
        .fit(REVIEWS.sentences)
        .diagnose(REVIEWS.sentences, REVIEWS.labels, **asked)
        for each in ("none", "sif")
    )
    (box,) = (each.value for each in app.success if "Recommended: take" in each.value)
    shown = re.sub(r"\*\*|` | `", "", box)
    assert "At their best" in shown and "95% interval" in shown
    assert first.compare(second).to_dict()["versus"]["finding"].startswith(shown)


def test_embeddings_need_embedded_queries_of_the_same_width():
    def npy(x):
        np.save(file := io.BytesIO(), x)
        return file.getvalue()

    x, labels, queries, asked = search_case()
    rows = (json.dumps({"vector": list(v), "label": y}) for v, y in zip(x, labels, strict=True))
    app = upload(visit("your_data"), "documents.jsonl", "\n".join(rows))
    texts = pd.DataFrame({"query": [f"what is {i}?" for i in range(len(asked))], "label": asked})
    assert "add the queries' embeddings" in said(add(app, "q.csv", texts.to_csv(index=False)))
    assert "the queries have 5." in said(add(app, "queries.npy", npy(queries[:, :5])))
    assert "149" in add(app, "queries.npy", npy(queries[1:])).error[-1].value
    add(app, "queries.npy", npy(queries))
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
