"""The sentences, vectors and sources of p(w) that a visitor can choose, by their URL codes.

A code only ever picks from these lists. It is never taken as a path.
"""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import streamlit as st

from sif_core.base.corpus import Corpus
from sif_core.base.errors import SIFError
from sif_core.base.inputs import Input
from sif_core.method.vectors import WordVectors
from sif_core.pipeline.frequencies import FrequencySource
from sif_core.pipeline.result import Result
from sif_core.pipeline.sources import Source, WordSource
from sif_core.pipeline.stage_keys import Inputs
from sif_core.store import catalogue, library
from sif_core.store.builtin import builtin_vectors
from sif_core.store.examples import EXAMPLES, example
from sif_core.store.saved_fits import EmbeddingsFit, SavedFit
from sif_core.text.languages import LANGUAGES
from sif_paper import datasets
from sif_ui.state import models, typed
from sif_ui.state.cache import SHARED
from sif_ui.state.settings import SENTENCES, TEXT, TYPED, VECTORS
from sif_ui.state.visitor import EMBEDDINGS, UPLOAD, Upload, visitor
from sif_ui.text import literal

UPLOADED_PAIRS = "pairs"
_DATASETS = dict.fromkeys(
    (datasets.SICK, datasets.STSB, datasets.SST, datasets.CLINC, *datasets.TWENTY)
)


def sentence_choices() -> dict[str, str]:
    me, choices = visitor(), dict(EXAMPLES)
    if TEXT.get() or SENTENCES.get() == TYPED:
        choices[TYPED] = "Typed sentences"
    choices |= {code: f"Yours: {own.file.name}" for code, own in sentence_uploads().items()}
    if me.embeddings:
        choices[EMBEDDINGS] = f"Your embeddings: {me.embeddings.found.name}"
    if me.pairs is not None:
        choices[UPLOADED_PAIRS] = f"Your pairs: {me.pairs.name}"
    return choices | {name: name for name in datasets.present(_DATASETS)}


def sentence_uploads() -> dict[str, Upload]:
    """Return the visitor's files of sentences by code, the newest last."""
    return {code: own for code, own in visitor().uploads.items() if own.kind == "sentences"}


def embedded_corpus() -> Corpus | None:
    """Return the sentences of the uploaded embeddings: another file's, if its rows match."""
    me = visitor()
    if (own := me.embeddings) is None:
        return None
    if other := me.uploads.get(me.embedded_sentences or ""):
        with suppress(SIFError):  # Your data says why they do not match.
            own.found.check_matches(other.value)
            return other.value
    return own.corpus


def stop_using_fit() -> None:
    visitor().fit = None


def vouch_for_fit() -> None:
    """Use the saved fit even though the embeddings seem to be another model's."""
    if (me := visitor()).fit:
        me.fit = replace(me.fit, assumed=False)


def set_fit_aside(reason: str) -> None:
    """Stop using the saved fit, if there is one, and say why. It stays loaded."""
    me = visitor()
    if me.fit:
        me.fit, me.fit_set_aside = None, reason
        st.toast(literal(f"The saved fit is no longer in use: {reason}."))


def is_uploaded(sentences: Input[Corpus]) -> bool:
    """Whether these sentences are from a file of the visitor's, or were edited from one."""
    return TEXT.is_private if sentences.code == TYPED else sentences.private


def uses_upload(result: Result, sentences: bool = True) -> bool:
    """Whether a result is made from any upload. Without `sentences`, those are left aside."""
    inputs = result.inputs
    others = (inputs.source, inputs.frequencies, inputs.saved)
    return (sentences and is_uploaded(inputs.sentences)) or any(e and e.private for e in others)


def open_sentences(code: str) -> Input[Corpus]:
    corpus, private = as_read(code), code == TYPED or code in visitor().uploads
    search = visitor().search
    if search and search.joined and search.documents is corpus and code != EMBEDDINGS:
        corpus = search.joined.documents  # A search may add each one's title.
    return Input(corpus, code, EXAMPLES.get(code, corpus.name), corpus.digest, private)


def first_example() -> Inputs:
    """The app's first sentences and the built-in vectors. Nothing of the visitor's is in them."""
    code, vectors = SENTENCES.default, builtin_vectors()
    corpus = example(code)
    return Inputs(
        Input(corpus, code, EXAMPLES[code], corpus.digest),
        Input(WordSource(vectors), "builtin", "Built-in", vectors.identity),
        Input("en", "en", f"{LANGUAGES['en']} (wordfreq)", "en"),
    )


