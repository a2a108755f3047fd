"""From a file of documents and a file of queries, and perhaps qrels, to one table of judgements.

The columns of the files are chosen together, by how well their cells match. docs/formats.md has the
rules.
"""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from sif_core.analysis.judgements import Judgements, plain_label, share_matched
from sif_core.base.corpus import Corpus
from sif_core.base.errors import SIFError
from sif_core.base.wording import counted, quoted
from sif_core.readers.questions import Answer, Question
from sif_core.readers.tables import headers
from sif_core.readers.tables.headers import name_words, names_text
from sif_core.readers.tables.qrels import Qrels, grades_from

_ID = frozenset({"id", "ids", "qid", "docid", "docno", "pid", "did"})
# A column of the queries with one of these words in its name points at documents.
_POINTERS = headers.DOCUMENT_NAMES | headers.ANSWER_NAMES | _ID | {"relevant", "gold", "positive"}
_THINGS = {"document": headers.DOCUMENT_NAMES, "query": headers.QUERY_NAMES}
_SAMPLE = 500  # cells that decide whether a column matches another


@dataclass(frozen=True)
class Chosen:
    """What the user has settled. None stands for a guess."""

    document_key: str | None = None
    query_key: str | None = None
    keeps_text: bool = False  # the documents' column of text is named, or already embedded


@dataclass(frozen=True, eq=False)
class Joined:
    documents: Corpus
    queries: Corpus
    rows: np.ndarray  # each query's position in its file, where it may have had several rows
    judgements: Judgements


class _Pair(NamedTuple):
    documents: str  # the name of a column
    queries: str
    matched: float  # the share of the queries' cells
    is_id: bool


def join(documents: Corpus, queries: Corpus, qrels: Qrels | None, chosen: Chosen) -> Joined:
    searched, about_text = (documents, "") if chosen.keeps_text else _searched(documents, queries)
    if qrels:
        found = _by_qrels(documents, queries, qrels, chosen)
    else:
        found = _by_columns(documents, queries, chosen)
    chunks = found.judgements.first_chunks is not None
    about_chunks = "Rows with one id are chunks of one document, which scores as its best." * chunks
    method = " ".join(filter(None, [found.judgements.method, about_text, about_chunks]))
    return replace(found, documents=searched, judgements=replace(found.judgements, method=method))


def _columns(corpus: Corpus) -> dict[str, list[str]]:
    text, label = corpus.column_names
    found = {text or "text": corpus.sentences} if corpus.has_text else {}
    return (
        found | corpus.other_columns | ({label or "label": corpus.labels} if corpus.labels else {})
    )


def _named(corpus: Corpus, names: frozenset[str]) -> str | None:
    return next((column for column in _columns(corpus) if names_text(column, names)), None)


def has_questions_and_answers(corpus: Corpus) -> bool:
    return all(_named(corpus, names) for names in (headers.QUERY_NAMES, headers.ANSWER_NAMES))


def _searched(documents: Corpus, queries: Corpus) -> tuple[Corpus, str]:
    """The documents with the text that is searched, and a sentence about that."""
    columns, text = _columns(documents), documents.column_names[0]
    answer, title = _named(documents, headers.ANSWER_NAMES), _named(documents, frozenset({"title"}))
    if answer and columns.get(_named(documents, headers.QUERY_NAMES) or "") == queries.sentences:
        texts, said = columns[answer], f"The documents are the column “{answer}”."
    elif title and title != text and any(columns[title]):
        texts = [
            f"{a} {b}".strip() for a, b in zip(columns[title], documents.sentences, strict=True)
        ]
        said = f"A document is its “{title}” and its “{text}”."
    else:
        return documents, ""
    return documents if texts == documents.sentences else replace(documents, sentences=texts), said


def _is_id(column: str, of: frozenset[str]) -> bool:
    """Whether it is named like "id", or like the id of one of these things."""
    words = name_words(column)
    return bool(words & _ID) and (words <= {"id", "ids"} or bool(words & of))


def _is_documents_id(column: str) -> bool:
    return _is_id(column, headers.DOCUMENT_NAMES)


