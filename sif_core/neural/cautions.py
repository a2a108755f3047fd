"""Cautions about what a transformer made of the text."""

import numpy as np

from sif_core.base.findings import Finding, Template
from sif_core.fast.states import TokenStates
from sif_core.pipeline.result import Result
from sif_core.text.detection import other_language
from sif_core.text.languages import counted_as, language_name

_MANY_UNKNOWN = 0.05  # of the tokens. One unknown token can stand for a whole phrase.

TRUNCATED = Template(
    "truncated",
    "The model reads only the first {limit:,} tokens of a text, so it cut short "
    "{n:count sentence} of {total:,}, starting with number {first:,}.",
    "Split long texts to have all of them read.",
)
WRONG_MODEL = Template(
    "wrong_model",
    "The text seems to be {name} ({matching} of {examined:count sentence} checked), but the model "
    "is for {own}, so the cosines may mean little. {share:.0%} of the tokens are unknown to it.",
    "Use a multilingual model, or one for {name}.",
)
_UNKNOWN = (
    "The model does not know {share:percent} of the tokens, in {n:count sentence} of {total:,}, "
    "starting with number {first:,}. It cannot tell one unknown token from another."
)
UNKNOWN_TOKENS = Template("unknown_tokens", _UNKNOWN, "Is the model for the right language?")
FEW_UNKNOWN_TOKENS = Template("few_unknown_tokens", _UNKNOWN, minor=True)
LAYERS_SKIPPED = Template(
    "layers_skipped",
    "With weights, a sentence's vector is an average of token states, so the model's later layers "
    "({layers:listed}) are skipped.",
    "Turn the weights off to get the model's own embedding.",
)


def truncated(result: Result) -> Finding | None:
    if not isinstance(states := result.encoded, TokenStates):
        return None
    if not len(cut := np.flatnonzero(states.counts["all"] > states.limit)):
        return None
    return TRUNCATED.fill(limit=states.limit, n=len(cut), total=len(states), first=cut[0] + 1)


def unreadable_text(result: Result) -> Finding | None:
    """The text is in another language than the model, or has tokens that it does not know."""
    if not isinstance(states := result.encoded, TokenStates):
        return None
    rows, own = np.flatnonzero(states.counts["unknown"]), counted_as(result.source.language)
    share = float(states.counts["unknown"].sum() / max(1, states.counts["text"].sum()))
    if own and (guess := other_language(result.corpus.sentences, own)):
        names = {"name": language_name(guess.language), "own": language_name(own)}
        return WRONG_MODEL.fill(**vars(guess), **names, share=share)
    if not len(rows):
        return None
    template = UNKNOWN_TOKENS if share >= _MANY_UNKNOWN else FEW_UNKNOWN_TOKENS
    return template.fill(share=share, n=len(rows), total=len(states), first=rows[0] + 1)


def skipped_layers(result: Result) -> Finding | None:
    states, weighted = result.encoded, result.settings.weighting != "none"
    if weighted and isinstance(states, TokenStates) and states.later_layers:
        return LAYERS_SKIPPED.fill(layers=states.later_layers)
    return None


CHECKS = (truncated, unreadable_text, skipped_layers)
