"""Each sweep's short cuts against evaluating every point afresh."""

import numpy as np
import pytest

from sif_core.base.corpus import Pairs
from sif_core.method.settings import Settings
from sif_paper import sweeps
from sif_paper.evaluation import Predictions, evaluate, mean_r
from sif_paper.protocols import PROTOCOLS, authors_p, prepare


@pytest.fixture(params=PROTOCOLS)
def sets(request, toy, toy_pairs):
    return [prepare(toy_pairs(seed=seed), toy, request.param) for seed in range(2)]


@pytest.fixture
def progress():
    fractions = []
    yield fractions.append
    assert fractions == sorted(set(fractions))
    assert 0 < fractions[0] < fractions[-1] == 1


def afresh(sets, p, measure="pearson", **settings):
    return pytest.approx(mean_r(evaluate(sets, p, Settings(**settings)), measure), abs=1e-2)


def test_a(sets, toy_p, progress):
    curve = sweeps.sweep(sets, toy_p, Settings(), "a", [1e-3, 0.1], "spearman", progress)
    assert curve == {a: afresh(sets, toy_p, "spearman", a=a) for a in (1e-3, 0.1)}


def test_the_authors_counts_hold_only_letters(downloaded, toy):
    p = authors_p(toy).p
    assert 0.04 < p[toy.find("the")] < 0.07
    assert p[toy.find(".")] == p[toy.find("n't")] == 0


@pytest.mark.parametrize("settings", [{}, {"c0_from": "language"}, {"weighting": "tfidf"}])
def test_components(sets, toy_p, settings, progress):
    curve = sweeps.sweep(
        sets, toy_p, Settings(**settings), "n_components", range(11), progress=progress
    )
    assert curve == {k: afresh(sets, toy_p, n_components=k, **settings) for k in range(11)}


def test_batches(toy, toy_p, toy_pairs, progress):
    sets = [prepare(toy_pairs(), toy)]
    curve = sweeps.sweep_batches(sets, toy_p, Settings(), [60, 200], progress=progress)
    assert curve[60] == afresh(sets, toy_p)
    assert curve[200] == afresh(sets, toy_p)


def test_a_batch_of_one_pair_is_that_pair_alone(toy, toy_p, toy_pairs):
    pairs, settings = toy_pairs(), Settings(c0_from="sentences")
    alone = [
        evaluate([prepare(Pairs("one", [left], [right], np.zeros(1)), toy)], toy_p, settings)[
            0
        ].cosines[0]
        for left, right in zip(pairs.left, pairs.right, strict=True)
    ]
    assert np.nanmin(np.abs(alone)) == pytest.approx(1, abs=1e-4)  # only one direction is left
    curve = sweeps.sweep_batches([prepare(pairs, toy)], toy_p, settings, [2])
    assert curve[2] == pytest.approx(Predictions(pairs, np.array(alone)).r(), abs=1e-2)
