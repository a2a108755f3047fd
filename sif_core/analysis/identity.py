"""The answer to "what is it?": a headline that says what is particular, and each lens's finding."""

from collections.abc import Sequence

import numpy as np

from sif_core.analysis import c0_summary
from sif_core.analysis.inside_model import FEWEST_TOKENS
from sif_core.analysis.lenses import Lenses, Row, holding_half, large_coordinates, lenses
from sif_core.base.display import component_name
from sif_core.base.findings import Finding, Template
from sif_core.base.wording import listed, quoted
from sif_core.pipeline.result import Result
from sif_core.pipeline.sampling import distinct_rows

COMMON = 0.2  # of the energy beyond chance; a direction that holds less is not a common one
SAME, APART = 45, 60  # degrees from the c₀ of other text
FREQUENT = 5e-4  # as a p(w): about the 200 commonest words
_NEAREST = 8  # tokens that decide what a direction lies nearest
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

TOO_FEW = Template("too_few", "Too few sentences to tell.", "This needs two different ones.")
NONE = Template("none", "There is no common direction.")
NONE_BUT_TOPIC = Template(
    "none", "There is no common direction: c₀ is this corpus's topic and style."
)
FREQUENCY = Template("frequency", "c₀ is mostly {coordinates}, and it stands for word frequency.")
COORDINATES = Template("coordinates", "c₀ is mostly {coordinates}.")
ONLY_SPREAD = Template("spread", "c₀ {spread}.")
NEAR = {
    "prompt": Template("prompt", "c₀ lies nearest {what}, and {spread}."),
    "frequent": Template("frequent", "c₀ lies nearest frequent words, and {spread}."),
    "tokens": Template("tokens", "c₀ lies nearest {nearest:quoted}, and {spread}."),
}
WORDS = {
    "syntax": Template("syntax", "c₀ is mostly syntax: it lies nearest {nearest:quoted}."),
    "topic": Template("topic", "c₀ is mostly topic: it lies nearest {nearest:quoted}."),
    "both": Template("both", "c₀ is part syntax, part topic: it lies nearest {nearest:quoted}."),
    "": Template("words", "c₀ lies nearest {nearest:quoted}."),
}
RUNS = Template("ends", "{name} runs from {negative:quoted} to {positive:quoted}.")
_KINDS = {"prompt": "its prompt", "special": "special tokens", "punctuation": "punctuation"}

HOLDS = Template("share", "It holds {share:percent} of the energy.")
HOLDS_ONLY = Template("share", "The strongest one, c₀, holds only {share:percent} of the energy.")
HOLDS_BY_CHANCE = Template(
    "share",
    "The strongest one, c₀, holds {share:percent} of the energy, and chance alone would give about "
    "{chance:percent}.",
)
_OTHER_TEXT = "It lies {degrees:.0f}° from {theirs} of the example {name}, "
OWNERS = {
    "model": Template("model", _OTHER_TEXT + "so it belongs mostly to {owner}."),
    "both": Template("both", _OTHER_TEXT + "so it belongs partly to this corpus."),
    "corpus": Template("corpus", _OTHER_TEXT + "so it belongs to this corpus."),
}
THE_SPREAD = Template("not_mean", "It is not the mean: it is how these sentences differ most.")
NEITHER = Template("not_mean", "It is neither these sentences' mean, nor how they differ most.")

