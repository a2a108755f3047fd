"""An impatient visitor makes random moves, in several tabs, and never waits for the page."""

import json
import os
import random
from collections import Counter
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import Error, expect
from playwright.sync_api import TimeoutError as Absent

from sif_core import SIF
from sif_core.base.wording import scientific
from sif_core.store.examples import EXAMPLES, example
from sif_ui.state.params import unpack
from tools.driving import a_slider, go_to, serving, settle

ROUNDS, MOVES = 4, 75
SEED = int(os.environ.get("SIF_TEST_SEED", "0"))
REVIEWS = example("reviews").sentences
FILES = {f"file{n}.txt": REVIEWS[40 * n : 40 * n + 20 + n] for n in range(3)}
ENGLISH = [label for code, label in EXAMPLES.items() if code in ("topics", "captions", "reviews")]
MAIN, SIDEBAR = "[data-testid=stMain]", "[data-testid=stSidebar]"
WATCH = """new MutationObserver(() => {
    const shown = document.querySelector('[data-testid=stException]');
    if (shown) console.error('Exception shown: ' + shown.textContent);
}).observe(document, {childList: true, subtree: true})"""
PLACE = """([selector, text, fraction]) => {
    const found = [...document.querySelectorAll(selector)].filter(
        (each) => each.checkVisibility() && each.textContent.includes(text));
    const control = found[Math.floor(fraction * found.length)];
    control?.scrollIntoView({block: 'nearest'});
    const box = control?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""
HOW_OFTEN = dict.fromkeys(("view", "slider", "type"), 4) | {"reload": 0.5, "download": 1, "back": 1}
HOW_OFTEN |= dict.fromkeys(("tab", "switch", "menu", "upload", "edit"), 2)
HOW_OFTEN |= {"duplicate": 0.4, "remove": 1}


class Impatient:
    """Each move finds its control by kind, so it follows the pages as they change."""

    def __init__(self, page, log):
        self.page, self.log, self.chance = page, log, random.Random(SEED)
        self.typed, self.duplicates, self.moves = [], [], []

    def click(self, selector, text=""):
        place = self.page.evaluate(PLACE, [selector, text, self.chance.random()])
        self.page.mouse.click(*place or absent())

    def present(self, selector):
        found = self.page.locator(selector).first
        return found if found.count() else absent()

    def reach(self, title, selector):
        """A control of another page, as soon as it appears."""
        if not self.page.locator(selector).count():
            self.click("[data-testid=stTopNavLink]", title)
        return self.page.locator(selector).first

    def tab(self):
        self.click("[data-testid=stTopNavLink]")

    def view(self):
        self.click("[data-testid=stButtonGroup] button:enabled")

    def slider(self):
        key = self.chance.choice(["ArrowLeft", "ArrowRight"])
        self.present(".st-key-param-a input:enabled").press(key)

    def switch(self):
        self.click(f"{SIDEBAR} [data-testid=stCheckbox] label", "Remove")

    def menu(self):
        name, options = self.chance.choice(
            [("sentences", ENGLISH), ("weighting", ["SIF", "SIF", "TF-IDF", "No weights"])]
        )
        self.click(f".st-key-param-{name} input:enabled")
        self.page.get_by_role("option", name=self.chance.choice(options), exact=True).first.click()

    def upload(self):
        name = self.chance.choice(list(FILES))
        file = {"name": name, "mimeType": "text/plain", "buffer": "\n".join(FILES[name]).encode()}
        if "/your_data" in self.page.url and "view=" in self.page.url:
            self.click(f"{MAIN} [data-testid=stButtonGroup] button", "Load a file")
        self.reach("Your data", "input[type=file]").set_input_files(file)

    def edit(self):
        text = "\n".join(self.chance.sample(REVIEWS, 12))
        self.typed.append(text.splitlines())
        self.reach("Compare", ".st-key-compare-tools [data-testid=stPopoverButton]").click(
            force=True
        )
        self.page.locator(".st-key-editor textarea").first.fill(text)

    def type(self):
        word = self.chance.choice(["dog", "the coffee", "zorblax", ""])
        self.present(f"{MAIN} [data-testid=stTextInput] input:enabled").fill(word)

    def download(self):
        self.click("[data-testid=stDownloadButton] button:enabled")
        # Streamlit drops a download if a later move replaces its button before the request arrives.
        self.page.wait_for_function("window.sifTab.downloads === 0", timeout=120_000)

    def remove(self):
        self.reach("Your data", "[class*=st-key-remove-] button").click(force=True, timeout=1000)

    def duplicate(self):
        """As the browser's Duplicate does: a tab of its own, with a copy of this one's storage."""
        address, storage = self.page.evaluate("[location.href, {...sessionStorage}]")
        twin = self.page.context.new_page()
        twin.add_init_script(
            f"sessionStorage.length || Object.assign(sessionStorage, {json.dumps(storage)})"
        )
        twin.goto(address, wait_until="commit")
        self.duplicates.append(twin)

    def reload(self):
        self.page.reload(wait_until="commit")

    def back(self):
        if not self.page.evaluate("navigation.canGoBack && (history.back(), true)"):
            absent()

    def move(self):
        """Return the name of the move, or None if its control was not there."""
        (name,) = self.chance.choices(list(HOW_OFTEN), list(HOW_OFTEN.values()))
        try:
            self.page.locator(f"{SIDEBAR} .sif-copy").first.wait_for(
                timeout=120_000
            )  # after a reload
        except Absent:
            shown = self.page.locator("body").inner_text()[:600]
            pytest.fail(
                f"After {self.moves[-8:]}, {self.page.url} shows {shown!r}\n{self.log.read_text()}"
            )
        self.moves.append(name)
        try:
            getattr(self, name)()
        except Error as error:  # Back may lead to the page from before a reload.
            if not isinstance(error, Absent) and "because of a navigation" not in error.message:
                raise
            return None
        return name


def absent():
    raise Absent("There is no such control on this page.")


def at_rest(page):
    """Wait until the server has answered every move, and no file is being sent or read."""
    busy = ".sif-waiting, [data-testid=stFileChip], [data-testid=stProgress]"
    address = None
    while address != page.url:
        address = page.url
        settle(page)
        expect(page.locator(busy)).to_have_count(0, timeout=120_000)
        page.locator(".sif-copy").first.dispatch_event("click")  # It waits for a rerun of its own.
        expect(page.locator(busy)).to_have_count(0, timeout=120_000)
        settle(page)


def downloaded(page, button, name):
    with page.expect_download(lambda file: file.suggested_filename == name) as download:
        page.get_by_role("button", name=button).click()
    return download.value.path()


def work_of(page, typed):
    """Check that the link, the caption and the export agree. Return them, and the loaded files."""
    page.bring_to_front()
    page.set_default_timeout(120_000)
    page.keyboard.press("Escape")
    at_rest(page)
    go_to(page, "Your data")
    page.get_by_role("radio", name="Load a file").click()
    at_rest(page)
    files = page.locator(".sif-loaded bdi").all_text_contents()
    page.get_by_role("radio", name="Export results").click()
    page.wait_for_url("**view=export*")
    at_rest(page)
    link = dict(parse_qsl(urlsplit(page.url).query))
    assert "vectors" not in link  # No move chooses any.
    code, a = link.get("sentences", "topics"), float(link.get("a", 1e-3))
    chosen = page.locator(SIDEBAR).get_by_role("combobox", name="Sentences").input_value()
    if code.startswith("upload"):
        sentences = FILES[chosen.removeprefix("Yours: ")]
    elif code == "typed" and "text" in link:
        sentences = unpack(link["text"]).splitlines()
    elif code == "typed":  # They were typed over an upload, so the link leaves them out.
        sentences = [*pd.read_parquet(downloaded(page, "Parquet", "embeddings.parquet")).sentence]
        assert sentences in typed
    else:
        sentences = example(code).sentences
        assert chosen == EXAMPLES[code]
    weighting, removes = link.get("weighting", "sif"), link.get("remove") != "0"
    model = SIF(a=a, weighting=weighting, n_components=int(removes), c0_from="auto")

    caption = page.locator(".st-key-provenance").inner_text()
    assert (f"a = {scientific(a)}" in caption) == (weighting == "sif"), (caption, link)
    assert ("no removal" not in caption) == removes, (caption, link)
    assert f"these {len(sentences)} sentences" in caption, (caption, link)
    expect(a_slider(page)).to_have_attribute("aria-valuetext", scientific(a))
    exported = np.load(downloaded(page, "NumPy", "embeddings.npy"))
    assert exported == pytest.approx(model.fit_transform(sentences), abs=1e-5), link
    return link, files, sentences


def test_quick_random_moves_meet_no_exception_and_leave_the_page_consistent(new_page, tmp_path):
    with serving(env={"HF_HOME": str(tmp_path)}) as server:
        page, made, shown = new_page(server.url), Counter(), set()
        page.context.add_init_script(WATCH)
        page.evaluate(WATCH)
        page.context.on("console", lambda m: m.text.startswith("Exception") and shown.add(m.text))
        visitor, resting = Impatient(page, server.log), {}
        for round_ in range(1, ROUNDS + 1):
            visitor.page.bring_to_front()
            visitor.page.set_default_timeout(2000)
            for _ in range(20 * MOVES):
                made.update(filter(None, [visitor.move()]))
                if made.total() == round_ * MOVES:
                    break
            assert "Traceback" not in (log := server.log.read_text()), log
            assert not shown, log
            # The tabs that were left alone have what they had, before and after a reload.
            for other, work in resting.items():
                if visitor.chance.random() < 0.5:
                    other.reload()
                assert work_of(other, visitor.typed) == work
            # One of this round's tabs goes on, and another rests beside it.
            visitor.page.set_default_timeout(120_000)
            settle(visitor.page)
            visitor.duplicate()
            tabs = visitor.chance.sample([visitor.page, *visitor.duplicates], 2)
            works = [work_of(each, visitor.typed) for each in tabs]
            for other in {*resting, *visitor.duplicates} - {*tabs, page}:
                other.close()
            visitor.page, visitor.duplicates, resting = tabs[0], [], {tabs[1]: works[1]}
        assert made.total() == ROUNDS * MOVES
        assert {
            "tab",
            "upload",
            "edit",
            "download",
            "reload",
            "back",
            "duplicate",
            "remove",
        } <= made.keys()
