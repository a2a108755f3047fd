"""Word vectors, and how a token finds its row."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from sif_core.base.errors import SIFError

# Hebrew points, Arabic vowel marks and tatweel are optional in writing; İ folds to i and a dot.
_OPTIONAL = re.compile(
    "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u065f\u0670]|(?<=i)\u0307"
)
_DECORATION = re.compile(r"^(?:/c)?/[a-z]{2,3}/|^[a-z]{2}:|(?<=.)[_|][A-Z]{1,5}$")
_PICKLED = ("words", "matrix", "language", "fingerprint")


def fold(word: str) -> str:
    """Remove letter case, ligatures and curly quotes. Stored vectors depend on this rule."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFKC", word).casefold().replace("’", "'")


def unmarked(word: str) -> str:
    """The form that all spellings of a word share: folded, and without optional marks."""
    if word.isascii():
        return word.lower()
    return (_OPTIONAL.sub("", fold(word)) or word).replace("׳", "'").replace("״", '"')


def check_limit(limit: object) -> None:
    if limit is not None and (
        isinstance(limit, bool) or not isinstance(limit, Integral) or int(limit) < 1
    ):
        raise SIFError(f"The limit is {limit!r}; give a whole number of rows, 1 or more.")


class WordVectors:
    """Distinct words, most frequent first if known, and their (n words, d) float32 matrix."""

    __module__ = "sif_core"  # so that pickles use the public name

    def __init__(
        self, words: Iterable[str], matrix: ArrayLike, language: str | None = None
    ) -> None:
        if not isinstance(language, str | None):
            raise SIFError(f"language must be a code such as 'de', or None; got {language!r:.60}.")
        self.words, self.language = list(words), language
        try:
            self.matrix = np.asarray(matrix, dtype=np.float32)
        except (TypeError, ValueError) as error:
            raise SIFError("The matrix must hold numbers, in rows of one length.") from error
        if self.matrix.ndim != 2 or self.matrix.size == 0:
            raise SIFError(f"The matrix has shape {self.matrix.shape}; give (words, dimensions).")
        if len(self.words) != len(self.matrix):
            raise SIFError(
                f"There are {len(self.words)} words but {len(self.matrix)} rows; "
                "give one row for each word."
            )
        if not all(isinstance(word, str) for word in self.words):
            raise SIFError("Every word must be a string.")
        if len(self._rows) < len(self.words):
            repeated = Counter(self.words).most_common(1)[0][0]
            raise SIFError(f"The word {repeated!r} is repeated; keep one row for it.")
        broken = np.flatnonzero(~np.isfinite(self.matrix.sum(axis=1, dtype=np.float64)))
        if broken.size:
            word = self.words[broken[0]]
            raise SIFError(
                f"The vector of {word!r} holds NaN or infinity; correct or drop that row."
            )

    @classmethod
    def from_trusted(
        cls,
        words: list[str],
        matrix: np.ndarray,
        fingerprint: str | None = None,
        language: str | None = None,
    ) -> Self:
        """Wrap vectors that a reader has checked, so that a memory-mapped matrix stays on disk."""
        vectors = cls.__new__(cls)
        vectors.words, vectors.matrix, vectors.language = words, matrix, language
        if fingerprint:
            vectors.fingerprint = fingerprint
        return vectors

    def first(self, limit: int | None) -> Self:
        """The first so many words, or all of them."""
        if limit is None or limit >= len(self):
            return self
        return self.from_trusted(self.words[:limit], self.matrix[:limit], None, self.language)

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"WordVectors({len(self):,} words, {self.dimensions} dimensions)"

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self  # They never change, so scikit-learn's clone need not copy them.

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name in _PICKLED}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"language": None} | {n: state[n] for n in _PICKLED if n in state})

    @property
    def dimensions(self) -> int:
        return int(self.matrix.shape[1])

    def find(self, token: str) -> int | None:
        """The token's row: in lower case first, then as typed, then in any other case."""
        row = self._rows.get(self.fold(token) if self._dotless else token.lower())
        if row is None:
            row = self._rows.get(token)
        if row is None and "ß" in token:  # Folding would turn "maßen" into another word, "massen".
            row = self._rows.get(token.capitalize())
        if row is None:
            row = self._rows_by_fold.get(self.fold(token))
        if row is None and self._dotless and token.istitle():  # "Istanbul", "Internet"
            row = self._rows_by_fold.get(unmarked(token))
        return row

    def fold(self, word: str) -> str:
        """`unmarked` by this language's rules: in Turkish, the lower case of I is ı."""
        return unmarked(word.replace("I", "ı") if self._dotless else word)

    @cached_property
    def spellings(self) -> list[str]:
        """The words as text has them: "cat", if most keys are like "/c/en/cat" or "cat_NOUN"."""
        head = self.words[:1000]
        if 2 * sum(bool(_DECORATION.search(word)) for word in head) <= len(head):
            return self.words
        return [_DECORATION.sub("", word) for word in self.words]

    @cached_property
    def distinct_rows(self) -> np.ndarray:
        """One row for each case-folded word, so that "just" is not joined by "Just" and "JUST"."""
        return np.sort(np.fromiter(self._rows_by_fold.values(), dtype=np.intp))

    @cached_property
    def norms(self) -> np.ndarray:
        return np.sqrt(np.einsum("ij,ij->i", self.matrix, self.matrix))

    @cached_property
    def fingerprint(self) -> str:
        """A digest of the words and every number: equal only for equal vectors."""
        digest = hashlib.sha256("\0".join(self.words).encode(errors="surrogatepass"))
        digest.update(np.ascontiguousarray(self.matrix, dtype="<f4").data)
        return digest.hexdigest()

    @property
    def identity(self) -> tuple[str, str | None]:
        """Equal only for vectors that give equal results. The language changes the tokens."""
        return self.fingerprint, self.language

    @cached_property
    def _rows(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def _rows_by_fold(self) -> dict[str, int]:
        """Each folded word's first row. Lower case, and the vectors' own language, come first."""
        if self.spellings is self.words and self.fold(text := "\n".join(self.words)) == text:
            return self._rows
        rows: dict[str, int] = {}
        own = f"/c/{self.language or 'en'}/"
        folds = map(self.fold if self._dotless else unmarked, self.spellings)
        for row, (word, folded) in enumerate(zip(self.words, folds, strict=True)):
            if folded not in rows or word.startswith(own):
                rows[folded] = row
            elif folded == word.replace("ß", "ss") != self.words[rows[folded]].replace("ß", "ss"):
                rows[folded] = row  # the first spelling in lower case
        return rows

    @cached_property
    def _dotless(self) -> bool:
        """Whether the language is Turkish or Azerbaijani: stated, or many words have ı."""
        if self.language:
            return self.language in ("tr", "az")
        head = self.words[:1000]
        return 50 * sum("ı" in word for word in head) >= len(head)
