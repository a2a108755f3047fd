"""Receiving, using and removing a visitor's files. Nothing is written to disk, or shared.

A file takes the place of another only once it has been read. One that is refused is kept apart,
so that the visitor can read it in another way.
"""

import hashlib
import threading
from collections.abc import Mapping
from typing import Any

import streamlit as st

from sif_core.errors import SIFError
from sif_core.inputs import Input
from sif_core.pipeline import Result
from sif_core.store.fits import SavedFit
from sif_ui import runtime
from sif_ui.features.benchmarks.params import SUITE
from sif_ui.features.your_data.reading import read
from sif_ui.state import budget, jobs, sources
from sif_ui.state import settings as s
from sif_ui.state.visitor import EMBEDDINGS, UPLOAD, Sent, Upload, visitor

MOST_SENTENCE_FILES = 8
_RERUN_SECONDS = 3
_CHOSEN_COLUMNS = ("text", "label", "left", "right", "score")
_SMALL_FILE, _SMALL_FILE_SECONDS = 1024**2, 5  # worth waiting for, in place of a progress bar


def uploader(kind: str, label: str, megabytes: int, help: str | None = None) -> None:
    """Draw a drop zone. It empties once it has a file: the list of what is loaded takes over."""
    me = visitor()
    key = f"file-{kind}-{me.files_sent[kind]}"

    def receive() -> None:
        if not (file := st.session_state.get(key)):
            return
        me.files_sent[kind] += 1
        runtime.release_upload(file)
        dismiss(kind)
        try:
            sent = budget.hold(Sent(file.name, file.getvalue()), file.size, file.name)
        except SIFError as error:
            me.refused[kind] = Upload(kind, Sent(file.name, b""), {}, error=str(error))
        else:
            start(Upload(kind, sent, {"limit": me.word_limit} if kind == "vectors" else {}))

    most = budget.upload_megabytes(megabytes)
    st.file_uploader(label, key=key, on_change=receive, max_upload_size=most, help=help)


def start(upload: Upload) -> None:
    key = job_key(upload.kind)
    jobs.forget(key)
    job = jobs.start(key, _title(upload), lambda p: read(upload, p), then=_arrived)
    job.wait(_SMALL_FILE_SECONDS if len(upload.file.data) < _SMALL_FILE else 0.3)


def job_key(kind: str) -> tuple[str, str]:
    return "upload", kind


def is_reading(kind: str) -> bool:
    job = jobs.find(job_key(kind))
    return job is not None and job.running


def _title(upload: Upload) -> str:
    return f"Reading {upload.file.name}"


def read_again(upload: Upload, changes: Mapping[str, Any]) -> None:
    """Read the same file with other options. Columns are guessed anew if the table may change."""
    if not upload.file.data:  # it has been dropped since its controls were drawn
        return
    options = upload.options
    if changes.keys() & {"header", "encoding", "sheet", "plain"}:
        options = {name: value for name, value in options.items() if name not in _CHOSEN_COLUMNS}
    elif changes and upload.kind == "pairs":
        options = options | upload.columns
    start(Upload(upload.kind, upload.file, {**options, **changes}))


def _arrived(upload: Upload) -> None:
    me = visitor()
    try:
        if upload.error:
            raise SIFError(upload.error)
        if upload.kind == "fit":
            _fit_source(upload)
        code = _code_for(upload)
    except SIFError as error:
        dismiss(upload.kind)
        upload.error, me.refused[upload.kind] = str(error), upload
        return
    dismiss(upload.kind)
    is_new = code not in me.uploads or me.uploads[code].file is not upload.file
    if replaced := me.uploads.pop(code, None):  # so that the newest comes last
        _free(replaced)
    me.uploads[code] = upload
    if code == EMBEDDINGS and is_new:
        me.embedded_sentences = None if upload.value.has_text else _likely_sentences(upload)
    use(EMBEDDINGS if upload.kind == "sentences" and _names_embeddings(code) else code)


def _code_for(upload: Upload) -> str:
    """Return where it is kept. Only files of sentences add up; a name sent again replaces."""
    if upload.kind != "sentences":
        return upload.kind
    kept = sources.sentence_uploads()
    same = (code for code in kept if kept[code].file.name == upload.file.name)
    codes = (UPLOAD, *(f"{UPLOAD}{n}" for n in range(2, MOST_SENTENCE_FILES + 1)))
    if code := next(same, None) or next((code for code in codes if code not in kept), None):
        return code
    raise SIFError(f"You have {len(kept)} files of sentences, the limit; remove one first.")


def _likely_sentences(embeddings: Upload) -> str | None:
    """Return the newest file with a sentence for each row, or else the newest."""
    kept, rows = sources.sentence_uploads(), len(embeddings.value.found)
    return max(reversed(kept), key=lambda code: len(kept[code].value) == rows, default=None)


