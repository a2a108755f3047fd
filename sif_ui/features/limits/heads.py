"""Train any encoder on any task, with the current vectors, as a background job."""

from dataclasses import replace

import numpy as np
import streamlit as st

from sif_core.neural import extra
from sif_core.pipeline import Result
from sif_paper import datasets, published, runs
from sif_paper.tasks import TASKS
from sif_paper.training import ENCODERS, Trained
from sif_ui.features.limits import findings, params, remedies
from sif_ui.features.limits.charts import learning_curve
from sif_ui.features.limits.experiments import Experiment
from sif_ui.features.limits.rivals import MEASURES
from sif_ui.state import settings as s
from sif_ui.state.visitor import visitor
from sif_ui.widgets import downloads, notices, parts, sidebar
from sif_ui.widgets.charts import style
from sif_ui.widgets.charts.benchmarks import score_bars
from sif_ui.widgets.sidebar import Controls

CONTROLS = (
    Controls(live=("frequencies",))
    .disable("A task brings its own sentences.", "sentences")
    .disable("Training follows its own recipe.", "a", "weighting", *sidebar.REMOVAL)
)


def _chosen(result: Result) -> Experiment:
    encoder = ENCODERS[params.ENCODER.get()]
    return Experiment(result, params.TASK.get(), encoder, params.SHUFFLED.get())


def controls() -> Controls:
    if ENCODERS[params.ENCODER.get()].is_rival:
        return CONTROLS.disable("This encoder does not use p(w).", "frequencies")
    return CONTROLS


def caption(result: Result) -> None:
    notices.caption(result, _chosen(result).used)


def train_one(result: Result) -> None:
    experiment = _chosen(result)
    _form(experiment)
    about, trained = TASKS.get(experiment.task), experiment.trained
    measure = MEASURES[about.measure if about else "pearson"]
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("Learning, on the development set", anchor=False)
        st.fragment(_curve, run_every=1 if experiment.running else None)(experiment, measure)
        if trained:
            run = trained.run
            st.markdown(
                f"Epoch {run.epoch} is kept and tested. As the best of {len(run.curve)} tries on "
                f"{run.examples[1]:,} examples, its score here may flatter it."
            )
        else:
            st.markdown(
                f"**Train** fits a small network on {experiment.inputs}. It goes on while you use "
                "other controls."
            )
    with right:
        st.subheader("On the test set", anchor=False)
        _test_scores(experiment, measure)
    if trained and experiment.task == "sentiment":
        _score_a_sentence(trained)
    if trained and trained.run.moved:
        remedies.moved_words(trained.run.moved)


def _form(experiment: Experiment) -> None:
    own = "Your pairs" if visitor().pairs else "Illustrative pairs (model-labelled)"
    titles = {code: task.title for code, task in TASKS.items()} | {"pairs": own}
    needs = [TASKS[experiment.task].dataset] if experiment.task in TASKS else []
    why = None
    if experiment.encoder.is_rival and not extra.installed():
        why = f"Training the {experiment.encoder.label} needs PyTorch: run `{extra.COMMAND}`."
    elif not all(map(datasets.is_present, needs)):
        why = "Download this task's data first."
    elif experiment.running or experiment.trained:
        why = "This run is under way." if experiment.running else "This run is done."
    with st.container(horizontal=True, vertical_alignment="center"):
        parts.pick("Task", params.TASK, titles, label_visibility="collapsed", width=355)
        labels = {code: encoder.label for code, encoder in ENCODERS.items()}
        parts.pick("Encoder", params.ENCODER, labels, label_visibility="collapsed", width=220)
        st.toggle("Shuffle the words", **params.SHUFFLED.widget())
        icon = ":material/play_arrow:"
        if st.button("Train", type="primary", icon=icon, disabled=bool(why), help=why):
            experiment.start()
            st.rerun()
    if experiment.encoder.is_rival and not extra.installed():
        st.info(f"{why} Until then, the grey line and the bars show what it does with GloVe.")
    else:
        downloads.offer_datasets(needs, "Download this task's data")
    experiment.show_progress()


def _stored(experiment: Experiment) -> runs.Runs | None:
    shuffled = experiment.shuffled and experiment.encoder.is_rival  # the others ignore order
    known = experiment.task in TASKS
    return runs.stored(experiment.task, experiment.encoder.code, shuffled) if known else None


def _curve(experiment: Experiment, measure: str) -> None:
    figure = learning_curve(experiment.curve, _stored(experiment), experiment.epochs, measure)
    parts.chart(figure, "curve", "The development score after each epoch")


def _test_scores(experiment: Experiment, measure: str) -> None:
    """The published figures, this encoder's stored one, and every run finished on this task."""
    scores = {f"published {name}": score for name, score in _published(experiment).items()}
    hollow, colours = list(scores), {}
    if stored := _stored(experiment):
        scores[f"{experiment.encoder.label}, made beforehand"] = stored.mean
    for encoder in ENCODERS.values():
        for shuffled in (False, True):
            other = replace(experiment, encoder=encoder, shuffled=shuffled)
            if other.trained:
                scores[f"now: {other.name}"] = other.trained.run.test
                colours[f"now: {other.name}"] = style.AFTER
    trained = experiment.trained
    if trained and not np.isnan(trained.untrained):
        scores["SIF's cosine, untrained"] = trained.untrained
    if scores:
        scores = dict(sorted(scores.items(), key=lambda item: -np.nan_to_num(item[1], nan=-101)))
        height = max(300, 60 + 22 * len(scores))
        figure = score_bars(scores, colours, measure, hollow=hollow, height=height)
        figure["layout"]["yaxis"] = style.named_axis(list(scores), down=True, most=40)
        parts.chart(figure, "table-2", "Test scores")
    if trained:
        compared = findings.against_untrained(trained.run, trained.untrained)
        st.markdown(f"{findings.tested(trained.run)} {compared}")
    elif stored:
        low, high = stored.span
        st.markdown(
            f"Beforehand, with GloVe, {len(stored.each)} seeds scored **{low:.1f} to {high:.1f}**."
        )
    else:
        st.markdown(findings.dealt(len(experiment.pairs)))


def _published(experiment: Experiment) -> dict[str, float]:
    if experiment.task not in TASKS:
        return {}
    task = TASKS[experiment.task].published
    if experiment.shuffled and experiment.encoder.reads_order:
        row = published.table(3)[task].items()
        return {name.replace(" random", ", shuffled"): x for name, x in row if "random" in name}
    return {name.replace("Ours", "SIF"): x for name, x in published.table(2)[task].items()}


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
