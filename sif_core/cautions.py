"""When a fit's numbers would mislead, in words that suit the library, the shell and the app."""

import numpy as np

from sif_core.method.algorithm import Fit
from sif_core.method.counts import Counts
from sif_core.method.errors import SIFError
from sif_core.method.settings import FEW_SENTENCES


def require_components(fit: Fit) -> None:
    """Refuse a fit that was asked to remove directions that cannot exist."""
    wanted, dimensions = fit.settings.n_components, fit.vectors.dimensions
    if wanted > dimensions:
        raise SIFError(
            f"{wanted} components cannot be removed from {dimensions} dimensions; remove fewer."
        )
    if fit.source == "sentences" and wanted > fit.n_sentences:
        raise SIFError(
            f"Finding {wanted} component(s) takes at least as many usable sentences, and there "
            f"are {fit.n_sentences}. Add sentences, remove fewer, or take c₀ from the language."
        )
    if fit.source == "language" and wanted and not fit.p.any():
        raise SIFError(
            "No word of these vectors has a count, so the language's c₀ is undefined. "
            "Use frequencies of the vectors' language, or take c₀ from the sentences."
        )


def forced_cosines(fit: Fit) -> str | None:
    """Why removal leaves nothing to measure, if that is so."""
    n, k = fit.n_sentences, fit.settings.n_components
    if fit.source != "sentences" or not k or not n:
        return None
    if n <= k:
        return (
            f"c₀ was fitted on {n} sentence{'s' * (n > 1)}, and removing {k} "
            f"direction{'s' * (k > 1)} removes all there is, so every cosine is undefined."
        )
    if n == k + 1:
        return (
            f"c₀ was fitted on only {n} sentences. They span at most {n} directions, and removing "
            f"{k} leaves them all on one line: a cosine is forced to −1 or +1, whatever they say."
        )
    return None


def poor_weights(counts: Counts, fit: Fit) -> str | None:
    """Why the weights cannot tell these sentences' words apart, if that is so."""
    weighting = fit.settings.weighting
    if weighting == "tfidf" and fit.n_sentences < FEW_SENTENCES:
        return (
            f"TF-IDF needs about {FEW_SENTENCES} sentences to count over and has "
            f"{fit.n_sentences}: a word that is in all of them gets weight 0."
        )
    if weighting in ("none", "tfidf") or len(counts.rows) < 2:
        return None
    p = fit.p[counts.rows]
    counted = np.average(p > 0, weights=counts.occurrences)
    if counted < 0.5:
        return (
            f"Only {counted:.0%} of the words have a count, and the rest all get weight 1. "
            "Is p(w) for the right language?"
        )
    if p.max() < 1.5 * p.min():
        return "Nearly every word has the same count, so the weights are nearly all alike."
    return None


def poor_coverage(counts: Counts) -> str | None:
    missed = counts.missing.total()
    if missed <= counts.lengths.sum():
        return None
    examples = ", ".join(repr(word[:30]) for word, _ in counts.missing.most_common(3))
    return (
        f"Most words have no vector and are skipped, such as {examples}. "
        "Are the vectors for the right language?"
    )


def cautions(counts: Counts, fit: Fit) -> list[str]:
    found = (forced_cosines(fit), poor_weights(counts, fit), poor_coverage(counts))
    return [caution for caution in found if caution]
