"""Methods side by side: the paper's Tables 1, 5 and 6, and the methods that followed it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from sif_core.analysis.describe import method_name
from sif_core.method.settings import Settings
from sif_core.wording import signed
from sif_paper import datasets, evaluation, published
from sif_paper.scores import Scores, stored
from sif_ui.features.benchmarks import charts, findings, params
from sif_ui.features.benchmarks.bench import GROUPS, STORED, Bench
from sif_ui.features.benchmarks.frame import MEASURES, pick_group
from sif_ui.widgets import parts
from sif_ui.widgets.charts.benchmarks import score_bars
from sif_ui.widgets.sidebar import Controls
from sif_ui.widgets.tables import Numbers, table

AVERAGE = "the plain average"
_ROWS = GROUPS | {name: [name] for name in datasets.TWENTY}
_KEY = "W is the weights, R is the removal, and WR is both: SIF. Whiskers are 95% intervals."
_LATER_KEY = """
- **uSIF** (Ethayarajh 2018), as published. It computes its own a, rescales each sentence's
  dimensions, and partly removes five directions.
- **uSIF's weights** is the same without the rescaling. It is the form that the sidebar offers.
- **All but the top** (Mu and Viswanath 2018) removes the mean and three directions from the word
  vectors. We remove them from the sentences. Theirs scores {abtt:.1f} and ours {our_abtt:.1f}.
- **Whitening** (Su et al. 2021) gives every direction the same variance. We add a ridge, so that
  weak directions do not take over. Theirs scores {whitening:.1f} and ours {our_whitening:.1f}.

