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
        displayed = sum(b.text.count("$$") for b in step.blocks) // 2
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
    page.get_by_role("button", name="Next", exact=True).click()  # before the pause in typing ends
    page.wait_for_url(lambda url: "Owls" in url and "step=frequencies" in url)
    expect(page.get_by_role("combobox", name="Sentence", exact=True)).to_have_value(
        "Your sentence: Owls hunt by night"
    )
    page.get_by_text("中文").click()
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
    page.locator(".sif[lang=zh] .lane").first.wait_for()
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


def test_the_lessons_download_is_the_lesson_in_the_language_on_screen(server, new_page, tmp_path):
    page = new_page(f"{server.url}/how_it_works?step=taylor&sentences=negation&lang=zh")
    with page.expect_download(timeout=180_000) as download:
        page.get_by_role("button", name="Download as a page").click()
    html = download.value.path().read_text(encoding="utf-8")
    assert all(f'<section id="{code}">' in html for code in STEPS)
    assert "The film was not bad." in html
    download.value.save_as(tmp_path / "lesson.html")
    file = new_page((tmp_path / "lesson.html").as_uri())
    expect(file.get_by_role("heading", name=read_step("start", "zh").title)).to_be_in_viewport()
    expect(file.get_by_role("radio", name="中文")).to_be_checked()


def test_a_pair_chosen_in_the_cone_outlasts_a_reload(server, new_page):
    page = new_page(f"{server.url}/how_it_works?step=along")
    page.get_by_role("combobox", name="First sentence").select_option("2")
    page.get_by_role("combobox", name="Second sentence").select_option("7")
    page.wait_for_url("**cone=2%2C7")
    page.reload()
    expect(page.locator(".named")).to_contain_text(["2. ", "7. "])
    page.get_by_role("button", name="Next", exact=True).click()
    expect(page.locator(".st-key-live-opening .cone")).to_contain_text("Words nearest c₀")


def test_a_cone_offers_the_a_that_its_text_assumes(server, new_page):
    page = new_page(f"{server.url}/how_it_works?step=along&a=1e-06")
    expect(page.locator(".cone")).to_contain_text("The weights use a = 1e-6")
    page.get_by_role("button", name="Back to 1e-3").click()
    page.wait_for_url("**/how_it_works?step=along")
    expect(page.locator(".cone")).to_contain_text("Words nearest c₀: both, my, you")


def test_a_figures_own_slider_moves_it_at_once_and_reaches_the_link(server, new_page):
    page = new_page(f"{server.url}/how_it_works?step=taylor&alpha=0.2")
    expect(page.locator(".causes")).to_contain_text("a = 4e-4")
    page.get_by_role("slider", name="by chance").press("ArrowLeft")
    page.wait_for_url("**alpha=0.15")
    expect(page.locator(".causes")).to_contain_text("a = 5.67e-4")


def test_pointing_at_words_lights_a_part_of_the_figure(server, new_page):
    page = new_page(f"{server.url}/how_it_works?step=taylor")
    page.get_by_role("link", name="Chance", exact=True).click()
    expect(page.locator("[data-part=topic]").first).to_have_css("opacity", "0.15")
    expect(page.locator("[data-part=chance]").first).to_have_css("opacity", "1")
    assert page.url.endswith("step=taylor") and page.context.pages == [page]


def test_one_click_on_the_first_screen_opens_the_talk(server, new_page):
    page = new_page(server.url)
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Present").click()
    talk = opened.value
    expect(talk.locator("#slide-1 .lane").first).to_be_in_viewport(timeout=120_000)
    talk.keyboard.press("ArrowRight")
    talk.wait_for_url("**#slide-2")
    page.reload()  # Reruns must not end the serving of the file.
    settle(page)
    talk.reload()
    expect(talk.locator("#slide-2 .curve")).to_be_in_viewport(timeout=60_000)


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
