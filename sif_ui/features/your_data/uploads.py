"""The visitor's own files. What is read stays with that visitor, and nothing is written to disk."""

import gc
import hashlib
from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from sif_core.errors import SIFError
from sif_core.pipeline import Input, Result
from sif_core.readers import bounds
from sif_core.readers.tables.pairs import guess_pair_columns, pairs_from
from sif_core.readers.tables.sentences import guess_label_column, guess_text_column, sentences_from
from sif_core.readers.tables.table import Table, read_table
from sif_core.readers.tables.word_counts import read_counts
from sif_core.store import library
from sif_core.store.fits import read_fit
from sif_core.wording import counted
from sif_ui.features.benchmarks import params as benchmarks_params
from sif_ui.state import settings as s
from sif_ui.state import sources
from sif_ui.state.visitor import (
    UPLOAD,
    Attempt,
    Sheet,
    UploadedVectors,
    visitor,
)
from sif_ui.text import clip, code, literal
from sif_ui.widgets import downloads, parts, words

PREVIEW_ROWS = 50


def _once(kind: str, key: object, read: Callable[[], None]) -> bool:
    """Read an input if it has changed, and say whether it is in use. A failure changes nothing."""
    me = visitor()
    if kind not in me.attempts or me.attempts[kind].key != key:
        try:
            with st.spinner("Reading…"):
                read()
        except SIFError as error:
            me.attempts[kind] = Attempt(key, str(error))
        else:
            me.attempts[kind] = Attempt(key, None)
            me.cache.clear()
            gc.collect()  # what the new input replaces may be large
            st.rerun()
    if problem := me.attempts[kind].error:
        st.error(literal(problem))
    return not problem


def _table(
    kind: str, label: str, rows: int, keep: Callable[[Table], None], offer_plain: bool
) -> None:
    file = st.file_uploader(label, key=f"{kind}-file", max_upload_size=bounds.MAX_TEXT_UPLOAD_MB)
    if file:
        is_text = not file.name.lower().endswith((".xlsx", ".xls", ".ods"))
        plain = offer_plain and is_text and st.checkbox("Not a table: take each line as it stands")
        caps: dict[str, Any] = {"max_rows": rows, "max_bytes": bounds.MAX_TEXT_UNPACKED_BYTES}
        _once(
            kind,
            (file.file_id, plain),
            lambda: keep(read_table(file.getvalue(), file.name, plain=plain, **caps)),
        )


def _notes(notes: list[str] | tuple[str, ...]) -> None:
    if notes:
        st.caption(literal(" ".join(notes)))


def _column(label: str, columns: list[str], chosen: list[str], place: int, kind: str) -> None:
    """A menu of columns. Its choice is kept in `chosen`, which outlives the page."""
    chosen[place] = st.selectbox(
        label,
        columns,
        columns.index(chosen[place]),
        format_func=lambda column: column or "(none)",
        key=f"{kind}-{place}-{visitor().attempts[kind].key}",
        width=210,
    )


def _preview(columns: dict[str, list[str]]) -> None:
    head = {name: [clip(c, 300) for c in cells[:PREVIEW_ROWS]] for name, cells in columns.items()}
    parts.table(head, height=min(213, 38 + 35 * max(map(len, head.values()))))


def sentences(result: Result) -> None:
    me = visitor()

    def keep(table: Table) -> None:
        column = guess_text_column(table)
        me.sheet = Sheet(table, [column, guess_label_column(table, column) or ""])
        me.attempts.pop("corpus", None)

    most = bounds.MAX_APP_SENTENCES
    label = f"Plain text, CSV, TSV, JSON Lines or xlsx, with up to {most:,} sentences"
    _table("sentences", label, most, keep, offer_plain=True)
    if (sheet := me.sheet) is None:
        st.markdown("What you load here drives every page. No other visitor sees it.")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(sheet.table.columns) > 1:
            _column("Text column", sheet.table.columns, sheet.columns, 0, "sentences")
            _column("Label column", ["", *sheet.table.columns], sheet.columns, 1, "sentences")
        key = f"prose-{me.attempts['sentences'].key}"
        sheet.prose = st.checkbox("Running prose: split it into sentences", sheet.prose, key=key)

    def read() -> None:
        text, labels = sheet.columns
        corpus = sentences_from(sheet.table, text, labels or None, prose=sheet.prose)
        if len(corpus) > most:
            raise SIFError(
                f"{corpus.name} splits into {len(corpus):,} sentences, over the app's limit of "
                f"{most:,}; use a part of it, or the command line."
            )
        me.corpus = corpus
        s.choose_sentences(UPLOAD)

    if _once("corpus", (*sheet.columns, sheet.prose), read) and (corpus := me.corpus):
        st.success(f"Read {counted(len(corpus), 'sentence')} from {code(corpus.name)}.")
        _notes(corpus.notes)
        _preview(
            {"Sentence": corpus.sentences} | ({"Label": corpus.labels} if corpus.labels else {})
        )
        if result.corpus is corpus:
            words.coverage(result)
        else:
            st.button("Use these sentences again", on_click=s.choose_sentences, args=(UPLOAD,))


