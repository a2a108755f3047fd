"""How a file was read: what was guessed, and the controls that overrule it."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from sif_core.base.display import clip
from sif_core.readers.questions import Answer
from sif_core.readers.text import ENCODINGS
from sif_ui.features.your_data import uploads
from sif_ui.state.params import index_in, showing
from sif_ui.state.visitor import Upload, UploadedVectors, visitor
from sif_ui.text import code, literal
from sif_ui.widgets.jobs import show

KINDS = {
    "sentences": "Sentences",
    "embeddings": "Embeddings",
    "queries": "Queries",
    "judgements": "Judgements",
    "pairs": "Scored pairs",
    "vectors": "Word vectors",
    "counts": "Word counts",
    "fit": "A saved fit",
}
_ROLES = {
    "text": "Text column",
    "label": "Label column",
    "key": "Joined on",
    "left": "First sentence",
    "right": "Second sentence",
    "score": "Score",
}
_BINARY = (".xlsx", ".xls", ".xlsb", ".ods", ".parquet", ".npy", ".npz", ".arrow", ".safetensors")
_CLEARABLE = {"value": None}  # A number box can be emptied only if its default is None.


def draw(upload: Upload | None) -> Upload | None:
    """Show the progress, the refusal or the notes of a file. Return it if it can be used."""
    running = uploads.reading_jobs()
    for job in running:
        show(job, "Dismiss")
    if any(job.running for job in running):
        return None
    if refused := visitor().refused:
        if refused.answers:
            ask(refused, refused.error or "", refused.answers)
        else:
            st.error(literal(refused.error or ""))
        _controls(refused)
        return None
    if upload:
        describe(upload)
    return upload


def describe(upload: Upload) -> None:
    notes = literal(" ".join(upload.notes))
    st.markdown(f"**Read {upload.summary}** from {code(upload.file.name, 60)}. {notes}")
    if any(each.file.name == upload.displaced for each in visitor().uploads.values()):
        earlier = code(upload.displaced or "", 60)
        st.info(f"Your earlier {earlier} is still loaded. Its **Use** button brings it back.")
    for warning in found.warnings if (found := getattr(upload.value, "found", None)) else ():
        st.warning(literal(warning))
    _controls(upload)


def ask(upload: Upload, problem: str, answers: Sequence[Answer]) -> None:
    """A question about a file, with a button for each answer."""
    st.warning(literal(problem), icon=":material/help:")
    with st.container(horizontal=True, gap="xsmall"):
        for answer in answers:
            label = literal(answer.meaning[0].upper() + answer.meaning[1:])
            key, arguments = f"answer-{answer.flag}", (upload.id, answer.options)
            st.button(label, key, on_click=uploads.read_again, args=arguments)


def _controls(upload: Upload) -> None:
    if not upload.file.data:
        return
    table, options = upload.table, upload.options
    has_rows = upload.kind not in ("vectors", "fit")
    is_text = bool(table.encoding) if table else not upload.file.name.lower().endswith(_BINARY)
    with st.container(
        horizontal=True, vertical_alignment="bottom", gap="small", key="reading-controls"
    ):
        kind = upload.kind.replace("query_embeddings", "queries")
        _menu(upload, "kind", "Read as", KINDS if kind else {"": "Guess"} | KINDS, kind)
        if table and len(table.sheets) > 1:
            sheets: dict[str | None, str] = {None: "Guess" if table.sheet else "All that are alike"}
            sheets |= {name: clip(name, 40) for name in table.sheets}
            _menu(upload, "sheet", "Sheet", sheets, table.sheet)
        for role, column in upload.columns.items():
            _column(upload, role, column)
        if upload.kind.endswith("embeddings") or (table and table.matrix is not None):
            _embedding_column(upload)
        if "packed_bits" in options:
            meanings = {True: "Eight packed bits", False: "One dimension"}
            _menu(upload, "packed_bits", "Each number is", meanings, options["packed_bits"])
        if "sort_by" in options and table:
            orders = {"": "As in the file"} | {name: clip(name, 40) for name in table.columns}
            _menu(upload, "sort_by", "Order of the rows", orders, options["sort_by"])
        if table.header is not None if table else has_rows and (is_text or "header" in options):
            _header(upload)
        if upload.kind == "vectors":
            hint = "Most files start with the commonest words."
            limit = _tied(upload, "limit", options.get("limit")) | _CLEARABLE
            st.number_input("Words to read", 1, step=10_000, placeholder="All", help=hint, **limit)
        if is_text and upload.kind != "fit":
            _encoding(upload)
        if upload.error and not upload.answers:
            st.button("Try again", "again", on_click=uploads.read_again, args=(upload.id, {}))
    if upload.kind in ("sentences", ""):
        labels = {"prose": "Running prose: split it into sentences"}
        labels |= {"plain": "Not a spreadsheet: take each line as it is"} if is_text else {}
        with st.container(horizontal=True, gap="medium"):
            for name, label in labels.items():
                guess = name == "prose" and bool(table and table.is_prose)
                st.checkbox(label, **_tied(upload, name, options.get(name, guess)))


def _header(upload: Upload) -> None:
    table, chosen = upload.table, upload.options.get("header")
    guess = "Guess: header" if table and table.header else "Guess: data"
    rows = {
        None: guess if table and chosen is None else "Guess",
        True: "Is a header",
        False: "Is data",
    }
    _menu(upload, "header", "First row", rows, chosen)
    hint = "Rows below the header that are not data. 0 keeps every row, totals too."
    guess = f"Guess: {table.skipped}" if table and not table.plain else "0"
    skipped = _tied(upload, "skip_rows", upload.options.get("skip_rows")) | _CLEARABLE
    st.number_input("Rows to skip", 0, placeholder=guess, help=hint, **skipped)


def _column(upload: Upload, role: str, chosen: str) -> None:
    names = ["", *upload.table.columns] if upload.table else [""]
    may_be_none, none = (
        role in ("label", "key") or not chosen,
        "Guess" if role == "key" else "(none)",
    )
    columns = {at: name or none for at, name in enumerate(names) if name or may_be_none}
    if len(columns) > 1 + (role in ("label", "key") and bool(upload.columns["text"])):
        _menu(upload, role, _ROLES[role], columns, names.index(chosen))


def _embedding_column(upload: Upload) -> None:
    choices = upload.table.embedding_choices if upload.table else []
    if len(choices) != 1 or ":" in choices[0] or "embedding_column" in upload.options:
        hint = "Choose a column, or type a name or a range such as dim_0:dim_383."
        chosen = _tied(
            upload, "embedding_column", next(iter(choices), None), {c: c for c in choices}
        )
        st.selectbox("Embedding column", choices, accept_new_options=True, help=hint, **chosen)


def _encoding(upload: Upload) -> None:
    chosen, source = upload.options.get("encoding"), upload.table or upload.value
    used = source.encoding if upload.table or isinstance(source, UploadedVectors) else None
    name = ENCODINGS.get(used, used.upper()).partition(" (")[0] if used and not chosen else ""
    guess = f"Guess: {name.removesuffix('-SIG')}" if name else "Guess"
    _menu(upload, "encoding", "Encoding", {None: guess} | ENCODINGS, chosen)


def _menu(upload: Upload, name: str, label: str, choices: Mapping[Any, str], value: Any) -> None:
    """Draw a menu over one option. In a selectbox None means no choice, so "auto" stands in."""
    labels = {"auto" if each is None else each: text for each, text in choices.items()}
    widget = _tied(upload, name, "auto" if value is None else value, labels)
    st.selectbox(label, list(labels), format_func=labels.__getitem__, **widget)


def _tied(upload: Upload, name: str, value: Any, choices: Mapping[Any, str] | None = None) -> Any:
    """Tie a widget to an option. When its choices change, it becomes a new widget."""
    key = f"read-{name}-{hash(tuple((choices or {}).items()))}"
    upload_id = upload.id

    def changed(new: Any) -> None:
        uploads.read_again(upload_id, {name: None if new == "auto" else new})

    return showing(
        key, value, changed, initial=index_in(choices, value) if choices is not None else None
    )
