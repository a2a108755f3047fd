"""What a page says about its numbers: where they come from, and when they would mislead."""

from collections.abc import Iterable

import streamlit as st

from sif_core.analysis.describe import describe
from sif_core.analysis.explain import Words
from sif_core.base.errors import SIFError
from sif_core.base.findings import LANGUAGE_C0, Finding
from sif_core.pipeline.cautions import find_cautions, find_obstacle
from sif_core.pipeline.result import Result
from sif_ui.state import settings as s
from sif_ui.state import sources
from sif_ui.state.choose import withheld_removal
from sif_ui.state.models import Pending
from sif_ui.text import code, literal
from sif_ui.widgets import language
from sif_ui.widgets.downloads import BUILTIN_CAVEAT
from sif_ui.widgets.models import wait_for


def caption(result: Result | None, phrases: Iterable[str]) -> None:
    """The line under a page's title, from plain text. Stored figures have no result."""
    caveat = BUILTIN_CAVEAT if result and result.inputs.source.code == "builtin" else None
    st.caption(" · ".join(map(literal, phrases)), help=caveat)


def provenance(result: Result, whose: str = "these") -> None:
    """Say which vectors, p(w), weights and c₀ the page's numbers come from."""
    caption(result, describe(result, whose))


def refusal(result: Result) -> bool:
    """Whether there are no right numbers to show yet; if so, say why, and what can be done."""
    try:
        with st.spinner("Reading the sentences…"):
            obstacle = find_obstacle(result.checked())
    except Pending as pending:
        wait_for(pending)
        return True
    except SIFError as error:
        st.error(literal(str(error)))
        _language(result)
        if result.source.has_words and result.c0_from == "sentences":
            _offer_language_c0()
        return True
    if obstacle:
        _ask(result, obstacle)
    return bool(obstacle)


def _ask(result: Result, obstacle: Finding) -> None:
    """The numbers would be wrong. Offer the remedy, and a way to see them all the same."""
    if language.is_mismatch(obstacle):
        language.notice(result, obstacle)
    else:
        st.warning(literal(obstacle.text))
    inputs = result.inputs
    with st.container(horizontal=True):
        if obstacle.spoils == "saved":
            st.button(
                "Stop using this fit", "stop-fit", on_click=sources.stop_using_fit, type="primary"
            )
            st.button("Use it all the same", on_click=sources.vouch_for_fit)
        elif obstacle.spoils == "source":
            label = "Use the built-in English vectors all the same"
            st.button(label, on_click=s.VECTORS.set, args=(inputs.source.code,))
        else:
            label = f"Use p(w) from {literal(inputs.frequencies.label)} all the same"
            st.button(label, on_click=s.FREQUENCIES.set, args=(inputs.frequencies.code,))


def cautions(result: Result) -> None:
    if not result.settings.n_components and (reason := withheld_removal()):
        st.info(f"{literal(reason.text)} The switch in the sidebar removes it all the same.")
    _language(result)
    found = find_cautions(result)
    for caution in found:
        if not language.is_mismatch(caution):
            (st.caption if caution.minor else st.warning)(literal(caution.text))
    can_refit = result.source.has_words and not result.uses_saved
    if can_refit and any(caution.remedy == LANGUAGE_C0 for caution in found):
        _offer_language_c0()


def _language(result: Result) -> None:
    for caution in find_cautions(result):
        if language.is_mismatch(caution):
            language.notice(result, caution)


def _offer_language_c0() -> None:
    st.button("Use the language's c₀", on_click=s.C0_FROM.set, args=("language",))


def has_sentences(result: Result, at_least: int = 1) -> bool:
    """Whether there are enough usable sentences; if not, say what to do."""
    if result.encoded.n_usable >= at_least:
        return True
    if not len(result.corpus):
        problem = "There are no sentences yet."
    elif not result.encoded.n_usable:
        problem = "No word here has a vector (punctuation and emoji are not words)."
    else:
        problem = (
            f"This needs at least {at_least} usable sentences, and has {result.encoded.n_usable}."
        )
    st.info(f"{problem} Type some under **Compare**, or choose others in the sidebar.")
    return False


def explain_undefined(sentence: str, words: Words) -> None:
    subject = code(sentence, 60) if sentence else "An empty sentence"
    st.info(str(words.why_undefined(subject)))
