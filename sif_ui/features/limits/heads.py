"""Train any encoder on any task, with the current vectors, as a background job."""

from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from sif_core.analysis.describe import frequencies_name
from sif_core.base.wording import scientific
from sif_core.neural import extra
from sif_core.pipeline.result import Result
from sif_core.report.charts.chart import Chart
from sif_paper import datasets, published, runs
from sif_paper.tasks import TASKS
from sif_paper.training import ENCODERS, RESTORED, Trained
from sif_ui import runtime
from sif_ui.charts import scores as score_charts
from sif_ui.features.limits import findings, params, studies
from sif_ui.features.limits.charts import learning_curve
from sif_ui.features.limits.experiments import Experiment
from sif_ui.state import settings as s
from sif_ui.state.visitor import visitor
from sif_ui.text import literal
from sif_ui.widgets import downloads, jobs, notices, parts, sidebar
from sif_ui.widgets.sidebar import Controls

_ENCODERS = ENCODERS | {RESTORED.code: RESTORED}
_PUBLISHED_NAMES = {  # the paper's abbreviations
    "Ours": "SIF",
    "PP": "paraphrase average",
    "LSTM(no)": "LSTM, no output gate",
    "LSTM(o.g.)": "LSTM",
}


def _chosen(result: Result) -> Experiment:
    encoder = _ENCODERS[params.ENCODER.get()]
    return Experiment(result, params.TASK.get(), encoder, params.SHUFFLED.get())


def controls() -> Controls:
    unused = ["sentences", "a", "weighting", *sidebar.REMOVAL]
    if _ENCODERS[params.ENCODER.get()].is_rival:
        unused.append("frequencies")
    return Controls(live=("frequencies",)).disable("Training has its own data and recipe.", *unused)


def _inputs(experiment: Experiment) -> list[str]:
    result = experiment.result
    vectors = f"{result.inputs.source.label} {result.source.noun} (frozen)"
    if experiment.encoder.is_rival:
        return [vectors]
    return [vectors, f"p(w): {frequencies_name(result)}", f"a = {scientific(experiment.recipe.a)}"]


def caption(result: Result) -> None:
    notices.caption(result, [*_inputs(_chosen(result)), "no removal"])


def train_one(result: Result) -> None:
    experiment = _chosen(result)
    _form(experiment)
    about, trained = TASKS.get(experiment.task), experiment.trained
    measure = studies.MEASURES[about.measure if about else "pearson"]
    left, right = st.columns([2, 3], gap="large")
    with left:
        st.subheader("On the development set", anchor=False)
        st.fragment(_curve, run_every=1 if experiment.running else None)(experiment, measure)
        if trained:
            st.markdown(f"Epoch {trained.run.epoch} is kept and tested, because it is best here.")
        else:
            inputs = literal(", ".join(_inputs(experiment)))
            st.markdown(f"**Train** fits a small network in the background. It uses {inputs}.")
    with right:
        st.subheader("On the test set", anchor=False)
        _test_scores(experiment, measure)
    if trained and experiment.task == "sentiment":
        _score_a_sentence(trained)
    if trained and trained.run.moved:
        studies.moved_words(trained.run.moved)


def _form(experiment: Experiment) -> None:
    own = "Your pairs" if visitor().pairs else "Illustrative pairs (model-labelled)"
    titles = {code: task.title for code, task in TASKS.items()} | {"pairs": own}
    needs = [TASKS[experiment.task].dataset] if experiment.task in TASKS else []
    needs_torch, why = experiment.encoder.is_rival and not extra.installed(), None
    if needs_torch:
        why = f"Training the {experiment.encoder.label} needs PyTorch: run `{extra.COMMAND}`."
    elif not datasets.is_present(*needs):
        why = "Download this task's data first."
    elif experiment.running or experiment.trained:
        why = "This run has started." if experiment.running else "This run is done."
    with st.container(horizontal=True, vertical_alignment="center"):
        parts.pick("Task", params.TASK, titles, label_visibility="collapsed", width=355)
        labels = {code: encoder.label for code, encoder in _ENCODERS.items()}
        parts.pick("Encoder", params.ENCODER, labels, label_visibility="collapsed", width=250)
        st.toggle("Shuffle the words", **params.SHUFFLED.widget())
        icon = ":material/play_arrow:"
        if st.button("Train", type="primary", icon=icon, disabled=bool(why), help=why):
            experiment.start()
            runtime.rerun()
    if needs_torch:
        st.info(f"{why} Until then, the stored results show what it does with GloVe.")
    else:
        downloads.offer_datasets(needs, "Download this task's data")
    if experiment.job:
        jobs.show(experiment.job, "Dismiss")


def _stored(experiment: Experiment) -> runs.Runs | None:
    shuffled = experiment.shuffled and experiment.encoder.is_rival  # the others ignore order
    found = runs.stored(experiment.task, experiment.encoder.code, shuffled)
    return found if found.each else None


def _curve(experiment: Experiment, measure: str) -> None:
    epochs = experiment.recipe.epochs
    parts.chart(learning_curve(experiment.curve, _stored(experiment), epochs, measure))


def _test_scores(experiment: Experiment, measure: str) -> None:
    """Every run finished on this task, this encoder's stored runs, and the published figures."""
    vectors, trained, scores = experiment.result.inputs.source.label, experiment.trained, {}
    for encoder in _ENCODERS.values():
        for shuffled in (False, True):
            if other := replace(experiment, encoder=encoder, shuffled=shuffled).trained:
                scores[f"now, {vectors}: {encoder.name(shuffled)}"] = other.run.test
    if trained and not np.isnan(trained.untrained):
        scores[f"untrained, {vectors}: SIF's cosine"] = trained.untrained
    if stored := _stored(experiment):
        scores[f"stored, GloVe: {experiment.name}"] = stored.mean
    theirs = _published(experiment)
    if scores or theirs:
        ours = {name: score_charts.alone(score) for name, score in scores.items()}
        draw = partial(score_charts.figure, measure=measure)
        title = f"Test scores on {TASKS[experiment.task].title if theirs else 'the pairs'}"
        parts.chart(Chart("table-2", title, score_charts.table("run", ours, theirs), draw))
    if trained:
        st.markdown(str(findings.tested(trained.run, trained.untrained)))
    elif not theirs:
        st.markdown(str(findings.describe_split(len(experiment.pairs))))
    if theirs:
        st.caption(
            "**Now** is trained here, with your vectors. **Stored** is our mean of 3 seeds with "
            "GloVe. **Published** is the paper's figure. Other vectors give other scores."
        )


def _published(experiment: Experiment) -> dict[str, float]:
    if experiment.task not in TASKS:
        return {}
    shuffled = experiment.shuffled and experiment.encoder.reads_order
    row = published.supervised(TASKS[experiment.task].published, shuffled)
    prefix = "published, shuffled" if shuffled else "published"
    ranked = sorted(row, key=row.__getitem__, reverse=True)
    return {f"{prefix}: {_PUBLISHED_NAMES.get(name, name)}": row[name] for name in ranked}


def _score_a_sentence(trained: Trained) -> None:
    left, right = st.columns(2, gap="large", vertical_alignment="bottom")
    typed = left.text_input(
        "Score a sentence", placeholder="A warm and funny film.", **s.QUERY.widget()
    ).strip()
    if typed:
        positive = trained.probabilities([typed])[0, 1]
        if np.isnan(positive):
            right.info("None of those words has a vector, so there is nothing to score.")
        else:
            right.metric("Chance that it is positive", f"{positive:.0%}")
