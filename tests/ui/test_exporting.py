"""Fits of embeddings in the app, and the code that it offers."""

import io

import numpy as np
import pytest
import streamlit as st

from sif_core import SIF, CommonComponent
from sif_core.method.removals import REMOVALS
from sif_core.store import library
from sif_core.store.examples import example
from tests.ui.driver import cosines, finish_jobs, go_to, run, said, visit, widget

RANDOM = np.random.default_rng(0)
X, LATER = (RANDOM.normal(1, size=(n, 20)).astype(np.float32) for n in (30, 12))


def npy(x):
    file = io.BytesIO()
    np.save(file, x)
    return file.getvalue()


def send(app, view, name, content):
    """Upload a file in a view of Your data."""
    app = go_to(app, "your_data")
    run(widget(app, "button_group", "View").set_value(view))
    content = content.encode() if isinstance(content, str) else content
    return finish_jobs(run(app.file_uploader[0].set_value((name, content, "text/plain"))))


@pytest.fixture
def export(tmp_path, monkeypatch):
    """Open Export results, download its fit if it offers one, and run each variant of its code."""
    monkeypatch.chdir(tmp_path)
    offered, draw = {}, st.download_button

    def button(label, data, file_name, *more, **options):
        offered[file_name] = data
        return draw(label, data, file_name, *more, **options)

    def export(app):
        run(widget(go_to(app, "your_data"), "button_group", "View").set_value("export"))
        if "model.sif" in offered:
            (tmp_path / "model.sif").write_bytes(offered.pop("model.sif")())
        made = [{} for code in app.main.code if code.language == "python"]
        for code, names in zip(app.main.code, made, strict=False):
            exec(code.value, names)
        return [names["embeddings"] for names in made]

    monkeypatch.setattr(st, "download_button", button)
    return export


@pytest.mark.parametrize("removal", REMOVALS)
def test_both_snippets_apply_the_downloaded_fit_to_later_rows(export, removal):
    app = send(visit(removal=removal, components=2), "sentences", "e.npy", npy(X))
    later = np.vstack([LATER, np.zeros(20, np.float32)])
    np.save("e.npy", later)
    ours, numpy_alone = export(app)
    expected = CommonComponent(2, removal).fit(X).transform(later)
    assert ours == pytest.approx(expected, abs=1e-5)
    assert numpy_alone == pytest.approx(expected, abs=1e-5)
    assert "sif_core" not in app.main.code[1].value


def test_a_loaded_fit_applies_to_embeddings_of_its_width_only(tmp_path):
    common = CommonComponent(2, "abtt").fit(X)
    common.save(tmp_path / "fit")
    fit = (tmp_path / "fit").read_bytes()
    assert "20 dimensions, which are not here" in said(send(visit(), "fit", "f.sif", fit))
    app = send(send(visit(), "sentences", "e.npy", npy(LATER)), "fit", "f.sif", fit)
    for rows in (LATER, X[:5]):
        y = common.transform(rows)
        y /= np.linalg.norm(y, axis=1, keepdims=True)
        assert cosines(go_to(app, "compare")) == pytest.approx(y @ y.T, abs=1e-4)
        send(app, "sentences", "next.npy", npy(X[:5]))
    assert "no longer in use" in said(send(app, "sentences", "narrow.npy", npy(X[:, :7])))


def test_the_snippet_keeps_an_overruled_header_of_the_counts(export):
    app = send(visit(), "vectors", "counts.txt", "dog 9000\nthe 50\na 30\nit 20\nwe 10\n")
    finish_jobs(run(widget(app, "selectbox", "First row").set_value(True)))
    counts = {"the": 50, "a": 30, "it": 20, "we": 10}
    expected = SIF(frequencies=counts).fit_transform(example("topics").sentences)
    assert export(app)[0] == pytest.approx(expected, abs=1e-6)


def test_the_snippet_keeps_an_overruled_encoding_of_the_vectors(export, tmp_path):
    data = "кот 1 0 2\nпес 0 1 3\nи 1 1 1\n".encode("cp1251")
    (tmp_path / "v.txt").write_bytes(data)
    app = send(visit(text="кот\nпес", weighting="none", remove=0), "vectors", "v.txt", data)
    finish_jobs(run(widget(app, "selectbox", "Encoding").set_value("cp1251")))
    library.add("v.txt", "mine", encoding="cp1251")
    assert export(app)[0].tolist() == [[1, 0, 2], [0, 1, 3]]
    assert "vectors add v.txt --encoding cp1251 --name mine" in app.main.code[0].value
