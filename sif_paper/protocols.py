"""Scored pairs prepared for embedding, under the app's protocol or the authors'.

              "app"                       "paper" (from the authors' code)
    tokens    ours: words only            lower-cased Penn Treebank tokens, punctuation kept
    c₀        one for the set             one for the left sentences, one for the right
    IDF       counted on the set          counted on all the evaluated sets together

The caller chooses p(w); the authors' is `authors_p`, under which punctuation has weight 1.
We differ from their code in three ways: NLTK makes the tokens, a word without a vector is skipped,
and IDF counts sentences, as their paper says, where their code counts occurrences.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from sif_core.base.corpus import Pairs
from sif_core.base.errors import SIFError
from sif_core.base.progress import Progress
from sif_core.fast.counts import Counts, count_words
from sif_core.fast.encoded import Encoded
from sif_core.method.vectors import WordVectors
from sif_core.pipeline.frequencies import Frequencies, FrequencySource, from_counts, resolve
from sif_core.pipeline.sources import Source, WordSource
from sif_core.text.tokens import tokenize
from sif_paper.datasets import load_authors_counts

PROTOCOLS = ("app", "paper")


@dataclass(frozen=True, eq=False)
class Prepared:
    pairs: Pairs
    protocol: str
    source: Source
    encoded: Encoded  # every left sentence, then every right one
    groups: tuple[Encoded, ...]  # the same sentences, in groups that each get their own c₀
    documents: Encoded  # the sentences that IDF is counted on

    @property
    def name(self) -> str:
        return self.pairs.name

    def tokens(self, position: int) -> tuple[list[str], list[str]]:
        """One pair's tokens, whether or not they have a vector."""
        left, right = self.pairs.left[position], self.pairs.right[position]
        if self.protocol == "paper":
            return treebank_tokens(left), treebank_tokens(right)
        return tokenize(left, self.source.vectors), tokenize(right, self.source.vectors)


def prepare(
    pairs: Pairs,
    source: Source | WordVectors,
    protocol: str = "app",
    progress: Progress | None = None,
) -> Prepared:
    """Read the text. This is the slow step, and no setting changes its result."""
    if protocol not in PROTOCOLS:
        raise SIFError(f"protocol must be one of {', '.join(PROTOCOLS)}; got {protocol!r}.")
    if not len(pairs):
        raise SIFError(f"{pairs.name} holds no pairs; give two sentences and a score a row.")
    sentences = pairs.corpus.sentences
    source = WordSource(source) if isinstance(source, WordVectors) else source
    if protocol == "app":
        encoded = source.encode(sentences, progress)
        return Prepared(pairs, protocol, source, encoded, (encoded,), encoded)
    spaced = {sentence: " ".join(treebank_tokens(sentence)) for sentence in set(sentences)}
    counts = count_words([spaced[s] for s in sentences], source.vectors, lambda token, _: [token])
    sides = tuple(counts.take(side) for side in np.split(np.arange(len(counts)), 2))
    return Prepared(pairs, protocol, source, counts, sides, counts)


def treebank_tokens(sentence: str) -> list[str]:
    from nltk.tokenize.treebank import TreebankWordTokenizer

    return TreebankWordTokenizer().tokenize(sentence.lower())


def authors_p(vectors: WordVectors) -> Frequencies:
    """p(w) from the authors' counts, which must have been downloaded."""
    return from_counts(load_authors_counts(), vectors)


def with_shared_idf(sets: Sequence[Prepared]) -> list[Prepared]:
    """Under the authors' protocol, IDF is counted on all the sets together."""
    if len(sets) < 2 or all(prepared.protocol == "app" for prepared in sets):
        return list(sets)
    documents = pooled(sets)
    return [replace(s, documents=documents) if s.protocol == "paper" else s for s in sets]


def pooled(sets: Sequence[Prepared]) -> Counts:
    """The sentences of one or more sets, prepared with the same vectors, as one corpus."""
    parts = [prepared.encoded for prepared in sets if isinstance(prepared.encoded, Counts)]
    rows = np.unique(np.concatenate([part.rows for part in parts]))

    def widened(part: Counts) -> sparse.csr_array:
        columns = np.searchsorted(rows, part.rows)[part.matrix.indices]
        entries = (part.matrix.data, columns, part.matrix.indptr)
        return sparse.csr_array(entries, shape=(len(part), len(rows)))

    matrix = sparse.vstack([widened(part) for part in parts], format="csr")
    lengths = np.concatenate([part.lengths for part in parts])
    occurrences = np.rint(lengths.astype(np.float64) @ matrix)
    unknown = [token for part in parts for token in part.unknown]
    skipped = sparse.block_diag([part.skipped for part in parts], "csr")
    return Counts(parts[0].vectors, rows, [matrix], lengths, occurrences, unknown, skipped)


def frequencies_over(sets: Sequence[Prepared], chosen: FrequencySource) -> FrequencySource:
    """One p(w) for all the sets. A model's tokens are counted set by set."""
    source = sets[0].source
    return resolve(chosen, source, pooled(sets)) if source.has_words else chosen
