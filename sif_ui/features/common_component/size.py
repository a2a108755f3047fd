"""How large is c₀, and can it be trusted? The charts use samples, and the verdicts follow them."""

import streamlit as st

from sif_core.analysis import c0_summary, trust
from sif_core.pipeline.result import Result
from sif_core.report import evidence
from sif_ui.features.common_component import pinned
from sif_ui.features.common_component.answers import LARGE, verdict
from sif_ui.widgets import notices, parts


def view(result: Result) -> None:
    if first := pinned.other_than(result):
        pinned.heading(first, result)
        pinned.side_by_side(first, result, _answer)
        return
    left, right = st.container(key="sizes").columns(2, gap="large")
    with left:
        st.subheader("How large is it?", anchor=False)
        size_verdict = st.container()
        parts.panel(evidence.spectrum(result, LARGE), with_title=False)
    right.subheader("Can I trust it?", anchor=False)
    with right:
        trust_verdict = st.container()
    with size_verdict, st.spinner("Measuring every sentence…"):
        verdict(c0_summary.size_findings(result))
    with trust_verdict, st.spinner("Fitting c₀ on samples…"):
        verdict(trust.trust(result))
    with right:
        for chart in evidence.stability(result):
            parts.panel(chart, with_title=False)
    # These come last, so that the browser draws the spectrum without waiting for them.
    if notices.has_sentences(result):
        parts.panels(charts := evidence.samples(result))
        if len(charts) == 1:
            st.info("The cosines of pairs need two sentences with something left after removal.")


def _answer(result: Result) -> pinned.Answer:
    charts = [evidence.spectrum(result, LARGE), *evidence.stability(result)]
    samples = evidence.samples(result) if result.encoded.n_usable else []
    return pinned.Answer([c0_summary.size_findings(result), trust.trust(result)], charts + samples)
