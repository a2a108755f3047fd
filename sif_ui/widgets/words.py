"""A sentence's weights and the words nearest c₀, as more than one page shows them."""

import numpy as np
import streamlit as st

from sif_core.analysis.explain import Words
from sif_core.fit import Fit
from sif_core.method.settings import FEW_SENTENCES
from sif_core.method.weights import idf
from sif_core.pipeline import Result
from sif_core.wording import counted
from sif_ui.text import code, codes, signed
from sif_ui.widgets import notices, parts
from sif_ui.widgets.charts import style
from sif_ui.widgets.charts import words as charts


def weight_list(sentence: str, words: Words) -> None:
    if not words.tokens:
        notices.explain_undefined(sentence, words)
        return
    labels = [
        f"{label} (no count)" if p == 0 else label
        for label, p in zip(words.labels, words.p, strict=True)
    ]
    rows = list(zip(labels, words.weights.tolist(), strict=True))[: charts.MOST_BARS]
    parts.ranked("weights", rows, style.WEIGHTS, "weight")
    st.markdown(weights_remark(words))


def weights_remark(words: Words) -> str:
    if not words.length:
        return "None of these words has a vector, so the sentence has no embedding."
    most, least = np.nanargmax(words.weights), np.nanargmin(words.weights)
    high, low = signed(words.weights[most]), signed(words.weights[least])
    remark = f"Every word has weight {high}."
    if high != low:
        heavy, light = code(words.tokens[most], 30), code(words.tokens[least], 30)
        remark = f"The heaviest word is {heavy} ({high}), and the lightest is {light} ({low})."
    if words.times.max() > 1:
        remark += " A repeated word counts each time."
    if len(words.tokens) > charts.MOST_BARS:
        remark += (
            f" The first {charts.MOST_BARS} of {len(words.tokens):,} distinct words are drawn."
        )
    return remark


def nearest_to_c0(result: Result, n: int) -> None:
    nearest = result.nearest_words(n)
    if not nearest:
        no_c0()
        return
    parts.ranked("nearest", nearest, style.C0, "cosine to c₀")
    st.markdown(nearest_remark(result.fit, nearest))


def nearest_remark(fit: Fit, nearest: list[tuple[str, float]]) -> str:
    p = fit.p[[fit.vectors.find(word) or 0 for word, _ in nearest]]
    return (
        f"c₀ is what sentence vectors share. **{np.count_nonzero(p >= 1e-3)} of its {len(p)}** "
        "nearest words are very common: at least 1 in every 1,000 words of text."
    )


def no_c0() -> None:
    st.info("There is no c₀ here: it needs a usable sentence, or counts for the language's.")


def coverage(result: Result) -> None:
    """How many of the words have a vector and a count, and the commonest that do not."""
    counts, p = result.counts, result.fit.p[result.counts.rows]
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


def scaled_idf(result: Result, rows: np.ndarray) -> np.ndarray:
    """Some words' IDF over the greatest possible; NaN if there is no sentence to count over."""
    return idf(result.counts.sentences_with()[rows], result.encoded.n_usable) / (
        np.log(1 + result.encoded.n_usable) or np.nan
    )


def idf_remark(result: Result) -> str:
    n = result.encoded.n_usable
    too_few = ", too few to mean much" * (n < FEW_SENTENCES)
    return (
        f"IDF is counted over {counted(n, 'sentence')}{too_few}, and scaled so that a word found "
        "in none of them has 1."
    )
