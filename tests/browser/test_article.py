"""The lesson as one file, as a student uses it."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from sif_core import SIF
from sif_paper import generative, toy
from sif_ui.lesson.text import LANGUAGES, STEPS, read_step
from tests.browser.drawn import eventually, heatmap, lights_a_part
from tools.firefox import firefox

# Whatever is wider than the window, scrolls sideways, or has a label outside its chart.
CLIPPED = """(section) => {
    const outside = (...elements) => {
        const [inner, outer] = elements.map((each) => each.getBoundingClientRect());
        return inner.width && (inner.left < outer.left - 1 || inner.right > outer.right + 1);
    };
    const scrolls = (each) => each.clientWidth && each.scrollWidth > each.clientWidth + 1;
    const all = (selector) => [...section.querySelectorAll(selector)];
    const blocks = all('.only > *').filter((each) => outside(each, document.body) || scrolls(each));
    const labels = all('.plot text').filter((each) => outside(each, each.closest('.plot')));
    return [...blocks, ...labels].map((each) => each.textContent);
}"""
UNDRAWN = """(section) => [...section.querySelectorAll('.plot, [data-live]')].filter(
    (each) => !each.childElementCount).length"""

# Whether each figure has a picture or a table, in light colours and within the page's width.
ON_PAPER = """Object.fromEntries([...document.querySelectorAll('section > figure')].map((one) => {
    const marks = one.querySelectorAll('svg path, .lane i, .chips li, .strip i, .cause, .cell, td');
    const fits = [...one.querySelectorAll('svg, .grid')].every((each) => each.clientWidth <= 680);
    return [one.id, marks.length > 3 && fits && !one.querySelector('.dark')];
}))"""


@pytest.fixture
def file(lesson_file):
    return lesson_file


def test_it_is_small_enough_and_its_first_figure_comes_first(file):
    html = file.read_bytes()
    assert len(html) <= 24_000_000
    assert html.index(b'<script>sifStartCharts("') < 2_500_000  # 2 s at 10 Mbit/s


def test_it_opens_on_one_picture_in_which_both_changes_matter(file, new_page):
    page = new_page(file.as_uri())
    picture = page.locator("#start .pairs")
    expect(picture).to_be_in_viewport(ratio=0.99)
    assert not re.search(r"c₀|1e-3", page.locator("#start").inner_text())
    expect(page.locator("#start").get_by_role("slider")).to_have_count(0)
    weigh, remove = picture.get_by_role("switch").all()
    means = picture.locator(".mean strong")
    expect(means).to_have_text(["0.90", "0.90", "0.39", "−0.19"])
    remove.uncheck()
    expect(means).to_have_text(["0.90", "0.90", "0.85", "0.71"])
    expect(picture.locator(".gap")).to_have_text(["gap: 0.00", "gap: 0.14"])
    remove.check()
    weigh.uncheck()
    expect(means).to_have_text(["0.90", "0.90", "−0.11", "−0.08"])


def test_without_weights_few_sentences_get_the_librarys_cosines(file, new_page):
    sentences = ["I know you", "It is good", "We had a dog"]
    page = new_page(f"{file.as_uri()}#text={'%0A'.join(sentences)}")
    page.locator("#start").get_by_role("switch").first.uncheck()
    rows = page.locator("#start [data-live]").evaluate("figure => figure.sifRows()")
    expected = SIF(weighting="none").fit(sentences).similarity(sentences)[[0, 0, 1], [1, 2, 2]]
    assert [row[3] for row in rows[1:]] == pytest.approx(expected, abs=1e-4)


def numbers_of(page, step, **knobs):
    figure = page.locator(f"#{step} [data-live]")
    for name, value in knobs.items():
        figure.locator(f".knob.{name} input").fill(str(value))
    return figure.evaluate("figure => figure.sifRows()")[1:]


def test_the_figures_of_the_model_give_pythons_numbers(file, new_page):
    page, world = new_page(file.as_uri()), toy.toy_world()
    sea = toy.direction(np.array([toy.angle_of("sea")]))
    for alpha, beta in ((0.8, 0.35), (0.05, 0)):
        rows = numbers_of(page, "smoothing", alpha=alpha, beta=beta)
        expected = generative.emission(world, sea, alpha, beta).probabilities[0]
        assert [sum(row[1:]) for row in rows] == pytest.approx(expected, rel=1e-4)
        expect(page.locator("#smoothing figure")).to_contain_text(f"{expected[-5:].sum():.0%} of")
    assert expected[-5:].sum() < 0.06  # the exercise's answer
    for word, p, _, _, weight in numbers_of(page, "taylor", alpha=0.2):
        assert weight == pytest.approx(4e-4 / (4e-4 + p))
        assert weight == pytest.approx(SIF(a=4e-4).fit(["a"]).words(word).weight.item(), rel=1e-4)


@pytest.mark.parametrize(
    ("step", "knobs", "verdict"),
    [
        ("common", {"beta": 0.4}, "So u is c₀"),
        ("common", {"beta": 0.35}, "So u is the topic direction"),
        ("fails", {"shared": 0}, "u is exactly c₀"),
        ("fails", {"shared": 0.8}, "u leans {:.0f}° away"),
    ],
)
def test_the_energy_peaks_at_numpys_singular_vector(file, new_page, step, knobs, verdict):
    page = new_page(file.as_uri())
    degrees, energies = np.array(numbers_of(page, step, **knobs)).T
    beta, topics = knobs.get("beta", 0.5), knobs.get("shared", 0) + np.linspace(-1, 1, 11)
    v = np.c_[(1 - beta) * topics, np.full(11, beta)]
    along = v @ [np.sin(np.radians(degrees)), np.cos(np.radians(degrees))]
    assert energies == pytest.approx((along**2).mean(axis=0))
    apart = np.degrees(np.arccos(abs(np.linalg.svd(v).Vh[0, 1])))
    assert abs(degrees[energies.argmax()]) == pytest.approx(apart, abs=0.5)
    expect(page.locator(f"#{step} figure")).to_contain_text(verdict.format(apart))


def test_all_words_that_point_at_a_figure_light_a_part_of_it(file, new_page):
    page = new_page(file.as_uri())
    links = page.locator("main a[href^='#part-']:visible").all()
    assert len(links) > 40
    for figure in page.locator("main figure:has(.plot)").all():
        figure.evaluate("figure => figure.scrollIntoView()")
        figure.locator(".main-svg").first.wait_for()
    for link in links:
        assert lights_a_part(link), link.inner_text()


def test_a_figure_shows_the_a_that_was_left_in_an_earlier_one(file, new_page):
    page = new_page(file.as_uri())
    page.locator("#average").get_by_role("slider").press("End")
    cone = page.locator("#left .cone").first
    cone.scroll_into_view_if_needed()
    expect(cone).to_contain_text("The weights use a = 1.")
    cone.get_by_role("button", name="Back to 1e-3").click()
    expect(cone).to_contain_text("The weights use a = 1e-3.")


def test_a_chosen_pair_outlasts_a_reload_and_is_in_the_copied_link(file, new_page):
    page = new_page(f"{file.as_uri()}#along", permissions=["clipboard-read"])
    page.locator("#along").get_by_role("combobox", name="First sentence").select_option("2")
    page.locator("#along").get_by_role("combobox", name="Second sentence").select_option("7")
    page.reload()
    box = page.locator(".masthead").get_by_role("button", name="Copy link").bounding_box()
    page.mouse.click(box["x"] + 9, box["y"] + 9)  # A locator's click would scroll the page.
    link = page.evaluate("navigator.clipboard.readText()")
    assert link.endswith("#cone=2%2C7&at=along")
    for each in (page, new_page(link)):
        expect(each.locator("#along .named")).to_contain_text(["2. ", "7. "])
        expect(each.locator("#along .cone")).to_be_in_viewport()


def test_printed_when_freshly_opened_it_has_all_its_figures(file, new_page):
    page = new_page(file.as_uri(), color_scheme="dark")
    page.evaluate(f"addEventListener('beforeprint', () => (window.onPaper = {ON_PAPER}))")
    assert page.pdf().startswith(b"%PDF")
    drawn = page.evaluate("window.onPaper")
    assert len(drawn) == sum(len(read_step(code, "en").figures) for code in STEPS)
    assert all(drawn.values()), drawn


def test_it_runs_on_the_readers_sentences(file, new_page):
    page = new_page(file.as_uri(), offline=True)
    page.locator("html[data-words=all]").wait_for()
    sentences = ["Owls hunt by night", "A harpsichord is playing", "The falcon caught a mouse"]
    page.get_by_role("button", name="Type your own sentences").click()
    page.locator("main textarea").fill("\n".join(sentences))
    expected = SIF().fit(sentences).similarity(sentences)
    eventually(lambda: heatmap(page.locator("main")), pytest.approx(expected, abs=1e-4))
    page.locator("#tokens figure").scroll_into_view_if_needed()
    expect(page.locator("#tokens").get_by_role("textbox")).to_have_value(sentences[0])


def test_each_knob_picks_the_picture_that_python_made_for_it(file, new_page):
    page = new_page(f"{file.as_uri()}#lab")
    lab = page.locator("#lab figure")
    lab.locator(".main-svg").first.wait_for()
    expect(lab).to_contain_text("the average scores 0.190", use_inner_text=True)
    lab.get_by_role("slider", name="β").press("Home")
    expect(lab).to_contain_text("SIF loses to: W", use_inner_text=True)
    lab.get_by_role("slider", name="α").press("Home")
    expect(lab.locator("output")).to_have_text(["0.2", "0"])
    expect(lab).to_contain_text("the average scores 0.544", use_inner_text=True)
    drawn = lab.locator(".plot").evaluate("plot => plot.data[0].y[0]")
    assert drawn == pytest.approx(0.544, abs=5e-4)
    page.get_by_role("checkbox", name="many synonyms").check()
    expect(page.locator("#estimate")).to_contain_text("° from the average", use_inner_text=True)


def test_the_language_switch_keeps_the_place_and_the_link_remembers_it(file, new_page):
    page = new_page(file.as_uri())
    page.get_by_role("button", name="Contents").click()
    page.locator("#menu").get_by_role("link", name="the most energy").click()
    page.get_by_role("radiogroup").get_by_text("中文").click()
    assert page.url.endswith("?lang=zh#common")
    for each in (page, new_page(page.url)):
        expect(each.get_by_role("heading", name="能量最大的方向")).to_be_in_viewport()
        each.locator("#common figure").scroll_into_view_if_needed()
        expect(each.locator("#common figure")).to_contain_text("u 就是 c₀")
        each.locator("#estimate figure").scroll_into_view_if_needed()
        expect(each.locator("#estimate .xtitle")).to_contain_text("所指向的词")
    page.go_back()
    page.wait_for_url("**?lang=zh")
    expect(page.get_by_role("radio", name="中文")).to_be_checked()


def test_without_javascript_the_text_formulas_answers_and_languages_work(file, new_page):
    page = new_page(file.as_uri(), java_script_enabled=False)
    step = page.locator("#taylor")
    displayed = sum(block.text.count("$$") for block in read_step("taylor", "en").blocks) // 2
    step.locator(".more > summary").click()
    assert step.locator("math[display=block]:visible").count() == displayed
    assert "we trust it" not in step.inner_text()
    step.locator(".answer > summary").click()
    assert "we trust it" in step.inner_text()
    page.get_by_role("radiogroup").get_by_text("中文").click()
    assert "这正是 SIF 的权重" in step.inner_text()
    assert "we trust it" not in step.inner_text()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("width", "height"), [(320, 640), (1366, 768), (1920, 1080)])
def test_every_figure_is_drawn_and_nothing_is_clipped(file, new_page, language, width, height):
    page = new_page(f"{file.as_uri()}?lang={language}", viewport={"width": width, "height": height})
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    for code in STEPS:
        section = page.locator(f"section#{code}")
        for figure in section.locator("> figure").all():
            figure.evaluate("figure => figure.scrollIntoView()")
            eventually(lambda figure=figure: figure.evaluate(UNDRAWN), 0)
        eventually(lambda section=section: section.evaluate(CLIPPED), [])
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    expect(page.get_by_role("radiogroup")).to_be_in_viewport(ratio=1)
    lines = "all => Math.max(...all.map((each) => each.getClientRects().length))"
    assert page.locator("#weights .working bdi").evaluate_all(lines) == 1


@pytest.mark.usefixtures("has_firefox")
def test_in_firefox_it_draws_and_asks_for_nothing(file):
    with firefox() as tab:
        tab.goto(f"{file.as_uri()}?lang=zh", 390, 844)
        drawn = tab.until("document.querySelector('main [data-chart=heatmap-after]').cosines")
        assert np.diagonal(drawn) == pytest.approx(np.ones(12))
        tab.until("(document.querySelector('#tangent figure').scrollIntoView(), true)")
        assert "罕见词" in tab.until("document.querySelector('#tangent .legendtext').textContent")
        assert tab.until(f"({CLIPPED})(document.querySelector('main'))") == []
        assert tab.until("performance.getEntriesByType('resource')") == []
