"""Taking the results away. Each file is made only when its button is clicked."""

from functools import partial
from pathlib import Path
from typing import IO

import streamlit as st

from sif_core.base.wording import signed
from sif_core.pipeline import word_lists
from sif_core.pipeline.fit import Fit
from sif_core.pipeline.frequencies import Frequencies
from sif_core.pipeline.result import Result
from sif_core.pipeline.sampling import sample_rows
from sif_core.store.origin import Origin
from sif_core.store.saved_fits import fit_to_bytes
from sif_ui import exports
from sif_ui.features.your_data import snippet
from sif_ui.state import sources
from sif_ui.state.cache import MOST_NUMBERS
from sif_ui.state.served import Write
from sif_ui.state.visitor import UPLOAD, visitor
from sif_ui.widgets import notices, saving

MOST_IN_MATRIX = 2000
NEAREST_WORDS = 1000
_FORMATS = {".npy": "NumPy", ".csv": "CSV", ".parquet": "Parquet"}
_BYTES = {".npy": 4, ".parquet": 5, ".zip": 6, ".csv": 13}  # for each number


def results(result: Result) -> None:
    if not notices.has_sentences(result.checked()):
        return

    def embeddings(suffix: str, file: IO[bytes], of: Result = result) -> None:
        exports.write_embeddings(file, suffix, of.corpus, of.stream())

    def similarity(file: IO[bytes]) -> None:
        file.write(exports.BYTE_ORDER_MARK)
        exports.write_similarity(file, result.corpus.sentences, result.embed())

    def projector(file: IO[bytes]) -> None:
        exports.write_projector(file, result.corpus, result.stream())

    def nearest(file: IO[bytes]) -> None:
        file.write(exports.BYTE_ORDER_MARK)
        exports.write_words(file, word_lists.nearest_words(result, NEAREST_WORDS))

    source = result.source
    n, numbers = len(result.corpus), len(result.corpus) * source.dimensions
    text = exports.text_bytes(result.corpus)
    sizes = {suffix: each * numbers + (suffix != ".npy") * text for suffix, each in _BYTES.items()}
    in_text, in_numbers = sources.uses_upload(result), sources.uses_upload(result, sentences=False)

    def offer(label: str, name: str, write: Write) -> None:
        suffix = Path(name).suffix
        holds_upload = in_numbers if suffix == ".npy" else in_text
        saving.button(
            label, name, write, sizes[suffix], holds_upload, disabled=numbers > MOST_NUMBERS
        )

    left, right = st.columns([1, 2], gap="medium")
    with left:
        st.subheader(f"Embeddings, {n:,} × {source.dimensions}", anchor=False)
        with st.container(horizontal=True, gap="xsmall"):
            for suffix, label in _FORMATS.items():
                offer(label, f"embeddings{suffix}", partial(embeddings, suffix))
        offer("Embedding Projector", "projector.zip", projector)
        if snippet.needs_original(result):
            original = partial(embeddings, ".npy", of=result.plain_average)
            offer("NumPy, before removal", snippet.ORIGINAL, original)
        if result.corpus.source_rows is not None:
            st.caption("To join back to your file, use `source_row` in the CSV or Parquet file.")
        if numbers > MOST_NUMBERS or not saving.fits(max(sizes.values())):
            st.caption("Greyed files are too large for the server now. Use `sif-explorer embed`.")
        st.subheader("Spreadsheets, as CSV", anchor=False)
        size, too_many = int(exports.BYTES_A_COSINE * n**2) + 2 * text, n > MOST_IN_MATRIX
        saving.button(
            "Similarity matrix", "similarity.csv", similarity, size, in_text, disabled=too_many
        )
        if too_many:
            st.caption(f"For over {MOST_IN_MATRIX:,} sentences, use `sif-explorer similarity`.")
        if source.has_words:
            saving.button(
                "The words nearest c₀", "nearest_c0.csv", nearest, saving.SMALL, in_numbers
            )
    with right:
        st.subheader("The same in your own code", anchor=False)
        if snippet.needs_fit(result) and not result.inputs.saved:
            fit_button(result, "The fit that this code loads")
        variants = snippet.snippets(result)
        places = st.tabs(list(variants)) if len(variants) > 1 else [st.container()]
        for place, (name, code) in zip(places, variants.items(), strict=True):
            place.code(code, "bash" if name == snippet.SHELL else "python", wrap_lines=True)
        _first_numbers(result)


def fit_button(
    result: Result,
    label: str = "Save this fit",
    fit: Fit | None = None,
    name: str = snippet.FIT,
    search: dict[str, float] | None = None,
) -> None:
    """A button that downloads a fit of the result, by default its own, with any measured scores."""
    fit, origin = fit or result.fit, _origin(result) if result.source.has_words else None
    # A fit names its vectors and counts. Weights that were counted show which words the text has.
    inputs = result.inputs
    is_counted = bool(fit.p.any()) and Frequencies.are_counted(
        inputs.frequencies.value, result.source
    )
    holds_upload = sources.uses_upload(result, is_counted or result.settings.weigher.uses_sentences)
    size = saving.SMALL + 2 * fit.p.nbytes + 8 * fit.common.directions.size
    saving.button(
        label, name, lambda f: f.write(fit_to_bytes(fit, origin, search)), size, holds_upload
    )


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
