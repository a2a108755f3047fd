"""What to use for this search, and the files that apply it."""

import streamlit as st

from sif_core.analysis.decision import Decision, better_of, decide
from sif_core.analysis.describe import describe, what_differs
from sif_core.analysis.search import Search
from sif_core.base.errors import SIFError
from sif_core.pipeline.result import Result
from sif_ui.features.common_component import queries
from sif_ui.features.common_component.answers import verdict
from sif_ui.features.your_data.exporting import fit_button
from sif_ui.state import searches
from sif_ui.state.visitor import visitor
from sif_ui.text import literal


def draw(search: Search, pinned: Result | None) -> None:
    if (decision := decide(search)) is None:
        return
    findings = [decision.advice()]
    if pinned and (other := _of_pinned(pinned, search)):
        sides = [other, (search, decision)]
        names = what_differs(*(["", *describe(each.result)] for each, _ in sides))
        winner, findings = better_of(other[1], decision, names)
        search, decision = sides[winner]
    verdict(findings)
    fits, measured = search.fits(decision.variant), search.measured(decision.variant)
    files = [("Save this fit", "model.sif")]
    if len(fits) == 2:
        files = [
            ("Save the documents' fit", "documents.sif"),
            ("Save the queries' fit", "queries.sif"),
        ]
    with st.container(horizontal=True, vertical_alignment="center"):
        for fit, (label, name) in zip(fits, files, strict=True):
            fit_button(search.result, label, fit, name, measured)
        st.caption("If your index ranks by dot product, normalise the rows after applying a fit.")


def _of_pinned(pinned: Result, current: Search) -> tuple[Search, Decision] | None:
    """The same search with the pinned result. If there is none, say why."""
    pin = visitor().pin
    try:
        search = queries.search_of(pinned, (pin and pin.search) or searches.of(pinned.corpus))
        if search is None or search.judgements.digest != current.judgements.digest:
            raise SIFError("It has other documents or queries.")
        if (decision := decide(search)) is None:
            raise SIFError(search.verdict()[0].headline)
    except SIFError as error:
        st.caption(f"The pinned result is not compared. {literal(str(error))}")
        return None
    return search, decision
