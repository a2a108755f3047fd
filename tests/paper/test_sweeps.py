"""Each sweep's short cuts against evaluating every point afresh."""

import numpy as np
import pytest

from sif_core.corpus import Pairs
from sif_core.errors import SIFError
from sif_core.method.settings import Settings
from sif_paper import sweeps
from sif_paper.evaluation import Scored, evaluate, mean_r
from sif_paper.protocols import PROTOCOLS, prepare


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
    off = Settings(weighting="tfidf", n_components=0)
    curves = sweeps.sweep_a(sets, toy_p, off, [1e-3, 0.1], "spearman", progress)
    assert list(curves) == ["average", "W", "R", "WR"]
    for name, curve in curves.items():
        variant = {"weighting": "sif" if "W" in name else "none", "n_components": int("R" in name)}
        assert curve == {a: afresh(sets, toy_p, "spearman", a=a, **variant) for a in (1e-3, 0.1)}


def test_frequencies(sets, progress):
    sources = sweeps.frequency_sources(sets)
    assert list(sources) == ["wordfreq", "corpus", "zipf"]
    assert sources["corpus"].p.sum() == pytest.approx(1)
    curves = sweeps.sweep_frequencies(sets, sources, Settings(), [0.01], progress=progress)
    assert curves == {name: {0.01: afresh(sets, p, a=0.01)} for name, p in sources.items()}


def test_the_authors_counts_join_once_downloaded(downloaded, toy, toy_pairs):
    p = sweeps.frequency_sources([prepare(toy_pairs(), toy)])["authors"].p
    assert 0.04 < p[toy.find("the")] < 0.07
    assert p[toy.find(".")] == p[toy.find("n't")] == 0


@pytest.mark.parametrize("settings", [{}, {"c0_from": "language"}, {"weighting": "tfidf"}])
def test_components(sets, toy_p, settings, progress):
    curve = sweeps.sweep_components(sets, toy_p, Settings(**settings), progress=progress)
    assert curve == {k: afresh(sets, toy_p, n_components=k, **settings) for k in range(11)}


def test_batches(toy, toy_p, toy_pairs, progress):
    sets, off = [prepare(toy_pairs(), toy)], Settings(n_components=0)
    curve, language = sweeps.sweep_batches(sets, toy_p, off, [60, 200], progress=progress)
    assert curve[60] == afresh(sets, toy_p)
    assert curve[200] == afresh(sets, toy_p)
    assert language == afresh(sets, toy_p, c0_from="language")


def test_a_batch_of_one_pair_is_that_pair_alone(toy, toy_p, toy_pairs):
    pairs, settings = toy_pairs(), Settings(c0_from="sentences")
    alone = [
        evaluate([prepare(Pairs("one", [left], [right], np.zeros(1)), toy)], toy_p, settings)[
            0
        ].cosines[0]
        for left, right in zip(pairs.left, pairs.right, strict=True)
    ]
    assert np.nanmin(np.abs(alone)) == pytest.approx(1, abs=1e-4)  # only one direction is left
    curve, _ = sweeps.sweep_batches([prepare(pairs, toy)], toy_p, settings, [2])
    assert curve[2] == pytest.approx(Scored(pairs, np.array(alone)).r(), abs=1e-2)


def test_a_batch_holds_whole_pairs(toy_p):
    with pytest.raises(SIFError, match="even sizes"):
        sweeps.sweep_batches([], toy_p, Settings(), [3])
