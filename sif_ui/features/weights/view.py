"""One sentence's words: their weights, their shares of its vector, and the curve behind them."""

from dataclasses import replace

import numpy as np
import streamlit as st

from sif_core.analysis.explain import Words, words_of
from sif_core.base.caching import cached
from sif_core.base.findings import Finding, Template
from sif_core.base.inputs import Input, private_input
from sif_core.base.wording import scientific, signed
from sif_core.method.algorithm import sif_weight
from sif_core.method.weights import idf
from sif_core.pipeline.result import Result
from sif_ui.live import bundle, component, curve
from sif_ui.text import code, unbroken
from sif_ui.widgets import notices, parts, picker
from sif_ui.widgets.sidebar import Controls
from sif_ui.widgets.tables import Column, Numbers, table
from sif_ui.widgets.words import weights_chart, weights_remark

CONTROLS = Controls(live=("a", "frequencies"))  # The curve shows both, whatever the weighting.

LARGEST_SHARE = Template("largest", "{word} supplies {percent:.0f}% of the finished vector.")
MEAN_SHARE = Template(
    "mean", "Subtracting the mean vector supplies {percent}%, which brings the sum to 100%."
)
_ABOUT_THE_CURVE = (
    "SIF gives a word half weight when its frequency p(w) equals a. "
    "At a\u00a0=\u00a01e-4, the curve is close to the chance that word2vec keeps a word in "
    "training."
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
    with st.container(key="on-release-table"):
        _table(result, words)
    if bundle.slides(result):
        any_a, stops = result.with_settings(a=1.0), bundle.stops_of(result)
        component.send_drawings("weights", _bars_at(any_a, private_input(sentence), stops))


@cached
def _bars_at(result: Result, sentence: Input[str], stops: list[float]) -> dict[float, str]:
    drawings = {}
    for a, removal in zip(stops, bundle.removals(result, stops), strict=True):
        fit = replace(
            result.fit, weights=sif_weight(result.p, a).astype(np.float32), common=removal
        )
        drawings[a] = str(weights_chart(words_of(sentence.value, fit), with_shares=True).drawing)
    return drawings


def _bars(sentence: str, words: Words) -> None:
    parts.panel(weights_chart(words, with_shares=True))
    with st.container(key="on-release-remarks"):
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
    st.subheader("Weight against word frequency", anchor=False)
    component.figure("curve", "curve", curve.content(result, words))
    st.markdown(unbroken(_ABOUT_THE_CURVE))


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
