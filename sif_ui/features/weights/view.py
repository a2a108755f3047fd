"""One sentence's words: their weights, their shares of its vector, and the curve behind them."""

from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from sif_core.analysis.explain import Words, words_of
from sif_core.base.findings import Finding, Template
from sif_core.base.wording import scientific, signed
from sif_core.method.algorithm import sif_weight
from sif_core.method.weights import idf, subsampling_weight, usif_weight
from sif_core.pipeline.result import Result
from sif_ui.features.weights.charts import weight_curve
from sif_ui.text import code
from sif_ui.widgets import notices, parts, picker
from sif_ui.widgets.sidebar import Controls
from sif_ui.widgets.tables import Column, Numbers, table
from sif_ui.widgets.words import weights_chart, weights_remark

CONTROLS = Controls(live=("a", "frequencies"))  # The curve shows both, whatever the weighting.

LARGEST_SHARE = Template("largest", "{word} supplies {percent:.0f}% of the finished vector.")
MEAN_SHARE = Template(
    "mean", "Subtracting the mean vector supplies {percent}%, which brings the sum to 100%."
)


def draw(result: Result) -> None:
    sentence = picker.pick_or_type(result)
    if not (sentence or len(result.corpus)):
        st.info("Type a sentence above, or choose a set in the sidebar.")
        return
    words = words_of(sentence, result.fit)
    if not words.length:
        notices.explain_undefined(sentence, words)
        return
    left, right = st.columns(2, gap="medium")
    with left:
        _bars(sentence, words)
    with right:
        _curve(result, words)
    _table(result, words)


def _bars(sentence: str, words: Words) -> None:
    parts.panel(weights_chart(words, with_shares=True))
    st.markdown(weights_remark(words))
    if words.defined:
        st.markdown(" ".join(map(str, share_findings(words))))
    else:
        notices.explain_undefined(sentence, words)


def share_findings(words: Words) -> list[Finding]:
    percents, largest = 100 * words.shares, int(np.nanargmax(words.shares))
    found = [LARGEST_SHARE.fill(word=code(words.tokens[largest], 30), percent=percents[largest])]
    if words.offset.any():
        found.append(MEAN_SHARE.fill(percent=signed(100 - np.nansum(percents), 0)))
    return found


def _curve(result: Result, words: Words) -> None:
    a, weighting = result.settings.a, result.settings.weigher
    curves: dict[str, Any] = {
        f"SIF, a = {scientific(a)}": partial(sif_weight, a=a),
        "word2vec": subsampling_weight,
    }
    if weighting.code == "usif" and not result.inputs.saved:
        curves[weighting.label] = partial(
            usif_weight, all_probabilities=result.frequencies.all_probabilities
        )
    parts.panel(weight_curve(words, curves))
    st.markdown(
        f"SIF gives a word half weight when its frequency p(w) equals a, now {scientific(a)}. At "
        "a = 1e-4, the curve is close to the chance that word2vec keeps a word in training."
    )


def _table(result: Result, words: Words) -> None:
    st.header("The numbers", anchor=False)
    found = np.where(words.known, result.text.counts.sentences_with()[words.rows], np.nan)
    notes = np.select([~words.known, words.p == 0], ["no vector", "no count"], "")
    columns: dict[str, Column] = {
        "Word": words.tokens,
        "Times": Numbers(words.times),
        "p(w)": Numbers(np.where(words.p > 0, words.p, np.nan), scientific),
        "Weight": Numbers(words.weights, lambda w: scientific(w) if w < 0.01 else f"{w:.3f}"),
        "Share": Numbers(100 * words.shares, lambda share: f"{signed(share, 1)}%"),
        "IDF": Numbers(idf(found, result.encoded.n_usable), signed),
    }
    table(columns | {"Note": notes.tolist()} if any(notes) else columns)
    st.caption(
        "IDF (inverse document frequency) is an older weight, which is high for a word that few of "
        "the sentences contain. A word with no vector is skipped. One with no count has p(w) = 0."
    )
