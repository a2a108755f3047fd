"""The paper's Tables 1, 5 and 6, each as a chart and then as numbers."""

import math
from collections.abc import Mapping, Sequence

import streamlit as st

from sif_core.analysis.describe import method_name, removal_name
from sif_core.method.settings import Settings
from sif_core.progress import reporting
from sif_core.wording import signed
from sif_paper import datasets, evaluation, published
from sif_ui.features.benchmarks import charts, params, verdicts
from sif_ui.features.benchmarks.bench import PAPER, Bench, groups
from sif_ui.features.benchmarks.setup import MEASURES, numbers, our_bars, pick_group, scope
from sif_ui.widgets import parts
from sif_ui.widgets.charts.benchmarks import score_bars
from sif_ui.widgets.sidebar import Controls

VARIANTS = ("average", "W", "R", "WR")
AVERAGE = "the plain average"
_VARIANT_KEY = "W is the weights, R the removal, WR both: SIF."
_METHOD_KEY = (
    f"{_VARIANT_KEY} PP, DAN, RNN and LSTM were trained on "
    "paraphrases, as were the PSL word vectors. ST is skip-thought."
)
_ENDS = ("average", "WR")
_NOTHING_CHOSEN = "The sidebar chooses the plain average itself: give it weights or a removal."
_NOT_PEARSON = "The published figures are Pearson's r, so they do not compare with Spearman's ρ."


def _name_of_choice(bench: Bench) -> str:
    """The sidebar's method: one of the paper's five, if it is one, or else "chosen"."""
    mine = evaluation.effective(bench.settings)
    return next((n for n, s in bench.methods.items() if evaluation.effective(s) == mine), "chosen")


def _numbers(
    bench: Bench, rows: Mapping[str, list[str]], ours: Mapping[str, Settings], theirs: Sequence[str]
) -> None:
    """Each of our methods beside its published figure, the fullest first; then the other rivals."""
    columns: dict[str, list[float]] = {}

    def add_published(method: str | None) -> None:
        if method and (bench.comparable or bench.suite != PAPER):
            columns[f"published: {method}"] = [published.mean(n, method) for n in rows.values()]

    for name, settings in reversed(list(ours.items())):
        if bench.suite == PAPER:
            columns[f"ours: {name}"] = [bench.score(settings, n) for n in rows.values()]
        add_published(bench.counterparts.get(name))
    for method in theirs:
        add_published(method)
    numbers(list(rows), columns)
    if bench.suite == PAPER and not bench.comparable:
        st.caption(f"These are Spearman's ρ × 100. {_NOT_PEARSON}")


def _heading(text: str) -> None:
    with st.container(height=40, border=False, vertical_alignment="center"):
        st.markdown(text)


def means_controls(_: Bench) -> Controls:
    return Controls(live=("a", "frequencies", "c0_from"))


def means(bench: Bench) -> None:
    left, right = st.columns(2, gap="medium")
    with right, st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("**Published**, mean over", width="content")
        group = pick_group(params.GROUP, "Sets")
    names, choice = group if bench.suite == PAPER else bench.names, _name_of_choice(bench)
    methods = bench.methods | {choice: bench.settings}
    with left:
        _heading(f"**Ours, computed now**, on {scope(bench, names)}")
        ours = our_bars(bench, methods, names)
        gap = bench.gap(methods["WR"], methods["average"], names)
        text = verdicts.compared("SIF (WR)", AVERAGE, gap)
        if (k := methods["WR"].n_components) > 1:
            text += f" R and WR remove {k} components, where the paper removes one."
        if choice != "WR":
            text += (
                f" The sidebar's choice is the bar “{choice}” ({method_name(bench.settings)}), "
                f"which scores **{signed(ours[choice], 1)}**."
            )
        st.markdown(text)
    with right:
        _published_means(bench, group)
    st.caption(f"Whiskers are 95% intervals. {_METHOD_KEY}")
    _numbers(bench, groups(datasets.TWENTY), methods, published.methods(5))


