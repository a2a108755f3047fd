"""One set, pair by pair: where the cosine and the score disagree, and why."""

from typing import Any

import numpy as np
import streamlit as st

from sif_core.analysis.describe import method_name
from sif_core.analysis.explain import Words, words_of
from sif_core.caching import cached
from sif_core.method.settings import Settings
from sif_core.sampling import SAMPLE
from sif_core.wording import signed
from sif_paper import evaluation
from sif_paper.scores import Gap
from sif_ui.features.benchmarks import findings, params
from sif_ui.features.benchmarks.bench import ILLUSTRATIVE, Bench
from sif_ui.features.benchmarks.charts import predicted_against_scores
from sif_ui.features.benchmarks.frame import MEASURES
from sif_ui.state.visitor import UPLOAD
from sif_ui.widgets import explanation, marks, parts

WORST_SHOWN = 5
_SCORE_TITLES = {ILLUSTRATIVE: "model-labelled score", UPLOAD: "your score"}


def draw(bench: Bench) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        name = bench.names[0]
        if bench.has_twenty:
            menu, then = {name: name for name in bench.names}, params.WORST.reset
            name = parts.pick("Set", params.SET, menu, label_visibility="collapsed", then=then)
        (found,) = bench.predictions(bench.settings, [name])
        pairs, worst = found.pairs, found.worst(WORST_SHOWN)
        drawn = np.sort(np.random.default_rng(0).permutation(len(pairs))[:SAMPLE])
        figure = predicted_against_scores(
            pairs.scores[drawn],
            found.cosines[drawn],
            _hover_texts(bench, name, drawn),
            np.column_stack([pairs.scores[worst], found.cosines[worst]]),
            _SCORE_TITLES.get(bench.suite, "people's score"),
        )
        parts.chart(figure, "pairs", "Each pair's cosine against its score")
        scores = bench.scores(bench.settings, [name])
        over_zero = Gap(scores.mean, *scores.interval, len(pairs))
        method, measure = method_name(bench.settings), MEASURES[bench.measure]
        score = findings.SCORE.fill(method=method, measure=measure, gap=over_zero)
        st.markdown(str(findings.unreliable(over_zero) or score))
        if len(drawn) < len(pairs):
            st.caption(f"The chart shows a random {len(drawn):,} of the {len(pairs):,} pairs.")
    if np.isnan(scores.mean):
        return
    with right:
        st.subheader("The pairs that it gets most wrong", anchor=False)
        for rank, i in enumerate(worst, 1):
            with st.container(
                horizontal=True, vertical_alignment="center", wrap=False, key=f"worst-{rank}"
            ):
                kind: Any = "primary" if rank == params.WORST.get() else "secondary"
                st.button(f"{rank}\\. Why?", on_click=_open, args=(rank,), type=kind)
                with st.container(gap=None):
                    both = (marks.as_html(bench.base, s[i], 110) for s in (pairs.left, pairs.right))
                    st.html("".join(f'<p class="sif-pair">{each}</p>' for each in both))
                    st.caption(f"score {pairs.scores[i]:g}, cosine {signed(found.cosines[i])}")
    if 0 < params.WORST.get() <= len(worst):
        _explain(bench, name, int(worst[params.WORST.get() - 1]))


@cached
def _hover_texts(bench: Bench, name: str, rows: np.ndarray) -> list[str]:
    pairs = bench.prepared([name])[0].pairs
    sides = (pairs.left, pairs.right)
    return ["<br>".join(marks.for_hover(bench.base, side[i]) for side in sides) for i in rows]


def _open(rank: int) -> None:
    params.WORST.set(rank)
    explanation.bring_into_view()


def _explain(bench: Bench, name: str, position: int) -> None:
    (prepared,) = bench.prepared([name])
    left, right = prepared.tokens(position)

    def words(settings: Settings) -> tuple[Words, Words]:
        results = evaluation.results_for(prepared, bench.p(), settings)
        return words_of(left, results[0].fit), words_of(right, results[-1].fit)

    methods = {
        method_name(m): words(m) for m in (bench.base.plain_average.settings, bench.settings)
    }
    sentences = prepared.pairs.left[position], prepared.pairs.right[position]
    explanation.word_by_word(
        f"Pair {params.WORST.get()}, word by word", sentences, methods, params.WORST.reset
    )
