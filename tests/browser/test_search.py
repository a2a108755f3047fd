"""From uploaded documents and queries to a verdict, a threshold and a fit that works in Python."""

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn.metrics.pairwise import cosine_similarity

from sif_core import SIF, CommonComponent
from sif_paper import datasets
from tests.analysis.test_judgements import by_trec_eval
from tests.analysis.test_retrieval import by_scikit_learn
from tests.synthetic import search_case
from tools.driving import go_to, settle


def test_the_downloaded_fit_gives_the_pages_numbers(server, new_page, tmp_path):
    documents, labels, queries, asked = search_case()
    for name, x, y in (("document", documents, labels), ("query", queries, asked)):
        texts = [f"this is {name} number {i}" for i in range(len(x))]
        frame = pd.DataFrame({"text": texts, "label": y, "embedding": list(np.float32(x))})
        frame.to_parquet(tmp_path / f"{name}.parquet")
    page = new_page(f"{server.url}/your_data")
    page.locator("input[type=file]").first.set_input_files(tmp_path / "document.parquet")
    page.wait_for_url("**/*sentences=*")
    settle(page)
    go_to(page, "Common component")
    page.get_by_role("radio", name="Does it help?").click()
    page.get_by_text("documents alone").wait_for()
    settle(page)
    page.get_by_text("Add your queries").click()
    page.locator("input[type=file]").first.set_input_files(tmp_path / "query.parquet")
    page.get_by_text("in scope").wait_for()
    settle(page)
    page.get_by_role("link", name="Does removal help?").click()
    page.get_by_text("Removal helps this search.").wait_for()
    settle(page)

    with page.expect_download() as download:
        page.get_by_role("button", name="Save this fit").click()
    fit = CommonComponent.load(download.value.path())
    x, y = fit.transform(documents), fit.transform(queries)
    ndcg, auc, threshold, rejected = by_scikit_learn(x, labels, y, asked)
    row = page.get_by_role("row").filter(has_text="Documents' c₀ removed")
    shown = row.locator("[data-value]").evaluate_all("cells => cells.map(c => +c.dataset.value)")
    assert shown[3:] == pytest.approx([ndcg, auc, threshold, rejected], abs=1e-4)
    expect(page.get_by_text(f"the new threshold is {threshold:.3f}")).to_be_visible()

    after, cosines = page.locator(".sif-threshold .after"), cosine_similarity(y, x)
    expect(after.locator("output")).to_contain_text(f"{threshold:.3f}: keeps 90% in scope")
    after.locator(".line").scroll_into_view_if_needed()
    line = after.locator(".line").bounding_box()
    page.mouse.move(line["x"], line["y"] + 30)
    page.mouse.down()
    page.mouse.move(line["x"] + 40, line["y"] + 30, steps=4)
    page.mouse.up()
    dragged = float(after.locator("input").input_value())
    kept = np.mean(cosines.max(axis=1)[asked != "none"] >= dragged)
    assert kept < 0.85
    assert after.locator(".line").bounding_box()["x"] == pytest.approx(line["x"] + 40, abs=3)
    expect(after.locator("output")).to_contain_text(f"keeps {int(100 * kept + 0.5)}% in scope")

    is_answered = cosines.max(axis=1) >= dragged
    wrong = np.mean(is_answered & (labels[cosines.argmax(axis=1)] != asked))
    expect(after.locator(".outcomes")).to_contain_text(
        f"{int(100 * wrong + 0.5)}% answered wrongly"
    )

    box = page.get_by_role("combobox", name="Pick a query")
    box.click()
    box.fill("query number 77")
    page.get_by_role("option", name="this is query number 77", exact=True).click()
    results = page.get_by_role("table").filter(has_text="Cosine").nth(1)
    first = results.get_by_role("cell").first
    expect(first).to_have_text(f"this is document number {cosines[77].argmax()}")
    assert float(after.locator("input").input_value()) == dragged


def test_from_beirs_three_files_to_the_recommended_fit(server, new_page, tmp_path, mirror):
    datasets.download([datasets.CLINC])
    documents, queries = datasets.load_search()
    grades = np.equal.outer(queries.labels[:900], documents.labels)
    for name, texts in (("corpus", documents.sentences), ("queries", queries.sentences[:950])):
        frame = pd.DataFrame({"_id": [f"{i}" for i in range(len(texts))], "text": texts})
        frame.to_json(tmp_path / f"{name}.jsonl", orient="records", lines=True)
    rows = "".join(f"{q}\t{d}\t1\n" for q, d in np.argwhere(grades))
    (tmp_path / "test.tsv").write_text(f"query-id\tcorpus-id\tscore\n{rows}")
    page = new_page(f"{server.url}/your_data")
    for name in ("test.tsv", "corpus.jsonl", "queries.jsonl"):
        page.locator("input[type=file]").first.set_input_files(tmp_path / name)
        page.locator(".sif-loaded", has_text=name).wait_for()
        settle(page)
    expect(page.get_by_text("900 in scope, 0 out of scope, 50 unjudged")).to_be_visible()
    page.get_by_role("link", name="Does removal help?").click()
    advice = page.get_by_text("Recommended: use the documents' fit")
    expect(advice).to_be_in_viewport(timeout=60_000)
    settle(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save this fit").click()
    model = SIF.load(download.value.path())
    cosines = model.transform(queries.sentences[:900]), model.transform(documents.sentences)
    cosines = cosine_similarity(*cosines)
    ndcg, *others = by_trec_eval(cosines, grades)
    row = page.get_by_role("row").filter(has_text="Documents' c₀ removed")
    shown = row.locator("[data-value]").evaluate_all("cells => cells.map(c => +c.dataset.value)")
    assert shown[:4] == pytest.approx([*others, ndcg], abs=1e-3)
    expect(advice).to_contain_text(f"threshold of {np.quantile(cosines.max(axis=1), 0.1):.3f}")
