"""The views that take files. They share one drop zone, which takes every kind."""

import streamlit as st

from sif_core.analysis.describe import frequencies_name
from sif_core.base.corpus import Corpus
from sif_core.base.display import clip
from sif_core.base.errors import SIFError
from sif_core.pipeline.result import Result
from sif_core.readers.questions import Question
from sif_core.store import library
from sif_ui import marks
from sif_ui.features.your_data import exporting, joining, loaded, options, uploads
from sif_ui.state import settings as s
from sif_ui.state import sources
from sif_ui.state.params import index_in, showing
from sif_ui.state.visitor import SEARCH_KINDS, Upload, visitor
from sif_ui.text import code, literal
from sif_ui.widgets import downloads, parts, words
from sif_ui.widgets.tables import table

PREVIEW_ROWS = 50
_GUIDES = {
    "Your sentences": (
        "A text file with one sentence on each line, or a CSV, Excel, JSON or Parquet file. "
        "With a column of labels, the app can also tell you whether SIF helps.",
        "text,label\nThe ferry left late.,travel\nThe soup needs more salt.,food",
        None,
    ),
    "Your embeddings": (
        "One row for each sentence, from any model: .npy, Parquet, JSON, CSV, Arrow or "
        "safetensors. Their sentences and labels can be in the same file, or in a second one.",
        'X = model.encode(df["text"].tolist())\ndf["embedding"] = list(X)\n'
        'df.to_parquet("embeddings.parquet")',
        "python",
    ),
}


def sentences(result: Result) -> None:
    _load(
        result,
        "Drop your sentences, your embeddings, one file with both, or a search's files",
        list(_GUIDES),
    )


def embeddings(result: Result) -> None:
    label = "Drop your embeddings, with or without their sentences, or a search's files"
    _load(result, label, list(_GUIDES)[::-1])


def _load(result: Result, label: str, guides: list[str]) -> None:
    upload = _drop_zone(label, result, *options.KINDS, *SEARCH_KINDS)
    if upload and upload.kind == "sentences":
        _preview_corpus(upload.value, result)
    elif upload and upload.kind == "embeddings":
        _preview_corpus(sources.embedded_corpus() or upload.value.corpus, result)
    elif upload and upload.kind == "queries":
        _preview({"Query": upload.value.corpus.sentences})
    elif upload and upload.kind == "pairs":
        scores = [f"{score:g}" for score in upload.value.scores[:PREVIEW_ROWS]]
        _preview({"First": upload.value.left, "Second": upload.value.right, "Score": scores})
        st.caption("Your pairs take the place of a benchmark under **Benchmarks** and **Limits**.")
    if visitor().uploads:
        _coverage(result)
        return
    for column, title in zip(st.columns(2, gap="large"), guides, strict=True):
        text, example, language = _GUIDES[title]
        column.subheader(title, anchor=False)
        column.markdown(text)
        column.code(example, language, wrap_lines=True)
    st.caption(
        "You can also drop a search's queries and judgements, scored pairs, word vectors, word "
        "counts or a saved fit. Every page then uses your file. No other visitor sees it."
    )


def _drop_zone(label: str, result: Result, *kinds: str) -> Upload | None:
    """Draw the zone, the list of files, and how one of these kinds was read. Return that file."""
    uploads.uploader(label)
    mine = visitor().uploads
    codes = [code for code in mine if mine[code].kind in kinds and not uploads.is_set_aside(code)]
    shown = visitor().shown_upload if visitor().shown_upload in codes else next(reversed(codes), "")
    loaded.draw(result, can_show=[code for code in codes if code != shown])
    if "queries" in kinds:
        joining.status(result)
    upload = options.draw(mine.get(shown))
    if upload and upload.kind in ("sentences", "embeddings") and visitor().embeddings:
        _join_sentences()
    return upload


