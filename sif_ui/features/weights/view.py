"""One sentence's words: their weights, their shares of its vector, and the curve behind them."""

import numpy as np
import streamlit as st

from sif_core.analysis.explain import Words, words_of
from sif_core.method.settings import FEW_SENTENCES
from sif_core.method.weights import idf
from sif_core.pipeline import Result
from sif_core.wording import counted, scientific, signed
from sif_ui.features.weights.charts import weights_and_shares
from sif_ui.text import code
from sif_ui.widgets import notices, parts, picker
from sif_ui.widgets.charts.words import weight_curve
from sif_ui.widgets.sidebar import Controls
from sif_ui.widgets.tables import Column, Numbers, table
from sif_ui.widgets.words import VERY_COMMON, weights_remark

CONTROLS = Controls(live=("a", "frequencies"))  # the curve and the table show both, always
_ENOUGH_FOR_IDF = 1000  # sentences


def draw(result: Result) -> None:
    sentence = picker.pick_or_type(result)
    if not (sentence or len(result.corpus)):
        st.info("Type a sentence above, or choose a set in the sidebar.")
        return
    words = words_of(sentence, result.fit)
    if not words.length:
        picker.chips(words)
        notices.explain_undefined(sentence, words)
        return
    left, right = st.columns(2, gap="medium")
    with left:
        _bars(sentence, words)
    with right:
        _curve(result, words)
    _table(result, words)


def _bars(sentence: str, words: Words) -> None:
    st.subheader("Each word's weight and share", anchor=False)
    parts.chart(weights_and_shares(words), "weights", "The weight and the share of each word")
    st.markdown(weights_remark(words))
    if words.defined:
        st.markdown(shares_remark(words))
    else:
        notices.explain_undefined(sentence, words)


def shares_remark(words: Words) -> str:
    percent = 100 * words.shares
    known, most = percent[words.known], int(np.nanargmax(percent))
    remark = f"{code(words.tokens[most], 30)} supplies {signed(percent[most], 0)}%"
    if len(known) > 1 and np.ptp(known) < 2:
        remark = f"Each word supplies about {signed(known.mean(), 0)}%"
    remark += " of the finished vector."
    if words.offset.any():
        rest = signed(100 - known.sum(), 0)
        return f"{remark} Subtracting the mean supplies {rest}%, which brings the sum to 100%."
    return remark + " The shares add up to 100%." * (len(known) > 1)


def _curve(result: Result, words: Words) -> None:
    st.subheader("The commoner the word, the less it weighs", anchor=False)
    a, scaled = result.settings.a, scaled_idf(result, words.rows)
    curve = weight_curve(words, a, word2vec=True, idf=scaled, height=360)
    parts.chart(curve, "curve", "Weight against word frequency")
    st.markdown(
        f"SIF's weight is ½ where p(w) = a = {scientific(a)}. At a = 1e-4 it runs close to "
        f"word2vec's subsampling (the paper's Figure 1)."
    )
    st.markdown(idf_remark(result, words))


def scaled_idf(result: Result, rows: np.ndarray) -> np.ndarray:
    """Some words' IDF over the greatest possible; NaN if there is no sentence to count over."""
    n = result.encoded.n_usable
    return idf(result.text.counts.sentences_with()[rows], n) / (np.log(1 + n) or np.nan)


def idf_remark(result: Result, words: Words) -> str:
    """What IDF was counted on, and the common word that it most takes for rare, if any."""
    n = result.encoded.n_usable
    if not n:
        return "There is no sentence to count IDF over."
    over = counted(n, "sentence") + ", too few to mean much" * (n < FEW_SENTENCES)
    remark = f"IDF is counted over {over}, and scaled to 1 for a word in none."
    holding = result.text.counts.sentences_with()[words.rows]
    misjudged = (words.p >= VERY_COMMON) & (scaled_idf(result, words.rows) > 0.7)
    misjudged &= (
        2 * holding < words.p * result.text.counts.lengths.sum()
    )  # far fewer than p(w) expects
    if not misjudged.any():
        return remark
    worst = int(np.argmax(np.where(misjudged, words.p, 0)))
    where = f"only {holding[worst]:,.0f}" if holding[worst] else "none"
    cause = "IDF needs far more text" if n < _ENOUGH_FOR_IDF else "this text is not like p(w)'s"
    return (
        f"{remark} It takes the common word {code(words.tokens[worst], 30)} for a rare one, "
        f"because {where} of them {'has' if holding[worst] < 2 else 'have'} it: {cause}."
    )


def _table(result: Result, words: Words) -> None:
    st.header("The numbers", anchor=False)
    holding, n = result.text.counts.sentences_with()[words.rows], result.encoded.n_usable
    notes = np.select([~words.known, words.p == 0], ["no vector", "no count"], "")
    columns: dict[str, Column] = {
        "Word": words.tokens,
        "Times": Numbers(words.times),
        "p(w)": Numbers(np.where(words.p > 0, words.p, np.nan), scientific),
        "Weight": Numbers(words.weights, lambda w: scientific(w) if w < 0.01 else f"{w:.3f}"),
        "Share": Numbers(100 * words.shares, lambda share: f"{signed(share, 1)}%"),
        "IDF": Numbers(np.where(words.known, idf(holding, n), np.nan), signed),
        "Sentences with it": Numbers(np.where(words.known, holding, np.nan)),
    }
    table(columns | {"Note": notes.tolist()} if any(notes) else columns)
    st.caption("A word with no vector is skipped. A word with no count has p(w) = 0.")
