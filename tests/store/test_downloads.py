"""Downloads of a made-up set, from a mirror folder and from a server on this machine."""

import hashlib
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from sif_core.errors import SIFError
from sif_core.paper import datasets
from sif_core.store import downloads

NAME = "STS12-MSRpar"
GOOD = b'4.5\t"A cat\tA kitten \r\n\tnobody\tscored this\n0\tcaf\xc3\xa9 \xc2\x85x\ttea\n'
ALTERED = GOOD.replace(b"4.5", b"1.5")


@pytest.fixture(autouse=True)
def file(monkeypatch):
    sha256 = hashlib.sha256(GOOD).hexdigest()
    file = downloads.RemoteFile(NAME, "owner/repo", "c0ffee", "data/a.tsv", len(GOOD), sha256, 2)
    monkeypatch.setitem(datasets.CATALOGUE, NAME, datasets.Dataset(NAME, "", "", {"test": file}))
    return file


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setenv("SIF_DATA_MIRROR", str(tmp_path))
    path = tmp_path / "owner/repo/data/a.tsv"
    path.parent.mkdir(parents=True)
    path.write_bytes(GOOD)
    return path


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        time.sleep(self.server.delay)
        status, body, length = self.server.answer
        self.send_response(status)
        if length is not None:
            self.send_header("Content-Length", str(length))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.answer, server.delay = [], (200, GOOD, len(GOOD)), 0
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(downloads, "HOST", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("SIF_OFFLINE")
        yield server
        server.shutdown()


def assert_fails_cleanly(file, message):
    with pytest.raises(SIFError, match=message) as caught:
        datasets.download([NAME])
    assert NAME in str(caught.value)
    assert "\n" not in str(caught.value)
    assert not list(file.cached.parent.glob("*"))
    assert not datasets.is_present(NAME)


def test_the_address_is_github_at_the_pinned_commit(file):
    assert file.url == "https://raw.githubusercontent.com/owner/repo/c0ffee/data/a.tsv"


def test_a_mirror_works_offline_and_quietly(source, capfd):
    fractions = []
    assert datasets.can_download()
    assert not datasets.is_present(NAME)
    datasets.download([NAME], fractions.append)
    assert datasets.is_present(NAME)
    assert fractions == [1]
    assert capfd.readouterr() == ("", "")


def test_quotes_are_text_and_unscored_lines_are_skipped(source):
    datasets.download([NAME])
    pairs = datasets.load_pairs(NAME)
    assert (pairs.left, pairs.right) == (['"A cat', "café \x85x"], ["A kitten", "tea"])
    assert pairs.scores.tolist() == [4.5, 0]


def test_offline_never_asks_the_server(file, server, monkeypatch):
    monkeypatch.setenv("SIF_OFFLINE", "1")
    assert not datasets.can_download()
    assert_fails_cleanly(file, "SIF_OFFLINE is set; unset it")
    assert server.asked == []


def test_a_cached_set_needs_no_source(source, monkeypatch):
    datasets.download([NAME])
    monkeypatch.delenv("SIF_DATA_MIRROR")
    datasets.download([NAME])
    assert len(datasets.load_pairs(NAME)) == 2


def test_loading_never_downloads(source):
    with pytest.raises(SIFError, match="not been downloaded"):
        datasets.load_pairs(NAME)


def test_a_file_missing_from_the_mirror_is_not_sought_elsewhere(file, source, server):
    source.unlink()
    assert_fails_cleanly(file, "missing from the mirror.*put the file there")
    assert server.asked == []


@pytest.mark.parametrize(
    ("content", "message"),
    [(GOOD[:10], "cut off.* 10 of"), (b"", "cut off"), (ALTERED, "altered.*SHA-256")],
)
def test_a_bad_file_in_the_mirror(file, source, content, message):
    source.write_bytes(content)
    assert_fails_cleanly(file, message + ".*fresh copy")


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((404, b"", 0), "answered 404"),
        ((503, b"", 0), "answered 503"),
        ((200, GOOD[:10], len(GOOD)), "cut off"),
        ((200, GOOD[:10], None), "cut off"),
        ((200, ALTERED, len(ALTERED)), "altered"),
        ((200, GOOD + b"\n", None), "altered"),
    ],
)
def test_a_bad_answer_and_then_a_good_one(file, server, answer, message):
    good, server.answer = server.answer, answer
    assert_fails_cleanly(file, message + ".*try again")
    server.answer = good
    datasets.download([NAME])
    assert file.cached.read_bytes() == GOOD


def test_a_silent_server(file, server, monkeypatch):
    server.delay, server.answer = 1, (200, b"", 0)
    monkeypatch.setattr(downloads, "TIMEOUT", 0.05)
    assert_fails_cleanly(file, "did not answer")


def test_visitors_who_click_together_fetch_once(server):
    server.delay = 0.2
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(datasets.download, [[NAME]] * 4))
    assert server.asked == ["/owner/repo/c0ffee/data/a.tsv"]


def test_a_copy_altered_later_is_deleted_when_read(file, source):
    datasets.download([NAME])
    file.cached.write_bytes(ALTERED)
    with pytest.raises(SIFError, match=r"altered.*download it again"):
        datasets.load_pairs(NAME)
    assert not datasets.is_present(NAME)


def test_a_copy_altered_later_is_replaced_by_a_download(file, source):
    datasets.download([NAME])
    file.cached.write_bytes(ALTERED)
    datasets.download([NAME])
    assert file.cached.read_bytes() == GOOD


def test_a_home_that_is_no_folder(source, monkeypatch):
    monkeypatch.setenv("SIF_HOME", str(source))
    assert not datasets.is_present(NAME)
    with pytest.raises(SIFError, match="set SIF_HOME"):
        datasets.download([NAME])
