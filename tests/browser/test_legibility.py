"""Each page, as it opens: no text overlaps, is cut or is faint, and Tab reaches every control."""

from pathlib import Path

import pytest

from sif_ui.shell import PAGES
from tests.browser.drawn import eventually

CHECKS = Path(__file__).with_name("legibility.js").read_text(encoding="utf-8")
ADDRESSES = [*(name.replace("compare", "") for name in PAGES), "common_component?view=size"]


def opened(server, new_page, address, **options):
    page = new_page(f"{server.url}/{address}", **options)
    page.evaluate(CHECKS)
    return page


def faults(page, *checks):
    return [fault for check in checks for fault in page.evaluate(f"legibility.{check}()")]


@pytest.mark.parametrize("address", ADDRESSES)
def test_a_small_projector_in_the_light(server, new_page, address):
    page = opened(server, new_page, address, viewport={"width": 1024, "height": 768})
    eventually(lambda: faults(page, "overlaps", "cut", "faint"), [])
    for _ in range(100):
        page.keyboard.press("Tab")
    assert faults(page, "unreached") == []


@pytest.mark.parametrize("address", ADDRESSES)
def test_a_phone_in_the_dark(server, new_page, address):
    phone = {"viewport": {"width": 390, "height": 844}, "color_scheme": "dark"}
    page = opened(server, new_page, address, **phone)
    eventually(lambda: faults(page, "overlaps", "cut", "faint"), [])


def test_the_checks_find_what_they_look_for(server, new_page):
    page = opened(server, new_page, "weights")
    spoilt = """<p style="margin-bottom: -1.5em">upper</p><p>lower</p>
        <p style="color: #aaa">pale</p><button tabindex=-1>hid</button>
        <p style="width: 2em; overflow: hidden; white-space: nowrap">sesquipedalian</p>"""
    page.locator("h1").evaluate("(h1, html) => h1.insertAdjacentHTML('afterend', html)", spoilt)
    assert "“upper” overlaps “lower”" in faults(page, "overlaps")
    assert faults(page, "cut", "faint") == ["sesquipedalian", "“pale”: 2.3"]
    for _ in range(100):
        page.keyboard.press("Tab")
    assert faults(page, "unreached") == ["hid"]


def test_a_table_is_sorted_by_the_keyboard(server, new_page):
    page = new_page(f"{server.url}/weights?query=dog+zorblax+the+giraffe")
    words = page.locator(".sif-table td:first-child").all_text_contents
    for heading, expected in (
        ("Weight", "giraffe dog the zorblax"),
        ("Weight", "the dog giraffe zorblax"),
        ("Word", "dog giraffe the zorblax"),
    ):
        page.locator("th button", has_text=heading).press("Enter")
        assert words() == expected.split()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_coloured_labels_of_a_figure_are_not_faint(server, new_page, scheme):
    page = opened(server, new_page, "how_it_works?step=common", color_scheme=scheme)
    page.locator(".sif svg text[stroke]").first.wait_for()
    eventually(lambda: faults(page, "faint"), [])
