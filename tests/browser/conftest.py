import subprocess
import sys

import pytest

from tests.conftest import lacking
from tools import driving
from tools.firefox import find_firefox


@pytest.fixture(scope="module")
def browser():
    if not driving.find_chromium():
        lacking("no Chromium or Chrome is on the PATH; SIF_TEST_BROWSER can name one")
    with driving.chromium() as browser:
        yield browser


@pytest.fixture
def has_firefox():
    if not find_firefox():
        lacking("no Firefox is on the PATH")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    env = {"SIF_HOME": str(tmp_path_factory.mktemp("served")), "SIF_OFFLINE": "1"}
    with driving.serving(env=env) as server:
        yield server


@pytest.fixture
def new_page(browser):
    """Opens pages in fresh contexts, and holds that none of them failed or left this machine."""
    contexts, problems = [], []

    def watch(request):
        if not request.url.startswith(
            ("http://127.0.0.1:", "ws://127.0.0.1:", "data:", "blob:", "file:")
        ):
            problems.append(request.url)

    def opened(url, **options):
        contexts.append(browser.new_context(**{"viewport": driving.PROJECTOR} | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(30_000)
        page.set_default_navigation_timeout(120_000)  # An offline page has 20 MB to load.
        page.on("request", watch)
        page.on("websocket", watch)
        page.on("pageerror", problems.append)
        page.goto(url)
        if not url.startswith("file:"):
            driving.settle(page)
        return page

    yield opened
    for context in contexts:
        assert not context.pages[0].get_by_test_id("stException").count()
        context.close()
    assert not problems


@pytest.fixture(scope="session")
def lesson_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("site") / "index.html"
    command = [sys.executable, "-X", "importtime", "-m", "sif_ui", "page", "--lesson", "--out"]
    done = subprocess.run([*command, path], cwd=driving.ROOT, check=True, capture_output=True)
    assert b"latex2mathml" in done.stderr
    assert b"streamlit" not in done.stderr
    return path
