import pickle
import pickletools
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone

from sif_core import SIF, CommonComponent
from tests.conftest import ROOT
from tests.tables import RANDOM, RANDOM_COUNTS, random_sentences

FOLDER = Path(__file__).parent / "pickles"


def released(name):
    return pickle.loads((FOLDER / f"{name}.pickle").read_bytes())


def test_a_sif_pickled_at_8782d73_works_as_it_did(tmp_path):
    model = released("sif_8782d73")
    model.save(tmp_path / "again.sif")
    for each in (
        model,
        pickle.loads(pickle.dumps(model)),
        SIF.load(tmp_path / "again.sif", model.vectors),
    ):
        then = [[0, 0.411985, -0.103908], [0, -0.977915, -0.957997]]
        assert_allclose(each.transform(["the cat", "DOG sleeps"]), then, atol=2e-6)
        assert (each.removal, each.a, each.c0_from_) == ("whiten", 0.1, "sentences")


def test_a_common_component_pickled_at_8782d73_works_as_it_did():
    model = released("common_component_8782d73")
    for each in (model, pickle.loads(pickle.dumps(model))):
        assert_allclose(each.transform([[5, 1, 2]]), [[2, 0, 2]], atol=1e-6)
    assert clone(model).removal == "abtt"


@pytest.mark.filterwarnings("ignore:c₀ has taken")
@pytest.mark.parametrize("fitted", [False, True])
def test_new_pickles_name_only_public_classes(fitted):
    sentences = random_sentences(20)
    sif, common = SIF(RANDOM, RANDOM_COUNTS), CommonComponent(removal="whiten")
    if fitted:
        common.fit(sif.fit_transform(sentences))
    data = pickle.dumps([sif, common], protocol=2)  # which spells out each class's module
    names = {name for code, name, _ in pickletools.genops(data) if code.name == "GLOBAL"}
    ours = {name for name in names if name.startswith("sif_")}
    assert ours == {"sif_core SIF", "sif_core CommonComponent", "sif_core WordVectors"}
    assert [type(each) for each in pickle.loads(data)] == [SIF, CommonComponent]


def test_a_pickle_of_a_later_release_asks_for_an_upgrade():
    state = CommonComponent().__getstate__() | {"_pickle_version": 99}
    with pytest.raises(ValueError, match=r"version 99.*Upgrade"):
        CommonComponent().__setstate__(state)


# Written by the release at 09a53c6, with what it made of these inputs. Never write them again.
LATEST = FOLDER.with_name("release_09a53c6")
QUERIES = ["the cat", "cat cat sleeps", "DOG runs"]


def test_the_fits_and_pickles_of_09a53c6_give_the_numbers_that_they_gave():
    then = np.load(LATEST / "expected.npz")
    sif, common = (
        pickle.loads((LATEST / f"{n}.pickle").read_bytes()) for n in ("sif", "common_component")
    )
    for each in (sif, SIF.load(LATEST / "words.sif", sif.vectors)):
        assert_allclose(each.transform(QUERIES), then["words"], atol=1e-6)
        assert each.c0_from_ == "sentences"  # a new fit of those four sentences would not be
    # These rows are unlike the fitted ones, but that release did not record c₀'s share.
    for each in (common, CommonComponent.load(LATEST / "matrix.sif")):
        assert_allclose(each.transform(then["rows"]), then["matrix"], atol=1e-6)


@pytest.mark.parametrize("path", sorted(FOLDER.parent.rglob("*.pickle")), ids=lambda p: p.stem)
@pytest.mark.slow
def test_each_sample_opens_in_a_process_that_has_imported_nothing(path):
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).components_.ndim)"
    given = {"input": path.read_bytes(), "capture_output": True, "check": True, "cwd": ROOT}
    assert subprocess.run([sys.executable, "-c", script], **given).stdout.strip() == b"2"
