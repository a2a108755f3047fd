"""One set, pair by pair: where the cosine and the score disagree, and why."""

import numpy as np
import streamlit as st

from sif_core.analysis.describe import method_name
from sif_core.analysis.explain import Words
from sif_core.method.settings import Settings
from sif_core.paper import evaluation
from sif_core.pipeline import SAMPLE
from sif_ui.features.benchmarks import params
from sif_ui.features.benchmarks.bench import Bench
from sif_ui.features.benchmarks.setup import MEASURES
from sif_ui.text import clip, signed
from sif_ui.widgets import explanation, parts
from sif_ui.widgets.charts.benchmarks import predicted_against_scores

WORST_SHOWN = 5


def draw(bench: Bench) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        choices = {name: name for name in bench.names}
        name = parts.pick(
            "Set", params.SET, choices, label_visibility="collapsed", then=params.WORST.reset
        )
        with parts.progress("Scoring…") as report:
            result = bench.results(bench.settings, report)[name]
        pairs, worst = result.pairs, result.worst(WORST_SHOWN)
        drawn = np.sort(np.random.default_rng(0).permutation(len(pairs))[:SAMPLE])
        figure = predicted_against_scores(
            pairs.scores[drawn],
            result.cosines[drawn],
            [(pairs.left[i], pairs.right[i]) for i in drawn],
            np.column_stack([pairs.scores[worst], result.cosines[worst]]),
            {"illustrative": "model-labelled score", "upload": "your score"}.get(
                bench.suite, "people's score"
            ),
        )
        parts.chart(figure, "pairs", "Each pair's cosine against its score")
        low, high = (signed(end, 1) for end in bench.interval(bench.settings, [name]))
        sampled = f" {len(drawn):,} of its {len(pairs):,} pairs are drawn."
        st.markdown(
            f"{method_name(bench.settings)}: {MEASURES[bench.measure]} is "
            f"**{signed(result.r(bench.measure), 1)}** (95% interval {low} to {high})."
            + (sampled if len(drawn) < len(pairs) else "")
        )
    with right:
        st.subheader("The pairs that it gets most wrong", anchor=False)
        for rank, i in enumerate(worst, 1):
            with st.container(
                horizontal=True, vertical_alignment="center", wrap=False, key=f"worst-{rank}"
            ):
                st.button(
                    f"{rank}\\. Why?",
                    on_click=_open,
                    args=(rank,),
                    type="primary" if rank == params.WORST.get() else "secondary",
                )
                with st.container(gap=None):
                    st.text(f"{clip(pairs.left[i], 52)}\n{clip(pairs.right[i], 52)}")
                    st.caption(f"score {pairs.scores[i]:g}, cosine {signed(result.cosines[i])}")
    if 0 < params.WORST.get() <= len(worst):
        _explain(bench, name, int(worst[params.WORST.get() - 1]))


def _open(rank: int) -> None:
    params.WORST.set(rank)
    explanation.bring_into_view()


def _explain(bench: Bench, name: str, position: int) -> None:
    (prepared,) = bench.some([name])

    def words(settings: Settings) -> tuple[Words, Words]:
        runs, (left, right) = (
            evaluation.runs(prepared, bench.p, settings),
            prepared.tokens(position),
        )
        return runs[0].words(left), runs[-1].words(right)

    methods = {method_name(m): words(m) for m in (bench.methods["average"], bench.settings)}
    sentences = prepared.pairs.left[position], prepared.pairs.right[position]
    explanation.word_by_word(
        f"Pair {params.WORST.get()}, word by word", sentences, methods, params.WORST.reset
    )