HALF = Template("half", "Half of {name} lies in {half:,} of its {d:,} coordinates.")
LARGE = Template("large", "{subject} {share:percent} of {name}.")
LARGEST = Template("largest", "The largest, number {index}, holds {share:percent}.")
WITHOUT_LARGE = Template(
    "without_large", "Without {them}, the strongest direction has {share:percent} of the energy."
)
TOKEN_RANGE = Template("range", "The tokens lie {low:.1f}° to {high:.1f}° from {name}.")
NOT_THE_CAUSE = Template(
    "not_the_cause", "Being near does not make the prompt its cause: compare it with no prompt."
)
LAYERS_ALIKE = Template("alike", "{name} holds {low:percent} to {high:percent} in every layer.")
LAYERS_DIFFER = Template(
    "differ",
    "{name} is strongest in layer {strongest} ({high:percent}), and weakest in layer {weakest} "
    "({low:percent}).",
)
LAST_LAYER = Template("last", "The last layer cuts it from {before:percent} to {after:percent}.")
LAYER_SCORES = Template(
    "scores",
    "Removing {name} changes the precision by {low:change} to {high:change}. The highest is "
    "{best:.2f}, in layer {layer} {side} removal.",
)
SAME_LAYER_SCORES = Template(
    "same_scores", "The precision is {score:.2f} in every layer, with and without {name}."
)
PREDICTS = Template("predicts", "From {name} alone, the likeliest tokens are {tokens}.")
OPPOSITE = Template("opposite", "From its other end, they are {tokens}.")
_FOLLOWS = (
    "Its logits follow log p(w) at r = {r:signed}, against {r_random:signed} for random directions."
)
HEAD_VERDICTS = {
    True: Template("frequency", "{name} stands for word frequency. " + _FOLLOWS),
    False: Template(
        "no_frequency", "{name} does not clearly stand for word frequency. " + _FOLLOWS
    ),
}
MISSING = {
    each.code: each
    for each in (
        Template(
            "no_hidden_states", "This model gives no hidden states, so it has no tokens or layers."
        ),
        Template(
            "other_space",
            "This model transforms its embedding after the last layer, so no token can be compared "
            "with it. Choose a layer to see the tokens.",
        ),
        Template(
            "few_tokens",
            f"The text has fewer than {FEWEST_TOKENS} different tokens, too few to rank. Add more.",
        ),
        Template("no_head", "This checkpoint has no trained language-model head to ask."),
        Template("not_last_layer", "The head reads only the last layer, so it is not asked here."),
    )
}


def identity(result: Result, component: int = 0) -> list[Finding]:
    """The headline, followed by its evidence."""
    if len(distinct_rows(result.text)) < 2:
        return [TOO_FEW.fill()]
    found = summary_of(lenses(result, component))
    is_own = not component and found[0].code != "none" and result.fit.c0_from == "sentences"
    if is_own and c0_summary.cosine_to_mean(result) < 0.9:
        found.append((THE_SPREAD if c0_summary.cosine_to_spread(result) >= 0.9 else NEITHER).fill())
    return found


def summary_of(found: Lenses) -> list[Finding]:
    share = HOLDS
    if not _is_common(found):
        share = HOLDS_ONLY if (found.chance or 0) < 0.1 else HOLDS_BY_CHANCE
    findings = [headline(found), share.fill(share=found.share, chance=found.chance)]
    if found.other_text:
        theirs = "the nearest of ten directions" if found.component else "the c₀"
        findings.append(OWNERS[_owner(found)].fill(**found.other_text, theirs=theirs))
    return findings


def headline(found: Lenses) -> Finding:
    if found.component:
        positive, negative = found.ends
        return RUNS.fill(name=component_name(found.component), positive=positive, negative=negative)
    if not _is_common(found):
        return (NONE_BUT_TOPIC if _owner(found) == "corpus" else NONE).fill()
    if found.words:
        return WORDS[found.word_kind].fill(nearest=found.ends[0])
    shares = np.array(found.coordinates)
    large, half = large_coordinates(shares), holding_half(shares)
    if shares[large].sum() >= 0.5 or half < 0.03 * len(shares):
        template = FREQUENCY if stands_for_frequency(found.head) else COORDINATES
        return template.fill(coordinates=_counted(max(len(large), half), "coordinate"))
    spread = "is spread over many coordinates"
    if len(large):
        spread = f"has {_counted(len(large), 'large coordinate')}"
    if not found.tokens:
        return ONLY_SPREAD.fill(spread=spread)
    nearest = found.tokens[:_NEAREST]
    kinds = [name for kind, name in _KINDS.items() if any(row["kind"] == kind for row in nearest)]
    what = listed(kinds) if kinds else ""
    return NEAR[_kind_of_tokens(nearest)].fill(what=what, nearest=found.ends[0], spread=spread)


def _is_common(found: Lenses) -> bool:
    if found.component or found.chance is None:
        return True
    return found.share - found.chance >= COMMON * (1 - found.chance) or found.share > 0.95


def _owner(found: Lenses) -> str:
    if not found.other_text:
        return ""
    degrees = round(found.other_text["degrees"])
    return "model" if degrees <= SAME else "corpus" if degrees >= APART else "both"


