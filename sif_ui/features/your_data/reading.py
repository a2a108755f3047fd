"""Reading an upload, within the server's memory budget. This runs on a job's thread."""

import hashlib
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import fields, replace
from functools import partial
from itertools import islice

from sif_core.base.errors import SIFError
from sif_core.base.inputs import Input
from sif_core.base.progress import Progress
from sif_core.base.wording import counted
from sif_core.pipeline.sources import MatrixSource, Source
from sif_core.readers import bounds
from sif_core.readers.bounds import Limits
from sif_core.readers.embeddings import embeddings_from
from sif_core.readers.kinds import guess_kind, kind_of_lines
from sif_core.readers.questions import Question
from sif_core.readers.tables.headers import SCORE_NAMES, name_words
from sif_core.readers.tables.pairs import guess_pair_columns, pairs_from
from sif_core.readers.tables.qrels import holds_qrels, qrels_from, refuse_qrels, starts_as_qrels
from sif_core.readers.tables.reader import read_table
from sif_core.readers.tables.sentences import choose_text_column, sentences_from
from sif_core.readers.tables.table import ReadOptions, Table
from sif_core.readers.tables.text_columns import (
    guess_label_column,
    query_column,
    text_columns,
    wordiness,
)
from sif_core.readers.tables.word_counts import counts_from
from sif_core.readers.unpack import File, Log
from sif_core.readers.vectors.files import read_vectors
from sif_core.store.saved_fits import read_fit
from sif_ui.state import budget
from sif_ui.state.cache import MOST_NUMBERS
from sif_ui.state.visitor import (
    EMBEDDINGS,
    UPLOAD,
    Upload,
    UploadedEmbeddings,
    UploadedQueries,
    UploadedVectors,
)


def read(upload: Upload, progress: Progress) -> Upload:
    """Fill in the upload from its file and options. A refusal becomes its `error`."""
    name, held, size, reserved = upload.file.name, len(upload.file.data), 0, 0
    try:
        with ExitStack() as reservation:

            def reserve_memory(needed: int) -> None:
                nonlocal size, reserved
                size = needed
                if size > reserved:
                    reservation.close()
                    reserved = size + budget.MB
                    reservation.enter_context(budget.reserve(reserved, name, beside=held))

            most = bounds.MAX_APP_SENTENCES, bounds.MAX_UPLOAD_UNPACKED_BYTES, bounds.MAX_APP_CELLS
            limits = Limits(*most, reserve_memory=reserve_memory, progress=progress)
            upload.kind = upload.kind or _guess_kind(upload, limits)
            _READERS[upload.kind](upload, limits)
        budget.hold(upload.value, size, name, beside=held)
        budget.include(upload)
        return upload
    except SIFError as error:
        table = upload.table and _outline(upload.table)
        refused = replace(upload, value=None, table=table, error=str(error))
        if isinstance(error, Question):
            return replace(refused, error=error.problem, answers=error.answers)
        return refused


def _guess_kind(upload: Upload, limits: Limits) -> str:
    """Judge by the file's start, or else by its columns. The table is then not read again."""
    is_named = bool(name_words(upload.file.name) & {"query", "queries"})
    if starts_as_qrels(File.named(upload.file.data, upload.file.name, limits)):
        return "judgements"
    if kind := guess_kind(File.named(upload.file.data, upload.file.name, limits)):
        return "queries" if kind == "embeddings" and is_named else kind
    table = _table(upload, limits, "anything")
    if table.matrix is None and holds_qrels(table):
        return "judgements"
    # A column named "question" may be a survey's, so it does not count here.
    has_queries = is_named or bool(name_words(query_column(table) or "") & {"query", "queries"})
    if table.matrix is not None:
        return "queries" if has_queries else "embeddings"
    rows = islice(zip(*table.cells.values(), strict=True), 50)
    if kind_of_lines([" ".join(row) for row in rows]) == "counts":
        upload.table = None  # its words may be spaces or quotes, so it is split in another way
        return "counts"
    with suppress(SIFError):  # Pairs are named as such; a survey's answers and rating are not.
        left, right, score = guess_pair_columns(table)
        fewer, more = sorted(wordiness(table.sample(column)) for column in (left, right))
        are_named = left[:-1] == right[:-1] or name_words(score) & (SCORE_NAMES - {"rating"})
        if not is_named and (are_named or table.header is False) and max(1, more / 1.5) < fewer:
            return "pairs"
    # Queries also need a column that leads to their documents.
    return "queries" if has_queries and len(table.columns) > 1 else "sentences"


def _outline(table: Table) -> Table:
    """Keep only what the menus need of a table."""
    cells: dict[str, list[str]] = {name: [] for name in table.cells}
    return replace(table, cells=cells, row_numbers=range(1), matrix=None)


def _table(upload: Upload, limits: Limits, holds: str | None) -> Table:
    if not upload.table:
        names = {field.name for field in fields(ReadOptions)}
        options = {name: value for name, value in upload.options.items() if name in names}
        file = upload.file
        upload.table = read_table(file.data, file.name, holds=holds, limits=limits, **options)
    upload.notes = tuple(upload.table.notes)
    return upload.table


def _column(upload: Upload, role: str, guess: str | None) -> str:
    """Return the column for a role, or "". A choice is a position, so it outlasts new names."""
    names = ["", *upload.table.columns] if upload.table else [""]
    position = upload.options.get(role, len(names))
    upload.columns[role] = names[position] if position < len(names) else guess or ""
    return upload.columns[role]


