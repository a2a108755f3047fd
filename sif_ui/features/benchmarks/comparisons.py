"""Methods side by side: the paper's Tables 1, 5 and 6, and the methods that followed it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from sif_core.analysis import tables
from sif_core.analysis.describe import method_name
from sif_core.base.wording import signed
from sif_core.method.settings import Settings
from sif_core.report.charts.chart import Chart
from sif_core.store import catalogue
from sif_paper import datasets, evaluation, published
from sif_paper.scores import Scores, stored
from sif_ui.charts import scores as score_charts
from sif_ui.features.benchmarks import charts, findings, params
from sif_ui.features.benchmarks.bench import GROUPS, STORED, Bench
from sif_ui.features.benchmarks.frame import MEASURES, PROTOCOLS, invite_to_glove, pick_group
from sif_ui.text import literal
from sif_ui.widgets import parts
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
  vectors. We remove them from the sentences.
- **Whitening** (Su et al. 2021) gives every direction the same variance. We add a ridge, so that
  weak directions do not take over.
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
    their_vectors = theirs.get("WR", "").removesuffix("+WR")
    if theirs and vectors not in ("glove", catalogue.GLOVE, catalogue.PSL):
        other = findings.OTHER_VECTORS.fill(ours=literal(bench.vectors_name), theirs=their_vectors)
        st.markdown(str(other))
    invite_to_glove(bench)
    left, right = st.columns([2, 3] if bench.has_twenty else [3, 2], gap="medium")
    with left:
        with st.container(horizontal=True, vertical_alignment="center"):
            names, sets = pick_group(bench, params.GROUP, "**Mean over**")
        ours = {name: each.on(names) for name, each in scores.items()}
        marks = {name: published.mean(names, method) for name, method in theirs.items()}
        _means(bench, ours, sets, marks if is_sif else {}, their_vectors)
    with left if bench.has_twenty else right:
        gap = ours["WR"].gap_over(ours["average"])
        said = [findings.compare(subject, AVERAGE, gap, literal(sets))]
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


def _means(
    bench: Bench, ours: Mapping[str, Scores], sets: str, theirs: Mapping[str, float], vectors: str
) -> None:
    """`vectors` are those of the published figures."""
    found = {name: (each.mean, each.interval) for name, each in ours.items()}
    names: dict[str, Any] = {
        "ours": f"ours, {bench.vectors_name}",
        "published": f"published, {vectors}",
    }
    draw = partial(score_charts.figure, measure=MEASURES[bench.measure], **names)
    title = f"On {sets}: each method's correlation, with its 95% interval"
    parts.chart(Chart("ours", title, score_charts.table("method", found, theirs), draw))


def _sets(
    bench: Bench, scores: Mapping[str, Scores], names: Sequence[str], theirs: Mapping[str, str]
) -> None:
    """A baseline and another method, set by set. `names` are theirs in a sentence."""
    columns: dict[str, Any] = {f"ours: {name}": each.r for name, each in scores.items()}
    if theirs:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("**Set by set**, beside the published", width="content")
            menu = {method: method for method in (theirs["WR"], *published.methods(5))}
            look = {"label_visibility": "collapsed", "width": 190}
            rival = parts.pick("Published method", params.RIVAL, menu, **look)
        columns[f"published: {rival}"] = [published.similarity(n, rival) for n in bench.names]
    found = tables.table("set", bench.names, columns).round(1)
    draw = partial(charts.by_set, measure=MEASURES[bench.measure])
    parts.chart(
        Chart("sets", f"On each of the twenty sets, with {bench.vectors_name}", found, draw)
    )
    baseline, method = scores.values()
    st.markdown(" ".join(map(str, findings.by_set(names[1], names[0], method, baseline))))


def _published_ranking(theirs: Mapping[str, str], names: Sequence[str], sets: str) -> None:
    st.subheader("How did SIF rank in the paper?", anchor=False)
    means = {method: published.mean(names, method) for method in published.methods(5)}
    means = dict(sorted(means.items(), key=lambda item: -item[1]))
    left, right = st.columns([3, 2], gap="medium")
    with left:
        draw = partial(score_charts.figure, measure=MEASURES["pearson"])
        found = score_charts.table("method", {}, means)
        parts.chart(Chart("published", f"On {sets}: the published correlations", found, draw))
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
    invite_to_glove(bench)
    left, right = st.columns(2, gap="medium")
    with left:
        _means(bench, scores, bench.describe(), {}, "")
        gap = scores[best].gap_over(scores["SIF"])
        st.markdown(str(findings.compare(best, "SIF", gap, literal(bench.describe()))))
    if bench.has_twenty:
        with right:
            _sets(bench, {"SIF": scores["SIF"], best: scores[best]}, ("SIF", best), {})
    with st.container() if bench.has_twenty else right:
        st.markdown(_LATER_KEY)
        st.caption(_departures(bench))
    if bench.has_twenty:
        _numbers(bench, scores, {})


def _departures(bench: Bench) -> str:
    """What our changes to two later methods do. Only one protocol's scores are stored."""
    found = findings.DEPARTURES.fill(
        protocol=PROTOCOLS["app"],
        abtt=stored("app", "all but the top").mean,
        our_abtt=stored("app", "all but the top, on sentences").mean,
        whitening=stored("app", "whitening").mean,
        our_whitening=stored("app", "whitening with a ridge").mean,
    )
    charted = f"{literal(bench.vectors_name)} and {PROTOCOLS[bench.protocol]}"
    return str(found) if bench.suite == STORED else f"{found} The charts above use {charted}."
