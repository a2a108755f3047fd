"""A local stand-in for the download hosts: it redirects to a second server, which serves ranges."""

import io
import os
import re
import socket
import threading
import zipfile
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import patch

from sif_core.store import downloads

HANG = "hang"


@dataclass
class Hub:
    """How the servers behave, which a test may change at any time, and what they have seen."""

    content: bytes
    refuse: int | None = None  # answer everything with this status
    script: list = field(default_factory=list)  # the next answers: (status, headers), or HANG
    drop_after: int | None = None  # hang up after this many bytes of an answer…
    drops_left: float = float("inf")  # …this many times
    pause_at: int | None = None  # stop at this byte of the file until `go` is set
    ranges: bool = True
    lengths: bool = True
    url: str = ""
    storage_url: str = ""
    go: threading.Event = field(default_factory=threading.Event)
    asked: list = field(default_factory=list)  # (path, headers), of both servers
    bytes_served: int = 0

    @property
    def requests(self):
        return len(self.asked)


def rows_as_text(words, matrix):
    """Five significant digits, as Stanford's file has."""
    rows = zip(words, matrix.tolist(), strict=True)
    return "".join(" ".join([w, *(f"{x:.5g}" for x in row)]) + "\n" for w, row in rows).encode()


def glove_zip(words, matrix):
    """A zip laid out like Stanford's: one member, and no header."""
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("glove.840B.300d.txt", "w", force_zip64=True) as member,
    ):
        member.write(rows_as_text(words, matrix))
    return packed.getvalue()


@contextmanager
def running(server):
    thread = threading.Thread(target=server.serve_forever, args=(0.005,))
    thread.start()
    try:
        yield server.server_address[1]
    finally:
        server.shutdown()
        thread.join()
        server.server_close()


def http_server(hub):
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
    server.hub = hub
    return server


@contextmanager
def mock_hub(content, **behaviour):
    """Serve `content` as any file of any host. New child processes find it as the hub."""
    hub = Hub(content, **behaviour)
    with running(http_server(hub)) as front, running(http_server(hub)) as storage:
        hub.url, hub.storage_url = (f"http://127.0.0.1:{port}" for port in (front, storage))
        with (
            patch.dict(os.environ, HF_ENDPOINT=hub.url, SIF_OFFLINE="0", no_proxy="127.0.0.1"),
            patch.multiple(downloads, GITHUB=hub.url, FASTTEXT=hub.url),
        ):
            for name in ("HF_TOKEN", "HF_HUB_OFFLINE"):
                os.environ.pop(name, None)
            try:
                yield hub
            finally:
                hub.go.set()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server.hub
        hub.asked.append((self.path, self.headers))
        if self.path == "/blob":
            with suppress(ConnectionError):  # the client hangs up once it has what it needs
                self._serve(hub)
        elif hub.refuse:
            self._start(hub.refuse, 0)
        elif not hub.script:
            self._start(302, 0, {"Location": f"{hub.storage_url}/blob"})
        elif (answer := hub.script.pop(0)) == HANG:
            hub.go.wait(60)
        else:
            self._start(answer[0], 0, answer[1])

    def _serve(self, hub):
        # A small buffer, so that `bytes_served` is close to what the client has read.
        self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65_536)
        start, end = 0, len(hub.content)
        if hub.ranges:
            start = int(re.fullmatch(r"bytes=(\d+)-", self.headers["Range"])[1])
            self._start(206, end - start, {"Content-Range": f"bytes {start}-{end - 1}/{end}"})
        else:
            self._start(200, end if hub.lengths else None)
        if hub.drop_after is not None and hub.drops_left and start + hub.drop_after < end:
            hub.drops_left -= 1
            end = start + hub.drop_after
        for at in range(start, end, 16_384):
            if hub.pause_at is not None and start <= hub.pause_at <= at:
                hub.go.wait(120)
            hub.bytes_served += self.wfile.write(hub.content[at : min(end, at + 16_384)])

    def _start(self, status, length, headers=None):
        self.send_response(status)
        for name, value in {"Content-Length": length, **(headers or {})}.items():
            if value is not None:
                self.send_header(name, str(value))
        self.end_headers()

    def log_message(self, *_):
        pass
