import numpy as np
import pytest

from sif_core import SIF, WordVectors, load_vectors
from sif_core.store.builtin import BUILTIN_FILE
from sif_core.text.tokens import CLITICS
from sif_paper import datasets


def test_the_file_is_at_most_16_megabytes():
    assert BUILTIN_FILE.stat().st_size <= 16_000_000


def test_the_table_is_valid_and_its_stored_fingerprint_is_right():
    vectors = load_vectors()
    assert vectors.matrix.dtype == np.float32
    assert WordVectors(vectors.words, vectors.matrix).fingerprint == vectors.fingerprint
    assert load_vectors(limit=100).fingerprint != vectors.fingerprint


def test_it_starts_with_the_commonest_word_and_has_clitics_and_numbers():
    assert load_vectors().words[0] == "the"
    assert {*CLITICS, "7", "100", "1984"} <= set(load_vectors().words)


def test_the_shared_table_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        load_vectors().matrix[0] = 0


@pytest.mark.parametrize(("name", "least"), [(datasets.SICK, 73), (datasets.STSB, 72)])
def test_the_defaults_on_the_benchmarks(mirror, name, least):
    datasets.download([name])
    pairs = datasets.load_pairs(name)
    x = SIF().fit_transform(pairs.left + pairs.right)
    left, right = np.split(x / np.linalg.norm(x, axis=1, keepdims=True), 2)
    assert 100 * np.corrcoef((left * right).sum(axis=1), pairs.scores)[0, 1] >= least
