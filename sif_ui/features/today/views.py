"""SIF beside four transformers: four views of a stored study."""

from dataclasses import replace
from functools import partial

import streamlit as st

from sif_core.analysis import identity
from sif_core.analysis.describe import joined, removal_name
from sif_core.base.wording import percent
from sif_core.neural.models import MODELS
from sif_core.pipeline.result import Result
from sif_core.report.charts.chart import Chart
from sif_core.report.lens_charts import lens_rows
from sif_core.store.examples import example
from sif_paper import today, today_c0
from sif_paper.today import WORDS, WORTHWHILE
from sif_ui.features.today import charts, figures, findings, params
from sif_ui.state.settings import switched_on
from sif_ui.text import literal
from sif_ui.widgets import notices, parts
from sif_ui.widgets.tables import Column, Numbers, table

STEPS = {
    "R": "Removing c₀ alone",
    "W": "Weights alone",
    "WR": "Both of SIF's steps",
    "abtt": "Removing 8 directions",
}
_ICONS = {
    "good": ":green[:material/trending_up:]",
    "neutral": ":blue[:material/straighten:]",
    "bad": ":red[:material/block:]",
}


def caption(_: Result) -> None:
    made = "embeddings and scores made beforehand by tools/today.py"
    notices.caption(None, ["SIF on GloVe, beside four transformers", made])


def sentences(_: Result) -> None:
    study = today.load()
    with st.container(horizontal=True, vertical_alignment="center", key="asking"):
        st.subheader("Does a transformer read what SIF misses?", anchor=False)
        names = {code: each.label for code, each in reversed(study.models.items()) if code != WORDS}
        code = parts.views(params.MODEL, names, "Transformer")
    sif = figures.contrasted(study, WORDS, "WR", "SIF")
    model = figures.contrasted(study, code, "average", names[code])
    with st.container(key="contrasts", gap="xsmall"):
        for same_meaning in (True, False):
            chart = charts.contrasts(study.contrasts, same_meaning, sif, model)
            st.markdown(f"**{chart.title}**")
            parts.chart(chart)
    st.markdown(findings.contrasts(sif, model).text)
    st.caption(
        "The line on a bar is that method's mean cosine between sentences on different topics. "
        "These pairs were written to be hard. They are not a benchmark."
    )


def c0_caption(_: Result) -> None:
    made = "results made beforehand by tools/today_c0.py and tools/today.py"
    notices.caption(None, ["Four transformers' own embeddings", made])


def common_components(result: Result) -> None:
    stored, reviews = today_c0.load(), example(today_c0.SENTENCES)
    names = {code: MODELS[code].label for code in reversed(stored)}
    columns: dict[str, Column] = {
        "Model": list(names.values()),
        f"What its c₀ is, in the {len(reviews)} example reviews": [
            str(identity.headline(stored[code])) for code in names
        ],
        "Share of the energy": Numbers([stored[code].share for code in names], percent),
    }
    with st.container(key="models"):
        table(columns)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Look into", width="content")
        code = parts.views(params.MODEL, names, "Transformer")
        st.markdown(literal(str(identity.summary_of(stored[code])[-1])))
    for row in lens_rows(stored[code]):
        parts.panels([replace(each, title=f"{names[code]}: {each.title}") for each in row])
    if missing := identity.about_missing(stored[code]):
        st.caption(literal(joined(missing)))
    _removal(result)


def _removal(result: Result) -> None:
    study, settings = today.load(), switched_on(result).settings
    rows = figures.removed(study, settings)
    st.header("What does removal do to unrelated sentences?", anchor=False)
    done = removal_name(settings)
    parts.chart(
        charts.ridges([*rows.values()], done if done.startswith("c₀") else done.capitalize())
    )
    st.markdown(findings.common_components(rows).text)
    st.caption(
        f"All pairs on different topics among {len(figures.with_topics(study))} example captions "
        "and reviews. Under each name is c₀'s share of their energy; the other numbers are mean "
        "cosines. Each histogram has its own height. Try other removals in the sidebar."
    )


def steps(_: Result) -> None:
    study = today.load()
    step = parts.views(params.STEP, STEPS, "What is done", wrap=True)
    with st.container(horizontal=True, key="advice"):
        for each in findings.advice(study, step, STEPS[step]):
            with st.container(border=True, height="stretch"):
                st.markdown(f"{_ICONS[each.tone]} **{each.headline}**\n\n{each.detail}")
    tasks: tuple[tuple[str, str, str, charts.TaskScores], ...] = (
        (
            "steps",
            "Similarity",
            "Spearman's ρ × 100",
            {c: m.scores for c, m in study.models.items()},
        ),
        ("search", "Search", "nDCG@10 × 100", {c: m.search for c, m in study.models.items()}),
    )
    for column, (name, task, measure, scores) in zip(st.columns(2), tasks, strict=True):
        scored = charts.steps_table(study, scores, step, STEPS[step])
        draw = partial(charts.arrows, step=step, measure=f"<b>{task}</b>: {measure}")
        with column:
            parts.chart(
                Chart(name, f"{task}, {STEPS[step].lower()}: each model's score", scored, draw)
            )
    st.caption(
        f"A change is in bold if it is at least {WORTHWHILE:g} point, with 0 outside its 95% "
        f"interval. Similarity is on STS Benchmark's {study.n_pairs:,} test pairs. Search is on a "
        "sample of CLINC150, with c₀ fitted on the documents, and E5's prefix “query: ”. nDCG@10 "
        "says how high the right documents come in the first ten results. A threshold is the "
        "cosine that keeps 90% of the good queries, and is chosen on those same queries. These are "
        "two English tasks, so try your own embeddings under **Your data**."
    )


def cost(_: Result) -> None:
    study = today.load()
    st.subheader("What does each point of accuracy cost?", anchor=False)
    parts.chart(charts.accuracy_against_cost(study))
    st.markdown(findings.cost(study).text)
    st.caption(
        f"Scores are on STS Benchmark's {study.n_pairs:,} test pairs. Times run from text to "
        f"embedding, without loading, and were all taken on one {study.machine} processor."
    )
