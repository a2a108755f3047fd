"""The Map page: two variants side by side, or the cone that opens as c₀ is removed."""

from collections.abc import Callable
from typing import Any

import numpy as np
import streamlit as st

from sif_core.analysis import describe
from sif_core.analysis.projections import PROJECTIONS, Layout, Projection
from sif_core.base.findings import Template
from sif_core.base.progress import reporting
from sif_core.base.wording import counted
from sif_core.pipeline.result import Result
from sif_ui.features.map import canvas, colours, lists, params
from sif_ui.live import component, cone
from sif_ui.state import ahead, jobs
from sif_ui.state import settings as s
from sif_ui.state.choose import chosen
from sif_ui.widgets import jobs as job_widgets
from sif_ui.widgets import notices, parts, sidebar
from sif_ui.widgets.sidebar import Controls

_UNWEIGHTED = ("average", "R")  # variants
_NO_LABEL: dict[str, Any] = {"label_visibility": "collapsed"}

SAMPLED = Template("sampled", "A fixed random {drawn:,} of the {n:,} are drawn. The fit uses all.")
UNUSABLE = Template("unusable", "The maps leave out {n:count sentence} with no vector.")


def _is_cone() -> bool:
    return params.VIEW.get() == params.CONE


def _variants(result: Result) -> dict[str, Result]:
    return {"current": result} | result.variants()


def _codes(result: Result) -> tuple[str, str]:
    """The variant on each side. The cone uses only the second."""
    offered, left, right = _variants(result), params.LEFT.get(), params.RIGHT.get()
    return left if left in offered else "average", right if right in offered else "current"


def _sides(result: Result) -> list[Result]:
    return _results_for(result, params.VIEW.get(), _codes(result))


def _results_for(result: Result, view: str, codes: tuple[str, str]) -> list[Result]:
    """The two results that are compared. For the cone, they are the two ends of its slider."""
    first, second = (_variants(result)[code] for code in codes)
    if view != params.CONE:
        return [first, second]
    if not second.uses_saved:
        second = second.with_settings(removal="project", n_components=1)
    return [second.without_removal, second.with_removal]


def caption(result: Result) -> None:
    notices.provenance(_sides(result)[1] if _is_cone() else result)


def controls(result: Result) -> Controls:
    """A control takes effect if either side, or the colours, would change with it."""
    codes, shown, needs = set(_codes(result)), _sides(result), Controls()
    if _is_cone():
        codes = {_codes(result)[1]}
    elif params.COLOUR.get() == "share":
        codes.add("W")
        shown, needs = [*shown, result.without_removal], Controls(live=("c0_from",))
    idle = [sidebar.idle_controls(each, needs) for each in shown]
    unused = {name for name in idle[0] if all(name in each for each in idle)}
    if "current" not in codes:
        unused.add("remove")
    if codes <= {*_UNWEIGHTED}:
        unused.add("weighting")
    if not result.settings.n_components:
        unused.add("components")
    own = sidebar.idle_controls(result, Controls())
    reasons = {name: own.get(name, "The variants shown do not use them.") for name in unused}
    if _is_cone():
        why = "The cone has its own slider, which removes c₀ alone."
        reasons |= dict.fromkeys(("remove", "removal", "components"), why)
    return Controls(reasons, live=sidebar.EVERY)


def choose(result: Result) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="map-controls"):
        names = {row.code: row.label for row in PROJECTIONS.values()}
        parts.views(params.VIEW, names | {params.CONE: "Cone around c₀"})
        if not _is_cone():
            parts.pick("Colour", params.COLOUR, colours.choices(result), **_NO_LABEL)
        elif result.source.has_weights:
            menu = {"current": "Sidebar's weights", "R": "No weights"}
            widget = params.RIGHT.widget(
                "R" if _codes(result)[1] in _UNWEIGHTED else "current", copy="cone", menu=menu
            )
            st.selectbox("Weights", menu, format_func=menu.__getitem__, **_NO_LABEL, **widget)
        if result.source.encodes_text:
            widget = s.QUERY.widget(then=params.POINT.reset)
            hint = "Try a new sentence"
            st.text_input("Query", placeholder=hint, icon=":material/star:", **_NO_LABEL, **widget)
        if any(result.corpus.sentences):
            widget = params.FIND.widget(then=params.MARKED.reset)
            hint = "Find text"
            st.text_input("Find", placeholder=hint, icon=":material/search:", **_NO_LABEL, **widget)


