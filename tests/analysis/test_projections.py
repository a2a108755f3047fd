import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.decomposition import PCA

from sif_core.analysis.projections import along_c0, pca_plane, place_among, tsne, turn_towards
from sif_core.pipeline import Result
from tests.tables import RANDOM

X = RANDOM.matrix.astype(float)


def test_pca_agrees_with_scikit_learn():
    assert_allclose(pca_plane(X).place(X), PCA(2, svd_solver="full").fit_transform(X), atol=1e-8)


@pytest.mark.parametrize("k", [1, 3])
def test_removal_flattens_the_c0_view_and_only_further_components_move_points_upwards(k):
    result, everyone = Result.of(None, X).with_settings(n_components=k), np.arange(len(X))
    before = along_c0(result.without_removal, everyone).points
    after = along_c0(result, everyone).points
    typical = np.sqrt((X**2).sum(axis=1).mean())
    assert_allclose(before[:, 0], X @ result.fit.c0 / typical, atol=1e-6)
    assert_allclose(after[:, 0], 0, atol=1e-6)
    assert np.allclose(after[:, 1], before[:, 1], atol=1e-6) == (k == 1)


def test_a_turned_and_mirrored_layout_is_turned_back():
    turned = X[:, :2] @ [[0.6, 0.8], [0.8, -0.6]]
    assert_allclose(turned @ turn_towards(turned, X[:, :2]), X[:, :2], atol=1e-8)


def test_tsne_is_seeded_and_keeps_clusters_apart():
    x = X[:16] + np.repeat([[20], [-20]], 8, axis=0)
    layout, again = (tsne(Result.of(None, x).plain_average, np.arange(16)).points for _ in range(2))
    assert_array_equal(layout, again)
    layout = layout * np.sign(layout[0, 0])
    assert layout[:8, 0].min() > layout[8:, 0].max()


def test_a_copy_of_a_point_is_placed_on_it():
    assert_allclose(place_among(X[7], X, X[:, :2]), X[7, :2], atol=0.02)
