import tracemalloc

import numpy as np
import pytest
from sklearn.neighbors import NearestNeighbors

from sif_core import SIF, diagnose
from sif_core.analysis import benefit, measures, scores
from sif_core.analysis.intervals import Change
from sif_core.base.progress import cancellable
from sif_core.pipeline.result import Result
from sif_core.store.builtin import builtin_vectors
from sif_core.store.examples import example
from tests.synthetic import helped, hurt, indifferent, labelled_result


def scored(x, y, **settings):
    return benefit.Benefit(labelled_result(x, y, **settings))


def codes(findings):
    return [finding.code for finding in findings]


def precision(x, y, k=10):
    found = NearestNeighbors(n_neighbors=k, metric="cosine").fit(x).kneighbors()[1]
    return (y[found] == y[:, None]).mean(axis=1)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("data", "headline"),
    [(helped, "Removal helps."), (hurt, "Removal hurts."), (indifferent, "No clear difference.")],
)
def test_the_verdict_follows_the_data(data, headline, seed):
    assert scored(*data(seed)).verdict()[0].headline == headline


def test_labels_that_the_embeddings_do_not_see_are_said_to_be_at_chance():
    x, y = helped()
    found = codes(scored(x, np.random.default_rng(5).permutation(y)).verdict())
    assert found[0] == "no_difference" and "at_chance" in found
    assert "at_chance" not in codes(scored(x, y).verdict())


def test_a_handful_of_sentences_gets_no_verdict():
    found = scored(helped()[0][:8], np.arange(8) % 2)
    assert found.verdict()[0].headline == "Too few sentences to tell."
    assert codes(benefit.components_findings(found.precision)) == ["too_few"]
    assert codes(benefit.labels_findings(found.rows())) == ["too_few"]
    assert found.notes == [
        "A typical label has 4 sentences, too few for precision at ten.",
        "Clustering needs two labels with six sentences each.",
    ]


def test_each_variant_and_label_is_scored_as_scikit_learn_scores_it():
    corpus = example("reviews")
    found, y = benefit.Benefit(Result.of(corpus, builtin_vectors())), np.array(corpus.labels)
    variants = {"average": ("none", 0), "W": ("sif", 0), "R": ("none", 1), "WR": ("sif", 1)}
    for name, (weighting, k) in variants.items():
        x = SIF(weighting=weighting, n_components=k).fit_transform(corpus.sentences)
        expected = precision(x, y)
        assert found.precision.variants[name][0] == pytest.approx(expected.mean(), abs=4e-4)
        for row in found.rows():
            assert row[name] == pytest.approx(expected[y == row["label"]].mean(), abs=3e-3)
    assert found.precision.chance == pytest.approx(49 / 299)
    assert [row["change"] for row in found.rows()] == pytest.approx(
        [row["WR"] - row["W"] for row in found.rows()]
    )


def test_more_components_hurt_once_they_reach_the_labels_own_directions():
    x, y = helped()
    found = scored(x, y).precision
    directions = np.linalg.svd(x, full_matrices=False)[2]
    for k, change in found.by_components.items():
        after = precision(x - x @ directions[:k].T @ directions[:k], y)
        assert change.mean == pytest.approx((after - precision(x, y)).mean(), abs=1e-3)
    counts = {each.code: each.values["counts"] for each in benefit.components_findings(found)}
    assert counts == {"helps": ["1"], "hurts": ["2", "3", "5", "10"]}


def test_whitening_has_no_number_of_components():
    found = scored(*helped(), removal="whiten").precision
    assert not found.by_components
    assert codes(benefit.components_findings(found)) == ["no_choice"]


def test_copies_do_not_flatter_the_score():
    x, y = helped()
    once, copied = scored(x, y), scored(np.repeat(x, 11, axis=0), np.repeat(y, 11))
    assert copied.precision.before.mean() == pytest.approx(once.precision.before.mean())
    assert copied.notes[0] == "Repeated rows, which count only once: 3,000."


def test_a_large_corpus_is_sampled_and_says_so(monkeypatch):
    monkeypatch.setattr(measures, "_PAIRS", 0)
    x, y = helped(n=3000)
    found = scored(x, y).precision
    assert "a random 2,000 of the 3,000 scored sentences" in found.method
    rows = found.labels.rows[found.queries]
    assert found.before.mean() == pytest.approx(precision(x, y)[rows].mean(), abs=1e-3)


def test_thousands_of_labels():
    random = np.random.default_rng(0)
    y = np.repeat(range(2000), 2)
    x = random.normal(size=(2000, 16))[y] + random.normal(size=(4000, 16)) / 9
    found = scored(x, y)
    assert (found.precision.name, found.clustering) == ("precision at 1", None)
    assert found.precision.before.mean() > 0.99
    assert len(found.rows()) == 2000


def test_scoring_stops_at_the_next_block_once_it_is_cancelled(monkeypatch):
    blocks, highest = [], scores.highest
    monkeypatch.setattr(scores, "highest", lambda *given: blocks.append(1) or highest(*given))

    def stop_after_one_block():
        if blocks:
            raise KeyboardInterrupt

    with cancellable(stop_after_one_block), pytest.raises(KeyboardInterrupt):
        scored(*helped(n=3000)).verdict()
    assert len(blocks) == 1


def test_the_search_for_neighbours_never_copies_all_the_embeddings(monkeypatch):
    monkeypatch.setattr(measures, "_PAIRS", 0)
    monkeypatch.setattr(scores, "_ROWS", 1024)
    x = np.random.default_rng(0).random((40_000, 256), dtype=np.float32)
    result = labelled_result(x, np.arange(len(x)) % 3)
    assert result.fit.c0.any()
    tracemalloc.start()
    try:
        assert len(benefit.Benefit(result).precision.after) == 2000
        assert tracemalloc.get_traced_memory()[1] < x.nbytes / 2
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("change", "written"),
    [
        ((0.0046, 0.0016, 0.0076), ("+0.0046", "+0.0016", "+0.0076")),
        ((-0.00498, -0.008, -0.002), ("−0.00498", "−0.00800", "−0.00200")),
        ((0.02, 0.0002, 0.04), ("+0.0200", "+0.0002", "+0.0400")),
        ((0.0054, 0.002, 0.008), ("+0.005", "+0.002", "+0.008")),
        ((0.0046, -0.01, 0.02), ("+0.005", "−0.010", "+0.020")),
    ],
)
def test_a_change_has_enough_digits_to_agree_with_its_verdict(change, written):
    assert tuple(Change(*change).texts.values()) == written


def test_clustering_is_in_the_verdict_only_where_it_tells_something():
    reviews = example("reviews")
    report = SIF().fit(reviews.sentences).diagnose(reviews.sentences, reviews.labels).to_dict()
    removal = report["labels"]["measures"][1]["removal"]
    assert removal["low"] < -0.05 and removal["high"] > 0.05
    assert "clustering" not in report["findings"]["helps"]["detail"]
    x, y = hurt()
    assert (
        "clustering agreement goes"
        in diagnose(x, labels=y).to_dict()["findings"]["helps"]["detail"]
    )