def _published_means(bench: Bench, group: list[str]) -> None:
    own = bench.counterparts
    theirs = {m: published.mean(group, m) for m in (*published.methods(5), own["W"], own["R"])}
    theirs = dict(sorted(theirs.items(), key=lambda item: -item[1]))
    colours = {name: charts.COLOURS[ours] for ours, name in own.items()}
    figure = score_bars(theirs, colours, MEASURES["pearson"], hollow=list(theirs), height=350)
    parts.chart(figure, "published", "The published correlations")
    better = [method for method in theirs if theirs[method] > theirs[own["WR"]]]
    text = f"{own['WR']} was published behind {', '.join(better) or 'no other method'}."
    if bench.suite != PAPER:
        text += " Those are other sets, so **the two sides do not compare**."
    elif not bench.comparable:
        text += " These are Pearson's r and ours Spearman's ρ: **the two sides do not compare**."
    st.markdown(text)


def sets(bench: Bench) -> None:
    names, own, choice = list(datasets.TWENTY), bench.counterparts, _name_of_choice(bench)
    methods = {"average": bench.methods["average"], choice: bench.settings}
    subject = "SIF (WR)" if choice == "WR" else f"“{method_name(bench.settings)}”"
    if bench.suite == PAPER:
        _our_sets(bench, choice, subject)
    else:
        left, right = st.columns([2, 3], gap="medium")
        with left:
            _heading(f"**Ours**, on {scope(bench, bench.names)}")
            our_bars(bench, methods, bench.names, 330)
            gap = bench.gap(bench.settings, methods["average"], bench.names)
            verdict = verdicts.compared(subject, AVERAGE, gap)
            st.markdown(_NOTHING_CHOSEN if choice == "average" else verdict)
        with right:
            rival = _pick_rival(bench, "**Published**, on other sets, beside")
            average, sif = ([published.similarity(n, own[m]) for n in names] for m in _ENDS)
            others = {} if rival in (own["average"], own["WR"]) else _published_by_set(rival)
            labels = [f"published {own[m]}" for m in _ENDS]
            figure = charts.by_set(names, average, sif, labels, others, MEASURES["pearson"])
            parts.chart(figure, "sets", "The published correlation on each set")
            lost = [name for name, a, b in zip(names, average, sif, strict=True) if b < a]
            st.markdown(f"In the paper, SIF {_loses_on(lost)}")
    _numbers(bench, {name: [name] for name in names}, bench.methods | methods, published.methods(5))


def _our_sets(bench: Bench, choice: str, subject: str) -> None:
    names, plain = bench.names, bench.methods["average"]
    rival = _pick_rival(bench, "Set by set, beside the published", disabled=not bench.comparable)
    with parts.progress("Scoring…") as report:
        each = reporting([plain, bench.settings], report)
        average, ours = ([bench.score(settings, [n]) for n in names] for settings in each)
    others = _published_by_set(rival) if bench.comparable else {}
    labels = ["our average", f"our {choice}"]
    figure = charts.by_set(names, average, ours, labels, others, MEASURES[bench.measure])
    parts.chart(figure, "sets", "The correlation on each set")
    lost = [name for name, a, b in zip(names, average, ours, strict=True) if b < a]
    clear = [name for name in lost if bench.gap(bench.settings, plain, [name]).clear]
    text = f"In our run, {subject} {_loses_on(lost)}"
    if lost:
        text += f" Clear losses, by their 95% intervals: {len(clear) or 'none'}."
    if any(map(math.isnan, average + ours)):
        text += " On some sets the correlation is undefined."
    st.markdown(_NOTHING_CHOSEN if choice == "average" else text)


def _loses_on(lost: list[str]) -> str:
    count = f"**loses to the plain average on {len(lost)} of {len(datasets.TWENTY)} sets**"
    return f"{count}{': ' * bool(lost)}{', '.join(lost)}."


