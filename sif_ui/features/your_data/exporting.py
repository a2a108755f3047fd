"""Taking the results away. Each file is made only when its button is clicked."""

import io
from collections.abc import Callable
from functools import partial
from typing import IO

import streamlit as st

from sif_core import word_lists
from sif_core.analysis.describe import title
from sif_core.origin import Origin
from sif_core.pipeline import Result
from sif_core.store.fits import fit_to_bytes
from sif_core.wording import signed
from sif_ui import exports
from sif_ui.features.your_data.snippet import ORIGINAL, needs_original, snippet
from sif_ui.state import budget
from sif_ui.state.cache import MOST_NUMBERS, embed_all
from sif_ui.state.visitor import UPLOAD, visitor
from sif_ui.widgets import notices
from sif_ui.widgets.tables import table

MOST_IN_MATRIX = 2000
NEAREST_WORDS = 1000
_BYTES = {".npy": 4, ".parquet": 5, ".zip": 6, ".csv": 13}  # for each number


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


def results(result: Result) -> None:
    if not notices.has_sentences(result.checked()):
        return

    def embeddings(suffix: str, file: IO[bytes], of: Result = result) -> None:
        exports.write_embeddings(file, suffix, of.corpus, [embed_all(of)])

    def similarity(file: IO[bytes]) -> None:
        file.write(exports.BYTE_ORDER_MARK)
        exports.write_similarity(file, result.corpus.sentences, embed_all(result))

    def nearest(file: IO[bytes]) -> None:
        file.write(exports.BYTE_ORDER_MARK)
        exports.write_words(file, word_lists.nearest_words(result, NEAREST_WORDS))

    source = result.source
    numbers = len(result.corpus) * source.dimensions
    room = budget.room()  # a download is made in memory, beside the embeddings themselves
    too_large = {s: numbers > MOST_NUMBERS or (4 + n) * numbers > room for s, n in _BYTES.items()}
    too_many = len(result.corpus) > MOST_IN_MATRIX
    left, right = st.columns([1, 2], gap="medium")
    with left:
        st.subheader(f"Embeddings, {len(result.corpus):,} × {source.dimensions}", anchor=False)
        with st.container(horizontal=True, gap="xsmall"):
            for label, suffix in zip(
                ("NumPy", "CSV", "Parquet"), exports.EMBEDDING_FORMATS, strict=True
            ):
                _button(
                    label, f"embeddings{suffix}", partial(embeddings, suffix), too_large[suffix]
                )
        _button(
            "Embedding Projector",
            "projector.zip",
            lambda file: exports.write_projector(file, result.corpus, embed_all(result)),
            too_large[".zip"],
        )
        if needs_original(result):
            original = result.plain_average
            _button(
                "Your embeddings as they came",
                ORIGINAL,
                lambda file: embeddings(".npy", file, original),
            )
        if result.corpus.source_rows is not None:
            st.caption(
                "To join back to your file, tables end with `source_row` and your other columns."
            )
        if any(too_large.values()):
            st.caption("A grey one is too large for the server just now. Use `sif-explorer embed`.")
        st.subheader("Tables, as CSV", anchor=False)
        _button("Similarity matrix", "similarity.csv", similarity, too_many)
        if too_many:
            st.caption(f"For over {MOST_IN_MATRIX:,} sentences, use `sif-explorer similarity`.")
        if source.has_words:
            _button("The words nearest c₀", "nearest_c0.csv", nearest)
    with right:
        text, language = snippet(result)
        st.subheader(f"The same in {'Python' if language == 'python' else 'a shell'}", anchor=False)
        st.code(text, language, wrap_lines=True)


def _describe_fit(result: Result) -> None:
    """Show enough of a fit to tell it from another."""
    commonest = int(result.fit.p.argmax())
    word, weight = result.vectors.words[commonest], result.fit.weights[commonest]
    nearest = ", ".join(
        f"{word} ({signed(cosine)})" for word, cosine in word_lists.nearest_words(result, 3)
    )
    held = {
        "Method": title(result),
        "Weight of the commonest word": f"{weight:.3g} ({word})",
        "Words nearest c₀": nearest,
    }
    table({"This fit": list(held), "": list(held.values())})


def save_fit(result: Result) -> None:
    me = visitor()
    if not result.source.has_words:
        st.markdown(
            "A saved fit is for word vectors. To treat later embeddings as these, use the code "
            "under **Export results**."
        )
        return
    own_vectors = me.vectors if result.inputs.source.code == UPLOAD else None
    own_counts = me.counts if result.inputs.frequencies.code == UPLOAD else None
    origin = Origin(
        own_vectors.name if own_vectors else result.inputs.source.code,
        own_vectors.limit if own_vectors else None,
        own_counts.label if own_counts else result.inputs.frequencies.code,
    )
    if result.inputs.saved:
        origin = me.uploads["fit"].value.origin
    st.markdown(
        "A fit holds the settings, the weights and c₀, and notes which vectors it needs. With it, "
        "new sentences are embedded later exactly as these are now."
    )
    if result.fit.c0.any() and result.fit.p.any():
        _describe_fit(result)
    _button(
        "Save this fit",
        "model.sif",
        lambda file: file.write(fit_to_bytes(result.fit, origin)),
        not result.fit.c0.any(),
    )
