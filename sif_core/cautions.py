"""Cautions: the cases in which a result's numbers would mislead.

Each check takes a result and returns a finding, or None. The app, the command line and the library
show the same ones.
"""

import warnings
from collections.abc import Callable

import numpy as np
from scipy import sparse

from sif_core import coverage
from sif_core.caching import cached
from sif_core.fast.counts import Counts
from sif_core.fast.directions import spectrum
from sif_core.fast.encoded import ROUNDING, Encoded
from sif_core.fast.magnitude import lengths_of
from sif_core.findings import Finding, Template
from sif_core.fit import Fit
from sif_core.frequencies import Frequencies
from sif_core.inputs import Input, derived_input
from sif_core.method.settings import FEW_SENTENCES
from sif_core.method.similarity import unit
from sif_core.pipeline import Result, Text

LANGUAGE_C0 = "language c0"  # a remedy that the app can offer: take c₀ from the language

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
FOREIGN_FIT = Template(
    "foreign_fit",
    "The saved c₀ holds only {share:percent} of the energy of these embeddings, about as much as "
    "any direction.",
    "They may come from another model, or have had c₀ removed already.",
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
    x = _distinct_sample(result)
    left = lengths_of(fit.removed.remove(x)) / fit.removed.scale
    if np.count_nonzero(left < ROUNDING * lengths_of(x)) > 0.1 * len(x):
        return ONLY_ROUNDING_LEFT.fill(limit=ROUNDING)
    return None


def _rank(result: Result, most: int) -> int:
    """The rank of the sentence vectors, up to `most`. The first few rows often settle it."""

    def rank(encoded: Encoded) -> int:
        cloud = encoded.cloud(result.weights, result.settings.remover.centres)
        return int(np.count_nonzero(spectrum(cloud, most).energies))

    few = result.encoded.take(np.arange(min(len(result.encoded), most + 8)))
    return most if rank(few) == most else rank(result.encoded)


def few_sentences(result: Result) -> Finding | None:
    """With n sentences, removing their own c₀ leaves a mean cosine near −1 / (n − 1)."""
    if not (common := result.fit.removed) or not _has_own_c0(result):
        return None
    x = _distinct_sample(result)
    if not 3 <= len(x) < FEW_SENTENCES or forced_cosines(result):
        return None
    before, after = _mean_cosine(x), _mean_cosine(common.remove(x))
    if not after < min(before, -0.5 / (len(x) - 1)):
        return None
    return FEW_PUSHED_APART.fill(n=len(x), before=before, after=after, enough=FEW_SENTENCES)


def shared_topic(result: Result) -> Finding | None:
    """The sentences are all on one topic, and their own c₀ is that topic.

    The sign is that they stay alike once the language's mean direction is taken out. Their mean
    cosine is then 0.8 for ten ways to say that a dog barks, and under 0.4 for mixed captions.
    """
    fit = result.fit
    if not (fit.removed and _has_own_c0(result) and result.source.has_words):
        return None
    common_words = np.where(fit.p > 1e-5, fit.p * fit.weights, 0)  # enough for the mean, and quick
    mean = sparse.csr_array(common_words[None], dtype=np.float32) @ fit.vectors.matrix
    language = unit(mean[0])
    if not abs(fit.c0 @ language) < 0.9:  # Then c₀ is mostly the language's.
        return None
    x = _distinct_sample(result)
    if len(x) < 3 or not _mean_cosine(x - np.outer(x @ language, language)) >= 0.5:
        return None
    if forced_cosines(result) or unsuitable_text(result):  # Then that is the cause to name.
        return None
    return SHARED_TOPIC.fill()


def _has_own_c0(result: Result) -> bool:
    return result.c0_from == "sentences" and not result.uses_saved


@cached
def _distinct_sample(result: Result) -> np.ndarray:
    """The vectors, before removal, of up to 200 usable sentences, without copies."""
    x = _sample(result.text).embed(result.weights)
    return x[list({row.tobytes(): i for i, row in enumerate(x)}.values())]


@cached
def _sample(text: Text) -> Encoded:
    usable = np.flatnonzero(text.encoded.usable)
    rows = np.random.default_rng(0).choice(usable, min(len(usable), 200), replace=False)
    return text.encoded.take(rows)


def _mean_cosine(x: np.ndarray) -> float:
    """The mean cosine between different rows, leaving out rows of zeros."""
    u = unit(x[x.any(axis=1)])
    return float(np.mean((u @ u.T)[np.triu_indices(len(u), 1)])) if len(u) > 1 else np.nan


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
    c0_uses_p = bool(result.fit.removed) and result.c0_from == "language"
    return _check_text(result.text, frequencies, result.settings.weigher.uses_p, c0_uses_p)


@cached
def _check_text(
    text: Text, frequencies: Input[Frequencies], weights_use_p: bool, c0_uses_p: bool
) -> Finding | None:
    counts, sentences = text.counts, text.corpus.sentences
    found = coverage.wrong_vectors(sentences, counts) or coverage.few_vectors(counts)
    if not found and (weights_use_p or c0_uses_p):
        found = coverage.wrong_frequencies(sentences, frequencies.value.language)
    if not found and weights_use_p:
        found = coverage.poor_counts(counts, frequencies.value)
    return found or coverage.skipped_script(counts)


def markup(result: Result) -> Finding | None:
    n = result.encoded.markup if isinstance(result.encoded, Counts) else 0
    return coverage.MARKUP_SKIPPED.fill(n=n) if n else None


def foreign_fit(result: Result) -> Finding | None:
    """Finished embeddings do not name their model, so this is the only sign of a wrong one."""
    if not result.uses_saved or result.source.has_words or not result.fit.removed:
        return None
    if len(x := _distinct_sample(result)) < FEW_SENTENCES:
        return None
    share = float(np.mean((unit(x) @ result.fit.c0) ** 2))
    return FOREIGN_FIT.fill(share=share) if share < min(0.02, 3 / x.shape[1]) else None


CHECKS: list[Callable[[Result], Finding | None]] = [
    foreign_fit,
    unsuitable_text,
    forced_cosines,
    shared_topic,
    few_sentences,
    poor_weights,
    markup,
]


@cached
def find_cautions(result: Result) -> list[Finding]:
    return [finding for check in (*result.source.checks, *CHECKS) if (finding := check(result))]


def fit_and_warn(result: Result) -> Fit:
    """Fit for a caller of the library: refuse what is impossible, and warn of what may mislead."""
    for caution in find_cautions(result.checked()):
        warnings.warn(caution.text, stacklevel=3)
    return result.fit
