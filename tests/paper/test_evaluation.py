from dataclasses import replace

import numpy as np
import pytest

from sif_core import SIF
from sif_core.analysis.explain import split, words_of
from sif_core.base.corpus import Pairs
from sif_core.base.errors import SIFError
from sif_core.fast import directions
from sif_core.method.settings import Settings
from sif_core.method.similarity import paired_cosines
from sif_core.method.vectors import WordVectors
from sif_core.method.weights import WEIGHTINGS
from sif_paper.evaluation import Predictions, evaluate, five_methods, mean_r, results_for
from sif_paper.protocols import PROTOCOLS, pooled, prepare, with_shared_idf
from sif_paper.scores import Scores

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def predict(prepared, p, settings):
    return evaluate([prepared], p, settings)[0].cosines


def result(cosines, scores):
    blank = [""] * len(scores)
    return Predictions(
        Pairs("made up", blank, blank, np.array(scores, float)), np.array(cosines, float)
    )


def test_worked_by_hand():
    vectors = WordVectors(["the", "cat", "."], [[1, 0], [0, 1], [1, 0]])
    pairs = Pairs("one", ["The cat."], ["cat"], np.array([1.0]))
    p, settings = np.array([0.003, 0, 0]), Settings(n_components=0)  # "the" weighs 1/4
    app, paper = (predict(prepare(pairs, vectors, each), p, settings) for each in PROTOCOLS)
    assert app == pytest.approx(1 / np.hypot(0.25, 1))
    assert paper == pytest.approx(1 / np.hypot(1.25, 1))


def test_each_protocols_tokens(toy):
    pairs = Pairs("one", ["The w1, unknown."], ["Don't!"], np.array([1.0]))
    assert prepare(pairs, toy, "app").tokens(0) == (["The", "w1", "unknown"], ["Do", "n't"])
    paper = prepare(pairs, toy, "paper")
    assert paper.tokens(0) == (["the", "w1", ",", "unknown", "."], ["do", "n't", "!"])
    assert paper.encoded.lengths.tolist() == [4, 2]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("weighting", WEIGHTINGS)
@pytest.mark.parametrize("c0_from", ["auto", "sentences", "language"])
def test_the_apps_protocol_is_algorithm_1_on_each_set(toy, toy_p, toy_pairs, weighting, c0_from):
    settings = Settings(0.01, weighting, 2, c0_from)
    sets = [prepare(toy_pairs(n, seed=n), toy) for n in (30, 4, 3)]
    for found in evaluate(sets, toy_p, settings):
        model = SIF(toy, dict(zip(toy.words, toy_p, strict=True)), **vars(settings))
        left, right = np.split(model.fit_transform(found.pairs.corpus.sentences), 2)
        assert found.cosines == pytest.approx(paired_cosines(left, right), abs=1e-5)


def test_the_authors_protocol_against_plain_numpy(toy, toy_p, toy_pairs):
    def embedded(sentences):
        rows = np.array([[toy.find(w) for w in s.replace(".", " .").split()] for s in sentences])
        x = ((1e-3 / (1e-3 + toy_p))[rows, None] * toy.matrix[rows]).mean(axis=1)
        u = np.linalg.svd(x)[2][0]
        x -= np.outer(x @ u, u)
        return x / np.linalg.norm(x, axis=1, keepdims=True)

    pairs = toy_pairs()
    expected = (embedded(pairs.left) * embedded(pairs.right)).sum(axis=1)
    found = predict(prepare(pairs, toy, "paper"), toy_p, Settings())
    assert found == pytest.approx(expected, abs=1e-4)


def test_the_authors_idf_counts_every_set(toy, toy_p):
    first = Pairs("first", ["w1 w2"], ["w1"], np.array([1.0]))
    second = Pairs("second", ["w2 w3 zzz"], ["w2"], np.array([1.0]))
    sets = [prepare(pairs, toy, "paper") for pairs in (first, second)]
    tfidf = five_methods(Settings())["TF-IDF"]
    left, _ = results_for(with_shared_idf(sets)[0], toy_p, tfidf)
    weights = left.fit.weights[[toy.find(word) for word in ("w1", "w2", "w3")]]
    assert weights == pytest.approx(np.log([5 / 3, 5 / 4, 5 / 2]))
    assert evaluate(sets, toy_p, tfidf)[0].cosines == predict(
        with_shared_idf(sets)[0], toy_p, tfidf
    )
    assert pooled(sets).missing == {"zzz": 1}
    assert pooled(sets).occurrences.tolist() == [2, 3, 1]


def test_the_languages_c0_is_found_once(toy, toy_p, toy_pairs, monkeypatch):
    calls, real = [], directions.factored_language
    monkeypatch.setattr(directions, "factored_language", lambda *a: calls.append(a) or real(*a))
    sets = [prepare(toy_pairs(seed=seed), toy, "paper") for seed in range(3)]
    evaluate(sets, toy_p, Settings(c0_from="language"))
    assert len(calls) == 1


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("c0_from", ["sentences", "language"])
def test_the_explanation_adds_up(toy, toy_p, toy_pairs, protocol, c0_from):
    pairs, settings = toy_pairs(), Settings(c0_from=c0_from)
    pairs = replace(pairs, left=["Don't w1-w2, zzz W3 w3.", *pairs.left[1:]])
    sets = with_shared_idf([prepare(each, toy, protocol) for each in (pairs, toy_pairs(seed=1))])
    for method in five_methods(settings).values():
        results, each = evaluate(sets, toy_p, method), results_for(sets[0], toy_p, method)
        left, right = sets[0].tokens(0)
        total = split(words_of(left, each[0].fit), words_of(right, each[-1].fit)).cells.sum()
        assert total == pytest.approx(results[0].cosines[0], abs=1e-5)


def test_an_undefined_pair_is_counted_and_scored_as_zero():
    found = result([0.5, np.nan, 1], [1, 0, 2])
    assert (found.n_undefined, found.r()) == (1, pytest.approx(100))
    assert 1 not in found.worst(3)


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_set_without_a_known_word(toy, toy_p, protocol):
    pairs = Pairs("other", ["zzz", ""], ["yyy", "xxx"], np.array([1.0, 2.0]))
    methods = five_methods(Settings())
    assert list(methods) == ["average", "TF-IDF", "W", "R", "WR"]
    for method in methods.values():
        results = evaluate([prepare(pairs, toy, protocol)] * 2, toy_p, method)
        assert results[0].n_undefined == 2
        assert np.isnan([mean_r(results), *Scores.of(results).interval]).all()
        assert not len(results[0].worst(5))


def test_rounding_alone_has_no_correlation():
    assert np.isnan(result([-1, -1 + 1e-7, -1 + 2e-7], [1, 2, 3]).r())


def test_the_worst_pairs_whatever_the_scale():
    found = result([0.1, 0.2, 0.9, 0.4, 0.5, 0.3], [100, 200, 300, 400, 500, 600])
    assert found.worst(2).tolist() == [2, 5]
    assert found.errors[2] > 0 > found.errors[5]


def test_a_mean_counts_each_set_once():
    results = [result([1, 2, 3, 4], [1, 2, 3, 4]), result([1, 2, 3], [1, 5, 3])]
    assert mean_r(results) == pytest.approx(75)
    assert np.isnan(mean_r([]))


def test_what_cannot_be_prepared(toy, toy_pairs):
    with pytest.raises(SIFError, match="app, paper"):
        prepare(toy_pairs(), toy, "authors")
    with pytest.raises(SIFError, match="no pairs"):
        prepare(toy_pairs(0), toy)
