"""Does it help? Scores against the labels, if there are any, and then what removal moved."""

from functools import partial

import numpy as np
import streamlit as st

from sif_core.analysis import benefit, diagnostics
from sif_core.analysis.measures import Measure
from sif_core.pipeline import Result
from sif_core.sampling import SAMPLE, distinct_rows
from sif_core.wording import scope, signed
from sif_ui.features.common_component import charts
from sif_ui.features.common_component.answers import remark, sentence_table, verdict
from sif_ui.text import literal
from sif_ui.widgets import notices, parts
from sif_ui.widgets.tables import Column, Numbers, table


def live_controls(result: Result) -> tuple[str, ...]:
    """With no weights chosen, the variants W and WR still have SIF's."""
    scores_sif = result.settings.weighting == "none" and any(result.corpus.labels or ())
    return ("a", "frequencies") if scores_sif else ()


def view(result: Result) -> None:
    if not notices.has_sentences(result, 3):
        return
    labels = benefit.labels_of(result)
    if not any(result.corpus.labels or ()):
        st.info(
            "**Scores need labels,** such as each sentence's topic or source. Upload a table with "
            "a column of them under **Your data**."
        )
    elif labels.obstacle:
        st.info(f"**These labels cannot tell.** {labels.obstacle} {' '.join(labels.notes)}")
    else:
        _scores(benefit.Benefit(result))
    st.header("What did removal change?", anchor=False)
    _changes(result)


def _scores(scored: benefit.Benefit) -> None:
    with st.spinner("Finding each sentence's neighbours…"):
        verdict(scored.verdict)
    for column, measure in zip(st.columns(2, gap="large"), scored.measures, strict=False):
        with column, st.spinner("Scoring the other variants…"):
            _variants(measure)
    st.caption(literal(" ".join(["Changes are paired, with 95% intervals.", *scored.notes])))
    st.header("Does it help each label?", anchor=False)
    _by_label(scored)
    st.header("How many components?", anchor=False)
    for column, measure in zip(st.columns(2, gap="large"), scored.measures, strict=False):
        with column, st.spinner("Removing more components…"):
            if measure.by_components:
                title = measure.name.capitalize()
                st.subheader(title, anchor=False)
                parts.chart(charts.components_chart(measure), f"components-{measure.code}", title)
            elif measure is not scored.precision:
                break
            remark(benefit.components_finding(measure))


def _variants(measure: Measure) -> None:
    names = benefit.variant_names(measure.result)
    st.subheader(measure.question, anchor=False)
    figure = charts.variant_bars(measure, [names[variant] for variant in measure.variants])
    parts.chart(figure, f"scores-{measure.code}", f"Each variant's {measure.name}")
    changes = (
        f"{variant} **{signed(c.mean, 3, True)}** ± {signed(c.high - c.mean, 3)}".replace(
            " ", "\xa0"
        )
        for variant, (_, c) in list(measure.variants.items())[1:]
    )
    st.markdown(f"Against the {names['average']}: {', '.join(changes)}.")
    st.caption(measure.method)


def _by_label(scored: benefit.Benefit) -> None:
    rows, variants = scored.rows(), list(scored.precision.variants)
    names = {variant: variant for variant in variants}
    names["average"] = benefit.variant_names(scored.result)["average"].title()
    change = " − ".join(names[scored.compared[side]] for side in ("after", "before"))
    titles = {"label": "Label", "removal": "Removal", "change": change, "low": "95% from"}
    titles |= {"high": "to", **names, "chance": "Chance", "sentences": "Size", "scored": "Scored"}
    if all(row["scored"] == row["sentences"] for row in rows):
        del titles["scored"]

    def column(key: str) -> Column:
        cells = [row[key] for row in rows]
        if key in ("label", "removal"):
            return cells
        if key in ("sentences", "scored"):
            return Numbers(cells)
        return Numbers(cells, partial(signed, digits=3, plus=key in ("change", "low", "high")))

    table({title: column(key) for key, title in titles.items()})
    remark(f"{benefit.labels_finding(rows)} The scores are {scored.precision.name}.")


def _changes(result: Result) -> None:
    rows = result.without_removal.derive(
        "unlike rows", lambda: diagnostics.unlike_rows(result, SAMPLE)
    )
    before, after = result.without_removal.similarity(rows), result.similarity(rows)
    defined = np.count_nonzero(diagnostics.neighbours(after) >= 0)
    if defined < 3:
        st.info("This needs three different sentences with something left after removal.")
        return
    moved = result.derive("moved pairs", lambda: diagnostics.moved_pairs(before, after, 3))
    for title, pairs in zip(("fell most", "held best"), moved, strict=True):
        if pairs:
            st.subheader(f"The pairs whose cosine {title}", anchor=False)
            cells = [(rows[p.first], rows[p.second], p.before, p.after) for p in pairs]
            sentence_table(result, ("Sentence", "Other sentence", "Before", "After"), cells)
    changed = diagnostics.changed_neighbours(before, after)
    title = f"Removal gave {len(changed):,} of {defined:,} sentences a new nearest neighbour"
    st.subheader(title, anchor=False)
    if changed:
        titles = ("Sentence", "Nearest before", "Nearest after")
        sentence_table(result, titles, [rows[list(three)].tolist() for three in changed[:4]])
    total = len(distinct_rows(result.text))
    st.caption(
        f"These tables compare {scope(min(SAMPLE, total), total, 'distinct sentence')}. Those with "
        "the same embedding count once."
    )
