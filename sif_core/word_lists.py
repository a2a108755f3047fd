"""Lists of words for people to read, such as the words nearest c₀."""

import numpy as np
import regex

from sif_core.caching import cached, fetch
from sif_core.method import similarity
from sif_core.pipeline import Result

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
        rows = rows[similarity.top(p[rows], FAMILIAR_WORDS)]
        words = [row for row in rows[_ALWAYS_SHOWN:] if _WORD.fullmatch(vectors.words[row])]
        return np.sort(np.array([*rows[:_ALWAYS_SHOWN], *words], dtype=np.intp))

    return fetch(result.store, compute, "displayable rows", result.inputs.frequencies_key)


@cached
def nearest_words(result: Result, n: int, familiar: bool = True) -> list[tuple[str, float]]:
    """The n words nearest c₀, with their cosines: among the displayable words, or among all."""
    among = displayable_rows(result) if familiar else None
    return similarity.nearest_words(result.vectors, result.fit.c0, n, among)
