"""Copy link and Download as a page, at the foot of the sidebar."""

import streamlit as st

from sif_core.method.settings import Settings
from sif_core.pipeline.cautions import find_obstacle
from sif_core.pipeline.result import Result
from sif_ui.live import page
from sif_ui.state import budget, params, sources
from sif_ui.state import settings as s
from sif_ui.state.pin import OWN_DATA
from sif_ui.state.window import InitialSelection
from sif_ui.text import literal
from sif_ui.widgets import saving

# What to call a value that a link leaves out, by the name of its URL parameter.
_FREE_VALUES = {
    "text": "the edited sentences",
    "query": "your own sentence",
    "marked": "the lasso",
    "find": "the text to find",
    "search": "the query",
    "label": "the added label",
    "word": "the word",
    "pin": "the pinned result",
}
_PAGE_BYTES = 48 * budget.MB  # it is made as text, and then encoded
_COPY_LINK = (  # tab.js answers the click
    '<button class="sif-copy" title="A link holds the page, the settings and up to '
    f'{params.MAX_LINK_TEXT:,} characters of typed sentences.">Copy link</button>'
)


def draw(result: Result, path: str, on_screen: InitialSelection, language: str) -> None:
    """`language` is the one that the lesson opens in."""
    is_lesson = path == "how_it_works"
    shown = _for_a_class(result) if is_lesson else result
    refusal = None if is_lesson else page.refusal(result)
    with st.sidebar.container(
        horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
    ):
        st.html(_COPY_LINK, width="content")
        what = "The whole lesson, in English and Chinese," if is_lesson else "Compare"
        saving.button(
            "Download as a page",
            "sif-lesson.html" if is_lesson else "sif-explorer.html",
            lambda file: file.write(
                (_lesson(shown, language) if is_lesson else page.write(shown, on_screen)).encode()
            ),
            _PAGE_BYTES,
            sources.uses_upload(shown),
            type="tertiary",
            icon=None,
            disabled=bool(refusal),
            help=refusal or f"{what} as one file that works offline, and takes new sentences.",
        )
    differences = [] if refusal or is_lesson else [note.text for note in page.not_carried(result)]
    if notes := [*_left_out_of_link(result, path), *differences]:
        st.sidebar.caption(literal(" ".join(notes)))


def _for_a_class(result: Result) -> Result:
    """The lesson is handed on, so the built-in example replaces anything of the visitor's own."""
    inputs = result.inputs
    is_own = inputs.sentences.private or sources.uses_upload(result)
    if not is_own and not (result.source.has_words and find_obstacle(result)):
        return result
    return Result(sources.first_example(), Settings(result.settings.a), result.store)


def _lesson(result: Result, language: str) -> str:
    from sif_ui.lesson import article  # Only this download needs a Markdown and a TeX library.

    return article.write(result, language=language)


def _left_out_of_link(result: Result, path: str) -> list[str]:
    notes, inputs = [], result.inputs
    for param in params.left_out(path):
        if param is s.TEXT and inputs.sentences.code != s.TYPED:
            continue
        what = _FREE_VALUES.get(param.name, f"“{param.name}”")
        if param.is_private:
            notes.append(f"A link leaves out {what}, which may hold text of your upload.")
        elif param is s.TEXT:
            notes.append(
                f"You typed {len(s.TEXT.get()):,} characters. A link holds "
                f"{params.MAX_LINK_TEXT:,}, so this link leaves them out."
            )
        else:
            notes.append(f"Only this tab keeps {what}: it is too long for a link.")
    if sources.uses_upload(result, sentences=inputs.sentences.code != s.TYPED):
        notes.append("A link does not bring your uploads.")
    elif s.PIN.get() == OWN_DATA:
        notes.append("A link does not bring the pinned result, which is made from your own data.")
    return notes
