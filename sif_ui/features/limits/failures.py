"""Three things that SIF cannot see: word order, negation and antonyms."""

from dataclasses import replace

import numpy as np
import streamlit as st

from sif_core.analysis.explain import words_of
from sif_core.fast.counts import count_words
from sif_core.fit import Fit
from sif_core.method.similarity import cosines, nearest_words, paired_cosines, word_cosines
from sif_core.paper import published
from sif_core.paper.blind_spots import restore_negations, shuffle_words
from sif_core.pipeline import Result
from sif_ui.features.limits import heads, params
from sif_ui.features.limits.charts import order_losses
from sif_ui.text import clip, code, signed
from sif_ui.widgets import notices, parts, picker
from sif_ui.widgets.charts import style
from sif_ui.widgets.charts.heatmaps import vector_strips
from sif_ui.widgets.charts.words import weight_bars

NEGATED = (
    ("The film was good.", "The film was not good."),
    ("I like this soup.", "I don't like this soup."),
    ("There is a way out.", "There is no way out."),
)
ANTONYMS = (
    *(("good", "bad"), ("hot", "cold"), ("increase", "decrease"), ("buy", "sell")),
    *(("always", "never"), ("happy", "unhappy"), ("north", "south"), ("win", "lose")),
)


def order(result: Result) -> None:
    sentence = picker.pick_or_type(result) or "The dog bit the man."
    shuffled = shuffle_words(sentence, params.SHUFFLE.get())
    x = result.embed_text([sentence, shuffled])
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("Shuffling changes nothing", anchor=False)
        st.text(f"As written: {clip(sentence, 160)}\nShuffled: {clip(shuffled, 160)}")
        if x[0].any():
            figure = vector_strips(x, ["as written", "shuffled"], parts.dark())
            parts.chart(figure, "strips", "The two embeddings, dimension by dimension")
            st.metric("Cosine between the two embeddings", signed(cosines(x[0], x[1]), 3))
        else:
            notices.explain_undefined(sentence, result.words(sentence))
        st.button(
            "Shuffle again",
            icon=":material/shuffle:",
            on_click=params.SHUFFLE.set,
            args=(params.SHUFFLE.get() + 1,),
        )
    with right:
        st.subheader("Order does help other models (Table 3, published)", anchor=False)
        losses = published.order_losses()
        parts.chart(
            order_losses(losses), "order", "Points that RNNs and LSTMs lose on shuffled words"
        )
        lost = [loss for by_model in losses.values() for loss in by_model.values()]
        st.markdown(
            f"Given shuffled words, the paper's RNN and LSTMs lose **{min(lost):.1f} to "
            f"{max(lost):.1f}** points. SIF loses none, because a sum has no order to use."
        )


def negation(result: Result) -> None:
    restored = st.toggle(
        "Restore the full weight of “not”, “no”, “never” and their kin", **params.RESTORE.widget()
    )
    fit = result.fit
    if restored:
        fit = replace(fit, weights=restore_negations(fit.weights, result.vectors))
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("“Not” is a common word", anchor=False)
        words = words_of(NEGATED[0][1], fit)
        parts.chart(weight_bars(words, 200), "weights", "The weight of each word")
        plain, negated = (_embed(fit, side) for side in zip(*NEGATED, strict=True))
        found = paired_cosines(plain, negated)
        columns = dict(
            zip(("Sentence", "Its negation"), map(list, zip(*NEGATED, strict=True)), strict=True)
        )
        parts.text_table({**columns, "Cosine": [signed(cosine) for cosine in found]})
        st.markdown(
            f"“Not” has weight **{signed(words.weights[words.tokens.index('not')])}**, and these "
            f"opposites have a mean cosine of **{signed(found.mean())}**."
            if words.length == len(words.tokens) and "not" in words.tokens
            else "These English examples need English vectors."
        )
    with right:
        st.subheader("Does restoring it help with sentiment?", anchor=False)
        heads.negation_experiment(result)


def _embed(fit: Fit, sentences: tuple[str, ...]) -> np.ndarray:
    return fit.embed(count_words(sentences, fit.vectors))


def antonyms(result: Result) -> None:
    left, right = st.columns([3, 2], gap="large")
    with left:
        st.subheader("Opposites are neighbours", anchor=False)
        ranked = result.keep("antonyms", lambda: _antonym_ranks(result), result.source)
        if ranked:
            bars = [(f"{pair} (no. {rank:,})", cosine) for pair, cosine, rank in ranked]
            parts.ranked("antonyms", bars, style.AFTER, "cosine between the two words")
            near = sum(rank <= 50 for *_, rank in ranked)
            st.markdown(
                f"The number is the opposite's rank among {len(result.vectors.distinct_rows):,} "
                f"words. For **{near} of {len(ranked)}** it is in the nearest 50: opposites are "
                "used in the same places, so their vectors are alike, and no weighting can undo "
                "that."
            )
        else:
            st.info("These English examples need English vectors.")
    with right:
        word = (
            st.text_input(
                "A word's neighbours", placeholder="increase", **params.OPPOSITE_OF.widget()
            ).strip()
            or "increase"
        )
        row = result.vectors.find(word)
        nearest = (
            [] if row is None else nearest_words(result.vectors, result.vectors.matrix[row], 13)[1:]
        )
        if nearest:
            parts.ranked("neighbours", nearest, style.BEFORE, "cosine")
        else:
            st.info(f"{code(word, 30)} has no vector. Try one word, in another spelling.")


def _antonym_ranks(result: Result) -> list[tuple[str, float, int]]:
    ranked = []
    for word, opposite in ANTONYMS:
        row, other = result.vectors.find(word), result.vectors.find(opposite)
        if row is not None and other is not None:
            near = word_cosines(result.vectors, result.vectors.matrix[row])
            rank = int(
                np.sum(near[result.vectors.distinct_rows] > near[other])
            )  # the word itself is 0
            ranked.append((f"{word} – {opposite}", float(near[other]), rank))
    return ranked
