"""One set, pair by pair: where the cosine and the score disagree, and why."""

import numpy as np
import streamlit as st

from sif_core.analysis.describe import method_name
from sif_core.analysis.explain import Words, words_of
from sif_core.corpus import Pairs
from sif_core.method.settings import Settings
from sif_core.sampling import SAMPLE
from sif_core.wording import counted, signed
from sif_paper import evaluation
from sif_ui.features.benchmarks import params, verdicts
from sif_ui.features.benchmarks.bench import Bench
from sif_ui.features.benchmarks.charts import predicted_against_scores
from sif_ui.features.benchmarks.setup import MEASURES
from sif_ui.widgets import explanation, marks, parts

WORST_SHOWN = 5


def draw(bench: Bench) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        name = bench.names[0]
        if len(choices := {name: name for name in bench.names}) > 1:
            name = parts.pick(
                "Set", params.SET, choices, label_visibility="collapsed", then=params.WORST.reset
            )
        with st.spinner("Scoring…"):
            result = bench.results(bench.settings)[name]
        pairs, worst = result.pairs, result.worst(WORST_SHOWN)
        drawn = np.sort(np.random.default_rng(0).permutation(len(pairs))[:SAMPLE])
        figure = predicted_against_scores(
            pairs.scores[drawn],
            result.cosines[drawn],
            bench.cached("hover", lambda: _hover(bench, pairs, drawn), name),
            np.column_stack([pairs.scores[worst], result.cosines[worst]]),
            {"illustrative": "model-labelled score", "upload": "your score"}.get(
                bench.suite, "people's score"
            ),
        )
        parts.chart(figure, "pairs", "Each pair's cosine against its score")
        if np.isnan(result.r(bench.measure)):
            st.info(verdicts.UNDEFINED)
            return
        low, high = (signed(end, 1) for end in bench.interval(bench.settings, [name]))
        spread = f"95% interval {low} to {high}"
        if len(pairs) < evaluation.FEW_PAIRS:
            spread = f"but {counted(len(pairs), 'pair')} are too few to rely on"
        sampled = f" {len(drawn):,} of its {len(pairs):,} pairs are drawn."
        st.markdown(
            f"{method_name(bench.settings)}: {MEASURES[bench.measure]} is "
            f"**{signed(result.r(bench.measure), 1)}** ({spread})."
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
                    both = (marks.as_html(bench.base, s[i], 110) for s in (pairs.left, pairs.right))
                    st.html("".join(f'<p class="sif-pair">{each}</p>' for each in both))
                    st.caption(f"score {pairs.scores[i]:g}, cosine {signed(result.cosines[i])}")
    if 0 < params.WORST.get() <= len(worst):
        _explain(bench, name, int(worst[params.WORST.get() - 1]))


def _hover(bench: Bench, pairs: Pairs, drawn: np.ndarray) -> list[str]:
    sides = (pairs.left, pairs.right)
    return ["<br>".join(marks.for_hover(bench.base, side[i]) for side in sides) for i in drawn]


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
        return words_of(left, runs[0].fit), words_of(right, runs[-1].fit)

    methods = {method_name(m): words(m) for m in (bench.methods["average"], bench.settings)}
    sentences = prepared.pairs.left[position], prepared.pairs.right[position]
    explanation.word_by_word(
        f"Pair {params.WORST.get()}, word by word", sentences, methods, params.WORST.reset
    )
