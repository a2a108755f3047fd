"""What c₀ is: its words and sentences, its size, how steady it is, and what it resembles."""

from functools import partial

import numpy as np
import streamlit as st

from sif_core.analysis import diagnostics, portrait
from sif_core.analysis.trust import ROUGH, STABLE, borrowed_from, stability, trust
from sif_core.method.settings import MAX_COMPONENTS
from sif_core.method.similarity import cosines, top_words, word_cosines
from sif_core.pipeline import Result
from sif_core.sampling import distinct_rows, sample_rows
from sif_core.word_lists import displayable_rows
from sif_core.wording import signed
from sif_paper import datasets, published
from sif_ui.features.common_component import charts, params
from sif_ui.features.common_component.answers import remark, sentence_table, verdict
from sif_ui.text import code, codes
from sif_ui.widgets import marks, notices, parts
from sif_ui.widgets.charts import style
from sif_ui.widgets.words import nearest_remark

LOOK_ALIKES = {
    "mean": "the mean sentence",
    "language": "the language's c₀",
    "centred": "centred PCA's first axis",
}


def words(result: Result) -> None:
    has_words = result.source.has_words
    left, middle, right = st.columns([3, 3, 2], gap="medium") if has_words else [st.container()] * 3
    count = len(portrait.components(result).shares) if result.uses_saved else MAX_COMPONENTS
    names = [charts.component_name(i) for i in range(count)]
    index = right.selectbox(
        "Component",
        range(count),
        format_func=names.__getitem__,
        help="After c₀ come weaker directions, at right angles to it. Their sign means little.",
        width=280,
        **params.COMPONENT.widget(min(params.COMPONENT.get(), count - 1)),
    )
    name = names[index]
    direction = portrait.components(result).directions[index] if index else result.fit.c0
    if not direction.any():
        left.info(f"There is no {name}: these vectors span fewer directions.")
        return
    if has_words:
        along = result.derive(
            "word cosines", lambda: word_cosines(result.vectors, direction), index
        )
        _nearest_words(result, along, name, (left, middle))
        with right:
            _look_up(result, along, name)
    _sentences_along(result, direction, name)


def _nearest_words(result: Result, along: np.ndarray, name: str, columns: tuple) -> None:
    nearest = top_words(result.vectors, along, 12, displayable_rows(result))
    farthest = [(w, -c) for w, c in top_words(result.vectors, -along, 12, displayable_rows(result))]
    low = -1 if farthest[0][1] < 0 else 0
    sides = (("Nearest to", nearest, style.C0), ("Farthest from", farthest, style.BEFORE))
    for column, (title, ranked, colour) in zip(columns, sides, strict=True):
        with column:
            st.subheader(f"{title} {name}", anchor=False)
            parts.ranked(title.split()[0].lower(), ranked, colour, f"cosine to {name}", low)
    if name != "c₀":
        st.markdown(f"{name} runs from {code(farthest[0][0], 30)} to {code(nearest[0][0], 30)}.")
        return
    st.markdown(nearest_remark(result.fit, nearest))
    if result.inputs.sentences.code == datasets.SICK:
        st.caption(f"Published for SICK, with GloVe: {codes(published.C0_WORDS)}")


def _look_up(result: Result, along: np.ndarray, name: str) -> None:
    word = st.text_input("Look up a word", placeholder="just", **params.WORD.widget()).strip()
    row = result.vectors.find(word) if word else None
    if row is not None and not np.isnan(along[row]):
        others = along[np.union1d(displayable_rows(result), [row])]
        st.metric(f"Its cosine to {name}", signed(along[row]))
        st.markdown(
            f"{code(result.vectors.words[row], 30)} ranks {1 + np.sum(others > along[row]):,} of "
            f"{len(others):,} common words."
        )
    elif word:
        st.info(f"{code(word, 30)} has no vector. Try one word, in another spelling.")


def _sentences_along(result: Result, direction: np.ndarray, name: str) -> None:
    found = portrait.along(result, direction)
    if len(found.rows) < 2:
        st.caption(f"Listing the sentences most and least along {name} takes two different ones.")
        return
    sides = zip(("most", "least"), found.ends(5), (found.most, found.least), strict=True)
    for column, (which, end, keywords) in zip(st.columns(2, gap="medium"), sides, strict=True):
        with column:
            st.subheader(f"Sentences {which} along {name}", anchor=False)
            sentence_table(result, ("Sentence", "Cosine"), end)
            if keywords:
                st.markdown(f"Words that go with this end: {codes(k.word for k in keywords)}")
    st.caption(found.finding)


