"""Where the queries of a search come from: the visitor's own files, or the worked example."""

import streamlit as st

from sif_core.analysis.search import Search, text_queries
from sif_core.base.errors import SIFError
from sif_core.base.inputs import Input
from sif_core.pipeline.result import Result
from sif_paper import datasets
from sif_ui.features.your_data import joining
from sif_ui.state import searches, settings
from sif_ui.state.cache import SHARED
from sif_ui.state.visitor import OwnSearch
from sif_ui.text import literal
from sif_ui.widgets import downloads, parts


def are_given(result: Result) -> bool:
    own = searches.of(result.corpus)
    return result.inputs.sentences.code == datasets.CLINC or bool(own and own.joined)


def choose(result: Result) -> Search | None:
    """Return the search of these documents. If there is none, say why, or how to add one."""
    try:
        search = search_of(result, searches.of(result.corpus))
    except SIFError as error:
        st.error(f"**This search cannot be scored yet.** {literal(str(error))}")
        search = None
    joining.obstacle(result)
    if search is None:
        with st.container(horizontal=True, vertical_alignment="center"):
            parts.link(
                "your_data",
                "Building a search? Add your queries",
                ":material/search:",
                view="sentences",
            )
            downloads.open_dataset(datasets.CLINC, "See a worked search", settings.SENTENCES.set)
    elif not search.queries.identity.private:
        st.caption("A worked search: requests to a voice assistant, labelled by their intent.")
    return search


def search_of(result: Result, own: OwnSearch | None) -> Search | None:
    if own is None or own.joined is None:
        if result.inputs.sentences.code != datasets.CLINC:
            return None
        _, corpus = SHARED.get(("search", datasets.CLINC), datasets.load_search)
        return Search(result, text_queries(result, Input(corpus, key=corpus.digest)))
    corpus = own.joined.queries
    sentences = Input(corpus, key=corpus.digest, private=True)
    if result.source.encodes_text:
        if not corpus.has_text:
            raise SIFError("The documents are embedded from their text, so the queries need text.")
        queries = text_queries(result, sentences)
    elif own.source:
        queries = result.with_sentences(sentences).with_inputs(source=own.source).text
    else:
        raise SIFError("The documents are finished embeddings, so add the queries' embeddings too.")
    return Search(result, queries, own.joined.judgements)
