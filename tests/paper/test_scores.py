"""Scores with their intervals, and the scores that are stored."""

import numpy as np
import pytest
from scipy import stats

from sif_core.base.corpus import Pairs
from sif_paper.evaluation import Predictions
from sif_paper.scores import Scores, stored
from tests.manual import doc, figures
from tools import glove_scores


def noisy(name, noise, n=400):
    rng = np.random.default_rng(n)
    truth = rng.normal(size=n)
    return Predictions(Pairs(name, [""] * n, [""] * n, truth), truth + noise * rng.normal(size=n))


def test_one_sets_interval_is_close_to_fishers():
    found = noisy("one", 1)
    expected = stats.pearsonr(found.cosines, found.pairs.scores).confidence_interval()
    assert Scores.of([found]).interval == pytest.approx(100 * np.array(expected), abs=1)


def test_some_of_the_sets():
    sets = [noisy("a", 1, 100), noisy("b", 2, 200), noisy("c", 3, 300)]
    some = Scores.of(sets).on(["c", "a"])
    assert some.mean == pytest.approx((sets[2].r() + sets[0].r()) / 2)
    assert some.gap_over(some).pairs == 400


def test_a_gap_is_paired():
    """The two intervals overlap widely, but the same pairs are drawn for both."""
    better, worse = Scores.of([noisy("a", 1)]), Scores.of([noisy("a", 1.05)])
    assert better.interval[0] < worse.mean < better.mean
    assert better.gap_over(worse).clear and not better.gap_over(better).clear


def test_the_tools_whitening_makes_every_variance_equal():
    x = glove_scores.whitened(np.random.default_rng(0).normal(3, [1, 5, 20], (50, 3)))
    assert 49 * np.cov(x.T) == pytest.approx(np.eye(3), abs=1e-9)


@pytest.mark.slow
def test_the_stored_scores_are_what_the_tool_gives(glove, downloaded):
    for key, sets in glove_scores.study(glove):
        kept = stored(*key.split(": "))
        assert kept.r == pytest.approx([each.r() for each in sets], abs=0.05), key
        assert kept.pairs.tolist() == [len(each.pairs) for each in sets]
    assert kept.interval == pytest.approx(Scores.of(sets).interval, abs=0.05)


def test_the_docs_give_what_each_of_our_changes_is_worth():
    for row, protocol, theirs, ours in (
        ("uSIF's weights", "app", "uSIF", "uSIF's weights"),
        ("All but the top", "app", "all but the top", "all but the top, on sentences"),
        ("Whitening", "app", "whitening", "whitening with a ridge"),
        ("The authors' TF-IDF", "paper", "TF-IDF by occurrences", "TF-IDF"),
    ):
        expected = [stored(protocol, method).mean for method in (theirs, ours)]
        assert figures("results.md", row) == pytest.approx(expected, abs=0.051)
    loss = stored("app", "average").mean - stored("app", "average, cut down").mean
    assert f"plain average loses {loss:.1f} points" in doc("results.md")
