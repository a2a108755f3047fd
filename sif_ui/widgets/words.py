"""A sentence's weights and the words nearest c₀, as more than one page shows them."""

from functools import partial

import numpy as np
import streamlit as st

from sif_core.analysis import tables
from sif_core.analysis.explain import Words
from sif_core.base.display import small
from sif_core.base.findings import Template
from sif_core.base.wording import signed
from sif_core.pipeline.result import Result
from sif_core.report.charts import style
from sif_core.report.charts.chart import Chart
from sif_core.report.charts.word_bars import Bars, word_bars
from sif_ui.text import codes

MOST_BARS = 24
VERY_COMMON = 1e-3  # as a p(w): once in a thousand words

NO_WORDS = Template("no words", "None of these words has a vector, so there is no embedding.")
ONE_WORD = Template("one word", "The only word with a vector has weight {high}.")
EQUAL_WEIGHTS = Template("equal weights", "Every word has weight {high}.")
WEIGHT_RANGE = Template("range", "The weights run from {low} for {light} to {high} for {heavy}.")
REPEATS = Template("repeats", "A repeated word counts each time.")
FIRST_DRAWN = Template("first drawn", "The first {drawn} of {n:,} distinct words are drawn.")
_COMMONEST = "The commonest: {words}"
NO_VECTOR = Template("no vector", "{missing:,} of {total:,} have none (skipped).", _COMMONEST)
NO_COUNT = Template("no count", "{missing:,} of {total:,} have none (p(w) = 0).", _COMMONEST)
NONE_MISSING = Template("none missing", "None of the {total:,} is missing.")


def weights_chart(words: Words, with_shares: bool = False) -> Chart:
    """Each word's weight, and perhaps its share of the finished vector."""
    columns = {
        "weight": words.weights.astype(float),
        "note": np.where(words.p == 0, "no count", ""),
    }
    bars = {"weight": Bars(style.WEIGHTS)}
    if with_shares:
        columns["share"] = words.shares.astype(float)
        bars["share"] = Bars(style.AFTER, lambda share: f"{signed(100 * share, 0)}%")
    table = tables.table("word", words.labels, columns).head(MOST_BARS)
    title = f"Each word's {' and '.join(bars)}"
    return Chart("weights", title, table, partial(word_bars, bars=bars, notes=["note"]))


def weights_remark(words: Words) -> str:
    if not words.length:
        return str(NO_WORDS.fill())
    weights = words.weights[words.known]
    high, low = small(weights.max()), small(weights.min())
    template = ONE_WORD if len(weights) == 1 else EQUAL_WEIGHTS if high == low else WEIGHT_RANGE
    heavy, light = _with_weight(words, weights.max()), _with_weight(words, weights.min())
    findings = [template.fill(high=high, low=low, heavy=heavy, light=light)]
    if words.times.max() > 1:
        findings.append(REPEATS.fill())
    if len(words.tokens) > MOST_BARS:
        findings.append(FIRST_DRAWN.fill(drawn=MOST_BARS, n=len(words.tokens)))
    return " ".join(map(str, findings))


def _with_weight(words: Words, weight: float) -> str:
    tied = [token for token, w in zip(words.tokens, words.weights, strict=True) if w == weight]
    return codes(tied) if len(tied) <= 3 else f"{codes(tied[:3])} and {len(tied) - 3:,} more"


def no_c0() -> None:
    st.info("There is no c₀ here. Finding it needs a sentence with a vector, or word counts.")


def coverage(result: Result) -> None:
    """How many of the words have a vector and a count, and the commonest that do not."""
    counts, p = result.text.counts, result.fit.p[result.text.counts.rows]
    found, missed = int(counts.lengths.sum()), counts.missing.total()
    if not found + missed:
        return
    uncounted = np.where(p == 0, counts.occurrences, 0)
    commonest = [i for i in np.argsort(-uncounted, kind="stable")[:10] if uncounted[i]]
    left, right = st.columns(2, border=True)
    with left:
        unknown = [word for word, _ in counts.missing.most_common(10)]
        _card("Words with a vector", NO_VECTOR, missed, found + missed, unknown)
    with right:
        if found:
            words = [result.vectors.words[counts.rows[i]] for i in commonest]
            _card("Of those, with a count", NO_COUNT, int(uncounted.sum()), found, words)
        else:
            st.markdown("No word has a vector, so no count is used.")


def _card(title: str, template: Template, missing: int, total: int, commonest: list[str]) -> None:
    share = np.floor(1000 * (total - missing) / total) / 10  # Round down: 100% must mean all.
    st.metric(title, f"{share:g}%")
    template = template if missing else NONE_MISSING
    st.markdown(str(template.fill(missing=missing, total=total, words=codes(commonest))))
