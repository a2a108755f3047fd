"""The public `diagnose`, `diagnose_model` and `SIF.diagnose`: from plain arguments to a report."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from sif_core.analysis.judgements import Judgements
from sif_core.analysis.labels import as_names
from sif_core.base.arguments import as_list, as_rows, require_strings
from sif_core.base.corpus import Corpus
from sif_core.base.errors import SIFError
from sif_core.base.inputs import Input
from sif_core.fast.counts import Counts
from sif_core.method.settings import Settings
from sif_core.neural.transformer import open_model
from sif_core.pipeline.fit import Fit
from sif_core.pipeline.frequencies import FrequencySource
from sif_core.pipeline.result import EncodedCorpus, Result
from sif_core.report.report import Report
from sif_core.store.loading import open_frequencies

Labels = Iterable[object] | None


def diagnose(
    X: Any,
    sentences: Iterable[str] | None = None,
    labels: Labels = None,
    *,
    queries: Any = None,
    query_labels: Labels = None,
    judgements: Any = None,
) -> Report:
    """Say what c₀ is in any (n, d) embeddings and, given labels, whether removing it helps.

    Row i belongs to sentence i and label i. None, NaN or "" is a missing label, and a row of zeros
    is a missing embedding. `queries` is an (m, d) matrix that searches the rows of X. A row is
    relevant to a query if they share a label; or as `judgements` say, which is a table with the
    columns query, document (both row numbers from 0) and grade.
    """
    _require_relevance(queries, query_labels, judgements)
    matrix = _as_matrix(X, "X")
    texts = [""] * len(matrix) if sentences is None else as_list(sentences)
    result = Result.of(_corpus(texts, labels), matrix).checked()
    if queries is None:
        return Report(result)
    asked = _as_matrix(queries, "queries")
    text = Result.of(_corpus([""] * len(asked), query_labels), asked).text
    return _searched(result, text, judgements)


def diagnose_model(
    name: str | os.PathLike[str],
    sentences: Iterable[str],
    labels: Labels = None,
    *,
    layer: int | None = None,
    prompt: str | None = None,
) -> Report:
    """Say what c₀ is in a transformer: its coordinates, tokens and layers, and what its head reads.

    `name` is a folder, or a name on the Hugging Face hub. `layer` 0 is the embedding layer, and the
    default is the model's own embedding. `prompt` replaces the prefix that the model's card asks
    for; "" is none. This needs the neural extra.
    """
    corpus = _corpus(as_list(sentences), labels)
    source = open_model(os.fspath(name), weights=False, layer=layer).with_chosen(prompt)
    source.keeps_layers = True
    result = Result.of(corpus, source, "corpus", Settings())
    return Report(result.with_inputs(source=Input(source, label=Path(name).name)).checked())


def diagnose_fit(
    fit: Fit,
    frequencies: FrequencySource,
    counts: Counts,
    was_fitted_on_them: bool,
    texts: list[str],
    labels: Labels,
    queries: Iterable[str] | None,
    query_labels: Labels,
    judgements: Any,
) -> Report:
    """The work of `SIF.diagnose`. `counts` are the word counts of the texts."""
    _require_relevance(queries, query_labels, judgements)
    frequencies = open_frequencies(frequencies) if was_fitted_on_them else frequencies
    result = Result.of(_corpus(texts, labels), fit.vectors, frequencies, fit.settings)
    result = result.with_inputs(encoding=Input(counts))
    if not (was_fitted_on_them and np.array_equal(result.p, fit.p)):
        result = result.with_inputs(saved=Input(fit))
    if queries is None:
        return Report(result)
    asked = Input(_corpus(as_list(queries), query_labels))
    return _searched(result, result.with_sentences(asked).text, judgements)


def _require_relevance(queries: object, query_labels: Labels, judgements: object) -> None:
    if (query_labels is not None) + (judgements is not None) != (queries is not None):
        raise SIFError("Give queries with either query_labels or judgements, or none of the three.")


def _searched(result: Result, queries: EncodedCorpus, table: Any) -> Report:
    sizes = len(queries.corpus), len(result.corpus)
    return Report(result, queries, None if table is None else Judgements.of_table(table, *sizes))


def _corpus(texts: list[str], labels: Labels) -> Corpus:
    require_strings(texts)
    return Corpus("", texts, None if labels is None else as_names(labels, len(texts)))


def _as_matrix(rows: Any, name: str) -> np.ndarray:
    """scikit-learn's `check_array` is not used, because it changes the warning filters."""
    problem = SIFError(
        f"{name} must be a dense matrix of numbers, one row for each embedding. For sentences, use "
        "SIF().fit(sentences).diagnose(sentences)."
    )
    try:
        matrix = np.asarray(as_rows(rows))
        if matrix.dtype not in (np.float32, np.float64) and not np.iscomplexobj(matrix):
            matrix = matrix.astype(np.float64 if matrix.dtype == object else np.float32)
    except (TypeError, ValueError) as error:
        raise problem from error
    if matrix.ndim != 2 or not matrix.size or np.iscomplexobj(matrix):
        raise problem
    return matrix