def _kind_of_tokens(nearest: Sequence[Row]) -> str:
    if 2 * sum(row["kind"] != "word" for row in nearest) >= len(nearest):
        return "prompt"
    frequent = sum(row["kind"] == "word" and row["p"] >= FREQUENT for row in nearest)
    return "frequent" if 2 * frequent >= len(nearest) else "tokens"


def _counted(n: int, noun: str) -> str:
    return f"{_NUMBERS[n] if n < len(_NUMBERS) else n} {noun}{'' if n == 1 else 's'}"


def stands_for_frequency(head: Row | None) -> bool:
    """A head may favour frequent words whatever it is given, so r alone does not show this."""
    if head is None:
        return False
    beats_random = head["r"] >= max(0.5, head["r_random"] + 3 * head["r_random_spread"])
    return bool(beats_random and head["r_before"] - head["r_after"] >= 0.2)


def about_coordinates(found: Lenses) -> list[Finding]:
    shares, name = np.array(found.coordinates), component_name(found.component)
    if not len(large := large_coordinates(shares)):
        half = HALF.fill(name=name, half=holding_half(shares), d=len(shares))
        return [half, LARGEST.fill(index=int(shares.argmax()), share=shares.max())]
    numbers, is_one = listed(map(str, large)), len(large) == 1
    subject = f"Coordinate {numbers} holds" if is_one else f"Coordinates {numbers} hold"
    findings = [LARGE.fill(subject=subject, share=shares[large].sum(), name=name)]
    if found.without_large is not None:
        them = "it" if is_one else "them"
        findings.append(WITHOUT_LARGE.fill(them=them, share=found.without_large))
    return findings


def about_tokens(found: Lenses) -> list[Finding]:
    if not found.tokens:
        return []
    low, high = np.degrees(np.arccos([found.tokens[at]["cosine"] for at in (0, -1)]))
    findings = [TOKEN_RANGE.fill(low=low, high=high, name=component_name(found.component))]
    if not found.component and any(row["kind"] == "prompt" for row in found.tokens[:_NEAREST]):
        findings.append(NOT_THE_CAUSE.fill())
    return findings


def about_layers(found: Lenses) -> list[Finding]:
    if not found.layers:
        return []
    shares = np.array([row["share"] for row in found.layers])
    template = LAYERS_ALIKE if shares.min() >= 0.9 * shares.max() else LAYERS_DIFFER
    extremes = {"low": shares.min(), "high": shares.max()}
    places = {"weakest": shares.argmin(), "strongest": shares.argmax()}
    findings = [template.fill(name=component_name(found.component), **extremes, **places)]
    if len(shares) > 1 and shares[-1] < shares[-2] - 0.25:
        findings.append(LAST_LAYER.fill(before=shares[-2], after=shares[-1]))
    return findings


def about_layer_scores(found: Lenses) -> list[Finding]:
    if not found.layers or "precision_before" not in found.layers[0]:
        return []
    sides = ("before", "after")
    scores = np.array([[row[f"precision_{side}"] for side in sides] for row in found.layers])
    changes, (layer, side) = scores[:, 1] - scores[:, 0], divmod(int(scores.argmax()), 2)
    best = {"best": scores.max(), "layer": layer, "side": sides[side]}
    name = component_name(found.component)
    if not np.ptp(scores):
        return [SAME_LAYER_SCORES.fill(name=name, score=scores.max())]
    return [LAYER_SCORES.fill(name=name, low=changes.min(), high=changes.max(), **best)]


def about_head(found: Lenses) -> list[Finding]:
    if not (head := found.head):
        return []
    name = component_name(found.component)
    findings = [HEAD_VERDICTS[stands_for_frequency(head)].fill(name=name, **head)]
    findings.append(PREDICTS.fill(name=name, tokens=_in_a_row(head["tokens"])))
    if found.component:
        findings.append(OPPOSITE.fill(tokens=_in_a_row(head["opposite_tokens"])))
    return findings


def _in_a_row(tokens: Sequence[str]) -> str:
    """With no commas between them, as some may be commas."""
    return " ".join(quoted([token]) for token in tokens[:6])


def about_missing(found: Lenses) -> list[Finding]:
    return [MISSING[code].fill() for code in found.missing]
