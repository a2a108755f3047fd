"""Exploring the map, and saving charts."""

import csv
import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from sif_core import SIF
from sif_core.store import library
from sif_core.store.examples import example
from sif_ui.state.params import pack
from tests.five_sources import write_five_sources
from tools.driving import a_slider, go_to, serving, settle

TOPICS = example("topics").sentences


def canvas(page, side):
    found = page.locator(".sif-maps canvas").nth(side)
    found.wait_for(timeout=120_000)
    return found


def points(page, side):
    return np.reshape(canvas(page, side).evaluate("c => [...c.sifPanel.points]"), (-1, 2))


def spot(page, side, i):
    box = canvas(page, side).bounding_box()
    x, y = canvas(page, side).evaluate("(c, i) => c.sifPanel.spot(i)", i)
    return box["x"] + x, box["y"] + y


def lasso(page, centre, radius):
    turns = np.linspace(0, 2 * np.pi, 12)
    start, *rest = (centre + radius * np.column_stack([np.cos(turns), np.sin(turns)])).tolist()
    page.mouse.move(*start)
    page.mouse.down()
    for corner in rest:
        page.mouse.move(*corner)
    page.mouse.up()


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path().read_bytes()


def saved(page, chart, kind):
    control = page.locator(f"{chart} > .sif-save")
    control.locator("summary").click()
    return downloaded(page, control.get_by_text(kind).first)


def rows(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def written(svg):
    texts = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return " ".join("".join(text.itertext()) for text in texts)


def test_a_lasso_a_click_and_the_keyboard(server, new_page):
    page = new_page(f"{server.url}/map")
    boats = np.array([spot(page, 1, i) for i in (9, 10, 11)])
    lasso(page, boats.mean(axis=0), 10 + np.linalg.norm(boats - boats.mean(axis=0), axis=1).max())
    expect(page.get_by_text("3 sentences in the lasso")).to_be_visible(timeout=30_000)
    settle(page)
    exported = rows(downloaded(page, page.get_by_role("button", name="Export them")))
    assert [row[1] for row in exported[1:]] == TOPICS[9:]
    a_slider(page).press("ArrowLeft")
    page.wait_for_url("**/*a=0.0005*")
    page.reload()
    expect(page.get_by_text("3 sentences in the lasso")).to_be_visible(timeout=30_000)
    settle(page)
    page.mouse.click(*spot(page, 0, 4))
    expect(page.get_by_text("Nearest to sentence 5", exact=True)).to_be_visible(timeout=30_000)
    settle(page)
    page.mouse.move(0, 0)
    canvas(page, 1).press("ArrowRight")
    canvas(page, 1).press("Enter")
    leftmost = points(page, 1)[:, 0].argmin() + 1
    page.wait_for_url(f"**/*point={leftmost}*")


def test_a_click_keeps_the_query_and_a_saved_map_has_a_key(server, new_page):
    page = new_page(f"{server.url}/map?find=know")
    page.get_by_role("textbox", name="Query").fill("A kitten sleeps.")
    page.mouse.click(*spot(page, 0, 4))
    expect(page.get_by_text("Nearest to sentence 5", exact=True)).to_be_visible(timeout=30_000)
    settle(page)
    page.mouse.move(*spot(page, 1, 0))
    expect(page.locator(".sif-maps .tip").nth(1)).to_have_text(f"1. {TOPICS[0]} (dogs)")
    key = written(saved(page, ".sif-maps", "SVG"))
    for sign in ("your query: A kitten sleeps.", "nearest to sentence 5", "without “know”"):
        assert sign in key
    go_to(page, "Weights")
    expect(page.get_by_role("textbox", name="Your own sentence")).to_have_value("A kitten sleeps.")


def test_export_straight_after_typing_gives_the_new_search(server, new_page):
    page = new_page(f"{server.url}/map?find=know")
    page.get_by_role("textbox", name="Find").fill("coffee")
    exported = rows(downloaded(page, page.get_by_role("button", name="Export them")))
    assert [row[1] for row in exported[1:]] == [TOPICS[3], TOPICS[5]]


def test_zoom_has_a_visible_reset(server, new_page):
    page = new_page(f"{server.url}/map")
    before, reset = spot(page, 1, 0), page.get_by_role("button", name="Reset zoom")
    expect(reset).to_have_count(0)
    canvas(page, 1).press("+")
    assert spot(page, 1, 0) != before
    reset.click()
    assert spot(page, 1, 0) == before
    expect(reset).to_have_count(0)


def test_on_a_phone_a_lasso_may_start_downwards(server, new_page):
    page = new_page(f"{server.url}/map", viewport={"width": 390, "height": 844}, has_touch=True)
    box = canvas(page, 0).bounding_box()
    left, right = box["x"] + 5, box["x"] + box["width"] - 5
    top, bottom = box["y"] + 30, box["y"] + box["height"] - 20
    path = [(left, y) for y in np.linspace(top, bottom, 8)] + [(right, bottom), (right, top)]
    session = page.context.new_cdp_session(page)
    for kind, (x, y) in zip(["touchStart"] + ["touchMove"] * 9, path, strict=True):
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.get_by_text("12 sentences in the lasso")).to_be_attached(timeout=30_000)