def _sample(cells: Sequence[str]) -> Sequence[str]:
    return cells[:: 1 + len(cells) // _SAMPLE]


def _pairs(documents: Corpus, queries: Corpus, chosen: Chosen) -> Iterator[_Pair]:
    """Each two columns that might say which documents answer a query, if some cells match."""
    (text, label), (asked, asked_label) = documents.column_names, queries.column_names
    theirs, ours = _columns(documents), _columns(queries)
    if queries.has_text:
        del ours[asked or "text"]
    for key, cells in ours.items():
        is_own_id = _is_id(key, headers.QUERY_NAMES)
        if chosen.query_key not in (None, key) or (is_own_id and not chosen.query_key):
            continue
        for column, values in theirs.items():
            are_alike = (
                name_words(key) == name_words(column)
                or (column == (label or "label") and key == (asked_label or "label"))
                or (column == text and names_text(key, headers.ANSWER_NAMES | headers.TEXT_NAMES))
            )
            names_documents = key == asked_label or name_words(key) & _POINTERS
            could_be_id = _is_documents_id(column) or column == label
            is_named = chosen.document_key == column or chosen.query_key == key
            if chosen.document_key not in (None, column) or len(set(values)) < 2:
                continue
            is_likely = are_alike or is_named or (names_documents and could_be_id)
            if (is_likely or could_be_id) and (matched := share_matched(values, _sample(cells))):
                is_unique = len(set(values)) >= 0.9 * len(values)
                if is_likely or (matched > 0.5 and not headers.is_numeric(_sample(cells))):
                    yield _Pair(column, key, matched, _is_documents_id(column) or is_unique)


def _by_columns(documents: Corpus, queries: Corpus, chosen: Chosen) -> Joined:
    pairs = sorted(_pairs(documents, queries, chosen), key=lambda pair: -pair.matched)
    if not pairs:
        raise _no_join(documents, queries, chosen)
    plausible = [pair for pair in pairs if pair.matched >= pairs[0].matched / 2]
    joins: dict[str, tuple[_Pair, Joined]] = {}
    for pair in [pair for pair in plausible if pair.is_id] or plausible:
        found = _on(pair, documents, queries)
        joins.setdefault(found.judgements.digest, (pair, found))
    if len(joins) > 1:
        raise Question(
            f"{documents.name} and {queries.name} can be joined in {len(joins)} ways, so which "
            "columns say what answers a query?",
            "delete the other columns",
            *(_answer(pair.documents, pair.queries) for pair, _ in joins.values()),
        )
    return next(iter(joins.values()))[1]


def _answer(document_key: str, query_key: str) -> Answer:
    flags = f"--label {shlex.quote(document_key)} --query-label {shlex.quote(query_key)}"
    meaning = f"the queries' “{query_key}” names the documents' “{document_key}”"
    return Answer(meaning, flags, {"document_key": document_key, "query_key": query_key})


def _no_join(documents: Corpus, queries: Corpus, chosen: Chosen) -> SIFError:
    def examples(corpus: Corpus, key: str | None) -> str:
        columns = list(_columns(corpus).items())[corpus.has_text :]
        shown = [f"“{name}” has {_some(cells)}" for name, cells in columns if key in (None, name)]
        return "; ".join(shown[-3:]) or "there is no other column"

    return SIFError(
        "No query has the label or id of any document, so no result could be right. Among the "
        f"queries, {examples(queries, chosen.query_key)}. Among the documents, "
        f"{examples(documents, chosen.document_key)}. Give each query its documents' label or id, "
        "or add a file of judgements."
    )


def _some(cells: Sequence[str]) -> str:
    found = [*filter(None, dict.fromkeys(cells[:_SAMPLE]))][:2]
    return quoted(found) if found else "no value"


def _on(pair: _Pair, documents: Corpus, queries: Corpus) -> Joined:
    columns, ids = _columns(queries), _columns(documents)[pair.documents]
    cells, own_id = columns[pair.queries], _own_id(queries, but=pair.queries)
    first: dict[str | int, int] = {}
    identities = queries.sentences if queries.has_text else columns.get(own_id, queries.sentences)
    numbers = np.array(
        [first.setdefault(x or at, len(first)) for at, x in enumerate(map(plain_label, identities))]
    )
    grade = _grade_column(queries, pair.queries, is_repeated=len(first) < len(queries))
    method = f"The queries' “{pair.queries}” is matched to the documents' “{pair.documents}”."
    has_chunks = _is_documents_id(pair.documents) and len(set(ids)) < len(ids)
    if not (grade or has_chunks or (pair.is_id and len(first) < len(queries))):
        judgements, rows = Judgements.of_labels(ids, cells), np.arange(len(queries))
    else:
        grades = np.ones(len(cells))
        if grade:
            places = queries.source_rows or range(1, len(queries) + 1)
            grades = grades_from(columns[grade], places, queries.name)
            method += f" The grades are from “{grade}”."
        judgements = Judgements.of_ids(ids, numbers, cells, grades, len(first), has_chunks)
        rows = np.unique(numbers, return_index=True)[1]
    if len(rows) < len(queries):
        method += f" Their {len(queries):,} rows are grouped by the query."
    if blank := sum(not cells[row] for row in rows):
        method += f" Queries without a “{pair.queries}” count as out of scope: {blank:,}."
    texts = [queries.sentences[row] for row in rows]
    asked = Corpus(queries.name, texts, has_text=queries.has_text)
    return Joined(documents, asked, rows, replace(judgements, method=method))


def _own_id(queries: Corpus, but: str) -> str:
    return next((c for c in _columns(queries) if c != but and _is_id(c, headers.QUERY_NAMES)), "")


def _grade_column(queries: Corpus, key: str, is_repeated: bool) -> str | None:
    """A "score" or a "grade" may be anything, unless a query has a row for each document."""
    names = headers.GRADE_NAMES | {"label"} if is_repeated else {"relevance", "rel"}
    for column, cells in list(_columns(queries).items())[queries.has_text :]:
        words = name_words(column)
        is_grade = words & names and (words & headers.GRADE_NAMES or headers.is_numeric(cells))
        if column != key and is_grade and not words & (_ID | headers.DOCUMENT_NAMES):
            return column
    return None


def _by_qrels(documents: Corpus, queries: Corpus, qrels: Qrels, chosen: Chosen) -> Joined:
    key = _id_column(documents, qrels.documents, "document", qrels.name, chosen.document_key)
    query_key = _id_column(queries, qrels.queries, "query", qrels.name, chosen.query_key)
    ids, asked = _columns(documents)[key], _columns(queries)[query_key]
    place: dict[str, int] = {}
    for at, cell in enumerate(asked):
        if cell and place.setdefault(plain_label(cell), at) != at:
            raise SIFError(f"Two queries of {queries.name} have the id {quoted([cell])}; keep one.")
    number_of = {cell: place.get(plain_label(cell), -1) for cell in set(qrels.queries)}
    numbers = np.array([number_of[cell] for cell in qrels.queries])
    kept = np.flatnonzero(numbers >= 0)
    cells = [qrels.documents[row] for row in kept]
    judgements = Judgements.of_ids(ids, numbers[kept], cells, qrels.grades[kept], len(asked), True)
    method = f"{qrels.name} is joined on the queries' “{query_key}” and the documents' “{key}”."
    known = set(map(plain_label, ids))
    is_known = {cell: plain_label(cell) in known for cell in set(cells)}
    if lost := len(qrels) - sum(map(is_known.__getitem__, cells)):
        method += f" It names a missing query or document in {counted(lost, 'row')}."
    found = Corpus(queries.name, queries.sentences, has_text=queries.has_text)
    return Joined(documents, found, np.arange(len(asked)), replace(judgements, method=method))


def _id_column(corpus: Corpus, ids: list[str], what: str, file: str, chosen: str | None) -> str:
    """The column that has most of these ids. One that is named as an id beats a row number."""
    wanted, things = set(map(plain_label, set(ids))), _THINGS[what]
    columns = dict(list(_columns(corpus).items())[corpus.has_text :])
    found = {name: len(wanted & set(map(plain_label, cells))) for name, cells in columns.items()}
    if not any(found.values()):
        theirs = "; ".join(f"“{name}” has {_some(cells)}" for name, cells in [*columns.items()][:3])
        raise SIFError(
            f"The {what} ids of {file}, such as {_some(ids)}, match nothing in {corpus.name}, "
            f"where {theirs or 'there is no column of ids'}. Give the files that belong together."
        )
    likely = [name for name in found if found[name] >= 0.9 * max(found.values())]
    likely = [name for name in likely if name == chosen] or likely
    likely = [name for name in likely if _is_id(name, things)] or likely
    if len({tuple(columns[name]) for name in likely}) > 1:
        flag = "--label" if what == "document" else "--query-label"
        raise Question(
            f"The {what} ids of {file} match {len(likely)} columns of {corpus.name}.",
            "delete the other columns",
            *(
                Answer(f"they are its “{c}”", f"{flag} {shlex.quote(c)}", {f"{what}_key": c})
                for c in likely
            ),
        )
    return likely[0]