def _join_sentences() -> None:
    """Say which file's sentences the embeddings belong to, and let the visitor change it."""
    me, kept = visitor(), sources.sentence_uploads()
    assert me.embeddings is not None
    if me.embedded_sentences:
        try:
            me.embeddings.found.check_matches(kept[me.embedded_sentences].value)
        except Question as question:
            options.ask(me.uploads["embeddings"], question.problem, question.answers)
        except SIFError as error:
            st.warning(f"{literal(str(error))} Until they match, the two are not joined.")
    if not kept:
        if not me.embeddings.corpus.has_text:
            st.caption("The rows are shown by number. Drop their sentences to see them as text.")
        return

    def changed(chosen: str) -> None:
        me.embedded_sentences = chosen or None
        uploads.use("embeddings")

    files = {
        "": "Those in the same file" if me.embeddings.corpus.has_text else "None: number the rows"
    }
    files |= {place: clip(each.file.name, 60) for place, each in kept.items()}
    key, label = f"embedded-{hash(tuple(files.values()))}", "The embeddings' sentences"
    place = me.embedded_sentences or ""
    widget = showing(key, place, changed, initial=index_in(files, place))
    st.selectbox(label, files, format_func=files.__getitem__, width=340, **widget)


def vectors(result: Result) -> None:
    _drop_zone(
        "Drop word vectors (GloVe, word2vec or fastText), or word counts",
        result,
        "vectors",
        "counts",
    )
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("Download word vectors", anchor=False)
        downloads.catalogue_menu()
        for problem in library.problems():
            st.warning(literal(problem))
        st.caption("To keep a file or a spaCy pipeline for good, run `sif-explorer vectors add`.")
    with right:
        st.subheader("Word probabilities", anchor=False)
        _frequencies(result)
    _coverage(result)


def _frequencies(result: Result) -> None:
    unused = "" if result.source.has_words else result.source.lacks
    unused = "The saved fit sets p(w)." if result.inputs.saved else unused
    choices = sources.frequency_choices()
    parts.pick("p(w) from", s.FREQUENCIES, choices, copy="page", disabled=bool(unused))
    if unused:
        st.caption(literal(unused))
    elif result.inputs.frequencies.code == "zipf":
        st.caption(
            "This is an estimate, p(w) ∝ 1 / rank. It holds only if the file of word vectors "
            "starts with the commonest word."
        )
    else:
        st.caption("For your own counts, drop a file with a word and its count on each line.")


def fit(result: Result, ready: bool) -> None:
    """`ready` says whether there are right numbers, and so a fit to save."""
    _drop_zone("Drop a fit that was saved here, by SIF.save or by --save-fit", result, "fit")
    if not ready:
        return
    if saved := result.inputs.saved:
        st.success(
            f"Sentences are now embedded with {code(saved.label)}. Experiments, such as the "
            "benchmarks, and variants with other weights still make their own fits."
        )
    st.subheader("Save a fit", anchor=False)
    with st.container(width=720):
        exporting.save_fit(result)


def _coverage(result: Result) -> None:
    if result.source.has_words and len(result.corpus):
        names = result.inputs.sentences.label, result.inputs.source.label, frequencies_name(result)
        st.caption("Sentences: {} · vectors: {} · counts: {}".format(*map(literal, names)))
        words.coverage(result)


def _preview_corpus(corpus: Corpus, result: Result) -> None:
    rows = [f"{row:,}" for row in (corpus.source_rows or ())[:PREVIEW_ROWS]]
    labels = {"Label": corpus.labels} if corpus.labels else {}
    skipped = [marks.skipped(result, text) for text in corpus.sentences[:PREVIEW_ROWS]]
    labels |= {"Skipped words": skipped} if any(skipped) else {}
    _preview({"Row": rows, "Sentence": corpus.sentences} | labels)


def _preview(columns: dict[str, list[str]]) -> None:
    table({name: cells[:PREVIEW_ROWS] for name, cells in columns.items()}, short=True)
