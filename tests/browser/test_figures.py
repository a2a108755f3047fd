"""The moving figures, on an offline page and in the app."""

import math
import re
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

from sif_core.pipeline.result import Result
from sif_core.store.builtin import builtin_vectors
from sif_core.store.examples import example
from sif_ui.live import page as pages
from tests.browser.drawn import Relay, eventually, key, strip
from tools.bench.page import CONE_APP
from tools.driving import a_slider, serving, settle
from tools.firefox import firefox

ARTICLE = """{% extends "base.html" %}{% block body %}
<a href="#end">To the end</a>
<div data-live="cone"></div>
<div data-live="average"></div>
{% for name in ("tokens", "frequencies", "weights", "board") %}
<div data-live="{{ name }}"></div>
{% endfor %}
<p id="end">The end</p>{% endblock %}"""
HARPSICHORD = "#followed=She+plays+the+harpsichord."

# The angle between the two arrows as they lie on the screen, and what is written about it.
MEASURE = """(root, percent) => {
    const slider = root.querySelector('input');
    slider.value = percent;
    slider.dispatchEvent(new Event('input'));
    const [first, second] = [...root.querySelectorAll('.chosen')].map((arrow) => {
        const [shaft, head] = [...arrow.children].map(
            (path) => path.getAttribute('d').match(/-?[\\d.]+/g).map(Number));
        return Math.atan2(head[3] - shaft[1], head[2] - shaft[0]);
    });
    const {along, rest} = root.querySelector('.split').dataset;
    const written = root.querySelector('svg > text:last-child').textContent;
    const drawn = Math.acos(Math.cos(first - second)) * 180 / Math.PI;
    return [drawn, parseFloat(written), +along, +rest];
}"""
CHOOSE = """(root, numbers) => root.querySelectorAll('select').forEach((menu, i, menus) => {
    menu.value = numbers[i];
    if (i) menu.dispatchEvent(new Event('change'));
})"""


def result_of(sentences):
    return Result.of(sentences, builtin_vectors())


def averages(sentences):
    return result_of(sentences).without_removal.embed().astype(np.float64)


def check_angles(cone, x, pair, percents):
    u = np.linalg.svd(x, full_matrices=False)[2][0]
    for percent in percents:
        v, w = (x[n - 1] - percent / 100 * u * (u @ x[n - 1]) for n in pair)
        lengths = np.linalg.norm(v) * np.linalg.norm(w)
        drawn, written, along, rest = cone.evaluate(MEASURE, percent)
        angle = math.degrees(math.acos(v @ w / lengths))
        assert [drawn, written] == pytest.approx([angle, angle], abs=0.1), (pair, percent)
        assert along == pytest.approx((u @ v) * (u @ w) / lengths, abs=1e-4)
        assert along + rest == pytest.approx(v @ w / lengths, abs=1e-4)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("article")
    (folder / "article.html").write_text(ARTICLE, encoding="utf-8")
    html = pages.render(folder / "article.html", result_of(example("topics")))
    (folder / "index.html").write_text(html, encoding="utf-8")
    return folder / "index.html"


@pytest.fixture(scope="module")
def beginning(file):
    """The file as a browser has it before the rarer words arrive."""
    html = file.read_text(encoding="utf-8")
    path = file.with_name("beginning.html")
    path.write_text(html[: html.index("<script>sifAddWords")], encoding="utf-8")
    return path.as_uri()


def test_for_every_pair_the_drawn_angle_is_numpys(beginning, new_page):
    page, x = new_page(beginning), averages(example("topics"))
    cone, chance = page.locator(".cone"), np.random.default_rng(0)
    cone.evaluate(CHOOSE, [2, 1])
    page.get_by_role("button", name="Look straight").click()
    for pair in combinations(range(1, 13), 2):
        cone.evaluate(CHOOSE, pair)
        check_angles(cone, x, pair, [0, int(chance.integers(1, 100)), 100])


def test_in_the_app_too_the_drawn_angle_is_numpys(new_page, tmp_path):
    sentences = [*example("captions").sentences, *example("reviews").sentences]
    (tmp_path / "in.txt").write_text("\n".join(sentences), encoding="utf-8")
    chance, x = np.random.default_rng(0), averages(sentences)
    with serving(CONE_APP, {"SENTENCES": str(tmp_path / "in.txt")}) as server:
        page = new_page(server.url)
        cone = page.locator(".cone")
        for turn in range(4):
            pair = (chance.choice(len(x), 2, replace=False) + 1).tolist()
            cone.evaluate(CHOOSE, pair)
            expect(cone.locator(".named").first).to_contain_text(f"{pair[0]}. ", timeout=60_000)
            if not turn:
                page.get_by_role("button", name="Look straight").click()
            check_angles(cone, x, pair, [0, 25, 60, 90, 99, 100])


