"""Downloads of a made-up set, from a mirror folder and from a server on this machine."""

import hashlib
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from sif_core.base.errors import SIFError
from sif_core.store import downloads
from sif_paper import datasets
from tests.store.mock_hub import mock_hub

NAME = "STS12-MSRpar"
GOOD = b'4.5\t"A cat\tA kitten \r\n\tnobody\tscored this\n0\tcaf\xc3\xa9 \xc2\x85x\ttea\n'
ALTERED = GOOD.replace(b"4.5", b"1.5")


@pytest.fixture(autouse=True)
def file(monkeypatch):
    sha256 = hashlib.sha256(GOOD).hexdigest()
    file = downloads.PinnedFile(NAME, "owner/repo", "c0ffee", "data/a.tsv", len(GOOD), sha256, 2)
    monkeypatch.setitem(datasets.CATALOGUE, NAME, datasets.Dataset(NAME, "", "", {"test": file}))
    return file


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setenv("SIF_DATA_MIRROR", str(tmp_path))
    path = tmp_path / "owner/repo/data/a.tsv"
    path.parent.mkdir(parents=True)
    path.write_bytes(GOOD)
    return path


@pytest.fixture
def server(impatient):
    with mock_hub(GOOD) as hub:
        yield hub


def assert_fails_cleanly(file, message):
    with pytest.raises(SIFError, match=message) as caught:
        datasets.download([NAME])
    assert NAME in str(caught.value)
    assert "\n" not in str(caught.value)
    assert not list(file.cached.parent.glob("*"))
    assert not datasets.is_present(NAME)


def test_the_address_is_github_at_the_pinned_commit(file):
    assert file.remote.url == "https://raw.githubusercontent.com/owner/repo/c0ffee/data/a.tsv"


def test_a_mirror_works_offline_and_quietly(source, capfd):
    fractions = []
    assert datasets.can_download()
    assert not datasets.is_present(NAME)
    datasets.download([NAME], fractions.append)
    assert datasets.is_present(NAME)
    assert set(fractions) == {1}
    assert capfd.readouterr() == ("", "")


def test_quotes_are_text_and_unscored_lines_are_skipped(source):
    datasets.download([NAME])
    pairs = datasets.load_pairs(NAME)
    assert (pairs.left, pairs.right) == (['"A cat', "café \x85x"], ["A kitten", "tea"])
    assert pairs.scores.tolist() == [4.5, 0]


def test_offline_never_asks_the_server(file, server):
    os.environ["SIF_OFFLINE"] = "1"  # until the server stops
    assert not datasets.can_download()
    assert_fails_cleanly(file, "SIF_OFFLINE is set. Unset it")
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
    assert_fails_cleanly(file, "missing from the mirror.*Put a fresh copy")
    assert server.asked == []


@pytest.mark.parametrize(
    ("content", "message"),
    [(GOOD[:10], "cut off.* 10 of"), (b"", "cut off"), (ALTERED, "altered.*SHA-256")],
)
def test_a_bad_file_in_the_mirror(file, source, content, message):
    source.write_bytes(content)
    assert_fails_cleanly(file, message + ".*fresh copy")


@pytest.mark.parametrize(
    ("behaviour", "message"),
    [
        ({"refuse": 404}, "HTTP 404"),
        ({"refuse": 503}, "HTTP 503"),
        ({"drop_after": 10, "ranges": False}, "dropped"),
        ({"drop_after": 10, "ranges": False, "lengths": False}, "cut off"),
        ({"content": ALTERED}, "altered"),
        ({"content": GOOD + b"\n"}, "altered"),
    ],
)
def test_a_bad_answer_and_then_a_good_one(file, server, behaviour, message):
    good = dict(vars(server))
    vars(server).update(behaviour)
    assert_fails_cleanly(file, message + ".*Try again")
    vars(server).update(good)
    datasets.download([NAME])
    assert file.cached.read_bytes() == GOOD


def test_a_data_set_is_retried_and_resumed_and_others_can_read_it(file, server, tmp_path):
    server.script, server.drop_after = [(429, {}), (502, {})], 20
    datasets.download([NAME])
    assert file.cached.read_bytes() == GOOD
    (tmp_path / "ordinary").touch()
    assert file.cached.stat().st_mode == (tmp_path / "ordinary").stat().st_mode


def test_visitors_who_click_together_fetch_once(server):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(datasets.download, [[NAME]] * 4))
    assert [path for path, _ in server.asked] == ["/owner/repo/c0ffee/data/a.tsv", "/blob"]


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