def _published_by_set(method: str) -> dict[str, list[float]]:
    return {method: [published.similarity(name, method) for name in datasets.TWENTY]}


def _pick_rival(bench: Bench, text: str, disabled: bool = False) -> str:
    """The default is the paper's WR for these vectors."""
    methods = {m: m for m in (bench.counterparts["WR"], *published.methods(5))}
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(_NOT_PEARSON if disabled else text, width="content")
        options = {"label_visibility": "collapsed", "width": 170, "disabled": disabled}
        return parts.pick("Published method", params.RIVAL, methods, **options)


def ablation_controls(bench: Bench) -> Controls:
    """W and WR always have weights, and R and WR a removal."""
    weigher = bench.with_removal.variants()["WR"].weigher
    live = ["c0_from", "removal", *["components"] * (not bench.settings.remover.every_direction)]
    live += ["a"] * ("a" in weigher.uses)
    live += ["frequencies"] * (weigher.uses_p or bench.base.c0_from == "language")
    return Controls(live=tuple(live)).disable("This view scores with and without it.", "remove")


def ablation(bench: Bench) -> None:
    rows, own, methods = groups(datasets.TWENTY), bench.counterparts, bench.with_removal.variants()
    years = ["all twenty", *list(rows)[1:]]
    theirs = {m: [published.mean(n, own[m]) for n in rows.values()] for m in VARIANTS}
    theirs_name, key = own["WR"].removesuffix("+WR"), _VARIANT_KEY
    whose = f"published, {theirs_name}"
    if bench.suite == PAPER:
        with parts.progress("Scoring…") as report:
            each = reporting(list(methods.items()), report)
            ours = {m: [bench.score(settings, n) for n in rows.values()] for m, settings in each}
        marks = theirs if bench.comparable else {}
        figure = charts.variants_by_year(years, ours, marks, whose, MEASURES[bench.measure])
        parts.chart(figure, "variants", "The four variants by year")
        st.markdown(_what_each_adds(bench, methods))
        key += f" The bars are our run; the diamonds, the paper's with {theirs_name}." * bool(marks)
    else:
        left, right = st.columns([2, 3], gap="medium")
        with left:
            _heading(f"**Ours**, on {scope(bench, bench.names)}")
            our_bars(bench, methods, bench.names)
            st.markdown(_what_each_adds(bench, methods))
        with right:
            _heading("**Published**, on other sets")
            figure = charts.variants_by_year(years, {}, theirs, whose, MEASURES["pearson"])
            parts.chart(figure, "variants", "The published variants by year")
            w, r, wr = (signed(theirs[m][0] - theirs["average"][0], 1) for m in VARIANTS[1:])
            st.markdown(
                f"In the paper, over the twenty sets, the weights alone add **{w}** to the plain "
                f"average, removal alone **{r}**, and both together **{wr}**."
            )
    st.caption(key)
    _numbers(
        bench, rows | {name: [name] for name in datasets.TWENTY}, methods, published.methods(6)
    )


def _what_each_adds(bench: Bench, methods: Mapping[str, Settings]) -> str:
    gaps = [bench.gap(methods[m], methods["average"], bench.names) for m in VARIANTS[1:]]
    if gaps[0].too_few or math.isnan(sum(gap.points for gap in gaps)):
        text = verdicts.compared("the variants", AVERAGE, gaps[2])
    else:
        w, r, wr = map(verdicts.change, gaps)
        text = (
            f"In our run on {scope(bench, bench.names)}, the weights alone bring {w} on the plain "
            f"average, removal alone {r}, and both together {wr}."
        )
    used = methods["WR"]
    if (bench.settings.weighting, used.removal, used.n_components) != ("sif", "project", 1):
        stand_in = ", as the sidebar chooses none" * (bench.settings.weighting == "none")
        text += f" Here W is {used.weigher.label}'s weights{stand_in}; R is “{removal_name(used)}”."
    return text
