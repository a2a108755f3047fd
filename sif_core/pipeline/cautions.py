"""Cautions: the cases in which a result's numbers are wrong, or are easy to misread.

Each check takes a result and returns a finding, or None. The app, the command line and the library
show the same ones. A caution that spoils the numbers stops the work, unless the user chose its
cause.
"""

import warnings
from collections.abc import Callable, Mapping

import numpy as np

from sif_core.base.caching import cached
from sif_core.base.errors import SIFError
from sif_core.base.findings import LANGUAGE_C0, Finding, Template
from sif_core.base.inputs import Input, derived_input
from sif_core.fast.counts import Counts
from sif_core.fast.encoded import ROUNDING
from sif_core.fast.magnitude import lengths_of
from sif_core.method.settings import FEW_SENTENCES, MAX_COMPONENTS
from sif_core.method.similarity import cosines
from sif_core.pipeline import coverage
from sif_core.pipeline.fit import Fit
from sif_core.pipeline.frequencies import Frequencies
from sif_core.pipeline.result import EncodedCorpus, Result
from sif_core.pipeline.small_corpora import ONE_TOPIC

SHARED_TOPIC = Template(
    "shared_topic",
    "c₀ has taken the topic that these sentences share, so removal makes them look unrelated.",
    "The language's c₀ keeps the topic.",
    remedy=LANGUAGE_C0,
)
FEW_DOCUMENTS = Template(
    "few_documents",
    "{weighting} needs at least {enough} sentences to count words in, and has {n}.",
    "A word that is in all of them gets weight 0.",
)
EQUAL_WEIGHTS = Template(
    "equal_weights", "With {weighting}, every word gets the same weight: p(w) has too few words."
)


def spoiled_by_removal(result: Result) -> Finding | None:
    """Removal leaves nothing to measure, takes the topic, or pushes a few sentences apart."""
    fit, x = result.fit, result.sample()
    if not fit.removed:
        return None
    is_own = fit.c0_from == "sentences" and not result.uses_saved
    is_topic = is_own and result.source.has_words and result.narrowness == ONE_TOPIC
    topic = SHARED_TOPIC.fill() if is_topic else None
    sizes = (x.shape[1], len(x), fit.n_sentences) if fit.c0_from == "sentences" else x.shape[1:]
    left = fit.removed.remove(x[:50]) / fit.removed.scale
    is_lost = (lengths_of(left) < ROUNDING * lengths_of(x[:50])).any()
    is_line = len(x) > 2 and (abs(cosines(left, left[0])) > 0.999).all()
    if min(sizes) > MAX_COMPONENTS + 1 and not (is_lost or is_line):
        return topic
    from sif_core.pipeline.forced_cosines import few_sentences, forced_cosines

    return forced_cosines(result) or topic or few_sentences(result)


def poor_weights(result: Result) -> Finding | None:
    """The weighting has too little information to work with."""
    fit, weighting = result.fit, result.settings.weigher
    if weighting.uses_sentences and fit.n_sentences < FEW_SENTENCES:
        return FEW_DOCUMENTS.fill(
            weighting=weighting.label, n=fit.n_sentences, enough=FEW_SENTENCES
        )
    if weighting.uses_p and np.ptp(fit.weights) == 0 and np.ptp(fit.p) > 0:
        return EQUAL_WEIGHTS.fill(weighting=weighting.phrase)
    return None


def unsuitable_text(result: Result) -> Finding | None:
    """The word vectors or p(w) do not suit the text. Only the first cause is named."""
    if not isinstance(result.encoded, Counts):
        return None
    frequencies = derived_input(result.inputs.frequencies_key, result.frequencies)
    c0_uses_p = bool(result.settings.n_components) and result.c0_from == "language"
    return _check_text(result.text, frequencies, result.settings.weigher.uses_p, c0_uses_p)


@cached
def _check_text(
    text: EncodedCorpus, frequencies: Input[Frequencies], *uses: bool
) -> Finding | None:
    return coverage.unsuitable(text.corpus.sentences, text.counts, frequencies.value, *uses)


def markup(result: Result) -> Finding | None:
    n = result.encoded.markup if isinstance(result.encoded, Counts) else 0
    return coverage.MARKUP_SKIPPED.fill(n=n) if n else None


CHECKS: list[Callable[[Result], Finding | None]] = [
    unsuitable_text,
    spoiled_by_removal,
    poor_weights,
    markup,
]


@cached
def find_cautions(result: Result) -> list[Finding]:
    checks = [*result.source.checks, *CHECKS]
    if not result.source.has_words:
        from sif_core.pipeline import matrix_cautions

        checks = [*matrix_cautions.CHECKS, *checks]
    return [finding for check in checks if (finding := check(result))]


def find_obstacle(result: Result) -> Finding | None:
    """A caution that spoils the numbers, about an input that the user has not vouched for."""
    spoiling = (caution for caution in find_cautions(result) if caution.spoils)
    if result.inputs.saved:  # It has settled the vectors and p(w).
        spoiling = (caution for caution in spoiling if caution.spoils == "saved")
    return next((each for each in spoiling if getattr(result.inputs, each.spoils).assumed), None)


def check_and_warn(result: Result, overrule: Mapping[str, str]) -> Fit:
    """Refuse what is impossible or wrong, and warn of what is easy to misread.

    `overrule` says, for each input, how the caller can choose it all the same.
    """
    if obstacle := find_obstacle(result.checked()):
        raise SIFError(f"{obstacle.text} To go on all the same, give {overrule[obstacle.spoils]}.")
    for caution in find_cautions(result):
        warnings.warn(caution.text, stacklevel=3)
    return result.fit
