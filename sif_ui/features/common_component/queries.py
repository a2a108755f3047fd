"""Where the queries of a search come from: the visitor's own files, or the worked example."""

import streamlit as st

from sif_core.analysis.search import Search, text_queries
from sif_core.errors import SIFError
from sif_core.inputs import Input
from sif_core.pipeline import Result, Text
from sif_paper import datasets
from sif_ui.features.your_data import options, uploads
from sif_ui.state import settings
from sif_ui.state.cache import SHARED
from sif_ui.state.visitor import visitor
from sif_ui.text import codes, literal
from sif_ui.widgets import downloads

_ZONES = {
    "queries": "Queries, each with the label of the documents that answer it",
    "query_embeddings": "Their embeddings, if those are in a file of their own",
}


def are_given(result: Result) -> bool:
    is_example = result.inputs.sentences.code == datasets.CLINC
    return is_example or any(kind in visitor().uploads for kind in _ZONES)


def choose(result: Result) -> Search | None:
    """Offer to add queries, and return their search. If they cannot be used, say why."""
    if result.inputs.sentences.code == datasets.CLINC:
        _, corpus = SHARED.get(("search", datasets.CLINC), datasets.load_search)
        st.caption("A worked search: requests to a voice assistant, labelled by their intent.")
        return Search(result, text_queries(result, Input(corpus, key=corpus.digest)))
    search, problem = None, ""
    try:
        search = Search(result, _uploaded(result)) if are_given(result) else None
    except SIFError as error:
        problem = str(error)
    left, right = st.columns([3, 1])
    with left:
        _files(result, bool(problem))
    with right:
        downloads.open_dataset(datasets.CLINC, "See a worked search", settings.SENTENCES.set)
    if problem:
        st.error(f"**These queries cannot be scored.** {literal(problem)}")
    return search


def _files(result: Result, has_problem: bool) -> None:
    """The drop zones, and how each file was read. They fold away unless they need attention."""
    me = visitor()
    kept = {zone: me.uploads[zone] for zone in _ZONES if zone in me.uploads}
    is_unsettled = any(zone in me.refused or uploads.jobs_of(zone) for zone in _ZONES)
    is_open = has_problem or is_unsettled or any(upload.doubts for upload in kept.values())
    names = codes(upload.file.name for upload in kept.values())
    title = f"Your queries: {names}" if kept else "Building a search? Add your queries"
    with st.expander(title, expanded=is_open, icon=":material/search:"):
        for zone, label in _ZONES.items():
            if zone == "queries" or zone in kept or not result.source.encodes_text:
                uploads.uploader(zone, label)
                options.draw(zone)
            if zone in kept:
                st.button("Remove this file", f"drop-{zone}", on_click=uploads.remove, args=(zone,))


def _uploaded(result: Result) -> Text:
    """The text and labels are those of the file of queries, and the embeddings are the newest."""
    files = {zone: upload.value for zone, upload in visitor().uploads.items() if zone in _ZONES}
    queries = files.get("queries") or files["query_embeddings"]
    sentences = Input(queries.corpus, key=queries.corpus.digest, private=True)
    if result.source.encodes_text:
        if not queries.corpus.has_text:
            raise SIFError("The documents are embedded from their text, so the queries need text.")
        return text_queries(result, sentences)
    embedded = [file for file in files.values() if file.found is not None]
    if not embedded:
        raise SIFError("The documents are finished embeddings, so add the queries' embeddings too.")
    embedded[-1].found.check_matches(queries.corpus)
    return result.with_sentences(sentences).with_inputs(source=embedded[-1].source).text
