"""While the app listens only on this machine, it answers only to this machine's names."""

import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tools.driving import APP, serving

WEBSOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "c2l4dGVlbiBieXRlcyBoZQ==",
}


def statuses(server, host):
    """What the test's own server answers to a page's request and to a WebSocket's."""
    found = []
    for path, headers in (("/", {}), ("/_stcore/stream", WEBSOCKET)):
        connection = HTTPConnection(urlsplit(server.url).netloc, timeout=30)
        connection.request("GET", path, headers={"Host": host, **headers})
        found.append(connection.getresponse().status)
        connection.close()
    return found


def test_another_host_is_refused(server):
    for host in ("localhost:8501", "127.0.0.1", "[::1]:80"):
        assert statuses(server, host) == [200, 101]
    for host in ("other.example", "localhost.other.example:8501"):
        assert statuses(server, host) == [403, 403]


@pytest.mark.parametrize(
    ("flags", "env"),
    [
        (["--server.address", "0.0.0.0"], {}),
        (["--server.allowedHosts", "class.example", "--server.allowedHosts", "127.0.0.1"], {}),
        ([], {"SIF_PUBLIC_URL": "https://class.example/sif"}),
    ],
)
def test_a_class_and_a_named_proxy_are_served(flags, env):
    with serving([*APP, *flags], env) as server:
        assert statuses(server, "class.example") == [200, 101]


def test_streamlit_run_refuses_another_host_too(new_page):
    with serving([sys.executable, "-m", "streamlit", "run", "app.py"]) as server:
        expect(new_page(server.url).locator("h1")).to_contain_text("What does SIF do")
        assert statuses(server, "other.example")[1] == 403
