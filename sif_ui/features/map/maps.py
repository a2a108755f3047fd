"""The Map page's two panels, and the sentences nearest a query."""

import numpy as np
import streamlit as st

from sif_core.analysis.describe import method_name
from sif_core.method.similarity import cosines, top
from sif_core.pipeline import Result
from sif_core.wording import counted
from sif_ui.features.map import layouts
from sif_ui.features.map.charts import sentence_map
from sif_ui.features.map.layouts import Layout
from sif_ui.state.cache import embed_all
from sif_ui.state.visitor import visitor
from sif_ui.text import signed
from sif_ui.widgets import notices, parts
from sif_ui.widgets.charts import style


def draw(result: Result, view: str, query: str) -> None:
    at_least = layouts.MIN_FOR_TSNE if view == "tsne" else 2
    if not layouts.can_draw(
        result, result.unremoved.settings if view == "c0" else result.settings, at_least
    ):
        st.info(f"This map needs at least {at_least} sentences whose embedding is not zero.")
    elif view == "c0":
        before, after = layouts.along_c0(result)
        _panels(result, [before, after], query, ([-0.2, 1.5], [-0.6, 0.6]), c0_axis=True)
        effect = (
            "removal flattens the cloud onto zero"
            if result.settings.n_components
            else "switch removal on to flatten the cloud"
        )
        st.markdown(
            f"The average sentence stands **{before.points[:, 0].mean():.2f}** along c₀, where "
            f"a typical sentence vector has length 1; {effect}. No point moves up or down."
        )
    elif view == "pca":
        before, after = (
            layouts.pca(result, result.plain.settings),
            layouts.pca(result, result.settings),
        )
        reach = layouts.pca_reach(result)
        _panels(result, [before, after], query, ([-reach, reach], [-reach, reach]))
        spread = [np.linalg.norm(layout.points, axis=1).mean() for layout in (before, after)]
        ratio = (
            f" The points spread **{spread[1] / spread[0]:.1f} times** as far in the second."
            if spread[0] > 1e-5
            else ""
        )
        st.markdown(
            "PCA shows the plane of greatest spread, with vectors scaled to length 1 and centred "
            f"for the picture only. Both sides have one scale.{ratio}"
        )
    else:
        first = layouts.tsne_layout(result, result.plain.settings)
        both = [first, layouts.tsne_layout(result, result.settings) if first else None]
        _panels(result, both, query, ([-1.1, 1.1], [-1.1, 1.1]))
        placed = " A query is put amid its three nearest points." * bool(query)
        st.markdown(
            f"t-SNE keeps neighbours together. Distances between clusters mean little.{placed}"
        )
        if not all(both):
            _wait()
    notices.sample_note(result, "The map draws")
    if (kinds := len(set(result.corpus.labels or ()) - {""})) > len(style.LABELS):
        st.caption(
            f"The {len(style.LABELS)} commonest of the {kinds:,} labels have a colour. Hover over "
            "a grey point for its own."
        )
    if unusable := len(result.corpus) - result.encoded.n_usable:
        st.caption(f"Not drawn, for want of a word with a vector: {counted(unusable, 'sentence')}.")


@st.fragment(run_every=0.5)
def _wait() -> None:
    job = visitor().job
    if job is None or job.future.done():
        st.rerun()


def _panels(
    result: Result,
    both: list[Layout | None],
    query: str,
    limits: tuple[list[float], list[float]],
    c0_axis: bool = False,
) -> None:
    labels = result.corpus.labels
    colours = style.label_colours([labels[i] for i in result.sample()] if labels else [])
    placed = [layout.place(result, query) if layout and query else None for layout in both]
    drawn = [layout.points for layout in both if layout] + [
        p[None] for p in placed if p is not None
    ]
    # The axes hold still unless a point would fall outside them.
    reach = 1.06 * np.vstack([*drawn, np.transpose(limits) / 1.06])
    x_limits, y_limits = np.transpose([reach.min(axis=0), reach.max(axis=0)]).tolist()
    for column, side, layout, spot in zip(
        st.columns(2), ("before", "after"), both, placed, strict=True
    ):
        with column:
            if layout is None:
                with st.container(
                    height=430, horizontal_alignment="center", vertical_alignment="center"
                ):
                    st.markdown(
                        ":shimmer[t-SNE is running. The rest of the page still works.]",
                        width="content",
                    )
                continue
            st.subheader(method_name(layout.settings), anchor=False)
            figure = sentence_map(
                layout.points,
                layout.positions + 1,
                [result.corpus.sentences[i] for i in layout.positions],
                [labels[i] if labels else "" for i in layout.positions],
                colours,
                (x_limits, y_limits),
                None if spot is None else (query, spot),
                c0_axis=c0_axis,
            )
            parts.chart(figure, f"map-{side}", f"The sentences as points, {side}", zoom=True)


def nearest_sentences(result: Result, query: str) -> None:
    vector = result.embed_text([query])[0]
    if not vector.any():
        notices.explain_undefined(query, result.words(query))
        return
    similarities = cosines(embed_all(result), vector)
    nearest = top(similarities, 5)
    st.header("Nearest to your query", anchor=False)
    columns = {
        "Cosine": [signed(similarities[i]) for i in nearest],
        "Sentence": [f"{i + 1}. {result.corpus.sentences[i]}" for i in nearest],
        **({"Label": [result.corpus.labels[i] for i in nearest]} if result.corpus.labels else {}),
    }
    parts.text_table(columns)
    st.caption("Found among all the sentences and in all dimensions. The query refits nothing.")
