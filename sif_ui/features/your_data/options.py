"""How a file was read: what was guessed, and the controls that overrule it."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from sif_core.readers.text import ENCODINGS
from sif_ui.features.your_data import uploads
from sif_ui.state import jobs
from sif_ui.state.params import showing
from sif_ui.state.visitor import Upload, UploadedVectors, visitor
from sif_ui.text import clip, code, literal
from sif_ui.widgets.jobs import show

_ROLES = {
    "text": "Text column",
    "label": "Label column",
    "left": "First sentence",
    "right": "Second sentence",
    "score": "Score",
}
_OVERRULE = {
    "header": "Settle it under **First row**.",
    "encoding": "If that is wrong, choose another **Encoding**.",
    "column": "Choose another **Text column**.",
    "sheet": "Choose another under **Sheet**.",
}


def draw(kind: str, upload: Upload | None) -> Upload | None:
    """Show the progress, the refusal or the notes of a kind's file. Return it if it can be used."""
    if job := jobs.find(uploads.job_key(kind)):
        show(job, "Dismiss")
        if job.running:
            return None
    if refused := visitor().refused.get(kind):
        st.error(literal(refused.error or ""))
        if refused.file.data:
            _controls(refused)
        return None
    if upload:
        notes = f" {literal(' '.join(upload.notes))}" if upload.notes else ""
        st.markdown(f"**Read {upload.summary}** from {code(upload.file.name, 60)}.{notes}")
        for option, doubt in upload.doubts.items():
            st.warning(f"{literal(doubt)} {_OVERRULE[option]}")
        _controls(upload)
    return upload


def _controls(upload: Upload) -> None:
    table, options = upload.table, upload.options
    is_table = upload.kind not in ("vectors", "fit")
    is_text = bool(table.encoding) if table else is_table and not _is_binary(upload)
    with st.container(
        horizontal=True, vertical_alignment="bottom", gap="small", key=f"reading-{upload.kind}"
    ):
        if table and len(table.sheets) > 1:
            sheets = {name: clip(name, 40) for name in table.sheets}
            _menu(upload, "sheet", "Sheet", sheets, table.sheet)
        elif "sheet" in options and not table:
            st.button(
                "Go back to the first sheet",
                on_click=uploads.read_again,
                args=(upload, {"sheet": None}),
            )
        if table.header is not None if table else is_text or "header" in options:
            found = {True: "header", False: "data"}[bool(table and table.header)]
            guess = f"Guess: {found}" if table and options.get("header") is None else "Guess"
            rows = {None: guess, True: "Is a header", False: "Is data"}
            _menu(upload, "header", "First row", rows, options.get("header"))
        for role, column in upload.columns.items() if table else ():
            _column(upload, role, column)
        if is_text or upload.kind == "vectors":
            _encoding(upload)
        if upload.kind == "sentences":
            _switches(upload, is_text)
        if upload.error:
            st.button(
                "Try again", f"again-{upload.kind}", on_click=uploads.read_again, args=(upload, {})
            )


def _is_binary(upload: Upload) -> bool:
    return upload.file.name.lower().endswith((".xlsx", ".xls", ".xlsb", ".ods", ".parquet", ".npy"))


def _column(upload: Upload, role: str, chosen: str) -> None:
    columns = {name: name for name in upload.table.columns} if upload.table else {}
    if role == "label" or not chosen:
        columns = {"": "(none)"} | columns
    if len(columns) > 1 + (role == "label" and upload.kind == "sentences"):
        _menu(upload, role, _ROLES[role], columns, chosen)


def _encoding(upload: Upload) -> None:
    chosen, value = upload.options.get("encoding"), upload.value
    used = (
        value.encoding
        if isinstance(value, UploadedVectors)
        else upload.table and upload.table.encoding
    )
    name = ENCODINGS.get(used, used.upper()).partition(" (")[0] if used and not chosen else ""
    guess = f"Guess: {name}" if name else "Guess"
    _menu(upload, "encoding", "Encoding", {None: guess} | ENCODINGS, chosen)


def _switches(upload: Upload, is_text: bool) -> None:
    labels = {"prose": "Running prose: split it into sentences"}
    if is_text:
        labels["plain"] = "Not a table: read it as plain text"
    with st.container(gap=None, width="content"):
        for name, label in labels.items():
            st.checkbox(label, **_tied(upload, name, upload.options.get(name, False)))


def _menu(upload: Upload, name: str, label: str, choices: Mapping[Any, str], value: Any) -> None:
    """Draw a menu over one option. In a selectbox None means no choice, so "auto" stands in."""
    labels = {"auto" if each is None else each: text for each, text in choices.items()}
    values = dict(zip(labels, choices, strict=True))
    key = f"read-{upload.kind}-{name}-{hash(tuple(labels.items()))}"  # a new one if they change
    shown = "auto" if value is None else value
    widget = showing(key, shown, lambda new: uploads.read_again(upload, {name: values[new]}))
    st.selectbox(label, list(labels), format_func=labels.__getitem__, **widget)


def _tied(upload: Upload, name: str, value: Any) -> Any:
    key = f"read-{upload.kind}-{name}"
    return showing(key, value, lambda new: uploads.read_again(upload, {name: new}))
