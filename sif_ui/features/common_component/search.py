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
from sif_core.base.inputs import private_input
from sif_core.base.wording import percent, signed
from sif_ui.features.common_component import params
from sif_ui.features.common_component.answers import (
    pending,
    remark,
    sentence_table,
    verdict,
)
from sif_ui.features.your_data.exporting import fit_button
from sif_ui.state import budget
from sif_ui.text import code, literal
from sif_ui.widgets.tables import Column, Html, Numbers, table

MOST_OFFERED = 5000  # queries in the menu; any other is found by typing it in full
_THRESHOLD = st.components.v2.component(
    "sif_threshold",
    js=Path(__file__).with_name("threshold.js").read_text(encoding="utf-8"),
    isolate_styles=False,
)


def view(search: Search) -> None:
    if search.obstacle:
        verdict(search.obstacle)
        return
    # Each variant needs one copy of the documents' embeddings, and one block of cosines.
    n, dimensions = len(search.result.corpus), search.result.source.dimensions
    numbers = n * dimensions + min(retrieval.BLOCK, n * len(search.queries.corpus))
    with budget.reserve(4 * numbers, "Scoring this search"):
        _draw(search)


def _draw(search: Search) -> None:
    place = pending(search.result, "Searching every document…")
    verdict(search.verdict(), place)
    variants = pending(search.result, "The other variants are scored last…")
    st.header("Which threshold means “no match”?", anchor=False)
    _threshold(search)
    st.header("What does one query find?", anchor=False)
    _one_query(search)
    _cases(search)
    with variants.container(), st.spinner("Scoring the other variants…"):
        _variants(search)


def _variants(search: Search) -> None:
    rows, decimals = search.rows(), partial(signed, digits=3)

    def changes(prefix: str) -> list[str]:
        ends = ([row[prefix + key] for key in ("change", "low", "high")] for row in rows[1:])
        return ["", *(Html(Change(*each).plus_or_minus) for each in ends)]

    columns: dict[str, Column] = {
        "Variant": [row["name"] for row in rows],
        "nDCG@10": Numbers([row["ndcg_at_10"] for row in rows], decimals),
        "Change in nDCG": changes(""),
        "AUC": Numbers([row["auc"] for row in rows], decimals),
        "Change in AUC": changes("auc_"),
        "Threshold": Numbers([row["threshold"] for row in rows], decimals),
        "Rejected": Numbers([row["rejected"] for row in rows], percent),
    }
    table(columns)
    remark(search.alternatives())
    st.caption(
        "**nDCG@10** is 1 if the relevant documents come first. A query is **out of scope** if no "
        "document has its label. **AUC** is 1 if a query's best cosine always tells which it is. "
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
            "threshold": ranking.threshold,
            "old": before.threshold if ranking is after else None,
        }
        for side, ranking in (("before", before), ("after", after))
    ]
    _THRESHOLD(key="threshold", data=json.dumps(sides, default=np.ndarray.tolist))
    st.caption("The bars show how the best cosines are spread. Drag a line to try a threshold.")
    st.markdown(
        "To use this in your own search, apply the fit to both queries and documents. If your "
        "index uses dot products, normalise the rows again afterwards."
    )
    fit_button(search.result)


def _one_query(search: Search) -> None:
    result, queries = search.result, search.queries
    rows = {name_of(queries, i): i for i in reversed(range(len(queries.corpus)))}
    # The view opens on the query that gains most, among those that pass the new threshold.
    before, after = search.ranking("before"), search.ranking("after")
    passes = search.relevance.in_scope & (after.cosines[:, 0] >= after.threshold)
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
    row, labels, relevance = rows.get(asked), result.corpus.labels or [], search.relevance
    wanted = -1 if row is None else relevance.queries[row]
    if row is not None and wanted >= 0:
        label = (queries.corpus.labels or [])[row]
        st.caption(f"Its label is {code(label, 60)}. A tick marks a relevant document.")
    elif row is not None:
        st.caption("This query is out of scope: no document has its label.")
    sides = {"before": result.without_removal, "after": result}
    for column, (side, variant) in zip(st.columns(2, gap="large"), sides.items(), strict=True):
        ranking = search.ranking(side)
        if row is None:
            documents, cosines = results_for(variant, private_input(asked))
        else:
            documents, cosines = ranking.results[row], ranking.cosines[row]
        with column:
            st.subheader(search.names[side], anchor=False)
            if not cosines.any():
                st.info("This query has no vector, so nothing matches it.")
                continue
            cells = [
                (i, f"✓ {labels[i]}" if relevance.documents[i] == wanted else labels[i], cosine)
                for i, cosine in zip(documents, cosines, strict=True)
            ]
            sentence_table(result, ("Document", "Label", "Cosine"), cells)
            if cosines[0] < ranking.threshold:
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
