"""Which of a visitor's files make up their search. They may arrive in any order.

Queries and judgements belong to one set of documents, and are used only while those are chosen.
"""

from typing import Any

from sif_core.analysis.joining import Chosen, join
from sif_core.base.corpus import Corpus
from sif_core.base.errors import SIFError
from sif_core.base.inputs import Input
from sif_core.pipeline.sources import MatrixSource, Source
from sif_core.readers.questions import Question
from sif_ui.state import budget, sources
from sif_ui.state.cache import weight
from sif_ui.state.choose import chosen
from sif_ui.state.settings import SENTENCES
from sif_ui.state.visitor import EMBEDDINGS, SEARCH_KINDS, OwnSearch, Upload, visitor

_NO_QUERIES = (
    "These judgements still need their queries. If that file is listed as sentences, show it, and "
    "choose Queries under “Read as”."
)


def of(documents: Corpus) -> OwnSearch | None:
    search = visitor().search
    return search if search and search.is_of(documents) else None


def take_in(upload: Upload) -> None:
    """Follow a file's arrival. A new file never breaks a search that works."""
    me, documents = visitor(), _chosen_documents()
    files = {each.kind: each for each in me.uploads.values() if each.kind in SEARCH_KINDS}
    earlier, me.unused_because = me.search, ""
    if not files:
        me.search = None
        return
    # The newest files may not belong together: some may be for other documents, or have failed.
    arrived = {upload.kind: files[upload.kind]} if upload.kind in SEARCH_KINDS else {}
    in_use = earlier.files if earlier and earlier.joined and _is_whole(earlier) else {}
    others = [in_use | arrived, *([arrived] if upload.kind == "queries" else [])]
    found = _assemble(documents, files)
    for fewer in (each for each in others if each and each != files):
        if not (found.joined or found.answers) and (other := _assemble(documents, fewer)).joined:
            found = other
    if found.joined or found.answers:
        me.search = found
    elif in_use:
        me.unused_because = found.problem if upload.kind in SEARCH_KINDS else ""
    else:
        me.search = found if _upload_of(documents) else OwnSearch(None, files)


def use(upload: Upload) -> None:
    """Search the chosen sentences with this file, whether or not they can be joined."""
    me = visitor()
    files = (me.search.files if me.search else {}) | {upload.kind: upload}
    me.search, me.unused_because = _assemble(_chosen_documents(), files), ""


def answer(choice: dict[str, Any]) -> None:
    if (search := visitor().search) and search.documents:
        visitor().search = _assemble(search.documents, search.files, search.choice | choice)


def forget_removed(gone: Upload) -> None:
    me = visitor()
    me.unused_because = ""
    if not (search := me.search):
        return
    files = {kind: each for kind, each in search.files.items() if each is not gone}
    if not files:
        me.search = None
    elif search.documents is None or search.documents is _corpus_in(gone):
        me.search = OwnSearch(None, files)
    elif files != search.files:
        me.search = _assemble(search.documents, files)


def _chosen_documents() -> Corpus:
    return sources.as_read(chosen(SENTENCES, sources.sentence_choices()))


def _corpus_in(upload: Upload) -> Corpus | None:
    kinds = {"sentences": upload.value, EMBEDDINGS: getattr(upload.value, "corpus", None)}
    return kinds.get(upload.kind)


def _upload_of(documents: Corpus) -> Upload | None:
    return next((u for u in visitor().uploads.values() if _corpus_in(u) is documents), None)


def _is_whole(search: OwnSearch) -> bool:
    """Whether none of its files has been read anew since it was joined."""
    has_documents = search.documents is not None and (
        search.documents.source_rows is None or _upload_of(search.documents) is not None
    )
    return has_documents and all(u in visitor().uploads.values() for u in search.files.values())


def _assemble(
    documents: Corpus, files: dict[str, Upload], choice: dict[str, Any] | None = None
) -> OwnSearch:
    choice = choice or {}
    if not (queries := files.get("queries") or files.get("query_embeddings")):
        return OwnSearch(documents, files, problem=_NO_QUERIES)
    own, qrels = _upload_of(documents), files.get("judgements")
    settled: dict[str, Any] = {
        "document_key": own.columns.get("label") or None
        if own and "label" in own.options
        else None,
        "query_key": queries.columns.get("key") or None,
        "keeps_text": bool(own and (own.kind == EMBEDDINGS or "text" in own.options)),
    }
    embedded = files.get("query_embeddings", queries).value
    try:
        if embedded is not queries.value:
            try:
                embedded.found.check_matches(queries.value.corpus)
            except Question as question:
                raise question.without_flags() from question
        asked = queries.value.corpus
        joined = join(documents, asked, qrels.value if qrels else None, Chosen(**settled | choice))
    except Question as question:
        return OwnSearch(documents, files, None, None, question.problem, question.answers, choice)
    except SIFError as error:
        return OwnSearch(documents, files, problem=str(error))
    source = embedded.source
    if source and len(joined.rows) < len(asked):
        matrix, key = embedded.found.matrix[joined.rows], (source.key, joined.rows.tobytes())
        source = Input[Source](MatrixSource(matrix), source.code, source.label, key, True)
    found = OwnSearch(documents, files, joined, source)
    new_text = joined.documents.sentences if joined.documents is not documents else None
    budget.count(found, weight([joined.judgements.grades, new_text]))
    return found
