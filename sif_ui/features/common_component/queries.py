"""Where the queries of a search come from: the visitor's own files, or the worked example."""

import streamlit as st

from sif_core.analysis.search import Search, text_queries
from sif_core.base.errors import SIFError
from sif_core.base.inputs import Input
from sif_core.pipeline.result import EncodedCorpus, Result
from sif_core.readers.questions import Question
from sif_paper import datasets
from sif_ui.features.your_data import options, uploads
from sif_ui.state import settings
from sif_ui.state.cache import SHARED
from sif_ui.state.visitor import visitor
from sif_ui.text import code, codes, literal
from sif_ui.widgets import downloads

_LABEL = "Queries, each with the label of the documents that answer it"
_WITH_EMBEDDINGS = f"{_LABEL}, and their embeddings. They may be two files, in either order"


def are_given(result: Result) -> bool:
    is_example = result.inputs.sentences.code == datasets.CLINC
    return is_example or any(kind in visitor().uploads for kind in uploads.QUERY_KINDS)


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
    """The drop zone, and how each file was read. They fold away unless they need attention."""
    me, zone = visitor(), uploads.QUERY_ZONE
    kept = {place: each for place, each in me.uploads.items() if each.kind in uploads.QUERY_KINDS}
    in_use = [each for place, each in kept.items() if not uploads.is_set_aside(place)]
    is_unsettled = bool(zone in me.refused or uploads.jobs_of(zone))
    is_open = has_problem or is_unsettled or len(in_use) < len(kept)
    names = codes(upload.file.name for upload in in_use)
    title = f"Your queries: {names}" if in_use else "Building a search? Add your queries"
    with st.expander(title, expanded=is_open, icon=":material/search:"):
        uploads.uploader(zone, _LABEL if result.source.encodes_text else _WITH_EMBEDDINGS)
        options.draw(zone, None)
        for place, upload in kept.items():
            if upload in in_use and not is_unsettled:
                options.describe(upload)
            with st.container(horizontal=True, gap="xsmall"):
                name = code(upload.file.name, 40)
                if upload not in in_use:
                    st.button(f"Use {name}", f"use-{place}", on_click=uploads.use, args=(place,))
                st.button(f"Remove {name}", f"drop-{place}", on_click=uploads.remove, args=(place,))


def _uploaded(result: Result) -> EncodedCorpus:
    """The text and labels are those of the file of queries, and the embeddings are the newest."""
    files = {c: each.value for c, each in visitor().uploads.items() if c in uploads.QUERY_KINDS}
    queries = files.get("queries") or files["query_embeddings"]
    sentences = Input(queries.corpus, key=queries.corpus.digest, private=True)
    if result.source.encodes_text:
        if not queries.corpus.has_text:
            raise SIFError("The documents are embedded from their text, so the queries need text.")
        return text_queries(result, sentences)
    embedded = [file for file in files.values() if file.found is not None]
    if not embedded:
        raise SIFError("The documents are finished embeddings, so add the queries' embeddings too.")
    try:
        embedded[-1].found.check_matches(queries.corpus)
    except Question as question:
        raise question.without_flags() from question
    return result.with_sentences(sentences).with_inputs(source=embedded[-1].source).text
