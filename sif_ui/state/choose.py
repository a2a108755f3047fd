"""From a visitor's choices to the result that a page draws."""

from collections.abc import Callable
from functools import partial

from sif_core.base.errors import SIFError
from sif_core.base.findings import Finding
from sif_core.base.inputs import Input, derived_input
from sif_core.pipeline.fit import Fit
from sif_core.pipeline.matrix_cautions import reason_to_keep_c0
from sif_core.pipeline.result import Result
from sif_core.pipeline.sources import Source
from sif_core.pipeline.stage_keys import Inputs
from sif_ui.state import models, sources
from sif_ui.state.params import Param, follow_sentences
from sif_ui.state.settings import (
    C0_FROM,
    COMPONENTS,
    FREQUENCIES,
    LAYER,
    REMOVE,
    SENTENCES,
    TEXT,
    TYPED,
    VECTORS,
    current_settings,
)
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
        source = sources.open_source(code, me.fit and me.fit.value)
    models.follow_choice(source.value.has_words)
    # Embeddings without text are known by their numbers, as their "sentences" are row numbers.
    follow_sentences((sentences.key, None if source.value.encodes_text else source.key))
    saved = _saved_fit(source)
    code = chosen(FREQUENCIES, sources.frequency_choices())
    frequencies = sources.open_frequencies(code, source.value)
    inputs = Inputs(sentences, source, frequencies, saved)
    result = Result(inputs, saved.value.settings if saved else current_settings(), me.cache)
    me.screen.reason_to_keep_c0 = reason_to_keep_c0(result)
    return result.without_removal if withheld_removal() else result


def withheld_removal() -> Finding | None:
    """Why nothing is removed, although the visitor has not switched removal off."""
    is_default = REMOVE.get() is None and COMPONENTS.get() and C0_FROM.get() != "sentences"
    return visitor().screen.reason_to_keep_c0 if is_default else None


def note_whose_sentences() -> None:
    """Remember whether this rerun shows an upload's text, for what the visitor types next."""
    me, code = visitor(), SENTENCES.get()
    me.shows_upload = TEXT.is_private if code == TYPED else code in me.uploads


def _saved_fit(source: Input[Source]) -> Input[Fit] | None:
    """The fit that the visitor has loaded, unless it was made with another source."""
    if (saved := visitor().fit) is None:
        return None
    try:
        return derived_input(saved, saved.value.on(source.value))
    except SIFError:
        sources.set_fit_aside(f"it was not made with {source.label}")
        return None


def absent_choices() -> dict[str, str]:
    """The codes that a link asks for, that would be used, and that are not here; by their role."""
    me = visitor()
    offered: dict[str, tuple[Param[str], Callable[[], dict[str, str]]]]
    offered = {"sentences": (SENTENCES, sources.sentence_choices)}
    if not (SENTENCES.get() == EMBEDDINGS and me.embeddings):
        offered["vectors"] = VECTORS, sources.source_choices
        if not (me.fit or VECTORS.get() in models.choices()):
            offered["word counts"] = FREQUENCIES, sources.frequency_choices
        elif not me.fit and (model := models.named(VECTORS.get())):
            offered["layer"] = LAYER, partial(models.layer_choices, model)
    return {
        what: param.get()
        for what, (param, choices) in offered.items()
        if param.get() != param.default and param.get() not in choices()
    }
