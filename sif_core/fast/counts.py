"""Tokens to counts: the sparse sentence × word matrix that everything else is computed from.

Row s of the matrix C holds each word's count in sentence s, divided by |s|. With T the words'
vectors, `C @ T` is every sentence's average, so a new `a` rescales T and never reads text again.
"""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from sif_core.method.vectors import WordVectors
from sif_core.text.tokens import tokenize

BLOCK = 65_536  # sentences that one thread takes at a time
_RUN = 4096  # sentences multiplied at a time: their vectors stay in the processor's cache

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
    blocks: list[sparse.csr_array]  # C, (sentences, words), some rows at a time
    lengths: np.ndarray  # (sentences,) |s|: how many tokens have a vector
    occurrences: np.ndarray  # (words,) how often each word occurs
    missing: Counter[str]  # tokens with no vector, over all the sentences that were read

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def matrix(self) -> sparse.csr_array:
        """C in one piece."""
        return sparse.vstack(self.blocks, "csr") if len(self.blocks) > 1 else self.blocks[0]

    @cached_property
    def n_usable(self) -> int:
        """Sentences in which some word has a vector. The others take no part in a fit."""
        return int(np.count_nonzero(self.lengths))

    @cached_property
    def mean(self) -> np.ndarray:
        """(words,) the mean usable row of C."""
        totals = on_threads(lambda block: block.sum(axis=0), self.blocks)
        return np.sum(totals, axis=0) / max(1, self.n_usable)

    @cached_property
    def sentences_with(self) -> np.ndarray:
        """(words,) how many sentences hold each word."""
        each = [np.bincount(block.indices, minlength=len(self.rows)) for block in self.blocks]
        return np.sum(each, axis=0)

    def each_run(self, work: Callable[[slice, sparse.csr_array], object]) -> None:
        """Call `work` with every short run of C's rows and its place, on several cores."""
        starts = np.cumsum([0, *(block.shape[0] for block in self.blocks)])

        def do(number: int) -> None:
            block, start = self.blocks[number], starts[number]
            for at in range(0, block.shape[0], _RUN):
                run = block[at : at + _RUN] if block.shape[0] > _RUN else block
                work(slice(start + at, start + at + run.shape[0]), run)

        on_threads(do, range(len(self.blocks)))

    def take(self, which: np.ndarray) -> "Counts":
        """Some of the sentences, by position."""
        matrix, lengths = self.matrix[which], self.lengths[which]
        used = np.unique(matrix.indices)
        matrix = matrix[:, used]
        occurrences = np.rint(lengths.astype(np.float64) @ matrix)
        return Counts(self.vectors, self.rows[used], [matrix], lengths, occurrences, self.missing)


def count_words(
    sentences: Sequence[str],
    vectors: WordVectors,
    split: Callable[[str, WordVectors], list[str]] = tokenize,
) -> Counts:
    """Count each sentence's words.

    A large corpus has few distinct chunks between its spaces. So `split` sees each chunk once,
    and (sentence × chunk) @ (chunk × word) gives the counts.
    """
    starts = range(0, max(1, len(sentences)), BLOCK)
    parts = on_threads(lambda at: _chunks(sentences[at : at + BLOCK]), starts)
    distinct = pc.ascii_ltrim(
        pa.concat_arrays([chunks.dictionary for chunks, _ in parts]), " "
    ).dictionary_encode()
    sizes = np.cumsum([len(chunks.dictionary) for chunks, _ in parts])
    places = np.split(distinct.indices.to_numpy(), sizes[:-1])  # each part's, in `distinct`
    rows, chunk_words, unknown = _words(distinct.dictionary.to_pylist(), vectors, split)

    def count(part: int) -> tuple[sparse.csr_array, np.ndarray, np.ndarray]:
        (chunks, ends), words = parts[part], chunk_words[places[part]]
        sentence_chunks = _ones(chunks.indices.to_numpy(), ends, words.shape[0])
        matrix = sentence_chunks @ words
        lengths = sentence_chunks @ np.diff(words.indptr).astype(np.float32)
        matrix.data /= np.repeat(lengths, np.diff(matrix.indptr))
        return matrix, lengths, np.bincount(sentence_chunks.indices, minlength=words.shape[0])

    blocks, lengths, uses = zip(*on_threads(count, range(len(parts))), strict=True)
    chunk_uses = np.bincount(np.concatenate(places), np.concatenate(uses))
    missing: Counter[str] = Counter()
    for chunk, token in unknown:
        missing[token] += int(chunk_uses[chunk])
    all_lengths = np.concatenate(lengths).astype(np.int32)
    return Counts(vectors, rows, list(blocks), all_lengths, chunk_uses @ chunk_words, missing)


def _chunks(sentences: Sequence[str]) -> tuple[pa.DictionaryArray, np.ndarray]:
    """Every chunk between spaces, as a number, and where each sentence's chunks end."""
    try:
        text = pa.array(sentences, pa.large_string())
    except UnicodeEncodeError:  # half of an emoji, cut off by some other program
        text = pa.array([s.encode(errors="replace") for s in sentences], pa.large_string())
    # Cutting the same bytes at new offsets copies nothing. A chunk keeps the space before it.
    _, offsets, data = text.buffers()
    sentence_starts = np.frombuffer(offsets, np.int64, len(text) + 1)
    is_start = np.append(np.frombuffer(data, np.uint8, sentence_starts[-1]) == ord(" "), True)
    is_start[sentence_starts] = True
    starts = np.flatnonzero(is_start)
    cut = pa.LargeStringArray.from_buffers(len(starts) - 1, pa.py_buffer(starts), data)
    return cut.dictionary_encode(), np.searchsorted(starts, sentence_starts)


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
    return rows, _ones(columns.astype(np.int32), np.array(ends), len(rows)), unknown


def _ones(columns: np.ndarray, ends: np.ndarray, width: int) -> sparse.csr_array:
    ones = np.ones(len(columns), dtype=np.float32)
    return sparse.csr_array((ones, columns, ends.astype(np.int32)), shape=(len(ends) - 1, width))
