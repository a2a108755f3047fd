"""Whether the vectors and p(w) suit the text: what is wrong if not, in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sif_core.fast.counts import Counts
from sif_core.frequencies import Frequencies
from sif_core.text.detection import SAMPLE, Guess, language_of_table, other_language
from sif_core.text.languages import counted_as, language_name
from sif_core.text.tokens import WORD

_COMMON = 2.5e-4  # the p(w) above which a word's weight is under 0.8 at the default a
_ENOUGH_TOKENS = 25  # for running text to be sure to hold some common words
_POOR = 0.25  # of the words without a vector: a table of unknown language is then in doubt


@dataclass(frozen=True)
class Mismatch:
    language: str  # that the text seems to be in
    of: str  # "vectors" or "frequencies": what is for another language
    problem: str
    advice: str  # for the command line and Python; the app has a button


def wrong_vectors(sentences: Sequence[str], counts: Counts) -> Mismatch | None:
    own, missed = language_of_table(counts.vectors), counts.missing.total()
    share = missed / max(1, missed + counts.lengths.sum())
    if counted_as(own) is None and share < _POOR:  # no word list to compare with
        return None
    guess = other_language(sentences, own or "en")
    if guess is None or (own is None and _covers(counts, guess)):
        return None
    name = language_name(guess.language)
    problem = _seems(guess, len(sentences))
    problem += f", but the vectors are for {language_name(own)}" if own else ""
    problem += (
        f": {max(share, 0.01):.0%} of all the words have no vector and are skipped."
        if missed
        else ", so the cosines may mean little."
    )
    code = counted_as(guess.language)
    where = f"`sif-explorer vectors add fasttext-{code}` gets" if code else "fastText publishes"
    advice = f"Use vectors of the right language: {where} {name} ones."
    if code == "en":
        advice = "Use vectors of the right language, such as builtin."
    return Mismatch(guess.language, "vectors", problem, advice)


def is_doubtful(counts: Counts, p: np.ndarray) -> bool:
    """Whether enough words are rare or unknown for `wrong_vectors` to be worth its time."""
    unknown = counts.skipped.data.sum()
    rare = unknown + counts.occurrences @ (p[counts.rows] < 1e-5)
    return bool(rare > max(0.05, 0.25 / max(1, len(counts))) * (unknown + counts.lengths.sum()))


def _covers(counts: Counts, guess: Guess) -> bool:
    """Whether the words that were found are in that language, as in a small table of it."""
    found = " ".join(counts.vectors.spellings[row] for row in counts.rows[:50])
    again = other_language([found], "en")
    return again is not None and again.language == guess.language


def wrong_frequencies(sentences: Sequence[str], language: str | None) -> Mismatch | None:
    """`language` is that of p(w), if it has one."""
    guess = other_language(sentences, language) if language else None
    if not (language and guess) or 2 * guess.matching <= guess.examined:
        return None
    problem = (
        f"{_seems(guess, len(sentences))}, but p(w) is for {language_name(language)}, so its "
        "common words are not weighted down."
    )
    code = counted_as(guess.language) or "corpus"
    advice = f"Take p(w) from the right language: set frequencies to {code!r}."
    return Mismatch(guess.language, "frequencies", problem, advice)


def _seems(guess: Guess, n: int) -> str:
    name = language_name(guess.language)
    if guess.matching >= 0.8 * guess.examined:
        return f"The text seems to be {name}"
    among = f"{guess.examined} {'sampled ' * (n > SAMPLE)}sentences"
    return f"{guess.matching} of {among} seem{'s' * (guess.matching == 1)} to be {name}"


def poor_counts(counts: Counts, frequencies: Frequencies) -> str | None:
    """Why p(w) cannot tell these sentences' words apart, if that is so."""
    if len(counts.rows) < 2:
        return None
    p, listed = frequencies.p[counts.rows], frequencies.listed
    if frequencies.given and _are_ranks(listed):
        return (
            f"The {len(listed):,} counts go up in equal steps, so they seem to be ranks, not "
            "counts, and the weights mean little. Use real counts, a language's, or Zipf's law."
        )
    with_count = np.average(p > 0, weights=counts.occurrences)
    if np.count_nonzero(p) == 1 == np.count_nonzero(frequencies.p[counts.vectors.distinct_rows]):
        word = counts.vectors.words[counts.rows[p.argmax()]]
        return f"Only one word of the vectors, {word!r:.40}, has a count; the rest get full weight."
    if with_count < 0.5:
        return (
            f"Only {with_count:.0%} of the words have a count, and the rest all get full weight. "
            "Is p(w) for the right language?"
        )
    if _alike(p) and _alike(frequencies.p):  # the first alone may be chance; the second is slower
        if with_count > 0.9:
            return "Nearly every word has the same count, so the weights are nearly all alike."
        return (
            f"The counts are nearly all the same, so a word gets one of two weights: "
            f"{1 - with_count:.0%} of the words have no count, and get full weight."
        )
    common = np.average(p > _COMMON, weights=counts.occurrences)
    if common < 0.15 and counts.lengths.sum() >= _ENOUGH_TOKENS:
        return (
            f"Only {common:.0%} of the words are common according to p(w), so the weights are "
            "nearly all alike. Is p(w) for the right language?"
        )
    return None


def _are_ranks(listed: np.ndarray) -> bool:
    """Whether counts run like n, …, 2, 1, as in a vocabulary that was saved without its counts."""
    if len(listed) < 3:
        return False
    steps = np.diff(np.sort(listed))
    step = np.median(steps)
    from_one = len(listed) >= 10 or np.isclose(listed.min(), step, atol=0)
    return bool(step > 0 and from_one and np.isclose(steps, step, atol=0).mean() > 0.7)


def _alike(p: np.ndarray) -> bool:
    """Whether all but a hundredth of the words that have a count have much the same one."""
    low, high = np.percentile(p[p > 0], [1, 99])
    return bool(high < 1.5 * low)


def few_vectors(counts: Counts) -> str | None:
    if counts.missing.total() <= counts.lengths.sum():
        return None
    examples = ", ".join(repr(word[:30]) for word, _ in counts.missing.most_common(3))
    keys = counts.vectors.spellings[:1000]
    odd = [key for key in keys if not WORD.fullmatch(key) or key.startswith("Ġ")]  # as in GPT-2's
    cause = "Are the vectors for the right language?"
    if 2 * len(odd) > len(keys):
        cause = f"Most keys of the vectors are no plain words, but like {odd[-1]!r:.40}: mend them."
    return f"Most words have no vector and are skipped, such as {examples}. {cause}"


def markup_note(counts: Counts) -> str | None:
    if not counts.markup:
        return None
    if counts.markup == 1:
        return "A link, e-mail address or tag is left out: it is not a word."
    return f"{counts.markup:,} links, e-mail addresses or tags are left out: they are not words."
