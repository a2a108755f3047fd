"""The sentences under the charts, in Markdown. Each is chosen by the figures that it describes."""

import math
from collections.abc import Callable, Mapping

from sif_core.base.findings import Finding, Template
from sif_paper.scores import Gap, Scores, stored
from sif_paper.sweeps import Curve

SLIGHT = 0.5  # a smaller difference in r × 100 does not matter

UNDEFINED = Template("undefined", "The correlation is undefined: the scores or cosines never vary.")
TOO_FEW = Template("too few", "With only {gap.pairs:count pair}, no difference can be trusted.")

# One method against another
_GAP = "(95% interval {gap.low:signed1} to {gap.high:signed1})."
BEATS = Template(
    "beats", "On {sets}, {first} beats {second} by **{gap.points:.1f}** points " + _GAP
)
LOSES = Template(
    "loses", "On {sets}, {first} **loses to** {second}: {gap.points:signed1} points " + _GAP
)
TIES = Template(
    "ties",
    "On {sets}, there is **no clear difference** between {first} and {second}: "
    "{gap.points:signed1} points " + _GAP,
)
STEPS = Template(
    "steps", "Weights alone change the score by {w:change1}, and removal alone by {r:change1}."
)
ABOVE = Template("above", "By set, {first} is above {second} on **{n} of {total}**.")
BELOW = Template("below", "It is lower on {sets:listed}.")
SCORE = Template("score", "{method}: {measure} is **{gap.points:signed1}** " + _GAP)
RANK = Template(
    "rank",
    "On {sets}, the paper's {method} is **number {rank} of {total}**.",
    "PP, DAN, the RNNs and the LSTMs were trained on paraphrases, as were the PSL word vectors. "
    "ST is skip-thought. An LSTM has an output gate (o.g.) or has none (no).",
)
OTHER_VECTORS = Template(
    "other vectors",
    "**Ours use {ours}, and the published figures use {theirs}**, so the two need not agree.",
    "“Stored GloVe results”, in the menu above, has ours with GloVe.",
)
DEPARTURES = Template(
    "departures",
    "In stored results on the twenty sets, with GloVe, SIF's weights and {protocol}, all but the "
    "top scores {abtt:.1f} on words and {our_abtt:.1f} on sentences.",
    "Whitening scores {whitening:.1f} without the ridge and {our_whitening:.1f} with it.",
)
NOT_THE_PAPERS = Template(
    "not the paper's", "WR follows the sidebar here, so it is not the paper's method: {method}."
)

# Sweeps
_SPAN = "On {sets}, WR scores from {low:signed1} to {high:signed1}."
BEST_A = Template("best a", _SPAN, "It is highest at **a = {a:scientific}**.")
A_AT_EDGE = Template(
    "a at edge",
    _SPAN,
    "It is highest at **the end of the range**, a = {a:scientific}, so the best a may lie beyond.",
)
FLAT = Template("flat", _SPAN, "Here **a makes no clear difference**.")
NEVER_BETTER = Template(
    "never better", _SPAN, "**At no a does it beat the plain average**, {average:signed1}."
)
ONE_IS_ENOUGH = Template("one", "No other number is clearly better than the paper's one.")
BEST_COUNT = Template("best count", "From 0 to 10, the best number to remove is **{k}**.")
_PEAK = "On {sets}, WR reaches **{high:signed1}** with {best}."
ONE_PEAK = Template("one peak", _PEAK)
EQUAL_PEAKS = Template("equal peaks", _PEAK, "The other curves peak within {slight} points of it.")
PEAKS = Template("peaks", _PEAK, "The lowest peak is **{low:signed1}**, with {worst}.")
_TWO = "c₀ from 2 different sentences forces their cosine to −1. On {sets}, that "
TWO_SENTENCES = Template("two", _TWO + "scores **{score:signed1}**.")
TWO_ARE_OPPOSITE = Template("two opposite", _TWO + "leaves **no correlation** to measure.")
MORE_SENTENCES = Template(
    "more",
    "c₀ from {n} sentences scores **{more:signed1}**.",
    "The language's c₀, our addition, needs no sentences and scores **{language:signed1}**.",
)

