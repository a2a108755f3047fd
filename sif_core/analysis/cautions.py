"""When a fit's numbers would mislead, in words that suit the library, the shell and the app."""

import numpy as np
from scipy import sparse

from sif_core.errors import SIFError
from sif_core.fast.counts import Counts
from sif_core.method.algorithm import Fit
from sif_core.method.settings import FEW_SENTENCES

_COMMON = 2.5e-4  # the p(w) above which a word's weight is under 0.8 at the default a
_ENOUGH_TOKENS = 25  # for running text to be sure to hold some common words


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


def forced_cosines(fit: Fit, counts: Counts | None = None) -> str | None:
    """Why removal leaves nothing to measure, if that is so.

    Given the counts that were fitted, it also sees through copies of a few sentences.
    """
    n, k, dimensions = fit.n_sentences, fit.settings.n_components, fit.vectors.dimensions
    if k and dimensions <= k + 1:
        return f"The vectors have only {dimensions} dimension(s), and {_leaves(dimensions, k)}"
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
    if counts is not None and (span := _span(counts, k + 2)) <= k + 1:
        return (
            f"The {n:,} sentences repeat one another or share all their words. They span only "
            f"{span} direction{'s' * (span != 1)}, and {_leaves(span, k)}"
        )
    return None


def _leaves(span: int, k: int) -> str:
    if span <= k:
        return f"removing {k} removes all there is, so every cosine is undefined."
    return f"removing {k} leaves one line: a cosine is forced to −1 or +1."


def _span(counts: Counts, most: int) -> int:
    """The rank of C, up to `most`. A random projection keeps it; the first rows often settle it."""
    probe = np.random.default_rng(0).normal(size=(len(counts.rows), most))

    def rank(rows: sparse.csr_array) -> int:
        values = np.linalg.svd(rows @ probe, compute_uv=False)
        return int(np.count_nonzero(values > 1e-6 * values[0]))

    return most if rank(counts.blocks[0][:100]) == most else rank(counts.matrix)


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
    if _alike(p) and _alike(fit.p):  # the first alone may be chance; the second is slower
        return "Nearly every word has the same count, so the weights are nearly all alike."
    common = np.average(p > _COMMON, weights=counts.occurrences)
    if common < 0.15 and counts.lengths.sum() >= _ENOUGH_TOKENS:
        return (
            f"Only {common:.0%} of the words are common according to p(w), so the weights are "
            "nearly all alike. Is p(w) for the right language?"
        )
    return None


def _alike(p: np.ndarray) -> bool:
    """Whether all but a hundredth of the words that have a count have much the same one."""
    low, high = np.percentile(p[p > 0], [1, 99])
    return bool(high < 1.5 * low)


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
    found = (forced_cosines(fit, counts), poor_weights(counts, fit), poor_coverage(counts))
    return [caution for caution in found if caution]
