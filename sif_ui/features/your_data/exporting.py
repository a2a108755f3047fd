"""Taking the results away. Each file is made only when its button is clicked."""

import io
from collections.abc import Callable
from functools import partial
from typing import IO

import streamlit as st

from sif_core.store.fits import Origin, fit_to_bytes
from sif_ui import exports
from sif_ui.features.your_data.snippet import snippet
from sif_ui.state.visitor import UPLOAD, visitor
from sif_ui.state.workspace import MOST_NUMBERS, Workspace
from sif_ui.widgets import notices

MOST_IN_MATRIX = 2000
NEAREST_WORDS = 1000


def _button(
    label: str, name: str, write: Callable[[IO[bytes]], object], disabled: bool = False
) -> None:
    def contents() -> bytes:
        file = io.BytesIO()
        write(file)
        return file.getvalue()

    st.download_button(
        label, contents, name, on_click="ignore", icon=":material/download:", disabled=disabled
    )


def results(ws: Workspace) -> None:
    if not notices.has_sentences(ws):
        return

    def embeddings(suffix: str, file: IO[bytes]) -> None:
        exports.write_embeddings(file, suffix, ws.corpus, ws.embed_all())

    def similarity(file: IO[bytes]) -> None:
        file.write(exports.BYTE_ORDER_MARK)
        exports.write_similarity(file, ws.corpus.sentences, ws.embed_all())

    def nearest(file: IO[bytes]) -> None:
        file.write(exports.BYTE_ORDER_MARK)
        exports.write_words(file, ws.nearest_words(NEAREST_WORDS))

    too_large = len(ws.corpus) * ws.vectors.dimensions > MOST_NUMBERS
    too_many = len(ws.corpus) > MOST_IN_MATRIX
    left, right = st.columns([2, 3], gap="large")
    with left:
        st.subheader(f"Embeddings, {len(ws.corpus):,} × {ws.vectors.dimensions}", anchor=False)
        with st.container(horizontal=True, gap="xsmall"):
            for label, suffix in zip(
                ("NumPy", "CSV", "Parquet"), exports.EMBEDDING_FORMATS, strict=True
            ):
                _button(label, f"embeddings{suffix}", partial(embeddings, suffix), too_large)
        _button(
            "Embedding Projector's TSV pair",
            "projector.zip",
            lambda file: exports.write_projector(file, ws.corpus, ws.embed_all()),
            too_large,
        )
        if too_large:
            st.caption("That is too much to send through a browser. Use `sif-explorer embed`.")
        st.subheader("Tables, as CSV", anchor=False)
        _button("Similarity matrix", "similarity.csv", similarity, too_many)
        if too_many:
            st.caption(f"For over {MOST_IN_MATRIX:,} sentences, use `sif-explorer similarity`.")
        _button(f"The {NEAREST_WORDS:,} words nearest c₀", "nearest_c0.csv", nearest)
    with right:
        st.subheader("The same in Python", anchor=False)
        st.code(snippet(ws, visitor()), height=430)


def save_fit(ws: Workspace) -> None:
    me = visitor()
    own_vectors = me.vectors if ws.vectors_from.code == UPLOAD else None
    own_counts = me.counts if ws.frequencies_from.code == UPLOAD else None
    origin = Origin(
        own_vectors.name if own_vectors else ws.vectors_from.code,
        own_vectors.limit if own_vectors else None,
        own_counts.name if own_counts else ws.frequencies_from.code,
    )
    if ws.loaded:
        origin = ws.loaded.saved.origin
    st.markdown(
        "A fit holds the settings, the weights and c₀, and notes which vectors it needs. With it, "
        "new sentences are embedded later exactly as these are now."
    )
    _button(
        "Save this fit",
        "model.sif",
        lambda file: file.write(fit_to_bytes(ws.fit(), origin)),
        not ws.fit().c0.any(),
    )
