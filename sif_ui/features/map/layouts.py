"""Where each sentence lies on the map.

A layout depends only on the current settings, never on what was shown before, so a link gives
the same picture. To keep it from flipping as `a` moves, it is turned to face the layout at the
default `a`.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np

from sif_core.analysis.projections import (
    Plane,
    c0_plane,
    pca_plane,
    place_among,
    tsne,
    turn_towards,
)
from sif_core.method.settings import Settings
from sif_core.method.similarity import unit
from sif_core.pipeline import Result
from sif_ui.state.cache import Caches
from sif_ui.state.visitor import Job, visitor

MIN_FOR_TSNE = 5
_BACKGROUND = ThreadPoolExecutor(1, "tsne")  # one at a time, so that a core is left for pages


@dataclass(frozen=True)
class Layout:
    settings: Settings
    positions: np.ndarray  # (points,) which sentences
    points: np.ndarray  # (points, 2)
    plane: Plane | None = None  # None for t-SNE, which has no formula
    on_sphere: bool = True  # vectors are scaled to length 1 first, so only angles matter

    def place(self, result: Result, sentence: str) -> np.ndarray | None:
        """Where a further sentence falls. Nothing else moves."""
        vector = result.but(self.settings).embed_text([sentence])[0]
        if not vector.any():
            return None
        if self.plane is None:
            return place_among(vector, result.but(self.settings).embed(self.positions), self.points)
        return self.plane.place(unit(vector) if self.on_sphere else vector)


def _defined(result: Result, settings: Settings) -> tuple[np.ndarray, np.ndarray]:
    x = result.but(settings).embed(result.sample())
    return result.sample()[x.any(axis=1)], x[x.any(axis=1)]


def can_draw(result: Result, settings: Settings, at_least: int) -> bool:
    return len(_defined(result, settings)[0]) >= at_least


def _anchor(settings: Settings) -> Settings:
    return replace(settings, a=Settings().a)


def pca(result: Result, settings: Settings) -> Layout:
    def compute() -> Layout:
        positions, x = _defined(result, settings)
        plane = pca_plane(unit(x))
        if settings.weighting == "sif" and settings != _anchor(settings):
            anchor = pca(result, _anchor(settings))
            _, here, there = np.intersect1d(positions, anchor.positions, return_indices=True)
            turn = turn_towards(plane.place(unit(x))[here], anchor.points[there])
            plane = Plane(plane.origin, turn.T @ plane.axes)
        return Layout(settings, positions, plane.place(unit(x)), plane)

    return result.but(settings).derive("pca", compute)


def pca_reach(result: Result) -> float:
    """Half the width of a frame that holds still while `a` moves or removal is switched."""
    anchor = _anchor(result.removing.settings)
    return (
        1.2 * float(np.abs(pca(result, anchor).points).max())
        if can_draw(result, anchor, 2)
        else 0.5
    )


def along_c0(result: Result) -> tuple[Layout, Layout]:
    """Before and after removal, in one plane with c₀ across, in typical sentence lengths."""

    def plane_for(settings: Settings) -> Plane:
        x = _defined(result, replace(settings, n_components=0))[1]
        plane = c0_plane(x, result.but(settings).fit.common.directions[: settings.n_components])
        return Plane(plane.origin, plane.axes / np.sqrt(np.mean(x**2) * x.shape[1]))

    plane = plane_for(result.removing.settings)
    if (
        result.settings.weighting == "sif"
        and plane.axes[1] @ plane_for(_anchor(result.removing.settings)).axes[1] < 0
    ):
        plane = Plane(plane.origin, plane.axes * [[1], [-1]])
    positions = _defined(result, result.unremoved.settings)[0]
    before, after = (
        Layout(
            settings, positions, plane.place(result.but(settings).embed(positions)), plane, False
        )
        for settings in (result.unremoved.settings, result.settings)
    )
    return before, after


def tsne_layout(result: Result, settings: Settings) -> Layout | None:
    """The layout if it is ready. Otherwise it is started in the background, and None returned."""
    me, identity = visitor(), result.but(settings).identity
    key, cache = ("tsne", identity.key), Caches(me.cache).of(identity.private)
    if ready := cache.find(key):
        return ready
    if me.job is None or me.job.key != key:
        if me.job:
            me.job.future.cancel()
        start, x = pca(result, settings), unit(_defined(result, settings)[1])
        work = _BACKGROUND.submit(lambda: Layout(settings, start.positions, tsne(x, start.points)))
        me.job = Job(key, work)
    return cache.get(key, me.job.future.result) if me.job.future.done() else None
