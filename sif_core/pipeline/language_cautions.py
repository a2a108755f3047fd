"""What to say when the text is in another language than the vectors or p(w)."""

from typing import Any

from sif_core.base.findings import OTHER_FREQUENCIES, OTHER_VECTORS, Finding, Template
from sif_core.fast.counts import Counts
from sif_core.text.detection import Guess, other_language
from sif_core.text.languages import counted_as, language_name

_VECTORS_DIFFER = (
    "The text seems to be {name} ({matching} of {examined:count sentence} checked), but the "
    "vectors are for {own}. {missed:,} of {total:,} words have no vector and are skipped."
)
NEEDS_BUILTIN = Template(
    "needs_builtin",
    _VECTORS_DIFFER,
    "Use vectors of the right language, such as builtin.",
    remedy=OTHER_VECTORS,
)
NEEDS_DOWNLOAD = Template(
    "needs_download",
    _VECTORS_DIFFER,
    "Use vectors of the right language: `sif-explorer vectors add fasttext-{language}` downloads "
    "{name} ones.",
    remedy=OTHER_VECTORS,
)
NEEDS_OWN_VECTORS = Template(
    "needs_own_vectors",
    _VECTORS_DIFFER,
    "Use vectors of the right language: fastText publishes {name} ones.",
    remedy=OTHER_VECTORS,
)
WRONG_FREQUENCIES = Template(
    "wrong_frequencies",
    "The text seems to be {name} ({matching} of {examined:count sentence} checked), but p(w) is "
    "for {own}, so the text's common words do not get low weights.",
    "Take p(w) from the right language: set frequencies to {choice!r}.",
    remedy=OTHER_FREQUENCIES,
)


def other_vectors(guess: Guess, own: str | None, counts: Counts) -> Finding | None:
    """`own` is the vectors' language, if it is known."""
    if own is None and _found_words_are_in(guess.language, counts):
        return None
    if guess.language == "en":
        template = NEEDS_BUILTIN
    else:
        template = NEEDS_DOWNLOAD if counted_as(guess.language) else NEEDS_OWN_VECTORS
    spoils, missed = "source" if 2 * guess.matching > guess.examined else "", counts.missing.total()
    total = int(missed + counts.lengths.sum())
    return template.fill(spoils, **_guess_values(guess, own), missed=missed, total=total)


def other_frequencies(guess: Guess, own: str | None) -> Finding:
    choice = counted_as(guess.language) or "corpus"
    return WRONG_FREQUENCIES.fill("frequencies", **_guess_values(guess, own), choice=choice)


def _found_words_are_in(language: str, counts: Counts) -> bool:
    """Whether the words that have a vector are in this language, as with a small vocabulary."""
    found = " ".join(counts.vectors.spellings[row] for row in counts.rows[:50])
    guess = other_language([found], "en")
    return guess is not None and guess.language == language


def _guess_values(guess: Guess, own: str | None) -> dict[str, Any]:
    own_name = language_name(own) if own else "another language"
    return vars(guess) | {"name": language_name(guess.language), "own": own_name}
