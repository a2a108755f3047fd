from functools import reduce

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.decomposition import PCA

from sif_core.analysis.projections import c0_plane, pca_plane, place_among, tsne, turn_towards
from sif_core.method.algorithm import remove
from sif_core.method.similarity import unit
from tests.tables import RANDOM

X = RANDOM.matrix.astype(float)


def test_pca_agrees_with_scikit_learn():
    assert_allclose(pca_plane(X).place(X), PCA(2, svd_solver="full").fit_transform(X), atol=1e-8)


def test_removal_flattens_the_c0_view_and_moves_nothing_upwards():
    components = unit(X.mean(axis=0))[None, :]
    plane = c0_plane(X, components)
    assert_allclose(plane.place(X)[:, 0], X @ components[0])
    assert_allclose(plane.place(reduce(remove, components, X)), plane.place(X) * [0, 1], atol=1e-8)


def test_a_turned_and_mirrored_layout_is_turned_back():
    turned = X[:, :2] @ [[0.6, 0.8], [0.8, -0.6]]
    assert_allclose(turned @ turn_towards(turned, X[:, :2]), X[:, :2], atol=1e-8)


def test_tsne_is_seeded_and_keeps_clusters_apart():
    x = X[:16] + np.repeat([[20], [-20]], 8, axis=0)
    start = pca_plane(x).place(x)
    layout = tsne(x, start)
    assert_array_equal(layout, tsne(x, start))
    assert layout[:8, 0].min() > layout[8:, 0].max()


def test_a_copy_of_a_point_is_placed_on_it():
    assert_allclose(place_among(X[7], X, X[:, :2]), X[7, :2], atol=0.02)
