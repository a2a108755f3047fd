"""Links from the terms that a page uses to the lesson's glossary."""

from html import escape

import streamlit as st

from sif_ui.lesson.text import glossary

# The codes of sif_ui/lesson/en/glossary.md. The lesson links its terms in its own text.
TERMS = {
    "compare": "sif word-vector p-w a c0 cosine plain-average variants",
    "weights": "word-vector token p-w a weight idf usif",
    "map": "embedding c0 cosine variants pca tsne",
    "your_data": "embedding word-vector token p-w c0",
    "common_component": "c0 language-c0 removal cosine energy spectrum centring auc ndcg threshold",
    "benchmarks": "sts pearson spearman glove variants idf usif abtt whitening",
    "limits": "cosine plain-average glove lstm entailment pearson",
    "today": "transformer glove c0 energy sts spearman abtt whitening",
}


def draw(page: str) -> None:
    """A link shows its definition on hover, and opens in a new tab, so this one keeps its place."""
    terms = {code: glossary("en")[code] for code in TERMS.get(page, "").split()}
    links = [_link(f"&amp;term={code}", term.name, term.definition) for code, term in terms.items()]
    heading = _link("", "Glossary", "Every term that this app uses")
    st.sidebar.html(f'<p class="sif-terms"><b>{heading}</b> {" ".join(links)}</p>')


def _link(query: str, name: str, hint: str) -> str:
    address = f"how_it_works?step=glossary{query}"
    return f'<a href="{address}" target="_blank" title="{escape(hint)}">{escape(name)}</a>'
