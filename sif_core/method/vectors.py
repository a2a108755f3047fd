"""A table of word vectors, and how a token finds its row."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from sif_core.errors import SIFError


def fold(word: str) -> str:
    """The form that all spellings of a word share: no letter case, ligatures or curly quotes."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFKC", word).casefold().replace("’", "'")


class WordVectors:
    """Distinct words, most frequent first if known, and their (n words, d) float32 matrix."""

    def __init__(self, words: Iterable[str], matrix: ArrayLike) -> None:
        self.words = list(words)
        try:
            self.matrix = np.asarray(matrix, dtype=np.float32)
        except (TypeError, ValueError) as error:
            raise SIFError("The matrix must hold numbers, in rows of one length.") from error
        if self.matrix.ndim != 2 or self.matrix.size == 0:
            raise SIFError(f"The matrix has shape {self.matrix.shape}; give (words, dimensions).")
        if len(self.words) != len(self.matrix):
            raise SIFError(
                f"There are {len(self.words)} words but {len(self.matrix)} rows; "
                "give one row a word."
            )
        if not all(isinstance(word, str) for word in self.words):
            raise SIFError("Every word must be a string.")
        if len(self._rows) < len(self.words):
            repeated = Counter(self.words).most_common(1)[0][0]
            raise SIFError(f"The word {repeated!r} is repeated; keep one row for it.")
        broken = np.flatnonzero(~np.isfinite(self.matrix.sum(axis=1, dtype=np.float64)))
        if broken.size:
            word = self.words[broken[0]]
            raise SIFError(f"The vector of {word!r} holds NaN or infinity; mend or drop that row.")

    @classmethod
    def checked(cls, words: list[str], matrix: np.ndarray, fingerprint: str | None = None) -> Self:
        """A table that a reader has already checked, so a memory-mapped matrix stays on disk."""
        vectors = cls.__new__(cls)
        vectors.words, vectors.matrix = words, matrix
        if fingerprint:
            vectors.fingerprint = fingerprint
        return vectors

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"WordVectors({len(self):,} words, {self.dimensions} dimensions)"

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self  # a table never changes, so scikit-learn's clone need not copy it

    @property
    def dimensions(self) -> int:
        return int(self.matrix.shape[1])

    def find(self, token: str) -> int | None:
        """The token's row: in lower case first, then as typed, then in any other case."""
        row = self._rows.get(token.lower())
        if row is None:
            row = self._rows.get(token)
        return self._folded_rows.get(fold(token)) if row is None else row

    @cached_property
    def distinct_rows(self) -> np.ndarray:
        """One row for each case-folded word, so that "just" is not joined by "Just" and "JUST"."""
        return np.sort(np.fromiter(self._folded_rows.values(), dtype=np.intp))

    @cached_property
    def norms(self) -> np.ndarray:
        return np.sqrt(np.einsum("ij,ij->i", self.matrix, self.matrix))

    @cached_property
    def fingerprint(self) -> str:
        """A digest of the words and every number: equal only for equal tables."""
        digest = hashlib.sha256("\0".join(self.words).encode(errors="surrogatepass"))
        digest.update(np.ascontiguousarray(self.matrix, dtype="<f4").data)
        return digest.hexdigest()

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @cached_property
    def _folded_rows(self) -> dict[str, int]:
        rows: dict[str, int] = {}
        for row, word in enumerate(self.words):
            folded = fold(word)
            if folded == word:
                rows[word] = row
            else:
                rows.setdefault(folded, row)
        return rows
