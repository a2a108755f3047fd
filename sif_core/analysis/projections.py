"""Two-dimensional pictures of sentence vectors. A picture never changes the vectors."""

from dataclasses import dataclass
from functools import reduce

import numpy as np

from sif_core.method.algorithm import remove
from sif_core.method.similarity import cosines, top


@dataclass(frozen=True)
class Plane:
    origin: np.ndarray  # (d,)
    axes: np.ndarray  # (2, d) at right angles

    def place(self, x: np.ndarray) -> np.ndarray:
        return (x - self.origin) @ self.axes.T


def pca_plane(x: np.ndarray) -> Plane:
    """The plane in which the points spread most. Unlike c₀, it is found after centring."""
    origin = x.mean(axis=0)
    centred = (x - origin).astype(np.float64)
    strongest = np.linalg.eigh(centred.T @ centred)[1].T[::-1][:2]
    axes = np.zeros((2, x.shape[1]))
    axes[: len(strongest)] = strongest
    largest = axes[[0, 1], np.abs(axes).argmax(axis=1)]
    return Plane(origin, axes * np.sign(largest)[:, None])


def c0_plane(x: np.ndarray, components: np.ndarray) -> Plane:
    """c₀ across; upwards, the widest direction that removing the components leaves alone."""
    upwards = pca_plane(reduce(remove, components, x)).axes[0]
    return Plane(
        np.zeros(x.shape[1]), np.array([components[0], reduce(remove, components, upwards)])
    )


def turn_towards(points: np.ndarray, reference: np.ndarray) -> np.ndarray:
    """The 2 × 2 turn or mirror R that makes `points @ R` most like the reference (Procrustes)."""
    left, _, right = np.linalg.svd((points - points.mean(axis=0)).T @ reference)
    return left @ right


def tsne(x: np.ndarray, start: np.ndarray) -> np.ndarray:
    """A seeded t-SNE layout, grown from `start`, turned to face it and scaled to radius 1."""
    from sklearn.manifold import TSNE

    layout = TSNE(
        perplexity=min(30, max(1, (len(x) - 1) / 4)),
        init=(1e-4 * start / (start.std() or 1)).astype(np.float32),
        max_iter=500,
        random_state=0,
    ).fit_transform(x)
    layout = (layout - layout.mean(axis=0)) @ turn_towards(layout, start)
    return layout / (np.linalg.norm(layout, axis=1).max() or 1)


def place_among(query: np.ndarray, x: np.ndarray, layout: np.ndarray) -> np.ndarray:
    """A place for a new vector in a layout that has no formula: amid its three nearest points."""
    similarities = cosines(x, query)
    nearest = top(similarities, 3)
    return np.average(layout[nearest], axis=0, weights=1 / (1.001 - similarities[nearest]))
