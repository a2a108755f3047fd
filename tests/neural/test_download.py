"""A model's download, from a stand-in for the hub that is also its own SOCKS proxy."""

import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.conftest import ROOT
from tests.neural import tiny


class Hub(BaseHTTPRequestHandler):
    def handle(self):
        """Answer SOCKS 5's greeting and its request to connect, then serve that connection here."""
        version, methods = self.rfile.read(2)
        assert version == 5
        self.rfile.read(methods)
        self.wfile.write(b"\x05\x00")
        self.rfile.read(10)  # the request, with an IPv4 address and a port
        self.wfile.write(b"\x05\x00\x00\x01" + bytes(6))
        super().handle()

    def do_GET(self):
        file = self.server.folder / self.path.rpartition("/")[2]
        found = "/resolve/" in self.path and file.is_file()
        data = file.read_bytes() if found else b""
        self.send_response(200 if found else 404)
        self.send_header("X-Repo-Commit", "0" * 40)
        self.send_header("ETag", f'"{hashlib.sha256(data).hexdigest()}"')
        self.send_header("Content-Length", str(len(data)))
        if not found:
            self.send_header("X-Error-Code", "EntryNotFound")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(data)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.mark.neural
def test_a_download_goes_through_a_socks_proxy_and_states_its_licence_once(tmp_path):
    tiny.save(tmp_path / "model")
    (tmp_path / "model" / "README.md").write_text("---\nlicense: cc-by-nc-4.0\n---\n")
    (tmp_path / "in.txt").write_text("a cat\na dog\n")
    kept = {k: v for k, v in os.environ.items() if "proxy" not in k.lower() and k != "SIF_OFFLINE"}
    twice = "from sif_ui.cli import main\nfrom sif_core.neural.models import _load\n" + 2 * (
        "main('similarity in.txt --model someone/tiny'.split())\n_load.cache_clear()\n"
    )
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.folder, address = tmp_path / "model", f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        changed = {"ALL_PROXY": f"socks5h://{address}", "HF_ENDPOINT": f"http://{address}"}
        changed |= {"HF_HUB_CACHE": str(tmp_path / "cache"), "PYTHONPATH": str(ROOT)}
        changed |= {"HF_HUB_DISABLE_IMPLICIT_TOKEN": "1"}
        command = [sys.executable, "-c", twice]
        done = subprocess.run(command, cwd=tmp_path, env=kept | changed, capture_output=True)
        server.shutdown()
    assert done.returncode == 0, done.stderr
    assert done.stdout.count(b'"a cat","1.000000"') == 2
    assert done.stderr.count(b"Licence: cc-by-nc-4.0.") == 1
