"""Receiving, using and removing a visitor's files. Nothing is written to disk, or shared.

Only the visitor removes a file. A new one is used in place of an earlier one of its kind, which
stays loaded. One that is refused is kept apart, so that it can be read in another way.
"""

import hashlib
import threading
import zlib
from dataclasses import replace
from itertools import chain, count
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from sif_core.base.errors import SIFError
from sif_core.base.inputs import Input
from sif_core.pipeline.result import Result
from sif_core.readers.bounds import MAX_UPLOAD_MB
from sif_ui import runtime
from sif_ui.features.benchmarks.params import SUITE
from sif_ui.features.your_data.reading import read
from sif_ui.runtime import session_value
from sif_ui.state import budget, jobs, pin, searches, sources
from sif_ui.state import settings as s
from sif_ui.state.visitor import EMBEDDINGS, SEARCH_KINDS, UPLOAD, Sent, Upload, visitor

MOST_FILES = 20
_RERUN_SECONDS = 3
_CHOSEN_COLUMNS = {"text", "label", "left", "right", "score", "key", "embedding_column"}
_SMALL_FILE, _SMALL_FILE_SECONDS = 1024**2, 5  # worth waiting for, in place of a progress bar


def uploader(label: str) -> None:
    """Draw the drop zone. It empties once it has a file, which is then listed."""
    me = visitor()
    key = f"file-{me.files_sent}"

    def receive() -> None:
        if not isinstance(file := session_value(key), UploadedFile):
            return
        me.files_sent += 1
        runtime.release_upload(file)
        dismiss()
        data = file.getvalue()
        checksum = zlib.crc32(data)
        try:
            sent = Sent(_free_name(file.name, checksum), data, checksum)
            budget.hold(sent, file.size, file.name)
        except SIFError as error:
            me.refused = Upload("", Sent(file.name, b""), {}, error=str(error))
        else:
            _start(Upload("", sent, {}))

    most = budget.upload_megabytes(MAX_UPLOAD_MB)
    st.file_uploader(label, key=key, on_change=receive, max_upload_size=most)


def _free_name(name: str, checksum: int) -> str:
    """Another file under a name that is loaded becomes "name (2).csv", as in a browser."""
    taken = {u.file.name for u in visitor().uploads.values() if u.file.checksum != checksum}
    stem, dot, suffixes = name.partition(".")
    numbered = (f"{stem} ({n}){dot}{suffixes}" for n in count(2))
    return next(each for each in chain([name], numbered) if each not in taken)


def is_set_aside(code: str) -> bool:
    """Whether a newer file of its kind has taken its place. Some kinds stand side by side."""
    return visitor().uploads[code].kind not in (code, "sentences", *SEARCH_KINDS)


def reading_jobs() -> list[jobs.Job]:
    mine = visitor().jobs.items()
    return [job for key, job in mine if isinstance(key, tuple) and key[0] == "upload"]


def show(code: str) -> None:
    dismiss()
    visitor().shown_upload = code


def _start(upload: Upload) -> None:
    key, title = _job_key(upload), f"Reading {upload.file.name}"
    jobs.forget(key)
    job = jobs.start(key, title, lambda report: read(upload, report), then=_arrived, quick=True)
    job.wait(_SMALL_FILE_SECONDS if len(upload.file.data) < _SMALL_FILE else 0.3)


def _job_key(upload: Upload) -> tuple[str, str]:
    return "upload", upload.file.name


def read_again(upload_id: object, changes: dict[str, Any]) -> None:
    """Read the same file with other options. Chosen columns stay, unless there will be others."""
    me = visitor()
    kept = (*me.uploads.values(), *filter(None, [me.refused]))
    if not (upload := next((each for each in kept if each.id is upload_id), None)):
        return  # it has been removed since its controls were drawn
    options, table = dict(upload.options), upload.table
    if changes.keys() & {"kind", "sheet", "plain", "embedding_column"}:
        options = {name: value for name, value in options.items() if name not in _CHOSEN_COLUMNS}
    elif table and changes.get("header", table.header) != table.header:
        options.pop("embedding_column", None)  # it is a name, and the names will change
    elif table and upload.kind == "pairs" and changes.keys() & _CHOSEN_COLUMNS:
        options |= {role: table.columns.index(c) + 1 for role, c in upload.columns.items()}
    options = {name: value for name, value in (options | changes).items() if value is not None}
    _start(Upload(options.pop("kind", upload.kind), upload.file, options))


