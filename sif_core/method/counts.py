"""Tokens to counts: the sparse sentence × word matrix that everything else is computed from.

Row s of the matrix C holds each word's count in sentence s, divided by |s|. With T the words'
vectors, `C @ T` is every sentence's average, so a new `a` rescales T and never reads text again.
"""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from sif_core.method.tokens import tokenize
from sif_core.method.vectors import WordVectors

BLOCK = 8192  # sentences multiplied at a time: their vectors fit in the processor's cache
_SPLIT_BLOCK = 8 * BLOCK  # sentences split at a time

Item = TypeVar("Item")
Result = TypeVar("Result")


def on_threads(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """`map` on several cores: numpy, scipy and pyarrow release the interpreter while they work."""
    if len(items) < 2:
        return [work(item) for item in items]
    with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
        return list(pool.map(work, items))


@dataclass(frozen=True, eq=False)
class Counts:
    vectors: WordVectors
    rows: np.ndarray  # (words,) the row in `vectors` of each word in use
    matrix: sparse.csr_array  # (sentences, words) C
    lengths: np.ndarray  # (sentences,) |s|: how many tokens have a vector
    missing: Counter[str]  # tokens with no vector, over all the sentences that were read

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def n_usable(self) -> int:
        """Sentences in which some word has a vector. The others take no part in a fit."""
        return int(np.count_nonzero(self.lengths))

    @cached_property
    def blocks(self) -> list[sparse.csr_array]:
        """C in runs of BLOCK rows."""
        return on_threads(lambda at: self.matrix[at : at + BLOCK], range(0, len(self), BLOCK))

    @cached_property
    def mean(self) -> np.ndarray:
        """(words,) the mean usable row of C."""
        return self.matrix.sum(axis=0) / max(1, self.n_usable)

    @cached_property
    def occurrences(self) -> np.ndarray:
        """(words,) how often each word occurs."""
        return np.rint(self.lengths.astype(np.float64) @ self.matrix)

    @cached_property
    def sentences_with(self) -> np.ndarray:
        """(words,) how many sentences hold each word."""
        return np.bincount(self.matrix.indices, minlength=len(self.rows))

    def take(self, which: np.ndarray) -> "Counts":
        """Some of the sentences, by position."""
        matrix = self.matrix[which]
        used = np.unique(matrix.indices)
        lengths = self.lengths[which]
        return replace(self, rows=self.rows[used], matrix=matrix[:, used], lengths=lengths)


def count_words(
    sentences: Sequence[str],
    vectors: WordVectors,
    split: Callable[[str, WordVectors], list[str]] = tokenize,
) -> Counts:
    """Count each sentence's words.

    A large corpus has few distinct chunks between its spaces. So `split` sees each chunk once,
    and (sentence × chunk) @ (chunk × word) gives the counts.
    """
    starts = range(0, max(1, len(sentences)), _SPLIT_BLOCK)
    parts = on_threads(lambda at: _chunks(sentences[at : at + _SPLIT_BLOCK]), starts)
    distinct = pa.concat_arrays([chunks for chunks, _ in parts]).dictionary_encode()
    ends = np.cumsum([len(chunks) for chunks, _ in parts])
    places = np.split(distinct.indices.to_numpy(), ends[:-1])  # of each part's chunks in `distinct`
    rows, chunk_words, unknown = _words(distinct.dictionary.to_pylist(), vectors, split)

    def count(part: int) -> tuple[sparse.csr_array, np.ndarray, np.ndarray]:
        sentence_chunks, words = parts[part][1], chunk_words[places[part]]
        matrix = sentence_chunks @ words
        lengths = sentence_chunks @ np.diff(words.indptr).astype(np.float32)
        matrix.data /= np.repeat(lengths, np.diff(matrix.indptr))
        return matrix, lengths, np.bincount(sentence_chunks.indices, minlength=words.shape[0])

    matrices, lengths, uses = zip(*on_threads(count, range(len(parts))), strict=True)
    chunk_uses = np.bincount(np.concatenate(places), np.concatenate(uses))
    missing: Counter[str] = Counter()
    for chunk, token in unknown:
        missing[token] += int(chunk_uses[chunk])
    matrix = sparse.vstack(matrices, format="csr")
    return Counts(vectors, rows, matrix, np.concatenate(lengths).astype(np.int32), missing)


def _chunks(sentences: Sequence[str]) -> tuple[pa.Array, sparse.csr_array]:
    """The distinct chunks between spaces, and the sentence × chunk matrix."""
    try:
        text = pa.array(sentences, pa.large_string())
    except UnicodeEncodeError:  # half of an emoji, cut off by some other program
        text = pa.array([s.encode(errors="replace") for s in sentences], pa.large_string())
    lists = pc.ascii_split_whitespace(text)
    chunks = lists.flatten().dictionary_encode()
    matrix = _ones(chunks.indices.to_numpy(), lists.offsets.to_numpy(), len(chunks.dictionary))
    return chunks.dictionary, matrix


def _words(
    chunks: list[str], vectors: WordVectors, split: Callable[[str, WordVectors], list[str]]
) -> tuple[np.ndarray, sparse.csr_array, list[tuple[int, str]]]:
    """The table's rows in use, the chunk × word matrix, and (chunk, token) without a vector."""
    found, ends, unknown = [], [0], []
    for position, chunk in enumerate(chunks):
        for token in split(chunk, vectors) if chunk else ():
            row = vectors.find(token)
            if row is None:
                unknown.append((position, token.lower()))
            else:
                found.append(row)
        ends.append(len(found))
    rows, columns = np.unique(np.array(found, dtype=np.intp), return_inverse=True)
    return rows, _ones(columns.astype(np.int32), np.array(ends, np.int32), len(rows)), unknown


def _ones(columns: np.ndarray, ends: np.ndarray, width: int) -> sparse.csr_array:
    ones = np.ones(len(columns), dtype=np.float32)
    return sparse.csr_array((ones, columns, ends), shape=(len(ends) - 1, width))
