"""The views that take files: sentences and embeddings, scored pairs, vectors, counts and fits."""

import streamlit as st

from sif_core.analysis.describe import frequencies_name
from sif_core.corpus import Corpus
from sif_core.errors import SIFError
from sif_core.pipeline import Result
from sif_core.readers import bounds
from sif_core.store import library
from sif_ui.features.your_data import exporting, options, uploads
from sif_ui.state import settings as s
from sif_ui.state import sources
from sif_ui.state.params import showing
from sif_ui.state.visitor import EMBEDDINGS, Upload, visitor
from sif_ui.text import clip, code, literal
from sif_ui.widgets import downloads, marks, parts, words
from sif_ui.widgets.tables import table

PREVIEW_ROWS = 50


def sentences(result: Result) -> None:
    me, kept = visitor(), sources.sentence_uploads()
    left, right = st.columns(2)
    with left:
        uploads.uploader(
            "sentences",
            "Sentences: plain text, CSV, TSV, JSON, Parquet or xlsx",
            bounds.MAX_TEXT_UPLOAD_MB,
            f"Up to {bounds.MAX_APP_SENTENCES:,}, one a line or a row. It may be zipped.",
        )
    with right:
        uploads.uploader(
            "embeddings",
            "Embeddings from any model: .npy, Parquet, JSON Lines, CSV or TSV",
            bounds.MAX_UPLOAD_MB,
            "Optional. Row i belongs to sentence i. The sentences may be in the same file, in one "
            "of their own, or missing.",
        )
    if not (me.uploads or me.refused):
        st.markdown("What you load here drives every page. No other visitor sees it.")
    if own := options.draw("embeddings", me.uploads.get(EMBEDDINGS)):
        _embeddings(own, kept)
    newest_first = list(reversed(kept.values()))
    shown = max(newest_first, key=lambda upload: upload.value is result.corpus, default=None)
    if upload := options.draw("sentences", shown):
        _preview_corpus(upload.value, result)
    if own and own.value.corpus is result.corpus and own.table and own.table.cells:
        _preview_corpus(own.value.corpus, result)
    _coverage(result)


def _embeddings(upload: Upload, kept: dict[str, Upload]) -> None:
    """Say which rows are unusable, and which sentences the rows belong to."""
    me, own = visitor(), upload.value
    for warning in own.found.warnings:
        st.warning(literal(warning))
    if me.embedded_sentences:
        try:
            own.found.check_matches(kept[me.embedded_sentences].value)
        except SIFError as error:
            st.warning(f"{literal(str(error))} Until then, the two are not joined.")
    if not kept:
        if not own.has_text:
            st.caption("The rows are shown by number. Add their sentences to see them as text.")
        return

    def changed(chosen: str) -> None:
        me.embedded_sentences = chosen or None
        uploads.use(EMBEDDINGS)

    files = {"": "Those in the same file" if own.has_text else "None: number the rows"}
    files |= {place: clip(each.file.name, 60) for place, each in kept.items()}
    widget = showing(
        f"embedded-{hash(tuple(files.values()))}", me.embedded_sentences or "", changed
    )
    st.selectbox("Their sentences", files, format_func=files.__getitem__, width=340, **widget)


def pairs(result: Result) -> None:
    label = "A table with two sentences and a score in each row"
    uploads.uploader("pairs", label, bounds.MAX_TEXT_UPLOAD_MB)
    st.caption("Your pairs stand in for a benchmark under **Benchmarks** and **Limits**.")
    if upload := options.draw("pairs", visitor().uploads.get("pairs")):
        found = upload.value
        scores = [f"{score:g}" for score in found.scores[:PREVIEW_ROWS]]
        _preview({"First": found.left, "Second": found.right, "Score": scores})


def vectors(result: Result) -> None:
    me = visitor()
    own = me.refused.get("vectors") or me.uploads.get("vectors")

    def limit_changed(limit: int | None) -> None:
        me.word_limit = limit
        if (own := me.refused.get("vectors") or me.uploads.get("vectors")) and own.file.data:
            uploads.read_again(own, {"limit": limit})

    if own and own.file.data and not uploads.is_reading("vectors"):
        me.word_limit = own.options["limit"]
    left, right = st.columns([3, 2], gap="large")
    with left:
        st.subheader("From a file, for you alone", anchor=False)
        uploads.uploader(
            "vectors",
            "GloVe or word2vec text, fastText .vec or word2vec binary; plain or compressed",
            bounds.MAX_UPLOAD_MB,
            "To keep vectors for good, or to add a spaCy pipeline, run "
            "`sif-explorer vectors add FILE`.",
        )
        limit = showing("word-limit", me.word_limit, limit_changed)
        st.number_input(
            "Read only the first",
            1,
            value=None,
            step=10_000,
            placeholder="all words",
            width=210,
            disabled=uploads.is_reading("vectors"),
            help="Most files start with the commonest words. Cancel a reading to change this.",
            **limit,
        )
        options.draw("vectors", me.uploads.get("vectors"))
    with right:
        st.subheader("From the catalogue", anchor=False)
        downloads.catalogue_menu()
        for problem in library.problems():
            st.warning(literal(problem))
    _coverage(result)


def frequencies(result: Result) -> None:
    left, right = st.columns([2, 3], gap="large")
    with left:
        source = result.source
        idle = (
            "The saved fit sets p(w)."
            if result.inputs.saved
            else ""
            if source.has_words
            else source.lacks
        )
        choices = sources.frequency_choices()
        parts.pick("p(w) from", s.FREQUENCIES, choices, copy="page", disabled=bool(idle))
        if idle:
            st.caption(literal(idle))
        elif result.inputs.frequencies.code == "zipf":
            st.caption(
                "An estimate, p(w) ∝ 1 / rank. It holds only if the vectors' file starts with its "
                "commonest word."
            )
    with right:
        label = "Or a file with a word and its count on each line"
        uploads.uploader("counts", label, bounds.MAX_TEXT_UPLOAD_MB)
    options.draw("counts", visitor().uploads.get("counts"))
    _coverage(result)


def fit(result: Result) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("Save", anchor=False)
        exporting.save_fit(result)
    with right:
        st.subheader("Load", anchor=False)
        label = "A fit saved here, by SIF.save or by --save-fit"
        uploads.uploader("fit", label, bounds.MAX_TEXT_UPLOAD_MB)
        options.draw("fit", None)
        if result.inputs.saved:
            st.success(
                f"Sentences are now embedded with {code(result.inputs.saved.label)}. "
                "Experiments, such "
                "as the benchmarks, and variants with other weights still make fits of their own."
            )


def _coverage(result: Result) -> None:
    if result.source.has_words and len(result.corpus):
        names = result.inputs.sentences.label, result.inputs.source.label, frequencies_name(result)
        st.caption("Sentences: {} · vectors: {} · counts: {}".format(*map(literal, names)))
        words.coverage(result)


def _preview_corpus(corpus: Corpus, result: Result) -> None:
    rows = [f"{row:,}" for row in (corpus.source_rows or ())[:PREVIEW_ROWS]]
    labels = {"Label": corpus.labels} if corpus.labels else {}
    skipped = [marks.skipped(result, text) for text in corpus.sentences[:PREVIEW_ROWS]]
    labels |= {"Skipped": skipped} if any(skipped) else {}
    _preview({"Row": rows, "Sentence": corpus.sentences} | labels)


def _preview(columns: dict[str, list[str]]) -> None:
    table({name: cells[:PREVIEW_ROWS] for name, cells in columns.items()}, short=True)
