"""SIF beside four transformers: four views of a stored study."""

import streamlit as st

from sif_core.analysis.describe import removal_name
from sif_core.pipeline import Result
from sif_paper import today
from sif_paper.today import WORDS, WORTHWHILE
from sif_ui.features.today import charts, figures, findings, params
from sif_ui.state.settings import switched_on
from sif_ui.widgets import notices, parts

STEPS = {
    "WR": "Both of SIF's steps",
    "W": "Weights alone",
    "R": "Removing c₀ alone",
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
    table = charts.contrast_table(study.contrasts, sif, model)
    named = 'role="figure" aria-label="Cosines of hard pairs" data-chart="contrasts"'
    st.html(f"<div {named}>{table}</div>")
    st.markdown(findings.contrasts(sif, model).text)
    st.caption("These pairs were written to be hard. They are not a benchmark.")


def common_components(result: Result) -> None:
    study, settings = today.load(), switched_on(result).settings
    rows = figures.removed(study, settings)
    st.subheader("Do transformers have a c₀ too?", anchor=False)
    done = removal_name(settings)
    figure = charts.ridges([*rows.values()], done if done.startswith("c₀") else done.capitalize())
    parts.chart(figure, "ridges", "Each model's cosines of unrelated sentences, before and after")
    st.markdown(findings.common_components(rows).text)
    st.caption(
        f"All pairs on different topics among {len(figures.with_topics(study))} example captions "
        "and reviews. Under each name is c₀'s share of their energy; the other numbers are mean "
        "cosines. Each histogram has its own height. Try other removals in the sidebar."
    )


def steps(_: Result) -> None:
    study = today.load()
    with st.container(horizontal=True, key="advice"):
        for each in findings.advice(study):
            with st.container(border=True, height="stretch"):
                st.markdown(f"{_ICONS[each.tone]} **{each.headline}**\n\n{each.detail}")
    step = parts.views(params.STEP, STEPS, "What is done", wrap=True)
    similarity, search = st.columns(2)
    with similarity:
        scores = {code: each.scores for code, each in study.models.items()}
        title = "<b>Similarity</b>: Spearman's ρ × 100"
        figure = charts.arrows(study, scores, step, STEPS[step], title)
        parts.chart(figure, "steps", "Each model's similarity score, before and after the step")
    with search:
        found = {code: each.search for code, each in study.models.items()}
        figure = charts.arrows(study, found, step, STEPS[step], "<b>Search</b>: nDCG@10 × 100")
        parts.chart(figure, "search", "Each model's search score, before and after the step")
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
    figure = charts.accuracy_against_cost(study)
    parts.chart(figure, "cost", "Benchmark score against CPU time, for each method")
    st.markdown(findings.cost(study).text)
    st.caption(
        f"Scores are on STS Benchmark's {study.n_pairs:,} test pairs. Times run from text to "
        f"embedding, without loading, and were all taken on one {study.machine} processor."
    )
