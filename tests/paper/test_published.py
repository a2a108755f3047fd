import math

import pytest

from sif_paper import published
from sif_paper.datasets import LEFT_OUT, TWENTY


def yearly_means(names, method):
    return {year: published.mean(sets, method) for year, sets in published.by_year(names).items()}


def test_lookups():
    assert published.similarity("SICK14", "GloVe+WR") == 72.2
    assert published.similarity("STS12-MSRpar", "GloVe+R") == 36.4
    assert published.table(2)["SICK-similarity"]["Ours"] == 86.03
    assert published.table(3)["SICK-similarity"]["RNN random"] == 54.5
    assert published.methods(6)[:4] == ["avg-GloVe", "GloVe+W", "GloVe+R", "GloVe+WR"]


def test_means_cover_exactly_the_sets_given():
    assert published.mean(["STS12-MSRpar", "SICK14"], "GloVe+WR") == pytest.approx(53.9)
    assert published.mean(TWENTY, "GloVe+WR") == pytest.approx(63.9, abs=0.05)
    assert published.mean(TWENTY, "PSL+WR") == pytest.approx(68.3, abs=0.05)
    assert yearly_means(TWENTY, "GloVe+WR")["STS12"] == pytest.approx(49.325)


def test_a_set_that_the_paper_lacks_is_not_passed_over():
    assert math.isnan(published.mean(["SICK14", "STSB"], "GloVe+WR"))
    assert math.isnan(published.mean([], "GloVe+WR"))


@pytest.mark.parametrize("method", published.GLOVE_METHODS.values())
def test_all_22_sets_give_the_papers_yearly_means(method):
    means = yearly_means(TWENTY + LEFT_OUT, method)
    assert list(means) == list(published.table(1))
    if method in ("GloVe+W", "GloVe+WR"):
        del means["STS13"]  # the paper's own figure is not the mean of its four sets
    assert means == pytest.approx({y: published.similarity(y, method) for y in means}, abs=0.11)


def test_a_users_set_is_its_own_group():
    groups = published.by_year(["STS13-FNWN", "my-pairs", "STS13-OnWN"])
    assert groups == {"STS13": ["STS13-FNWN", "STS13-OnWN"], "my-pairs": ["my-pairs"]}