def size(result: Result) -> None:
    answer = st.container()  # it takes a pass over every sentence, so the charts come first
    left, middle, right = st.container(key="sizes").columns(3, gap="medium")
    with left:
        st.subheader("The singular spectrum", anchor=False)
        found = portrait.components(result)
        removed = 1 if result.settings.remover.centres else result.settings.n_components
        figure = charts.spectrum_bars(found.shares, removed)
        parts.chart(figure, "spectrum", "Each direction's share of the energy")
        remark(f"{found.finding} Energy is squared length, not centred.")
    x = result.without_removal.embed(sample_rows(result.text))
    drawn = sample_rows(result.text)[x.any(axis=1)]
    with middle:
        st.subheader("Each sentence along c₀", anchor=False)
        if len(drawn):
            along = cosines(x[x.any(axis=1)], result.fit.c0) ** 2
            figure = charts.share_by_sentence(along, _hovers(result, drawn))
            parts.chart(figure, "along", "Each sentence's share along c₀")
            span = " to ".join(dict.fromkeys(f"**{v:.0%}**" for v in (along.min(), along.max())))
            st.markdown(f"{span} of a sentence's energy lies along c₀.")
        else:
            st.info("This needs a usable sentence.")
    with right:
        st.subheader("Cosines of all pairs", anchor=False)
        before, after = (
            diagnostics.pair_cosines(v) for v in (x, result.embed(sample_rows(result.text)))
        )
        before, after = before[~np.isnan(before)], after[~np.isnan(after)]
        if len(before) and len(after):
            figure = charts.cosine_histogram(before, after)
            parts.chart(figure, "pairs", "Pair cosines before and after removal")
            old, new = (
                " to ".join(map(signed, np.percentile(v, [25, 75]))) for v in (before, after)
            )
            st.markdown(f"The middle half runs from **{old}** before, and **{new}** after.")
        else:
            st.info("This needs two sentences with something left after removal.")
    notices.sample_note(result, "The second and third charts, and their figures, are of")
    with answer:
        verdict(portrait.size_finding(result))


def _hovers(result: Result, rows: np.ndarray) -> list[str]:
    def compute() -> list[str]:
        return [f"{i + 1}. {marks.for_hover(result, result.corpus.sentences[i])}" for i in rows]

    return result.cached(
        "hovers", compute, result.inputs.sentences, result.inputs.source, rows.tobytes()
    )


def steadiness(result: Result) -> None:
    with st.spinner("Fitting c₀ on samples…"):
        verdict(trust(result))
        if len(distinct_rows(result.text)) < 4:
            return
        found, borrowed = stability(result), borrowed_from(result)
    figure = charts.stability_curve(found, borrowed)
    parts.chart(figure, "stability", "Agreement against the sample's size")
    st.markdown(
        "Each dot fits c₀ on a random sample of these sentences, and two samples have no sentence "
        "in common. A sample holds at most half of them, so the whole is steadier than it shows. "
        f"The dotted lines mark {STABLE} (steady) and {ROUGH} (rough)."
    )


def identity(result: Result) -> None:
    if not notices.has_sentences(result, 2):
        return
    with st.spinner("Reading the sentences…"):
        verdict(portrait.identity(result))
    alike = portrait.look_alikes(result)
    for column, (name, cosine) in zip(st.columns(3), alike.items(), strict=False):
        column.metric(f"Cosine to {LOOK_ALIKES[name]}", signed(cosine, 3), border=True)
    drivers = portrait.drivers(result)
    for column, driver in zip(st.columns(2, gap="medium"), drivers, strict=False):
        with column:
            st.subheader(f"Does it follow {driver.name}?", anchor=False)
            key = "alignment" if driver.name == "word frequency" else "length"
            figure = charts.driver_chart(driver, partial(marks.for_hover, result))
            parts.chart(figure, key, f"Cosine to c₀ against {driver.name}")
            remark(driver.finding)
    if len(drivers) < 2:
        st.caption("Sentence length needs the sentences' text, and word frequency needs counts.")
