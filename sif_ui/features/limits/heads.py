"""The paper's Table 2: small networks trained, on request, on frozen SIF vectors."""

import hashlib
import threading
from collections.abc import Callable, Hashable
from itertools import count

import numpy as np
import streamlit as st

from sif_core.paper import datasets, published, tasks
from sif_core.paper.heads import Epoch, Head, train_head
from sif_core.pipeline import Result
from sif_core.store.examples import example_pairs
from sif_core.wording import scientific
from sif_ui.features.limits import params
from sif_ui.features.limits.charts import learning_curve
from sif_ui.state import settings as s
from sif_ui.state.visitor import visitor
from sif_ui.text import signed
from sif_ui.widgets import downloads, parts
from sif_ui.widgets.charts import style
from sif_ui.widgets.charts.benchmarks import score_bars

TASKS = dict(zip(("relatedness", "entailment", "sentiment"), tasks.TASKS, strict=True))
_TITLES = {
    "relatedness": "SICK relatedness",
    "entailment": "SICK entailment",
    "sentiment": "SST-2 sentiment",
}
_TRAINING = threading.Semaphore(2)  # so that a whole class cannot exhaust the server's memory


def _key(result: Result, code: str, negations: bool) -> Hashable:
    data = (visitor().pairs or example_pairs()).digest if code == "pairs" else None
    p = hashlib.sha256(result.p.tobytes()).digest()
    return ("head", code, data, negations, result.vectors.fingerprint, p)


def _trained(result: Result, code: str, negations: bool = False) -> Head | None:
    return visitor().cache.find(_key(result, code, negations))


def _train(
    result: Result, code: str, on_epoch: Callable[[Epoch], object], negations: bool = False
) -> Head:
    task = (
        tasks.load_task(TASKS[code])
        if code in TASKS
        else tasks.own_task(visitor().pairs or example_pairs())
    )
    with st.spinner("Training…"), _TRAINING:
        head = train_head(task, result.vectors, result.p, negations=negations, on_epoch=on_epoch)
    visitor().cache.put(_key(result, code, negations), head)
    return head


def table_2(result: Result) -> None:
    own = "Your pairs" if visitor().pairs else "Illustrative pairs (model-labelled)"
    with st.container(horizontal=True):
        code = parts.pick(
            "Task", params.TASK, _TITLES | {"pairs": own}, label_visibility="collapsed", width=290
        )
        needs = [tasks.NEEDS[TASKS[code]]] if code in TASKS else []
        ready = all(map(datasets.is_present, needs))
        asked = st.button("Train", type="primary", icon=":material/play_arrow:", disabled=not ready)
    downloads.offer_datasets(needs, "Download this task's data")
    theirs = published.table(2).get(TASKS.get(code, ""), {})
    measure = "accuracy, %" if code in ("entailment", "sentiment") else "Pearson's r × 100"
    epochs = (tasks.FOR_SENTENCES if code == "sentiment" else tasks.FOR_PAIRS).epochs
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("Learning, on the development set", anchor=False)
        slot = st.empty()
        scores: list[float] = []

        def draw(key: str) -> None:
            with slot:
                figure = learning_curve(scores, epochs, measure, theirs.get("Ours"))
                parts.chart(figure, key, "The development score after each epoch")

        def learned(epoch: Epoch) -> None:
            scores.append(epoch.dev_score)
            draw(f"curve-{epoch.number}")

        head = _train(result, code, learned) if asked else _trained(result, code)
        scores = [epoch.dev_score for epoch in head.curve] if head else []
        draw("curve")
        st.markdown(
            f"The best epoch, {head.best.number}, is kept and tested. The inputs are "
            f"weighted averages with a = {scientific(head.task.recipe.a)} and nothing removed, "
            "whatever the sidebar says."
            if head
            else "**Train** fits a small network on top of SIF vectors, which stay frozen."
        )
    with right:
        st.subheader("On the test set", anchor=False)
        _beside_published(head, theirs, measure)
    if head and code == "sentiment":
        _score_a_sentence(head)


def _beside_published(head: Head | None, theirs: dict[str, float], measure: str) -> None:
    scores = {f"published {'SIF' if name == 'Ours' else name}": r for name, r in theirs.items()}
    hollow = list(scores)
    if head:
        scores["our SIF, now"] = head.test_score
    if not scores:
        st.markdown(
            "A fifth of the pairs is held out for the test. The paper has no figure for them."
        )
        return
    scores = dict(sorted(scores.items(), key=lambda item: -item[1]))
    colours = dict.fromkeys(("published SIF", "our SIF, now"), style.AFTER)
    parts.chart(
        score_bars(
            scores,
            colours,
            measure,
            hollow=hollow,
            digits=2 if "Pearson" in measure else 1,
            height=310,
        ),
        "table-2",
        "Test scores",
    )
    if theirs:
        better = [name for name in theirs if theirs[name] > theirs["Ours"]]
        st.markdown(
            "In the paper, SIF with GloVe "
            f"{'lost to ' + ', '.join(better) if better else 'came first'}."
        )
    elif head:
        st.markdown(f"This rests on only {len(head.task.test):,} test pairs.")


def _score_a_sentence(head: Head) -> None:
    left, right = st.columns(2, gap="large", vertical_alignment="bottom")
    typed = left.text_input(
        "Score a sentence", placeholder="A warm and funny film.", **s.QUERY.widget()
    ).strip()
    if typed:
        positive = head.probabilities([typed])[0, 1]
        if np.isnan(positive):
            right.info("None of those words has a vector, so there is nothing to score.")
        else:
            right.metric("Chance that it is positive", f"{positive:.0%}")


def negation_experiment(result: Result) -> None:
    if not downloads.offer_datasets([datasets.SST], "Download SST-2 to try it"):
        st.markdown("The paper names negation as a likely reason why SIF trails on sentiment.")
        return
    both = [_trained(result, "sentiment", negations) for negations in (False, True)]
    if not all(both):
        st.markdown(
            "Train a small network to tell good film reviews from bad (the SST-2 data set), twice: "
            "with the usual weights, and with negations at full weight."
        )
    if not all(both) and st.button("Train both ways", type="primary"):
        with parts.progress("Training two networks…") as report:
            done, total = count(1), both.count(None) * tasks.FOR_SENTENCES.epochs
            for i, negations in enumerate((False, True)):
                both[i] = both[i] or _train(
                    result, "sentiment", lambda _: report(next(done) / total), negations
                )
    usual, restored = both
    if not (usual and restored):
        return
    (before, n), (after, _) = usual.negated_score(), restored.negated_score()
    scores = {
        "all, as usual": usual.test_score,
        "all, restored": restored.test_score,
        "negated, as usual": before,
        "negated, restored": after,
    }
    colours = dict.fromkeys(list(scores)[1::2], style.WEIGHTS)
    parts.chart(
        score_bars(scores, colours, "accuracy on test sentences, %", height=260),
        "sst",
        "Accuracy both ways",
    )
    st.markdown(
        f"On the {n:,} test sentences with a negation, restoring changes accuracy by "
        f"**{signed(after - before, 1)}** points. A weight can make “not” louder, but cannot make "
        "it reverse another word."
    )
