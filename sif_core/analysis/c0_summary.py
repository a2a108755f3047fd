"""What is c₀ in these sentences: how large, which sentences lie along it, and what goes with it?"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from sif_core.analysis.diagnostics import cosine_and_energy, first_direction, texts_of
from sif_core.analysis.keywords import Keyword, WordIndex
from sif_core.analysis.trends import Trend, trend
from sif_core.base.caching import cached
from sif_core.base.display import component_name
from sif_core.base.findings import Finding, Template
from sif_core.base.wording import scope
from sif_core.fast.encoded import Encoded
from sif_core.method.settings import MAX_COMPONENTS
from sif_core.method.similarity import cosines, top, word_cosines
from sif_core.pipeline.frequencies import Frequencies
from sif_core.pipeline.result import EncodedCorpus, Result
from sif_core.pipeline.sampling import distinct_rows
from sif_core.pipeline.word_lists import nearest_words

N_WORDS = 8  # nearest words that decide between syntax and topic
LANGUAGE_WORDS = 300  # nearest the language's c₀: in English, function words and little else
_RAREST = 1e-8  # below this, p(w) is an estimate for a number or a compound
_READ = 20_000  # sentences whose words are read
_RANKS = np.array([30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000])

NO_SHARE = Template("no_share", "No sentence has a vector, so c₀ has no share.")
SHARE = Template("share", "c₀ holds {share:percent} of the energy of {scope}.")
NO_COSINE = Template("no_cosine", "A mean cosine needs two sentences that survive removal.")
MEAN_COSINE = Template(
    "mean_cosine", "Their mean cosine is {before:signed} before removal, and {after:signed} after."
)
SAVED_SPECTRUM = Template("saved", "A saved fit keeps only the directions that it removes.")
_SPECTRUM_OF = {
    "sentences": Template("sentences", "After c₀, the next direction holds {second:percent}."),
    "language": Template(
        "language", "Of the language's energy, c₀ holds {first:percent}, the next {second:percent}."
    ),
}

NO_TEXT = Template("no_text", "With the sentences' text, each end would show its typical words.")
NO_WORDS = Template("no_words", "No word clearly goes with either end of {scope}.")
END_WORDS = Template("words", "The words are typical of the fifth at each end of {scope}.")

TOO_UNIFORM = Template("uniform", "There is too little variety in {name} to tell.")
_FOLLOWS = {
    1: Template("rises", "The cosine to {direction} rises with {name}."),
    0: Template("flat", "The cosine to {direction} does not clearly follow {name}."),
    -1: Template("falls", "The cosine to {direction} falls with {name}."),
}
BANDS = Template(
    "bands",
    "Among {scope}, its median goes from {low:signed3} in the lowest band to {high:signed3} in "
    "the highest. Spearman's ρ is {rho:signed}.",
)


@dataclass(frozen=True)
class Size:
    share: float  # of the sentences' energy that lies along c₀
    before: float  # the mean cosine of all pairs
    after: float


@cached
def size(result: Result) -> Size:
    along_c0 = result.fit.c0 @ result.encoded.factored(result.weights).times(result.fit.c0)
    before, energy = cosine_and_energy(result.without_removal)
    after, _ = cosine_and_energy(result.with_removal)
    return Size(min(1, along_c0 / energy) if energy else np.nan, before, after)


def size_findings(result: Result) -> list[Finding]:
    found, n = size(result), result.encoded.n_usable
    if np.isnan(found.share):
        return [NO_SHARE.fill()]
    cosine = NO_COSINE if np.isnan(found.before + found.after) else MEAN_COSINE
    share = SHARE.fill(share=found.share, scope=scope(n, n))
    return [share, cosine.fill(before=found.before, after=found.after)]


@dataclass(frozen=True, eq=False)
class Components:
    directions: np.ndarray  # (k, d) c₀ first
    shares: np.ndarray  # (k,) of the energy
    finding: Finding


@cached
def components(result: Result) -> Components:
    """The c₀ in use and the directions after it. A saved fit has only those that it removes."""
    if result.uses_saved:
        common, factored = result.fit.common, result.encoded.factored(result.weights)
        # The directions of a removal that centres do not follow on from c₀.
        later = common.directions[1 : 1 if common.mean.any() else MAX_COMPONENTS]
        directions = np.vstack([result.fit.c0, later])
        shares = np.array([u @ factored.times(u) for u in directions]) / (factored.energy() or 1)
        return Components(directions, shares, SAVED_SPECTRUM.fill())
    shares = result.shares(MAX_COMPONENTS)
    finding = _SPECTRUM_OF[result.c0_from].fill(first=shares[0], second=shares[1])
    return Components(result.spectrum(MAX_COMPONENTS).directions, shares, finding)


def direction_of(result: Result, component: int) -> np.ndarray:
    return components(result).directions[component] if component else result.fit.c0


def kind_of(result: Result, nearest: list[tuple[str, float]]) -> str:
    """Return "syntax" if most of these words are also among the nearest to the language's c₀.

    It is "topic" if few are, and "both" in between. Frequency alone would count "government" as
    syntax. It is "" if p(w) cannot stand for the language: it counts these very sentences, or too
    few words.
    """
    counted_here = Frequencies.are_counted(result.inputs.frequencies.value, result.source)
    if counted_here or np.count_nonzero(result.p) < 10 * LANGUAGE_WORDS:
        return ""
    language = result.plain_average.with_settings(c0_from="language", removal="project")
    shared = dict(nearest).keys() & dict(nearest_words(language, LANGUAGE_WORDS)).keys()
    share = len(shared) / len(nearest)
    return "syntax" if share >= 0.75 else "topic" if share <= 0.25 else "both"


@dataclass(frozen=True, eq=False)
class Along:
    """Distinct sentences, from the highest cosine with a direction to the lowest."""

    rows: np.ndarray
    cosines: np.ndarray
    most: list[Keyword]  # typical of the first fifth, against the rest
    least: list[Keyword]
    scope: str
    finding: Finding

    def ends(self, n: int) -> tuple[list[tuple[int, float]], list[tuple[int, float]]]:
        """Up to n positions with their cosines from the top, and as many from the bottom."""
        n = min(n, len(self.rows) // 2)
        most, least = (
            list(zip(self.rows[::step][:n].tolist(), self.cosines[::step].tolist(), strict=False))
            for step in (1, -1)
        )
        return most, least


@cached
def _read_sample(text: EncodedCorpus) -> tuple[np.ndarray, Encoded, WordIndex]:
    """A sample of distinct sentences, and their words."""
    rows = np.sort(np.random.default_rng(0).permutation(distinct_rows(text))[:_READ])
    return rows, text.encoded.take(rows), WordIndex.of(texts_of(text, rows))


@cached
def along(result: Result, direction: np.ndarray) -> Along:
    rows, encoded, index = _read_sample(result.text)
    found = cosines(encoded.embed(result.weights), direction)
    order = top(found, len(found))
    ends = (order[::step][: len(order) // 5] for step in (1, -1))
    most, least = (index.distinctive(end, 8) if len(order) >= 20 else [] for end in ends)
    template = END_WORDS if most or least else NO_WORDS if index.words else NO_TEXT
    among = scope(len(rows), len(distinct_rows(result.text)), "distinct sentence")
    return Along(rows[order], found[order], most, least, among, template.fill(scope=among))


@dataclass(frozen=True, eq=False)
class Driver:
    """Something that the cosine to a direction may follow."""

    direction: str  # its name
    code: str  # "length" or "frequency"
    axis: str
    trend: Trend
    rows: np.ndarray  # of each point's word in the vectors, or of its sentence
    is_of_words: bool
    scope: str

    @property
    def name(self) -> str:
        return {"length": "sentence length", "frequency": "word frequency"}[self.code]

    @property
    def findings(self) -> list[Finding]:
        if len(self.trend.bands) < 2:
            return [TOO_UNIFORM.fill(name=self.name)]
        low, high = self.trend.quartiles[[0, -1], 1]
        bands = BANDS.fill(scope=self.scope, low=low, high=high, rho=self.trend.rho)
        return [_FOLLOWS[self.trend.sign].fill(name=self.name, direction=self.direction), bands]


@cached
def drivers(result: Result, component: int = 0) -> list[Driver]:
    """Sentence length and word frequency, where there is text to measure them by."""
    u, driver = direction_of(result, component), partial(Driver, component_name(component))
    ranked, (rows, _, index) = along(result, u), _read_sample(result.text)
    counts = index.counts[np.searchsorted(rows, ranked.rows)]
    has_text = np.flatnonzero(np.diff(counts.indptr))
    counts, y = counts[has_text], ranked.cosines[has_text]
    points, lengths, found = (ranked.rows[has_text], False), counts.sum(axis=1), []
    among = ranked.scope if len(y) == len(ranked.rows) else f"{len(y):,} sentences with words"
    if len(y):
        found.append(driver("length", "words in the sentence", trend(lengths, y), *points, among))
    if result.source.has_words:
        found += _word_frequency(result, component)
    elif len(y):
        log_p = np.log(index.counts.sum(axis=0, dtype=float) / index.counts.sum())
        typical = trend(np.exp(counts @ log_p / lengths).round(12), y)
        found.append(driver("frequency", "p(w) of its typical word", typical, *points, among))
    return found


def _word_frequency(result: Result, component: int) -> list[Driver]:
    """Each word's cosine against p(w). The bands widen, as most words are rare."""
    found = word_cosines(result.vectors, direction_of(result, component))
    rows = result.vectors.distinct_rows
    rows = rows[(result.p[rows] >= _RAREST) & ~np.isnan(found[rows])]
    if not len(rows):
        return []
    cuts = 1 - _RANKS[len(rows) > _RANKS][::-1] / len(rows) if len(rows) > 300 else None
    by_p, among = trend(result.p[rows], found[rows], cuts), f"{len(rows):,} words with a count"
    return [Driver(component_name(component), "frequency", "p(w)", by_p, rows, True, among)]


def cosine_to_mean(result: Result) -> float:
    mean = result.encoded.factored(result.weights).mean
    return abs(float(np.nan_to_num(cosines(mean, result.fit.c0))))


@cached
def cosine_to_spread(result: Result) -> float:
    """To the direction in which the sentences differ most: centred PCA's first axis."""
    spread = first_direction(result.encoded.factored(result.weights, centred=True))
    return abs(float(cosines(spread, result.fit.c0)))
