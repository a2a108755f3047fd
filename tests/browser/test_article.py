"""The lesson as one file, as a student uses it."""

import subprocess
import sys

import numpy as np
import pytest
from playwright.sync_api import expect

from sif_core import SIF
from sif_ui.lesson.text import LANGUAGES, STEPS, read_step
from tests.browser.drawn import eventually, heatmap
from tests.conftest import ROOT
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


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    path = tmp_path_factory.mktemp("site") / "index.html"
    command = [sys.executable, "-X", "importtime", "-m", "sif_ui", "page", "--lesson", "--out"]
    imported = subprocess.run([*command, path], cwd=ROOT, check=True, capture_output=True).stderr
    assert b"latex2mathml" in imported
    assert b"streamlit" not in imported
    return path


def test_it_is_small_enough_and_its_first_figure_comes_first(file):
    html = file.read_bytes()
    assert len(html) <= 24_000_000
    assert html.index(b'<script>sifStartCharts("') < 2_500_000  # 2 s at 10 Mbit/s


def test_it_opens_on_the_board_and_runs_on_the_readers_sentences(file, new_page):
    page = new_page(file.as_uri(), offline=True)
    expect(page.locator("[data-chart=heatmap-after]")).to_be_in_viewport()
    page.locator("html[data-words=all]").wait_for()
    sentences = ["Owls hunt by night", "A harpsichord is playing", "The falcon caught a mouse"]
    page.get_by_role("button", name="Type your own sentences").click()
    page.locator("textarea").fill("\n".join(sentences))
    expected = SIF().fit(sentences).similarity(sentences)
    eventually(lambda: heatmap(page), pytest.approx(expected, abs=1e-4))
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
    page.locator("#menu").get_by_role("link", name="Why u estimates").click()
    page.get_by_role("radiogroup").get_by_text("中文").click()
    assert page.url.endswith("?lang=zh#common")
    for each in (page, new_page(page.url)):
        expect(each.get_by_role("heading", name="为什么 u 能估计")).to_be_in_viewport()
        each.locator("#common figure").scroll_into_view_if_needed()
        expect(each.locator("#common .xtitle")).to_contain_text("主题方向")
        expect(each.locator("#common .remarks:visible")).to_contain_text("是公共方向")


def test_without_javascript_the_text_formulas_answers_and_languages_work(file, new_page):
    page = new_page(file.as_uri(), java_script_enabled=False)
    step = page.locator("#taylor")
    displayed = sum(block.text.count("$$") for block in read_step("taylor", "en").blocks) // 2
    assert step.locator("math[display=block]:visible").count() == displayed
    assert "we trust it" not in step.inner_text()
    step.locator("summary").click()
    assert "we trust it" in step.inner_text()
    page.get_by_role("radiogroup").get_by_text("中文").click()
    assert "这正是 SIF 的权重" in step.inner_text()
    assert "we trust it" not in step.inner_text()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("width", "height"), [(390, 844), (1366, 768), (1920, 1080)])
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


@pytest.mark.usefixtures("has_firefox")
def test_in_firefox_it_draws_and_asks_for_nothing(file):
    with firefox() as tab:
        tab.goto(f"{file.as_uri()}?lang=zh", 390, 844)
        drawn = tab.until("document.querySelector('[data-chart=heatmap-after]').cosines")
        assert np.diagonal(drawn) == pytest.approx(np.ones(12))
        tab.until("(document.querySelector('#taylor figure').scrollIntoView(), true)")
        assert "罕见词" in tab.until("document.querySelector('#taylor .legendtext').textContent")
        assert tab.until(f"({CLIPPED})(document.querySelector('main'))") == []
        assert tab.until("performance.getEntriesByType('resource')") == []
