"""The HTTP client, against local servers that redirect, throttle, hang and drop the line."""

import os
import shutil
import socket
import socketserver
import ssl
import subprocess
import time
from email.utils import formatdate
from types import SimpleNamespace

import numpy as np
import pytest

from sif_core.base.errors import SIFError
from sif_core.base.progress import cancellable
from sif_core.store import downloads, transfer
from tests.conftest import lacking
from tests.store.mock_hub import HANG, Hub, http_server, mock_hub, running

CONTENT = np.random.default_rng(0).bytes(600_000)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Waiting takes no time, and is added up in `now`."""
    clock = SimpleNamespace(now=0.0)
    clock.monotonic = lambda: clock.now
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds + 1e-9)
    monkeypatch.setattr(transfer, "time", clock)
    for name in list(os.environ):
        if name.lower().endswith(("_proxy", "_ca_bundle", "ssl_cert_file")):
            monkeypatch.delenv(name)
    return clock


def read(remote=None, check_cancelled=lambda: None):
    remote = remote or downloads.on_hub("o/r", "c0ffee", "f")
    with cancellable(check_cancelled), remote.open("f", "give up.") as file:
        return file.read()


@pytest.mark.parametrize("status", [408, 429, 500, 502, 503, 504])
def test_a_busy_server_is_retried_five_times_with_growing_waits(status, clock):
    with mock_hub(CONTENT, script=[(status, {})] * 5) as hub:
        assert read() == CONTENT
        assert clock.now == pytest.approx(1 + 2 + 4 + 8 + 15)
        hub.script = [(status, {})] * 6
        with pytest.raises(SIFError, match=f"answered HTTP {status}. Try again later, or give up"):
            read()


@pytest.mark.parametrize("status", [401, 403, 404])
def test_a_refusal_is_not_retried(status):
    with mock_hub(CONTENT, refuse=status) as hub, pytest.raises(SIFError, match=f"HTTP {status}"):
        read()
    assert hub.requests == 1


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        (lambda: {"Retry-After": "42"}, 42),
        (lambda: {"Retry-After": formatdate(time.time() + 100, usegmt=True)}, 100),
        (lambda: {"RateLimit": '"resolvers";r=0;t=55'}, 55),
        (lambda: {"Retry-After": "soon"}, 1),
    ],
)
def test_it_waits_as_long_as_the_server_asks(headers, seconds, clock):
    with mock_hub(CONTENT, script=[(429, headers())]):
        assert read() == CONTENT
    assert clock.now == pytest.approx(seconds, rel=0.1)


def test_a_wait_of_an_hour_is_reported_and_not_sat_out(clock):
    script = [(429, {"Retry-After": "3600"})]
    with mock_hub(CONTENT, script=script), pytest.raises(SIFError, match="wait of 60 minutes"):
        read()
    assert clock.now == 0


def test_a_wait_can_be_cancelled(clock):
    def check_cancelled():
        if clock.now > 3:
            raise KeyboardInterrupt

    script = [(429, {"Retry-After": "200"})]
    with mock_hub(CONTENT, script=script), pytest.raises(KeyboardInterrupt):
        read(check_cancelled=check_cancelled)
    assert clock.now < 4


def test_a_line_that_keeps_dropping_is_resumed_and_no_byte_comes_twice():
    with mock_hub(CONTENT, drop_after=70_000) as hub:
        assert read() == CONTENT
    starts = [headers["Range"] for path, headers in hub.asked if path == "/blob"]
    assert starts == [f"bytes={start}-" for start in range(0, 600_000, 70_000)]


@pytest.mark.parametrize("behaviour", [{"drop_after": 300_000, "drops_left": 2}, {"lengths": 0}])
def test_a_server_that_knows_no_ranges(behaviour):
    with mock_hub(CONTENT, ranges=False, **behaviour):
        assert read() == CONTENT


@pytest.mark.parametrize("behaviour", [{"drop_after": 0}, {"drop_after": 9, "ranges": False}])
def test_a_line_that_never_gets_further_is_given_up(behaviour):
    with mock_hub(CONTENT, **behaviour), pytest.raises(SIFError, match="dropped"):
        read()


def test_a_file_that_changes_midway_is_not_spliced():
    with mock_hub(CONTENT, drop_after=1000, drops_left=1) as hub:

        def change():
            hub.content = CONTENT[: 500_000 if hub.bytes_served else None]

        with pytest.raises(SIFError, match="changed during the download"):
            read(check_cancelled=change)


@pytest.mark.parametrize("behaviour", [{"script": [HANG]}, {"pause_at": 100_000}])
def test_a_server_that_hangs_is_asked_again(behaviour, monkeypatch):
    monkeypatch.setattr(transfer, "TIMEOUT", 0.3)
    with mock_hub(CONTENT, **behaviour) as hub:
        assert read() == CONTENT
    assert hub.requests > 2


@pytest.fixture
def closed_port():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # and never listens
        yield ours.getsockname()[1]


def test_no_network_is_admitted_after_seven_seconds(closed_port, clock, monkeypatch):
    monkeypatch.delenv("SIF_OFFLINE")
    with pytest.raises(SIFError, match=r"127\.0\.0\.1:\d+ did not answer"):
        read(downloads.Remote(f"http://127.0.0.1:{closed_port}/f", "f"))
    assert clock.now == pytest.approx(7)


def test_endless_redirects():
    script = [(302, {"Location": "/again"})] * 40
    with (
        mock_hub(CONTENT, script=script),
        pytest.raises(SIFError, match="too many times"),
    ):
        read()


def test_the_token_goes_to_the_hub_alone():
    with mock_hub(CONTENT) as hub:
        os.environ["HF_TOKEN"] = "hf_made_up\n"
        read()
        read(downloads.on_github("o/r", "c0ffee", "f"))
        read(downloads.on_fasttext("f"))
        sent = [headers["Authorization"] for _, headers in hub.asked]
        assert sent == ["Bearer hf_made_up", None, None, None, None, None]
        hub.refuse = 401
        with pytest.raises(SIFError, match="HF_TOKEN may be wrong") as caught:
            read()
    assert "hf_made_up" not in str(caught.value)


@pytest.mark.parametrize("scheme", ["http", "socks5", "socks5h", "socks9"])
def test_a_proxy_that_fails_is_named_without_its_password(scheme, closed_port):
    with mock_hub(CONTENT) as hub, pytest.raises(SIFError, match="ALL_PROXY") as caught:
        os.environ.update(no_proxy="", ALL_PROXY=f"{scheme}://me:secret@127.0.0.1:{closed_port}")
        read()
    assert "secret" not in str(caught.value)
    assert hub.requests == 0


def test_a_socks_proxy_is_used():
    class Socks(socketserver.StreamRequestHandler):
        """It greets the client as SOCKS 5 does, and then answers in the far server's place."""

        def handle(self):
            self.rfile.read(self.rfile.read(2)[1])
            self.wfile.write(b"\5\0")
            self.wfile.write(b"\5\0" + self.rfile.read(10)[2:])
            while self.rfile.readline().strip():
                pass
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Length: 7\r\n\r\nproxied")

    with mock_hub(CONTENT), running(socketserver.TCPServer(("127.0.0.1", 0), Socks)) as port:
        os.environ.update(no_proxy="", ALL_PROXY=f"socks5://127.0.0.1:{port}")
        assert read() == b"proxied"


def test_a_certificate_that_is_not_trusted_is_named_and_can_be_trusted(tmp_path, monkeypatch):
    if not shutil.which("openssl"):
        lacking("openssl is not installed")
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1"
    names = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-keyout", key, "-out", certificate]
    subprocess.run([*command.split(), *names, *files], check=True, capture_output=True)
    context, server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), http_server(Hub(CONTENT))
    context.load_cert_chain(certificate, key)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    monkeypatch.delenv("SIF_OFFLINE")
    with running(server) as port:
        remote = downloads.Remote(f"https://127.0.0.1:{port}/blob", "f")
        with pytest.raises(SIFError, match=r"certificate .* is not trusted.*SSL_CERT_FILE"):
            read(remote)
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "absent.pem"))
        with pytest.raises(SIFError, match=r"SSL_CERT_FILE .* is not there"):
            read(remote)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert read(remote) == CONTENT


def test_offline_asks_for_nothing():
    with mock_hub(CONTENT) as hub:
        for variable in ("HF_HUB_OFFLINE", "SIF_OFFLINE"):
            os.environ[variable] = "1"
            with pytest.raises(SIFError, match=f"{variable} is set. Unset it"):
                read()
    assert hub.requests == 0