def _arrived(upload: Upload) -> None:
    me = visitor()
    dismiss()
    earlier = [code for code, each in me.uploads.items() if _is_same_file(each, upload)]
    if len(me.uploads) - len(earlier) >= MOST_FILES:
        full = f"You have {MOST_FILES} files, the limit; remove one first."
        upload = replace(upload, value=None, table=None, error=upload.error or full)
    if upload.error:
        me.refused = upload
        return
    fit_was_waiting = "fit" in me.uploads and not can_use("fit")
    code = next((c for c in earlier if me.uploads[c].kind == upload.kind), None)
    for other in set(earlier) - {code}:  # it has been read as another kind
        was_chosen = s.SENTENCES.get() == other
        _forget(other)
        if was_chosen and (displaced := sources.sentence_uploads()):
            use(next(reversed(displaced)))
    if code:
        _free(me.uploads.pop(code))  # so that the newest comes last
    code = code or _free_code(upload.kind)
    me.uploads[code] = upload
    code = me.shown_upload = _bring_forward(code)
    if code == "fit":
        me.fit = me.fit_set_aside = None
    if can_use(code) and upload.kind not in SEARCH_KINDS:
        use(EMBEDDINGS if upload.kind == "sentences" and _names_embeddings(code) else code)
    if fit_was_waiting and "fit" in me.uploads and can_use("fit"):
        use("fit")
    if upload.kind in ("sentences", EMBEDDINGS, *SEARCH_KINDS):
        searches.take_in(upload)


def ask_its_questions(code: str) -> None:
    """Read a sheet of questions and answers a second time, as the queries."""
    if upload := visitor().uploads.get(code):
        options = {k: v for k, v in upload.options.items() if k not in _CHOSEN_COLUMNS}
        _start(Upload("queries", replace(upload.file, id=object()), options))


def _is_same_file(first: Upload, second: Upload) -> bool:
    """Whether the second is a new reading of the first, or the very same file sent again."""
    alike = [(each.kind, each.file.name, each.file.checksum) for each in (first, second)]
    return first.file.id is second.file.id or alike[0] == alike[1]


def _free_code(kind: str) -> str:
    """A code for one more file, other than the one that pages use for its kind."""
    numbered = (f"{UPLOAD if kind == 'sentences' else kind}{n}" for n in count(2))
    codes = chain([UPLOAD] if kind == "sentences" else [], numbered)
    return next(code for code in codes if code not in visitor().uploads)


def _bring_forward(code: str) -> str:
    """Make this the file that pages use for its kind, and return its code then."""
    me = visitor()
    if not is_set_aside(code):
        return code
    upload = me.uploads.pop(code)
    if earlier := me.uploads.pop(upload.kind, None):
        me.uploads[code] = earlier
    me.uploads[upload.kind] = replace(upload, displaced=earlier.file.name if earlier else None)
    if upload.kind == EMBEDDINGS:
        me.embedded_sentences = None if upload.value.corpus.has_text else _likely_sentences(upload)
    if upload.kind == "fit":
        me.fit = me.fit_set_aside = None
    return upload.kind


def _likely_sentences(embeddings: Upload) -> str | None:
    """Return the newest file with a sentence for each row, or else the newest."""
    kept, rows = sources.sentence_uploads(), len(embeddings.value.found)
    return max(reversed(kept), key=lambda code: len(kept[code].value) == rows, default=None)


def _names_embeddings(code: str) -> bool:
    """Give these sentences to embeddings that lack theirs. Return whether they match."""
    me = visitor()
    if (own := me.embeddings) is None:
        return False
    if not own.corpus.has_text and sources.embedded_corpus() is own.corpus:
        me.embedded_sentences = code
    return sources.embedded_corpus() is me.uploads[code].value


