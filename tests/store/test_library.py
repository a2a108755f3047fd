import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from sif_core import WordVectors, load_vectors
from sif_core.base.errors import SIFError
from sif_core.readers import unpack
from sif_core.store import entries, library

WORDS = ["the", "café", "猫"]
ROWS = [[1, 0], [0.5, -2], [0, 3]]
VERSION_1 = Path(__file__).parent / "library_v1"


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "My vectors.300d.txt"
    path.write_text("the 1 0\ncafé 0.5 -2\n猫 0 3\n", encoding="utf-8")
    return path


def test_an_entry_is_the_file_memory_mapped(file):
    entry, notes = library.add(file)
    assert (entry.name, entry.words, entry.dimensions) == ("My-vectors.300d", 3, 2)
    assert (entry.source, notes, library.entries()) == (file.name, [], [entry])
    direct = load_vectors(file)
    file.unlink()
    stored = load_vectors(entry.name)
    assert (stored.words, stored.matrix.tolist()) == (WORDS, ROWS)
    assert isinstance(stored.matrix.base, np.memmap) and not stored.matrix.flags.writeable
    assert vars(stored)["fingerprint"] == entry.fingerprint == direct.fingerprint


def test_an_entry_of_version_1_still_opens(private_home):
    shutil.copytree(VERSION_1, private_home / "vectors" / "old")
    vectors = library.open_entry("old")
    assert (vectors.words, vectors.matrix.tolist()) == (WORDS, ROWS)
    assert vectors.fingerprint == WordVectors(WORDS, ROWS).fingerprint
    assert vectors.language is None


def test_a_limit_gives_the_same_table_by_every_route(file):
    library.add(file, "whole")
    library.add(file, "part", limit=2)
    routes = [load_vectors("part"), load_vectors("whole", 2), load_vectors(str(file), 2)]
    assert {v.fingerprint for v in routes} == {WordVectors(WORDS[:2], ROWS[:2]).fingerprint}
    assert load_vectors(limit=5).words == load_vectors().words[:5]


@pytest.mark.parametrize("limit", [0, -1, 2.5, "3", True])
def test_a_limit_is_a_positive_whole_number(limit):
    with pytest.raises(SIFError, match="whole number of rows"):
        load_vectors(limit=limit)


def test_notes_become_warnings(file):
    file.write_text("cat 1 0\ncat 2 2\n")
    with pytest.warns(UserWarning, match="repeated"):
        load_vectors(file)


@pytest.mark.parametrize("source", ["nope", "", "a\0b", "x" * 5000, Path("mine")])
def test_an_unknown_source_lists_what_there_is(file, source):
    library.add(file, "mine")
    with pytest.raises(SIFError, match="builtin, mine"):
        load_vectors(source)


def test_missing_glove_says_how_to_get_it():
    with pytest.raises(SIFError, match="sif-explorer vectors add glove-840b"):
        load_vectors("glove-840b")


def test_open_and_remove_never_take_a_path(file, private_home):
    library.add(file, "mine")
    for name in [str(file), str(private_home / "vectors" / "mine"), "../vectors/mine", "..", ""]:
        for action in (library.open_entry, library.remove):
            with pytest.raises(SIFError, match="not in the library"):
                action(name)


@pytest.mark.parametrize(
    "name",
    [
        "",
        "..",
        "../x",
        "a/b",
        "a\\b",
        "C:",
        ".x",
        "x.",
        "x\n",
        "x" * 51,
        "Builtin",
        "upload",
        "nul",
    ],
)
def test_bad_names_are_refused(file, name):
    with pytest.raises(SIFError, match=r"cannot name|reserved"):
        library.add(file, name)


def test_a_name_is_not_overwritten_until_it_is_removed(file):
    entry, _ = library.add(file, "mine", limit=1)
    for name in ("mine", "MINE"):
        with pytest.raises(SIFError, match="already has"):
            library.add(file, name)
    assert library.entries() == [entry]
    library.remove("mine")
    assert library.entries() == []
    assert library.add(file, "mine")[0].words == 3