def draw(result: Result) -> None:
    sides, marked = _sides(result), lists.marked_positions(result)
    if _is_cone():
        _draw_cone(sides[1], marked)
        _compute_ahead(result, cone.content)
    else:
        _choose_sides(result)
        _draw_maps(result, PROJECTIONS[params.VIEW.get()], sides, marked)
    lists.show_marked(result, marked)
    if subjects := [*lists.subjects(result).values()]:
        lists.show_neighbours(sides, subjects[0])


def _draw_cone(result: Result, marked: np.ndarray) -> None:
    def choose_pair(asked: dict[str, Any]) -> None:
        params.POINT.set(int(asked["row"]))
        params.PARTNER.set(int(asked["column"]))

    pair = (params.POINT.get(), params.PARTNER.get())
    query = str(lists.subjects(result).get("query", ""))
    drawn = cone.content(result, marked if len(marked) > 1 else None, pair, query)
    component.figure("cone", "cone", drawn, choose_pair)
    if drawn["numbers"]:
        numbers = {"along c₀, before removal": drawn["heights"], "from its axis": drawn["radii"]}
        canvas.offer_csv("cone", result, np.array(drawn["numbers"]) - 1, numbers)


def _choose_sides(result: Result) -> None:
    names = {code: describe.variant_name(code, each) for code, each in _variants(result).items()}
    names["current"] = f"Sidebar: {names['current']}"
    columns = st.container(key="map-sides").columns(2)
    menus = {"Left map": params.LEFT, "Right map": params.RIGHT}
    for column, (label, param), code in zip(columns, menus.items(), _codes(result), strict=True):
        widget = param.widget(code, menu=names)
        column.selectbox(label, names, format_func=names.__getitem__, **_NO_LABEL, **widget)


def _draw_maps(
    result: Result, projection: Projection, sides: list[Result], marked: np.ndarray
) -> None:
    rows = projection.rows(result)
    if not all(_has_enough(side, rows, projection.fewest) for side in sides):
        st.info(f"This map needs {projection.fewest} sentences whose embedding is not zero.")
        return
    if not (layouts := _layouts(projection, sides, rows)):
        return
    shades = colours.colours(chosen(params.COLOUR, colours.choices(result)), result, rows)
    canvas.draw(projection, sides, layouts, shades, marked)
    if not projection.slow:
        _compute_ahead(result, lambda side: projection.lay_out(side, rows))
    findings, usable = [projection.finding(layouts)], result.encoded.n_usable
    if len(rows) < usable:
        findings.append(SAMPLED.fill(drawn=len(rows), n=usable))
    if usable < len(result.corpus):
        findings.append(UNUSABLE.fill(n=len(result.corpus) - usable))
    st.markdown(" ".join(map(str, findings)))


def _compute_ahead(result: Result, numbers: Callable[[Result], object]) -> None:
    """`numbers` computes what is drawn for one side. It must not read the visitor's state."""
    view, codes = params.VIEW.get(), _codes(result)
    ahead.start(
        result, (view, codes), lambda moved: [*map(numbers, _results_for(moved, view, codes))]
    )


def _has_enough(result: Result, rows: np.ndarray, fewest: int) -> bool:
    """Whether so many of these sentences have an embedding. The first few usually show it."""
    return any(result.embed(some).any(axis=1).sum() >= fewest for some in (rows[:50], rows))


def _layouts(projection: Projection, sides: list[Result], rows: np.ndarray) -> list[Layout] | None:
    """Both layouts, or None while a background job is making them."""
    if not projection.slow:
        return [projection.lay_out(side, rows) for side in sides]
    key = (projection.code, *(side.identity.key for side in sides))
    job = jobs.find(key) or jobs.start(
        key,
        f"{projection.label} of {counted(len(rows), 'sentence')}",
        lambda progress: [projection.lay_out(side, rows) for side in reporting(sides, progress)],
        shared=not any(side.identity.private for side in sides),
        group="map",  # A new job cancels the one for the earlier settings.
        quick=len(rows) <= 500,
    )
    job.wait(0.1)
    if job.result is None:
        job_widgets.show(job)
    return job.result
