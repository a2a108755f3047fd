"""Two-dimensional pictures of sentence vectors, after scaling each vector to length 1.

A layout depends only on its result, so a link always gives the same picture. It is rotated to match
the layout at the default `a`, so that it does not flip as `a` moves.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import FrameType

import numpy as np

from sif_core.base.caching import cached
from sif_core.base.findings import Finding, Template
from sif_core.base.progress import check_cancelled
from sif_core.fast.directions import FactoredMatrix, spectrum
from sif_core.fast.magnitude import lengths_of
from sif_core.method.settings import Settings
from sif_core.method.similarity import cosines, top, unit
from sif_core.pipeline.result import Result
from sif_core.pipeline.sampling import sample_rows

MOST_POINTS = 20_000
_MOST_NUMBERS = 2**25  # in the vectors of the points drawn

_PCA = "Each map shows the two directions in which its sentences differ most, at its own scale."
COINCIDE = Template("coincide", _PCA, "In one or both maps, all the points coincide.")
SPREAD = Template("spread", _PCA, "The second spreads {ratio:.2f} times as far as the first.")
TSNE_CAUTION = Template(
    "t-SNE", "t-SNE keeps neighbours together.", "The distances between its clusters mean little."
)


@dataclass(frozen=True)
class Layout:
    points: np.ndarray  # (sentences drawn, 2); NaN for a sentence whose embedding is zero
    origin: np.ndarray | float = 0  # (d,) the vector that is drawn at (0, 0)
    axes: np.ndarray | None = None  # (2, d); None if the layout is not a projection on a plane

    def place(self, vector: np.ndarray, among: np.ndarray) -> np.ndarray:
        """Where a further vector falls. `among` holds the vectors of the points."""
        if self.axes is not None:
            return self.axes @ (unit(vector) - self.origin)
        # There is no formula, so put it between its three nearest points.
        similarities = cosines(among, vector)
        nearest = top(similarities, 3)
        return np.average(self.points[nearest], axis=0, weights=1 / (1.001 - similarities[nearest]))


def pca_of(x: np.ndarray) -> Layout:
    """Project on the plane in which the rows spread most. Unlike c₀, it is found after centring.

    Rows of NaN are left out. To save memory and time, x is overwritten.
    """
    missing = np.isnan(x[:, 0])
    x[missing] = 0
    n = int(np.count_nonzero(~missing))
    mean = np.full(len(x), 1 / n, x.dtype) @ x
    x -= mean
    x[missing] = 0
    axes = spectrum(FactoredMatrix([x], None, mean, n, x.dtype.type), 2).directions
    axes = axes * np.sign(axes[[0, 1], np.abs(axes).argmax(axis=1)])[:, None]
    points = np.where(missing[:, None], np.nan, x @ axes.T.astype(x.dtype))
    return Layout(points, mean, axes)


def procrustes(points: np.ndarray, reference: np.ndarray) -> np.ndarray:
    """The 2 × 2 rotation or reflection R that brings `points @ R` nearest to the reference."""
    left, _, right = np.linalg.svd(np.nan_to_num(points).T @ np.nan_to_num(reference))
    return left @ right


def at_default_a(result: Result) -> Result:
    """The result at the default `a`. It is the result itself if that would change nothing."""
    default = Settings().a
    moved = "a" in result.settings.weigher.uses and result.settings.a != default
    return result.with_settings(a=default) if moved and not result.inputs.saved else result


@cached
def pca(result: Result, rows: np.ndarray) -> Layout:
    x = result.fit.embed(result.text.take(rows))  # not cached, so that its memory is used again
    with np.errstate(invalid="ignore"):
        x /= lengths_of(x)[:, None]
    layout, reference = pca_of(x), at_default_a(result)
    if reference is result:
        return layout
    rotation = procrustes(layout.points, pca(reference, rows).points)
    return Layout(layout.points @ rotation, layout.origin, rotation.T @ layout.axes)


@cached
def tsne(result: Result, rows: np.ndarray) -> Layout:
    """A seeded t-SNE layout. It starts from PCA's, is rotated to match it, and has radius 1."""
    from sklearn.manifold import TSNE

    points = pca(result, rows).points.copy()
    placed = ~np.isnan(points[:, 0])
    start, x = points[placed], unit(result.embed(rows)[placed])
    model = TSNE(
        perplexity=min(30, max(1, (len(x) - 1) / 4)),
        init=(1e-4 * start / (start.std() or 1)).astype(np.float32),
        learning_rate=max(10, len(x) / 48),  # The default, at least 50, scatters a small map.
        max_iter=500,
        random_state=0,
    )
    with checking_inside("sklearn.manifold"):
        found = model.fit_transform(x)
    found -= found.mean(axis=0)
    points[placed] = found @ procrustes(found, start) / (np.linalg.norm(found, axis=1).max() or 1)
    return Layout(points)


def compare_spread(layouts: list[Layout]) -> Finding:
    """Compare the points' mean distance from the centre in two PCA layouts."""
    first, second = (np.nanmean(np.linalg.norm(each.points, axis=1)) for each in layouts)
    return COINCIDE.fill() if min(first, second) < 1e-5 else SPREAD.fill(ratio=second / first)


@dataclass(frozen=True)
class Projection:
    code: str
    label: str
    lay_out: Callable[[Result, np.ndarray], Layout]
    finding: Callable[[list[Layout]], Finding]  # about two layouts side by side
    fewest: int = 2  # points
    most: int = MOST_POINTS
    slow: bool = False  # it runs as a background job

    def rows(self, result: Result) -> np.ndarray:
        """The positions of the sentences that it draws."""
        return sample_rows(result.text, min(self.most, _MOST_NUMBERS // result.source.dimensions))


PROJECTIONS = {
    row.code: row
    for row in (
        Projection("pca", "PCA", pca, compare_spread),
        Projection("tsne", "t-SNE", tsne, lambda _: TSNE_CAUTION.fill(), 5, most=3000, slow=True),
    )
}


@contextmanager
def checking_inside(package: str) -> Iterator[None]:
    """Check at each call of a function of `package`: for a slow library that has no callback."""

    def on_event(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and frame.f_globals.get("__name__", "").startswith(package):
            check_cancelled()

    previous = sys.getprofile()
    sys.setprofile(on_event)
    try:
        yield
    finally:
        sys.setprofile(previous)
