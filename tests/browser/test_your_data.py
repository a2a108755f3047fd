"""Uploads in a browser: nothing is lost, and no file can stop the server."""

import sys
import tomllib

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from sif_core import SIF, CommonComponent
from sif_core.store.examples import example
from tests.browser.drawn import eventually, heatmap, key
from tests.conftest import ROOT
from tests.readers.saved import INPUTS
from tools.driving import go_to, serving, settle

VECTORS = b"the 0.1 -0.2 0.3\ncat 0.4 0.5 -0.6\ndog 0.7 0.8 0.9\n"


def upload(page, name, content, answer):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_text(answer).first.wait_for()
    settle(page)


def open_view(page, label, sign):
    page.get_by_test_id("stMain").get_by_test_id("stButtonGroup").get_by_text(label).click()
    page.get_by_text(sign).first.wait_for()
    settle(page)


def lists(page, statuses):
    read = "rows => rows.map(row => [row.children[1].textContent, row.children[0].textContent])"
    eventually(lambda: dict(page.locator(".sif-loaded").evaluate_all(read)), statuses)
    settle(page)


def unrelated(page):
    cosines = heatmap(page)
    return cosines[~np.eye(len(cosines), dtype=bool)].mean()


def test_e5_like_embeddings_lose_their_common_direction(server, new_page, tmp_path):
    # As in E5, one direction holds 70% of each row's energy.
    x = np.random.default_rng(0).normal(size=(5000, 384)) * np.sqrt(0.3 / 384) + np.sqrt(0.7 / 384)
    np.save(tmp_path / "e5.npy", x := x.astype(np.float32))
    sentences = [f"Sentence number {i}." for i in range(5000)]
    page = new_page(f"{server.url}/your_data?remove=0")
    upload(page, "e5.npy", (tmp_path / "e5.npy").read_bytes(), "Read 5,000 embeddings")
    upload(page, "e5.txt", "\n".join(sentences).encode(), "Read 5,000 sentences")
    lists(page, {"e5.npy": "In use", "e5.txt": "In use"})
    page.get_by_role("link", name="Open Compare").click()
    eventually(lambda: unrelated(page), pytest.approx(0.7, abs=0.03))
    assert set(key(page)) <= set(sentences)
    page.get_by_text("Remove the common direction").click()
    eventually(lambda: unrelated(page), pytest.approx(0, abs=0.03))
    go_to(page, "Your data")
    open_view(page, "Export results", "The same in your own code")
    with page.expect_download() as download:
        page.get_by_test_id("stDownloadButton").get_by_role("button", name="Parquet").click()
    table = pd.read_parquet(download.value.path())
    assert table["sentence"].tolist() == sentences
    np.testing.assert_allclose(
        table.filter(regex="^sif"), CommonComponent().fit_transform(x), atol=1e-6
    )


def test_a_wrong_file_and_removing_lead_back_to_the_examples(server, new_page):
    page = new_page(f"{server.url}/your_data")
    upload(page, "survey.csv", (INPUTS / "wordy-header.csv").read_bytes(), "Read 6 sentences")
    upload(page, "a.pdf", b"%PDF-1.7", "is a PDF")
    lists(page, {"survey.csv": "In use", "a.pdf": "Not read"})
    page.locator(".st-key-loaded").get_by_role("button", name="Remove").last.click()
    expect(page.get_by_text("is a PDF")).to_have_count(0)
    lists(page, {"survey.csv": "In use"})
    page.get_by_role("combobox", name="First row").click()
    page.get_by_role("option", name="Is data").click()
    page.get_by_text("Read 7 sentences").wait_for()
    settle(page)
    page.locator(".st-key-loaded").get_by_role("button", name="Remove").click()
    lists(page, {})
    go_to(page, "Compare")
    eventually(lambda: key(page), example("topics").sentences)


def test_a_word_limit_and_a_fit_after_leaving_the_view(server, new_page, tmp_path):
    SIF().fit(example("topics").sentences).save(tmp_path / "model.sif")
    page = new_page(f"{server.url}/your_data?view=fit")
    upload(page, "model.sif", (tmp_path / "model.sif").read_bytes(), "are now embedded with")
    open_view(page, "Word vectors and counts", "Download word vectors")
    upload(page, "v.vec", VECTORS, "Read 3 word vectors")
    lists(page, {"model.sif": "Not in use", "v.vec": "In use"})
    expect(page.get_by_test_id("stMain").get_by_text("is no longer in use")).to_be_visible()
    open_view(page, "Load a file", "Drop your sentences")
    open_view(page, "Word vectors and counts", "Download word vectors")
    page.get_by_role("spinbutton", name="Words to read").fill("2")
    page.keyboard.press("Enter")
    page.get_by_text("Read 2 word vectors").wait_for()


def test_a_chosen_embedding_column_can_be_typed_and_reaches_compare(server, new_page):
    page = new_page(f"{server.url}/your_data?view=embeddings&remove=0")
    upload(page, "e.csv", (INPUTS / "embeddings-total.csv").read_bytes(), "of 4 dimensions")
    page.get_by_role("combobox", name="Embedding column").fill("dim_0:dim_1")
    page.keyboard.press("Enter")
    page.get_by_text("Read 5 embeddings of 2 dimensions").wait_for()
    settle(page)
    page.get_by_role("link", name="Open Compare").click()
    # (0.81, 0.12) and (0.77, 0.2)
    eventually(lambda: heatmap(page)[0, 1], pytest.approx(0.994, abs=1e-3))


def test_uploads_outlast_a_lost_connection(server, new_page):
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())
    assert config["server"]["disconnectedSessionTTL"] > 30 * 60
    page = new_page(f"{server.url}/your_data")
    page.add_init_script(
        "window.sockets = []; window.WebSocket = class extends WebSocket {"
        "constructor(...given) { super(...given); sockets.push(this); } };"
    )
    page.reload()
    settle(page)
    upload(page, "mine.txt", b"A cat sat.\nA dog ran.", "Read 2 sentences")
    page.evaluate("sockets[0].close()")
    page.wait_for_function("sockets.length > 1 && sockets.at(-1).readyState === 1")
    settle(page)
    page.get_by_role("link", name="Open Compare").click()
    eventually(lambda: key(page), ["A cat sat.", "A dog ran."])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps a process's memory")
def test_oversized_files_harm_no_other_visitor_of_a_capped_server(new_page):
    from tools.oversized import CAP, FILES

    capped = ["sh", "-c", f'ulimit -v {CAP // 1024} && exec "$0" -m sif_ui "$@"', sys.executable]
    with serving(capped) as server:
        other, page = (new_page(f"{server.url}/your_data") for _ in range(2))
        upload(other, "mine.txt", b"A cat sat.\nA dog ran.", "Read 2 sentences")
        upload(page, "stray.xlsx", (INPUTS / "stray-cell.xlsx").read_bytes(), "Read 7 sentences")
        causes = {"shared-strings.xlsx": "repeats long texts", "nested.json.gz": "MB of memory"}
        for name, cause in causes.items():
            upload(page, name, FILES[name][0](), cause)
            lists(page, {"stray.xlsx": "In use", name: "Not read"})
        other.get_by_role("link", name="Open Compare").click()
        eventually(lambda: key(other), ["A cat sat.", "A dog ran."])
