"""Tokens to counts: the sparse sentence × word matrix that everything else is computed from.

Row s of the matrix C holds each word's count in sentence s, divided by |s|. With T the table
of weighted word vectors, `C @ T` is every sentence's average. So a new `a` rescales T, and the
text is never read again.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from sif_core.fast.directions import FactoredMatrix
from sif_core.fast.encoded import ROUNDING, Encoded
from sif_core.fast.magnitude import lengths_of, refuse_magnitude, safe_lengths
from sif_core.fast.threads import on_threads
from sif_core.method.removals import FittedRemoval
from sif_core.method.vectors import WordVectors
from sif_core.text.markup import HINT, MARKUP, TAG_BYTES
from sif_core.text.tokens import tokenize

BLOCK = 65_536  # sentences that one thread takes at a time
_RUN = 1024  # sentences multiplied at a time: their vectors stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Counts(Encoded):
    vectors: WordVectors
    rows: np.ndarray  # (words,) the row in `vectors` of each word in use
    blocks: list[sparse.csr_array]  # C, (sentences, words), some rows at a time
    lengths: np.ndarray  # (sentences,) |s|: how many tokens have a vector
    occurrences: np.ndarray  # (words,) how often each word occurs
    unknown: list[str]  # the tokens that have no vector
    skipped: sparse.csr_array  # (sentences, unknown) how often each sentence has each
    markup: int = 0  # links, addresses and tags left out in reading; not kept by `take`

    def __post_init__(self) -> None:
        object.__setattr__(self, "usable", self.lengths > 0)

    @cached_property
    def missing(self) -> Counter[str]:
        """How often each token without a vector occurs."""
        totals = self.skipped.sum(axis=0, dtype=np.float64)
        missing: Counter[str] = Counter()
        for i in np.flatnonzero(totals).tolist():
            missing[self.unknown[i]] += int(totals[i])
        return missing

    @cached_property
    def matrix(self) -> sparse.csr_array:
        """C in one piece."""
        return sparse.vstack(self.blocks, "csr") if len(self.blocks) > 1 else self.blocks[0]

    @cached_property
    def mean(self) -> np.ndarray:
        """(words,) the mean usable row of C."""
        totals = on_threads(lambda block: block.sum(axis=0), self.blocks)
        return np.sum(totals, axis=0) / max(1, self.n_usable)

    def word_counts(self) -> tuple[np.ndarray, np.ndarray]:
        return self._by_row(self.occurrences), np.fromiter(self.missing.values(), float)

    def sentences_with(self) -> np.ndarray:
        each = [np.bincount(block.indices, minlength=len(self.rows)) for block in self.blocks]
        return self._by_row(np.sum(each, axis=0))

    def _by_row(self, values: np.ndarray) -> np.ndarray:
        """Spread values of the words in use over the whole vocabulary."""
        spread = np.zeros(len(self.vectors))
        spread[self.rows] = values
        return spread

    def take(self, which: np.ndarray) -> "Counts":
        matrix, lengths = self._rows_of_c(which), self.lengths[which]
        is_used = np.bincount(matrix.indices, minlength=len(self.rows)) > 0
        used, new_column = np.flatnonzero(is_used), np.cumsum(is_used, dtype=np.int32) - 1
        entries = (matrix.data, new_column[matrix.indices], matrix.indptr)
        matrix = sparse.csr_array(entries, shape=(len(lengths), len(used)))
        occurrences = np.rint(lengths.astype(np.float64) @ matrix)
        known = (self.rows[used], [matrix], lengths, occurrences)
        return Counts(self.vectors, *known, self.unknown, self.skipped[which])

    def _rows_of_c(self, which: np.ndarray) -> sparse.csr_array:
        """Some rows of C, without joining its blocks."""
        if len(self.blocks) == 1:
            return self.blocks[0][which]
        numbers, rows = np.divmod(which, self.blocks[0].shape[0])
        parts = [block[rows[numbers == number]] for number, block in enumerate(self.blocks)]
        return sparse.vstack(parts, "csr")[np.argsort(np.argsort(numbers, kind="stable"))]

    def _table(self, weights: np.ndarray) -> np.ndarray:
        table = self.vectors.matrix[self.rows]
        table *= weights[self.rows, None]
        return table

    def factored(self, weights: np.ndarray, centred: bool = False) -> FactoredMatrix:
        """A usable row of C adds up to 1, so centring the table centres the sentences."""
        table = self._table(weights)
        mean = np.einsum("w,wd->d", self.mean, table)
        if centred:
            table -= mean
        return FactoredMatrix(self.blocks, table, mean.astype(np.float64), max(1, self.n_usable))

    def embed(self, weights: np.ndarray, common: FittedRemoval | None = None) -> np.ndarray:
        average = self._averager(weights, common)
        embeddings = np.empty((len(self), self.vectors.dimensions), dtype=np.float32)
        starts = np.cumsum([0, *(block.shape[0] for block in self.blocks)])

        def fill(number: int) -> None:
            at = starts[number]
            for x in average(self.blocks[number]):
                embeddings[at : at + len(x)] = x
                at += len(x)

        on_threads(fill, range(len(self.blocks)))
        return embeddings

    def stream(
        self, weights: np.ndarray, common: FittedRemoval | None = None
    ) -> Iterator[np.ndarray]:
        return chain.from_iterable(map(self._averager(weights, common), self.blocks))

    def _averager(
        self, weights: np.ndarray, common: FittedRemoval | None
    ) -> Callable[[sparse.csr_array], Iterator[np.ndarray]]:
        """Make a function that embeds a block of C. Removal is applied to the words, once."""
        table = self._table(weights)
        noise = ROUNDING * lengths_of(table)
        if common:
            table, noise = common.remove(table), common.scale * noise

        def average(block: sparse.csr_array) -> Iterator[np.ndarray]:
            for at in range(0, block.shape[0], _RUN):
                c = block[at : at + _RUN] if block.shape[0] > _RUN else block
                x = c @ table
                x[lengths_of(x) <= c @ noise] = 0
                yield x

        return average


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
    texts = distinct.dictionary.to_pylist()
    rows, chunk_words, unknown, missed, unknown_ends = _words(texts, vectors, split)
    _check_magnitude(vectors, rows)
    known_lengths, unknown_lengths = np.diff(chunk_words.indptr), np.diff(unknown_ends)

    def count(part: int) -> tuple[sparse.csr_array, np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        (chunks, ends), place = parts[part], places[part]
        numbers = place.take(chunks.indices.to_numpy())  # of the text's chunks, in `distinct`
        sentence_chunks = _ones(numbers, ends, len(known_lengths))
        matrix = sentence_chunks @ chunk_words
        lengths = sentence_chunks @ known_lengths.astype(np.float32)
        matrix.data /= np.repeat(lengths, np.diff(matrix.indptr))
        # Few chunks hold an unknown token, so selecting them is quicker than another product.
        odd = np.flatnonzero((unknown_lengths > 0).take(numbers))
        sentence = starts[part] + np.searchsorted(ends, odd, "right") - 1
        uses = np.bincount(numbers, minlength=len(known_lengths))
        return matrix, lengths, uses, sentence, numbers[odd]

    blocks, lengths, uses, sentence, odd = zip(*on_threads(count, range(len(parts))), strict=True)
    chunk_uses, odd_chunks = np.sum(uses, axis=0), np.concatenate(odd)
    known = (rows, list(blocks), np.concatenate(lengths).astype(np.int32), chunk_uses @ chunk_words)

    each = unknown_lengths[odd_chunks]
    tokens = np.repeat(unknown_ends[odd_chunks + 1] - each.cumsum(), each) + np.arange(each.sum())
    ends = np.searchsorted(np.repeat(np.concatenate(sentence), each), np.arange(len(sentences) + 1))
    skipped = _ones(missed[tokens], ends, len(unknown))

    hinted = pc.match_substring_regex(distinct.dictionary, HINT).to_numpy(zero_copy_only=False)
    suspects = np.flatnonzero(hinted).tolist() if split is tokenize else []
    markup = sum(len(MARKUP.findall(texts[at])) * int(chunk_uses[at]) for at in suspects)
    return Counts(vectors, *known, unknown, skipped, markup)


def _check_magnitude(vectors: WordVectors, rows: np.ndarray) -> None:
    """Check the words in use, and the first words, on which the language's c₀ mostly rests."""
    shortest, longest = safe_lengths(vectors.matrix.dtype)
    first = vectors.matrix[:100]
    for numbers in (first, vectors.matrix[rows]):
        if lengths_of(numbers).max(initial=0) > longest:
            raise refuse_magnitude("A word vector", numbers)
    if lengths_of(first).max() < shortest and first.any():
        raise refuse_magnitude("A word vector", first)


