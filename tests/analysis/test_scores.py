from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score
from sklearn.neighbors import NearestNeighbors
from threadpoolctl import threadpool_limits

from sif_core.analysis import scores
from sif_core.analysis.labels import labelled
from sif_core.method.similarity import unit


def all_of(labels):
    return labelled(list(labels), range(len(labels)), np.ones(len(labels), bool))


def nearest(x, queries, k=10):
    return scores.nearest(x.__getitem__, len(x), queries, k)


@given(st.integers(2, 700), st.integers(1, 10), st.integers(0, 99), st.sampled_from([7, 400, 999]))
def test_the_nearest_are_those_of_scikit_learn(n, k, seed, block):
    x, k = unit(np.random.default_rng(seed).normal(size=(n, 6))), min(k, n - 1)
    distances = NearestNeighbors(n_neighbors=k, metric="cosine").fit(x).kneighbors()[0]
    with patch.object(scores, "_ROWS", block):
        found = nearest(x, np.arange(n), k)
    np.testing.assert_allclose(1 - np.vecdot(x[:, None], x[found]), distances, atol=1e-6)


def neighbour_hits(x, labels, n):
    return labels.codes[nearest(x, labels.queries[:n])] == labels.codes[labels.queries[:n], None]


def test_precision_is_that_of_scikit_learn_over_several_blocks():
    random = np.random.default_rng(0)
    y = random.integers(4, size=2500)
    x = unit(random.normal(size=(2500, 8)) + np.eye(8)[y])
    found = NearestNeighbors(n_neighbors=10, metric="cosine").fit(x).kneighbors()[1]
    labels = all_of(y.astype(str))
    hits = neighbour_hits(x[labels.rows], labels, 2500)
    assert hits.mean() == pytest.approx((y[found] == y[:, None]).mean(), abs=1e-4)
    assert (neighbour_hits(x[labels.rows], labels, 100) == hits[:100]).all()


def test_agreement_is_the_adjusted_rand_index_of_the_evident_clusters():
    random = np.random.default_rng(0)
    blob = np.repeat(range(3), 40)
    y = np.where(random.random(120) < 0.3, random.integers(3, size=120), blob)
    x = unit(np.eye(3)[blob] + random.normal(size=(120, 3)) / 100)
    labels = all_of(y.astype(str))
    runs = labels.rows[scores.cluster_samples(labels)[0]]
    assert [scores.cluster_agreement(x[run], y[run]) for run in runs] == pytest.approx(
        [adjusted_rand_score(y[run], blob[run]) for run in runs]
    )


def test_k_means_finds_clusters_as_tight_as_scikit_learns():
    random = np.random.default_rng(0)
    x = unit(random.normal(size=(12, 20))[np.arange(600) % 12] + random.normal(size=(600, 20)))
    ours = [scores._k_means(x, 12, random)[1] for _ in range(20)]
    with threadpool_limits(1):  # Its threads wait for each other when the cores are busy.
        theirs = [KMeans(12, n_init=1, random_state=seed).fit(x).inertia_ for seed in range(20)]
    assert np.mean(ours) == pytest.approx(np.mean(theirs), rel=0.02)


def test_only_the_commonest_labels_are_clustered_and_only_if_large_enough():
    labels = all_of([f"l{i}" for i in range(50) for _ in range(60 - i)])
    assert labels.codes[scores.cluster_samples(labels)[0]].max() == scores.CLUSTERED_LABELS - 1
    assert len(scores.cluster_samples(all_of("aaaaaaabbbbb"))[0]) == 0


def test_the_interval_is_a_paired_t_interval_with_twice_the_variance():
    before, after = np.random.default_rng(0).random((2, 30))
    low, high = stats.ttest_rel(after, before).confidence_interval()
    change = scores.precision_change(np.append(before, 5), after)
    assert change.mean == pytest.approx((low + high) / 2)
    assert change.high - change.low == pytest.approx((high - low) * np.sqrt(2))


def test_with_random_labels_the_interval_seldom_claims_a_change():
    random, claims = np.random.default_rng(0), 0
    for _ in range(200):
        labels = all_of(random.integers(3, size=90).astype(str))
        hits = [neighbour_hits(x, labels, 90) for x in unit(random.normal(size=(2, 90, 20)))]
        claims += abs(scores.precision_change(*(h.mean(axis=1) for h in hits)).sign)
    assert claims <= 14  # 5% would be 10


def test_a_labels_interval_by_hand():
    # Sentences 0 to 2 have the label, and each swaps a neighbour for the hub, 3, which has it too.
    # Their changes are 1, 1 and 0. The mean precision is 2/3, so the neighbours' part of the
    # variance is (1 × 1/3)² for the hub, 2 × (1/3 × 2/3)² for 4 and 5, and (1/3 × 1/3)² for 0.
    codes, before = np.array([0, 0, 0, 0, 1, 1]), np.array([[4], [5], [0]])
    half = 4.302653 * np.sqrt(1 / 9 + 1 / 9 + 8 / 81 + 1 / 81)
    found = scores.label_change(before, np.full((3, 1), 3), codes, 0)
    assert found == pytest.approx((2 / 3, 2 / 3 - half, 2 / 3 + half))


def test_with_random_labels_a_hub_seldom_makes_one_label_seem_to_change():
    random, claims = np.random.default_rng(0), 0
    x = random.normal(size=(200, 30)) + 1
    x[0] = 1  # near every sentence, until their mean is removed
    sides = [nearest(unit(each), np.arange(200), 10) for each in (x, x - x.mean(axis=0))]
    for _ in range(200):
        codes = random.integers(4, size=200)
        claims += abs(scores.label_change(*(side[codes == 0] for side in sides), codes, 0).sign)
    assert claims <= 14  # 5% would be 10


def test_ties_do_not_favour_a_file_sorted_by_label():
    labels = all_of("a" * 900 + "b" * 100)
    hits = neighbour_hits(np.ones((1000, 3)), labels, 1000)
    assert hits[labels.codes == 1].mean() < 0.4


def test_what_cannot_be_scored_is_left_out_and_explained():
    texts = ["one", "one", "two", "three", "four", "four", "five", "six", "seven", "eight"]
    names = ["a", "a", "a", "b", "a", "b", "b", "", "c", "a"]
    labels = labelled(names, texts, np.array([True] * 9 + [False]))
    assert sorted(labels.rows) == [0, 2, 3, 6, 8]
    assert [labels.names[code] for code in labels.codes] == [names[i] for i in labels.rows]
    assert sorted(labels.rows[labels.queries]) == [0, 2, 3, 6]
    assert (labels.k, labels.chance.tolist(), labels.obstacle) == (1, [0.25, 0.25, 0], None)
    assert [note.split(": ")[1] for note in labels.notes] == ["1.", "1.", "2.", "1.", "1."]


@pytest.mark.parametrize(
    ("names", "reason"),
    [(["", ""], "has a label"), ("aaa", "the same label"), ("abc", "share a label")],
)
def test_labels_that_cannot_tell_right_from_wrong_say_so(names, reason):
    assert reason in all_of(names).obstacle.detail
