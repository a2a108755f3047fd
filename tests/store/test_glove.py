import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from sif_core.errors import SIFError
from sif_core.readers import unpack
from sif_core.store import glove, hub_file, library
from tests.store.mock_hub import glove_zip, mock_hub

WORDS = [",", ".\xa0.\xa0.", *(f"word{row}" for row in range(998))]
MATRIX = (np.random.default_rng(0).integers(-9999, 9999, (1000, 300)) / 10_000).astype(np.float32)
ZIP = glove_zip(WORDS, MATRIX)


@pytest.fixture(autouse=True)
def in_miniature(monkeypatch):
    monkeypatch.setattr(hub_file, "BLOCK_BYTES", 16_384)
    monkeypatch.setattr(hub_file, "RETRY_SECONDS", (0, 0))
    monkeypatch.setattr(unpack, "CHUNK_BYTES", 65_536)


def assert_fetched(rows):
    vectors = library.load_vectors("glove-840b")
    assert vectors.words == WORDS[:rows]
    np.testing.assert_array_equal(vectors.matrix, MATRIX[:rows])


def test_only_the_needed_part_of_the_zip_is_downloaded():
    fractions = []
    with mock_hub(ZIP) as hub:
        entry, notes = glove.fetch(100, fractions.append)
    assert (entry.name, entry.words, entry.dimensions, notes) == ("glove-840b", 100, 300, [])
    assert 0.1 * len(ZIP) < hub.bytes_served < 0.2 * len(ZIP)
    assert fractions == sorted(fractions) and fractions[0] < fractions[-1] == 1
    assert_fetched(100)


def test_all_rows():
    with mock_hub(ZIP) as hub:
        glove.fetch(None)
    assert hub.bytes_served < 1.05 * len(ZIP)
    assert_fetched(1000)


def test_the_size_is_known_beforehand():
    assert [glove.download_megabytes(n) for n in (1, 200_000, 10**9, None)] == [1, 200, 2200, 2200]


@pytest.mark.parametrize(
    ("behaviour", "cause"),
    [
        ({"refuse": 403}, r"refused the download \(HTTP 403\)"),
        ({"refuse": 429}, r"refused the download \(HTTP 429\)"),
        ({"refuse": 503}, r"refused the download \(HTTP 503\)"),
        ({"drop_after": 100}, "dropped"),
        ({"drop_after": 20_000}, "dropped"),
        ({"drop_after": 100_000}, "dropped"),
        ({"ranges": False}, "did not send the part"),
    ],
)
def test_a_failure_says_what_else_to_do_and_leaves_nothing(behaviour, cause):
    with mock_hub(ZIP, **behaviour) as hub:
        with pytest.raises(SIFError, match=f"{cause}.*Try again later.*vectors add"):
            glove.fetch(200)
        assert library.entries() == library.problems() == []
        hub.refuse, hub.drop_after, hub.ranges = None, None, True
        glove.fetch(200)
    assert_fetched(200)


def test_a_line_that_drops_briefly_is_picked_up_again():
    with mock_hub(ZIP, drop_after=60_000, drops_left=2) as hub:
        glove.fetch(100)
    assert hub.drops_left == 0
    assert_fetched(100)


def test_offline_asks_for_nothing(monkeypatch):
    with mock_hub(ZIP) as hub, monkeypatch.context() as patch:
        patch.setenv("SIF_OFFLINE", "1")
        with pytest.raises(SIFError, match="SIF_OFFLINE"):
            glove.fetch()
        patch.setenv("SIF_OFFLINE", "0")
        patch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
        with pytest.raises(SIFError, match="HF_HUB_OFFLINE"):
            glove.fetch()
    assert hub.requests == 0


def test_many_threads_share_one_download():
    with mock_hub(ZIP) as hub, ThreadPoolExecutor(4) as pool:
        results = list(pool.map(glove.fetch, [100] * 4))
    assert len({entry for entry, _ in results}) == 1
    assert sum("already in the library" in "".join(notes) for _, notes in results) == 3
    assert hub.bytes_served < 0.2 * len(ZIP)


def test_two_processes_share_one_download():
    command = [sys.executable, "-c", "from sif_core.store import glove; glove.fetch(100)"]
    with mock_hub(ZIP) as hub:
        children = [subprocess.Popen(command) for _ in range(2)]
        assert [child.wait() for child in children] == [0, 0]
    assert hub.bytes_served == len(ZIP)  # it is smaller than one block of the usual size
    assert_fetched(100)
