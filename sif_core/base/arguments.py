"""Checks of what callers pass to the public functions."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from sif_core.base.errors import SIFError


def as_list(sentences: Iterable[str]) -> list[str]:
    """Accept a list, any other iterable, or one column of an array or DataFrame."""
    if isinstance(sentences, str | bytes) or not isinstance(sentences, Iterable):
        raise SIFError(
            f"Expected a list of sentences, got one {type(sentences).__name__}; "
            "put a single sentence in a list."
        )
    if getattr(sentences, "ndim", 1) == 1:
        return sentences if type(sentences) is list else list(sentences)
    columns = np.asarray(sentences)
    if columns.shape[1:] != (1,):
        raise SIFError(f"Expected one column of sentences, got shape {columns.shape}; select one.")
    return columns[:, 0].tolist()


def as_rows(X: Any) -> Any:
    """A Series or an array whose items are the rows, as `df["embedding"]` is, becomes a list."""
    is_column = getattr(X, "ndim", None) == 1 and len(X) and np.ndim(next(iter(X))) == 1
    return list(X) if is_column else X


def require_strings(texts: list[str]) -> None:
    if not all(issubclass(kind, str) for kind in set(map(type, texts))):
        at = next(i for i, text in enumerate(texts) if not isinstance(text, str))
        raise SIFError(
            f"Sentence {at} is {texts[at]!r:.60}, not a string. Give each sentence as one "
            'string, and "" for a missing one.'
        )