def test_an_interrupted_or_failed_import_leaves_nothing(file, private_home, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(unpack, "CHUNK_BYTES", 16)
    with pytest.raises(KeyboardInterrupt):
        library.add(file, progress=interrupt)
    file.write_text("".join(f"w{row} 1 2\n" for row in range(50)) + "cut 1")
    with pytest.raises(SIFError, match="Line 51"):
        library.add(file)
    assert library.entries() == library.problems() == list(private_home.rglob("*.f32")) == []


def test_the_remains_of_a_killed_import_are_unlisted_and_later_cleared(file, private_home):
    script = (
        "import os, sys; from sif_core.store import library; "
        "library.add(sys.argv[1], 'killed', progress=lambda _: os._exit(9))"
    )
    assert subprocess.run([sys.executable, "-c", script, file], check=False).returncode == 9
    assert library.entries() == library.problems() == []
    library.add(file, "other")
    assert [path.parent.name for path in private_home.rglob("*.f32")] == ["other"]


@pytest.mark.parametrize(
    ("part", "content", "message"),
    [
        ("entry.json", json.dumps({"version": 2}), "newer SIF Explorer"),
        ("entry.json", json.dumps({"version": 1}), "damaged"),
        ("entry.json", "[]", "damaged"),
        ("entry.json", "{", "damaged"),
        ("matrix.f32", "cut", "damaged"),
        ("words.json", '["the"]', "damaged"),
        ("words.json", "[1, 2, 3]", "damaged"),
    ],
)
def test_an_unusable_entry_is_explained_and_can_be_removed(
    file, private_home, part, content, message
):
    good, _ = library.add(file, "good")
    library.add(file, "bad")
    (private_home / "vectors" / "bad" / part).write_text(content)
    with pytest.raises(SIFError, match=message):
        library.open_entry("bad")
    assert good in library.entries()
    if part != "words.json":  # the listing does not read the words
        assert library.entries() == [good] and message in library.problems()[0]
    library.remove("bad")
    assert (library.entries(), library.problems()) == ([good], [])


@pytest.mark.parametrize("always_checked", [0, 10**6], ids=["large", "small"])
@pytest.mark.parametrize(
    ("part", "place", "content"),
    [("matrix.f32", 4, b"\xff" * 8), ("matrix.f32", 0, bytes(4)), ("words.json", 2, b"s")],
    ids=["NaN", "a plausible number", "another word"],
)
def test_an_entry_overwritten_in_part_is_damaged(
    file, private_home, monkeypatch, always_checked, part, place, content
):
    monkeypatch.setattr(entries, "ALWAYS_CHECKED_BYTES", always_checked)
    library.add(file, "mine")
    path = private_home / "vectors" / "mine" / part
    os.utime(path, (0, 0))  # as a copy from another machine might be
    assert load_vectors("mine").words == WORDS
    with path.open("r+b") as stored:
        stored.seek(place)
        stored.write(content)
    with pytest.raises(SIFError, match=r"damaged.*vectors remove mine"):
        load_vectors("mine")


def test_a_large_entry_is_not_hashed_again_until_it_changes(file, monkeypatch):
    monkeypatch.setattr(entries, "ALWAYS_CHECKED_BYTES", 0)
    library.add(file, "mine", language="fr")
    monkeypatch.delattr(entries, "_fingerprint")
    assert load_vectors("mine").language == "fr"


def test_a_home_that_cannot_be_written_is_explained(file, monkeypatch):
    monkeypatch.setenv("SIF_HOME", str(file))
    assert library.entries() == []
    with pytest.raises(SIFError, match="SIF_HOME"):
        library.add(file)


def test_listing_imports_no_heavy_library():
    script = (
        "import sys; from sif_core.store import catalogue, library; library.entries(); "
        "sys.exit(' '.join({'pyarrow', 'spacy', 'requests'} & set(sys.modules)) or None)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
