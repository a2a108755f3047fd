"""A researcher's path: files in, c₀ inspected, results out."""

import zipfile

import numpy as np
import pandas as pd
import pytest

from sif_core import SIF
from sif_core.store import library
from sif_core.store.examples import example
from sif_paper import datasets
from tests.browser.drawn import words
from tools.driving import choose, go_to, serving, settle


def upload(page, path, confirmation):
    page.locator("input[type=file]").first.set_input_files(path)
    page.get_by_text(confirmation).wait_for()
    settle(page)


def test_the_papers_c0_on_uploaded_sick_sentences(glove_folder, mirror, new_page, tmp_path):
    library.add(glove_folder, "glove")
    datasets.download([datasets.SICK])
    (tmp_path / "sick.txt").write_text(
        "\n".join(datasets.load_pairs(datasets.SICK).corpus.sentences)
    )
    with serving() as server:
        page = new_page(f"{server.url}/your_data")
        upload(page, tmp_path / "sick.txt", "Read 9,854 sentences")
        choose(page, "Vectors", "glove")
        page.get_by_text("vectors: glove").wait_for()
        go_to(page, "Common component")
        assert {"just", "when", "even"} <= set(words(page))
    library.remove("glove")


def test_a_spreadsheet_in_and_every_export_out(server, new_page, tmp_path):
    sentences = ["+1+1 is two", *example("reviews").sentences[:30]]
    pd.DataFrame({"id": range(31), "text": sentences}).to_excel(tmp_path / "in.xlsx", index=False)
    page = new_page(f"{server.url}/your_data?a=0.0003")
    upload(page, tmp_path / "in.xlsx", "Read 31 sentences")

    def saved(label):
        with page.expect_download() as download:
            page.get_by_test_id("stDownloadButton").get_by_role("button", name=label).click()
        download.value.save_as(path := tmp_path / download.value.suggested_filename)
        return path

    model = SIF(a=3e-4).fit(sentences)
    expected = model.transform(sentences)
    page.get_by_text("Export results").click()
    assert np.load(saved("NumPy")) == pytest.approx(expected, abs=1e-7)
    assert pd.read_csv(saved("CSV"))["sentence"].tolist() == ["'+1+1 is two", *sentences[1:]]
    assert pd.read_parquet(saved("Parquet"))["sentence"].tolist() == sentences
    matrix = pd.read_csv(saved("Similarity matrix"), index_col=0).to_numpy()
    assert matrix == pytest.approx(model.similarity(sentences), abs=1e-6)
    assert pd.read_csv(saved("words nearest"))["word"][0] == model.nearest_words(1)[0][0]
    with zipfile.ZipFile(saved("Embedding Projector")) as pair:
        assert np.loadtxt(pair.open("vectors.tsv")) == pytest.approx(expected, abs=1e-7)
    page.get_by_text("Save or load a fit").click()
    assert SIF.load(saved("Save this fit")).transform(sentences) == pytest.approx(
        expected, abs=1e-7
    )
