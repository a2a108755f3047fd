"""Taking the results away. Each file is made only when its button is clicked."""

import io
from collections.abc import Callable
from functools import partial
from typing import IO

import streamlit as st

from sif_core import word_lists
from sif_core.origin import Origin
from sif_core.pipeline import Result
from sif_core.sampling import sample_rows
from sif_core.store.fits import fit_to_bytes
from sif_core.wording import signed
from sif_ui import exports
from sif_ui.features.your_data import snippet
from sif_ui.state import budget
from sif_ui.state.cache import MOST_NUMBERS, embed_all
from sif_ui.state.visitor import UPLOAD, visitor
from sif_ui.widgets import notices

MOST_IN_MATRIX = 2000
NEAREST_WORDS = 1000
_FORMATS = {".npy": "NumPy", ".csv": "CSV", ".parquet": "Parquet"}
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
            for suffix, label in _FORMATS.items():
                write = partial(embeddings, suffix)
                _button(label, f"embeddings{suffix}", write, too_large[suffix])
        _button(
            "Embedding Projector",
            "projector.zip",
            lambda file: exports.write_projector(file, result.corpus, embed_all(result)),
            too_large[".zip"],
        )
        if snippet.needs_original(result):
            original = partial(embeddings, ".npy", of=result.plain_average)
            _button("Your embeddings as they came", snippet.ORIGINAL, original)
        if result.corpus.source_rows is not None:
            st.caption("To join back to your file, use `source_row` in the CSV or Parquet file.")
        if any(too_large.values()):
            st.caption("Greyed files are too large for the server. Use `sif-explorer embed`.")
        st.subheader("Spreadsheets, as CSV", anchor=False)
        _button("Similarity matrix", "similarity.csv", similarity, too_many)
        if too_many:
            st.caption(f"For over {MOST_IN_MATRIX:,} sentences, use `sif-explorer similarity`.")
        if source.has_words:
            _button("The words nearest c₀", "nearest_c0.csv", nearest)
    with right:
        st.subheader("The same in your own code", anchor=False)
        if snippet.needs_fit(result) and not result.inputs.saved:
            fit_button(result, "The fit that this code loads")
        variants = snippet.snippets(result)
        places = st.tabs(list(variants)) if len(variants) > 1 else [st.container()]
        for place, (name, code) in zip(places, variants.items(), strict=True):
            place.code(code, "bash" if name == snippet.SHELL else "python", wrap_lines=True)
        _first_numbers(result)


def fit_button(result: Result, label: str = "Save this fit") -> None:
    """A button that downloads the result's fit, whatever its source."""
    fit, origin = result.fit, _origin(result) if result.source.has_words else None
    _button(label, snippet.FIT, lambda file: file.write(fit_to_bytes(fit, origin)))


def _origin(result: Result) -> Origin:
    me, vectors, counts = visitor(), result.inputs.source, result.inputs.frequencies
    if result.inputs.saved:
        return me.uploads["fit"].value.origin
    own = me.vectors if vectors.code == UPLOAD else None
    frequencies = counts.label if counts.code == UPLOAD else counts.code
    return Origin(own.name if own else vectors.code, own.limit if own else None, frequencies)


def save_fit(result: Result) -> None:
    if not result.fit.c0.any():
        st.info("There is no c₀ to save, because no sentence has a vector.")
        return
    st.markdown(
        "A fit holds the settings, any weights, and c₀. With it, later sentences or embeddings are "
        "treated exactly as these are now. **Export results** has the code."
    )
    fit_button(result)
    _first_numbers(result)


def _first_numbers(result: Result) -> None:
    """Show a few numbers, with which users can check their own code."""
    if len(row := sample_rows(result.text)[:1]):
        numbers = ", ".join(signed(number, 5) for number in result.embed(row)[0, :4])
        st.caption(f"To check your code: embedding {row[0] + 1:,} starts with {numbers}.")
