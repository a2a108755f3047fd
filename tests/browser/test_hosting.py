"""Downloads, the memory budget and frames, on a real server."""

import itertools
import shutil
import time

import numpy as np
from playwright.sync_api import expect

from sif_core import load_vectors
from tests.store.mock_hub import glove_zip, mock_hub, rows_as_text
from tools.driving import APP, a_slider, go_to, serving, settle

EXPANDER_HAS_OPENED = """[...document.querySelectorAll('[data-testid=stExpander] details[open]')]
    .some((each) => !each.style.height && !each.getAnimations({subtree: true}).length)"""


def test_a_download_goes_on_while_controls_move_and_pages_change(new_page):
    builtin = load_vectors(limit=3000)
    content = glove_zip(builtin.words, builtin.matrix[:, :50])
    with mock_hub(content, pause_at=len(content) // 2) as hub, serving() as server:
        page = new_page(f"{server.url}/benchmarks?data=illustrative")
        page.get_by_text("These are teaching vectors").click()
        page.wait_for_function(EXPANDER_HAS_OPENED)  # Until then the button moves.
        page.get_by_role("button", name="Get the paper's GloVe").click()
        expect(page.get_by_text("Downloading GloVe 840B")).to_be_visible(timeout=120_000)
        a_slider(page).press("ArrowRight")
        page.wait_for_url("**a=0.002*")
        go_to(page, "Weights")
        tray = page.locator(".st-key-jobs")
        expect(tray.get_by_text("Downloading GloVe 840B")).to_be_in_viewport(timeout=120_000)
        page.get_by_text("Remove the common direction").click(force=True)
        hub.go.set()
        page.wait_for_url("**vectors=glove-840b*", timeout=120_000)
        expect(page.get_by_text("GloVe 840B vectors")).to_be_visible(timeout=120_000)
        expect(tray).to_be_hidden(timeout=120_000)
        assert "/weights" in page.url and "a=0.002" in page.url
    assert len(load_vectors("glove-840b")) == 3000


def send(page, path):
    page.locator("input[type=file]").first.set_input_files(path)


def test_a_full_server_refuses_one_upload_and_frees_memory_when_idle(browser, new_page, tmp_path):
    path = tmp_path / "mine.vec"  # 3 MB as text, and 6 MB as numbers
    words = load_vectors(limit=1500).words
    path.write_bytes(rows_as_text(words, np.random.default_rng(0).integers(1, 9, (1500, 1000))))
    command = [*APP, "--server.disconnectedSessionTTL", "15"]  # a reconnection must not expire it
    with serving(command, {"SIF_MEMORY_MB": "20"}) as server, browser.new_context() as leaver:
        first = leaver.new_page()
        first.goto(f"{server.url}/your_data?view=vectors")
        first.set_default_timeout(120_000)
        send(first, path)
        first.wait_for_url("**vectors=upload*")
        second = new_page(f"{server.url}/your_data?view=vectors")
        send(second, path)
        expect(second.get_by_text("free just now")).to_be_visible(timeout=120_000)
        go_to(first, "Weights")
        expect(first.get_by_text("mine.vec vectors")).to_be_visible(timeout=120_000)
        first.close()
        deadline = time.monotonic() + 180
        for attempt in itertools.count():  # until the server has let the first visitor go
            settle(second)
            send(second, shutil.copy(path, tmp_path / f"try{attempt}.vec"))
            refused = second.get_by_text(f"try{attempt}.vec needs at least")
            accepted = second.get_by_text("1,500 word vectors")
            refused.or_(accepted).first.wait_for(timeout=120_000)
            if accepted.count() or time.monotonic() > deadline:
                break
        second.wait_for_url("**vectors=upload*")


def test_uploads_work_inside_another_sites_frame_with_the_documented_flags(new_page, tmp_path):
    flags = ["--server.xsrfCookieSameSite", "none", "--server.xsrfCookiePartitioned", "true"]
    (tmp_path / "mine.txt").write_text("A dog barks.\nA cat sleeps.\nPrices fell.\n")
    with serving([*APP, *flags]) as server:
        frame = f'<iframe src="{server.url}/your_data" width="1300" height="700"></iframe>'
        (tmp_path / "site.html").write_text(frame)
        app = new_page((tmp_path / "site.html").as_uri()).frame_locator("iframe")
        send(app, tmp_path / "mine.txt")
        expect(app.get_by_text("3 sentences").first).to_be_visible(timeout=120_000)
