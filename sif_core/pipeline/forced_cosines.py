"""Why removal forces the cosines, where it does: too few sentences, or too few dimensions."""

import numpy as np

from sif_core.base.findings import LANGUAGE_C0, Finding, Template
from sif_core.fast.directions import spectrum
from sif_core.fast.encoded import ROUNDING, Encoded
from sif_core.fast.magnitude import lengths_of
from sif_core.method.settings import FEW_SENTENCES
from sif_core.pipeline.result import Result
from sif_core.pipeline.small_corpora import mean_cosine

_NOTHING_LEFT = "Removal leaves nothing, so every cosine is undefined."
_ONE_LINE_LEFT = (
    "Removal leaves only one line, so every cosine is forced to −1 or +1, whatever the "
    "sentences say."
)
_DIMENSIONS = "The vectors have only {n:count dimension}."
_SENTENCES = "c₀ was fitted on only {n:count sentence}."
_REPEATS = (
    "The {n:,} sentences repeat one another or share all their words, so they span only "
    "{span:count direction}."
)
NO_DIMENSION_LEFT = Template("no_dimension_left", _DIMENSIONS, _NOTHING_LEFT)
ONE_DIMENSION_LEFT = Template("one_dimension_left", _DIMENSIONS, _ONE_LINE_LEFT)
FEW_LEAVE_NOTHING = Template("few_leave_nothing", _SENTENCES, _NOTHING_LEFT, remedy=LANGUAGE_C0)
FEW_LEAVE_A_LINE = Template("few_leave_a_line", _SENTENCES, _ONE_LINE_LEFT, remedy=LANGUAGE_C0)
COPIES_LEAVE_NOTHING = Template("copies_leave_nothing", _REPEATS, _NOTHING_LEFT, remedy=LANGUAGE_C0)
COPIES_LEAVE_A_LINE = Template("copies_leave_a_line", _REPEATS, _ONE_LINE_LEFT, remedy=LANGUAGE_C0)
ONLY_ROUNDING_LEFT = Template(
    "only_rounding_left",
    "Removal leaves less than {limit:.0e} of the length of many vectors. That is too close to "
    "rounding error, so those embeddings are set to zero and their cosines are undefined.",
    "Subtract the vectors' mean in float64 first.",
)
FEW_PUSHED_APART = Template(
    "few_pushed_apart",
    "c₀ was fitted on only {n} different sentences. With so few, removal forces the cosines below "
    "zero, whatever the sentences say: their mean goes from {before:signed} to {after:signed}.",
    "Fit c₀ on at least {enough} sentences.",
    remedy=LANGUAGE_C0,
)


def forced_cosines(result: Result) -> Finding | None:
    """Removal leaves nothing to measure."""
    fit, n, d = result.fit, result.fit.n_sentences, result.source.dimensions
    if not fit.removed:
        return None
    removed = int(np.count_nonzero(fit.removed.amounts > 1 - 1e-6))
    if removed and d <= removed + 1:
        return (ONE_DIMENSION_LEFT if d > removed else NO_DIMENSION_LEFT).fill(n=d)
    if fit.c0_from != "sentences" or not n:
        return None
    span = n - 1 if fit.settings.remover.centres else n  # Centring takes one direction too.
    if span <= removed + 1:
        return (FEW_LEAVE_A_LINE if span > removed else FEW_LEAVE_NOTHING).fill(n=n)
    if not result.uses_saved and (span := _rank(result, removed + 2)) <= removed + 1:
        template = COPIES_LEAVE_A_LINE if span > removed else COPIES_LEAVE_NOTHING
        return template.fill(n=n, span=span)
    x = result.sample()
    left = lengths_of(fit.removed.remove(x)) / fit.removed.scale
    if np.count_nonzero(left < ROUNDING * lengths_of(x)) > 0.1 * len(x):
        return ONLY_ROUNDING_LEFT.fill(limit=ROUNDING)
    return None


def _rank(result: Result, most: int) -> int:
    """The rank of the sentence vectors, up to `most`. The first few rows often settle it."""

    def rank(encoded: Encoded) -> int:
        factored = encoded.factored(result.weights, result.settings.remover.centres)
        return int(np.count_nonzero(spectrum(factored, most).energies))

    few = result.encoded.take(np.arange(min(len(result.encoded), most + 8)))
    return most if rank(few) == most else rank(result.encoded)


def few_sentences(result: Result) -> Finding | None:
    """With n sentences, removing their own c₀ leaves a mean cosine near −1 / (n − 1)."""
    if not (common := result.fit.removed) or result.c0_from != "sentences" or result.uses_saved:
        return None
    x = result.sample()
    if not 3 <= len(x) < FEW_SENTENCES:
        return None
    before, after = mean_cosine(x), mean_cosine(common.remove(x))
    if not after < min(before, -0.5 / (len(x) - 1)):
        return None
    return FEW_PUSHED_APART.fill(n=len(x), before=before, after=after, enough=FEW_SENTENCES)