def _sentences(upload: Upload, limits: Limits, preferred: str | None = None) -> None:
    table = _table(upload, limits, None)
    text = _column(upload, "text", preferred or text_columns(table)[0])
    label = _column(upload, "label", guess_label_column(table, text))
    chosen = text if preferred or "text" in upload.options else choose_text_column(table)
    corpus = sentences_from(table, chosen, label, upload.options.get("prose"))
    if len(corpus) > bounds.MAX_APP_SENTENCES:
        raise SIFError(
            f"{corpus.name} splits into {len(corpus):,} sentences, over the app's limit of "
            f"{bounds.MAX_APP_SENTENCES:,}; use a part of it, or the command line."
        )
    upload.value, upload.notes = corpus, corpus.notes
    upload.summary = counted(len(corpus), "sentence")


def _embeddings(upload: Upload, limits: Limits) -> None:
    table = _table(upload, limits, "embeddings")
    options, name = upload.options, upload.file.name
    found = embeddings_from(table, options.get("packed_bits"), options.get("sort_by"), limits)
    n, d = found.matrix.shape
    if n * d > MOST_NUMBERS:
        raise SIFError(
            f"{name} has {n:,} × {d:,} numbers, over the app's limit of {MOST_NUMBERS:,}; "
            "use a part of it, or the command line."
        )
    text = _column(upload, "text", found.text_column)
    corpus = found.corpus(text, _column(upload, "label", guess_label_column(table, text)))
    matrix = MatrixSource(found.matrix)
    budget.include(matrix.embeddings)
    source = Input[Source](matrix, EMBEDDINGS, name, found.digest, True)
    upload.value = UploadedEmbeddings(found, corpus, source)
    upload.notes = corpus.notes if text else tuple(table.notes)
    rows = counted(n, "embedding")
    summary = "{} of {:,} dimensions, with their sentences" if text else "{} of {:,} dimensions"
    upload.summary = summary.format(rows, d)
    if not (options or table.cells or table.header is not None or table.embedding_choices[1:]):
        upload.file = replace(upload.file, data=b"")  # no option could change how it is read


def _queries(upload: Upload, limits: Limits) -> None:
    """Read text, embeddings or both. Embeddings alone are kept beside a file of text."""
    file = partial(File.named, upload.file.data, upload.file.name, limits)
    holds = "embeddings" if guess_kind(file()) == "embeddings" else "anything"
    table = _table(upload, limits, None if starts_as_qrels(file()) else holds)
    if table.matrix is None:
        refuse_qrels(table)
        _sentences(upload, limits, query_column(table))
        upload.value = UploadedQueries(upload.value)
    else:
        _embeddings(upload, limits)
        upload.value = UploadedQueries(**vars(upload.value))
    upload.kind = "queries" if upload.value.corpus.has_text else "query_embeddings"
    upload.summary = f"{len(upload.value.corpus):,} rows of {upload.kind.replace('_', ' ')}"
    del upload.columns["label"]  # Which column matters depends on the documents.
    _column(upload, "key", None)


def _judgements(upload: Upload, limits: Limits) -> None:
    limits = replace(limits, rows=bounds.MAX_UPLOAD_ROWS, cells=4 * bounds.MAX_UPLOAD_ROWS)
    table = _table(upload, limits, None)
    limits.reserve_memory(5 * table.size)  # TREC's lines are split into four
    upload.value, upload.table = qrels_from(table), _outline(table)
    upload.summary = counted(len(upload.value), "judgement")


def _pairs(upload: Upload, limits: Limits) -> None:
    table, roles = _table(upload, limits, "sentences"), ("left", "right", "score")
    if len(table) > (most := bounds.MAX_APP_SENTENCES // 2):
        raise SIFError(f"{table.name} has more than {most:,} pairs, the limit; use a part of it.")
    with suppress(ValueError):  # if the guess fails, the visitor puts these right
        upload.columns = dict(zip(roles, table.columns[:3], strict=True))
    guesses = table.columns[:3] if "score" in upload.options else guess_pair_columns(table)
    columns = [_column(upload, role, guess) for role, guess in zip(roles, guesses, strict=False)]
    upload.value = pairs = pairs_from(table, columns)
    upload.notes, upload.summary = pairs.notes, counted(len(pairs), "scored pair")


def _vectors(upload: Upload, limits: Limits) -> None:
    file, log = upload.file, Log()
    limit, encoding = upload.options.get("limit"), upload.options.get("encoding")
    limits = replace(limits, rows=bounds.MAX_UPLOAD_ROWS)
    vectors, notes = read_vectors(
        file.data, file.name, limit=limit, encoding=encoding, limits=limits, log=log
    )
    _ = vectors.fingerprint  # hashed here, so that no page waits for it
    upload.value = UploadedVectors(file.name, vectors, limit, log.encoding)
    upload.notes = tuple(notes)
    upload.summary = f"{counted(len(vectors), 'word vector')} of {vectors.dimensions:,} dimensions"


def _counts(upload: Upload, limits: Limits) -> None:
    limits = replace(limits, rows=bounds.MAX_UPLOAD_ROWS, cells=3 * bounds.MAX_UPLOAD_ROWS)
    table = _table(upload, limits, "counts")
    counts, upload.table = counts_from(table), _outline(table)
    key = (hashlib.sha256(upload.file.data).digest(), repr(upload.options))
    upload.value = Input(counts, UPLOAD, upload.file.name, key, private=True)
    upload.summary = counted(len(counts), "word count")


def _fit(upload: Upload, limits: Limits) -> None:
    upload.value = saved = read_fit(upload.file.data, upload.file.name)
    limits.reserve_memory(3 * saved.p.nbytes)
    upload.summary = "a saved fit"


_READERS: dict[str, Callable[[Upload, Limits], None]] = {
    "sentences": _sentences,
    "embeddings": _embeddings,
    "pairs": _pairs,
    "vectors": _vectors,
    "counts": _counts,
    "fit": _fit,
    "queries": _queries,
    "query_embeddings": _queries,
    "judgements": _judgements,
}
