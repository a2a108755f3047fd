"""Does it help? With queries, a search is scored. Otherwise, the sentences are compared."""

from functools import partial

import numpy as np
import streamlit as st

from sif_core.analysis import benefit, diagnostics
from sif_core.analysis.intervals import Change
from sif_core.analysis.labels import labels_of
from sif_core.base.wording import scope, signed
from sif_core.pipeline.result import Result
from sif_core.pipeline.sampling import SAMPLE, distinct_rows
from sif_core.report import evidence
from sif_ui.features.common_component import pinned, queries, search
from sif_ui.features.common_component.answers import remark, sentence_table, verdict
from sif_ui.text import literal
from sif_ui.widgets import notices, parts
from sif_ui.widgets.tables import Column, Numbers, table


def live_controls(result: Result) -> tuple[str, ...]:
    """With no weights chosen, the variants W and WR still have SIF's. A search has neither."""
    scores_variants = (
        result.source.has_weights
        and any(result.corpus.labels or ())
        and not queries.are_given(result)
    )
    return ("a", "frequencies") if scores_variants and result.settings.weighting == "none" else ()


def view(result: Result) -> None:
    if chosen := queries.choose(result):
        search.view(chosen, pinned.other_than(result))
        return
    if first := pinned.other_than(result):
        pinned.heading(first, result, with_scores=True)
        pinned.side_by_side(first, result, _answer)
        return
    if not notices.has_sentences(result, 3):
        return
    if not any(result.corpus.labels or ()):
        st.info(
            "**Scores need labels,** such as each sentence's topic or source. Upload a spreadsheet "
            "with a column of them under **Your data**."
        )
        _changes(result)
        return
    place = st.container()
    _changes(result)  # The scores stand above this, but they take longer, so they are drawn later.
    labels, obstacle = labels_of(result.text), benefit.obstacle(result)
    with place:
        with st.spinner("Finding each sentence's neighbours…"):
            verdict(obstacle or benefit.Benefit(result).verdict())
        if obstacle:
            st.caption(" ".join(labels.notes))
        else:
            _scores(benefit.Benefit(result))


def _answer(result: Result) -> pinned.Answer:
    if obstacle := benefit.obstacle(result):
        return pinned.Answer([obstacle])
    scored = benefit.Benefit(result)
    return pinned.Answer([scored.verdict()], [*map(evidence.variants, scored.measures)])


def _scores(scored: benefit.Benefit) -> None:
    for column, measure in zip(st.columns(2, gap="large"), scored.measures, strict=False):
        with column, st.spinner("Scoring the other variants…"):
            parts.panel(evidence.variants(measure))
    st.caption(literal(" ".join(["Changes are paired, with 95% intervals.", *scored.notes])))
    st.header("Does it help each label?", anchor=False)
    _by_label(scored)
    if scored.precision.has_choice_of_components:
        st.header("How many components?", anchor=False)
        for column, measure in zip(st.columns(2, gap="large"), scored.measures, strict=False):
            with column, st.spinner("Removing more components…"):
                for chart in evidence.by_components(measure):
                    parts.panel(chart)


def _by_label(scored: benefit.Benefit) -> None:
    rows, variants = scored.rows(), list(scored.precision.variants)
    names = {variant: variant for variant in variants}
    names["average"] = benefit.variant_names(scored.result)["average"].title()
    change = " − ".join(names[scored.compared[side]] for side in ("after", "before"))
    titles = {"label": "Label", "removal": "Removal", "change": change, "low": "95% from"}
    titles |= {"high": "to", **names, "chance": "Chance", "sentences": "Size", "scored": "Scored"}
    if all(row["scored"] == row["sentences"] for row in rows):
        del titles["scored"]

    digits = max(Change(row["change"], row["low"], row["high"]).digits for row in rows)

    def column(key: str) -> Column:
        cells = [row[key] for row in rows]
        if key in ("label", "removal"):
            return cells
        if key in ("sentences", "scored"):
            return Numbers(cells)
        is_change = key in ("change", "low", "high")
        return Numbers(cells, partial(signed, digits=digits if is_change else 3, plus=is_change))

    table({title: column(key) for key, title in titles.items()})
    remark(benefit.labels_findings(rows))
    st.caption(f"The scores are {scored.precision.name}.")


def _changes(result: Result) -> None:
    st.header("What did removal change?", anchor=False)
    rows = diagnostics.unlike_rows(result.plain_average, SAMPLE)
    before, after = result.without_removal.similarity(rows), result.similarity(rows)
    defined = np.count_nonzero(np.isfinite(after.diagonal()))
    if defined < 3:
        st.info("This needs three different sentences with something left after removal.")
        return
    titles = ("The pairs whose cosine fell most", "The pairs whose cosine held best")
    with st.container(key="moved"):
        for title, pairs in zip(titles, diagnostics.moved_pairs(before, after, 3), strict=True):
            if cells := [(rows[i], rows[j], before[i, j], after[i, j]) for i, j in pairs]:
                st.subheader(title, anchor=False)
                sentence_table(result, ("Sentence", "Other sentence", "Before", "After"), cells)
    changed = diagnostics.changed_neighbours(before, after)
    title = f"Removal gave {len(changed):,} of {defined:,} sentences a new nearest neighbour"
    st.subheader(title, anchor=False)
    if cells := [tuple(rows[list(three)]) for three in changed[:4]]:
        sentence_table(result, ("Sentence", "Nearest before", "Nearest after"), cells)
    total = len(distinct_rows(result.text))
    st.caption(
        f"These tables compare {scope(min(SAMPLE, total), total, 'distinct sentence')}. Those with "
        "the same embedding count once."
    )
