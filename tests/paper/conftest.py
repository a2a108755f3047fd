import numpy as np
import pytest

from sif_core.base.corpus import Pairs
from sif_core.method.vectors import WordVectors
from sif_paper import datasets

WORDS = ["the", "a", "not", "n't", "do", ".", ",", *(f"w{i}" for i in range(33))]


@pytest.fixture(scope="session")
def _full_home(mirror_folder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("downloaded")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SIF_HOME", str(folder))
        patch.setenv("SIF_DATA_MIRROR", str(mirror_folder))
        datasets.download(datasets.CATALOGUE)
    return folder


@pytest.fixture
def downloaded(_full_home, private_home, monkeypatch):
    """Every real data set is in the cache. Tests share it, so they must only read."""
    monkeypatch.setenv("SIF_HOME", str(_full_home))


@pytest.fixture(scope="session")
def toy():
    """Forty words of twelve dimensions that share a direction."""
    return WordVectors(WORDS, np.random.default_rng(0).normal(1, 1, (len(WORDS), 12)))


@pytest.fixture(scope="session")
def toy_p():
    p = 1 / np.arange(1, len(WORDS) + 1) ** 2
    return p / p.sum()


@pytest.fixture(scope="session")
def toy_pairs():
    """Makes pairs of six-word sentences, scored by how many words the right one copies."""

    def make(n=30, seed=0, name="toy"):
        rng = np.random.default_rng(seed)
        left, right = rng.choice([w for w in WORDS if w.isalnum()], (2, n, 6))
        shared = rng.integers(0, 6, n)
        right = np.where(np.arange(6) < shared[:, None], left, right)
        sentences = ([" ".join(words) + "." for words in side] for side in (left, right))
        return Pairs(name, *sentences, shared.astype(float))

    return make