def _chunks(sentences: Sequence[str]) -> tuple[pa.DictionaryArray, np.ndarray]:
    """Every chunk between spaces, as a number, and where each sentence's chunks end."""
    try:
        text = pa.array(sentences, pa.large_string())
    except UnicodeEncodeError:  # half of an emoji, cut off by some other program
        text = pa.array([s.encode(errors="replace") for s in sentences], pa.large_string())
    # Cutting the same bytes at new offsets copies nothing. A chunk keeps the space before it.
    _, offsets, data = text.buffers()
    sentence_starts = np.frombuffer(offsets, np.int64, len(text) + 1)
    codes = np.frombuffer(data, np.uint8, sentence_starts[-1])
    is_start = np.append(codes == ord(" "), True)
    with_tags = np.searchsorted(sentence_starts, np.flatnonzero(codes == ord("<")), "right") - 1
    for at in np.unique(with_tags).tolist():  # a tag stays in one chunk
        start, end = sentence_starts[at : at + 2].tolist()
        for tag in TAG_BYTES.finditer(codes[start:end].tobytes()):
            is_start[start + tag.start() : start + tag.end()] = False
    is_start[sentence_starts] = True
    starts = np.flatnonzero(is_start)
    cut = pa.LargeStringArray.from_buffers(len(starts) - 1, pa.py_buffer(starts), data)
    return cut.dictionary_encode(), np.searchsorted(starts, sentence_starts)