# Footnotes
LEFT_OUT = Template(
    "left out", "Two of the paper's 22 sets are left out because of their licences: {sets:listed}."
)
ILLUSTRATIVE = Template(
    "illustrative",
    "These {n} pairs were written for this project and are model-labelled.",
    "They illustrate the experiment, but they are not evidence.",
)
TRANSLATED = Template(
    "translated", "These sentences are machine-translated. People scored the English ones."
)
NO_COSINE = Template("no cosine", "Pairs that have no cosine under SIF, and count as 0: {n:,}.")
IDF = Template(
    "idf",
    "Our TF-IDF counts the sentences that contain a word, as the paper says. The authors' code "
    "counts occurrences. With GloVe on the twenty sets, theirs scores {theirs:.1f} and ours "
    "{ours:.1f}.",
)
_PSL = (
    "These PSL vectors are a cut-down copy of the paper's, without “n't”, “'s” or numbers. "
    "Dropping such tokens from GloVe and scaling it to length 1 moves its plain average by "
    "{change:change1} points."
)
PSL_SCALED = Template("psl scaled", _PSL, "These vectors have length 1.")
PSL_UNSCALED = Template("psl unscaled", _PSL, "These vectors are not scaled to length 1.")


def psl(unit_length: bool) -> Finding:
    change = stored("app", "average, cut down").mean - stored("app", "average").mean
    return (PSL_SCALED if unit_length else PSL_UNSCALED).fill(change=change)


def unreliable(gap: Gap) -> Finding | None:
    """Why nothing can be concluded from this gap, or None if something can."""
    if math.isnan(gap.points):
        return UNDEFINED.fill()
    return TOO_FEW.fill(gap=gap) if gap.too_few else None


def compare(first: str, second: str, gap: Gap, sets: str) -> Finding:
    template = (BEATS if gap.points > 0 else LOSES) if gap.clear else TIES
    return unreliable(gap) or template.fill(first=first, second=second, gap=gap, sets=sets)


def by_set(first: str, second: str, scores: Scores, other: Scores) -> list[Finding]:
    if math.isnan(scores.mean - other.mean):
        return [UNDEFINED.fill()]
    n, total = int((scores.r > other.r).sum()), len(scores.names)
    lower = [name for name, a, b in zip(scores.names, scores.r, other.r, strict=True) if a < b]
    above = ABOVE.fill(first=first, second=second, n=n, total=total)
    return [above, BELOW.fill(sets=lower)] if 0 < len(lower) <= 5 else [above]


def _defined(curve: Curve) -> Curve:
    return {x: r for x, r in curve.items() if not math.isnan(r)}


def best_a(curve: Curve, average: float, gap: Callable[[float, float], Gap], sets: str) -> Finding:
    """`gap(a, other)` compares WR at two values of a."""
    if len(curve := _defined(curve)) < 2:
        return UNDEFINED.fill()
    best, worst = max(curve, key=curve.__getitem__), min(curve, key=curve.__getitem__)
    spread = gap(best, worst)
    if curve[best] <= average:
        template = NEVER_BETTER
    elif not spread.clear or spread.points < SLIGHT:
        template = FLAT
    else:
        template = A_AT_EDGE if best in (min(curve), max(curve)) else BEST_A
    values = {"low": curve[worst], "high": curve[best], "a": best, "average": average}
    return unreliable(spread) or template.fill(sets=sets, **values)


def best_count(curve: Curve, gap: Callable[[float, float], Gap], sets: str) -> list[Finding]:
    """`gap(k, other)` compares two numbers of components."""
    if problem := unreliable(gap(1, 0)):
        return [problem]
    best = max(_defined(curve), key=curve.__getitem__)
    verdict = BEST_COUNT if gap(best, 1).clear else ONE_IS_ENOUGH
    return [compare("removing c₀", "no removal", gap(1, 0), sets), verdict.fill(k=best)]


def batches(curve: Curve, n: float, language: float, sets: str) -> list[Finding]:
    """c₀ from two sentences, from n, and from the language."""
    if math.isnan(language) or (n > 2 and math.isnan(curve[n])):
        return [UNDEFINED.fill()]
    two = (TWO_ARE_OPPOSITE if math.isnan(curve[2]) else TWO_SENTENCES).fill(
        sets=sets, score=curve[2]
    )
    return [two, MORE_SENTENCES.fill(n=n, more=curve[n], language=language)] if n > 2 else [two]


def peaks(curves: Mapping[str, Curve], sets: str) -> Finding:
    """How the curves' highest points compare. Their names must be safe in Markdown."""
    tops = {name: max(c.values()) for name, curve in curves.items() if (c := _defined(curve))}
    if not tops:
        return UNDEFINED.fill()
    best, worst = max(tops, key=tops.__getitem__), min(tops, key=tops.__getitem__)
    template = EQUAL_PEAKS if tops[best] - tops[worst] < SLIGHT else PEAKS
    values = {"best": best, "high": tops[best], "worst": worst, "low": tops[worst]}
    return (template if len(tops) > 1 else ONE_PEAK).fill(sets=sets, slight=SLIGHT, **values)
