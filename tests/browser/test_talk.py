"""The lesson's file as slides, as a lecturer uses them."""

import pytest
from playwright.sync_api import expect

from sif_ui.lesson.text import LANGUAGES, read_talk
from tests.browser.drawn import eventually, lights_a_part
from tools.firefox import firefox

SLIDES = [slide.code for slide in read_talk("en")]
SIZES = [(1280, 720), (1920, 1080)]

# What is wrong with the slide that should be on screen. Sizes of text are for a height of 720.
FAULTS = """(id) => {
    const slide = document.getElementById(id);
    const frame = slide.getBoundingClientRect();
    if (Math.abs(frame.left) > 1) return ['another slide is on screen'];
    const faults = [];
    const shapes = slide.querySelectorAll('svg path, .lane i, .cause, .cell');
    if (shapes.length < 4) faults.push('its figure is not drawn');
    if (slide.querySelector('figure').offsetHeight < 0.6 * innerHeight) faults.push('too small');
    for (const box of [slide, document.documentElement]) {
        if (box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth) {
            faults.push('it scrolls');
        }
    }
    for (const line of slide.querySelectorAll('h2 > .only, .lines p')) {
        const size = parseFloat(getComputedStyle(line).fontSize);
        if (line.offsetHeight > 2 * size) faults.push(`two lines: ${line.textContent}`);
    }
    const texts = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    while (texts.nextNode()) {
        const {data, parentElement: parent} = texts.currentNode;
        range.selectNode(texts.currentNode);
        const box = range.getBoundingClientRect();
        if (!data.trim() || !box.width || !parent.checkVisibility()) continue;
        const isExponent = parent.matches('tspan[dy]');
        const size = parseFloat(getComputedStyle(parent).fontSize) * 720 / innerHeight;
        if (size < (parent.closest('.slide > figure') ? 16 : 24) && !isExponent) {
            faults.push(`${size} px: ${data}`);
        }
        if (box.left < 0 || box.top < 0 || box.right > frame.right || box.bottom > frame.bottom) {
            faults.push(`outside: ${data}`);
        }
    }
    return faults;
}"""


@pytest.fixture
def talk(lesson_file):
    return f"{lesson_file.as_uri()}?talk=1"


def is_on(page, number):
    page.wait_for_url(f"**#slide-{number}")
    expect(page.locator(f"#slide-{number}")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("width", "height"), SIZES)
def test_every_slide_fits_and_can_be_read(talk, new_page, language, width, height):
    page = new_page(f"{talk}&lang={language}", viewport={"width": width, "height": height})
    for code in SLIDES:
        eventually(lambda code=code: page.evaluate(FAULTS, code), [], seconds=10)
        for link in page.locator(f"#{code} a:visible").all():
            assert lights_a_part(link), link.inner_text()
        page.keyboard.press("ArrowRight")
    is_on(page, len(SLIDES))


@pytest.mark.usefixtures("has_firefox")
def test_in_firefox_too(talk):
    right, escape = "\ue014", "\ue00c"
    with firefox() as tab:
        for language in LANGUAGES:
            for size in SIZES:
                tab.goto(f"{talk}&lang={language}&{size[0]}", *size)
                for code in SLIDES:
                    eventually(lambda code=code: tab.until(f"({FAULTS})('{code}')"), [], seconds=10)
                    tab.press(right)
        tab.goto(f"{talk}#slide-2")
        slider = "document.querySelector('#slide-2 [type=range]')"
        tab.until(f"!{slider}.focus()")
        tab.press(right)
        assert tab.until(f"[{slider}.value, location.hash]") == ["13", "#slide-2"]
        tab.press(escape, right)
        assert tab.until("location.hash") == "#slide-3"


def test_keys_on_a_slider_or_in_a_box_are_theirs_but_a_clicker_always_moves_on(talk, new_page):
    page = new_page(f"{talk}#slide-2")
    slide = page.locator("#slide-2")
    for key in ("ArrowRight", "ArrowUp", "End"):
        slide.get_by_role("slider").press(key)
    slide.get_by_role("textbox").press_sequentially(" fn ")
    slide.get_by_role("textbox").press("ArrowLeft")
    expect(slide.locator("output")).to_have_text("a = 1")
    expect(slide.locator(".speaker")).to_be_hidden()
    is_on(page, 2)
    slide.get_by_role("slider").press("PageDown")
    is_on(page, 3)
    expect(page.locator("#slide-3 output")).to_have_text("a = 1e-3")  # as its claim assumes
    page.keyboard.press("Space")
    page.locator("#slide-4 .stage svg").press("ArrowRight")  # It turns the cone.
    is_on(page, 4)
    for key, number in (("PageUp", 3), ("End", len(SLIDES)), ("Home", 1), ("ArrowDown", 2)):
        page.keyboard.press(key)
        is_on(page, number)


def test_the_address_keeps_the_slide_and_the_notes_show_on_a_key(lesson_file, new_page):
    page = new_page(f"{lesson_file.as_uri()}#weights")
    page.get_by_role("button", name="Present").click()
    for _ in range(5):
        page.keyboard.press("ArrowRight")
    page.get_by_role("radiogroup").get_by_text("中文").click()
    page.reload()
    assert page.url.endswith("?talk=1&lang=zh#slide-6")
    is_on(page, 6)
    page.keyboard.press("n")
    expect(page.locator("#slide-6 .speaker")).to_contain_text("调高 α", use_inner_text=True)
    page.set_viewport_size({"width": 1024, "height": 768})
    is_on(page, 6)
    page.get_by_role("button", name="课文").click()
    assert page.url.endswith("?lang=zh#taylor")
    expect(page.locator("#taylor h2")).to_be_in_viewport()
    page.go_back()
    is_on(page, 6)
    page.go_back()
    expect(page.locator("main")).to_be_visible()
    assert page.url.endswith("?lang=zh#weights")


def test_a_swipe_moves_one_slide(talk, new_page):
    page = new_page(talk, has_touch=True, is_mobile=True, viewport={"width": 844, "height": 390})
    touch = page.context.new_cdp_session(page)
    for xs, number in ((range(700, 100, -50), 2), (range(100, 700, 50), 1)):
        for at, x in enumerate(xs):
            event = {
                "type": "touchMove" if at else "touchStart",
                "touchPoints": [{"x": x, "y": 20}],
            }
            touch.send("Input.dispatchTouchEvent", event)
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        is_on(page, number)


def test_the_audiences_sentences_outlast_a_move_and_a_reload(talk, new_page):
    page = new_page(f"{talk}#{SLIDES[-1]}", viewport={"width": 1280, "height": 720})
    page.get_by_role("button", name="Type your own").click()
    page.locator(".slide textarea").fill("The dog bit the man\nThe man bit the dog\nIt is good")
    cell = page.locator(".slide [data-chart=heatmap-after] .cell").nth(1)
    expect(cell).to_have_text("1")
    for key in ("PageUp", "PageDown"):
        page.keyboard.press(key)
    page.reload()
    cell.click()
    expect(page.get_by_text("Sentences 1 and 2, word by word").first).to_be_in_viewport(ratio=1)