def _words(
    chunks: list[str], vectors: WordVectors, split: Callable[[str, WordVectors], list[str]]
) -> tuple[np.ndarray, sparse.csr_array, list[str], np.ndarray, np.ndarray]:
    """Look up the tokens of each chunk.

    Returns the rows of the words in use, the chunk × word matrix, the unknown tokens, the numbers
    of each chunk's unknown tokens one after another, and the position at which each chunk's end.
    """
    found, missed, ends = [], [], [(0, 0)]
    unknown: dict[str, int] = {}
    for chunk in chunks:
        for token in split(chunk, vectors) if chunk else ():
            row = vectors.find(token)
            if row is None:
                missed.append(unknown.setdefault(token.lower(), len(unknown)))
            else:
                found.append(row)
        ends.append((len(found), len(missed)))
    rows, columns = np.unique(np.array(found, dtype=np.intp), return_inverse=True)
    found_ends, missed_ends = np.array(ends).T
    words = _ones(columns.astype(np.int32), found_ends, len(rows))
    return rows, words, list(unknown), np.array(missed, np.int32), missed_ends


def _ones(columns: np.ndarray, ends: np.ndarray, width: int) -> sparse.csr_array:
    ones = np.ones(len(columns), dtype=np.float32)
    return sparse.csr_array((ones, columns, ends.astype(np.int32)), shape=(len(ends) - 1, width))
