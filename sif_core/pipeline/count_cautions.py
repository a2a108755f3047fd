"""Cautions about word counts that are not a language's: the user's own, or the corpus's."""

import numpy as np

from sif_core.base.findings import Finding, Template
from sif_core.fast.counts import Counts
from sif_core.pipeline.frequencies import Frequencies

COUNTS_ARE_RANKS = Template(
    "counts_are_ranks",
    "The {n:,} counts go up in equal steps, so they seem to be ranks, and the weights mean little.",
    "Use real counts, a language's frequencies, or Zipf's law.",
)
ONE_COUNT = Template(
    "one_count",
    "Only one word of the vectors, {word!r:.40}, has a count. The rest get full weight.",
)
EQUAL_COUNTS = Template(
    "equal_counts", "Nearly every word has the same count, so the weights are nearly all alike."
)
TWO_WEIGHTS = Template(
    "two_weights",
    "The counts are nearly all the same, so a word gets one of two weights: {share:.0%} of the "
    "words have no count, and get full weight.",
)


def odd_counts(counts: Counts, frequencies: Frequencies, with_count: float) -> Finding | None:
    """`with_count` is the share of the text's words that have a count."""
    p, listed = frequencies.p[counts.rows], frequencies.all_probabilities
    if frequencies.given and _are_ranks(listed):
        return COUNTS_ARE_RANKS.fill(n=len(listed))
    if np.count_nonzero(p) == 1 == np.count_nonzero(frequencies.p[counts.vectors.distinct_rows]):
        return ONE_COUNT.fill(word=counts.vectors.words[counts.rows[p.argmax()]])
    # The text's words may be alike by chance, so check the whole vocabulary too, which is slower.
    if with_count >= 0.5 and _are_alike(p) and _are_alike(frequencies.p):
        return EQUAL_COUNTS.fill() if with_count > 0.9 else TWO_WEIGHTS.fill(share=1 - with_count)
    return None


def _are_ranks(listed: np.ndarray) -> bool:
    """Whether counts run like n, …, 2, 1, as in a vocabulary that was saved without its counts."""
    if len(listed) < 3:
        return False
    steps = np.diff(np.sort(listed))
    step = np.median(steps)
    from_one = len(listed) >= 10 or np.isclose(listed.min(), step, atol=0)
    return bool(step > 0 and from_one and np.isclose(steps, step, atol=0).mean() > 0.7)


def _are_alike(p: np.ndarray) -> bool:
    """Whether 98% of the words that have a count have nearly the same count."""
    low, high = np.percentile(p[p > 0], [1, 99])
    return bool(high < 1.5 * low)
