"""Choosing the scored pairs and the protocol, and saying which are in use."""

import streamlit as st

from sif_core.paper import datasets
from sif_core.pipeline import Result
from sif_core.wording import scientific
from sif_ui.features.benchmarks import bench as state
from sif_ui.features.benchmarks import params
from sif_ui.features.benchmarks.bench import Bench
from sif_ui.state.params import Param
from sif_ui.widgets import downloads, notices, parts

MEASURES = {"pearson": "Pearson's r × 100", "spearman": "Spearman's ρ × 100"}
DOWNLOADS = (*datasets.TWENTY, datasets.STSB, datasets.SST, datasets.AUTHORS_COUNTS)


def choose(base: Result) -> Bench:
    note = st.container()
    has_counts = datasets.is_present(datasets.AUTHORS_COUNTS)
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        suite = parts.pick(
            "Scored pairs", params.SUITE, state.suites(), label_visibility="collapsed", width=260
        )
        authors = st.toggle(
            "The authors' protocol",
            disabled=not has_counts,
            help="On: the authors' tokens (with punctuation) and Wikipedia counts, and one c₀ for "
            "the left sentences and one for the right. Off: the app's tokens, p(w) and c₀."
            + ("" if has_counts else " It needs the download below."),
            **params.AUTHORS.widget(params.AUTHORS.get() and has_counts),
        )
        measure = parts.views(
            params.CORRELATION, {"pearson": "Pearson", "spearman": "Spearman"}, "Correlation"
        )
    bench = Bench(base, suite, "paper" if authors else "app", measure)
    with note:
        _provenance(bench)
        if params.SUITE.get() not in ("auto", suite) or params.AUTHORS.get() != authors:
            st.warning("This link asks for data that is not here yet, so other data is shown.")
    with parts.progress("Reading the pairs…") as report:
        bench.prepared(report)
    return bench


def _provenance(bench: Bench) -> None:
    base, settings = bench.base, bench.settings
    if bench.protocol == "paper":
        counts, c0 = "the authors' counts", "each side of each set"
    else:
        counts = base.frequencies.label
        c0 = (
            "the language (our addition)"
            if settings.c0_source(2 * len(bench.pairs[0])) == "language"
            else "each set"
        )
    phrases = [f"{base.source.label} vectors", f"p(w): {counts}", f"a = {scientific(settings.a)}"]
    phrases += [f"c₀ from {c0}", *["the saved fit is not used here"] * bool(base.saved)]
    notices.caption(base, phrases)


def offer_data() -> None:
    downloads.offer_datasets(DOWNLOADS, "Download the paper's data, to rerun its experiments")


def footnotes(bench: Bench) -> None:
    if bench.suite == "illustrative":
        st.caption(
            f"These {len(bench.pairs[0])} pairs were written for this project and are "
            "model-labelled. They illustrate the experiment, and are no evidence."
        )
    undefined = sum(r.n_undefined for r in bench.results(bench.methods["WR"]).values())
    st.caption(
        "Two of the paper's 22 sets are left out because of their licences: "
        f"{' and '.join(datasets.LEFT_OUT)}. Every mean here is over the same sets for all methods."
        + (
            f" Pairs whose cosine is undefined ({undefined:,}) are scored as 0."
            if undefined
            else ""
        )
    )


def pick_group(param: Param[str], label: str) -> list[str]:
    """A menu of Table 1's rows. Returns the sets in the chosen one."""
    groups = state.groups(datasets.TWENTY)
    names = {code: "all twenty sets" if code == "all" else code for code in groups}
    return groups[parts.pick(label, param, names, label_visibility="collapsed", width=170)]
