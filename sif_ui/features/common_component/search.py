"""Does it help a search? The verdict, the threshold, and the cases behind them."""

import json
from functools import partial
from pathlib import Path

import numpy as np
import streamlit as st

from sif_core.analysis import retrieval
from sif_core.analysis.diagnostics import name_of
from sif_core.analysis.intervals import Change
from sif_core.analysis.search import Search, results_for
from sif_core.base.display import clip
from sif_core.base.inputs import private_input
from sif_core.base.wording import percent, signed
from sif_core.pipeline.result import Result
from sif_ui.features.common_component import decision, params
from sif_ui.features.common_component.answers import remark, sentence_table, verdict
from sif_ui.state import budget
from sif_ui.text import literal
from sif_ui.widgets.tables import Column, Html, Numbers, table

MOST_OFFERED = 5000  # queries in the menu; any other is found by typing it in full
_THRESHOLD = st.components.v2.component(
    "sif_threshold",
    js=Path(__file__).with_name("threshold.js").read_text(encoding="utf-8"),
    isolate_styles=False,
)


def view(search: Search, pinned: Result | None) -> None:
    if search.obstacle:
        verdict(search.obstacle)
        return
    # Each variant needs one copy of the documents' embeddings, and one block of cosines.
    n, dimensions = len(search.result.corpus), search.result.source.dimensions
    numbers = n * dimensions + min(retrieval.BLOCK, n * len(search.queries.corpus))
    with budget.reserve(4 * numbers, "Scoring this search"):
        _draw(search, pinned)


def _draw(search: Search, pinned: Result | None) -> None:
    with st.spinner("Searching every document…"):
        verdict(search.verdict())
    variants = st.container()
    if not search.is_at_chance:
        st.header("Which threshold means “no match”?", anchor=False)
        _threshold(search)
    st.header("What does one query find?", anchor=False)
    _one_query(search)
    _cases(search)
    with variants, st.spinner("Scoring the other variants…"):
        decision.draw(search, pinned)
        _variants(search)


def _variants(search: Search) -> None:
    rows, decimals = search.rows(), partial(signed, digits=3)

    def changes(prefix: str) -> list[str]:
        ends = ([row[prefix + key] for key in ("change", "low", "high")] for row in rows[1:])
        return ["", *(Html(Change(*each).plus_or_minus) for each in ends)]

    columns: dict[str, Column] = {
        "Variant": [row["name"] for row in rows],
        "First is right": Numbers([row["top_1"] for row in rows], percent),
        "MRR@10": Numbers([row["mrr_at_10"] for row in rows], decimals),
        "Recall@10": Numbers([row["recall_at_10"] for row in rows], percent),
        "nDCG@10": Numbers([row["ndcg_at_10"] for row in rows], decimals),
        "Change in nDCG": changes(""),
        "AUC": Numbers([row["auc"] for row in rows], decimals),
        "Change in AUC": changes("auc_"),
        "Threshold": Numbers([row["threshold"] for row in rows], decimals),
        "Rejected": Numbers([row["rejected"] for row in rows], percent),
    }
    table(columns)
    remark(search.about_sides())
    st.caption(
        "**MRR** is the mean of 1 / the first right rank. **Recall** is the share of the relevant "
        "documents found. **nDCG** is 1 if they come first. A query is **out of scope** if no "
        "document answers it. **AUC** is 1 if a query's best cosine always tells which it is. "
        + literal(" ".join(search.notes))
    )


def _threshold(search: Search) -> None:
    verdict([search.threshold_finding()])
    before, after = search.ranking("before"), search.ranking("after")
    sides = [
        {
            "code": side,
            "title": search.names[side],
            "inside": ranking.best_in_scope,
            "outside": ranking.best_out_of_scope,
            "right": ranking.scores[ranking.judgements.in_scope, 1],
            "outcomes": ranking.outcomes() if search.is_large_enough else None,
            "threshold": ranking.threshold,
            "old": before.threshold if ranking is after else None,
        }
        for side, ranking in (("before", before), ("after", after))
    ]
    _THRESHOLD(key="threshold", data=json.dumps(sides, default=np.ndarray.tolist))
    st.caption(
        "The bars show how the best cosines are spread. At first, each half of the queries is "
        "scored at the threshold that the other half chose. Drag a line to try your own on all."
    )


def _one_query(search: Search) -> None:
    result, queries = search.result, search.queries
    rows = {name_of(queries, i): i for i in reversed(range(len(queries.corpus)))}
    # The view opens on the query that gains most, among those that pass the new threshold.
    before, after = search.ranking("before"), search.ranking("after")
    passes = search.judgements.in_scope & (after.cosines[:, 0] >= after.threshold)
    example = name_of(queries, int(np.where(passes, after.ndcg - before.ndcg, -2).argmax()))
    can_type, asked = result.source.encodes_text, params.SEARCH.get()
    if not asked or (asked not in rows and not can_type):
        asked = example
    is_upload = queries.identity.private
    st.selectbox(
        "Pick a query, or type your own" if can_type else "Pick a query",
        list(dict.fromkeys([asked, *sorted(rows, key=rows.__getitem__)[:MOST_OFFERED]])),
        accept_new_options=can_type,
        **params.SEARCH.widget(
            asked, params.SEARCH.make_private if is_upload else None, initial={"index": 0}
        ),
    )
    row, judgements, labels = rows.get(asked), search.judgements, search.judgements.names
    grades = np.zeros(len(labels)) if row is None else judgements.grades_of(row)
    if row is not None and judgements.in_scope[row]:
        st.caption("A tick marks a relevant document.")
    elif row is not None and judgements.out_of_scope[row]:
        st.caption("This query is out of scope: no document answers it.")
    elif row is not None:
        st.caption("This query is unjudged, so it is not scored.")
    sides = {"before": result.without_removal, "after": result}
    for column, (side, variant) in zip(st.columns(2, gap="large"), sides.items(), strict=True):
        ranking = search.ranking(side)
        if row is None:
            documents, cosines = results_for(variant, private_input(asked))
        else:
            found = ~np.isnan(ranking.cosines[row])
            documents, cosines = ranking.results[row][found], ranking.cosines[row][found]
        with column:
            st.subheader(search.names[side], anchor=False)
            if not cosines.any():
                st.info("This query has no vector, so nothing matches it.")
                continue
            cells = [
                (i, "✓ " * bool(grades[judgements.document_of(i)]) + clip(labels[i], 30), cosine)
                for i, cosine in zip(documents, cosines, strict=True)
            ]
            sentence_table(result, ("Document", "Label", "Cosine"), cells)
            if cosines[0] < ranking.threshold and not search.is_at_chance:
                st.caption(f"No match: the best cosine is below {signed(ranking.threshold, 3)}.")


def _cases(search: Search) -> None:
    before, after = (search.ranking(side).ndcg for side in ("before", "after"))
    titles = ("Queries that gain most", "Queries that lose most")
    columns = st.columns(2, gap="large")
    for column, title, rows in zip(columns, titles, search.changed_most(5), strict=True):
        with column:
            st.subheader(title, anchor=False)
            if cells := [(name_of(search.queries, i), before[i], after[i]) for i in rows]:
                sentence_table(search.result, ("Query", "nDCG before", "After"), cells)
            else:
                st.caption("There are none.")
    st.subheader("Documents that come up for everything", anchor=False)
    hubs = [(row, f"{old:,}", f"{new:,}") for row, old, new in search.hubs(5)]
    sentence_table(search.result, ("Document", "Before", "After"), hubs)
    total = len(search.queries.corpus)
    st.caption(f"How many of the {total:,} queries have the document in their first ten results.")
