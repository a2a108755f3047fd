"""The lesson from its first step to its last, as a lecturer would take it."""

from itertools import count

from playwright.sync_api import expect

from sif_ui.features.how_it_works.chapters import STEPS
from tools.driving import settle


def arrive(page, number, step):
    page.get_by_role("heading", name=f"{number}. {step.title[:8]}").wait_for()
    settle(page)
    page.locator(".katex").first.wait_for()
    expect(page.locator(".katex-error")).to_have_count(0)


def test_the_whole_lesson_can_be_walked(server, new_page):
    page = new_page(f"{server.url}/how_it_works")
    for number, (code, step) in enumerate(STEPS.items(), 1):
        arrive(page, number, step)
        if number > 1:
            page.wait_for_url(lambda url, code=code: f"step={code}" in url)
        if step.closer:
            page.get_by_text("A closer look").click()
            arrive(page, number, step.closer)
        if number < len(STEPS):
            page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("button", name="Next")).to_be_disabled()
    page.get_by_test_id("stMain").get_by_role("link", name="Does SIF still matter?").click()
    page.wait_for_url(lambda url: "/today" in url)


def test_undo_brings_back_a_typed_sentence(server, new_page):
    page = new_page(f"{server.url}/how_it_works?step=average")
    box = page.get_by_role("textbox", name="Your own sentence")
    box.fill("Owls hunt by night")
    box.press("Enter")
    page.wait_for_url(lambda url: "Owls" in url)
    settle(page)
    page.get_by_role("button", name="Set it up").click()
    expect(box).to_have_value("It is not that it is a volcano.", timeout=60_000)
    settle(page)
    page.get_by_role("button", name="Undo").click()
    expect(box).to_have_value("Owls hunt by night", timeout=60_000)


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
