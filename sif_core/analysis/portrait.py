"""What is c₀ in these sentences: how large, which sentences lie along it, and what goes with it?"""

from dataclasses import dataclass

import numpy as np

from sif_core import word_lists
from sif_core.analysis.diagnostics import first_direction, overall, texts_of
from sif_core.analysis.findings import Finding
from sif_core.analysis.keywords import Keyword, WordIndex
from sif_core.analysis.trends import Trend, trend
from sif_core.fast.encoded import Encoded
from sif_core.frequencies import Frequencies
from sif_core.method.settings import MAX_COMPONENTS
from sif_core.method.similarity import cosines, top, unit, word_cosines
from sif_core.pipeline import Result
from sif_core.sampling import distinct_rows
from sif_core.wording import listed, percent, quoted, scope, signed

LANGUAGE_WORDS = 300  # nearest the language's c₀: in English, function words and little else
_RAREST = 1e-8  # below this, p(w) is an estimate for a number or a compound
_READ = 20_000  # sentences whose words are read
_RANKS = np.array([30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000])
_KINDS = {
    "syntax": ("Most", "it is mostly syntax"),
    "topic": ("Few or none", "it is mostly topic"),
    "both": ("About half", "it is part syntax, part topic"),
}


@dataclass(frozen=True)
class Size:
    share: float  # of the sentences' energy that lies along c₀
    before: float  # the mean cosine of all pairs
    after: float


def size(result: Result) -> Size:
    def compute() -> Size:
        along_c0 = result.encoded.cloud(result.weights).times(result.fit.c0[:, None])[1][0]
        (before, energy), (after, _) = (
            overall(r) for r in (result.without_removal, result.with_removal)
        )
        return Size(min(1, along_c0 / energy) if energy else np.nan, before, after)

    return result.with_removal.derive("size", compute)


def size_finding(result: Result) -> Finding:
    found, n = size(result), result.encoded.n_usable
    if np.isnan(found.share):
        return Finding("No sentence has a vector, so c₀ has no share.")
    headline = f"c₀ holds {percent(found.share)} of the energy of {scope(n, n)}."
    if np.isnan(found.before + found.after):
        return Finding(headline, "A mean cosine needs two with something left after removal.")
    before, after = signed(found.before), signed(found.after)
    if before == after:
        return Finding(headline, f"Removal leaves their mean cosine at {before}.")
    return Finding(headline, f"Removal moves their mean cosine from {before} to {after}.")


@dataclass(frozen=True, eq=False)
class Components:
    directions: np.ndarray  # (k, d) c₀ first
    shares: np.ndarray  # (k,) of the energy
    finding: str


def components(result: Result) -> Components:
    """The c₀ in use and the directions after it. A saved fit has only those that it removes."""
    if result.uses_saved:
        later = result.fit.common.directions[
            1 : MAX_COMPONENTS * (not result.fit.common.mean.any())
        ]
        directions, cloud = np.vstack([result.fit.c0, later]), result.encoded.cloud(result.weights)
        shares = cloud.times(directions.T)[1] / (cloud.energy() or 1)
        said = f"The saved fit's c₀ holds {percent(shares[0])} of these sentences' energy."
        return Components(directions, shares, f"{said} A fit keeps no other spectrum.")
    shares = result.shares(MAX_COMPONENTS)
    whose = "the language's" if result.c0_from == "language" else "these sentences'"
    first, second = map(percent, shares[:2])
    said = f"Of {whose} energy, c₀ holds {first} and the next direction {second}."
    return Components(result.spectrum(MAX_COMPONENTS).directions, shares, said)