def pairs() -> None:
    me = visitor()

    def keep(table: Table) -> None:
        try:
            columns = list(guess_pair_columns(table))
        except SIFError:
            if len(table.columns) < 3:
                raise
            columns = table.columns[:3]  # for the visitor to put right
        me.pairs_sheet = Sheet(table, columns)
        me.attempts.pop("scores", None)

    label = "A table with two sentences and a score in each row"
    _table("pairs", label, bounds.MAX_APP_SENTENCES // 2, keep, offer_plain=False)
    if (sheet := me.pairs_sheet) is None:
        st.markdown("Your pairs then stand in for a benchmark under **Benchmarks** and **Limits**.")
        return
    with st.container(horizontal=True):
        for place, name in enumerate(("First sentence", "Second sentence", "Score")):
            _column(name, sheet.table.columns, sheet.columns, place, "pairs")

    def read() -> None:
        me.pairs = pairs_from(sheet.table, sheet.columns)
        benchmarks_params.SUITE.set(UPLOAD)
        if me.corpus is None:
            s.choose_sentences(sources.UPLOADED_PAIRS)

    if _once("scores", tuple(sheet.columns), read) and (found := me.pairs):
        st.success(
            f"Read {counted(len(found), 'pair')} from {code(found.name)}. See **Benchmarks**. "
            "Their sentences are on offer in the sidebar too."
        )
        _notes(found.notes)
        scores = [f"{score:g}" for score in found.scores[:PREVIEW_ROWS]]
        _preview({"First": found.left, "Second": found.right, "Score": scores})


def vectors(result: Result) -> None:
    me = visitor()
    left, right = st.columns([3, 2], gap="large")
    with left:
        st.subheader("From a file, for you alone", anchor=False)
        limit = st.number_input(
            "Read only the first", 1, placeholder="all words", value=None, step=10_000, width=210
        )
        file = st.file_uploader(
            "GloVe or word2vec text, fastText .vec or word2vec binary; plain, gzipped or zipped",
            max_upload_size=bounds.MAX_UPLOAD_MB,
        )
        if file:
            _once("vectors", (file.file_id, limit), lambda: _read_vectors(file, limit))
        if own := me.vectors:
            size = f"{counted(len(own.vectors), 'word')} of {own.vectors.dimensions} dimensions"
            st.success(f"Read {size} from {code(own.name)}.")
            _notes(own.notes)
        st.caption(
            "To keep vectors for good, or to add a spaCy pipeline, run `sif-explorer vectors add "
            "FILE`."
        )
    with right:
        st.subheader("The paper's GloVe", anchor=False)
        if downloads.has_glove():
            st.markdown("It is in the library. Choose it in the sidebar.")
        else:
            downloads.glove_button()
        for problem in library.problems():
            st.warning(literal(problem))
    words.coverage(result)


def _read_vectors(file: UploadedFile, limit: int | None) -> None:
    from sif_core.readers.vectors.files import read_vectors

    file.seek(0)
    with parts.progress("Reading the vectors…") as report:
        bound = bounds.MAX_UPLOAD_UNPACKED_BYTES
        table, notes = read_vectors(file, file.name, limit=limit, progress=report, max_bytes=bound)
    visitor().vectors = UploadedVectors(file.name, table, limit, notes)
    s.VECTORS.set(UPLOAD)


def frequencies(result: Result) -> None:
    left, right = st.columns([2, 3], gap="large")
    with left:
        choices = sources.frequency_choices()
        parts.pick("p(w) from", s.FREQUENCIES, choices, copy="page", disabled=bool(result.saved))
        if result.frequencies.code == "zipf":
            st.caption(
                "An estimate, p(w) ∝ 1 / rank. It holds only if the vectors' file starts with its "
                "commonest word."
            )
    with right:
        file = st.file_uploader(
            "Or a file with a word and its count on each line",
            max_upload_size=bounds.MAX_TEXT_UPLOAD_MB,
        )
        if file:
            _once("counts", file.file_id, lambda: _read_counts(file))
    words.coverage(result)


def _read_counts(file: UploadedFile) -> None:
    data = file.getvalue()
    counts = read_counts(data, file.name, max_bytes=bounds.MAX_TEXT_UNPACKED_BYTES)
    visitor().counts = Input(counts, UPLOAD, file.name, hashlib.sha256(data).digest(), True)
    s.FREQUENCIES.set(UPLOAD)


def fit() -> None:
    file = st.file_uploader(
        "A fit saved here, by SIF.save or by --save-fit", max_upload_size=bounds.MAX_TEXT_UPLOAD_MB
    )
    if file:
        available = sources.vector_fingerprints()
        _once("fit", (file.file_id, tuple(available)), lambda: _read_fit(file, available))
    if loaded := visitor().fit:
        st.success(
            f"Sentences are now embedded with {code(loaded.label)}. Only experiments, such as the "
            "benchmarks and the trained heads, still make fits of their own."
        )


def _read_fit(file: UploadedFile, available: dict[str, str]) -> None:
    """The vectors are found by fingerprint. The path that a fit may name is never opened."""
    saved = read_fit(file.getvalue(), file.name)
    if saved.fingerprint not in available:
        raise SIFError(
            f"This fit needs {saved.needs}, which are not here. Add them under Word vectors."
        )
    fit, me = saved.on(sources.open_vectors(available[saved.fingerprint])), visitor()
    me.fit = Input(fit, UPLOAD, file.name, hashlib.sha256(file.getvalue()).digest(), True)
    me.fit_origin = saved.origin
    s.VECTORS.set(available[saved.fingerprint])
