"""SIF beside three methods that followed it. The paper has no figures for them."""

import math

import numpy as np
import streamlit as st

from sif_paper import evaluation
from sif_ui.features.benchmarks import charts, verdicts
from sif_ui.features.benchmarks.bench import PAPER, Bench
from sif_ui.features.benchmarks.setup import MEASURES, numbers, our_bars, scope
from sif_ui.widgets import parts
from sif_ui.widgets.sidebar import Controls

_KEY = (
    "**uSIF** (Ethayarajh 2018) works out its own a, and removes five directions in part. **All "
    "but the top** (Mu and Viswanath 2018) subtracts the mean and three directions. **Whitening** "
    "(Su et al. 2021) evens out every direction's variance. The last two use SIF's weights here."
)


def controls(_: Bench) -> Controls:
    fixed = ("weighting", "remove", "removal", "components")
    return Controls(live=("a", "frequencies", "c0_from")).disable("Each method sets these.", *fixed)


def draw(bench: Bench) -> None:
    methods, names = evaluation.later_methods(bench.settings), bench.names
    left, right = st.columns([2, 3] if bench.suite == PAPER else [3, 2], gap="medium")
    with left:
        scores = our_bars(bench, {"average": bench.methods["average"]} | methods, names, 370)
        later = [name for name in methods if name != "SIF"]
        best = max(later, key=lambda name: np.nan_to_num(scores[name], nan=-math.inf))
        verdict = verdicts.compared(best, "SIF", bench.gap(methods[best], methods["SIF"], names))
        st.markdown(f"The highest of the later methods on {scope(bench, names)}: {best}. {verdict}")
    if bench.suite != PAPER:
        right.markdown(_KEY.replace(" **All", "\n\n**All").replace(" **Whit", "\n\n**Whit"))
        return
    by_set = {m: [bench.score(settings, [n]) for n in names] for m, settings in methods.items()}
    with right:
        ahead = {m: np.subtract(by_set[m], by_set["SIF"]) for m in later}
        figure = charts.gains(names, ahead, f"{MEASURES[bench.measure]}, less SIF's")
        parts.chart(figure, "gains", "Each later method's gain on SIF, set by set")
        st.markdown(who_wins(by_set))
    st.caption(f"Whiskers are 95% intervals. {_KEY}")
    means = {m: [scores[m], *each] for m, each in by_set.items()}
    numbers(["all", *names], means)


def who_wins(by_set: dict[str, list[float]]) -> str:
    table = np.array(list(by_set.values()))
    table = table[:, ~np.isnan(table).any(axis=0)]
    if not table.size:
        return verdicts.UNDEFINED
    wins = np.bincount(table.argmax(axis=0), minlength=len(by_set))
    tally = sorted(zip(wins, by_set, strict=True), key=lambda each: -each[0])
    if tally[0][0] == table.shape[1]:
        return f"**{tally[0][1]} is highest on every one** of the {table.shape[1]} sets."
    counts = ", ".join(f"{name} on {n}" for n, name in tally if n)
    return f"**None wins everywhere.** Of {table.shape[1]} sets, the highest is {counts}."
