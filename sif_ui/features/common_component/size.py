"""How large is c₀, and can it be trusted? The charts use samples, and the verdicts follow them."""

import numpy as np
import streamlit as st

from sif_core.analysis import diagnostics, portrait, trust
from sif_core.caching import cached
from sif_core.method.similarity import cosines
from sif_core.pipeline import Result, Text
from sif_core.sampling import distinct_rows, sample_rows
from sif_core.wording import signed
from sif_ui.features.common_component import charts
from sif_ui.features.common_component.answers import LARGE, pending, verdict
from sif_ui.text import literal
from sif_ui.widgets import marks, notices, parts
from sif_ui.widgets.charts import style


def view(result: Result) -> None:
    left, right = st.container(key="sizes").columns(2, gap="large")
    with left:
        st.subheader("How large is it?", anchor=False)
        size_verdict = pending(result, "Measuring every sentence…")
        _spectrum(result)
    right.subheader("Can I trust it?", anchor=False)
    with right:
        trust_verdict = pending(result, "Fitting c₀ on samples…")
    verdict(portrait.size_findings(result), size_verdict)
    verdict(trust.trust(result), trust_verdict)
    if len(distinct_rows(result.text)) >= trust.FEWEST:
        with right:
            _stability(result)
    # These come last, so that the browser draws the spectrum without waiting for them.
    if notices.has_sentences(result):
        _sentences_and_pairs(result)


def _spectrum(result: Result) -> None:
    is_sampled = trust.is_fitted_here(result) and result.encoded.n_usable > LARGE
    found = portrait.components(
        result.subset(sample_rows(result.text, LARGE)) if is_sampled else result
    )
    shares = [(charts.component_name(i), share) for i, share in enumerate(found.shares)]
    parts.ranked("spectrum", shares, style.C0, "share of the energy", as_percent=True)
    notes = [literal(str(found.finding)), "Energy is squared length, not centred."]
    if is_sampled:
        notes.append(f"The chart is of a random {LARGE:,} sentences.")
    st.caption(" ".join(notes))


def _stability(result: Result) -> None:
    whole = None
    if not trust.is_fitted_here(result):
        whole = len(distinct_rows(result.text)), trust.cosine_to_own(result)
    figure = charts.stability_curve(trust.stability(result), whole)
    parts.chart(figure, "stability", "Agreement against the sample's size")
    st.caption(
        "Each dot fits c₀ on a random sample. The star is the cosine that the verdict rests on. "
        f"The dotted lines mark {trust.STABLE} (steady) and {trust.ROUGH} (rough)."
    )


def _sentences_and_pairs(result: Result) -> None:
    left, right = st.container(key="samples").columns(2, gap="large")
    rows = sample_rows(result.text)
    x = result.without_removal.embed(rows)
    with left:
        st.subheader("Each sentence along c₀", anchor=False)
        along = np.nan_to_num(cosines(x, result.fit.c0)) ** 2
        figure = charts.share_by_sentence(along, _hovers(result.text))
        parts.chart(figure, "along", "Each sentence's share along c₀")
        low, high = f"{along.min():.0%}", f"{along.max():.0%}"
        st.markdown(f"From **{low}** to **{high}** of a sentence's energy lies along c₀.")
    with right:
        st.subheader("Cosines of all pairs", anchor=False)
        before, after = map(diagnostics.pair_cosines, (x, result.embed(rows)))
        if len(before) and len(after):
            figure = charts.cosine_histogram(before, after)
            parts.chart(figure, "pairs", "Pair cosines before and after removal")
            old, new = signed(np.median(before)), signed(np.median(after))
            st.markdown(f"The median is **{old}** before removal, and **{new}** after.")
        else:
            st.info("This needs two sentences with something left after removal.")
    if len(rows) < result.encoded.n_usable:
        st.caption(
            f"These two charts, and their figures, are of a fixed random sample of {len(rows):,} "
            f"of the {result.encoded.n_usable:,} usable sentences. The fit uses them all."
        )


@cached
def _hovers(text: Text) -> list[str]:
    sentences = text.corpus.sentences
    return [f"{i + 1}. {marks.for_hover(text, sentences[i])}" for i in sample_rows(text)]
