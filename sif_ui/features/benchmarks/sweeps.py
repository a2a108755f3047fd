"""The paper's Figure 2, and two more sweeps of our own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from sif_core.analysis.describe import removal_name
from sif_core.base.caching import cached
from sif_core.base.inputs import Input
from sif_core.base.wording import scientific
from sif_core.method.settings import MAX_COMPONENTS, Settings
from sif_core.report.charts import style
from sif_core.report.charts.chart import Chart
from sif_core.store import catalogue
from sif_core.text.languages import LANGUAGES
from sif_paper import evaluation, sweeps
from sif_paper.scores import Gap
from sif_paper.sweeps import A_VALUES, BATCH_SIZES, Curve
from sif_ui.features.benchmarks import charts, findings, params
from sif_ui.features.benchmarks.bench import AUTHORS_COUNTS, Bench, why_no_authors, word_vectors
from sif_ui.features.benchmarks.frame import MEASURES, invite_to_glove, pick_group
from sif_ui.state import sources
from sif_ui.text import codes, literal
from sif_ui.widgets import downloads, parts
from sif_ui.widgets.sidebar import Controls

_SET_BY_SWEEP = "The sweep chooses the other settings itself."


@cached
def _curve(
    bench: Bench, names: list[str], settings: Settings, field: str, values: Sequence[float]
) -> Curve:
    sets, p = bench.prepared(names), bench.p()
    with parts.progress("Sweeping…") as report:
        if field == "batch":
            return sweeps.sweep_batches(sets, p, settings, BATCH_SIZES, bench.measure, report)
        return sweeps.sweep(sets, p, settings, field, values, bench.measure, report)


def _gap(
    bench: Bench, names: list[str], settings: Settings, field: str
) -> Callable[[float, float], Gap]:
    """A function that compares two values of one field of the settings."""

    def compare(*values: Any) -> Gap:
        first, second = (bench.scores(replace(settings, **{field: x}), names) for x in values)
        return first.gap_over(second)

    return compare


def _variants(bench: Bench) -> dict[str, Settings]:
    """The four variants at a fixed a, so that moving the slider recomputes nothing."""
    return replace(bench.with_removal, weighting="sif", a=Settings.a).variants()


def _over_a(bench: Bench, names: list[str], variant: str) -> Curve:
    settings = _variants(bench)[variant]
    if settings.weighting == "none":
        score = evaluation.mean_r(bench.predictions(settings, names), bench.measure)
        return dict.fromkeys(A_VALUES, score)
    return _curve(bench, names, settings, "a", A_VALUES)


def _draw(bench: Bench, sets: str, varied: str, curves: Mapping[str, Curve], **look: Any) -> None:
    table = pd.DataFrame({name: dict(curve) for name, curve in curves.items()}).rename_axis(varied)
    figure = partial(charts.sweep, measure=MEASURES[bench.measure], **look)
    parts.chart(Chart("sweep", f"On {sets}: the correlation against {varied}", table, figure))


def _draw_over_a(
    bench: Bench,
    sets: str,
    curves: Mapping[str, Curve],
    colours: Mapping[str, str],
    dashed: Sequence[str] = (),
) -> None:
    a = bench.settings.a
    now = style.vertical_line(a, style.MARK, f"a = {scientific(a)}", "solid")
    title = f"a (R means: {removal_name(bench.with_removal)})"
    x_axis = style.log_axis(title, 0.7 * min(a, 1e-5), 1.4)
    _draw(bench, sets, "a", curves, colours=colours, x_axis=x_axis, shapes=[now], dashed=dashed)


def _a(bench: Bench, names: list[str], sets: str) -> None:
    curves = {variant: _over_a(bench, names, variant) for variant in _variants(bench)}
    _draw_over_a(bench, sets, curves, style.METHODS)
    gap = _gap(bench, names, _variants(bench)["WR"], "a")
    verdict = findings.best_a(curves["WR"], curves["average"][A_VALUES[0]], gap, literal(sets))
    st.markdown(f"{verdict} In the paper, on STS12, the best a was between 1e-4 and 1e-3.")


def _vectors(bench: Bench, names: list[str], sets: str) -> None:
    labels, curves, colours, foreign = sources.vector_choices(), {}, {}, []
    wr: dict[str, Curve] = {}
    for code, language in word_vectors().items():
        if bench.language and language and language != bench.language:
            foreign.append(labels[code])
            continue
        with st.spinner("Opening the vectors…"):
            other = replace(bench, base=bench.base.with_inputs(source=sources.open_source(code)))
        for variant in ("WR", "average"):
            name = f"{labels[code]}: {variant}"
            curves[name] = _over_a(other, names, variant)
            colours[name] = style.LABELS[len(wr) % len(style.LABELS)]
        wr[literal(labels[code])] = _over_a(other, names, "WR")
    if curves:
        _draw_over_a(bench, sets, curves, colours, dashed=list(curves)[1::2])
        st.markdown(str(findings.peaks(wr, literal(sets))))
    if foreign:
        st.caption(f"These are left out, because they are for another language: {codes(foreign)}")
    wanted = catalogue.for_language(bench.language or "")
    if bench.language == "en" and not catalogue.installed(catalogue.PSL):
        st.markdown("The paper's best row, PSL+WR, needs the PSL vectors.")
        downloads.offer_vectors(catalogue.PSL)
    elif wanted and not curves:
        downloads.offer_vectors(wanted, "sweep")


def _frequencies(bench: Bench, names: list[str], sets: str) -> None:
    known = (bench.language, bench.base.vectors.language, "en")
    language = next(code for code in known if code in LANGUAGES)
    labels = {language: "wordfreq", "corpus": "these sentences", "zipf": "Zipf (an estimate)"}
    each = [] if language != "en" or why_no_authors(bench.suite) else [AUTHORS_COUNTS]
    each += [Input(code, label=label, key=code) for code, label in labels.items()]
    curves = {p.label: _over_a(replace(bench, frequencies=p), names, "WR") for p in each}
    _draw_over_a(bench, sets, curves, {})
    st.markdown(str(findings.peaks(curves, literal(sets))))


def _components(bench: Bench, names: list[str], sets: str) -> None:
    settings = replace(bench.settings, n_components=1, removal="project")
    curve = _curve(bench, names, settings, "n_components", range(MAX_COMPONENTS + 1))
    now = style.vertical_line(bench.settings.n_components, style.MARK, "now", "solid")
    name = "R" if settings.weighting == "none" else "WR"
    x_axis = style.axis(f"components removed (weighting: {settings.weigher.label})", dtick=1)
    look = {"colours": style.METHODS, "x_axis": x_axis, "shapes": [now]}
    _draw(bench, sets, "components removed", {name: curve}, **look)
    said = findings.best_count(curve, _gap(bench, names, settings, "n_components"), literal(sets))
    st.markdown(" ".join(map(str, said)))


def _batch(bench: Bench, names: list[str], sets: str) -> None:
    settings = replace(bench.settings, n_components=1, removal="project", c0_from="sentences")
    curve = _curve(bench, names, settings, "batch", BATCH_SIZES)
    language = bench.scores(replace(settings, c0_from="language"), names).mean
    curves = {
        "c₀ from the sentences": curve,
        "c₀ from the language": dict.fromkeys(curve, language),
    }
    title = f"sentences that c₀ was fitted on (weighting: {settings.weigher.label})"
    x_axis = style.axis(title, type="log", tickvals=BATCH_SIZES)
    colours = dict(zip(curves, (style.C0, style.BEFORE), strict=True))
    _draw(bench, sets, "sentences behind c₀", curves, colours=colours, x_axis=x_axis)
    n = max(size for size in curve if size <= min(50, len(bench.base.corpus)))
    st.markdown(" ".join(map(str, findings.batches(curve, n, language, literal(sets)))))


@dataclass(frozen=True)
class Sweep:
    label: str
    draw: Callable[[Bench, list[str], str], None]
    sets: tuple[str, ...]  # the sidebar's controls that it overrules


_WR = ("weighting", "remove")
SWEEPS = {
    "a": Sweep("a", _a, _WR),
    "vectors": Sweep("a, for all word vectors", _vectors, (*_WR, "vectors")),
    "frequencies": Sweep("a, for each source of p(w)", _frequencies, (*_WR, "frequencies")),
    "components": Sweep("components removed", _components, ("removal",)),
    "batch": Sweep("sentences behind c₀", _batch, ("remove", "c0_from", "removal", "components")),
}


def controls(bench: Bench) -> Controls:
    which, settings = params.SWEEP.get(), bench.settings
    over_a = "weighting" in SWEEPS[which].sets
    live = {
        "a": over_a,
        "c0_from": True,
        "removal": True,
        "frequencies": which != "components" or bench.base.c0_from == "language",
        "components": not settings.remover.every_direction if over_a else settings.n_components,
    }
    usable = Controls(live=tuple(name for name, applies in live.items() if applies))
    return usable.disable(_SET_BY_SWEEP, *SWEEPS[which].sets)


def draw(bench: Bench) -> None:
    invite_to_glove(bench)
    labels = {code: sweep.label for code, sweep in SWEEPS.items()}
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Vary", width="content")
        which = parts.pick("Sweep", params.SWEEP, labels, label_visibility="collapsed", width=260)
        names, sets = pick_group(bench, params.SWEPT, "on")
    if all(each.pairs.scores.min() == each.pairs.scores.max() for each in bench.prepared(names)):
        st.info(str(findings.UNDEFINED.fill()))
        return
    SWEEPS[which].draw(bench, names, sets)
    if len(names) < len(bench.names):
        st.caption(f"This is {sets} alone. The variants can rank differently on all twenty sets.")
