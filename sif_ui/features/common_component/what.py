"""What is it? One direction through every lens, and the sentences at its two ends."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sif_core.analysis import c0_summary, identity
from sif_core.analysis.describe import joined
from sif_core.analysis.lenses import lenses_to_draw
from sif_core.base.display import angle, component_name
from sif_core.base.findings import Template
from sif_core.base.wording import signed
from sif_core.method.settings import MAX_COMPONENTS
from sif_core.method.similarity import word_cosines
from sif_core.pipeline.result import Result
from sif_core.pipeline.word_lists import displayable_rows
from sif_core.report import evidence
from sif_core.report.charts.chart import Chart
from sif_core.report.lens_charts import lens_charts, lens_rows
from sif_paper import datasets, published
from sif_ui.features.common_component import params, pinned
from sif_ui.features.common_component.answers import LARGE, sentence_table, verdict
from sif_ui.state.models import Pending
from sif_ui.state.settings import LAYER
from sif_ui.text import code, codes, literal
from sif_ui.widgets import parts
from sif_ui.widgets.models import wait_for

NO_DIRECTION = Template("no_direction", "There is no {name}: these vectors span fewer directions.")
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"


def _count(result: Result) -> int:
    return len(c0_summary.components(result).shares) if result.uses_saved else MAX_COMPONENTS


def _component(result: Result) -> int:
    return min(params.COMPONENT.get(), _count(result) - 1)


def component_menu(result: Result) -> None:
    ordinals = _ORDINALS.split()[: _count(result)]
    names = {i: f"{component_name(i)}, the {nth} direction" for i, nth in enumerate(ordinals)}
    st.selectbox(
        "Component",
        list(names),
        format_func=names.__getitem__,
        label_visibility="collapsed",
        width=208,
        **params.COMPONENT.widget(_component(result), menu=names),
    )


def view(result: Result) -> None:
    component = _component(result)
    if first := pinned.other_than(result):
        is_quick = max(len(first.corpus), len(result.corpus)) <= LARGE
        pinned.heading(first, result, component, with_scores=is_quick and not component)
        answer = partial(_answer, component=component)
        pinned.side_by_side(first, result, answer, partial(_on_click, result))
    elif _exists(result, component):
        _one(result, component)
    else:
        verdict([NO_DIRECTION.fill(name=component_name(component))])


def _exists(result: Result, component: int) -> bool:
    return component < _count(result) and bool(c0_summary.direction_of(result, component).any())


def _answer(result: Result, component: int) -> pinned.Answer:
    if not _exists(result, component):
        return pinned.Answer([[NO_DIRECTION.fill(name=component_name(component))]])
    found = lenses_to_draw(result, component)
    missing = joined(identity.about_missing(found))
    return pinned.Answer([identity.identity(result, component)], lens_charts(found), missing)


def _one(result: Result, component: int) -> None:
    place, found = st.container(), lenses_to_draw(result, component)
    name, direction = component_name(component), c0_summary.direction_of(result, component)
    for row in lens_rows(found):
        if row[0].name == "nearest":
            _words(result, row, direction, component)
            _headline(result, component, place)  # Meanwhile, the browser draws the words.
            continue
        if on_click := _on_click(result, row[0]):
            row[0] = replace(row[0], note=f"Click a layer to use it on every page. {row[0].note}")
        parts.panels(row, on_click)
    if missing := identity.about_missing(found):
        st.caption(literal(joined(missing)))
    _sentences_along(result, direction, name)
    if not found.tokens and (drivers := evidence.drivers(result, component)):
        parts.panels(drivers)
    if not found.words:  # This comes last, as a model may have to run on the other text.
        _headline(result, component, place)


def _headline(result: Result, component: int, place: DeltaGenerator) -> None:
    with place:
        try:
            with st.spinner("Reading the sentences…"):
                verdict(identity.identity(result, component))
        except Pending as waiting:
            st.caption("The model also reads built-in sentences, to compare their direction.")
            wait_for(waiting)


def _on_click(result: Result, chart: Chart) -> Callable[[int], None] | None:
    """A saved fit sets the layer."""
    is_of_layers = chart.table.index.name == "layer"
    return _choose_layer if is_of_layers and not result.inputs.saved else None


def _choose_layer(layer: int) -> None:
    LAYER.set(str(int(layer)))


def _words(result: Result, charts: list[Chart], direction: np.ndarray, component: int) -> None:
    *columns, last = st.columns([3, 3, 2], gap="medium")
    for column, chart in zip(columns, charts, strict=True):
        with column:
            parts.panel(chart)
    with last:
        _look_up(result, direction, component_name(component))
    if not component and result.inputs.sentences.code == datasets.SICK:
        st.caption(f"Published for SICK, with GloVe: {codes(published.C0_WORDS)}")


def _look_up(result: Result, direction: np.ndarray, name: str) -> None:
    word = st.text_input("Look up a word", placeholder="just", **params.WORD.widget()).strip()
    row = result.vectors.find(word) if word else None
    if row is not None and result.vectors.norms[row]:
        along = word_cosines(result.vectors, direction)
        others = along[np.union1d(displayable_rows(result), [row])]
        st.metric(f"Its cosine to {name}", signed(along[row]))
        st.markdown(
            f"{code(result.vectors.words[row], 30)} ranks {1 + np.sum(others > along[row]):,} of "
            f"{len(others):,} common words."
        )
    elif word:
        st.info(f"{code(word, 30)} has no vector. Try one word, in another spelling.")


def _sentences_along(result: Result, direction: np.ndarray, name: str) -> None:
    found = c0_summary.along(result, direction)
    if len(found.rows) < 2:
        st.caption(f"Listing the sentences most and least along {name} takes two different ones.")
        return
    sides = zip(("most", "least"), found.ends(5), (found.most, found.least), strict=True)
    for column, (which, end, keywords) in zip(st.columns(2, gap="large"), sides, strict=True):
        with column:
            st.subheader(f"Sentences {which} along {name}", anchor=False)
            sentence_table(result, ("Sentence", "Angle"), end, angle)
            if keywords:
                st.markdown(f"Words that go with this end: {codes(k.word for k in keywords)}")
    st.caption(str(found.finding))
