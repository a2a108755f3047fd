"""What c₀ is: its words, its size, and what it resembles."""

import numpy as np
import streamlit as st

from sif_core.analysis import diagnostics
from sif_core.method.settings import MAX_COMPONENTS
from sif_core.method.similarity import cosines, nearest_words, top_words, word_cosines
from sif_core.paper import datasets, published
from sif_core.pipeline import Result
from sif_ui.features.common_component import charts, params
from sif_ui.text import code, codes, signed
from sif_ui.widgets import notices, parts
from sif_ui.widgets.charts import style
from sif_ui.widgets.words import nearest_remark


def words(result: Result) -> None:
    left, middle, right = st.columns([3, 3, 2], gap="medium")
    names = [
        charts.component_name(i)
        for i in range(max(1, result.settings.n_components) if result.saved else MAX_COMPONENTS)
    ]
    index = right.selectbox(
        "Component",
        range(len(names)),
        format_func=lambda i: f"{names[i]}, the common direction" if i == 0 else names[i],
        help="After c₀ come weaker directions, at right angles to it. Their sign means little.",
        **params.COMPONENT.widget(min(params.COMPONENT.get(), len(names) - 1)),
    )
    directions = (
        result.fit.common.directions if result.saved else result.spectrum(index + 1).directions
    )
    name = names[index]
    if not directions[index].any():
        left.info(f"There is no {name}: these sentences span fewer directions.")
        return
    along = result.derive("along", lambda: word_cosines(result.vectors, directions[index]), index)
    nearest = top_words(result.vectors, along, 12, result.familiar)
    farthest = [
        (w, -cosine) for w, cosine in top_words(result.vectors, -along, 12, result.familiar)
    ]
    low = -1 if farthest[0][1] < 0 else 0
    for column, title, ranked, colour in (
        (left, "Nearest to", nearest, style.C0),
        (middle, "Farthest from", farthest, style.BEFORE),
    ):
        with column:
            st.subheader(f"{title} {name}", anchor=False)
            parts.ranked(title.split()[0].lower(), ranked, colour, f"cosine to {name}", low)
    if index == 0:
        st.markdown(nearest_remark(result.fit, nearest))
        if result.sentences.code == datasets.SICK:
            st.caption(f"Published for SICK, with GloVe: {codes(published.C0_WORDS)}")
    else:
        st.markdown(f"{name} runs from {code(farthest[0][0], 30)} to {code(nearest[0][0], 30)}.")
    with right:
        _look_up(result, along, name)


def _look_up(result: Result, along: np.ndarray, name: str) -> None:
    word = st.text_input("Look up a word", placeholder="just", **params.WORD.widget()).strip()
    row = result.vectors.find(word) if word else None
    if row is not None and not np.isnan(along[row]):
        others = along[result.familiar]
        st.metric(f"Its cosine to {name}", signed(along[row]))
        st.markdown(
            f"{code(result.vectors.words[row], 30)} ranks {1 + np.sum(others > along[row]):,} of "
            f"{len(others):,} common words."
        )
    elif word:
        st.info(f"{code(word, 30)} has no vector. Try one word, in another spelling.")


def size(result: Result) -> None:
    left, middle, right = st.columns(3, gap="medium")
    with left:
        st.subheader("The singular spectrum", anchor=False)
        shares = result.shares(MAX_COMPONENTS)
        parts.chart(
            charts.spectrum_bars(shares, result.settings.n_components),
            "spectrum",
            "Each direction's share",
        )
        whose = "the language's" if result.fit.c0_from == "language" else "these sentences'"
        st.markdown(
            f"The strongest direction holds **{shares[0]:.0%}** of {whose} energy (squared length, "
            f"not centred). The next holds {shares[1]:.0%}."
        )
    x = result.unremoved.embed(result.sample())
    drawn = result.sample()[x.any(axis=1)]
    with middle:
        st.subheader("Each sentence along c₀", anchor=False)
        if len(drawn):
            along = diagnostics.share_along(x[x.any(axis=1)], result.fit.c0)
            figure = charts.share_by_sentence(
                along, drawn + 1, [result.corpus.sentences[i] for i in drawn]
            )
            parts.chart(figure, "along", "Each sentence's share along c₀")
            st.markdown(
                f"Between **{along.min():.0%}** and **{along.max():.0%}** of a sentence lies along "
                "c₀. Removal discards that part."
            )
        else:
            st.info("This needs a usable sentence.")
    with right:
        st.subheader("Cosines of all pairs", anchor=False)
        before, after = (
            diagnostics.pair_cosines(v) for v in (x, result.removing.embed(result.sample()))
        )
        before, after = before[~np.isnan(before)], after[~np.isnan(after)]
        if len(after):
            parts.chart(
                charts.cosine_histogram(before, after),
                "pairs",
                "Pair cosines before and after removal",
            )
            st.markdown(
                f"Removal moves the mean cosine from **{signed(before.mean())}** to "
                f"**{signed(after.mean())}**."
            )
        else:
            st.info("This needs two sentences with something left after removal.")
    notices.sample_note(result, "The second and third charts, and their figures, are of")


def identity(result: Result) -> None:
    fit = result.fit
    left, right = st.columns([2, 3], gap="large")
    with left:
        st.subheader("How near is c₀ to…", anchor=False)
        if notices.has_sentences(result, 2):
            _look_alikes(result)
    with right:
        st.subheader("Does it follow word frequency?", anchor=False)
        alignment = result.derive("alignment", lambda: diagnostics.alignment_by_frequency(fit))
        if not len(alignment.p):
            st.info("No word has a count, so there are no frequencies to compare with.")
            return
        examples = [result.vectors.words[row] for row in alignment.examples]
        figure = charts.alignment_chart(alignment, fit.p[alignment.examples], examples)
        parts.chart(figure, "alignment", "Cosine to c₀ against word frequency")
        rare, common = alignment.quartiles[[0, -1], 1]
        st.markdown(
            f"The median cosine to c₀ is **{signed(rare)}** for the rarest words and "
            f"**{signed(common)}** for the commonest."
        )


def _look_alikes(result: Result) -> None:
    def compute() -> dict[str, tuple[float, list[str]]]:
        found = diagnostics.look_alikes(result)
        return {
            name: (
                float(cosines(u, result.fit.c0)),
                [w for w, _ in nearest_words(result.vectors, u, 5)],
            )
            for name, u in found.items()
        }

    found = result.derive("look-alikes", compute)
    titles = {
        "mean": "the mean sentence vector",
        "language": "the language's c₀, which uses no sentences",
        "centred": "the first direction after centring (ordinary PCA)",
    }
    for name, (cosine, nearest) in found.items():
        with st.container(border=True, gap="xxsmall"):
            st.markdown(f"…{titles[name]}: cosine **{signed(cosine, 3)}**")
            st.caption(f"Nearest words: {codes(nearest) or 'none'}")
    st.markdown(
        "Algorithm 1 does not centre. Centring subtracts the mean first, and then finds how "
        "sentences *differ*."
    )
