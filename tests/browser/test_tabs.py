"""A visitor's work belongs to their browser tab, and quick moves lose none of it."""

from urllib.parse import parse_qs, urlsplit

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from sif_core import SIF
from sif_core.store.examples import example
from sif_ui.state.served import SECONDS
from tests.browser.drawn import Relay, eventually, key
from tools.driving import APP, a_slider, go_to, serving, settle

SECRET = "A secret dog barks.\nA secret cat sleeps.\nSecret prices fell.\n"


def send(page, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("input[type=file]").first.set_input_files(file)


def uploaded(new_page, url, text=SECRET, **options):
    page = new_page(f"{url}/your_data", **options)
    send(page, "mine.txt", text)
    page.wait_for_url("**sentences=upload*")
    settle(page)
    return page


def token(page):
    return page.evaluate("JSON.parse(sessionStorage.getItem('sif-tab')).token")


def duplicate(page):
    with page.expect_popup() as opened:  # like Duplicate, this copies the tab's storage
        page.evaluate("void open(location.href)")
    settle(opened.value)
    eventually(lambda: token(opened.value) != token(page), True)
    return opened.value


def type_over(page, text):
    """Type in the editor, and stay in its box, so that the server has not heard of it yet."""
    page.get_by_role("button", name="Try your own sentences").click()
    page.locator(".st-key-editor textarea").fill(text)


def test_an_upload_outlasts_reloads_and_is_hidden_from_another_browser(server, new_page):
    page = uploaded(new_page, server.url)
    go_to(page, "Compare")
    for _ in range(2):
        expect(page.get_by_text("secret cat sleeps").first).to_be_visible(timeout=60_000)
        page.reload()
        settle(page)
    assert not page.get_by_text("this tab does not have").count()
    expect(page.get_by_text("secret cat sleeps").first).to_be_visible()
    assert len(token(page)) >= 32
    assert token(page) not in page.url + page.content() + str(page.context.cookies())

    stranger, next_tab = new_page(page.url), page.context.new_page()
    next_tab.goto(page.url)
    for other in (stranger, next_tab):
        expect(other.get_by_text("this tab does not have")).to_be_visible(timeout=60_000)
        settle(other)
        assert not other.get_by_text("secret").count() and token(other) != token(page)


def test_a_file_chosen_at_once_after_a_reload_joins_the_earlier_one(server, new_page):
    page = uploaded(new_page, server.url)
    page.goto(f"{server.url}/your_data", wait_until="commit")
    send(page, "second.txt", "It rains.\nIt snows.\n")
    page.wait_for_url("**sentences=upload2*")
    expect(page.locator(".sif-loaded bdi")).to_have_text(["mine.txt", "second.txt"])


def test_a_duplicated_tab_has_the_uploads_and_settings_of_its_own(server, new_page):
    page = uploaded(new_page, server.url)
    go_to(page, "Compare")
    expect(page.get_by_text("secret cat sleeps").first).to_be_visible(timeout=60_000)
    twin = duplicate(page)
    expect(twin.get_by_text("secret cat sleeps").first).to_be_visible(timeout=60_000)
    settle(twin)
    a_slider(twin).press("ArrowRight")
    twin.wait_for_url("**a=0.002*")
    page.get_by_text("Remove the common direction").click(force=True)
    page.wait_for_url("**remove=0*")
    assert parse_qs(urlsplit(page.url).query) == {"sentences": ["upload"], "remove": ["0"]}


def test_each_of_two_tabs_keeps_its_own_long_text_through_a_reload(server, new_page):
    first, reviews = new_page(server.url), example("reviews").sentences
    texts = {first: reviews[:51], duplicate(first): reviews[100:151]}
    for page, sentences in texts.items():
        type_over(page, "\n".join(sentences))
        page.keyboard.press("Escape")
        page.get_by_text("so this link leaves them out").wait_for()
        settle(page)
    for page, sentences in texts.items():
        page.reload()
        eventually(lambda page=page: key(page)[:1], sentences[:1])


def test_removing_files_in_one_tab_leaves_the_other_untouched(server, new_page, tmp_path):
    SIF().fit(example("topics").sentences).save(tmp_path / "f.sif")
    page = uploaded(new_page, server.url)
    page.locator("input[type=file]").first.set_input_files(tmp_path / "f.sif")
    expect(page.locator(".sif-loaded bdi")).to_have_text(["mine.txt", "f.sif"])
    twin = duplicate(page)
    for left in (1, 0):
        twin.get_by_role("button", name="Remove").last.click()
        expect(twin.locator(".sif-loaded bdi")).to_have_count(left)
        settle(twin)
    go_to(page, "Compare")
    expect(page.get_by_text("secret cat sleeps").first).to_be_visible(timeout=60_000)
    expect(page.get_by_text("c₀ from the saved fit's 12 sentences")).to_be_visible()


def test_after_the_time_limit_an_upload_and_its_export_are_gone_and_typed_text_comes_back(new_page):
    with serving([*APP, "--server.disconnectedSessionTTL", "1"]) as server:
        page = uploaded(new_page, server.url)
        go_to(page, "Compare")
        type_over(page, "A secret dog barks.\nA secret cow sleeps.")
        page.keyboard.press("Escape")
        page.get_by_text("A link leaves out the edited sentences").wait_for()
        settle(page)
        with page.expect_download(timeout=120_000) as download:
            page.get_by_role("button", name="Download as a page, with your upload").click()
        link, served = page.url, download.value.url
        assert page.request.get(served).ok
        page.goto(f"{server.url}/_stcore/health")
        eventually(lambda: page.request.get(served).status, 404, seconds=SECONDS / 2)
        page.goto(link)
        expect(page.get_by_text("secret cow sleeps").first).to_be_visible(timeout=60_000)
        settle(page)
        assert urlsplit(page.url).query == "sentences=typed"
        page.get_by_role("combobox", name="Sentences").click()
        expect(page.get_by_role("option", name="Typed sentences")).to_be_visible()
        assert not page.get_by_role("option", name="mine.txt").count()


def test_a_page_downloaded_straight_from_the_editor_has_what_was_typed(server, new_page):
    page = new_page(server.url)
    type_over(page, "A zebra grazes.\nA horse trots.")
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("button", name="Download as a page").click()
    assert "A zebra grazes." in download.value.path().read_text("utf-8")


def test_an_export_straight_from_the_search_box_has_what_is_then_listed(server, new_page):
    page = new_page(f"{server.url}/map?find=dog")
    page.get_by_role("textbox", name="Find").fill("coffee")
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("button", name="Export them").click()
    expected = [each for each in example("topics").sentences if "coffee" in each]
    assert expected and list(pd.read_csv(download.value.path())["sentence"]) == expected


@pytest.mark.parametrize(("control", "address"), [("Map", "/map"), ("Export results", "=export")])
def test_leaving_while_a_file_is_being_sent_loads_it_too(server, new_page, control, address):
    page, held = new_page(f"{server.url}/your_data"), []
    page.route("**/upload_file/**", lambda route: held.append(route))
    send(page, "mine.txt", SECRET)
    eventually(lambda: page.wait_for_timeout(10) or len(held), 1)
    page.get_by_text(control, exact=True).click()
    page.locator("body.sif-waiting").wait_for(state="attached")  # The click is held back.
    held[0].continue_()
    page.wait_for_url(lambda url: address in url and "sentences=upload" in url)


# Holds back the first message that has the given text, until `release()`, or for ever.
HOLD = """(text) => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) {
        if (window.release || !new TextDecoder().decode(data).match(text)) send.call(this, data);
        else window.release = () => send.call(this, data);
    };
}"""


def test_a_page_opens_although_its_greeting_is_lost(server, new_page):
    page = new_page(f"{server.url}/weights")
    page.add_init_script(f"({HOLD})('hello')")
    page.reload()
    settle(page)
    assert page.evaluate("Boolean(window.release) && sifTab.data.identified")


def test_a_download_arrives_although_its_messages_are_lost_or_overtaken(server, new_page):
    page = new_page(f"{server.url}/your_data?view=export")
    button = page.get_by_role("button", name="NumPy")
    page.evaluate(HOLD, '"sync"')
    with page.expect_download() as download:
        button.click()
    assert np.load(download.value.path()).shape == (12, 256)

    page.reload()
    settle(page)
    page.evaluate(HOLD, r"^(?![^]*\$\$ID)[^]*[0-9a-f]{32}")  # the request names only its file
    with page.expect_download() as download:
        button.click()
        page.wait_for_function("Boolean(window.release)")
        for rerun in (1, 2):
            page.evaluate(f"sifTab.send('sync', {rerun})")
            page.wait_for_function(f"sifTab.data.synced === {rerun}")
            settle(page)
        page.evaluate("release()")
    assert np.load(download.value.path()).shape == (12, 256)
    assert "Deferred file" not in server.log.read_text()


def test_a_download_outlasts_other_visitors_reruns(server, new_page):
    page, other = (new_page(f"{server.url}/your_data?view=export") for _ in range(2))
    with page.expect_download() as download:
        page.get_by_role("button", name="NumPy").click()
    for _ in range(2):
        other.reload()
        settle(other)
    assert page.request.get(download.value.url).body() == download.value.path().read_bytes()


@pytest.mark.parametrize("delay", [0, 600])
def test_files_that_follow_each_other_at_once_are_all_taken(server, new_page, delay):
    page = new_page(f"{server.url}/your_data")
    page.evaluate(
        """(delay) => {
            const { send } = WebSocket.prototype;
            WebSocket.prototype.send = function (data) {
                setTimeout(() => send.call(this, data), delay);
            };
        }""",
        delay,
    )
    with page.expect_file_chooser() as dialog:
        page.get_by_test_id("stFileUploaderDropzone").click()
    send(page, "first.txt", SECRET)
    send(page, "second.txt", SECRET * 2)
    page.evaluate(
        """(text) => {
            const zone = document.querySelector('[data-testid=stFileUploaderDropzone]');
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], 'third.txt'));
            zone.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true}));
        }""",
        SECRET * 3,
    )
    loaded = page.locator(".sif-loaded bdi")
    eventually(lambda: sorted(loaded.all_inner_texts()), ["first.txt", "second.txt", "third.txt"])
    dialog.value.set_files({"name": "late.txt", "mimeType": "text/plain", "buffer": b"A b.\nC d."})
    expect(loaded.get_by_text("late.txt")).to_be_visible()


def test_a_return_to_a_page_during_another_rerun_keeps_the_connection(server, new_page):
    """The request lists the map's large elements, and the browser drops them before its answer."""
    page = new_page(server.url)
    relay = Relay(page)

    def finished():
        messages = map(ForwardMsg.FromString, relay.held())
        return sum(message.HasField("script_finished") for message in messages)

    page.goto(f"{server.url}/map")
    settle(page)
    go_to(page, "Weights")
    page.wait_for_url("**/weights*")
    settle(page)
    relay.hold()
    a_slider(page).press("ArrowLeft")
    eventually(finished, 1)
    go_to(page, "Map")
    eventually(finished, 2)
    relay.release()
    expect(page.locator(".sif-maps")).to_have_attribute("aria-label", "PCA of 12 sentences")
    expect(page.locator(".stApp")).to_have_attribute("data-test-connection-state", "CONNECTED")
