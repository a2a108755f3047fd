"""A researcher's path through two transformers, and the same analysis in a notebook."""

import doctest
import re
from xml.etree import ElementTree

import nbformat
import pytest
from nbclient import NotebookClient
from PIL import Image
from playwright.sync_api import expect

from sif_core.neural.models import MODELS, load
from tests.conftest import ROOT
from tests.manual import doc
from tools.driving import choose, go_to, serving, settle

pytestmark = pytest.mark.neural
PATIENCE = 180_000  # milliseconds


@pytest.fixture(autouse=True)
def downloaded(monkeypatch):
    monkeypatch.delenv("SIF_OFFLINE")
    for code in ("e5", "minilm", "gpt2"):
        load(MODELS[code].name)


def saved(page, chart, button):
    chart.locator(".sif-save summary").click()
    with page.expect_download() as download:
        chart.get_by_role("button", name=button, exact=True).click()
    return download.value.path()


def assert_fits_a_column(path, text):
    """It is 3.25 inches wide, with no text under 8 points."""
    root = ElementTree.parse(path).getroot()
    assert root.get("width") == "3.25in" and text in "".join(root.itertext())
    sizes = map(float, re.findall(r'font-size(?:: |=")([\d.]+)px', path.read_text("utf-8")))
    assert min(sizes) * 3.25 * 72 / float(root.get("viewBox").split()[2]) >= 8


def test_pin_e5_switch_to_minilm_read_both_and_save_figures(new_page):
    with serving() as server:
        page = new_page(f"{server.url}/common_component?sentences=reviews", color_scheme="dark")
        choose(page, "Vectors", "E5 model (133 MB)")
        e5 = page.get_by_text("c₀ lies nearest its prompt")
        expect(e5).to_be_visible(timeout=PATIENCE)
        page.get_by_role("button", name="Pin to compare").click()
        page.get_by_text("Now change the model").wait_for()
        settle(page)
        choose(page, "Vectors", "MiniLM model (91 MB)")
        minilm = page.get_by_text("There is no common direction")
        expect(minilm).to_be_visible(timeout=PATIENCE)
        settle(page)
        left, right = e5.bounding_box(), minilm.bounding_box()
        assert left["x"] < right["x"] and left["y"] == right["y"] < 500
        expect(page.get_by_text("95% interval")).to_be_visible()

        tokens = page.locator(".st-key-pinned-nearest-tokens")
        assert_fits_a_column(saved(page, tokens, "SVG, one column"), "query")
        sentences = page.locator("[data-chart=token-angles]")
        assert_fits_a_column(saved(page, sentences, "SVG, one column"), "pasta")
        with Image.open(saved(page, tokens, "PNG, one column")) as picture:
            assert picture.width / 3.25 > 300 and picture.getpixel((2, 2)) == (255, 255, 255, 255)
            assert picture.convert("L").getextrema()[0] < 40
        captioned = saved(page, tokens, "SVG").read_text("utf-8")
        assert "E5 embeddings" in captioned and "MiniLM" not in captioned

        point = page.locator(".st-key-layers .point").nth(2)
        point.hover(force=True)
        expect(page.locator(".st-key-layers .hovertext")).to_contain_text("layer 2")
        point.click(force=True)
        page.wait_for_url("**layer=2*")
        expect(minilm).to_have_count(0, timeout=PATIENCE)
        page.reload()
        expect(e5).to_be_visible(timeout=PATIENCE)
        settle(page)
        go_to(page, "Map")
        page.get_by_role("radio", name="Cone around c₀").click()
        expect(page.locator("[data-chart=cone]")).to_be_visible(timeout=PATIENCE)
        expect(page.locator(".st-key-provenance")).to_contain_text("MiniLM embeddings · layer 2")


def test_the_worked_example_runs_in_jupyter_and_its_outputs_draw(new_page, tmp_path):
    example = re.search(r"```pycon\n(.*?)```", doc("transformers.md"), re.DOTALL)[1]
    steps = doctest.DocTestParser().get_examples(example)
    cells = [*(step.source for step in steps), "gpt2", "gpt2.compare(e5)", "gpt2.figures['logits']"]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": str(ROOT)}}).execute()
    shown = [[out["data"] for out in cell.outputs if "data" in out] for cell in notebook.cells]
    for step, outputs in zip(steps, shown, strict=False):
        assert "".join(out["text/plain"] for out in outputs).split() == step.want.split()
    (report,), (both,), (figure,) = shown[-3:]
    assert len(figure["application/vnd.plotly.v1+json"]["data"]) == 4

    (tmp_path / "out.html").write_text(
        f"<meta charset=utf-8>{report['text/html']}{both['text/html']}", "utf-8"
    )
    page = new_page((tmp_path / "out.html").as_uri())
    places = page.locator("[data-figure]")
    expect(page.locator(".js-plotly-plot")).to_have_count(places.count(), timeout=PATIENCE)
    assert places.count() > 20
    with page.expect_download() as download:
        chart = page.locator("div:has(> h3:text-is('The coordinates of c₀'))").first
        chart.get_by_role("button", name="SVG").click()
    assert_fits_a_column(download.value.path(), "no. 496")