def kind_of(result: Result, nearest: list[tuple[str, float]]) -> str:
    """ "syntax" if most of these words are also among the nearest to the language's own c₀.

    "topic" if few are, and "both" in between. Frequency alone would take "government" for syntax.
    "" if there is no language to go by: p(w) counts these very sentences, or too few words.
    """
    counted_here = Frequencies.are_counted(result.inputs.frequencies.value, result.source)
    if counted_here or np.count_nonzero(result.p) < 10 * LANGUAGE_WORDS:
        return ""
    language = word_lists.nearest_words(
        result.plain_average.with_settings(c0_from="language", removal="project"), LANGUAGE_WORDS
    )
    shared = len(dict(nearest).keys() & dict(language).keys()) / len(nearest)
    return "syntax" if shared >= 0.75 else "topic" if shared <= 0.25 else "both"


@dataclass(frozen=True, eq=False)
class Along:
    """Distinct sentences, from the highest cosine with a direction to the lowest."""

    rows: np.ndarray
    cosines: np.ndarray
    most: list[Keyword]  # of the first fifth, against the rest
    least: list[Keyword]
    scope: str
    has_text: bool

    def ends(self, n: int) -> tuple[list[tuple[int, float]], list[tuple[int, float]]]:
        """Up to n positions with their cosines from the top, and as many from the bottom."""
        n = min(n, len(self.rows) // 2)
        most, least = (
            list(zip(self.rows[::step][:n].tolist(), self.cosines[::step].tolist(), strict=False))
            for step in (1, -1)
        )
        return most, least

    @property
    def finding(self) -> str:
        if not self.has_text:
            return "With the sentences' text, this would also show the words that go with each end."
        if len(self.rows) < 20:
            return f"Telling which words go with each end takes 20 sentences, not {len(self.rows)}."
        if not (self.most or self.least):
            return f"No word clearly goes with either end of {self.scope}."
        return f"The words are those that mark out the fifth at each end of {self.scope}."


def _read(result: Result) -> tuple[np.ndarray, Encoded, WordIndex]:
    """A sample of distinct sentences, and their words. No setting changes it."""

    def compute() -> tuple[np.ndarray, Encoded, WordIndex]:
        rows = np.sort(np.random.default_rng(0).permutation(distinct_rows(result.text))[:_READ])
        return rows, result.encoded.take(rows), WordIndex.of(texts_of(result, rows))

    return result.cached("sample read", compute, result.inputs.sentences, result.inputs.source)


def along(result: Result, direction: np.ndarray) -> Along:
    def compute() -> Along:
        rows, encoded, index = _read(result)
        found = cosines(encoded.embed(result.weights), direction)
        order = top(found, len(found))
        ends = (order[::step][: len(order) // 5] for step in (1, -1))
        most, least = (index.distinctive(end, 8) if len(end) > 3 else [] for end in ends)
        of = scope(len(rows), len(distinct_rows(result.text)), "distinct sentence")
        return Along(rows[order], found[order], most, least, of, bool(index.words))

    return result.without_removal.derive(
        "along", compute, result.inputs.sentences, direction.tobytes()
    )


@dataclass(frozen=True, eq=False)
class Driver:
    """Something that the cosine to c₀ may follow."""

    name: str
    axis: str
    trend: Trend
    texts: list[str]  # the word or sentence at each point
    scope: str
    ends: tuple[str, str]  # what the first and last bands hold

    @property
    def finding(self) -> str:
        if len(self.trend.bands) < 2:
            return f"There is too little variety in {self.name} to tell, among {self.scope}."
        how = {1: "rises", 0: "does not clearly change", -1: "falls"}[self.trend.sign]
        medians = self.trend.quartiles[[0, -1], 1]
        low, high = (signed(median, 2 if np.ptp(medians) > 0.05 else 3) for median in medians)
        return (
            f"Among {self.scope}, the median cosine {how} from the {self.ends[0]} ({low}) to the "
            f"{self.ends[1]} ({high}). Spearman's ρ is {signed(self.trend.rho)}."
        )


def drivers(result: Result) -> list[Driver]:
    """Sentence length and word frequency, where there is text to measure them by."""

    def compute() -> list[Driver]:
        ranked, (rows, _, index) = along(result, result.fit.c0), _read(result)
        counts = index.counts[np.searchsorted(rows, ranked.rows)]
        has = np.flatnonzero(np.diff(counts.indptr))
        counts, y, texts = counts[has], ranked.cosines[has], texts_of(result, ranked.rows[has])
        of = ranked.scope + " (less those without words)" * (len(has) < len(ranked.rows))
        found, lengths = [], counts.sum(axis=1)
        if len(has):
            axis, ends = "words in the sentence", ("shortest", "longest")
            found.append(Driver("sentence length", axis, trend(lengths, y), texts, of, ends))
        if result.source.has_words:
            found += _word_frequency(result)
        elif len(has):
            log_p = np.log(index.counts.sum(axis=0, dtype=float) / index.counts.sum())
            typical = trend(np.exp(counts @ log_p / lengths).round(12), y)
            axis, ends = "p(w) here of the sentence's typical word", ("rarest wording", "commonest")
            found.append(Driver("word frequency", axis, typical, texts, of, ends))
        return found

    return result.with_removal.derive("drivers", compute, result.inputs.sentences)


def _word_frequency(result: Result) -> list[Driver]:
    """Each word's cosine to c₀ against p(w). The bands widen, as most words are rare."""
    found, rows = word_cosines(result.vectors, result.fit.c0), result.vectors.distinct_rows
    rows = rows[(result.p[rows] >= _RAREST) & ~np.isnan(found[rows])]
    if not len(rows):
        return []
    cuts = 1 - _RANKS[len(rows) > _RANKS][::-1] / len(rows) if len(rows) > 300 else None
    words, of = [result.vectors.words[row] for row in rows], f"{len(rows):,} words with a count"
    by_p = trend(result.p[rows], found[rows], cuts)
    return [Driver("word frequency", "p(w)", by_p, words, of, ("rarest", "commonest"))]


def look_alikes(result: Result) -> dict[str, float]:
    """The cosine between c₀ and each direction that it might be mistaken for."""

    def compute() -> dict[str, float]:
        found = {"mean": unit(result.encoded.cloud(result.weights).mean)}
        if result.source.has_words and result.fit.c0_from != "language":
            found["language"] = result.with_settings(c0_from="language").spectrum(1).directions[0]
        found["centred"] = first_direction(result.encoded.cloud(result.weights, centred=True))
        each = {name: abs(float(cosines(u, result.fit.c0))) for name, u in found.items()}
        return {name: cosine for name, cosine in each.items() if not np.isnan(cosine)}

    return result.with_removal.derive("look-alikes", compute)


def identity(result: Result) -> Finding:
    """The plain answer to "what is it?"."""
    if len(distinct_rows(result.text)) < 2:
        return Finding("Too few sentences to tell.", "This needs two different ones.")
    alike = look_alikes(result)
    mean, centred = alike.get("mean", 0), alike.get("centred", 0)
    if mean >= 0.9:
        how = "almost exactly" if mean >= 0.99 else "roughly"
        headline = f"c₀ is {how} the direction of the mean sentence."
    elif centred >= 0.9:
        headline = "c₀ is not the mean: it is the way in which these sentences differ most."
    else:
        headline = "c₀ is neither the mean of these sentences, nor how they differ most."
    detail = []
    if result.source.has_words and (nearest := word_lists.nearest_words(result, 8)):
        detail.append(f"Its nearest words are {quoted(word for word, _ in nearest[:3])}.")
        if result.fit.c0_from == "sentences" and (kind := kind_of(result, nearest)):
            how_many, meaning = _KINDS[kind]
            detail.append(f"{how_many} of its first 8 are near the language's c₀ too: {meaning}.")
    signs = {driver.name: driver.trend.sign for driver in drivers(result)}
    follows = [
        f"{how} with {listed(names)}"
        for how, sign in (("rises", 1), ("falls", -1))
        if (names := [name for name in signs if signs[name] == sign])
    ]
    if follows:
        detail.append(f"The cosine to it {', and '.join(follows)}.")
    return Finding(headline, " ".join(detail))
