"""A local stand-in for Hugging Face: it redirects to a second address, which serves ranges."""

import io
import os
import re
import threading
import zipfile
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import patch

GLOVE_PATH = (
    "/stanfordnlp/glove/resolve/1db2080b2d94def6e5b0386a523102f9d8849e9d/glove.840B.300d.zip"
)


@dataclass
class Hub:
    """How the server behaves, which a test may change at any time, and what it has done."""

    content: bytes
    refuse: int | None = None  # answer everything with this status
    drop_after: int | None = None  # hang up once this many bytes have been served…
    drops_left: float = float("inf")  # …this many times
    ranges: bool = True
    url: str = ""
    requests: int = 0
    bytes_served: int = 0


def glove_zip(words, matrix):
    """A zip laid out like Stanford's: one member, no header, five significant digits."""
    rows = (
        " ".join([word, *(f"{number:.5g}" for number in row)]) + "\n"
        for word, row in zip(words, matrix.tolist(), strict=True)
    )
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("glove.840B.300d.txt", "w", force_zip64=True) as member,
    ):
        member.write("".join(rows).encode())
    return packed.getvalue()


@contextmanager
def mock_hub(content, **behaviour):
    """Serve `content` as GloVe's zip, and point this process and its new children at the server."""
    hub = Hub(content, **behaviour)
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.hub = hub
        hub.url = f"http://127.0.0.1:{server.server_port}"
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            with patch.dict(os.environ, HF_ENDPOINT=hub.url, SIF_OFFLINE="0", NO_PROXY="127.0.0.1"):
                yield hub
        finally:
            server.shutdown()
            thread.join()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server.hub
        hub.requests += 1
        if hub.refuse:
            self._start(hub.refuse, 0)
        elif self.path == GLOVE_PATH:
            self._start(302, 0, {"Location": f"{hub.url}/cdn/blob"})
        elif self.path == "/cdn/blob":
            self._serve(hub)
        else:
            self._start(404, 0)

    def _serve(self, hub):
        body = hub.content
        if hub.ranges:
            start, end = map(
                int, re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers["Range"]).groups()
            )
            body = body[start : end + 1]
            sent = f"bytes {start}-{start + len(body) - 1}/{len(hub.content)}"
            self._start(206, len(body), {"Content-Range": sent})
        else:
            self._start(200, len(body))
        if hub.drop_after is not None and hub.drops_left:
            allowed = max(0, hub.drop_after - hub.bytes_served)
            hub.drops_left -= allowed < len(body)
            body = body[:allowed]
        hub.bytes_served += len(body)
        with suppress(ConnectionError):  # the client may hang up on an answer that it cannot use
            self.wfile.write(body)

    def _start(self, status, length, headers=None):
        self.send_response(status)
        for name, value in {"Content-Length": length, **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()

    def log_message(self, *_):
        pass
