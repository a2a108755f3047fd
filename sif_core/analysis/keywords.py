"""The words that set some sentences apart from the rest. This needs text only, and no vectors."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import regex
from scipy import sparse
from scipy.special import chdtri, xlogy

from sif_core.text.markup import without_markup

_MOST = 10_000  # sentences read from the chosen ones, and as many from the others
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTERS = rf"[[\p{{L}}\p{{N}}\p{{M}}\u200c]--[{_UNSPACED}]]+"
_WORD = regex.compile(rf"{_LETTERS}(?:'{_LETTERS})*", regex.V1)
_TWO_CHARACTERS = regex.compile(rf"(?:[[{_UNSPACED}]--\p{{M}}]\p{{M}}*+){{2}}", regex.V1)


class Keyword(NamedTuple):
    word: str
    inside: float  # the share of the chosen sentences that have it
    outside: float  # the share of the others that have it


def words_of(sentence: str) -> list[str]:
    """Lower-case words. In a script without spaces, each pair of characters is one."""
    text = without_markup(sentence).lower().replace("’", "'")
    pairs = [] if text.isascii() else _TWO_CHARACTERS.findall(text, overlapped=True)
    return _WORD.findall(text) + pairs


@dataclass(frozen=True, eq=False)
class WordIndex:
    """The word counts of some sentences. They are read once, and can be queried many times."""

    words: list[str]
    counts: sparse.csr_array  # (sentences, words)

    @classmethod
    def of(cls, sentences: Iterable[str]) -> Self:
        each = [words_of(sentence) for sentence in sentences]
        column = {word: i for i, word in enumerate(sorted(set().union(*each)))}
        columns = np.array([column[word] for words in each for word in words], dtype=np.intp)
        rows = np.repeat(np.arange(len(each)), np.array([*map(len, each)], dtype=np.intp))
        entries = (np.ones(len(rows), dtype=np.float32), (rows, columns))
        return cls(list(column), sparse.csr_array(entries, shape=(len(each), len(column))))

    def distinctive(self, positions: np.ndarray, n: int) -> list[Keyword]:
        """Up to n words that are clearly commoner in these sentences, the clearest first.

        Ranked by Dunning's log-likelihood ratio G², on rates per word, so that long sentences do
        not make every word look distinctive. A word counts once a sentence.
        """
        here, everywhere = (
            np.bincount(counts.indices, minlength=len(self.words))
            for counts in (self.counts[positions], self.counts)
        )
        tried, n_others = np.flatnonzero(here > 1), self.counts.shape[0] - len(positions)
        if not len(tried) or here.sum() == everywhere.sum():
            return []
        a, b = here[tried], (everywhere - here)[tried]
        inside, outside = a / len(positions), b / n_others
        expected = (a + b) * here.sum() / everywhere.sum()
        g2 = 2 * (xlogy(a, a / expected) + xlogy(b, b / (a + b - expected)))
        # A one-sided test at 5%, with a Bonferroni correction for the number of words tried.
        threshold = chdtri(1, min(0.01, 0.1 / len(tried)))
        clear = np.flatnonzero((a > expected) & (inside > outside) & (g2 > threshold))
        ranked = clear[np.argsort(-g2[clear], kind="stable")[:n]]
        return [Keyword(self.words[tried[i]], float(inside[i]), float(outside[i])) for i in ranked]


def distinctive_words(
    sentences: Sequence[str], chosen_positions: Iterable[int], n: int
) -> list[Keyword]:
    """Up to n words that set the chosen sentences apart. A repeated sentence counts once."""
    chosen = np.zeros(len(sentences), dtype=bool)
    chosen[np.fromiter(chosen_positions, dtype=np.intp)] = True
    random = np.random.default_rng(0)
    here, there = (
        {sentences[i] for i in random.permutation(np.flatnonzero(side))[:_MOST]}
        for side in (chosen, ~chosen)
    )
    return WordIndex.of([*here, *there]).distinctive(np.arange(len(here)), n)
