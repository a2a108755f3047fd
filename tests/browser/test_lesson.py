"""The lesson in the app, as a lecturer would take it."""

from itertools import count

from playwright.sync_api import expect

from sif_ui.lesson.text import STEPS, read_step
from tools.driving import go_to, settle


def test_every_step_is_reached_by_next_and_its_formulas_are_drawn(server, new_page):
    page = new_page(f"{server.url}/how_it_works")
    for step in (read_step(code, "en") for code in STEPS):
        page.get_by_role("heading", name=f"{step.number}. {step.title}").wait_for()
        settle(page)
        displayed = sum(b.text.count("$$") for b in step.blocks if b.kind == "text") // 2
        expect(page.locator(".katex-display")).to_have_count(displayed)
        expect(page.locator(".katex-error")).to_have_count(0)
        if step.code != STEPS[-1]:
            page.get_by_role("button", name="Next", exact=True).click()
    expect(page.get_by_role("button", name="Next", exact=True)).to_be_disabled()


def test_the_button_at_the_foot_of_a_step_opens_the_next_one_at_its_top(server, new_page):
    page = new_page(f"{server.url}/how_it_works?step=taylor")
    page.get_by_role("button", name="Next: ").click()
    title = page.get_by_role("heading", name=read_step("common", "en").title)
    title.wait_for()
    settle(page)
    expect(title).to_be_in_viewport()


def test_a_typed_sentence_and_the_language_stay_through_steps_and_a_reload(server, new_page):
    page = new_page(f"{server.url}/how_it_works?step=tokens")
    box = page.locator(".st-key-live-tokens").get_by_role("textbox")
    box.fill("Owls hunt by night")
    page.wait_for_url(lambda url: "Owls" in url)
    page.get_by_text("中文").click()
    page.get_by_role("button", name="下一步", exact=True).click()
    page.wait_for_url(lambda url: "step=frequencies" in url and "lang=zh" in url)
    page.reload()
    page.get_by_role("heading", name=read_step("frequencies", "zh").title).wait_for()
    box = page.locator(".st-key-live-frequencies").get_by_role("textbox")
    assert box.input_value() == "Owls hunt by night"


def test_a_link_in_the_text_stays_in_the_tab_with_its_upload_and_language(server, new_page):
    page = new_page(f"{server.url}/your_data")
    lines = "\n".join(f"The owl caught {n} mice." for n in range(12)).encode()
    file = {"name": "owls.txt", "mimeType": "text/plain", "buffer": lines}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_text("Read 12 sentences").wait_for()
    go_to(page, "How it works")
    page.get_by_text("中文").click()
    page.wait_for_url("**lang=zh*")
    page.locator(".sif[lang=zh] [data-chart=heatmap-after]").wait_for()  # It asks for its words.
    settle(page)
    page.get_by_role("link", name="术语表").click()
    page.get_by_role("heading", name=read_step("glossary", "zh").title).wait_for()
    settle(page)
    page.locator(".st-key-lesson-zh a[href*='step=along']").last.click()
    title = page.get_by_role("heading", name=read_step("along", "zh").title)
    expect(title).to_be_in_viewport(timeout=30_000)
    expect(page.locator(".st-key-provenance")).to_contain_text("owls.txt")
    assert page.context.pages == [page]
    page.go_back()
    page.get_by_role("heading", name=read_step("glossary", "zh").title).wait_for()


def test_the_lessons_download_is_the_lesson(server, new_page):
    page = new_page(f"{server.url}/how_it_works?step=taylor&sentences=negation")
    with page.expect_download(timeout=180_000) as download:
        page.get_by_role("button", name="Download as a page").click()
    html = download.value.path().read_text(encoding="utf-8")
    assert all(f'<section id="{code}">' in html for code in STEPS)
    assert "The film was not bad." in html


def test_the_walk_is_played_and_stepped_through_by_keyboard(server, new_page):
    page = new_page(f"{server.url}/how_it_works?step=walk")
    step, presses = "document.querySelector('.js-plotly-plot').layout.sliders[0].active", count()
    slider = page.locator(".slider-group")
    slider.wait_for()
    while not slider.evaluate("slider => slider === document.activeElement"):
        assert next(presses) < 200, "Tab never reaches the slider"
        page.keyboard.press("Tab")
    for key, expected in (("ArrowLeft", 28), ("Home", 0), ("ArrowRight", 1), ("End", 29)):
        slider.press(key)
        page.wait_for_function(f"{step} === {expected}", timeout=5000)
    page.locator(".updatemenu-button").press("Enter")
    page.wait_for_function(f"{step} === 2")
