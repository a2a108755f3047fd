"""Can the c₀ in use be trusted? If it was fitted here, is it steady; if not, does it fit here?"""

from dataclasses import dataclass

import numpy as np

from sif_core.analysis.diagnostics import first_direction
from sif_core.base.caching import cached
from sif_core.base.findings import Finding, Template
from sif_core.base.progress import check_cancelled
from sif_core.method.settings import FEW_SENTENCES
from sif_core.pipeline.cautions import SHARED_TOPIC, find_cautions
from sif_core.pipeline.matrix_cautions import two_groups
from sif_core.pipeline.result import Result
from sif_core.pipeline.sampling import distinct_rows

STABLE, ROUGH = 0.99, 0.95  # cosines between two directions: about 8° and 18° apart
FEWEST = 4  # different sentences that the test of steadiness needs
_SAMPLE_SIZES = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
_DRAWS = 10
_POOL = 10_000  # sentences that the samples are drawn from

NO_VERDICT = Template("two_groups", "No verdict can be given.", tone="bad")
UNTESTABLE = Template(
    "untestable",
    "Do not trust a c₀ fitted on these sentences.",
    "Even a test of it needs {fewest} different sentences.",
    "bad",
)
ONE_TOPIC = Template("one_topic", "No: c₀ is the topic that these sentences share.", tone="bad")
STEADY = Template("steady", "Yes: c₀ of these sentences is steady.", tone="good")
ROUGHLY = Template("rough", "Roughly.", "Trust its broad direction, but not its details.")
UNSTEADY = Template("unsteady", "No: it depends on which sentences you picked.", tone="bad")
AGREEMENT = Template(
    "agreement", "Two separate samples of {n:count sentence} agree at a cosine of {cosine:signed3}."
)
NO_LEADER = Template(
    "no_leader", "No one direction stands out: c₀ holds {first:.1%}, and the next {second:.1%}."
)
ADD_SENTENCES = Template("add_sentences", "Add sentences.")
USE_LANGUAGE = Template("use_language", "Add sentences, or take c₀ from the language.")

UNCHECKED = Template(
    "unchecked",
    "It is steady, but cannot be checked here.",
    "A check that it suits these sentences needs {fewest} different ones, and there are {n}.",
)
SUITS = Template("suits", "Yes: this c₀ suits these sentences.", tone="good")
NO_WORSE = Template("no_worse", "Nothing speaks against this c₀.")
SAMPLES_NO_CLOSER = Template("no_closer", "Two samples of these sentences agree no better.")
DIFFERS = Template(
    "differs", "It is steady, but not the direction that these sentences share most."
)
KEEP_OR_FIT = Template(
    "keep_or_fit", "Keep it if they share a topic that matters to you. Otherwise, fit c₀ on them."
)
ANGLE = Template("angle", "It lies {degrees:.0f}° from their own c₀ (cosine {cosine:signed3}).")
FROM_FIT = Template("saved", "The c₀ in use is the saved fit's, so these sentences cannot move it.")
FROM_LANGUAGE = Template(
    "language", "The c₀ in use is the language's, so these sentences cannot move it."
)


@dataclass(frozen=True)
class Stability:
    sizes: np.ndarray  # (sizes,) sentences in each sample
    agreement: np.ndarray  # (sizes, draws) |cosine| between the c₀ of two separate samples
    in_use: np.ndarray  # (sizes, draws) |cosine| between one sample's c₀ and the one in use


@cached
def stability(result: Result) -> Stability:
    """Fit c₀ on two samples with no sentence in common, for sizes up to half of the sentences."""
    random = np.random.default_rng(0)
    # Only distinct sentences are drawn, because copies would agree with each other.
    pool = random.permutation(distinct_rows(result.text))[:_POOL]
    x = result.encoded.take(pool).embed(result.weights)
    largest = min(len(x) // 2, _SAMPLE_SIZES[-1])
    sizes = [*(size for size in _SAMPLE_SIZES if size < 0.8 * largest), largest]
    found = np.zeros((2, len(sizes), _DRAWS))
    for i, size in enumerate(sizes):
        check_cancelled()
        for draw in range(_DRAWS):
            samples = random.choice(len(x), (2, size), replace=False)
            first, second = (first_direction(x[sample]) for sample in samples)
            found[:, i, draw] = first @ second, first @ result.fit.c0
    return Stability(np.array(sizes), *np.minimum(1, abs(found)))


def is_fitted_here(result: Result) -> bool:
    """False if the c₀ in use is a saved fit's, or the language's."""
    return not result.uses_saved and result.fit.c0_from == "sentences"


@cached
def cosine_to_own(result: Result) -> float:
    """The cosine between the c₀ in use and the c₀ of all these sentences."""
    own = first_direction(result.encoded.factored(result.weights))
    return min(1.0, abs(float(own @ result.fit.c0)))


def no_verdict(result: Result) -> list[Finding]:
    """What stands in place of any verdict on rows that do not belong together."""
    mixed = two_groups(result)
    return [NO_VERDICT.fill(), mixed] if mixed else []


def trust(result: Result) -> list[Finding]:
    """The verdict, followed by its evidence."""
    result = result.with_removal
    if mixed := no_verdict(result):
        return mixed
    return _steadiness(result) if is_fitted_here(result) else _suitability(result)


def _steadiness(result: Result) -> list[Finding]:
    remedy = (USE_LANGUAGE if result.source.has_words else ADD_SENTENCES).fill()
    if len(distinct_rows(result.text)) < FEWEST:
        return [UNTESTABLE.fill(fewest=FEWEST), remedy]
    found = stability(result)
    cosine = round(float(np.median(found.agreement[-1])), 3)  # judged as it is shown
    agreement = AGREEMENT.fill(n=int(found.sizes[-1]), cosine=cosine)
    if any(caution.code == SHARED_TOPIC.code for caution in find_cautions(result)):
        return [ONE_TOPIC.fill(), agreement]
    if cosine >= ROUGH:
        return [(STEADY if cosine >= STABLE else ROUGHLY).fill(), agreement]
    first, second = result.shares(2)
    if second > 0.75 * first:
        remedy = NO_LEADER.fill(first=first, second=second)
    return [UNSTEADY.fill(), agreement, remedy]


def _suitability(result: Result) -> list[Finding]:
    origin = (FROM_FIT if result.uses_saved else FROM_LANGUAGE).fill()
    if (n := len(distinct_rows(result.text))) < FEW_SENTENCES:
        return [UNCHECKED.fill(fewest=FEW_SENTENCES, n=n), origin]
    cosine = cosine_to_own(result)
    angle = ANGLE.fill(degrees=np.degrees(np.arccos(cosine)), cosine=cosine)
    if cosine >= ROUGH:
        return [SUITS.fill(), origin, angle]
    if np.median(stability(result).agreement[-1]) <= cosine:
        return [NO_WORSE.fill(), origin, angle, SAMPLES_NO_CLOSER.fill()]
    return [DIFFERS.fill(), origin, angle, KEEP_OR_FIT.fill()]
