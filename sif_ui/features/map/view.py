"""The Map page: two variants side by side, and what to notice about them."""

from typing import Any

import numpy as np
import streamlit as st

from sif_core.analysis import describe
from sif_core.analysis.projections import PROJECTIONS, Layout, Projection, anchor
from sif_core.pipeline import Result
from sif_core.wording import counted
from sif_ui.features.map import canvas, colours, lists, params
from sif_ui.state import jobs
from sif_ui.state import settings as s
from sif_ui.state.choose import chosen
from sif_ui.widgets import jobs as job_widgets
from sif_ui.widgets import parts, sidebar
from sif_ui.widgets.sidebar import Controls


def _variants(result: Result) -> dict[str, Result]:
    return {"current": result} | result.variants()


def _codes(result: Result) -> tuple[str, str]:
    """The variant on each side. Along c₀, the left starts as the right before its removal."""
    offered, weighted = _variants(result), result.settings.weighting != "none"
    usual = "W" if PROJECTIONS[params.VIEW.get()].axes and weighted else "average"
    left, right = params.LEFT.get(), params.RIGHT.get()
    return left if left in offered else usual, right if right in offered else "current"


def controls(result: Result) -> Controls:
    """A control acts if either side, or the colours, would change with it."""
    codes, by_share = _codes(result), params.COLOUR.get() == "share"
    shown = [_variants(result)[code] for code in codes] + [result.without_removal] * by_share
    shows_c0 = by_share or PROJECTIONS[params.VIEW.get()].axes is not None
    idle = [sidebar.idle_controls(each, Controls(live=("c0_from",) * shows_c0)) for each in shown]
    fixed = [name for name in idle[0] if all(name in each for each in idle)]
    fixed += ["remove"] * ("current" not in codes)
    fixed += ["weighting"] * (not by_share and {*codes} <= {"average", "R"})
    fixed += ["components"] * (not result.settings.n_components)
    own = sidebar.idle_controls(result, Controls())
    reasons = {name: own.get(name, "Neither map uses it.") for name in fixed}
    return Controls(reasons, live=sidebar.EVERY)


def choose(result: Result) -> None:
    source = result.source
    with st.container(horizontal=True, vertical_alignment="center", key="map-controls"):
        parts.views(params.VIEW, {row.code: row.label for row in PROJECTIONS.values()})
        hidden: dict[str, Any] = {"label_visibility": "collapsed"}
        parts.pick("Colour", params.COLOUR, colours.choices(result), **hidden)
        st.text_input(
            "Query",
            placeholder="Place a sentence" if source.encodes_text else "No new text: click a point",
            disabled=not source.encodes_text,
            icon=":material/star:",
            **hidden,
            **s.QUERY.widget(then=params.POINT.reset),
        )
        has_text = any(result.corpus.sentences)
        st.text_input(
            "Find",
            placeholder="Find text" if has_text else "These rows have no text",
            disabled=not has_text,
            icon=":material/search:",
            **hidden,
            **params.FIND.widget(then=params.MARKED.reset),
        )


def draw(result: Result) -> None:
    projection, sides = PROJECTIONS[params.VIEW.get()], _choose_sides(result)
    drawn = projection.drawn(result)
    needed = [side.without_removal if projection.axes else side for side in sides]
    if min(np.count_nonzero(each.embed(drawn).any(axis=1)) for each in needed) < projection.fewest:
        st.info(f"This map needs {projection.fewest} sentences whose embedding is not zero.")
        return
    probes, marked = [lists.probe(side, drawn) for side in sides], lists.marked_positions(result)
    if layouts := _layouts(projection, sides, drawn):
        panels = _panels(projection, sides, drawn, layouts, probes)
        lines = result.cached(
            "lines",
            lambda: canvas.texts(result, drawn),
            result.inputs.sentences,
            result.inputs.source,
            drawn.tobytes(),
        )
        shades = colours.colours(chosen(params.COLOUR, colours.choices(result)), result, drawn)
        canvas.draw(panels, drawn, lines, shades, marked, projection, _chosen)
        st.markdown(f"{projection.remark(layouts)} {_coverage(result, len(drawn))}")
    lists.marked(result, marked)
    if all(probes):
        lists.nearest([each for each in probes if each])


def _choose_sides(result: Result) -> list[Result]:
    variants, sides = _variants(result), []
    names = {code: describe.variant_name(code, each) for code, each in variants.items()}
    names["current"] = f"Sidebar: {names['current']}"
    for column, label, param, code in zip(
        st.container(key="map-sides").columns(2),
        ("Left", "Right"),
        (params.LEFT, params.RIGHT),
        _codes(result),
        strict=True,
    ):
        look: Any = {"format_func": names.__getitem__, "label_visibility": "collapsed"}
        column.selectbox(f"{label} map", list(names), **look, **param.widget(code, menu=names))
        sides.append(variants[code])
    return sides


def _layouts(projection: Projection, sides: list[Result], drawn: np.ndarray) -> list[Layout]:
    """Both layouts; or none, while a background job is making one."""
    if not projection.slow:
        return [projection.lay_out(side, drawn) for side in sides]
    layouts = []
    for place, side in enumerate(sides):
        key = (projection.code, side.identity.key)
        job = jobs.find(key) or jobs.start(
            key,
            f"{projection.label} of {counted(len(drawn), 'sentence')}, map {place + 1} of 2",
            lambda _, side=side: side.derive(  # type: ignore[misc]
                projection.code, lambda: projection.lay_out(side, drawn)
            ),
            shared=not side.identity.private,
            group=f"map {place}",
        )
        job.wait(0.1)
        if job.result is None:
            job_widgets.show(job)
            return []
        layouts.append(job.result)
    return layouts


def _panels(
    projection: Projection,
    sides: list[Result],
    drawn: np.ndarray,
    layouts: list[Layout],
    probes: list[lists.Probe | None],
) -> list[canvas.Panel]:
    """A frame holds the points at the default a too, so that it keeps still as a moves."""
    held = [
        np.vstack([layout.points, projection.lay_out(anchor(side), drawn).points])
        if not projection.slow
        else layout.points
        for side, layout in zip(sides, layouts, strict=True)
    ]
    if projection.axes:
        held = [np.vstack([*held, [0, 0]])] * 2
    panels = []
    for side, layout, points, probe in zip(sides, layouts, held, probes, strict=True):
        frame = np.array([np.nanmin(points, axis=0), np.nanmax(points, axis=0)])
        panel = canvas.Panel(describe.title(side), layout.points, frame)
        if probe and probe.vector.any():
            own = layout.points[drawn == params.POINT.get() - 1]
            star = own[0] if len(own) else layout.place(probe.vector, side.embed(drawn))
            panel = canvas.Panel(panel.title, layout.points, frame, probe.nearest.tolist(), star)
        panels.append(panel)
    return panels


def _chosen(choice: dict[str, Any]) -> None:
    if "marked" in choice:
        params.MARKED.set(tuple(map(int, choice["marked"])))
        params.FIND.reset()
    elif "point" in choice:
        params.POINT.set(int(choice["point"]))
        s.QUERY.reset()


def _coverage(result: Result, drawn: int) -> str:
    usable, said = result.encoded.n_usable, []
    if drawn < usable:
        said.append(f"A fixed random {drawn:,} of the {usable:,} are drawn; the fit uses them all.")
    if unusable := len(result.corpus) - usable:
        said.append(f"Not drawn, for want of a vector: {counted(unusable, 'sentence')}.")
    return " ".join(said)
