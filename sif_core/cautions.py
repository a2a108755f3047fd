"""When a fit's numbers would mislead, in words that suit the library, the shell and the app."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from sif_core import coverage
from sif_core.caching import cached
from sif_core.corpus import Corpus
from sif_core.fast.counts import Counts
from sif_core.fast.directions import spectrum
from sif_core.fast.encoded import Encoded
from sif_core.fast.states import truncation
from sif_core.fit import Fit
from sif_core.frequencies import Frequencies
from sif_core.method.settings import FEW_SENTENCES
from sif_core.method.similarity import unit
from sif_core.pipeline import Result
from sif_core.wording import counted

SHARED_TOPIC = "c₀ has taken the topic that these sentences share"


@dataclass(frozen=True)
class Case:
    corpus: Corpus
    encoded: Encoded
    fit: Fit
    fitted_here: bool  # False for a saved fit, which was made on other sentences
    frequencies: Frequencies


@dataclass(frozen=True)
class Caution:
    text: str
    remedy: str = ""  # a code for a change that the app can offer, such as "language c0"
    mismatch: coverage.Mismatch | None = None  # if it is that the text is in another language
    minor: bool = False  # worth knowing, but the numbers are sound


def forced_cosines(case: Case) -> Caution | None:
    """Removal leaves nothing to measure."""
    fit, n, d = case.fit, case.fit.n_sentences, case.fit.source.dimensions
    if not fit.removed:
        return None
    gone = int(np.count_nonzero(fit.removed.amounts > 1 - 1e-6))
    if gone and d <= gone + 1:
        return Caution(f"The vectors have only {counted(d, 'dimension')}, and {_leaves(d, gone)}")
    if fit.c0_from != "sentences" or not n:
        return None
    remedy = "language c0" if case.fitted_here and fit.source.has_words else ""
    centres = fit.settings.remover.centres  # which takes one direction of a few sentences' span
    if n <= gone + centres + 1:
        few = f"c₀ was fitted on only {counted(n, 'sentence')}"
        return Caution(f"{few}, and {_leaves(n - centres, gone)}", remedy)
    if case.fitted_here and (span := _span(case, gone + 2)) <= gone + 1:
        return Caution(
            f"The {n:,} sentences repeat one another or share all their words. They span only "
            f"{counted(span, 'direction')}, and {_leaves(span, gone)}",
            remedy,
        )
    return None


def _leaves(span: int, gone: int) -> str:
    if span <= gone:
        return "removal takes all there is, so every cosine is undefined."
    return "removal leaves one line: a cosine is forced to −1 or +1, whatever the sentences say."


def _span(case: Case, most: int) -> int:
    """The rank of the sentence vectors, up to `most`. A few of them often settle it."""

    def rank(encoded: Encoded) -> int:
        cloud = encoded.cloud(case.fit.weights, case.fit.settings.remover.centres)
        return int(np.count_nonzero(spectrum(cloud, most).energies))

    few = case.encoded.take(np.arange(min(len(case.encoded), most + 8)))
    return most if rank(few) == most else rank(case.encoded)


def shared_topic(case: Case) -> Caution | None:
    """The sentences are all on one topic, and their own c₀ is that topic.

    The sign is that they stay alike once the language's mean direction is taken out. Their mean
    cosine is then 0.8 for ten ways to say that a dog barks, and under 0.4 for mixed captions.
    """
    fit, counts = case.fit, case.encoded
    own_c0 = case.fitted_here and fit.removed and fit.c0_from == "sentences"
    if not (own_c0 and isinstance(counts, Counts)) or counts.n_usable < 3:
        return None
    common = np.where(fit.p > 1e-5, fit.p * fit.weights, 0)  # enough for the mean, and quick
    language = unit((sparse.csr_array(common[None], dtype=np.float32) @ fit.vectors.matrix)[0])
    if not abs(fit.c0 @ language) < 0.9:  # then c₀ is mostly the language's
        return None
    some = np.random.default_rng(0).choice(len(counts), min(len(counts), 200), replace=False)
    distinct = {case.corpus.sentences[i]: i for i in some}
    x = counts.take(np.array([*distinct.values()])).embed(fit.weights)
    u = unit(x - np.outer(x @ language, language))
    u = u[~np.isnan(u).any(axis=1)]
    if len(u) < 3 or np.mean((u @ u.T)[np.triu_indices(len(u), 1)]) < 0.5:
        return None
    if forced_cosines(case) or poor_fit_to_text(case):  # then that is the cause to name
        return None
    return Caution(
        f"{SHARED_TOPIC}, so removal makes them look unrelated. The language's c₀ keeps the topic.",
        "language c0",
    )


def poor_weights(case: Case) -> Caution | None:
    """The weighting has too little to go by."""
    fit, weigher = case.fit, case.fit.settings.weigher
    if weigher.uses_sentences and fit.n_sentences < FEW_SENTENCES:
        return Caution(
            f"{weigher.label} needs about {FEW_SENTENCES} sentences to count over and has "
            f"{fit.n_sentences}: a word that is in all of them gets weight 0."
        )
    if weigher.uses_p and np.ptp(fit.weights) == 0 and np.ptp(fit.p) > 0:
        return Caution(f"{weigher.label} gives every word one weight: p(w) counts too few words.")
    return None


def poor_fit_to_text(case: Case) -> Caution | None:
    """The vectors or p(w) do not suit the text. Only the first cause is named."""
    counts, fit, sentences = case.encoded, case.fit, case.corpus.sentences
    if not isinstance(counts, Counts):
        return None
    weighs = fit.settings.weigher.uses_p
    mismatch = coverage.wrong_vectors(sentences, counts)
    if not mismatch and (problem := coverage.few_vectors(counts)):
        return Caution(problem)
    if not mismatch and (weighs or (fit.removed and fit.c0_from == "language")):
        mismatch = coverage.wrong_frequencies(sentences, case.frequencies.language)
    if mismatch:
        return Caution(f"{mismatch.problem} {mismatch.advice}", mismatch=mismatch)
    problem = coverage.poor_counts(counts, case.frequencies) if weighs else None
    return Caution(problem) if problem else None


def markup(case: Case) -> Caution | None:
    note = coverage.markup_note(case.encoded) if isinstance(case.encoded, Counts) else None
    return Caution(note, minor=True) if note else None


def truncated(case: Case) -> Caution | None:
    note = truncation(case.encoded)
    return Caution(note) if note else None


CHECKS: list[Callable[[Case], Caution | None]] = [
    truncated,
    poor_fit_to_text,
    forced_cosines,
    shared_topic,
    poor_weights,
    markup,
]


@cached
def find_cautions(result: Result) -> list[Caution]:
    """Whatever would make the result's numbers mislead."""
    fitted_here = not result.uses_saved
    case = Case(result.corpus, result.encoded, result.fit, fitted_here, result.frequencies)
    return [caution for check in CHECKS if (caution := check(case))]


def fit_and_warn(result: Result) -> Fit:
    """Fit for a caller of the library: refuse what is impossible, and warn of what may mislead."""
    for caution in find_cautions(result.checked()):
        warnings.warn(caution.text, stacklevel=3)
    return result.fit
