"""What a result used and what was found, in plain text, for captions, exports and reports."""

import math
from collections.abc import Iterable, Sequence

from sif_core.base.findings import Finding
from sif_core.base.wording import counted, scientific
from sif_core.method.settings import Settings
from sif_core.method.weights import usif_a
from sif_core.pipeline.frequencies import Frequencies
from sif_core.pipeline.result import Result
from sif_core.text.languages import language_name

VARIANT_NAMES = {"W": "W: weights", "R": "R: removal", "WR": "WR: both"}


def removal_name(settings: Settings) -> str:
    k = settings.n_components
    what = "c₀" if k == 1 else f"{k} components"
    return settings.remover.done.format(what=what, k=k) if k else "no removal"


def method_name(settings: Settings, has_words: bool = True) -> str:
    """A short title, such as "SIF weights, c₀ removed"."""
    if settings.weighting != "none":
        return f"{settings.weigher.phrase}, {removal_name(settings)}"
    if not settings.n_components:
        return "Plain average" if has_words else "Original embeddings"
    return f"{'Average' if has_words else 'Embeddings'}, {removal_name(settings)}"


def title(result: Result) -> str:
    return method_name(result.settings, result.source.has_words)


def variant_name(code: str, variant: Result) -> str:
    """Its name beside the others. A saved fit's c₀ holds only for the fit's own weights."""
    name = VARIANT_NAMES.get(code, title(variant))
    if variant.inputs.saved and variant.settings.n_components and not variant.uses_saved:
        return f"{name}, refitted here"
    return name


def joined(findings: Iterable[Finding]) -> str:
    return " ".join(map(str, findings))


def summary(findings: Sequence[Finding]) -> dict[str, str]:
    """A verdict, with the findings that follow it as its detail."""
    verdict, *evidence = findings
    detail = f"{verdict.detail} {joined(evidence)}".strip()
    return {
        "code": verdict.code,
        "headline": verdict.headline,
        "detail": detail,
        "tone": verdict.tone,
    }


def describe(result: Result, whose: str = "these") -> list[str]:
    """The vectors, p(w), the weights and the removal: a phrase for each that took part."""
    source, settings, fit = result.source, result.settings, result.fit
    phrases = [f"{result.inputs.source.label} {source.noun}".strip()]
    phrases += [] if source.layer is None else [f"layer {source.layer}"]
    phrases += source.describe_prompts()
    if source.has_words or settings.weigher.uses_p:
        phrases.append(f"p(w): {frequencies_name(result)}")
    if source.has_weights:
        phrases.append(_weights(result))
    n = counted(fit.n_sentences, "sentence" if source.encodes_text else "row")
    if fit.c0_from == "language":
        c0 = "c₀ from the language (our addition, not the paper's)"
    elif result.uses_saved:
        c0 = f"c₀ from the saved fit's {n}"
    else:
        c0 = f"c₀ from {whose} {n}"
    if (settings.n_components, settings.removal) == (1, "project"):
        return [*phrases, c0]
    return [*phrases, c0, removal_name(settings)]


def frequencies_name(result: Result) -> str:
    if result.inputs.saved:
        return "the saved fit"
    if Frequencies.are_counted(result.inputs.frequencies.value, result.source):
        return "the sentences themselves"
    if label := result.inputs.frequencies.label:
        return label
    language = result.frequencies.language
    return f"{language_name(language)} (wordfreq)" if language else "given counts"


def _weights(result: Result) -> str:
    weigher = result.settings.weigher
    if "a" in weigher.uses:
        name = "" if weigher.code == "sif" else f"{weigher.label}, "
        return f"{name}a = {scientific(result.settings.a)}"
    if (
        weigher.code == "usif"
        and not result.inputs.saved
        and math.isfinite(a := usif_a(result.frequencies.all_probabilities))
    ):
        return f"{weigher.label}, with their own a = {scientific(a)}"
    return weigher.label


def what_differs(first: Sequence[str], second: Sequence[str]) -> list[str]:
    """A short name for each of two results, from the phrases of theirs that the other lacks."""
    own = [
        [phrase for phrase in mine if phrase and phrase not in theirs]
        for mine, theirs in ((first, second), (second, first))
    ]
    return [", ".join(phrases[:2]) or first[1] for phrases in own]
