"""The paper's Tables 2 and 3, rerun beforehand with GloVe, beside its own figures."""

import math

import streamlit as st

from sif_core.pipeline import Result
from sif_paper import datasets, published, runs
from sif_paper.tasks import TASKS
from sif_paper.training import ENCODERS
from sif_ui.features.limits import findings, params
from sif_ui.features.limits.charts import ours_and_published
from sif_ui.features.limits.experiments import beforehand
from sif_ui.widgets import downloads, parts, sidebar
from sif_ui.widgets.sidebar import Controls
from sif_ui.widgets.tables import table

CONTROLS = Controls().disable("These results were made beforehand, with GloVe.", *sidebar.EVERY)
MEASURES = {"pearson": "Pearson's r × 100", "accuracy": "accuracy, %"}
SHOWN = 4  # sentences at a time


def caption(_: Result) -> None:
    st.caption(_provenance())


def _provenance() -> str:
    phrases = beforehand(runs.stored("sentiment", "lstm"))
    return " · ".join([*phrases, "whiskers span the seeds", "scored on the test sets"])


def table_2(_: Result) -> None:
    encoders = [encoder for encoder in ENCODERS.values() if encoder.published]
    cases = {
        task: {
            e.label: (runs.stored(task, e.code), published.table(2)[about.published][e.published])
            for e in encoders
        }
        for task, about in TASKS.items()
    }
    every = [
        x for row in cases.values() for ours, theirs in row.values() for x in (*ours.span, theirs)
    ]
    limits = (math.floor(min(every)) - 1, math.ceil(max(every)) + 2)
    for (task, row), column in zip(cases.items(), st.columns(len(cases)), strict=True):
        with column:
            about = TASKS[task]
            st.subheader(about.title, anchor=False)
            scores = {name: (ours.mean, ours.span) for name, (ours, _) in row.items()}
            theirs = [score for _, score in row.values()]
            figure = ours_and_published(scores, theirs, MEASURES[about.measure], limits, 270)
            parts.chart(figure, task, f"Our scores on {about.title}, and the published ones")
            rivals = {name: ours for name, (ours, _) in row.items()}
            st.markdown(f"Our {findings.standing(rivals.pop('SIF'), rivals)}.")
    named = {f"{n} on {task}": case for task, row in cases.items() for n, case in row.items()}
    st.markdown(
        f"{findings.disagreements(named)} The published rivals were first trained on paraphrases "
        "(PPDB); ours learn from each task alone.",
        help="The noise is the larger of a score's 95% margin on the test set and its range over "
        "the seeds. A DAN puts the plain average through a non-linear layer. An RNN and an LSTM "
        "read the words in order. The LSTM is the paper's with an output gate.",
    )
    st.button("Train an LSTM yourself", icon=":material/arrow_forward:", on_click=_open_training)
    _lstm_wins()


def _open_training() -> None:
    params.VIEW.set("heads")
    params.ENCODER.set("lstm")


def _lstm_wins() -> None:
    st.subheader("Film reviews that the LSTM gets right and SIF wrong", anchor=False)
    lstm, sif = runs.stored("sentiment", "lstm"), runs.stored("sentiment", "sif")
    st.markdown(findings.wins(lstm, sif, runs.negated_rows()))
    won = lstm.wins_over(sif)
    if not (won and downloads.offer_datasets([datasets.SST], "Download SST-2 to read them")):
        return
    texts, labels = datasets.load_sentiment("test")
    start = (params.EXAMPLES.get() - 1) % math.ceil(len(won) / SHOWN) * SHOWN
    rows = sorted(won, key=lambda row: len(texts[row]))[start : start + SHOWN]
    shuffled = runs.stored("sentiment", "lstm", shuffled=True).right
    table(
        {
            f"Sentences {start + 1} to {start + len(rows)} of {len(won)}, shortest first": [
                texts[row] for row in rows
            ],
            "It is": [("negative", "positive")[labels[row]] for row in rows],
            "LSTM on shuffled words": [
                f"right in {shuffled[:, row].sum()} of {len(shuffled)} seeds" for row in rows
            ],
        }
    )
    st.button("Show others", on_click=params.EXAMPLES.set, args=(start // SHOWN + 2,))
    st.caption(datasets.dataset(datasets.SST).credit)


def table_3() -> None:
    """What shuffling the words costs the encoders that read them in order."""
    cases, theirs, losses = {}, [], published.order_losses()
    for encoder in (each for each in ENCODERS.values() if each.reads_order):
        for task, about in TASKS.items():
            both = runs.stored(task, encoder.code), runs.stored(task, encoder.code, shuffled=True)
            cases[f"{encoder.label} on {task}"] = both
            theirs.append(losses[about.published][encoder.published])
    lost = {name: ordered.lead_over(shuffled) for name, (ordered, shuffled) in cases.items()}
    every = [0, *theirs, *(x for _, span in lost.values() for x in span)]
    limits = (math.floor(min(every)) - 1, math.ceil(max(every)) + 2)
    figure = ours_and_published(lost, theirs, "points lost on shuffled words", limits, 330)
    parts.chart(figure, "order", "Points that RNNs and LSTMs lose on shuffled words")
    st.markdown(
        f"{findings.order_matters(cases)} The paper's lose {min(theirs):.1f} to {max(theirs):.1f}. "
        "SIF loses none, because a sum has no order to use."
    )
    st.caption(_provenance())
