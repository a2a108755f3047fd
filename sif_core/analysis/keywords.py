"""The words that set some sentences apart from the rest. This needs text only, and no vectors."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import regex
from scipy.special import chdtri, xlogy

_MOST = 10_000  # sentences read on each side
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTERS = rf"[[\p{{L}}\p{{N}}\p{{M}}\u200c]--[{_UNSPACED}]]+"
_WORD = regex.compile(rf"{_LETTERS}(?:'{_LETTERS})*", regex.V1)
_TWO_CHARACTERS = regex.compile(rf"(?:[[{_UNSPACED}]--\p{{M}}]\p{{M}}*+){{2}}", regex.V1)


class Keyword(NamedTuple):
    word: str
    inside: float  # the share of the chosen sentences that have it
    outside: float  # the share of the others that have it


def words_of(sentence: str) -> list[str]:
    """Lower-case words. In a script without spaces, every two adjacent characters stand in."""
    text = sentence.lower().replace("’", "'")
    pairs = [] if text.isascii() else _TWO_CHARACTERS.findall(text, overlapped=True)
    return _WORD.findall(text) + pairs


def distinctive_words(
    sentences: Sequence[str], chosen_positions: Iterable[int], n: int
) -> list[Keyword]:
    """Up to n words that are clearly commoner in the chosen sentences, the clearest first.

    Ranked by Dunning's log-likelihood ratio G², on rates per word, so that long sentences do not
    make every word look distinctive. A word counts once a sentence, and a repeated sentence once.
    """
    chosen = np.zeros(len(sentences), dtype=bool)
    chosen[np.fromiter(chosen_positions, dtype=np.intp)] = True
    (here, n_here), (there, n_there) = (_tally(sentences, side) for side in (chosen, ~chosen))
    words = sorted(word for word, count in here.items() if count > 1)
    if not words or not there:
        return []
    a, b = (np.array([tally[word] for word in words]) for tally in (here, there))
    expected = (a + b) * here.total() / (here.total() + there.total())
    g2 = 2 * (xlogy(a, a / expected) + xlogy(b, b / (a + b - expected)))
    bar = chdtri(1, min(0.01, 0.1 / len(words)))  # one-sided 5%, shared among the words tried
    clear = np.flatnonzero((a > expected) & (a / n_here > b / n_there) & (g2 > bar))
    ranked = clear[np.argsort(-g2[clear], kind="stable")[:n]]
    return [Keyword(words[i], float(a[i] / n_here), float(b[i] / n_there)) for i in ranked]


def _tally(sentences: Sequence[str], side: np.ndarray) -> tuple[Counter[str], int]:
    """In how many different sentences each word occurs, and how many were read."""
    positions = np.random.default_rng(0).permutation(np.flatnonzero(side))[:_MOST]
    texts = {sentences[i] for i in positions}
    return Counter(word for text in texts for word in set(words_of(text))), len(texts)
