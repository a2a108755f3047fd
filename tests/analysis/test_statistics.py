import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats

from sif_core.analysis.statistics import MEASURES, bootstrap, correlation, middle_95
from sif_core.base.errors import SIFError

pytestmark = pytest.mark.filterwarnings("error")
REFERENCES = {"pearson": stats.pearsonr, "spearman": stats.spearmanr}


def sample(n, seed=0):
    x, noise = np.random.default_rng(seed).normal(size=(2, n))
    return x, np.round(x + noise)  # many ties, like people's scores


def test_worked_by_hand():
    x, y = np.array([1, 2, 3]), np.array([1, 5, 3])
    assert correlation(x, y) == pytest.approx(100 * 2 / np.sqrt(2 * 8))
    tied = np.array([7, 7, 90])  # ranks 1.5, 1.5, 3
    assert correlation(x, tied, "spearman") == pytest.approx(100 * 1.5 / np.sqrt(2 * 1.5))


@pytest.mark.parametrize("measure", MEASURES)
@given(st.lists(st.tuples(st.integers(-5, 5), st.integers(-99, 99)), min_size=3, max_size=30))
def test_agrees_with_scipy(measure, points):
    x, y = np.array(points).T / 10
    assume(np.ptp(x) and np.ptp(y))
    expected = 100 * REFERENCES[measure](x, y).statistic
    assert correlation(x, y, measure) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("scale", [1e-300, 1e300])
def test_any_scale_of_scores(scale):
    x, y = sample(20)
    assert correlation(x, y * scale) == pytest.approx(correlation(x, y))


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("x", [[], [1], [0.1] * 7])
def test_undefined_is_nan(measure, x):
    x, y = np.array(x), np.arange(len(x))
    assert np.isnan(correlation(x, y, measure))
    assert np.isnan(middle_95(bootstrap(x, y, measure))).all()


def test_an_unknown_measure():
    with pytest.raises(SIFError, match="pearson, spearman"):
        correlation(*sample(5), "kendall")


@pytest.mark.parametrize("measure", MEASURES)
def test_the_interval_is_scipys_on_the_same_draws(measure):
    x, y = sample(40)
    draws = np.random.default_rng(3).integers(40, size=(1000, 40))
    r = [100 * REFERENCES[measure](x[drawn], y[drawn]).statistic for drawn in draws]
    expected = np.percentile(r, [2.5, 97.5])
    assert middle_95(bootstrap(x, y, measure, seed=3)) == pytest.approx(expected)


def test_the_interval_agrees_with_fishers():
    x, y = sample(2000)
    expected = 100 * np.array(stats.pearsonr(x, y).confidence_interval())
    assert middle_95(bootstrap(x, y)) == pytest.approx(expected, abs=0.4)


def test_draws_that_never_vary_are_passed_over():
    x = np.array([0.1, 0.7, 0.9])
    assert middle_95(bootstrap(x, x)) == pytest.approx((100, 100))


def test_a_difference_is_taken_on_the_same_draws():
    x, y = sample(40)
    other = x + np.random.default_rng(1).normal(size=40)
    draws = np.random.default_rng(0).integers(40, size=(1000, 40))
    gaps = [np.corrcoef([y[d], x[d], other[d]])[0, 1:] @ [100, -100] for d in draws]
    assert bootstrap(x, y) - bootstrap(other, y) == pytest.approx(gaps)
