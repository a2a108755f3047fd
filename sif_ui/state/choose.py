"""From a visitor's settings to their workspace."""

from sif_ui.state import sources
from sif_ui.state.params import Param
from sif_ui.state.settings import FREQUENCIES, SENTENCES, VECTORS, current_settings
from sif_ui.state.visitor import UPLOAD, visitor
from sif_ui.state.workspace import Source, Workspace


def chosen(param: Param[str], choices: dict[str, str]) -> str:
    """The param's value, or its default where a link names something that is not here."""
    return next(code for code in (param.get(), param.default, *choices) if code in choices)


def sentences_source(param: Param[str], choices: dict[str, str]) -> Source:
    code = chosen(param, choices)
    return Source(code, choices[code], code in sources.PRIVATE_SENTENCES)


def _source(param: Param[str], choices: dict[str, str]) -> Source:
    code = chosen(param, choices)
    return Source(code, choices[code], code == UPLOAD)


def choose_workspace() -> Workspace:
    me = visitor()
    corpus_from = sentences_source(SENTENCES, sources.sentence_choices())
    vectors_from = _source(VECTORS, sources.vector_choices())
    frequencies_from = _source(FREQUENCIES, sources.frequency_choices())
    counts = me.counts if frequencies_from.private else None
    vectors = sources.open_vectors(vectors_from.code)
    if me.fit and me.fit.saved.fingerprint != vectors.fingerprint:
        me.fit = None
    return Workspace(
        corpus=sources.open_sentences(corpus_from.code),
        vectors=vectors,
        frequencies=counts.counts if counts else frequencies_from.code,
        frequencies_key=counts.digest if counts else frequencies_from.code,
        settings=me.fit.saved.settings if me.fit else current_settings(),
        corpus_from=corpus_from,
        vectors_from=vectors_from,
        frequencies_from=frequencies_from,
        own_cache=me.cache,
        loaded=me.fit,
    )


def missing_choices(workspace: Workspace) -> list[tuple[str, str, str]]:
    """(what, the code asked for, the label used instead) wherever a link could not be honoured."""
    used = (
        ("sentences", SENTENCES, workspace.corpus_from),
        ("vectors", VECTORS, workspace.vectors_from),
        ("word counts", FREQUENCIES, workspace.frequencies_from),
    )
    return [(what, p.get(), source.label) for what, p, source in used if p.get() != source.code]
