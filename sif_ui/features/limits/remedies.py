"""Other weights for sentiment: negations at full weight, and a learned weight for each word."""

import streamlit as st

from sif_core.pipeline import Result
from sif_core.wording import signed
from sif_paper import runs
from sif_paper.runs import Moved
from sif_paper.training import ENCODERS, RESTORED
from sif_ui.features.limits import findings
from sif_ui.features.limits.charts import moved_weights
from sif_ui.features.limits.experiments import Remedy
from sif_ui.widgets import notices, parts
from sif_ui.widgets.tables import table


def negations(result: Result) -> None:
    remedy, negated = Remedy(result, RESTORED), runs.negated_rows()
    usual, restored = remedy.runs
    rows = {"SIF": usual, "SIF, restored": restored}
    if not remedy.live:
        rows["LSTM"] = runs.stored("sentiment", "lstm")
    others = sorted({*range(usual.each[0].examples[2])} - {*negated})
    table(
        {
            "Accuracy on SST-2's test set": list(rows),
            **{
                f"{len(some):,} {name}": [f"{signed(r.accuracy(some), 1)}%" for r in rows.values()]
                for name, some in (("with a negation", negated), ("without", others))
            },
        }
    )
    st.markdown(
        f"On the sentences with a negation, accuracy {findings.change(usual, restored, negated)}. "
        "A weight can make “not” louder, but cannot make it reverse another word."
    )
    notices.caption(None, remedy.used)
    remedy.offer()


def caption(result: Result) -> None:
    notices.caption(None, Remedy(result, ENCODERS["learned"]).used)


def learned(result: Result) -> None:
    remedy = Remedy(result, ENCODERS["learned"])
    usual, changed = remedy.runs
    first = changed.each[0]
    st.markdown(
        "The paper suggests learning a weight for each word. Here they start from SIF's, and learn "
        "to tell good film reviews from bad (SST-2). Accuracy on the "
        f"{first.examples[2]:,} test sentences {findings.change(usual, changed)}."
    )
    moved_words(first.moved)
    if not remedy.live:
        st.caption(
            "The words are those of the first seed. The paper's other remedy is under **Antonyms**."
        )
    remedy.offer()


def moved_words(moved: list[Moved]) -> None:
    """The words whose weights rose and fell by the largest factors, on one scale."""
    weights = [weight for word in moved for weight in (word.before, word.after)] or [1]
    limits = (min(weights) / 3, max(weights) * 3)
    groups = {
        "rose": [word for word in moved if word.after > word.before],
        "fell": [word for word in moved if word.after < word.before],
    }
    for (verb, words), column in zip(groups.items(), st.columns(2, gap="large"), strict=True):
        with column:
            st.subheader(f"Weights that {verb} by the largest factor", anchor=False)
            if words:
                alt = f"Words whose weights {verb}, before and after learning"
                parts.chart(moved_weights(words, limits), verb, alt)
            else:
                st.markdown(f"No weight {verb}.")
