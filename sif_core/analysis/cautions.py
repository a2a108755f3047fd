"""When a fit's numbers would mislead, in words that suit the library, the shell and the app."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from sif_core.corpus import Corpus
from sif_core.fast.counts import Counts
from sif_core.fast.directions import spectrum
from sif_core.fast.encoded import Encoded
from sif_core.fit import Fit
from sif_core.method.settings import FEW_SENTENCES
from sif_core.wording import counted

_COMMON = 2.5e-4  # the p(w) above which a word's weight is under 0.8 at the default a
_ENOUGH_TOKENS = 25  # for running text to be sure to hold some common words


@dataclass(frozen=True)
class Case:
    corpus: Corpus
    encoded: Encoded
    fit: Fit
    fitted_here: bool  # False for a saved fit, which was made on other sentences


@dataclass(frozen=True)
class Caution:
    text: str
    remedy: str = ""  # a code for a change that the app can offer, such as "language c0"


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


def poor_weights(case: Case) -> Caution | None:
    """The weights cannot tell these sentences' words apart."""
    counts, fit, weigher = case.encoded, case.fit, case.fit.settings.weigher
    if weigher.uses_sentences and fit.n_sentences < FEW_SENTENCES:
        return Caution(
            f"{weigher.label} needs about {FEW_SENTENCES} sentences to count over and has "
            f"{fit.n_sentences}: a word that is in all of them gets weight 0."
        )
    if not (weigher.uses_p and isinstance(counts, Counts)) or len(counts.rows) < 2:
        return None
    p = fit.p[counts.rows]
    with_count = np.average(p > 0, weights=counts.occurrences)
    if with_count < 0.5:
        return Caution(
            f"Only {with_count:.0%} of the words have a count, and the rest all get full weight. "
            "Is p(w) for the right language?"
        )
    if _alike(p) and _alike(fit.p):  # the first alone may be chance; the second is slower
        return Caution("Nearly every word has the same count, so the weights are nearly all alike.")
    common = np.average(p > _COMMON, weights=counts.occurrences)
    if common < 0.15 and counts.lengths.sum() >= _ENOUGH_TOKENS:
        return Caution(
            f"Only {common:.0%} of the words are common according to p(w), so the weights are "
            "nearly all alike. Is p(w) for the right language?"
        )
    if np.ptp(fit.weights) == 0:
        return Caution(f"{weigher.label} gives every word one weight: p(w) counts too few words.")
    return None


def _alike(p: np.ndarray) -> bool:
    """Whether all but a hundredth of the words that have a count have much the same one."""
    low, high = np.percentile(p[p > 0], [1, 99])
    return bool(high < 1.5 * low)


def poor_coverage(case: Case) -> Caution | None:
    counts = case.encoded
    if not isinstance(counts, Counts) or counts.missing.total() <= counts.lengths.sum():
        return None
    examples = ", ".join(repr(word[:30]) for word, _ in counts.missing.most_common(3))
    return Caution(
        f"Most words have no vector and are skipped, such as {examples}. "
        "Are the vectors for the right language?"
    )


CHECKS: list[Callable[[Case], Caution | None]] = [forced_cosines, poor_weights, poor_coverage]


def find(case: Case) -> list[Caution]:
    return [caution for check in CHECKS if (caution := check(case))]
