"""Can the c₀ in use be trusted? If it was fitted here, is it steady; if not, does it fit here?"""

from dataclasses import dataclass

import numpy as np

from sif_core.analysis.diagnostics import first_direction
from sif_core.analysis.findings import Finding
from sif_core.cautions import SHARED_TOPIC, find_cautions
from sif_core.method.settings import FEW_SENTENCES
from sif_core.pipeline import Result
from sif_core.sampling import distinct_rows
from sif_core.wording import counted, signed

STABLE, ROUGH = 0.99, 0.95  # cosines between two directions: about 8° and 18° apart
_SAMPLE_SIZES = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
_DRAWS = 10
_POOL = 10_000  # sentences that the samples are drawn from


@dataclass(frozen=True)
class Stability:
    sizes: np.ndarray  # (sizes,) sentences in each sample
    agreement: np.ndarray  # (sizes, draws) |cosine| between the c₀ of two separate samples
    in_use: np.ndarray  # (sizes, draws) |cosine| between one sample's c₀ and the one in use


def stability(result: Result) -> Stability:
    """Fit c₀ on two samples with no sentence in common, for sizes up to half of the sentences."""

    def compute() -> Stability:
        random = np.random.default_rng(0)
        among = random.permutation(distinct_rows(result.text))[
            :_POOL
        ]  # copies would agree with each other
        x = result.encoded.take(among).embed(result.weights)
        largest = min(len(x) // 2, _SAMPLE_SIZES[-1])
        sizes = [size for size in _SAMPLE_SIZES if size < 0.8 * largest] + [largest] * (largest > 0)
        found = np.zeros((2, len(sizes), _DRAWS))
        for i, size in enumerate(sizes):
            for draw in range(_DRAWS):
                samples = random.choice(len(x), (2, size), replace=False)
                first, second = (first_direction(x[sample]) for sample in samples)
                found[:, i, draw] = first @ second, first @ result.fit.c0
        return Stability(np.array(sizes), *np.minimum(1, abs(found)))

    return result.with_removal.derive("stability", compute)


def borrowed_from(result: Result) -> str | None:
    """Whose c₀ is in use, unless it was fitted on these sentences."""
    if result.uses_saved:
        return "the saved fit's"
    return "the language's" if result.fit.c0_from == "language" else None


def trust(result: Result) -> Finding:
    whose = borrowed_from(result)
    return _suitability(result, whose) if whose else _steadiness(result)


def _steadiness(result: Result) -> Finding:
    remedy = "Add sentences" + ", or take c₀ from the language" * result.source.has_words
    if len(distinct_rows(result.text)) < 4:
        headline = "Do not trust a c₀ fitted on these sentences."
        return Finding(headline, f"It takes 4 different ones even to test it. {remedy}.", "bad")
    found = stability(result)
    agreement, size = np.median(found.agreement[-1]), counted(found.sizes[-1], "sentence")
    evidence = f"Two separate samples of {size} agree at a cosine of {signed(agreement, 3)}."
    if any(caution.code == SHARED_TOPIC.code for caution in find_cautions(result.with_removal)):
        return Finding("No: c₀ has taken the topic that these sentences share.", evidence, "bad")
    if agreement >= STABLE:
        return Finding("Yes: c₀ of these sentences is steady.", evidence, "good")
    if agreement >= ROUGH:
        return Finding("Roughly.", f"{evidence} Trust its broad direction, not its details.")
    first, second = result.shares(2)
    if second > 0.75 * first:
        remedy = f"No one direction stands out: c₀ holds {first:.1%}, and the next {second:.1%}"
    return Finding("No: it depends on which sentences you picked.", f"{evidence} {remedy}.", "bad")


def _suitability(result: Result, whose: str) -> Finding:
    fixed = f"The c₀ in use is {whose}, so these sentences cannot sway it."
    if (n := len(distinct_rows(result.text))) < FEW_SENTENCES:
        return Finding(
            "It is steady, but cannot be checked here.",
            f"{fixed} Checking that it suits them takes {FEW_SENTENCES} different ones, not {n}.",
        )
    own = first_direction(result.encoded.cloud(result.weights))
    cosine = min(1, abs(own @ result.fit.c0))
    evidence = f"{fixed} It lies {np.degrees(np.arccos(cosine)):.0f}° from their own."
    if cosine >= ROUGH:
        return Finding(f"Yes: {whose} c₀ suits these sentences.", evidence, "good")
    if np.median(stability(result).agreement[-1]) <= cosine:
        return Finding(
            f"Nothing speaks against {whose} c₀.",
            f"{evidence} Two samples of these sentences agree no better with each other.",
        )
    return Finding(
        "It is steady, but it is not the direction that these sentences share most.",
        f"{evidence} Keep it if what they share is a topic that matters to you; otherwise fit c₀ "
        "on them.",
    )
