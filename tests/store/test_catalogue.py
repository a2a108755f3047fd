import gzip
import hashlib
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from sif_core import load_vectors
from sif_core.base.errors import SIFError
from sif_core.readers import unpack
from sif_core.store import catalogue, library, transfer
from sif_core.text.languages import LANGUAGES
from tests.store.mock_hub import glove_zip, mock_hub, rows_as_text

WORDS = [",", ".\xa0.\xa0.", *(f"word{row}" for row in range(998))]
MATRIX = (np.random.default_rng(0).integers(-9999, 9999, (1000, 100)) / 10_000).astype(np.float32)
ZIP = glove_zip(WORDS, MATRIX)
GZIP = gzip.compress(b"1000 100\n" + rows_as_text(WORDS, MATRIX), 1)


@pytest.fixture(autouse=True)
def in_miniature(monkeypatch, impatient):
    monkeypatch.setattr(transfer, "BLOCK_BYTES", 8192)
    monkeypatch.setattr(unpack, "CHUNK_BYTES", 32_768)


def assert_fetched(name, rows, language="en"):
    vectors = load_vectors(name)
    assert (vectors.words, vectors.language) == (WORDS[:rows], language)
    np.testing.assert_array_equal(vectors.matrix, MATRIX[:rows])


@pytest.mark.parametrize(
    ("name", "content", "path", "language"),
    [
        ("glove-840b", ZIP, "/stanfordnlp/glove/resolve/1db2080b", "en"),
        ("fasttext-de", GZIP, "/fasttext/vectors-crawl/cc.de.300.vec.gz", "de"),
        ("fasttext-nb", GZIP, "/fasttext/vectors-crawl/cc.no.300.vec.gz", "nb"),
    ],
    ids=["zip", "gzip", "another code"],
)
def test_only_the_commonest_rows_are_downloaded(name, content, path, language):
    fractions = []
    with mock_hub(content, pause_at=len(content) // 4) as hub:
        entry, notes = catalogue.fetch(name, 100, fractions.append)
        assert hub.bytes_served < 0.6 * len(content)  # a zip's start is asked for twice
    assert hub.asked[0][0].startswith(path)
    assert (entry.name, entry.words, entry.language, notes) == (name, 100, language, [])
    assert fractions == sorted(fractions) and fractions[0] < fractions[-1] == 1
    assert_fetched(name, 100, language)


@pytest.mark.parametrize(
    "behaviour", [{"drop_after": 50_000}, {"ranges": False}, {"script": [(429, {}), (503, {})]}]
)
@pytest.mark.parametrize("name", ["glove-840b", "fasttext-en"])
def test_a_poor_line_loses_no_row(name, behaviour):
    behaviour = {key: v[:] if key == "script" else v for key, v in behaviour.items()}
    with mock_hub(ZIP if name == "glove-840b" else GZIP, **behaviour):
        catalogue.fetch(name)
    assert_fetched(name, 1000)


def test_every_language_has_its_vectors_and_every_item_its_terms():
    assert [catalogue.CATALOGUE[catalogue.for_language(c)].language for c in LANGUAGES] == [
        *LANGUAGES
    ]
    assert catalogue.for_language("xx") is None
    assert catalogue.CATALOGUE["fasttext-de"].terms() == (
        "fastText German: the 200,000 commonest words, about 130 MB from dl.fbaipublicfiles.com. "
        "Grave et al. 2018; CC BY-SA 3.0."
    )
    assert "2,200,000 commonest words, about 2,200 MB" in catalogue.CATALOGUE["glove-840b"].terms(
        10**9
    )


@pytest.mark.parametrize(
    ("behaviour", "cause"), [({"refuse": 403}, "HTTP 403"), ({"drop_after": 0}, "dropped")]
)
def test_a_failure_gives_the_command_that_does_the_same_by_hand(behaviour, cause):
    by_hand = "vectors add glove.840B.300d.zip --name glove-840b --limit 200000$"
    with mock_hub(ZIP, **behaviour), pytest.raises(SIFError, match=f"{cause}.*{by_hand}"):
        catalogue.fetch("glove-840b")
    assert library.entries() == library.problems() == []


def test_a_line_that_dies_midway_is_blamed_and_not_the_file(private_home):
    with mock_hub(GZIP, drop_after=100_000) as hub:

        def cut(_):
            hub.refuse = 503 if hub.bytes_served else None

        with pytest.raises(SIFError, match=r"^fasttext-de cannot be downloaded.*503"):
            catalogue.fetch("fasttext-de", progress=cut)
    assert not list(private_home.rglob("*.f32"))


def test_the_mirror_stands_in_for_all_but_the_hub(tmp_path, monkeypatch):
    monkeypatch.setenv("SIF_DATA_MIRROR", str(tmp_path))
    with pytest.raises(SIFError, match=r"missing from the mirror.*cc\.zh\.300"):
        catalogue.fetch("fasttext-zh")
    (tmp_path / "fasttext/vectors-crawl").mkdir(parents=True)
    (tmp_path / "fasttext/vectors-crawl/cc.zh.300.vec.gz").write_bytes(GZIP)
    catalogue.fetch("fasttext-zh", 50)
    assert_fetched("fasttext-zh", 50, "zh")
    assert load_vectors("fasttext-zh", 5).language == "zh"
    with pytest.raises(SIFError, match="SIF_OFFLINE"):
        catalogue.fetch("glove-840b")


def test_a_file_pinned_by_its_git_id(monkeypatch):
    assert hashlib.sha1(b"blob 0\0").hexdigest().startswith("e69de29b")  # git's empty file
    blob = hashlib.sha1(f"blob {len(ZIP)}\0".encode() + ZIP).hexdigest()
    monkeypatch.setitem(catalogue.CATALOGUE, "psl", replace(catalogue.CATALOGUE["psl"], blob=blob))
    with mock_hub(ZIP) as hub:
        with pytest.raises(SIFError, match="fails its checksum"):
            catalogue.fetch("counter-fitted")
        with pytest.raises(SIFError, match="kept whole"):
            catalogue.fetch("psl", 10)
        catalogue.fetch("psl")
    assert hub.asked[-2][0].endswith("c3b3d02/word_vectors/paragram.txt.zip")
    assert [entry.name for entry in library.entries()] == ["psl"]
    assert_fetched("psl", 1000)


@pytest.mark.parametrize(
    ("wanted", "name", "filename", "row", "language", "found"),
    [
        ("glove-840b", "glove", "a.txt", "1 2 3", None, True),
        ("glove-840b", "glove-twitter", "a.txt", "0.27204 2 3", "en", False),
        ("psl", "mine", "paragram.txt.zip", "1 2 3", None, True),
        ("fasttext-de", "mine", "a.txt", "1 2 3", "de", True),
        ("fasttext-de", "mine", "a.txt", "1 2 3", "nl", False),
    ],
)
def test_vectors_are_known_under_another_name(
    tmp_path, wanted, name, filename, row, language, found
):
    (tmp_path / filename).write_text(f"the {row}\n")
    entry, _ = library.add(tmp_path / filename, name, language=language)
    assert catalogue.installed(wanted) == (entry if found else None)


def test_many_threads_share_one_download():
    with mock_hub(GZIP) as hub, ThreadPoolExecutor(4) as pool:
        results = list(pool.map(catalogue.fetch, ["fasttext-de"] * 4))
    assert len({entry for entry, _ in results}) == 1
    assert sum("already in the library" in "".join(notes) for _, notes in results) == 3
    assert hub.bytes_served == len(GZIP)


@pytest.mark.slow
def test_two_processes_share_one_download():
    script = "from sif_core.store import catalogue; catalogue.fetch('glove-840b', 100)"
    with mock_hub(ZIP) as hub:
        children = [subprocess.Popen([sys.executable, "-c", script]) for _ in range(2)]
        assert [child.wait() for child in children] == [0, 0]
    assert [headers["Range"] for _, headers in hub.asked].count("bytes=0-") == 2  # one, redirected
    assert_fetched("glove-840b", 100)


@pytest.mark.skipif(os.name != "posix", reason="it checks POSIX permissions")
def test_other_users_can_read_what_is_downloaded(private_home):
    before = os.umask(0o022)
    try:
        with mock_hub(GZIP):
            catalogue.fetch("fasttext-de")
    finally:
        os.umask(before)
    assert {path.stat().st_mode & 0o044 for path in private_home.rglob("*")} == {0o044}