def use(code: str) -> None:
    me = visitor()
    if code not in me.uploads:  # it has been removed since its button was drawn
        return
    if is_set_aside(code):
        code = me.shown_upload = _bring_forward(code)
    upload = me.uploads[code]
    if upload.kind in ("vectors", "counts"):
        sources.set_fit_aside(f"it cannot be combined with {upload.file.name}")
        _leave_embeddings()
    match upload.kind:
        case "sentences" | "embeddings":
            s.SENTENCES.set(code)
        case "pairs":
            SUITE.set(UPLOAD)
            if not (sources.sentence_uploads() or me.embeddings or s.SENTENCES.get() == s.TYPED):
                s.SENTENCES.set(sources.UPLOADED_PAIRS)
        case "vectors":
            s.VECTORS.set(UPLOAD)
        case "counts":
            s.FREQUENCIES.set(UPLOAD)
        case "fit":
            _use_fit(upload)
        case _:
            searches.use(upload)


def _leave_embeddings() -> None:
    """Finished embeddings have no words, so go back to their sentences."""
    if s.SENTENCES.get() == EMBEDDINGS:
        s.SENTENCES.set(visitor().embedded_sentences or s.SENTENCES.default)


def _use_fit(upload: Upload) -> None:
    if not (code := sources.code_for_fit(upload.value)):
        return
    me, key = visitor(), hashlib.sha256(upload.file.data).digest()
    me.fit = Input(upload.value, UPLOAD, upload.file.name, key, private=True, assumed=True)
    me.fit_set_aside = None
    if code == EMBEDDINGS:
        s.SENTENCES.set(code)
    else:
        _leave_embeddings()
        s.VECTORS.set(code)


def is_in_use(code: str, result: Result) -> bool:
    """Judge by the result, which says what was really used."""
    me = visitor()
    if is_set_aside(code):
        return False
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
        case kind if kind in SEARCH_KINDS:
            search = searches.of(result.corpus)
            return bool(search and search.files.get(kind) is me.uploads[code])
    return result.inputs.sentences.code == code or result.corpus is me.uploads[code].value


def can_use(code: str) -> bool:
    upload = visitor().uploads[code]
    return upload.kind != "fit" or sources.code_for_fit(upload.value) is not None


def remove(code: str) -> None:
    me = visitor()
    if upload := me.uploads.get(code):
        if me.refused and me.refused.file.id is upload.file.id:
            dismiss()
        jobs.forget(_job_key(upload))  # or it would come back once read
        _forget(code)
        pin.unpin_if_removed()


def _forget(code: str) -> None:
    """Drop an upload, and go back to the default wherever it was chosen."""
    me = visitor()
    upload = me.uploads.pop(code)
    chosen_in = {"vectors": s.VECTORS, "counts": s.FREQUENCIES, "pairs": SUITE}.get(code)
    if chosen_in and chosen_in.get() == UPLOAD:
        chosen_in.reset()
    if code == "fit":
        me.fit = me.fit_set_aside = None
    if s.SENTENCES.get() == code:
        its_sentences = me.embedded_sentences if code == EMBEDDINGS else None
        s.SENTENCES.set(its_sentences or s.SENTENCES.default)
    if code in (EMBEDDINGS, me.embedded_sentences):
        me.embedded_sentences = None
    searches.forget_removed(upload)
    _free(upload)


def dismiss() -> None:
    """Forget the file that was refused."""
    me = visitor()
    refused, me.refused = me.refused, None
    if refused:
        _free(refused)


def _free(upload: Upload) -> None:
    """Let go of what was computed from a dropped upload. Another tab may still have the upload."""
    if upload.value is not None:
        visitor().cache.clear()
    is_large = len(upload.file.data) > _SMALL_FILE or upload.kind == "embeddings"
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
    s.SENTENCES.set(s.SENTENCES.default)
