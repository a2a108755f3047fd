"""Cautions about whether the word vectors and p(w) suit the text."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

import numpy as np

from sif_core.base.findings import Finding, Template
from sif_core.fast.counts import Counts
from sif_core.pipeline.frequencies import Frequencies
from sif_core.text.detection import language_of_vectors, other_language
from sif_core.text.languages import counted_as
from sif_core.text.tokens import WORD

_COMMON = 2.5e-4  # the p(w) above which a word's weight is under 0.8 at the default a
_ENOUGH_TOKENS = 25  # for running text to be sure to hold some common words
_POOR = 0.25  # if this share of the words has no vector, vectors of unknown language are in doubt

FEW_VECTORS = Template(
    "few_vectors",
    "Most words have no vector and are skipped, such as {examples:quoted}.",
    "Are the vectors for the right language?",
)
DECORATED_KEYS = Template(
    "decorated_keys",
    FEW_VECTORS.headline,
    "Most keys of the vectors are not plain words. They look like {key!r:.40}; remove the extra "
    "characters from the file.",
)
_SCRIPT_SKIPPED = (
    "Text in a script that the vectors do not cover is skipped in {n:,} of {total:count sentence}, "
    "such as {examples:quoted}. It has no effect on the cosines."
)
SKIPPED_SCRIPT = Template(
    "skipped_script", _SCRIPT_SKIPPED, "For text that mixes languages, use a multilingual model."
)
SKIPPED_SCRIPT_RARELY = Template("skipped_script_rarely", _SCRIPT_SKIPPED, minor=True)
FEW_COUNTS = Template(
    "few_counts",
    "Only {share:.0%} of the words have a count, and the rest all get full weight.",
    "Is p(w) for the right language?",
)
FEW_COMMON_WORDS = Template(
    "few_common_words",
    "Only {share:.0%} of the words are common according to p(w), so the weights are nearly all "
    "alike.",
    "Is p(w) for the right language?",
)
MARKUP_SKIPPED = Template(
    "markup_skipped",
    "Links, e-mail addresses and tags are left out, because they are not words ({n:,} found).",
    minor=True,
)


def unsuitable(
    sentences: Sequence[str],
    counts: Counts,
    frequencies: Frequencies,
    weights_use_p: bool = True,
    c0_uses_p: bool = False,
) -> Finding | None:
    found = wrong_vectors(sentences, counts) or few_vectors(counts)
    if not found and (weights_use_p or c0_uses_p):
        found = wrong_frequencies(sentences, frequencies.language)
    if not found and weights_use_p:
        found = poor_counts(counts, frequencies)
    return found or skipped_script(counts)


def wrong_vectors(sentences: Sequence[str], counts: Counts) -> Finding | None:
    """The text is in another language than the vectors."""
    own, missed = language_of_vectors(counts.vectors), counts.missing.total()
    total = missed + counts.lengths.sum()
    if counted_as(own) is None and missed < _POOR * total:  # There is no word list to compare with.
        return None
    if not (guess := other_language(sentences, own or "en")):
        return None
    from sif_core.pipeline.language_cautions import other_vectors

    return other_vectors(guess, own, counts)


def wrong_frequencies(sentences: Sequence[str], language: str | None) -> Finding | None:
    """Most of the text is in another language than p(w). `language` is that of p(w), if any."""
    guess = other_language(sentences, language) if language else None
    if guess is None or 2 * guess.matching <= guess.examined:
        return None
    from sif_core.pipeline.language_cautions import other_frequencies

    return other_frequencies(guess, language)


def has_many_rare_words(counts: Counts, p: np.ndarray) -> bool:
    """Whether enough words are rare or unknown for the checks of the text to be worth running."""
    unknown = counts.skipped.data.sum()
    rare = unknown + counts.occurrences @ (p[counts.rows] < 1e-5)
    return bool(rare > max(0.05, 0.25 / max(1, len(counts))) * (unknown + counts.lengths.sum()))


def few_vectors(counts: Counts) -> Finding | None:
    """Most of the text's words have no vector."""
    if counts.missing.total() <= counts.lengths.sum():
        return None
    examples = [word for word, _ in counts.missing.most_common(3)]
    keys = counts.vectors.spellings[:1000]
    odd = [key for key in keys if not WORD.fullmatch(key) or key.startswith("Ġ")]  # as in GPT-2's
    if 2 * len(odd) > len(keys):
        return DECORATED_KEYS.fill(examples=examples, key=odd[-1])
    spoils = "source" if counts.missing.total() >= _ENOUGH_TOKENS else ""
    return FEW_VECTORS.fill(spoils, examples=examples)


def skipped_script(counts: Counts) -> Finding | None:
    """Parts of the sentences are in a script that the vectors lack, such as Chinese in English."""
    unknown = [i for i, word in enumerate(counts.unknown) if len(word) > 1 and not word.isascii()]
    if not unknown:
        return None
    first_words = counts.vectors.spellings[:2000]
    scripts = Counter(map(_script, first_words))
    known = {None, *(script for script, n in scripts.items() if 100 * n >= len(first_words))}
    foreign = [i for i in unknown if _script(counts.unknown[i]) not in known]
    uses = counts.skipped[:, foreign]
    if not (n := np.count_nonzero(uses.sum(axis=1))):
        return None
    examples = [counts.unknown[foreign[i]] for i in np.flatnonzero(uses.sum(axis=0))[:3]]
    template = SKIPPED_SCRIPT if n >= 0.05 * len(counts) else SKIPPED_SCRIPT_RARELY
    return template.fill(n=n, total=len(counts), examples=examples)


def _script(word: str) -> str | None:
    """The script of the word's last letter, such as "LATIN" or "CJK"; None if it has no letter."""
    letters = [letter for letter in unicodedata.normalize("NFKC", word) if letter.isalpha()]
    return unicodedata.name(letters[-1], "").partition(" ")[0] if letters else None


def poor_counts(counts: Counts, frequencies: Frequencies) -> Finding | None:
    """p(w) cannot tell these sentences' words apart."""
    if len(counts.rows) < 2:
        return None
    p = frequencies.p[counts.rows]
    with_count = np.average(p > 0, weights=counts.occurrences)
    if frequencies.language is None:
        from sif_core.pipeline.count_cautions import odd_counts

        if found := odd_counts(counts, frequencies, with_count):
            return found
    if with_count < 0.5:
        return FEW_COUNTS.fill(share=with_count)
    common = np.average(p > _COMMON, weights=counts.occurrences)
    if common < 0.15 and counts.lengths.sum() >= _ENOUGH_TOKENS:
        return FEW_COMMON_WORDS.fill(share=common)
    return None