def as_read(code: str) -> Corpus:
    me = visitor()
    if code in EXAMPLES:
        return example(code)
    if code == TYPED:
        return typed.from_text(TEXT.get())
    if own := sentence_uploads().get(code):
        return own.value
    if code == EMBEDDINGS and (embedded := embedded_corpus()):
        return embedded
    if code == UPLOADED_PAIRS and me.pairs is not None:
        return me.pairs.corpus
    return SHARED.get(("corpus", code), lambda: _load_dataset(code))


def vector_choices() -> dict[str, str]:
    choices = {"builtin": "Built-in"}
    for entry in library.entries():
        choices[entry.name] = catalogue.title(entry.name)
    if uploaded := visitor().vectors:
        choices[UPLOAD] = f"Yours: {uploaded.name}"
    return choices


def source_choices() -> dict[str, str]:
    """The word vectors, then the transformers."""
    return vector_choices() | models.choices()


def _codes_with(fingerprint: str) -> list[str]:
    """The codes of the word vectors on offer that have this fingerprint."""
    found = {"builtin": builtin_vectors().fingerprint}
    found |= {UPLOAD: own.vectors.fingerprint} if (own := visitor().vectors) else {}
    found |= {entry.name: entry.fingerprint for entry in library.entries()}
    return [code for code in found if found[code] == fingerprint]


def code_for_fit(saved: SavedFit | EmbeddingsFit) -> str | None:
    """The code of the vectors, model or embeddings that a fit suits. No path in it is opened."""
    if isinstance(saved, SavedFit):
        return saved.own_name(_codes_with(saved.fingerprint))
    own, suitable = visitor().embeddings, []
    if own and saved.settings.weighting == "none":
        suitable += [EMBEDDINGS] if own.source.value.dimensions == len(saved.common.c0) else []
    for code in models.choices():
        if not (model := models.named(code)):
            continue
        # A fit of a matrix names no model, so only the one that is already chosen can be meant.
        meant = model.name == saved.model.name if saved.model else code == VECTORS.get()
        suitable += [code] if meant and model.dimensions == len(saved.common.c0) else []
    in_use = EMBEDDINGS if SENTENCES.get() == EMBEDDINGS else VECTORS.get()
    return in_use if in_use in suitable else next(iter(suitable), None)


def open_source(code: str, fit: object = None) -> Input[Source]:
    """A saved fit of these vectors brings its own language."""
    vectors, label = open_vectors(code), vector_choices()[code].removeprefix("Yours: ")
    if isinstance(fit, SavedFit) and fit.fingerprint == vectors.fingerprint:
        vectors = fit.as_fitted(vectors)
    assumed = code != VECTORS.get()
    return Input(WordSource(vectors), code, label, vectors.identity, code == UPLOAD, assumed)


def open_vectors(code: str) -> WordVectors:
    if code == UPLOAD and (uploaded := visitor().vectors):
        return uploaded.vectors
    for entry in library.entries() if code != "builtin" else ():
        if entry.name == code:
            return _open_entry(code, entry.fingerprint)
    return builtin_vectors()


@lru_cache(maxsize=4)
def _open_entry(name: str, fingerprint: str) -> WordVectors:
    """The fingerprint is in the key so that vectors replaced under one name are reopened."""
    return library.open_entry(name)


def frequency_choices() -> dict[str, str]:
    choices = {
        "auto": "The vectors' language",
        "corpus": "The sentences themselves",
        "zipf": "Zipf's law (an estimate)",
    }
    if counts := visitor().counts:
        choices[UPLOAD] = f"Yours: {counts.label}"
    by_name = sorted(LANGUAGES, key=LANGUAGES.__getitem__)
    return choices | {code: f"{LANGUAGES[code]} (wordfreq)" for code in by_name}


def open_frequencies(code: str, source: Source) -> Input[FrequencySource]:
    if assumed := code == "auto":
        code = source.default_frequencies
    if code == UPLOAD and (counts := visitor().counts):
        return counts
    return Input(code, code, frequency_choices()[code], code, assumed=assumed)


def _load_dataset(name: str) -> Corpus:
    if name == datasets.SST:
        sentences, positive = datasets.load_sentiment()
        return Corpus(name, sentences, ["positive" if p else "negative" for p in positive])
    if name == datasets.CLINC:
        return datasets.load_search()[0]
    return datasets.load_pairs(name).corpus
