"""The word vectors in a spaCy pipeline's folder."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from sif_core.base.errors import SIFError
from sif_core.base.wording import counted
from sif_core.method.vectors import fold
from sif_core.readers.unpack import Log
from sif_core.readers.vectors.blocks import RawBlock, check_width
from sif_core.text.languages import LANGUAGES, language_frequencies

BLOCK_ROWS = 8192


def read_pipeline(folder: Path, log: Log, capped: bool) -> Iterator[RawBlock]:
    """A row for each spelling, commonest word first: spaCy's own rows are in no useful order."""
    pipeline = _find_pipeline(folder)
    rows, matrix = _load(pipeline, log)
    check_width(matrix.shape[1])
    language = None
    with suppress(OSError, ValueError, LookupError, TypeError):
        language = str(json.loads((pipeline / "meta.json").read_bytes())["lang"])
    log.language = language if language != "xx" else None  # spaCy's code for no one language
    words = _commonest_first(list(rows), language, log, capped)
    for start in range(0, len(words), BLOCK_ROWS):
        part = words[start : start + BLOCK_ROWS]
        log.fraction = (start + len(part)) / len(words)
        yield [word.encode() for word in part], matrix[[rows[word] for word in part]]


def _find_pipeline(folder: Path) -> Path:
    inside = [*folder.glob("vocab/strings.json")] or [*folder.glob("*/vocab/strings.json")]
    if len(inside) == 1:
        return inside[0].parents[1]
    raise SIFError(
        "This is a folder, but not that of one spaCy pipeline; give a file of vectors, or the "
        "folder that holds its 'vocab'. Give a Model2Vec or transformer model with --model."
    )


def _load(pipeline: Path, log: Log) -> tuple[dict[str, int], np.ndarray]:
    """Each spelling's row, and the matrix. Many spellings can share a row."""
    try:
        from spacy.vocab import Vocab
    except ImportError as error:
        raise SIFError(
            "A spaCy pipeline needs the 'spacy' extra: run pip install \"spacy>=3.8.7\"."
        ) from error
    damaged = SIFError("spaCy cannot read this pipeline's vectors; install or build it again.")
    try:
        vocab = Vocab().from_disk(pipeline / "vocab", exclude=["lookups"])
        keys = vocab.vectors.key2row
        rows = {vocab.strings[key]: int(row) for key, row in keys.items() if key in vocab.strings}
        matrix = np.asarray(vocab.vectors.data, dtype=np.float32)
    except Exception as error:  # spaCy passes on whatever its three parsers raise
        raise damaged from error
    if nameless := len(keys) - len(rows):
        log.notes.append(f"Skipped {counted(nameless, 'vector')} whose key has no spelling.")
    if not rows:
        raise SIFError(
            "This pipeline has no word vectors, or only floret vectors for pieces of words; "
            "give one with ordinary vectors, such as en_core_web_lg."
        )
    if matrix.ndim != 2 or max(rows.values()) >= len(matrix):
        raise damaged
    return rows, matrix


def _commonest_first(words: list[str], language: str | None, log: Log, capped: bool) -> list[str]:
    """One spelling of each word by frequency, lower case if there is one; then the other spellings.

    Left beside "the", its seven other spellings would use up a row cap and skew every rank. A cap
    keeps both "Maßen" and "Massen". Without one, the order must not change: saved fits record it.
    """
    if language is None or language not in LANGUAGES:
        log.notes.append(
            "There are no word frequencies for this pipeline's language, so its rows are in no "
            "useful order: avoid a row cap and the Zipf estimate."
        )
        return words
    words = sorted(words, key=lambda word: (word != word.lower(), not word.istitle(), word))
    order = np.argsort(-language_frequencies(language, words), kind="stable")
    leading: dict[tuple[str, bool], str] = {}
    others = []
    for word in (words[index] for index in order):
        if leading.setdefault((fold(word), capped and "ß" in word), word) != word:
            others.append(word)
    return [*leading.values(), *others]
