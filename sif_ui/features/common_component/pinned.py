"""The pinned result and the current one, side by side in every view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sif_core.analysis import c0_summary, versus
from sif_core.analysis.describe import describe, what_differs
from sif_core.base.errors import SIFError
from sif_core.base.findings import Finding
from sif_core.pipeline.cautions import find_cautions, find_obstacle
from sif_core.pipeline.result import Result
from sif_core.report.charts.chart import Chart
from sif_core.report.charts.pairing import rows_of_two
from sif_ui.features.common_component.answers import verdict
from sif_ui.state import pin
from sif_ui.state.settings import PIN
from sif_ui.text import literal
from sif_ui.widgets import notices, parts

SIDES = ("Pinned", "Current")


@dataclass(frozen=True)
class Answer:
    """What a view says of one result."""

    verdicts: Sequence[Sequence[Finding]]
    charts: Sequence[Chart] = ()
    note: str = ""


def control() -> None:
    if PIN.get():
        st.button("Unpin", icon=":material/keep_off:", on_click=pin.unpin, key="pin")
    else:
        hint = "Keep this result. Then change the model, layer, sentences or a, and see both."
        st.button("Pin to compare", icon=":material/keep:", on_click=pin.pin, key="pin", help=hint)


def other_than(result: Result) -> Result | None:
    """The pinned result, if there is one to compare with. Otherwise say why there is not."""
    try:
        if (first := pin.pinned()) is None:
            return None
        if not first.encoded.n_usable:
            raise SIFError("The pinned result has no sentence with a vector.")
        if obstacle := find_obstacle(first.checked()):
            raise SIFError(f"The pinned result cannot be shown. {obstacle.text}")
    except SIFError as error:
        st.warning(literal(str(error)))
        return None
    if first.identity.key == result.identity.key:
        st.caption("**Pinned.** Now change the model, layer, sentences or *a* in the sidebar.")
        return None
    return first


def heading(first: Result, second: Result, component: int = 0, with_scores: bool = False) -> None:
    """Their angle and their scores, and then the heading of each column."""
    both = (first, second)
    directions = [
        versus.Direction.of(each, component, _direction(each, component)) for each in both
    ]
    found = [versus.angle(*directions)]
    if with_scores:
        with st.spinner("Scoring both…"):
            scores = versus.scored(first), versus.scored(second)
        change, scored = versus.paired(*scores, names=("pinned result", "current result"))
        found = [scored, *found] if change else [*found, scored]
    lead, *rest = found
    st.markdown(f"**{literal(lead.headline)}** {literal(' '.join([lead.detail, *map(str, rest)]))}")
    phrases = [[each.inputs.sentences.label, *describe(each)] for each in both]
    columns, names = _columns("heading"), what_differs(*phrases)
    for column, side, name, own in zip(columns, SIDES, names, phrases, strict=True):
        column.markdown(f"**{side}: {literal(name)}**")
        with column.container(key=f"provenance-{side.lower()}"):  # for a saved chart's caption
            notices.caption(None, own)
    for caution in find_cautions(first):
        (columns[0].caption if caution.minor else columns[0].warning)(literal(caution.text))


def _direction(result: Result, component: int) -> np.ndarray:
    has_it = not component or component < len(c0_summary.components(result).directions)
    return c0_summary.direction_of(result, component) if has_it else 0 * result.fit.c0


def side_by_side(
    first: Result,
    second: Result,
    answer: Callable[[Result], Answer],
    on_click: Callable[[Chart], Callable[[int], None] | None] = lambda _: None,
) -> None:
    """`on_click` gives what a click on one of the current result's charts does."""
    answers = [answer(first), answer(second)]
    for column, each in zip(_columns("verdicts"), answers, strict=True):
        for findings in each.verdicts:
            with column:
                verdict(findings)
    for at, (earlier, current) in enumerate(rows_of_two(*(each.charts for each in answers))):
        left, right = _columns(str(at))
        if earlier:
            with left:
                name, title = f"pinned-{earlier.name}", f"Pinned: {earlier.title}"
                parts.panel(replace(earlier, name=name, title=title))
        if current:
            with right:
                parts.panel(current, on_click=on_click(current))
    for column, each in zip(_columns("notes"), answers, strict=True):
        if each.note:
            column.caption(literal(each.note))


def _columns(name: str) -> Sequence[DeltaGenerator]:
    return st.container(key=f"row-both-{name}").columns(2, gap="large")
