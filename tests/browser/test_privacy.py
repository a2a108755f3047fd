"""An upload's text is in no address, and only in downloads whose button says so."""

import base64
import io
import re
import zipfile
import zlib
from contextlib import suppress
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

import pandas as pd
from playwright.sync_api import expect

from sif_core.store.examples import example
from sif_ui.state.params import unpack
from tests.browser.test_tabs import send
from tests.ui.test_controls import views
from tools.driving import choose, go_to, settle

MARKER = "zqmarker"
REVIEWS = example("reviews").sentences
LABELS = [f"{MARKER}{i % 60}" for i in range(180)]
DOCUMENTS = pd.DataFrame({"text": [f"{MARKER} {s}" for s in REVIEWS[:180]], "label": LABELS})
QUERIES = pd.DataFrame(
    {"query": [f"{MARKER} {s[:40]}" for s in REVIEWS[:30]], "label": LABELS[:30]}
)
IN_THIS_TAB = """(address) => {
    history.pushState({}, '', address);
    dispatchEvent(new PopStateEvent('popstate'));
}"""
RECORD_ADDRESSES = """() => ['pushState', 'replaceState'].forEach((name) => {
    const original = history[name].bind(history);
    history[name] = (...given) => (original(...given), console.info('Address ' + location.href));
})"""


def addresses_of_views():
    for page, query in (each.values for each in views()):
        yield f"{page.replace('compare', '')}?{urlencode(query)}"


def has_marker(data):
    """Look inside a zip, a Parquet file and the lesson's packed charts too."""
    parts = [data]
    if data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        parts += map(archive.read, archive.namelist())
    elif data.startswith(b"PAR1"):
        parts.append(pd.read_parquet(io.BytesIO(data)).to_csv().encode())
    for packed in re.findall(rb"eJ[\w+/]{1000,}=*", data):
        with suppress(zlib.error, ValueError):
            parts.append(zlib.decompress(base64.b64decode(packed)))
    return any(MARKER.encode() in part for part in parts)


def try_downloads(page, tried):
    """Press each download button that has not been pressed on this page: label → has the marker."""
    buttons = (
        "[data-testid=stDownloadButton] button:enabled:visible, .sif-save button:first-of-type"
    )
    for button in page.locator(buttons).all():
        label = button.evaluate(
            "b => (b.closest('details')?.toggleAttribute('open', true), b.innerText)"
        )
        place = urlsplit(page.url).path, label.replace("download\n", "").strip()
        if place not in tried:
            with page.expect_download(timeout=120_000) as download:
                button.dispatch_event("click")
            name = download.value.suggested_filename.encode()
            tried[place] = has_marker(download.value.path().read_bytes()) or has_marker(name)


def test_the_marker_is_in_no_address_and_in_no_download_that_does_not_say_so(server, new_page):
    page, addresses, tried = new_page(f"{server.url}/your_data"), [], {}
    page.set_default_timeout(120_000)
    page.evaluate(RECORD_ADDRESSES)
    page.on("console", lambda m: m.text.startswith("Address") and addresses.append(m.text[8:]))
    page.on("request", lambda request: addresses.append(request.url[:10_000]))

    def show(address, sentences="upload"):
        page.evaluate(IN_THIS_TAB, f"/{address}&sentences={sentences}&a={len(addresses) + 1}e-6")
        page.wait_for_url(lambda url: "e-6" not in url)  # The server has written it in its own way.
        settle(page)

    def enter(box, text):
        page.get_by_role("textbox", name=box).fill(text)
        page.keyboard.press("Enter")
        page.get_by_text("A link leaves out").wait_for()
        settle(page)

    send(page, f"{MARKER}.csv", DOCUMENTS.to_csv(index=False))
    page.wait_for_url("**sentences=upload*")
    send(page, f"{MARKER}-queries.csv", QUERIES.to_csv(index=False))
    page.get_by_text("30 in scope").wait_for()
    show("common_component?view=changes")
    page.get_by_text("Documents that come up for everything").wait_for()
    settle(page)
    choose(page, "Pick a query", QUERIES["query"][1])
    page.get_by_text("A link leaves out the query").wait_for()
    show("common_component?view=corpora")
    choose(page, "Add a label", f"{MARKER}50")
    page.get_by_text("A link leaves out the added label").wait_for()
    page.get_by_role("button", name="Pin to compare").click()
    page.wait_for_url("**pin=yours*")
    show("common_component?view=words&pin=yours", sentences="reviews")
    try_downloads(page, tried)
    show("map?view=pca")
    enter("Find", MARKER)
    show("weights?")
    enter("Your own sentence", DOCUMENTS["text"][3])
    for address in addresses_of_views():
        show(address)
        try_downloads(page, tried)
    go_to(page, "Compare")
    page.get_by_role("button", name="Try your own sentences").click()
    page.locator(".st-key-editor textarea").fill("\n".join(DOCUMENTS["text"][:5]))
    page.keyboard.press("Escape")
    page.wait_for_url("**sentences=typed*")
    expect(page.get_by_role("button", name="Download as a page, with your upload")).to_be_visible()

    packed = [dict(parse_qsl(urlsplit(each).query)).get("text") for each in addresses]
    assert len(addresses) > 50 and not any(packed), [unpack(each) for each in packed if each]
    assert not [each for each in addresses if MARKER in unquote(each).lower()]
    assert not [place for place, found in tried.items() if found and "your upload" not in place[1]]
    assert tried["/how_it_works", "Download as a page"] is False
    holding = {label.partition(",")[0] for (_, label), found in tried.items() if found}
    assert holding == {
        *("Download as a page", "SVG", "Export them"),
        *("CSV", "Parquet", "Embedding Projector", "Similarity matrix"),
    }
