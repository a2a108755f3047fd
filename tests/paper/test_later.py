"""The methods that followed SIF."""

import numpy as np
import pytest

from sif_core.base.corpus import Pairs
from sif_core.method.settings import Settings
from sif_core.method.weights import usif_a
from sif_core.store.builtin import builtin_vectors
from sif_paper.datasets import SICK, STSB, TWENTY, load_pairs
from sif_paper.evaluation import evaluate, later_methods, mean_r
from sif_paper.protocols import frequencies_over, prepare
from sif_paper.usif import USIF
from tests.manual import figures

# The twenty sets, SICK and STS Benchmark, from a separate prototype of each method.
PROTOTYPE = {
    "GloVe": {
        "uSIF's weights": [67.5, 72.1, 70.7],
        "all but the top, on sentences": [67.9, 70.5, 72.0],
        "whitening with a ridge": [68.2, 67.6, 74.7],
    },
    "Built-in": {
        "uSIF's weights": [67.8, 72.8, 74.1],
        "all but the top, on sentences": [67.6, 71.0, 75.4],
        "whitening with a ridge": [68.3, 68.8, 76.6],
    },
}
USIF_ON_THE_TWENTY = {"GloVe": 69.6, "Built-in": 69.0}


def plain_usif(sentences, vectors, p):
    """Ethayarajh's algorithm, one sentence at a time and in float64. A sentence is its rows."""
    size = len(p)
    alpha = np.mean(p > 1 - (1 - 1 / size) ** 11)
    a = (1 - alpha) / (alpha * size / 2)
    x = []
    for rows in sentences:
        words = vectors[rows].astype(float)
        words /= np.linalg.norm(words, axis=0)
        x.append(np.mean((a / (a / 2 + p[rows]))[:, None] * words, axis=0))
    _, lengths, directions = np.linalg.svd(x, full_matrices=False)
    for length, u in zip(lengths[:5], directions, strict=False):
        x = x - length**2 / np.sum(lengths[:5] ** 2) * np.outer(np.dot(x, u), u)
    return x / np.linalg.norm(x, axis=1, keepdims=True)


@pytest.mark.parametrize("seed", range(5))
def test_usif_agrees_with_a_plain_implementation(toy, toy_p, seed):
    rng, words = np.random.default_rng(seed), [word for word in toy.words if word.isalnum()]
    sentences = [list(rng.choice(words, rng.integers(1, 15))) for _ in range(40)]
    assert any(len({*each}) < len(each) for each in sentences) and np.isfinite(usif_a(toy_p))
    texts = [" ".join(each) for each in sentences]
    pairs = Pairs("random", texts[:20], texts[20:], np.arange(20.0))
    (found,) = evaluate([prepare(pairs, toy)], toy_p, USIF())
    x = plain_usif([[toy.find(word) for word in each] for each in sentences], toy.matrix, toy_p)
    assert found.cosines == pytest.approx(np.sum(x[:20] * x[20:], axis=1), abs=1e-4)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("protocol", ["app", "paper"])
def test_usif_gives_no_cosine_to_a_sentence_without_a_known_word(toy, toy_p, toy_pairs, protocol):
    pairs = toy_pairs()
    pairs.left[3] = "zzz"
    (found,) = evaluate([prepare(pairs, toy, protocol)], toy_p, USIF())
    assert np.flatnonzero(np.isnan(found.cosines)).tolist() == [3]


@pytest.mark.parametrize("label", PROTOTYPE)
def test_the_later_methods_match_their_prototypes_and_the_docs(label, downloaded, request):
    vectors = request.getfixturevalue("glove") if label == "GloVe" else builtin_vectors()
    sets = [prepare(load_pairs(name), vectors) for name in (*TWENTY, STSB)]
    p, found = frequencies_over(sets, "en"), {}
    for name, settings in later_methods(Settings()).items():
        *twenty, stsb = evaluate(sets, p, settings)
        found[name] = [mean_r(twenty), twenty[TWENTY.index(SICK)].r(), stsb.r()]
        assert figures("results.md", f"{label}, {name}") == pytest.approx(found[name], abs=0.06)
    assert found["uSIF"][0] == pytest.approx(USIF_ON_THE_TWENTY[label], abs=0.3)
    for name, expected in PROTOTYPE[label].items():
        assert found[name] == pytest.approx(expected, abs=0.5)
