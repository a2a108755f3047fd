"""Two-dimensional pictures of sentence vectors. A picture never changes the vectors.

A layout depends only on its result, so a link gives the same picture. To keep it from flipping as
`a` moves, it is turned to face the layout at the default `a`.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from sif_core.fast.directions import spectrum
from sif_core.fast.encoded import Embeddings
from sif_core.method.algorithm import remove
from sif_core.method.settings import Settings
from sif_core.method.similarity import cosines, top, unit
from sif_core.pipeline import Result
from sif_core.sampling import sample_rows
from sif_core.wording import signed

MOST_POINTS = 20_000
_MOST_NUMBERS = 2**25  # in the vectors of the points drawn


@dataclass(frozen=True)
class Plane:
    origin: np.ndarray  # (d,)
    axes: np.ndarray  # (2, d) at right angles

    def place(self, x: np.ndarray) -> np.ndarray:
        return x @ self.axes.T.astype(x.dtype) - self.origin @ self.axes.T


@dataclass(frozen=True)
class Layout:
    points: np.ndarray  # (sentences drawn, 2); NaN for one that has no place
    plane: Plane | None = None  # None where there is no formula
    on_sphere: bool = True  # vectors are scaled to length 1 first, so only angles matter

    def place(self, vector: np.ndarray, among: np.ndarray) -> np.ndarray:
        """Where a further vector falls. `among` holds the vectors of the points."""
        if self.plane is None:
            return place_among(vector, among, self.points)
        return self.plane.place(unit(vector) if self.on_sphere else vector)


def pca_plane(x: np.ndarray) -> Plane:
    """The plane in which the non-zero rows spread most. Unlike c₀, it is found after centring."""
    cloud = Embeddings(x).cloud(np.zeros(0), centred=True)
    axes = spectrum(cloud, 2).directions
    largest = axes[[0, 1], np.abs(axes).argmax(axis=1)]
    return Plane(cloud.mean, axes * np.sign(largest)[:, None])


def turn_towards(points: np.ndarray, reference: np.ndarray) -> np.ndarray:
    """The 2 × 2 turn or mirror R that makes `points @ R` most like the reference (Procrustes)."""
    left, _, right = np.linalg.svd(np.nan_to_num(points).T @ np.nan_to_num(reference))
    return left @ right


def place_among(query: np.ndarray, x: np.ndarray, points: np.ndarray) -> np.ndarray:
    """A place for a new vector in a layout that has no formula: amid its three nearest points."""
    similarities = cosines(x, query)
    nearest = top(similarities, 3)
    return np.average(points[nearest], axis=0, weights=1 / (1.001 - similarities[nearest]))


def anchor(result: Result) -> Result:
    """The same at the default a; or the result itself, if it is that or does not use a."""
    default = Settings().a
    moved = "a" in result.settings.weigher.uses and result.settings.a != default
    return result.with_settings(a=default) if moved and not result.inputs.saved else result


def pca(result: Result, which: np.ndarray) -> Layout:
    def compute() -> Layout:
        x = unit(result.embed(which))
        plane = pca_plane(np.where(np.isnan(x[:, :1]), 0, x))
        if (fixed := anchor(result)) is not result:
            turn = turn_towards(plane.place(x), pca(fixed, which).points)
            plane = Plane(plane.origin, turn.T @ plane.axes)
        return Layout(plane.place(x), plane)

    return result.derive("pca", compute, which.tobytes())


def along_c0(result: Result, which: np.ndarray) -> Layout:
    """c₀ across, and upwards the widest direction at right angles to it.

    The unit is the length of a typical vector before removal.
    """

    def plane_of(each: Result) -> Plane:
        def compute() -> Plane:
            x, c0 = each.embed(which), each.fit.c0
            axes = np.array([c0, remove(pca_plane(remove(x, c0)).axes[0], c0)])
            return Plane(np.zeros(x.shape[1]), axes / (np.sqrt(np.vecdot(x, x).mean()) or 1))

        return each.derive("plane of c0", compute, which.tobytes())

    before = result.without_removal
    plane = plane_of(before)
    if plane.axes[1] @ plane_of(anchor(before)).axes[1] < 0:
        plane = Plane(plane.origin, plane.axes * [[1], [-1]])
    if removed := result.fit.removed:
        plane = Plane(plane.origin, plane.axes / removed.scale)
    return Layout(plane.place(result.embed(which)), plane, on_sphere=False)


def tsne(result: Result, which: np.ndarray) -> Layout:
    """A seeded t-SNE layout, grown from PCA's, turned to face it and scaled to radius 1."""
    from sklearn.manifold import TSNE

    points = pca(result, which).points.copy()
    placed = ~np.isnan(points[:, 0])
    start, x = points[placed], unit(result.embed(which)[placed])
    found = TSNE(
        perplexity=min(30, max(1, (len(x) - 1) / 4)),
        init=(1e-4 * start / (start.std() or 1)).astype(np.float32),
        max_iter=500,
        random_state=0,
    ).fit_transform(x)
    found -= found.mean(axis=0)
    points[placed] = found @ turn_towards(found, start) / (np.linalg.norm(found, axis=1).max() or 1)
    return Layout(points)


def pca_remark(layouts: list[Layout]) -> str:
    left, right = (np.nanmean(np.linalg.norm(each.points, axis=1)) for each in layouts)
    scale = "Each map shows its plane of greatest spread, at a scale of its own."
    if min(left, right) < 1e-5:
        return f"{scale} In one map or both, the points coincide."
    ratio, wider = max(left / right, right / left), "second" if right > left else "first"
    if ratio < 1.1:
        return f"{scale} The points spread about as far in both."
    return f"{scale} The points spread **{ratio:.1f} times** as far in the {wider}."


def c0_remark(layouts: list[Layout]) -> str:
    left, right = (each.points for each in layouts)
    level = np.abs(left[:, 1] - right[:, 1]).max() < 1e-4
    return (
        f"The average sentence stands **{signed(left[:, 0].mean())}** along c₀ in the first map "
        f"and **{signed(right[:, 0].mean())}** in the second; a typical one starts with length 1."
        f"{' No point moves up or down.' * bool(level)}"
    )


def tsne_remark(_: list[Layout]) -> str:
    return "t-SNE keeps neighbours together; distances between clusters mean little."


@dataclass(frozen=True)
class Projection:
    code: str
    label: str
    lay_out: Callable[[Result, np.ndarray], Layout]
    remark: Callable[[list[Layout]], str]  # on two layouts side by side, in Markdown
    fewest: int = 2  # points
    most: int = MOST_POINTS
    slow: bool = False  # it belongs in a background job
    has_scale: bool = True  # lengths in it mean something
    axes: tuple[str, str] | None = None  # their names, if they mean the same in every layout

    def drawn(self, result: Result) -> np.ndarray:
        """The positions of the sentences that it draws."""
        return sample_rows(result.text, min(self.most, _MOST_NUMBERS // result.source.dimensions))


PROJECTIONS = {
    row.code: row
    for row in (
        Projection("pca", "PCA", pca, pca_remark),
        Projection(
            "c0", "c₀ as an axis", along_c0, c0_remark, axes=("along c₀", "widest other direction")
        ),
        Projection(
            "tsne", "t-SNE", tsne, tsne_remark, fewest=5, most=3000, slow=True, has_scale=False
        ),
    )
}
