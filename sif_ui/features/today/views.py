"""SIF beside four transformers: five views of figures that were made beforehand."""

import streamlit as st

from sif_core.analysis.describe import removal_name
from sif_core.pipeline import Result
from sif_paper.today import WORDS, WORTHWHILE
from sif_ui.features.today import charts, figures, findings, params
from sif_ui.features.today.findings import STEPS
from sif_ui.features.today.rerun import current_study
from sif_ui.state.settings import switched_on
from sif_ui.widgets import parts

_ICONS = (
    ":green[:material/trending_up:]",
    ":blue[:material/straighten:]",
    ":red[:material/trending_down:]",
)


def sentences(_: Result) -> None:
    study = current_study()
    with st.container(horizontal=True, vertical_alignment="center", key="asking"):
        st.subheader("Does a transformer read what SIF misses?", anchor=False)
        names = {code: each.label for code, each in reversed(study.models.items()) if code != WORDS}
        code = parts.views(params.MODEL, names, "Transformer")
    sif = figures.contrasted(study, WORDS, "WR", "SIF")
    model = figures.contrasted(study, code, "average", names[code])
    table = charts.contrast_table(study.contrasts, sif, model)
    named = 'role="figure" aria-label="Cosines of hard pairs" data-chart="contrasts"'
    st.html(f"<div {named}>{table}</div>")
    st.markdown(findings.contrasts(study.contrasts, sif, model))
    st.caption(
        f"These {len(study.contrasts)} pairs were written to be hard: they are no benchmark."
    )


def common_components(result: Result) -> None:
    study, settings = current_study(), switched_on(result).settings
    rows = list(figures.removed(study, settings).values())
    st.subheader("Do transformers have a c₀ too?", anchor=False)
    done = removal_name(settings)
    figure = charts.ridges(rows, done if done.startswith("c₀") else done.capitalize())
    parts.chart(figure, "ridges", "Each model's cosines of unrelated sentences, before and after")
    st.markdown(findings.common_components(rows))
    st.caption(
        f"All pairs on different topics among {len(figures.with_topics(study))} example captions "
        "and reviews. Under each name is c₀'s share of their energy; the other numbers are mean "
        "cosines. Each histogram has its own height. Try other removals under **More settings**."
    )


def steps(_: Result) -> None:
    study = current_study()
    with st.container(horizontal=True, vertical_alignment="center", key="asking"):
        st.subheader("Do SIF's two steps help?", anchor=False)
        step = parts.views(params.STEP, STEPS, "What is done", wrap=True)
    figure = charts.arrows(study, step, STEPS[step])
    parts.chart(figure, "steps", "Each model's benchmark score, as it comes and after the step")
    st.markdown(findings.steps(study, step))
    st.caption(
        f"{_scores()} A transformer's token states are weighted by a / (a + p), with a = 1e-3 and "
        "p counted over the set's own tokens. The 8 directions go after the mean, as in "
        "“all but the top”."
    )


def cost(_: Result) -> None:
    study = current_study()
    st.subheader("What does each point of accuracy cost?", anchor=False)
    figure = charts.accuracy_against_cost(study)
    parts.chart(figure, "cost", "Benchmark score against CPU time, for each method")
    st.markdown(findings.cost(study))
    st.caption(
        f"Scores are on STS Benchmark's {study.n_pairs:,} test pairs. Times run from text to "
        f"embedding, without loading, and were all taken on one {study.machine} processor."
    )


def advice(_: Result) -> None:
    study = current_study()
    st.subheader("Should you remove c₀?", anchor=False)
    with st.container(horizontal=True, key="advice"):
        for icon, each in zip(_ICONS, findings.advice(study), strict=True):
            with st.container(border=True, height="stretch"):
                st.markdown(f"### {icon} {each.title}", anchors=False)
                st.markdown(each.rule)
                st.markdown(each.table)
    st.subheader("And SIF itself?", anchor=False)
    st.markdown(findings.verdict(study))
    st.caption(
        f"{_scores()} Those are in bold. It is one English benchmark: to see what removal does to "
        "your own embeddings, upload them under **Your data**."
    )


def _scores() -> str:
    return (
        f"Changes are in Spearman's ρ × 100, on STS Benchmark's {current_study().n_pairs:,} test "
        f"pairs. A clear one is {WORTHWHILE:g} point or more, with 0 outside its 95% interval."
    )
