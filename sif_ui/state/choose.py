"""From a visitor's choices to the result that a page draws."""

from sif_core.pipeline import Result
from sif_core.stage_keys import Inputs
from sif_ui.state import models, sources
from sif_ui.state.cache import Caches
from sif_ui.state.params import Param
from sif_ui.state.settings import FREQUENCIES, SENTENCES, VECTORS, current_settings
from sif_ui.state.visitor import EMBEDDINGS, visitor


def chosen(param: Param[str], choices: dict[str, str]) -> str:
    """The param's value, or its default where a link names something that is not here."""
    return next(code for code in (param.get(), param.default, *choices) if code in choices)


def current_result() -> Result:
    me = visitor()
    sentences = sources.open_sentences(chosen(SENTENCES, sources.sentence_choices()))
    code = chosen(VECTORS, sources.source_choices())
    if sentences.code == EMBEDDINGS and me.embeddings:
        source = me.embeddings.source
    elif model := models.named(code):
        source = models.open_source(model, sentences)
    else:
        source = sources.open_source(code)
    if me.fit and me.fit.value.vectors.fingerprint != source.key:
        sources.set_fit_aside(f"it was not made with {source.label}")
    code = chosen(FREQUENCIES, sources.frequency_choices())
    inputs = Inputs(sentences, source, sources.open_frequencies(code, source.value), me.fit)
    return Result(inputs, me.fit.value.settings if me.fit else current_settings(), Caches(me.cache))


def missing_choices(result: Result) -> list[tuple[str, str, str]]:
    """(what, the code asked for, the label used instead) wherever a link could not be honoured."""
    offered = (
        ("sentences", SENTENCES, sources.sentence_choices, result.inputs.sentences),
        ("vectors", VECTORS, sources.source_choices, result.inputs.source),
        ("word counts", FREQUENCIES, sources.frequency_choices, result.inputs.frequencies),
    )
    return [
        (what, param.get(), used.label)
        for what, param, choices, used in offered
        if param.get() != used.code and param.get() not in choices()
    ]