def _names_embeddings(code: str) -> bool:
    """Give these sentences to embeddings that lack theirs. Return whether they match."""
    me = visitor()
    if (own := me.embeddings) is None:
        return False
    if not own.has_text and sources.embedded_corpus() is own.corpus:
        me.embedded_sentences = code
    return sources.embedded_corpus() is me.uploads[code].value


def use(code: str) -> None:
    me = visitor()
    upload = me.uploads[code]
    if upload.kind in ("vectors", "counts"):
        sources.set_fit_aside(f"it cannot be combined with {upload.file.name}")
        _leave_embeddings()
    match upload.kind:
        case "sentences" | "embeddings":
            s.choose_sentences(code)
        case "pairs":
            SUITE.set(UPLOAD)
            if not (sources.sentence_uploads() or me.embeddings or s.SENTENCES.get() == s.TYPED):
                s.choose_sentences(sources.UPLOADED_PAIRS)
        case "vectors":
            s.VECTORS.set(UPLOAD)
        case "counts":
            s.FREQUENCIES.set(UPLOAD)
        case "fit":
            _use_fit(upload)


def _leave_embeddings() -> None:
    """Finished embeddings have no words, so go back to their sentences."""
    if s.SENTENCES.get() == EMBEDDINGS:
        s.choose_sentences(visitor().embedded_sentences or s.SENTENCES.default)


def _use_fit(upload: Upload) -> None:
    me, code, key = visitor(), _fit_source(upload), hashlib.sha256(upload.file.data).digest()
    me.fit, me.fit_set_aside = Input(upload.value, UPLOAD, upload.file.name, key, True), None
    if code == EMBEDDINGS:
        s.choose_sentences(code)
    else:
        _leave_embeddings()
        s.VECTORS.set(code)


def _fit_source(upload: Upload) -> str:
    if code := sources.code_for_fit(upload.value):
        return code
    place = "Word vectors" if isinstance(upload.value, SavedFit) else "Sentences"
    raise SIFError(
        f"This fit needs {upload.value.needs}, which are not here. Add them under {place}."
    )


def is_in_use(code: str, result: Result) -> bool:
    """Judge by the result, which says what was really used."""
    me = visitor()
    match me.uploads[code].kind:
        case "pairs":
            return SUITE.get() == UPLOAD or result.inputs.sentences.code == code
        case "vectors":
            return result.inputs.source.code == UPLOAD
        case "counts":
            has_words = result.source.has_words
            return (
                result.inputs.frequencies.code == UPLOAD and has_words and not result.inputs.saved
            )
        case "fit":
            return result.inputs.saved is not None
    return result.inputs.sentences.code == code or result.corpus is me.uploads[code].value


def can_use(code: str) -> bool:
    upload = visitor().uploads[code]
    return upload.kind != "fit" or sources.code_for_fit(upload.value) is not None


def remove(code: str) -> None:
    """Forget an upload, and go back to the default wherever it was chosen."""
    me = visitor()
    if (upload := me.uploads.pop(code, None)) is None:
        return
    chosen_in = {"vectors": s.VECTORS, "counts": s.FREQUENCIES, "pairs": SUITE}.get(upload.kind)
    if chosen_in and chosen_in.get() == UPLOAD:
        chosen_in.reset()
    if code == "fit":
        me.fit = me.fit_set_aside = None
    if s.SENTENCES.get() == code:
        its_sentences = me.embedded_sentences if code == EMBEDDINGS else None
        s.choose_sentences(its_sentences or s.SENTENCES.default)
    if code in (EMBEDDINGS, me.embedded_sentences):
        me.embedded_sentences = None
    if (refused := me.refused.get(upload.kind)) and refused.file is upload.file:
        dismiss(upload.kind)
    if (job := jobs.find(job_key(upload.kind))) and job.title == _title(upload):
        jobs.forget(job.key)  # or it would come back once read
    _free(upload)


def dismiss(kind: str) -> None:
    """Forget the file of this kind that was refused."""
    if refused := visitor().refused.pop(kind, None):
        _free(refused)


def _free(upload: Upload) -> None:
    """Empty a dropped upload: Streamlit keeps old widgets' callbacks, which refer to it."""
    if upload.value is not None:
        visitor().cache.clear()
    is_large = len(upload.file.data) > _SMALL_FILE or upload.kind == "embeddings"
    upload.file, upload.value, upload.table = Sent(upload.file.name, b""), None, None
    if is_large:  # once the rerun that may still be using it has ended
        timer = threading.Timer(_RERUN_SECONDS, runtime.return_memory)
        timer.daemon = True
        timer.start()


def back_to_examples() -> None:
    """Stop using every upload. They stay loaded."""
    visitor().fit = None
    for param in (s.VECTORS, s.FREQUENCIES, SUITE):
        if param.get() == UPLOAD:
            param.reset()
    s.choose_sentences(s.SENTENCES.default)
