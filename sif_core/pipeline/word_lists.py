"""Lists of words for people to read, such as the words nearest c₀."""

import numpy as np
import regex

from sif_core.base.caching import cached, fetch
from sif_core.method.similarity import top, word_cosines
from sif_core.method.vectors import WordVectors
from sif_core.pipeline.result import Result

FAMILIAR_WORDS = 30_000  # rarer words are mostly names and misspellings
_ALWAYS_SHOWN = 1000  # the commonest words are shown however they are spelled
# Any other word that does not match this is a code or a fragment, such as "x000" or "didn".
_WORD = regex.compile(
    r"(?!(?:[cw]ould|should|did|does|ha[ds]|is|was|were|are)n$)[\p{L}\p{M}\u200c_-]{3,}"
    r"|[\p{Han}\p{Hangul}\p{Hiragana}\p{Katakana}]+"
)


def displayable_rows(result: Result) -> np.ndarray:
    """The rows of the words that are worth listing: the commonest, in one spelling each."""

    def compute() -> np.ndarray:
        vectors = result.vectors
        p, rows = result.frequencies.once_a_word(vectors), vectors.distinct_rows
        rows = rows[top(p[rows], FAMILIAR_WORDS)]
        words = [row for row in rows[_ALWAYS_SHOWN:] if _WORD.fullmatch(vectors.words[row])]
        return np.sort(np.array([*rows[:_ALWAYS_SHOWN], *words], dtype=np.intp))

    return fetch(result.store, compute, "displayable rows", result.inputs.frequencies_key)


@cached
def nearest_words(result: Result, n: int, familiar: bool = True) -> list[tuple[str, float]]:
    """The n words nearest c₀, with their cosines: among the displayable words, or among all."""
    among = displayable_rows(result) if familiar else None
    return words_near(result.vectors, result.fit.c0, n, among)


def top_words(
    vectors: WordVectors, scores: np.ndarray, n: int, among: np.ndarray | None = None
) -> list[tuple[str, float]]:
    """The n words with the highest scores, among some rows or else one spelling of each word."""
    among = vectors.distinct_rows if among is None else among
    return [(vectors.words[row], float(scores[row])) for row in among[top(scores[among], n)]]


def words_near(
    vectors: WordVectors, direction: np.ndarray, n: int, among: np.ndarray | None = None
) -> list[tuple[str, float]]:
    """The n words at the smallest angle to a direction, with their cosines."""
    return top_words(vectors, word_cosines(vectors, direction), n, among)
