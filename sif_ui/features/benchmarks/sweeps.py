"""The paper's Figure 2, and two more sweeps of our own."""

from dataclasses import replace

import numpy as np
import streamlit as st

from sif_core.method.settings import Settings
from sif_core.paper import datasets, sweeps
from sif_core.text.languages import LANGUAGES
from sif_core.wording import scientific
from sif_ui.features.benchmarks import params
from sif_ui.features.benchmarks.bench import Bench
from sif_ui.features.benchmarks.setup import MEASURES, pick_group
from sif_ui.state import sources
from sif_ui.text import signed
from sif_ui.widgets import parts
from sif_ui.widgets.charts import benchmarks as charts
from sif_ui.widgets.charts import style

SWEEPS = {
    "a": "a (the paper's Figure 2)",
    "frequencies": "the source of p(w)",
    "components": "components removed",
    "batch": "sentences behind c₀",
}
_SOURCES = {
    "authors": "the authors' counts",
    "wordfreq": "wordfreq",
    "corpus": "these sets",
    "zipf": "Zipf (an estimate)",
}


def draw(bench: Bench) -> None:
    names = bench.names
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Vary", width="content")
        which = parts.pick("Sweep", params.SWEEP, SWEEPS, label_visibility="collapsed", width=240)
        if bench.suite == "paper":
            st.markdown("on", width="content")
            names = pick_group(params.SWEPT, "Sets to sweep")
    if np.isnan(bench.score(bench.methods["WR"], names)):
        st.info("The correlation is undefined here: the scores or the cosines never vary.")
        return
    {"a": _a, "frequencies": _frequencies, "components": _components, "batch": _batch}[which](
        bench, names
    )


def _any_a(bench: Bench) -> Settings:
    """The settings without the one that is swept, so that moving `a` recomputes nothing."""
    return replace(bench.methods["WR"], a=1.0)


def _over_a(bench: Bench, curves: dict[str, sweeps.Curve], colours: dict[str, str]) -> None:
    now = style.upright(
        bench.settings.a, style.MARK, f"a = {scientific(bench.settings.a)}", "solid"
    )
    x_axis = style.log_axis("a", 0.7 * min(bench.settings.a, 1e-5), 1.4)
    parts.chart(
        charts.sweep(curves, colours, x_axis, MEASURES[bench.measure], [now]),
        "sweep",
        "Correlation against a",
    )


def _a_curves(bench: Bench, names: list[str]) -> dict[str, sweeps.Curve]:
    with parts.progress("Sweeping a…") as report:
        return bench.keep(
            "sweep a",
            lambda: sweeps.sweep_a(
                bench.some(names), bench.p, _any_a(bench), measure=bench.measure, progress=report
            ),
            *(_any_a(bench), tuple(names), bench.measure),
        )


def _a(bench: Bench, names: list[str]) -> None:
    curves = dict(_a_curves(bench, names))
    for code, label in sources.vector_choices().items():
        if code != bench.base.source.code:
            other = replace(
                bench, base=replace(bench.base, source=sources.open_source(code), saved=None)
            )
            with st.spinner("Opening other vectors…"):
                curves[f"WR, {label} vectors"] = _a_curves(other, names)["WR"]
    _over_a(bench, curves, style.METHODS)
    wr = curves["WR"]
    best = max(wr, key=wr.__getitem__)
    st.markdown(
        f"WR scores from {signed(min(wr.values()), 1)} to {signed(wr[best], 1)}, and is best at "
        f"**a = {scientific(best)}**. The paper's best a lay between 1e-4 and 1e-3."
    )


def _frequencies(bench: Bench, names: list[str]) -> None:
    code = bench.base.frequencies.code
    language = code if code in LANGUAGES else "en"
    with parts.progress("Sweeping a for each source…") as report:

        def compute() -> dict[str, sweeps.Curve]:
            sets = bench.some(names)
            ps = sweeps.frequency_sources(sets, language)
            return sweeps.sweep_frequencies(
                sets, ps, _any_a(bench), measure=bench.measure, progress=report
            )

        has_counts = datasets.is_present(datasets.AUTHORS_COUNTS)
        curves = bench.keep(
            "sweep p", compute, _any_a(bench), tuple(names), bench.measure, has_counts
        )
    _over_a(bench, {_SOURCES[name]: curve for name, curve in curves.items()}, {})
    peaks = [max(curve.values()) for curve in curves.values()]
    st.markdown(
        f"Each at its best a, the sources of p(w) give WR from **{signed(min(peaks), 1)}** to "
        f"**{signed(max(peaks), 1)}**."
    )


def _components(bench: Bench, names: list[str]) -> None:
    settings = replace(bench.methods["WR"], n_components=1)
    with parts.progress("Removing more and more…") as report:
        curve = bench.keep(
            "sweep components",
            lambda: sweeps.sweep_components(
                bench.some(names), bench.p, settings, bench.measure, report
            ),
            *(settings, tuple(names), bench.measure),
        )
    now = style.upright(bench.settings.n_components, style.MARK, "now", "solid")
    figure = charts.sweep(
        {"WR": curve},
        style.METHODS,
        style.axis("components removed", dtick=1),
        MEASURES[bench.measure],
        [now],
    )
    parts.chart(figure, "sweep", "Correlation against the components removed")
    best = max(curve, key=curve.__getitem__)
    st.markdown(
        f"Removing c₀ changes the score by **{signed(curve[1] - curve[0], 1)}**. The best here is "
        f"to remove **{best}** ({signed(curve[best], 1)}); the paper removes one."
    )


def _batch(bench: Bench, names: list[str]) -> None:
    settings = replace(bench.methods["WR"], n_components=1, c0_from="sentences")
    with parts.progress("Fitting c₀ on small batches…") as report:
        curve, language = bench.keep(
            "sweep batches",
            lambda: sweeps.sweep_batches(
                bench.some(names), bench.p, settings, measure=bench.measure, progress=report
            ),
            *(settings, tuple(names), bench.measure),
        )
    curves = {
        "c₀ from the sentences": curve,
        "c₀ from the language": dict.fromkeys(curve, language),
    }
    x_axis = style.axis(
        "sentences that c₀ was fitted on",
        type="log",
        tickvals=list(curve),
        ticktext=[str(n) for n in curve],
    )
    colours = dict(zip(curves, (style.C0, style.BEFORE), strict=True))
    parts.chart(
        charts.sweep(curves, colours, x_axis, MEASURES[bench.measure]),
        "sweep",
        "Correlation against the batch's size",
    )
    st.markdown(
        f"With c₀ from 2 sentences the score is **{signed(curve[2], 1)}**, and from 50 it is "
        f"**{signed(curve[50], 1)}**. The language's c₀, our addition, needs none and gives "
        f"**{signed(language, 1)}**."
    )
