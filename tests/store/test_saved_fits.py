import io
import json
import pickle
import shutil
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone

from sif_core import SIF, WordVectors
from sif_core.base.errors import SIFError
from sif_core.method.weights import WEIGHTINGS
from sif_core.store import library, saved_fits
from sif_core.store.examples import example
from sif_core.store.saved_fits import read_fit
from tests.tables import FIVE, FIVE_COUNTS, RANDOM, RANDOM_COUNTS, random_sentences

# Written by release 0.1.0. Never write these files again: users have such fits.
V1_FIT = Path(__file__).parent / "fit_v1" / "fit.sif"
V1_VECTORS = V1_FIT.with_name("vectors.txt")
V2_FIT = V1_FIT.parents[1] / "fit_v2" / "fit.sif"  # with what that release made of QUERIES
QUERIES = ["the cat", "cat cat sleeps", "qqq"]


def altered(record=(), **arrays):
    with np.load(V1_FIT) as stored:
        parts = dict(stored)
    text = json.dumps(json.loads(parts["record"].tobytes()) | dict(record))
    file = io.BytesIO()
    np.savez(file, **parts | {"record": np.frombuffer(text.encode(), np.uint8)} | arrays)
    return file.getvalue()


@pytest.fixture
def named(tmp_path, monkeypatch):
    """A model whose vectors and counts have relative paths, saved as fit.sif."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(V1_VECTORS, "five.txt")
    Path("counts.txt").write_text("the 7\ncat 1\ndog 1\nruns 1\n")
    model = SIF("five.txt", "counts.txt").fit(QUERIES)
    model.save("fit.sif")
    return model


def test_a_version_1_fit_still_gives_the_same_numbers():
    model = SIF.load(V1_FIT, V1_VECTORS)
    assert (model.a, model.frequencies, model.c0_from_) == (0.1, FIVE_COUNTS, "sentences")
    expected = [[0, 1 / 2, 0], [0, 2 / 3, -1 / 3], [0, 0, 0]]
    assert_allclose(model.transform(QUERIES), expected, atol=1e-6)


def test_a_version_2_fit_still_gives_the_same_numbers():
    model = SIF.load(V2_FIT, V1_VECTORS)
    assert (model.removal, model.weighting, model.n_components) == ("abtt", "sif", 1)
    assert_allclose(model.transform(QUERIES), np.load(V2_FIT.with_name("expected.npy")), atol=1e-6)


@pytest.mark.parametrize("weighting", WEIGHTINGS)
@pytest.mark.parametrize(
    ("frequencies", "k", "source"),
    [(RANDOM_COUNTS, 3, "auto"), ("corpus", 0, "sentences"), ("zipf", 10, "language")],
)
def test_the_round_trip_is_exact(tmp_path, weighting, frequencies, k, source):
    model = SIF(RANDOM, frequencies, 0.003, weighting, k, source).fit(random_sentences(30))
    model.save(tmp_path / "fit")
    loaded, queries = SIF.load(tmp_path / "fit", RANDOM), random_sentences(9, seed=1)
    assert loaded.get_params() == model.get_params()
    assert_array_equal(loaded.transform(queries), model.transform(queries))
    assert_array_equal(loaded.components_, model.components_)
    assert loaded.nearest_words() == model.nearest_words()


def test_the_built_in_vectors_are_found_again(tmp_path):
    model = SIF().fit(example("topics").sentences)
    model.save(tmp_path / "fit.sif")
    loaded = SIF.load(tmp_path / "fit.sif")
    assert loaded.get_params() == model.get_params() | {"vectors": "builtin", "frequencies": "en"}
    assert_array_equal(loaded.transform(QUERIES), model.transform(QUERIES))


def test_a_fit_loads_and_fits_again_from_another_folder(named, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path.parent)
    loaded = SIF.load(tmp_path / "fit.sif")
    assert_array_equal(loaded.transform(QUERIES), named.transform(QUERIES))
    assert_array_equal(clone(loaded).fit_transform(QUERIES), named.transform(QUERIES))


def test_vectors_that_moved_into_the_library_are_found_and_fitted_on_again(named):
    library.add("five.txt", "mine")
    Path("five.txt").unlink()
    loaded = SIF.load("fit.sif")
    assert loaded.vectors == "mine"
    assert_array_equal(clone(loaded).fit_transform(QUERIES), named.transform(QUERIES))


def test_moved_vectors_are_asked_for_and_then_remembered(named):
    Path("five.txt").rename("moved.txt")
    with pytest.raises(SIFError, match=r"This fit needs the vectors .*five\.txt.* 5 words × 3"):
        SIF.load("fit.sif")
    SIF.load("fit.sif", "moved.txt").save("fit.sif")
    assert_array_equal(SIF.load("fit.sif").transform(QUERIES), named.transform(QUERIES))


def test_vectors_without_a_name_are_asked_for():
    with pytest.raises(SIFError, match="pass them in"):
        SIF.load(V1_FIT)


@pytest.mark.parametrize(
    "vectors",
    [
        RANDOM,
        WordVectors(FIVE.words, FIVE.matrix + 1e-6),
        WordVectors(FIVE.words[::-1], FIVE.matrix),
    ],
)
def test_other_vectors_are_refused(vectors):
    with pytest.raises(SIFError, match="different vectors"):
        SIF.load(V1_FIT, vectors)


def test_a_vectors_file_that_changed_is_refused(named):
    Path("five.txt").write_text(V1_VECTORS.read_text().replace("8", "9"))
    with pytest.raises(SIFError, match="different vectors"):
        SIF.load("fit.sif")


def test_a_newer_fit_asks_for_an_upgrade():
    with pytest.raises(SIFError, match=r"version 5.*Upgrade"):
        read_fit(altered({"version": 5, "weighting": "new"}))


@pytest.mark.parametrize(
    "change",
    [
        {"record": {"format": "other"}},
        {"record": {"a": -1}},
        {"record": {"n_components": 2}},
        {"record": {"n_sentences": float("inf")}},
        {"record": {"vectors": 5}},
        {"record": {"frequencies": None}},
        {"weights": np.ones(4)},
        {"directions": np.full((1, 3), np.nan)},
    ],
    ids=str,
)
def test_parts_that_make_no_sense_are_refused(change):
    with pytest.raises(SIFError, match="damaged"):
        read_fit(altered(**change))


def test_a_cut_or_corrupted_file_is_refused_or_still_right():
    data, whole = V1_FIT.read_bytes(), read_fit(V1_FIT)
    for at in range(0, len(data), 3):
        with pytest.raises(SIFError, match="damaged"):
            read_fit(data[:at])
        with suppress(SIFError):
            found = read_fit(data[:at] + bytes([data[at] ^ 0x55]) + data[at + 1 :])
            assert (found.settings, found.origin) == (whole.settings, whole.origin)
            assert_array_equal(found.weights, whole.weights)
            assert_array_equal(found.common.directions, whole.common.directions)


def test_nothing_is_ever_unpickled(tmp_path):
    class Trace:
        def __reduce__(self):
            return Path.touch, (tmp_path / "unpickled",)

    for data in (pickle.dumps(Trace()), altered(p=np.array([Trace()]))):
        with pytest.raises(SIFError, match="not a saved fit"):
            read_fit(data)
    assert not (tmp_path / "unpickled").exists()


def test_a_file_that_unpacks_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(saved_fits, "_MAX_UNPACKED_BYTES", 100)
    with pytest.raises(SIFError, match="not a saved fit"):
        read_fit(V1_FIT)


def test_bad_paths_are_named(named, tmp_path):
    with pytest.raises(SIFError, match=r"absent\.sif cannot be read"):
        SIF.load("absent.sif")
    with pytest.raises(SIFError, match=r"fit\.sif cannot be written"):
        named.save(tmp_path / "absent" / "fit.sif")


@pytest.mark.parametrize(
    "settings",
    [
        {"weighting": "tfidf", "n_components": 3},
        {"weighting": "usif"},
        {"removal": "piecewise", "n_components": 5},
        {"removal": "abtt", "n_components": 3},
        {"removal": "abtt", "n_components": 0},
        {"removal": "whiten", "c0_from": "language"},
    ],
)
def test_a_fit_of_any_settings_is_version_2_and_comes_back_whole(settings, tmp_path):
    model = SIF(RANDOM, "zipf", **settings).fit(random_sentences(30))
    model.save(tmp_path / "fit.sif")
    assert json.loads(np.load(tmp_path / "fit.sif")["record"].tobytes())["version"] == 2
    loaded, later = SIF.load(tmp_path / "fit.sif", RANDOM), random_sentences(5, seed=1)
    assert loaded.get_params() == model.get_params()
    assert_array_equal(loaded.transform(later), model.transform(later))
    assert loaded.nearest_words(3) == model.nearest_words(3)
