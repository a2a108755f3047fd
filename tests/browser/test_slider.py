"""The sidebar's slider for a: it moves the figures during a drag, and tells Python on release."""

import pandas as pd
import pytest
from playwright.sync_api import expect

from sif_core import SIF
from sif_core.pipeline import word_lists
from sif_core.pipeline.result import Result
from sif_core.store.builtin import builtin_vectors
from sif_core.store.examples import example
from sif_ui.state.stops import A_STOPS
from tests.browser.drawn import bar, eventually, heatmap, key, shows, strip
from tools.driving import a_slider, go_to, settle

TOPICS = example("topics").sentences
P_OF_IT = 8.91e-3  # the first word of the first sentence


def similarity(sentences=TOPICS, shown=TOPICS, **settings):
    return pytest.approx(SIF(**settings).fit(sentences).similarity(shown), abs=1e-4)


def place_of(page, a):
    box = a_slider(page).locator("xpath=../../..").bounding_box()
    share = A_STOPS.index(a) / (len(A_STOPS) - 1)
    return box["x"] + share * box["width"], box["y"] + box["height"] / 2


def hold_at(page, a):
    """Drag from where the slider stands, and do not let go."""
    page.mouse.move(*place_of(page, A_STOPS[int(a_slider(page).input_value())]))
    page.mouse.down()
    page.mouse.move(*place_of(page, a), steps=3)


def test_compare_moves_during_a_drag_and_the_link_and_the_export_agree_after_it(server, new_page):
    page = new_page(f"{server.url}/?row=1&column=2")
    expect(page.get_by_role("slider")).to_have_count(1)
    hold_at(page, 0.1)
    for a in (0.1, 2e-5):
        page.mouse.move(*place_of(page, a), steps=3)
        eventually(lambda: heatmap(page), similarity(a=a))
        assert heatmap(page, "split-1").sum() == pytest.approx(heatmap(page)[0, 1], abs=1e-4)
        assert strip(page, "weights")["it"] == pytest.approx(a / (a + P_OF_IT), rel=1e-3)
        result = Result.of(TOPICS, builtin_vectors()).with_settings(a=a)
        nearest = dict(word_lists.nearest_words(result, 8))
        assert strip(page, "nearest") == pytest.approx(nearest, abs=1e-4)
    assert "a=" not in page.url
    expect(page.locator(".st-key-provenance")).to_have_css("opacity", "0.3")
    page.mouse.up()
    page.wait_for_url("**/?a=2e-05&*")
    model = SIF(a=2e-5).fit(TOPICS)
    shows(page, model.similarity(TOPICS))
    expect(page.locator(".st-key-provenance")).to_contain_text("a = 2e-5")
    expect(page.locator(".st-key-provenance")).to_have_css("opacity", "1")

    go_to(page, "Your data")
    page.get_by_role("radio", name="Export results").click()
    with page.expect_download() as download:
        page.get_by_test_id("stDownloadButton").get_by_role("button", name="Parquet").click()
    exported = pd.read_parquet(download.value.path()).filter(regex="^sif").to_numpy()
    assert exported == pytest.approx(model.transform(TOPICS), abs=1e-6)


def test_a_drag_that_ends_where_it_began_leaves_pythons_numbers(server, new_page):
    page = new_page(server.url)
    before = heatmap(page)
    hold_at(page, 1.0)
    eventually(lambda: heatmap(page), similarity(a=1))
    page.mouse.move(*place_of(page, 1e-3))
    page.mouse.up()
    eventually(lambda: heatmap(page).tolist(), before.tolist())


def test_all_four_variants_move_with_the_c0_of_a_whole_corpus(server, new_page):
    sentences = example("reviews").sentences
    page = new_page(f"{server.url}/?view=four&sentences=reviews&first=49&components=2")
    hold_at(page, 1e-6)
    shown = key(page)
    assert sorted(shown) == sorted(sentences[48:72])
    variants = {
        "WR": {"a": 1e-6, "n_components": 2},
        "W": {"a": 1e-6, "n_components": 0},
        "R": {"weighting": "none", "n_components": 2},
    }
    for name, settings in variants.items():
        expected = similarity(sentences, shown, **settings)
        eventually(lambda name=name: heatmap(page, f"heatmap-{name}"), expected)
    assert "a=" not in page.url


def test_the_weights_bars_and_curve_move_during_a_drag(server, new_page):
    page = new_page(f"{server.url}/weights")
    dot = page.locator("[data-part=words] circle").first
    hold_at(page, 0.01)
    eventually(lambda: bar(page, "weights", 0), pytest.approx(0.01 / (0.01 + P_OF_IT), rel=1e-3))
    expect(dot).to_have_text("it: 0.529")
    assert "a=" not in page.url
    during = page.locator(".sif-word-bars").inner_text()
    page.mouse.up()
    page.wait_for_url("**a=0.01")
    settle(page)
    assert page.locator(".sif-word-bars").inner_text() == during


@pytest.mark.parametrize(
    ("step", "selector", "written"),
    [
        ("weights", ".working", "“it”: 1 / (1 + 8.91e-3) = 0.99"),
        ("average", ".average", "turn the sum by 0.1°"),
        ("along", ".cone", "The weights use a = 1."),
        ("algorithm", ".strip.weights", "All count nearly alike"),
    ],
)
def test_the_lessons_figures_move_during_a_drag(server, new_page, step, selector, written):
    page = new_page(f"{server.url}/how_it_works?step={step}")
    expect(page.get_by_role("slider", name="in the weight")).to_have_count(1)
    expect(page.get_by_role("slider", name="a", exact=True)).to_have_count(0)
    figure = page.locator(selector).first
    hold_at(page, 1.0)
    expect(figure).to_contain_text(written)
    assert "a=" not in page.url
    during = figure.inner_text()
    page.mouse.up()
    page.wait_for_url("**a=1&*")
    settle(page)
    assert figure.inner_text() == during


def test_on_a_phone_the_slider_stands_under_the_figures_and_follows_a_finger(server, new_page):
    page = new_page(server.url, has_touch=True, viewport={"width": 390, "height": 844})
    expect(page.locator(".st-key-param-a")).to_be_in_viewport(ratio=0.99)
    touch = page.context.new_cdp_session(page)
    for kind, a in (("touchStart", 1e-3), ("touchMove", 0.01), ("touchMove", 0.1)):
        x, y = place_of(page, a)
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    eventually(lambda: heatmap(page), similarity(a=0.1))
    assert "a=" not in page.url
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_url("**a=0.1")


def test_the_headline_changes_when_either_step_is_switched_off(server, new_page):
    for query, means in {
        "": "0.39, other −0.19",
        "remove=0": "0.85, other 0.71",
        "weighting=none": "−0.11, other −0.08",
    }.items():
        page = new_page(f"{server.url}/?{query}")
        expect(page.locator("[data-chart=heatmap-after] figcaption")).to_contain_text(means)