def test_in_the_apps_lesson_a_typed_sentence_and_a_reach_the_link(server, new_page):
    page = new_page(f"{server.url}/how_it_works?step=weights")
    figure = page.locator(".sentence")
    figure.get_by_role("textbox").fill("the harpsichord")
    a_slider(page).press("End")
    page.wait_for_url(lambda url: "a=1&" in url and "query=the+harpsichord" in url)
    expect(figure.locator(".working")).to_contain_text(["“the”: 1 / (1 + ", "“harpsichord”: 1 / "])


def test_a_typed_sentence_outlasts_a_move_that_is_made_before_its_answer_arrives(server, new_page):
    page = new_page(server.url)
    relay = Relay(page)

    def wait_for_late(text):
        eventually(lambda: any(text in data for data in relay.held()), True)

    page.goto(f"{server.url}/how_it_works?step=weights")
    settle(page)
    relay.hold()
    page.locator(".sentence").get_by_role("textbox").fill("the harpsichord")
    wait_for_late(b"Your sentence: the harpsichord")
    a_slider(page).press("End")
    wait_for_late(b"a=1&")
    relay.release()
    settle(page)
    page.wait_for_url(lambda url: "a=1&" in url and "query=the+harpsichord" in url)


def test_the_mean_cosines_are_numpys_and_play_ends_with_all_removed(beginning, new_page):
    page, topics = new_page(beginning), example("topics")
    labels = np.array(topics.labels)
    same, result = labels[:, None] == labels, result_of(topics)
    read = "bars => bars.map(({dataset}) => +dataset.along + +dataset.rest)"

    def means(each):
        cosines = each.similarity(np.arange(12))
        expected = [cosines[same & ~np.eye(12, dtype=bool)].mean(), cosines[~same].mean()]
        return pytest.approx(expected, abs=1e-4)

    assert page.locator(".split").evaluate_all(read) == means(result.without_removal)
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_text("The median sentence is 90.0° from c₀'s axis.")).to_be_visible(
        timeout=30_000
    )
    eventually(lambda: page.locator(".split").evaluate_all(read), means(result))


def test_with_reduced_motion_play_goes_straight_to_the_end(beginning, new_page):
    page = new_page(beginning, reduced_motion="reduce")
    press = "root => (root.querySelector('.play').click(), root.querySelector('input').value)"
    assert [page.locator(".cone").evaluate(press) for _ in range(2)] == ["100", "0"]


def test_where_nothing_is_left_no_cosine_is_shown(beginning, new_page):
    page = new_page(f"{beginning}#text=you%0Ayou%0Ayou&c0_from=sentences")
    cone = page.locator(".cone")
    expect(cone.locator(".sum strong")).to_have_text("1.00")
    cone.get_by_role("slider").press("End")
    expect(cone).to_contain_text("the mean cosine is undefined")
    cone.evaluate(CHOOSE, [1, 2])
    expect(cone).to_contain_text("their cosine is undefined")
    expect(cone.locator(".split")).to_have_count(0)


def dot(page, number):
    box = page.locator(".stage text").get_by_text(str(number), exact=True).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_it_turns_by_keyboard_and_by_touch_and_two_taps_choose_a_pair(beginning, new_page):
    page = new_page(beginning, has_touch=True, viewport={"width": 390, "height": 800})
    page.get_by_role("slider", name="c₀ removed").press("End")
    start = dot(page, 2)
    page.locator(".stage svg").press("ArrowRight")
    assert math.dist(dot(page, 2), start) > 5
    page.get_by_role("button", name="Reset the view").click()
    assert dot(page, 2) == pytest.approx(start, abs=0.5)

    touch = page.context.new_cdp_session(page)
    for kind, x in (("touchStart", 100), ("touchMove", 140), ("touchMove", 200)):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": 200}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert math.dist(dot(page, 2), start) > 20

    for number in (2, 8):
        page.touchscreen.tap(*dot(page, number))
    expect(page.locator(".named")).to_contain_text(["2. ", "8. "])
    page.locator(".stage svg").press("Escape")
    expect(page.locator(".named")).to_have_count(0)


def test_it_is_saved_as_a_picture_with_its_numbers(beginning, new_page):
    page = new_page(beginning)
    figure = page.locator("[data-live=cone]")
    page.locator(".cone").evaluate(CHOOSE, [1, 4])
    angle = figure.locator("svg > text").last.text_content()
    saved = {}
    for kind in ("SVG", "PNG", "CSV"):
        figure.locator("summary").click()
        with page.expect_download() as download:
            figure.get_by_role("button", name=kind).click()
        saved[kind] = download.value.path().read_bytes()
    written = " ".join(ElementTree.fromstring(saved["SVG"]).itertext())
    assert angle in written
    assert "from what is left" in written
    assert "Drag to turn" not in written
    assert saved["PNG"].startswith(b"\x89PNG")
    assert len(saved["CSV"].splitlines()) == 13


