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
from sif_ui.features.your_data import snippet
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
        if snippet.needs_original(result):
            original = result.plain_average
            _button(
                "Your embeddings as they came",
                snippet.ORIGINAL,
                lambda file: embeddings(".npy", file, original),
            )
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


def _describe_fit(result: Result) -> None:
    """Show enough of a fit to tell it from another."""
    held = {"Method": title(result)}
    if not result.source.has_words:
        held["Fitted on"] = f"{result.fit.n_sentences:,} × {result.source.dimensions:,} embeddings"
    elif result.fit.p.any():
        commonest = int(result.fit.p.argmax())
        word, weight = result.vectors.words[commonest], result.fit.weights[commonest]
        nearest = (f"{w} ({signed(cosine)})" for w, cosine in word_lists.nearest_words(result, 3))
        held["Weight of the commonest word"] = f"{weight:.3g} ({word})"
        held["Words nearest c₀"] = ", ".join(nearest)
    table({"This fit": list(held), "": list(held.values())})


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
    st.markdown(
        "A fit holds the settings, any weights, and c₀. With it, later sentences or embeddings are "
        "treated exactly as these are now."
    )
    if result.fit.c0.any():
        _describe_fit(result)
        fit_button(result)
    else:
        st.info("There is no c₀ to save, because no sentence has a vector.")
    if not result.source.has_words:
        st.caption("**Export results** has code that applies it, with or without this package.")