Those four figures are stored results on the twenty sets, with GloVe and SIF's weights.
"""


def results_controls(bench: Bench) -> Controls:
    """W and WR always have weights, and R and WR always have a removal."""
    weighting = bench.with_removal.variants()["WR"].weigher
    live = {
        "c0_from": True,
        "removal": True,
        "components": not bench.settings.remover.every_direction,
        "a": "a" in weighting.uses,
        "frequencies": weighting.uses_p or bench.base.c0_from == "language",
    }
    controls = Controls(live=tuple(name for name, applies in live.items() if applies))
    return controls.disable("This view scores with and without removal.", "remove")


def results(bench: Bench) -> None:
    methods = evaluation.five_methods(bench.with_removal)
    scores, wr = bench.compare(methods), methods["WR"]
    is_sif = replace(wr, a=Settings.a, c0_from=Settings.c0_from) == Settings()
    subject = "SIF (WR)" if is_sif else "WR"
    comparable = bench.has_twenty and bench.measure == "pearson"
    vectors = "glove" if bench.suite == STORED else bench.base.inputs.source.code
    theirs = published.counterparts(vectors) if comparable else {}
    left, right = st.columns([2, 3] if bench.has_twenty else [3, 2], gap="medium")
    with left:
        with st.container(horizontal=True, vertical_alignment="center"):
            names, sets = pick_group(bench, params.GROUP, "**Mean over**")
        ours = {name: each.on(names) for name, each in scores.items()}
        marks = {name: published.mean(names, method) for name, method in theirs.items()}
        _bars(bench, ours, marks if is_sif else {}, theirs.get("WR", "").removesuffix("+WR"))
    with left if bench.has_twenty else right:
        gap = ours["WR"].gap_over(ours["average"])
        said = [findings.compare(subject, AVERAGE, gap, sets)]
        if not findings.unreliable(gap):
            w, r = (ours[name].mean - ours["average"].mean for name in ("W", "R"))
            said.append(findings.STEPS.fill(w=w, r=r))
        if not is_sif:
            said.append(findings.NOT_THE_PAPERS.fill(method=method_name(wr)))
        st.markdown(" ".join(map(str, said)))
        st.caption(_KEY)
    if not bench.has_twenty:
        return
    with right:
        _sets(bench, {m: scores[m] for m in ("average", "WR")}, (AVERAGE, subject), theirs)
    if comparable:
        _published_ranking(theirs, names, sets)
    _numbers(bench, dict(reversed(scores.items())), theirs)
    if bench.protocol == "paper":
        idf = {"theirs": "TF-IDF by occurrences", "ours": "TF-IDF"}
        st.caption(str(findings.IDF.fill(**{k: stored("paper", m).mean for k, m in idf.items()})))


def _bars(
    bench: Bench, scores: Mapping[str, Scores], marks: Mapping[str, float], vectors: str = ""
) -> None:
    figure = charts.means(scores, marks, f"published, {vectors}", MEASURES[bench.measure])
    parts.chart(figure, "ours", "Each method's correlation, with its 95% interval")


def _sets(
    bench: Bench, scores: Mapping[str, Scores], names: Sequence[str], theirs: Mapping[str, str]
) -> None:
    """A baseline and another method, set by set. `names` are theirs in a sentence."""
    rivals = {}
    if theirs:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("**Set by set**, beside the published", width="content")
            menu = {method: method for method in (theirs["WR"], *published.methods(5))}
            look = {"label_visibility": "collapsed", "width": 190}
            rival = parts.pick("Published method", params.RIVAL, menu, **look)
        rivals[f"published {rival}"] = [published.similarity(n, rival) for n in bench.names]
    figure = charts.by_set(scores, rivals, MEASURES[bench.measure])
    parts.chart(figure, "sets", "The correlation on each set")
    baseline, method = scores.values()
    st.markdown(" ".join(map(str, findings.by_set(names[1], names[0], method, baseline))))


def _published_ranking(theirs: Mapping[str, str], names: Sequence[str], sets: str) -> None:
    st.subheader("How did SIF rank in the paper?", anchor=False)
    means = {method: published.mean(names, method) for method in published.methods(5)}
    means = dict(sorted(means.items(), key=lambda item: -item[1]))
    colours = {method: charts.COLOURS[ours] for ours, method in theirs.items()}
    left, right = st.columns([3, 2], gap="medium")
    with left:
        figure = score_bars(means, colours, MEASURES["pearson"], hollow=list(means), height=350)
        parts.chart(figure, "published", "The published correlations")
    rank = list(means).index(theirs["WR"]) + 1
    finding = findings.RANK.fill(sets=sets, method=theirs["WR"], rank=rank, total=len(means))
    right.markdown(f"{finding.headline}\n\n{finding.detail}")


def _numbers(bench: Bench, scores: Mapping[str, Scores], theirs: Mapping[str, str]) -> None:
    """Each of our methods beside its published figure, and then the other published methods."""

    def published_column(method: str) -> dict[str, list[float]]:
        return {f"published: {method}": [published.mean(n, method) for n in _ROWS.values()]}

    columns: dict[str, list[float]] = {}
    for name, each in scores.items():
        columns[f"ours: {name}"] = [each.on(names).mean for names in _ROWS.values()]
        if name in theirs:
            columns |= published_column(theirs[name])
    for method in (*published.methods(5), *published.methods(6)) if theirs else ():
        columns |= published_column(method)
    write = partial(signed, digits=1)
    with st.expander(f"The numbers ({MEASURES[bench.measure]})"):
        table({"Sets": list(_ROWS), **{name: Numbers(x, write) for name, x in columns.items()}})


def later_controls(_: Bench) -> Controls:
    controls = Controls(live=("a", "frequencies", "c0_from"))
    return controls.disable(
        "Each method has its own weights and removal.",
        "weighting",
        "remove",
        "removal",
        "components",
    )


def later(bench: Bench) -> None:
    methods = evaluation.later_methods(bench.settings)
    scores = bench.compare({"average": methods["SIF"].variants()["average"]} | methods)
    best = max(list(methods)[1:], key=lambda name: np.nan_to_num(scores[name].mean, nan=-np.inf))
    left, right = st.columns(2, gap="medium")
    with left:
        _bars(bench, scores, {})
        gap = scores[best].gap_over(scores["SIF"])
        st.markdown(str(findings.compare(best, "SIF", gap, bench.describe())))
    key = _LATER_KEY.format(
        abtt=stored("app", "all but the top").mean,
        our_abtt=stored("app", "all but the top, on sentences").mean,
        whitening=stored("app", "whitening").mean,
        our_whitening=stored("app", "whitening with a ridge").mean,
    )
    if not bench.has_twenty:
        right.markdown(key)
        return
    with right:
        _sets(bench, {"SIF": scores["SIF"], best: scores[best]}, ("SIF", best), {})
    st.markdown(key)
    _numbers(bench, scores, {})
