from traceback import walk_stack

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.decomposition import PCA

from sif_core.analysis.projections import Layout, pca_of, procrustes, tsne
from sif_core.base.progress import cancellable
from sif_core.pipeline.result import Result
from sif_core.store.builtin import builtin_vectors
from sif_core.store.examples import example
from tests.tables import RANDOM

X = RANDOM.matrix.astype(float)


def test_pca_agrees_with_scikit_learn():
    points = pca_of(np.vstack([X, np.full_like(X[:1], np.nan)])).points
    assert_allclose(points[:-1], PCA(2, svd_solver="full").fit_transform(X), atol=1e-8)
    assert np.isnan(points[-1]).all()


def test_a_turned_and_mirrored_layout_is_turned_back():
    turned = X[:, :2] @ [[0.6, 0.8], [0.8, -0.6]]
    assert_allclose(turned @ procrustes(turned, X[:, :2]), X[:, :2], atol=1e-8)


def test_tsne_is_seeded_and_keeps_clusters_apart():
    x = X[:16] + np.repeat([[20], [-20]], 8, axis=0)
    layout, again = (tsne(Result.of(None, x).plain_average, np.arange(16)).points for _ in range(2))
    assert_array_equal(layout, again)
    layout = layout * np.sign(layout[0, 0])
    assert layout[:8, 0].min() > layout[8:, 0].max()


def test_a_copy_of_a_point_is_placed_on_it():
    assert_allclose(Layout(X[:, :2]).place(X[7], X), X[7, :2], atol=0.02)


def test_tsne_stops_in_the_middle_of_its_descent():
    steps = []

    def check():
        if any(frame.f_code.co_name == "_gradient_descent" for frame, _ in walk_stack(None)):
            steps.append(1)
        if len(steps) == 10:
            raise KeyboardInterrupt

    with cancellable(check), pytest.raises(KeyboardInterrupt):
        tsne(Result.of(None, X), np.arange(16))


def test_tsne_of_a_dozen_sentences_keeps_each_beside_its_topic():
    corpus = example("topics")
    points = tsne(Result.of(corpus, builtin_vectors()), np.arange(12)).points
    distances = np.linalg.norm(points[:, None] - points, axis=2) + 9 * np.eye(12)
    assert [corpus.labels[i] for i in distances.argmin(axis=1)] == corpus.labels