def test_each_arrow_of_the_average_shrinks_to_its_weight(file, new_page):
    page, result = new_page(file.as_uri() + HARPSICHORD), result_of(example("topics"))
    page.wait_for_selector("[data-words=all]")
    figure = page.locator("[data-live=average]")
    figure.scroll_into_view_if_needed()
    rows = [result.vectors.find(word) for word in ("she", "plays", "the", "harpsichord")]
    vectors, p = result.vectors.matrix[rows], result.p[rows]
    lengths = """arrows => arrows.map((arrow) => {
        const [shaft, head] = [...arrow.children].map(
            (path) => path.getAttribute('d').match(/-?[\\d.]+/g).map(Number));
        return Math.hypot(head[2] - shaft[0], head[3] - shaft[1]);
    })"""
    for stop, a in ((12, 1e-3), (4, 1e-5), (20, 0.1)):
        figure.get_by_role("slider").fill(str(stop))
        weights = a / (a + p)
        plain, weighted = vectors.sum(axis=0), weights @ vectors
        angle = np.arccos(plain @ weighted / np.linalg.norm(plain) / np.linalg.norm(weighted))
        expect(figure).to_contain_text(f"turn the sum by {math.degrees(angle):.1f}°")
        before, after = (
            np.array(figure.locator(name).evaluate_all(lengths)) for name in (".before", ".after")
        )
        assert after / before == pytest.approx(weights, abs=0.002)


def test_before_the_rare_words_arrive_it_draws_and_says_what_may_change(beginning, file, new_page):
    typed = "#text=The+baker+sold+loaves%0AShe+bakes+bread"
    early = new_page(beginning)
    expect(early.locator(".cell")).to_have_count(288)
    expect(early.locator(".board")).not_to_contain_text("still loading")
    early.goto(beginning + typed)
    early.locator(".board").scroll_into_view_if_needed()  # A figure out of sight is drawn later.
    expect(early.locator(".board")).to_contain_text("The rarer words are still loading")
    assert early.locator(".key s").count()
    whole = new_page(file.as_uri() + typed)
    whole.wait_for_selector("[data-words=all]")
    whole.locator(".board").scroll_into_view_if_needed()
    expect(whole.locator(".board")).not_to_contain_text("still loading")
    assert not whole.locator(".key s").count()


def test_an_articles_figures_share_a_state_that_outlasts_its_links_and_a_reload(
    beginning, new_page
):
    page, sentences = new_page(beginning), ["I know you.", "It is good."]
    page.get_by_role("button", name="Type your own").click()
    page.locator("textarea").fill("\n".join(sentences))
    page.locator("[data-live=weights]").get_by_role("slider").press("End")
    page.locator("[data-live=tokens]").get_by_role("textbox").fill("The cat saw the zorblax")
    page.get_by_role("link", name="To the end").click()
    assert page.url.endswith("beginning.html#end")
    page.wait_for_function("history.state?.figures.includes('zorblax')")
    page.reload()
    assert key(page) == sentences
    assert page.locator(".chips :is(bdi, s)").get_by_text("the", exact=True).count() == 2
    assert page.locator(".chips s").last.text_content() == "zorblax"
    assert strip(page, "weights")["know"] == pytest.approx(1, abs=0.002)
    expect(page.locator(".working").first).to_contain_text("“the”: 1 / (1 + ")


def test_every_figure_follows_the_pages_language(beginning, new_page):
    page = new_page(beginning)
    page.get_by_role("slider", name="c₀ removed").fill("40")
    page.evaluate("document.documentElement.lang = 'zh-Hans'")
    expect(page.get_by_role("slider", name="已去除 c₀")).to_have_value("40")
    said = " ".join(page.locator("[data-live]").all_inner_texts())
    topics = example("topics")
    data = " ".join([*topics.sentences, *topics.labels, "token"]).lower()
    nearest = strip(page, "nearest").keys()
    assert {word for word in re.findall("[a-z]{3,}", said) if word not in data} <= nearest


@pytest.mark.usefixtures("has_firefox")
def test_in_firefox_the_words_arrive_and_the_angle_is_numpys(file):
    cone = "document.querySelector('.cone')"
    with firefox() as tab:
        tab.goto(file.as_uri() + HARPSICHORD)
        tab.until("document.documentElement.dataset.words === 'all'")
        tab.until(f"(({CHOOSE})({cone}, [1, 5]), true)")
        tab.click(f"{cone}.querySelector('.views button')")

        class InFirefox:
            def evaluate(self, script, argument):
                return tab.until(f"({script})({cone}, {argument})")

        check_angles(InFirefox(), averages(example("topics")), (1, 5), [0, 50, 100])
        tab.until("(document.querySelector('[data-live=average]').scrollIntoView(), true)")
        tab.until("document.querySelector('.average').textContent.includes('“harpsichord”')")