def test_tsne_arrives_by_itself(server, new_page):
    assert np.isfinite(points(new_page(f"{server.url}/map?view=tsne"), 1)).all()


def test_each_kind_of_chart_saves_with_its_settings_and_numbers(server, new_page):
    sentences = ["=1+1 </text> & a dog", "A  qqq cat. " * 30 + "End.", *TOPICS[2:]]
    model, typed = SIF(a=1e-4).fit(sentences), pack("\n".join(sentences))
    page = new_page(f"{server.url}/map?a=0.0001&sentences=typed&text={typed}")
    assert "SIF weights, c₀ removed" in written(svg := saved(page, ".sif-maps", "SVG"))
    assert "a = 1e-4" in written(svg)
    table = rows(saved(page, ".sif-maps", "CSV"))
    assert [row[1] for row in table[1:]] == [f"'{sentences[0]}", *sentences[1:]]
    assert np.array(table)[1:, -2:].astype(float) == pytest.approx(points(page, 1), abs=2e-6)

    page.get_by_text("Cone around c₀").click()
    page.get_by_role("textbox", name="Query").fill("a puppy")
    page.keyboard.press("Enter")
    expect(page.locator("[data-chart=cone] path.query")).to_be_visible(timeout=30_000)
    settle(page)
    table = rows(saved(page, "[data-chart=cone]", "CSV"))
    assert table[2][1] == sentences[1]
    heights = SIF(a=1e-4, n_components=0).fit_transform(sentences) @ model.components_[0]
    assert [float(row[2]) for row in table[1:]] == pytest.approx(heights, abs=1e-5)

    go_to(page, "Common component")
    word, cosine = model.nearest_words(1)[0]
    assert f"{word} {cosine:.2f}" in written(saved(page, "[data-chart=nearest]", "SVG"))
    name, value = rows(saved(page, "[data-chart=nearest]", "CSV"))[1]
    assert (name, float(value)) == (word, pytest.approx(cosine, abs=1e-5))

    page = new_page(f"{server.url}/weights?a=0.0001&query=the+volcano")
    assert "volcano" in written(saved(page, ".st-key-curve", "SVG"))
    header, (_, name, _, value), *_ = sorted(
        rows(saved(page, ".st-key-curve", "CSV")), key=lambda r: r[1] not in ("word", "the")
    )
    assert header == ["series", "word", "p(w)", "weight"]
    assert (name, float(value)) == ("the", pytest.approx(1e-4 / (1e-4 + 0.0537), rel=1e-3))
    sick = new_page(f"{server.url}/benchmarks?group=SICK14")
    header, *_, last = rows(saved(sick, ".st-key-ours", "CSV"))
    assert (header[:2], last[:2], header[-1], last[-1]) == (
        ["method", "ours"],
        ["WR", "72.2"],
        "published",
        "72.2",
    )
    picture = Image.open(io.BytesIO(saved(page, ".st-key-curve", "PNG"))).convert("RGB")
    assert picture.width > 1200 and (0x0E, 0x9F, 0x78) in dict(
        map(reversed, picture.getcolors(10**6))
    )


def test_a_cluster_and_a_saved_figure_are_three_clicks_from_an_upload(
    mirror, glove_folder, private_home, new_page, tmp_path
):
    library.add(glove_folder, "glove", limit=50_000)
    with serving(env={"SIF_HOME": str(private_home)}) as server:
        page = new_page(f"{server.url}/your_data?vectors=glove")
        page.locator("input[type=file]").first.set_input_files(
            write_five_sources(tmp_path / "f.csv")
        )
        page.wait_for_url("**/*sentences=upload*", timeout=120_000)
        settle(page)
        go_to(page, "Map")  # 1
        assert len(points(page, 1)) > 9000
        settle(page)
        expect(page.get_by_role("combobox", name="Vectors")).to_have_value("glove")
        lasso(page, spot(page, 1, 0), 25)  # 2
        expect(page.get_by_text("Their distinctive words")).to_be_visible(timeout=60_000)
        assert "glove vectors" in written(saved(page, ".sif-maps", "SVG"))  # 2 and 3
