"""How much does each word count, and why?"""

import numpy as np
import streamlit as st

from sif_core.method.weights import idf
from sif_core.wording import scientific
from sif_ui import shell
from sif_ui.text import code, signed
from sif_ui.widgets import notices, page, parts, picker
from sif_ui.widgets.charts import words as charts
from sif_ui.widgets.words import idf_remark, scaled_idf, weights_remark

result = shell.ensure()
ready = page.begin("How much does each word count, and why?", result) and page.has_words(result)

sentence = picker.pick_or_type(result)

if not ready:
    pass
elif not (sentence or len(result.corpus)):
    st.info("Type a sentence above, or choose a set in the sidebar.")
elif not (words := result.words(sentence)).tokens:
    notices.explain_undefined(sentence, words)
else:
    left, right = st.columns(2, gap="medium")
    with left:
        st.subheader("Each word's weight", anchor=False)
        parts.chart(charts.weight_bars(words, 190), "weights", "The weight of each word")
        st.markdown(weights_remark(words))
        st.subheader("Its share of the sentence vector", anchor=False)
        if words.defined:
            parts.chart(
                charts.share_bars(words, 190), "shares", "Each word's share of the sentence"
            )
            most = int(np.nanargmax(words.shares))
            st.markdown(
                f"{code(words.tokens[most], 30)} supplies {signed(100 * words.shares[most], 0)}% "
                "of the finished vector. The shares add up to 100%."
            )
        else:
            notices.explain_undefined(sentence, words)
    with right:
        st.subheader("The commoner the word, the less it weighs", anchor=False)
        curve = charts.weight_curve(
            words, result.settings.a, word2vec=True, idf=scaled_idf(result, words.rows), height=400
        )
        parts.chart(curve, "curve", "Weight against word frequency")
        st.markdown(
            f"SIF's weight is ½ where p(w) = a = {scientific(result.settings.a)}. "
            "At a = 1e-4 it runs "
            f"close to word2vec's subsampling (the paper's Figure 1). {idf_remark(result)}"
        )

    st.header("The numbers", anchor=False)
    parts.table(
        {
            "Word": words.tokens,
            "Times": words.times,
            "p(w)": np.where(words.p > 0, words.p, np.nan),
            "Weight": words.weights,
            "Share": 100 * words.shares,
            "IDF": np.where(
                words.known,
                idf(result.counts.sentences_with()[words.rows], result.encoded.n_usable),
                np.nan,
            ),
            "Note": np.select([~words.known, words.p == 0], ["no vector", "no count"], ""),
        },
        {"p(w)": "%.2e", "Weight": "%.3f", "Share": "%.1f%%", "IDF": "%.2f"},
    )
    st.caption("A word with no vector is skipped. A word with no count has p(w) = 0.")
