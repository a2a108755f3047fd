"""The public `diagnose`: a report on any matrix of embeddings."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from sklearn.utils.validation import check_array

from sif_core.analysis.labels import as_names
from sif_core.analysis.report import Report
from sif_core.arguments import as_list, require_strings
from sif_core.corpus import Corpus
from sif_core.errors import SIFError
from sif_core.pipeline import Result


def diagnose(
    X: Any, sentences: Iterable[str] | None = None, labels: Iterable[object] | None = None
) -> Report:
    """Say what c₀ is in any (n, d) embeddings and, given labels, whether removing it helps.

    Row i belongs to sentence i and label i. None, NaN or "" is a missing label, and a row of zeros
    is a missing embedding.
    """
    try:
        matrix = check_array(X, dtype=[np.float32, np.float64], ensure_all_finite=False)
    except (TypeError, ValueError) as error:
        raise SIFError(
            "X must be a dense matrix of numbers, one row for each embedding. For sentences, use "
            "SIF().fit(sentences).diagnose(sentences)."
        ) from error
    texts = [""] * len(matrix) if sentences is None else as_list(sentences)
    require_strings(texts)
    return Report(Result.of(labelled_corpus(texts, labels), matrix).checked())


def labelled_corpus(texts: list[str], labels: Iterable[object] | None) -> Corpus:
    return Corpus("", texts, None if labels is None else as_names(labels, len(texts)))
