"""The paper's Figure 2, and two more sweeps of our own."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import streamlit as st

from sif_core.analysis.describe import removal_name
from sif_core.method.settings import Settings
from sif_core.progress import Progress
from sif_core.store import catalogue
from sif_core.text.languages import LANGUAGES
from sif_core.wording import scientific, signed
from sif_paper import datasets, sweeps
from sif_paper.sweeps import Curve
from sif_ui.features.benchmarks import params, verdicts
from sif_ui.features.benchmarks.bench import PAPER, Bench, Value, word_tables
from sif_ui.features.benchmarks.setup import MEASURES, pick_group
from sif_ui.state import sources
from sif_ui.text import codes, literal
from sif_ui.widgets import downloads, parts
from sif_ui.widgets.charts import benchmarks as charts
from sif_ui.widgets.charts import style
from sif_ui.widgets.sidebar import Controls

_SOURCES = {
    "authors": "the authors' counts",
    "wordfreq": "wordfreq",
    "corpus": "these sets",
    "zipf": "Zipf (an estimate)",
}
_SET = "This sweep sets it."


def _swept(
    bench: Bench, names: list[str], settings: Settings, title: str, sweep: Callable[..., Value]
) -> Value:
    """Run a sweep once for these sets and settings."""

    def compute(progress: Progress) -> Value:
        return sweep(bench.some(names), bench.p, settings, measure=bench.measure, progress=progress)

    with parts.progress(f"{title}…") as report:
        return bench.cached(title, lambda: compute(report), settings, tuple(names), bench.measure)


def _any_a(bench: Bench) -> Settings:
    """WR without the a that is swept, so that moving `a` recomputes nothing."""
    return replace(bench.with_removal, weighting="sif", a=1.0)


def _over_a(
    bench: Bench, curves: Mapping[str, Curve], colours: Mapping[str, str], dashed: tuple = ()
) -> None:
    a = bench.settings.a
    now = style.upright(a, style.MARK, f"a = {scientific(a)}", "solid")
    x_axis = style.log_axis("a", 0.7 * min(a, 1e-5), 1.4)
    figure = charts.sweep(curves, colours, x_axis, MEASURES[bench.measure], [now])
    for name, trace in zip(curves, figure["data"], strict=True):
        if name in dashed:
            trace.update(mode="lines", line=trace["line"] | {"dash": "dash", "width": 1.5})
    parts.chart(figure, "sweep", "Correlation against a")


def _other_removal(bench: Bench) -> str:
    used = bench.with_removal
    usual = (used.removal, used.n_components) == ("project", 1)
    return "" if usual else f" Here R is “{removal_name(used)}”."


def _a_curves(bench: Bench, names: list[str]) -> dict[str, Curve]:
    return _swept(bench, names, _any_a(bench), "Sweeping a", sweeps.sweep_a)


def _a(bench: Bench, names: list[str]) -> None:
    curves, wr = _a_curves(bench, names), _any_a(bench)
    _over_a(bench, curves, style.METHODS)
    verdict = verdicts.best_a(
        curves["WR"],
        curves["average"][sweeps.A_VALUES[0]],
        lambda a, other: bench.gap(replace(wr, a=a), replace(wr, a=other), names),
    )
    st.markdown(f"{verdict} The paper's best a lay between 1e-4 and 1e-3.{_other_removal(bench)}")


def _vectors(bench: Bench, names: list[str]) -> None:
    labels, curves, colours, foreign = sources.vector_choices(), {}, {}, []
    wr: dict[str, Curve] = {}
    for code, language in word_tables().items():
        if bench.language and language and language != bench.language:
            foreign.append(labels[code])
            continue
        with st.spinner("Opening the vectors…"):
            own = _a_curves(bench.with_vectors(code), names)
        colour = style.LABELS[len(wr) % len(style.LABELS)]
        wr[literal(labels[code])] = own["WR"]
        for method in ("WR", "average"):
            name = f"{labels[code]}: {method}"
            curves[name], colours[name] = own[method], colour
    if curves:
        _over_a(bench, curves, colours, tuple(name for name in curves if name.endswith("average")))
        st.markdown(verdicts.peaks(wr, "tables") + _other_removal(bench))
    if foreign:
        st.caption(f"Left out, as they are of another language: {codes(foreign)}")
    wanted = catalogue.for_language(bench.language or "")
    if bench.language == "en" and not catalogue.installed(catalogue.PSL):
        st.markdown("The paper's best row, PSL+WR, needs the PSL vectors.")
        downloads.offer_vectors(catalogue.PSL)
    elif wanted and not curves:
        downloads.offer_vectors(wanted, "sweep")


def _frequencies(bench: Bench, names: list[str]) -> None:
    known = (bench.language, bench.base.vectors.language, "en")
    language = next(code for code in known if code in LANGUAGES)
    with_authors = language == "en" and datasets.is_present(datasets.AUTHORS_COUNTS)

    def sweep(sets: list, _: object, settings: Settings, **options: object) -> dict[str, Curve]:
        ps = sweeps.frequency_sources(sets, language)
        return sweeps.sweep_frequencies(sets, ps, settings, **options)  # type: ignore[arg-type]

    title = f"Sweeping a for {3 + with_authors} sources of p(w)"
    found = _swept(bench, names, _any_a(bench), title, sweep)
    curves = {_SOURCES[name]: curve for name, curve in found.items()}
    _over_a(bench, curves, {})
    st.markdown(verdicts.peaks(curves, "sources of p(w)") + _other_removal(bench))


def _components(bench: Bench, names: list[str]) -> None:
    settings = replace(bench.settings, n_components=1, removal="project")
    curve = _swept(bench, names, settings, "Removing more and more", sweeps.sweep_components)
    now = style.upright(bench.settings.n_components, style.MARK, "now", "solid")
    name = "R" if settings.weighting == "none" else "WR"
    x_axis = style.axis(f"components removed (weighting: {settings.weigher.label})", dtick=1)
    figure = charts.sweep({name: curve}, style.METHODS, x_axis, MEASURES[bench.measure], [now])
    parts.chart(figure, "sweep", "Correlation against the components removed")

    def removing(k: float) -> Settings:
        return replace(settings, n_components=int(k))

    st.markdown(verdicts.best_count(curve, lambda k, j: bench.gap(removing(k), removing(j), names)))


def _batch(bench: Bench, names: list[str]) -> None:
    settings = replace(bench.settings, n_components=1, removal="project", c0_from="sentences")
    title = "Fitting c₀ on small batches"
    curve, language = _swept(bench, names, settings, title, sweeps.sweep_batches)
    curves = {
        "c₀ from the sentences": curve,
        "c₀ from the language": dict.fromkeys(curve, language),
    }
    x_axis = style.axis(
        f"sentences that c₀ was fitted on (weighting: {settings.weigher.label})",
        type="log",
        tickvals=list(curve),
        ticktext=[str(n) for n in curve],
    )
    colours = dict(zip(curves, (style.C0, style.BEFORE), strict=True))
    figure = charts.sweep(curves, colours, x_axis, MEASURES[bench.measure])
    parts.chart(figure, "sweep", "Correlation against the batch's size")
    most = max(size for size in curve if size <= min(50, 2 * min(map(len, bench.pairs))))
    st.markdown(
        f"With c₀ from 2 sentences the score is **{signed(curve[2], 1)}**, and from {most} it is "
        f"**{signed(curve[most], 1)}**. The language's c₀, our addition, needs none and gives "
        f"**{signed(language, 1)}**."
    )


def _over_a_controls(*fixed: str) -> Callable[[Bench], Controls]:
    def controls(bench: Bench) -> Controls:
        counts = ("components",) * (not bench.settings.remover.every_direction)
        live = ("a", "frequencies", "c0_from", "removal", *counts)
        return Controls(live=live).disable(_SET, "weighting", "remove", *fixed)

    return controls


def _components_controls(bench: Bench) -> Controls:
    live = ["c0_from", *["components"] * bool(bench.settings.n_components)]
    live += ["frequencies"] * (bench.base.c0_from == "language")
    return Controls(live=tuple(live)).disable(_SET, "removal")


def _batch_controls(_: Bench) -> Controls:
    fixed = ("remove", "c0_from", "removal", "components")
    return Controls(live=("frequencies",)).disable(_SET, *fixed)


@dataclass(frozen=True)
class Sweep:
    label: str
    draw: Callable[[Bench, list[str]], None]
    controls: Callable[[Bench], Controls]


SWEEPS = {
    "a": Sweep("a", _a, _over_a_controls()),
    "vectors": Sweep("a, for every table of vectors", _vectors, _over_a_controls("vectors")),
    "frequencies": Sweep(
        "a, for each source of p(w)", _frequencies, _over_a_controls("frequencies")
    ),
    "components": Sweep("components removed", _components, _components_controls),
    "batch": Sweep("sentences behind c₀", _batch, _batch_controls),
}


def controls(bench: Bench) -> Controls:
    return SWEEPS[params.SWEEP.get()].controls(bench)


def draw(bench: Bench) -> None:
    names, labels = bench.names, {code: sweep.label for code, sweep in SWEEPS.items()}
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Vary", width="content")
        which = parts.pick("Sweep", params.SWEEP, labels, label_visibility="collapsed", width=260)
        if bench.suite == PAPER:
            st.markdown("on", width="content")
            names = pick_group(params.SWEPT, "Sets to sweep")
    if not any(pairs.scores.min() < pairs.scores.max() for pairs in bench.pairs):
        st.info(verdicts.UNDEFINED)
        return
    SWEEPS[which].draw(bench, names)
