"""Saved fits of a matrix, in Python and on the command line."""

import io
import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from sif_core import SIF, CommonComponent
from sif_core.base.errors import SIFError
from sif_core.method.removals import REMOVALS
from sif_core.store.saved_fits import read_fit
from sif_ui import cli, exports
from tests.conftest import ROOT

# Never write this file again: users have such fits. It centres on (3, 0, 0) and removes (0, 1, 0).
V3_FIT = Path(__file__).parent / "fit_v3" / "fit.sif"
RANDOM = np.random.default_rng(0)
X, LATER, OTHER = (RANDOM.normal(size=(n, 200)).astype(np.float32) for n in (40, 12, 30))
X, LATER, OTHER = X + 2, LATER + 2, OTHER + np.tile(np.float32([2, -2]), 100)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, matrix in {"x": X, "later": LATER, "other": OTHER, "narrow": X[:, :7]}.items():
        np.save(name, matrix)
    Path("in.txt").write_text("A dog barks.\nPrices fell.\n")

    def run(command, status=0):
        try:
            cli.main(command.split())
        except SystemExit as stop:
            assert stop.code == status, capsys.readouterr().err
        else:
            assert status == 0
        return capsys.readouterr().err

    return run


def test_a_version_3_fit_still_gives_the_same_numbers():
    assert_allclose(CommonComponent.load(V3_FIT).transform([[5, 1, 2]]), [[2, 0, 2]], atol=1e-6)


@pytest.mark.parametrize("removal", REMOVALS)
@pytest.mark.parametrize(("k", "dtype"), [(0, "float32"), (1, "float32"), (3, "float64")])
def test_the_round_trip_is_exact(tmp_path, removal, k, dtype):
    common, later = CommonComponent(k, removal).fit(X.astype(dtype)), LATER.astype(dtype)
    pickle.loads(pickle.dumps(common)).save(tmp_path / "first")
    CommonComponent.load(tmp_path / "first").save(tmp_path / "second")
    loaded = CommonComponent.load(tmp_path / "second")
    assert loaded.get_params() == common.get_params()
    assert_array_equal(loaded.transform(later), common.transform(later), strict=True)
    assert_array_equal(loaded.components_, common.components_)


def test_what_is_saved_is_what_was_fitted(tmp_path):
    common = CommonComponent(2, "whiten").fit(X).set_params(n_components=5, removal="project")
    common.save(tmp_path / "fit")
    assert CommonComponent.load(tmp_path / "fit").get_params() == vars(CommonComponent(2, "whiten"))


def test_another_width_or_kind_is_refused(tmp_path):
    with pytest.raises(ValueError, match=r"200 features.*expecting 3"):
        CommonComponent.load(V3_FIT).transform(X)
    with pytest.raises(SIFError, match=r"use CommonComponent\.load"):
        SIF.load(V3_FIT)
    with pytest.raises(SIFError, match=r"use SIF\.load"):
        CommonComponent.load(V3_FIT.parents[1] / "fit_v1" / "fit.sif")
    with pytest.raises(ValueError, match="not fitted"):
        CommonComponent().save(tmp_path / "fit")


@pytest.mark.parametrize(
    "model",
    [
        "a name",
        {"name": "m"},
        {"name": "m", "probe": [1, 2], "prompt": None, "query_prompt": None},
        {"name": "m", "probe": [1, 2, 3], "prompt": 5, "query_prompt": None},
        {"name": "m", "probe": [1, 2, 3], "prompt": None, "query_prompt": None, "layer": "2"},
    ],
)
def test_a_damaged_record_of_the_model_is_refused(model):
    parts, file = dict(np.load(V3_FIT)), io.BytesIO()
    record = json.dumps(json.loads(parts["record"].tobytes()) | {"model": model})
    np.savez(file, **parts | {"record": np.frombuffer(record.encode(), np.uint8)})
    with pytest.raises(SIFError, match="damaged"):
        read_fit(file.getvalue())


@pytest.mark.parametrize("removal", REMOVALS)
def test_the_command_line_applies_a_fit_to_later_rows(run, removal):
    run(f"c0 --embeddings x.npy --components 2 --removal {removal} --save-fit f.sif")
    assert "Warning" not in run("embed --embeddings later.npy --fit f.sif --out y.npy")
    expected = CommonComponent(2, removal).fit(X).transform(LATER)
    assert_allclose(np.load("y.npy"), expected, atol=1e-5)
    assert_array_equal(CommonComponent.load("f.sif").transform(LATER), np.load("y.npy"))
    run("report --embeddings later.npy --fit f.sif --json")


def test_normalize_gives_unit_rows_and_keeps_a_missing_one(run):
    np.save("three.npy", np.float32([[5, 1, 2], [0, 0, 0], [6, 7, -4]]))
    run(f"embed --embeddings three.npy --fit {V3_FIT} --normalize --out y.npy")
    assert_allclose(np.load("y.npy"), [[0.5**0.5, 0, 0.5**0.5], [0, 0, 0], [0.6, 0, -0.8]], 0, 1e-6)


def test_the_command_line_refuses_rows_from_elsewhere(run):
    run("c0 --embeddings x.npy --save-fit f.sif")
    run("c0 in.txt --save-fit words.sif")
    assert "200 dimensions, and these have 7" in run("c0 --embeddings narrow.npy --fit f.sif", 1)
    assert "from another model" in run("c0 --embeddings other.npy --fit f.sif", 1)
    assert "not with word vectors" in run("c0 in.txt --fit f.sif", 1)
    assert "is for word vectors" in run("c0 --embeddings x.npy --fit words.sif", 1)
    assert "--prompt is for a transformer" in run("c0 --embeddings x.npy --prompt q", 1)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["similarity", "report --json"])
def test_the_fit_is_saved_although_nobody_reads_the_output(run, command):
    read, write = os.pipe()
    os.close(read)
    line = f"-m sif_ui {command} --embeddings x.npy --save-fit f.sif".split()
    subprocess.run(
        [sys.executable, *line], stdout=write, env=os.environ | {"PYTHONPATH": str(ROOT)}
    )
    os.close(write)
    assert CommonComponent.load("f.sif").components_.shape == (1, 200)


def test_a_huge_similarity_matrix_says_its_size_first(run, monkeypatch):
    monkeypatch.setattr(exports, "write_similarity", lambda *_: None)
    np.save("many.npy", RANDOM.normal(size=(100_000, 4)))
    assert "100,000 cosines, about 115.0 GB" in run("similarity --embeddings many.npy")
    assert "GB" not in run("similarity --embeddings x.npy")
