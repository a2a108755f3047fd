"""One set, pair by pair: where the cosine and the score disagree, and why."""

from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from sif_core.analysis import tables
from sif_core.analysis.describe import method_name
from sif_core.analysis.explain import Words, words_of
from sif_core.analysis.skipped_words import skipped
from sif_core.base.caching import cached
from sif_core.base.wording import signed
from sif_core.method.settings import Settings
from sif_core.pipeline.sampling import SAMPLE
from sif_core.report.charts.chart import Chart
from sif_paper import evaluation
from sif_paper.scores import Gap
from sif_ui import marks
from sif_ui.features.benchmarks import charts, findings, params
from sif_ui.features.benchmarks.bench import ILLUSTRATIVE, Bench
from sif_ui.features.benchmarks.frame import MEASURES, invite_to_glove
from sif_ui.state.visitor import UPLOAD
from sif_ui.widgets import explanation, parts

WORST_SHOWN = 5
_SCORE_TITLES = {ILLUSTRATIVE: "model-labelled score", UPLOAD: "your score"}


def draw(bench: Bench) -> None:
    invite_to_glove(bench)
    left, right = st.columns(2, gap="medium")
    with left:
        name = bench.names[0]
        if bench.has_twenty:
            menu, then = {name: name for name in bench.names}, params.WORST.reset
            name = parts.pick("Set", params.SET, menu, label_visibility="collapsed", then=then)
        (found,) = bench.predictions(bench.settings, [name])
        pairs, worst = found.pairs, found.worst(WORST_SHOWN)
        drawn = np.sort(np.random.default_rng(0).permutation(len(pairs))[:SAMPLE])
        rows, ranks = (
            np.union1d(drawn, worst),
            dict(zip(worst, range(1, WORST_SHOWN + 1), strict=False)),
        )
        columns = {"score": pairs.scores[rows], "cosine": found.cosines[rows].astype(float)}
        columns["most wrong"] = np.array([ranks.get(i, np.nan) for i in rows], dtype=float)
        table = tables.table("pair", rows + 1, columns | _texts(bench, name, drawn, rows))
        figure = partial(charts.pairs, score_name=_SCORE_TITLES.get(bench.suite, "people's score"))
        parts.chart(Chart("pairs", f"{name}: each pair's cosine against its score", table, figure))
        scores = bench.scores(bench.settings, [name])
        over_zero = Gap(scores.mean, *scores.interval, len(pairs))
        method, measure = method_name(bench.settings), MEASURES[bench.measure]
        score = findings.SCORE.fill(method=method, measure=measure, gap=over_zero)
        st.markdown(str(findings.unreliable(over_zero) or score))
        if len(drawn) < len(pairs):
            st.caption(
                f"The chart shows a random {len(drawn):,} of the {len(pairs):,} pairs, "
                "and the most wrong."
            )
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


def _texts(bench: Bench, name: str, drawn: np.ndarray, rows: np.ndarray) -> dict[str, list[str]]:
    """The sentences of these rows. Those of the sample do not change with the settings."""
    sampled = dict(zip(drawn, _sentences(bench, name, drawn), strict=True))
    found = [sampled.get(i) or _sentences(bench, name, np.array([i]))[0] for i in rows]
    return {column: [each[column] for each in found] for column in found[0]}


@cached
def _sentences(bench: Bench, name: str, rows: np.ndarray) -> list[dict[str, str]]:
    pairs = bench.prepared([name])[0].pairs
    sides = {"first": pairs.left, "second": pairs.right}
    return [
        {side: texts[i] for side, texts in sides.items()}
        | {
            f"skipped in {side}": skipped(bench.base, texts[i], 150)
            for side, texts in sides.items()
        }
        for i in rows
    ]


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
