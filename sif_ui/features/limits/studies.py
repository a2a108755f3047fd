"""Our stored runs with GloVe: the paper's Tables 2 and 3, and other weights for sentiment."""

import math
from functools import partial

import streamlit as st

from sif_core.pipeline.result import Result
from sif_core.report.charts.chart import Chart
from sif_paper import datasets, published, runs
from sif_paper.tasks import TASKS
from sif_paper.training import ENCODERS
from sif_ui.charts import scores as score_charts
from sif_ui.features.limits import charts, findings, params
from sif_ui.widgets import downloads, parts, sidebar
from sif_ui.widgets.sidebar import Controls
from sif_ui.widgets.tables import Numbers, table

CONTROLS = Controls().disable("These results were made beforehand.", *sidebar.EVERY)
MEASURES = {"pearson": "Pearson's r × 100", "accuracy": "accuracy, %"}
SHOWN = 4  # sentences at a time
_STORED = "Stored results, made beforehand with GloVe · mean of 3 seeds · scored on the test sets"


def caption(_: Result) -> None:
    st.caption(f"{_STORED} · whiskers span the seeds")


def table_2(_: Result) -> None:
    encoders = [encoder for encoder in ENCODERS.values() if encoder.published]
    for (task, about), column in zip(TASKS.items(), st.columns(len(TASKS)), strict=True):
        with column:
            st.subheader(about.title, anchor=False)
            ours = {encoder.label: runs.stored(task, encoder.code) for encoder in encoders}
            scores = {name: (found.mean, found.span) for name, found in ours.items()}
            theirs = {e.label: published.supervised(about.published)[e.published] for e in encoders}
            shown = score_charts.table("encoder", scores, theirs)
            draw = partial(score_charts.figure, measure=MEASURES[about.measure], limits=(72, 92))
            parts.chart(
                Chart(task, f"{about.title}: our scores, and the published ones", shown, draw)
            )
            st.markdown(findings.STANDINGS[task])
    st.markdown(
        findings.DISAGREEMENTS,
        help="A difference is clear if it exceeds both the test set's 95% margin and the range "
        "over the seeds. A DAN puts the plain average through a non-linear layer. An RNN and an "
        "LSTM read the words in order. The LSTM is the paper's one with an output gate.",
    )
    _offer_training("Train an LSTM yourself", "lstm", params.TASK.get())
    _lstm_wins()


def _offer_training(label: str, encoder: str, task: str) -> None:
    def open_training() -> None:
        params.VIEW.set("heads")
        params.ENCODER.set(encoder)
        params.TASK.set(task)

    st.button(label, icon=":material/arrow_forward:", on_click=open_training)


def _lstm_wins() -> None:
    st.subheader("Film reviews that the LSTM gets right and SIF gets wrong", anchor=False)
    lstm, sif = runs.stored("sentiment", "lstm"), runs.stored("sentiment", "sif")
    won, negated, n = lstm.wins_over(sif), runs.negated_rows(), lstm.right.shape[1]
    shares = {"share": len({*won} & {*negated}) / len(won), "usual": len(negated) / n}
    lost = len(sif.wins_over(lstm))
    st.markdown(str(findings.LSTM_WINS.fill(won=len(won), lost=lost, n=n, **shares)))
    if not downloads.offer_datasets([datasets.SST], "Download SST-2 to read them"):
        return
    texts, labels = datasets.load_sentiment("test")
    start = (params.EXAMPLES.get() - 1) % math.ceil(len(won) / SHOWN) * SHOWN
    rows = sorted(won, key=lambda row: len(texts[row]))[start : start + SHOWN]
    shuffled = runs.stored("sentiment", "lstm", shuffled=True).right.sum(axis=0)
    heading = f"Sentences {start + 1} to {start + len(rows)} of {len(won)}, shortest first"
    table(
        {
            heading: [texts[row] for row in rows],
            "It is": [("negative", "positive")[labels[row]] for row in rows],
            "LSTM on shuffled words": [f"right with {shuffled[row]} of 3 seeds" for row in rows],
        }
    )
    st.button("Show others", on_click=params.EXAMPLES.set, args=(start // SHOWN + 2,))
    st.caption(datasets.dataset(datasets.SST).credit)


def table_3() -> None:
    """How much the encoders that read words in order lose when the words are shuffled."""
    ours, theirs = {}, {}
    for encoder in (each for each in ENCODERS.values() if each.reads_order):
        for task, about in TASKS.items():
            shuffled = runs.stored(task, encoder.code, shuffled=True)
            name = f"{encoder.label} on {task}"
            ours[name] = runs.stored(task, encoder.code).lead_over(shuffled)
            before, after = (published.supervised(about.published, x) for x in (False, True))
            theirs[name] = before[encoder.published] - after[encoder.published]
    draw = partial(score_charts.figure, measure="points lost on shuffled words", limits=(-4, 22))
    title = "Points that RNNs and LSTMs lose on shuffled words"
    parts.chart(Chart("order", title, score_charts.table("encoder and task", ours, theirs), draw))
    slots = {"low": "LSTM on relatedness", "high": "RNN on relatedness"}
    losses = {slot: ours[name][0] for slot, name in slots.items()}
    st.markdown(str(findings.ORDER.fill(**losses, sentiment=ours["LSTM on sentiment"][0])))
    st.caption(f"{_STORED} · whiskers span the seeds")


def other_weights() -> None:
    """Accuracy on SST-2 with SIF's weights, with two changes to them, and with an LSTM."""
    codes = ("sif", "restored", "learned", "lstm")
    labels = ("SIF", "SIF, negations at full weight", "Learned weights", "LSTM")
    found = {code: runs.stored("sentiment", code) for code in codes}
    negated = runs.negated_rows()
    others = sorted({*range(found["sif"].right.shape[1])} - {*negated})
    columns = {
        f"{len(rows):,} {name}": Numbers(
            [r.accuracy(rows) for r in found.values()], "{:.1f}%".format
        )
        for name, rows in (("with a negation", negated), ("without", others))
    }
    table({"Accuracy on film reviews (SST-2)": labels, **columns})
    gain, margin = found["learned"].gain_over(found["sif"])
    st.markdown(str(findings.OTHER_WEIGHTS.fill(gain=gain, margin=margin)))
    st.caption(_STORED)
    _offer_training("Learn weights with your vectors", "learned", "sentiment")


def moved_words(moved: list[runs.Moved]) -> None:
    """The words whose weights rose and fell by the largest factors, on one scale."""
    weights = [weight for word in moved for weight in (word.before, word.after)]
    limits = (min(weights) / 3, max(weights) * 3)
    groups = {
        "rose": [word for word in moved if word.after > word.before],
        "fell": [word for word in moved if word.after < word.before],
    }
    for (verb, words), column in zip(groups.items(), st.columns(2, gap="large"), strict=True):
        if words:
            with column:
                parts.panel(charts.moved_weights(verb, words, limits))
