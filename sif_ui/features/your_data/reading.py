"""Reading an upload, within the server's memory budget. This runs on a job's thread."""

import hashlib
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace

from sif_core.errors import SIFError
from sif_core.inputs import Input
from sif_core.progress import Progress
from sif_core.readers import bounds
from sif_core.readers.bounds import Limits
from sif_core.readers.embeddings import read_embeddings
from sif_core.readers.tables.formats import read_table
from sif_core.readers.tables.pairs import guess_pair_columns, pairs_from
from sif_core.readers.tables.sentences import guess_label_column, guess_text_column, sentences_from
from sif_core.readers.tables.table import Table
from sif_core.readers.tables.word_counts import counts_from
from sif_core.readers.unpack import Log
from sif_core.sources import MatrixSource, Source
from sif_core.store.fits import read_fit
from sif_core.wording import counted
from sif_ui.state import budget
from sif_ui.state.cache import MOST_NUMBERS
from sif_ui.state.visitor import EMBEDDINGS, UPLOAD, Upload, UploadedEmbeddings, UploadedVectors

_TABLE_OPTIONS = ("header", "encoding", "sheet", "plain")


def read(upload: Upload, progress: Progress) -> Upload:
    """Fill in the upload from its file and options. A refusal becomes its `error`."""
    name, size, reserved = upload.file.name, 0, 0
    try:
        with ExitStack() as reservation:

            def admit(needed: int) -> None:
                nonlocal size, reserved
                size = max(size, needed)
                if size > reserved:
                    reservation.close()
                    reserved = size + budget.MB
                    reservation.enter_context(budget.reserve(reserved, name))

            _READERS[upload.kind](upload, Limits(admit=admit, progress=progress))
        budget.hold(upload.value, size, name)
        return upload
    except SIFError as error:
        return replace(
            upload, value=None, table=upload.table and _outline(upload.table), error=str(error)
        )


def _outline(table: Table) -> Table:
    """Keep only what the menus need of a table that could not be used."""
    return replace(table, cells={name: [] for name in table.cells}, row_numbers=range(1))


def _table(upload: Upload, limits: Limits, rows: int, holds: str) -> Table:
    options = {name: upload.options[name] for name in _TABLE_OPTIONS if name in upload.options}
    cells = 3 * rows if holds == "counts" else bounds.MAX_APP_CELLS
    limits = replace(limits, rows=rows, bytes=bounds.MAX_TEXT_UNPACKED_BYTES, cells=cells)
    file = upload.file
    table = upload.table = read_table(file.data, file.name, holds=holds, limits=limits, **options)
    upload.notes, upload.doubts = table.notes, table.doubts
    return table


def _sentences(upload: Upload, limits: Limits) -> None:
    most, options = bounds.MAX_APP_SENTENCES, upload.options
    table = _table(upload, limits, most, "sentences")
    text = options.get("text") or guess_text_column(table)
    label = options.get("label", guess_label_column(table, text) or "")
    upload.columns = {"text": text, "label": label}
    prose = options.get("prose", False)
    corpus = sentences_from(table, options.get("text"), label or None, prose=prose)
    if len(corpus) > most:
        raise SIFError(
            f"{corpus.name} splits into {len(corpus):,} sentences, over the app's limit of "
            f"{most:,}; use a part of it, or the command line."
        )
    upload.value, upload.notes, upload.doubts = corpus, corpus.notes, corpus.doubts
    upload.summary = counted(len(corpus), "sentence")


def _embeddings(upload: Upload, limits: Limits) -> None:
    file, options = upload.file, upload.options
    limits = replace(
        limits,
        rows=bounds.MAX_APP_SENTENCES,
        bytes=bounds.MAX_UPLOAD_UNPACKED_BYTES,
        cells=bounds.MAX_APP_CELLS,
    )
    header, encoding = options.get("header"), options.get("encoding")
    found = read_embeddings(file.data, file.name, header=header, encoding=encoding, limits=limits)
    table, (n, d) = found.table, found.matrix.shape
    if n * d > MOST_NUMBERS:
        raise SIFError(
            f"{file.name} has {n:,} × {d:,} numbers, over the app's limit of {MOST_NUMBERS:,}; "
            "use a part of it, or the command line."
        )
    text = options.get("text") or found.text_column or ""
    label = options.get("label", guess_label_column(table, text) or "")
    upload.table, upload.columns = table, {"text": text, "label": label}
    corpus = found.corpus(text, label)
    source = Input[Source](MatrixSource(found.matrix), EMBEDDINGS, file.name, found.digest, True)
    upload.value = UploadedEmbeddings(found, corpus, source, has_text=bool(text))
    upload.notes, upload.doubts = corpus.notes if text else table.notes, table.doubts
    upload.summary = f"{counted(n, 'embedding')} of {d:,} dimensions"
    if not (table.cells or table.encoding):  # no option could make it worth reading again
        upload.file = replace(file, data=b"")


def _pairs(upload: Upload, limits: Limits) -> None:
    table = _table(upload, limits, bounds.MAX_APP_SENTENCES // 2, "sentences")
    roles = ("left", "right", "score")
    if all(role in upload.options for role in roles):
        upload.columns = {role: upload.options[role] for role in roles}
    else:
        with suppress(ValueError):  # if the guess fails, the visitor puts these right
            upload.columns = dict(zip(roles, table.columns[:3], strict=True))
        upload.columns = dict(zip(roles, guess_pair_columns(table), strict=True))
    upload.value = pairs = pairs_from(table, list(upload.columns.values()))
    upload.notes, upload.summary = pairs.notes, counted(len(pairs), "pair")


def _vectors(upload: Upload, limits: Limits) -> None:
    from sif_core.readers.vectors.files import read_vectors

    file, limit, log = upload.file, upload.options.get("limit"), Log()
    limits = replace(limits, rows=bounds.MAX_UPLOAD_ROWS, bytes=bounds.MAX_UPLOAD_UNPACKED_BYTES)
    encoding = upload.options.get("encoding")
    vectors, notes = read_vectors(
        file.data, file.name, limit=limit, encoding=encoding, limits=limits, log=log
    )
    _ = vectors.fingerprint  # hashed here, so that no page waits for it
    upload.value = UploadedVectors(file.name, vectors, limit, log.encoding)
    upload.notes, upload.doubts = (
        tuple(n for n in notes if n not in log.doubts.values()),
        log.doubts,
    )
    upload.summary = f"{counted(len(vectors), 'word')} of {vectors.dimensions:,} dimensions"


def _counts(upload: Upload, limits: Limits) -> None:
    table = _table(upload, limits, bounds.MAX_UPLOAD_ROWS, "counts")
    counts, upload.table = counts_from(table), _outline(table)
    key = (hashlib.sha256(upload.file.data).digest(), repr(upload.options))
    upload.value = Input(counts, UPLOAD, upload.file.name, key, private=True)
    upload.summary = counted(len(counts), "word count")


def _fit(upload: Upload, limits: Limits) -> None:
    upload.value = saved = read_fit(upload.file.data, upload.file.name)
    limits.admit(3 * saved.p.nbytes)
    upload.summary = "a saved fit"


_READERS: dict[str, Callable[[Upload, Limits], None]] = {
    "sentences": _sentences,
    "embeddings": _embeddings,
    "pairs": _pairs,
    "vectors": _vectors,
    "counts": _counts,
    "fit": _fit,
}
