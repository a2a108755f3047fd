"""The researcher's questions about c₀: is it steady, is it syntax, and what did it change?"""

import numpy as np
import streamlit as st

from sif_core.analysis import diagnostics
from sif_core.pipeline import Result
from sif_core.wording import counted
from sif_ui.features.common_component import charts, params
from sif_ui.state import sources
from sif_ui.text import clip, codes, literal, signed
from sif_ui.widgets import notices, parts
from sif_ui.widgets.charts import style

DRIFT_A = (1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1, 1.0)


def trust(result: Result) -> None:
    if len(result.distinct) < 4:
        st.warning(
            "**Do not trust a c₀ fitted on these sentences.** It takes 4 different ones even to "
            "test it; the language's needs none."
        )
        return
    with st.spinner("Fitting c₀ on samples…"):
        found = result.unremoved.derive("stability", lambda: diagnostics.stability(result))
    agreement = float(found.typical[-1])
    size = counted(found.sizes[-1], "sentence")
    evidence = f"Two separate samples of {size} agree at a cosine of {signed(agreement, 3)}."
    if agreement >= diagnostics.STABLE:
        st.success(f"**Yes: c₀ of these sentences is steady.** {evidence}")
    elif agreement >= diagnostics.ROUGH:
        st.info(f"**Roughly.** {evidence} Trust its broad direction, not the order of its words.")
    else:
        st.warning(
            f"**No: it depends on which sentences you picked.** {evidence} Add sentences, or take "
            "c₀ from the language."
        )
    parts.chart(charts.stability_curve(found), "stability", "Agreement against the sample's size")
    st.markdown(
        "Each dot fits c₀ twice, on samples with no sentence in common. A sample holds at most "
        "half of the sentences, so the verdict errs on the cautious side."
    )


def corpora(result: Result) -> None:
    if not notices.has_sentences(result, 2):
        return
    choices = {
        c: label for c, label in sources.sentence_choices().items() if c != result.sentences.code
    }
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Compare these sentences' own c₀ with that of", width="content")
        code = parts.pick(
            "Other sentences", params.OTHER, choices, label_visibility="collapsed", width=280
        )
    mine = result.on(result.sentences).but(n_components=0, c0_from="sentences")
    other = mine.on(sources.open_sentences(code))
    if not (mine.fit.c0.any() and other.fit.c0.any()):
        st.info("One of the two has no usable word under these vectors; choose other sentences.")
        return
    angle = diagnostics.degrees_between(mine.fit.c0, other.fit.c0)
    shared = [word for word, _ in mine.nearest_words(8) if word in dict(other.nearest_words(8))]
    for i, (column, one, two) in enumerate(
        zip(st.columns(2, gap="medium"), (mine, other), (other, mine), strict=True)
    ):
        with column:
            st.markdown(f"**{literal(one.sentences.label)}**")
            parts.ranked(f"corpus-{i}", one.nearest_words(8), style.C0, "cosine to this c₀")
            telling = diagnostics.telling_words(one.fit, two.fit, 6)
            st.markdown(f"Nearer this c₀ than the other: {codes(word for word, _ in telling)}")
    st.markdown(
        f"The two directions are **{angle:.0f}°** apart, and share **{len(shared)} of 8** nearest "
        "words. What they share belongs to the language; what tells them apart is topic and style."
    )
    _drift(mine)


def _drift(result: Result) -> None:
    st.header("How the nearest words drift as a moves", anchor=False)
    with st.spinner("Fitting c₀ for each a…"):
        ranked = [result.but(weighting="sif", a=a).nearest_words(8) for a in DRIFT_A]
    nearest = [[word for word, _ in words] for words in ranked]
    parts.chart(charts.drift_chart(DRIFT_A, nearest), "drift", "The words nearest c₀ for each a")
    new = len(set(nearest[0]) - set(nearest[-1]))
    st.markdown(
        "Orange words are absent at a = 1, which is nearly the plain average. With common words "
        f"silenced at a = 1e-6, **{new} of {len(nearest[0])}** are new."
    )


def changes(result: Result) -> None:
    if not notices.has_sentences(result, 3):
        return
    before, after = (
        result.unremoved.similarity(result.sample()),
        result.removing.similarity(result.sample()),
    )

    def text(i: int) -> str:
        return clip(result.corpus.sentences[result.sample()[i]], 200)

    fell, held = diagnostics.moved_pairs(before, after, 3)
    for title, pairs in (
        ("The pairs that fell most: little but c₀ joined them", fell),
        ("The pairs that held best", held),
    ):
        st.subheader(title, anchor=False)
        columns = {
            "Sentence": [text(pair.first) for pair in pairs],
            "Other sentence": [text(pair.second) for pair in pairs],
            "Before": [signed(pair.before) for pair in pairs],
            "After": [signed(pair.after) for pair in pairs],
        }
        parts.text_table(columns)
    changed = diagnostics.changed_neighbours(before, after)
    defined = np.count_nonzero(diagnostics.neighbours(after) >= 0)
    st.subheader(
        f"Removal gave {len(changed):,} of {defined:,} sentences a new nearest neighbour",
        anchor=False,
    )
    if changed:
        titles = ("Sentence", "Nearest before", "Nearest after")
        parts.text_table(
            {title: [text(row[i]) for row in changed[:4]] for i, title in enumerate(titles)}
        )
    notices.sample_note(result, "The tables use")
