"""scikit-learn's own checks. Those that feed in numbers give `SIF` numerals as its text."""

import numpy as np
import pytest
from sklearn.utils import estimator_checks as checks

from sif_core import SIF, CommonComponent, WordVectors
from sif_core.method.removals import REMOVALS
from tests.tables import RANDOM

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize("removal", REMOVALS)
def test_common_component_passes_them_all(removal):
    results = checks.check_estimator(CommonComponent(removal=removal))
    assert sum(result["status"] == "passed" for result in results) > 40


@pytest.mark.parametrize(
    "check",
    [
        checks.check_estimator_cloneable,
        checks.check_estimator_tags_renamed,
        checks.check_valid_tag_types,
        checks.check_estimator_repr,
        checks.check_no_attributes_set_in_init,
        checks.check_do_not_raise_errors_in_init_or_set_params,
        checks.check_parameters_default_constructible,
        checks.check_get_params_invariance,
        checks.check_set_params,
        checks.check_mixin_order,
        checks.check_transformers_unfitted,
    ],
    ids=lambda check: check.__name__,
)
def test_sif_passes_those_that_need_no_data(check):
    check("SIF", SIF())


@pytest.mark.parametrize(
    "check",
    [
        checks.check_fit_score_takes_y,
        checks.check_estimators_overwrite_params,
        checks.check_dont_overwrite_parameters,
        checks.check_estimators_fit_returns_self,
        checks.check_readonly_memmap_input,
        checks.check_pipeline_consistency,
        checks.check_estimators_pickle,
        checks.check_dict_unchanged,
        checks.check_fit_idempotent,
        checks.check_fit_check_is_fitted,
        checks.check_methods_subset_invariance,
        checks.check_methods_sample_order_invariance,
    ],
    ids=lambda check: check.__name__,
)
def test_sif_passes_those_that_fit_it(check, monkeypatch):
    def as_text(_, x, *more, **options):
        return np.array([str(int(abs(row.sum()) * 97) % 60) for row in x])[:, None]

    monkeypatch.setattr(checks, "_enforce_estimator_tags_X", as_text)
    check("SIF", SIF(WordVectors(map(str, range(60)), RANDOM.matrix), "zipf"))
