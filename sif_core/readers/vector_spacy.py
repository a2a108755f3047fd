"""The word vectors in a spaCy pipeline's folder."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from sif_core.method.errors import SIFError
from sif_core.readers.frequencies import language_frequencies, languages

BLOCK_ROWS = 8192


def read_pipeline(
    folder: Path, notes: list[str]
) -> tuple[int, Iterator[tuple[list[str], np.ndarray]]]:
    """The number of words, and blocks of words with their rows, commonest first."""
    pipeline = _find_pipeline(folder)
    rows, matrix = _load(pipeline)
    words = _commonest_first(sorted(rows), _language(pipeline), notes)
    parts = (words[start : start + BLOCK_ROWS] for start in range(0, len(words), BLOCK_ROWS))
    return len(words), ((part, matrix[[rows[word] for word in part]]) for part in parts)


def _find_pipeline(folder: Path) -> Path:
    if (folder / "vocab" / "strings.json").is_file():
        return folder
    inside = sorted(file.parents[1] for file in folder.glob("*/vocab/strings.json"))
    if len(inside) != 1:
        raise SIFError(
            f"{folder.name!r} is a folder, but not that of one spaCy pipeline. "
            "Give a file of vectors, or the folder that holds a pipeline's 'vocab'."
        )
    return inside[0]


def _load(pipeline: Path) -> tuple[dict[str, int], np.ndarray]:
    """Each spelling's row, and the matrix. Many spellings can share a row."""
    try:
        from spacy.vocab import Vocab
    except ImportError as error:
        raise SIFError(
            "A spaCy pipeline needs the 'spacy' extra: run pip install \"spacy>=3.8.7\"."
        ) from error
    vocab: Any = Vocab().from_disk(pipeline / "vocab", exclude=["lookups"])
    rows = {vocab.strings[key]: row for key, row in vocab.vectors.key2row.items()}
    return rows, np.asarray(vocab.vectors.data, dtype=np.float32)


def _language(pipeline: Path) -> str:
    return str(json.loads((pipeline / "meta.json").read_bytes())["lang"])


def _commonest_first(words: list[str], language: str, notes: list[str]) -> list[str]:
    if language not in languages():
        return words
    capitalised = [word != word.lower() for word in words]
    order = np.lexsort((capitalised, -language_frequencies(language, words)))
    return [words[index] for index in order]
