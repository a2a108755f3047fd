"""The paper's Tables 1, 5 and 6, each as a chart and then as numbers."""

import numpy as np
import streamlit as st

from sif_core.paper import datasets, published
from sif_core.progress import reporting
from sif_ui.features.benchmarks import params
from sif_ui.features.benchmarks.bench import Bench, groups
from sif_ui.features.benchmarks.setup import MEASURES, pick_group
from sif_ui.text import signed
from sif_ui.widgets import parts
from sif_ui.widgets.charts import benchmarks as charts
from sif_ui.widgets.charts import style

VARIANTS = ("average", "W", "R", "WR")
_PUBLISHED_COLOURS = {
    theirs: style.METHODS[ours] for ours, theirs in published.GLOVE_METHODS.items()
} | {"PSL+WR": style.AFTER}
_METHOD_KEY = (
    "W is the weights, R the removal, WR both: SIF. PP, DAN, RNN and LSTM were trained on "
    "paraphrases, as were the PSL word vectors. ST is skip-thought."
)


def _score_all(bench: Bench) -> None:
    with parts.progress("Scoring the five methods…") as report:
        for settings in reporting(list(bench.methods.values()), report):
            bench.results(settings)


def _live(bench: Bench) -> bool:
    """Whether our figures can be set beside the paper's, which are Pearson's on its own sets."""
    return bench.suite == "paper"


def _numbers(
    rows: dict[str, list[str]], bench: Bench, ours: tuple[str, ...], theirs: list[str]
) -> None:
    columns: dict[str, list[float]] = {}
    for method in ours if _live(bench) else ():
        columns[f"ours: {method}"] = [bench.score(bench.methods[method], n) for n in rows.values()]
    for method in theirs:
        columns[f"published: {method}"] = [published.mean(n, method) for n in rows.values()]
    st.subheader("The numbers", anchor=False)
    parts.table({"Sets": list(rows), **columns}, dict.fromkeys(columns, "%.1f"), height="content")


def _other_measure(bench: Bench) -> str:
    return " The published figures are Pearson's." * (bench.measure != "pearson")


def means(bench: Bench) -> None:
    _score_all(bench)
    left, right = st.columns(2, gap="medium")
    with right, st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("**Published**, mean over", width="content")
        group = pick_group(params.GROUP, "Sets")
    methods = [*published.methods(5), "GloVe+W", "GloVe+R"]
    theirs = {method: published.mean(group, method) for method in methods}
    theirs = dict(sorted(theirs.items(), key=lambda item: -item[1]))
    names = group if _live(bench) else bench.names
    ours = {name: bench.score(settings, names) for name, settings in bench.methods.items()}
    with left:
        data = {
            "paper": "the same sets",
            "stsb": "STS Benchmark",
            "illustrative": "illustrative pairs",
        }
        with st.container(height=40, border=False, vertical_alignment="center"):
            st.markdown(f"**Ours, computed now**, on {data.get(bench.suite, 'your pairs')}")
        with parts.progress("Drawing bootstrap samples…") as report:
            each = reporting(list(bench.methods.items()), report)
            intervals = {name: bench.interval(settings, names) for name, settings in each}
        figure = charts.score_bars(
            ours, style.METHODS, MEASURES[bench.measure], intervals=intervals, height=350
        )
        parts.chart(figure, "ours", "Our five methods' correlations")
        low, high = (signed(end, 1) for end in intervals["WR"])
        st.markdown(
            f"WR scores **{signed(ours['WR'], 1)}** (95% interval {low} to {high}); the plain "
            f"average, **{signed(ours['average'], 1)}**."
            + (" Here SIF loses." if ours["WR"] < ours["average"] else "")
        )
    with right:
        figure = charts.score_bars(
            theirs, _PUBLISHED_COLOURS, MEASURES["pearson"], hollow=list(theirs), height=350
        )
        parts.chart(figure, "published", "The published correlations")
        better = [method for method in theirs if theirs[method] > theirs["GloVe+WR"]]
        st.markdown(
            f"GloVe+WR was published behind {', '.join(better) or 'no other method'}."
            + ("" if _live(bench) else " Those are other sets, so the two sides do not compare.")
        )
    st.caption(_METHOD_KEY)
    _numbers(groups(datasets.TWENTY), bench, tuple(bench.methods), published.methods(5))


def sets(bench: Bench) -> None:
    names = list(datasets.TWENTY)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Set by set, beside the published", width="content")
        methods = {method: method for method in published.methods(5)}
        rival = parts.pick(
            "Published method", params.RIVAL, methods, label_visibility="collapsed", width=170
        )
    if _live(bench):
        _score_all(bench)
        average, sif = (
            [bench.score(bench.methods[m], [n]) for n in names] for m in ("average", "WR")
        )
    else:
        average, sif = (
            [published.similarity(n, m) for n in names] for m in ("avg-GloVe", "GloVe+WR")
        )
    rivals = {rival: [published.similarity(name, rival) for name in names]}
    shown = rivals if _live(bench) or rival != "GloVe+WR" else {}
    whose, title = (
        ("our", MEASURES[bench.measure])
        if _live(bench)
        else ("published GloVe", MEASURES["pearson"])
    )
    parts.chart(
        charts.by_set(names, average, sif, shown, whose, title),
        "sets",
        "The correlation on each set",
    )
    lost = [name for name, a, b in zip(names, average, sif, strict=True) if b < a]
    st.markdown(
        f"In {'our run' if _live(bench) else 'the paper'}, SIF **loses to the plain average on "
        f"{len(lost)} of {len(names)} "
        f"sets**{': ' * bool(lost)}{', '.join(lost)}.{_other_measure(bench)}"
    )
    _numbers({name: [name] for name in names}, bench, tuple(bench.methods), published.methods(5))


def ablation(bench: Bench) -> None:
    rows = groups(datasets.TWENTY)
    theirs = {
        m: [published.mean(n, published.GLOVE_METHODS[m]) for n in rows.values()] for m in VARIANTS
    }
    ours = {}
    if _live(bench):
        _score_all(bench)
        ours = {m: [bench.score(bench.methods[m], n) for n in rows.values()] for m in VARIANTS}
    title = MEASURES[bench.measure if ours else "pearson"]
    figure = charts.variants_by_year(["all twenty", *list(rows)[1:]], ours, theirs, title)
    parts.chart(figure, "variants", "The four variants by year")
    average, *others = np.array(list((ours or theirs).values()))[:, 0]
    w, r, wr = (signed(score - average, 1) for score in others)
    st.markdown(
        f"In {'our run' if ours else 'the paper'}, over the twenty sets, the weights alone add "
        f"**{w}** to the plain average, removal alone **{r}**, and both together "
        f"**{wr}**.{_other_measure(bench)}"
    )
    _numbers(
        rows | {name: [name] for name in datasets.TWENTY}, bench, VARIANTS, published.methods(6)
    )
