"""A sentence's weights and the words nearest c₀, as more than one page shows them."""

import numpy as np
import streamlit as st

from sif_core.analysis.explain import Words
from sif_core.fit import Fit
from sif_core.pipeline import Result
from sif_ui.text import codes, small
from sif_ui.widgets.charts import words as charts

VERY_COMMON = 1e-3  # as a p(w): once in a thousand words


def weights_remark(words: Words) -> str:
    if not words.length:
        return "None of these words has a vector, so the sentence has no embedding."
    weights = words.weights[words.known]
    high, low = small(weights.max()), small(weights.min())
    if len(weights) == 1:
        remark = f"The one word with a vector has weight {high}."
    elif high == low:
        remark = f"Every word has weight {high}."
    else:
        heavy, light = _having(words, weights.max()), _having(words, weights.min())
        remark = f"The heaviest {heavy} ({high}), and the lightest {light} ({low})."
    if words.times.max() > 1:
        remark += " A repeated word counts each time."
    if len(words.tokens) > charts.MOST_BARS:
        remark += (
            f" The first {charts.MOST_BARS} of {len(words.tokens):,} distinct words are drawn."
        )
    return remark


def _having(words: Words, weight: float) -> str:
    """The words of just this weight, after their verb."""
    tied = [token for token, w in zip(words.tokens, words.weights, strict=True) if w == weight]
    more = f" and {len(tied) - 3:,} more" * (len(tied) > 3)
    return f"{'is' if len(tied) == 1 else 'are'} {codes(tied[:3])}{more}"


def nearest_remark(fit: Fit, nearest: list[tuple[str, float]]) -> str:
    p = fit.p[[fit.vectors.find(word) or 0 for word, _ in nearest]]
    common = np.count_nonzero(p >= VERY_COMMON)
    return (
        f"c₀ is what sentence vectors share. **{common} of its {len(p)}** nearest words are very "
        "common: p(w) is at least 1 in 1,000."
    )


def no_c0() -> None:
    st.info("There is no c₀ here: it needs a usable sentence, or counts for the language's.")


def coverage(result: Result) -> None:
    """How many of the words have a vector and a count, and the commonest that do not."""
    counts, p = result.text.counts, result.fit.p[result.text.counts.rows]
    found, missed = int(counts.lengths.sum()), counts.missing.total()
    if not found + missed:
        return
    uncounted = np.where(p == 0, counts.occurrences, 0)
    commonest = [i for i in np.argsort(-uncounted, kind="stable")[:10] if uncounted[i]]
    cards = (
        (
            "Words with a vector",
            missed,
            found + missed,
            [w for w, _ in counts.missing.most_common(10)],
            "skipped",
        ),
        (
            "Of those, with a count",
            int(uncounted.sum()),
            found,
            [result.vectors.words[counts.rows[i]] for i in commonest],
            "p(w) = 0",
        ),
    )
    for column, (title, lacking, total, words, fate) in zip(
        st.columns(2, border=True), cards, strict=True
    ):
        if not total:
            column.markdown("No word has a vector, so no count is used.")
            continue
        share = np.floor(1000 * (total - lacking) / total) / 10
        column.metric(title, f"{share:g}%")
        column.markdown(
            f"{lacking:,} of {total:,} have none ({fate}). The commonest: {codes(words)}"
            if lacking
            else f"None of the {total:,} is missing."
        )
