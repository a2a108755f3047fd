"""From a file of documents and a file of queries, and perhaps qrels, to one table of judgements.

The columns of the files are chosen together, by how well their cells match. docs/formats.md has the
rules.
"""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from sif_core.analysis.judgements import Judgements, plain_label, share_matched
from sif_core.base.corpus import Corpus
from sif_core.base.errors import SIFError
from sif_core.base.wording import counted, quoted
from sif_core.readers.questions import Answer, Question
from sif_core.readers.tables import headers
from sif_core.readers.tables.headers import name_words, names_text
from sif_core.readers.tables.qrels import Qrels, are_grades, grades_from
from sif_core.readers.tables.text_columns import is_dates

_ID = frozenset({"id", "ids", "qid", "docid", "docno", "pid", "did"})
# A column of the queries with one of these words in its name points at documents.
_POINTERS = headers.DOCUMENT_NAMES | headers.ANSWER_NAMES | {"relevant", "gold", "positive"}
_GRADES = headers.GRADE_NAMES | {"rating", "label", "correct", "clicked"}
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


class _Evidence(IntEnum):
    """Why two columns might say what answers a query. The strongest kind that is found decides."""

    ID = 0
    LABEL = 1
    SHARED = 2  # they only have a name or some values in common, as a language or a year may
    DOUBTFUL = 3  # numbers under a name such as "user_id", which may match any ids by accident


class _Pair(NamedTuple):
    documents: str  # the name of a column
    queries: str
    matched: float  # the share of the queries' cells
    evidence: _Evidence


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
    theirs = {name: cells for name, cells in _columns(documents).items() if len(set(cells)) > 1}
    for key, cells in list(_columns(queries).items())[queries.has_text :]:
        if key != chosen.query_key and (chosen.query_key or _is_its_own(key, cells)):
            continue
        namesakes = [column for column in theirs if name_words(column) == name_words(key)]
        for column in [chosen.document_key] if chosen.document_key else theirs:
            if column in theirs and (matched := share_matched(theirs[column], _sample(cells))):
                evidence = _evidence(documents, column, queries, key, matched, bool(namesakes))
                if evidence is None and (chosen.document_key or chosen.query_key):
                    evidence = _Evidence.DOUBTFUL
                if evidence is not None:
                    yield _Pair(column, key, matched, evidence)


def _is_its_own(key: str, cells: Sequence[str]) -> bool:
    """A query's own id, row number, date or grade does not name documents."""
    words = name_words(key)
    if words & (_POINTERS | headers.LABEL_NAMES):
        return bool(words & {"relevance", "score", "rating"})  # as in "doc_score"
    is_row_or_date = words & (headers.ID_NAMES - _ID) or is_dates(_sample(cells))
    is_row_or_date = is_row_or_date or (not words & _ID and _counts_rows(cells))
    return bool(_is_id(key, headers.QUERY_NAMES) or is_row_or_date)


def _counts_rows(cells: Sequence[str]) -> bool:
    return any(all(cell == str(n) for n, cell in enumerate(cells, start)) for start in (0, 1))


def _evidence(
    documents: Corpus, column: str, queries: Corpus, key: str, matched: float, has_namesake: bool
) -> _Evidence | None:
    values, cells, words = _columns(documents)[column], _columns(queries)[key], name_words(key)
    label, is_namesake = documents.column_names[1], name_words(column) == words
    are_labels = column == (label or "label") and key == (queries.column_names[1] or "label")
    are_numbers = headers.is_numeric(_sample(cells))
    is_label = bool((words | name_words(column)) & headers.LABEL_NAMES)
    if _is_documents_id(column) or len(set(values)) >= 0.9 * len(values):
        if has_namesake and not is_namesake:
            return None
        is_named = words & _POINTERS or (is_namesake and (words & _ID or is_label))
        if is_named or (not are_numbers and (is_namesake or matched > 0.5)):
            return _Evidence.ID
        if are_labels or words & headers.LABEL_NAMES:
            return _Evidence.LABEL
        if words & _ID and matched > 0.5:
            return _Evidence.DOUBTFUL
    if is_label and (is_namesake or are_labels or (words & _POINTERS and column == label)):
        return _Evidence.LABEL
    return _Evidence.SHARED if is_namesake or are_labels else None


def _by_columns(documents: Corpus, queries: Corpus, chosen: Chosen) -> Joined:
    pairs = sorted(_pairs(documents, queries, chosen), key=lambda pair: -pair.matched)
    if not pairs:
        raise _no_join(documents, queries, chosen)
    strongest = min(pair.evidence for pair in pairs)
    best = [pair for pair in pairs if pair.evidence == strongest]
    plausible = [pair for pair in best if pair.matched >= best[0].matched / 2]
    if strongest > _Evidence.ID and not (chosen.document_key or chosen.query_key):
        plausible += [p for p in pairs if p.evidence == _Evidence.DOUBTFUL and p not in best]
    joins: dict[str, tuple[_Pair, Joined]] = {}
    for pair in plausible:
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

    own = _own_id(queries, but=chosen.query_key or "")
    about_own = f" The queries' “{own}” is taken to be their own, unless you choose that column."
    return SIFError(
        "No query has the label or id of any document, so no result could be right. Among the "
        f"queries, {examples(queries, chosen.query_key)}. Among the documents, "
        f"{examples(documents, chosen.document_key)}. Give each query its documents' label or id, "
        f"or add a file of judgements.{about_own if own else ''}"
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
    is_id, is_repeated = (
        pair.evidence in (_Evidence.ID, _Evidence.DOUBTFUL),
        len(first) < len(queries),
    )
    grade = _grade_column(queries, pair.queries, is_id or is_repeated)
    method = f"The queries' “{pair.queries}” is matched to the documents' “{pair.documents}”."
    has_chunks = _is_documents_id(pair.documents) and len(set(ids)) < len(ids)
    if not (grade or has_chunks or (is_id and is_repeated)):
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
    if (
        is_id
        and not grade
        and (lost := [cells[r] for r in rows[judgements.out_of_scope] if cells[r]])
    ):
        method += f" No document has {_some(lost)}; such queries are out of scope: {len(lost):,}."
    texts = [queries.sentences[row] for row in rows]
    asked = Corpus(queries.name, texts, has_text=queries.has_text)
    return Joined(documents, asked, rows, replace(judgements, method=method))


def _own_id(queries: Corpus, but: str) -> str:
    return next((c for c in _columns(queries) if c != but and _is_id(c, headers.QUERY_NAMES)), "")


def _grade_column(queries: Corpus, key: str, is_about_documents: bool) -> str | None:
    """A "score" or a "grade" may be anything, unless each row is about one document."""
    for column, cells in list(_columns(queries).items())[queries.has_text :]:
        words = name_words(column)
        if column == key or words & _ID:
            continue
        has_grades = is_about_documents and words & _GRADES and are_grades(_sample(cells))
        if has_grades or words & {"relevance", "rel"}:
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
