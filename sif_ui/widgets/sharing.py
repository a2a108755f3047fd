"""Copy link and Download as a page, at the foot of the sidebar."""

import streamlit as st

from sif_core.pipeline import Result
from sif_ui.live import page
from sif_ui.state import params
from sif_ui.state import settings as s
from sif_ui.state.window import Opening
from sif_ui.text import literal

# What to call a value that is too long for a link, by the name of its URL parameter.
_LONG_VALUES = {"query": "your own sentence", "marked": "the lasso", "find": "the text to find"}
_COPY_LINK = (  # tab.js answers the click
    '<button class="sif-copy" title="A link holds the page, the settings and up to '
    f'{params.MAX_LINK_TEXT:,} characters of typed sentences.">Copy link</button>'
)


def draw(result: Result, path: str, on_screen: Opening) -> None:
    is_lesson = path == "how_it_works"
    refusal = None if is_lesson else page.refusal(result)
    with st.sidebar.container(
        horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
    ):
        st.html(_COPY_LINK, width="content")
        what = "The whole lesson, in English and Chinese," if is_lesson else "Compare"
        st.download_button(
            "Download as a page",
            lambda: _lesson(result) if is_lesson else page.write(result, on_screen),
            "sif-lesson.html" if is_lesson else "sif-explorer.html",
            "text/html",
            on_click="ignore",
            type="tertiary",
            disabled=bool(refusal),
            help=refusal or f"{what} as one file that works offline, and takes new sentences.",
        )
    differences = [] if refusal or is_lesson else [note.text for note in page.not_carried(result)]
    if notes := [*_left_out_of_link(result, path), *differences]:
        st.sidebar.caption(literal(" ".join(notes)))


def _lesson(result: Result) -> str:
    from sif_ui.lesson import article  # Only this download needs a Markdown and a TeX library.

    return article.write(result)


def _left_out_of_link(result: Result, path: str) -> list[str]:
    notes, inputs = [], result.inputs
    for name in params.left_out(path):
        if name != s.TEXT.name:
            what = _LONG_VALUES.get(name, f"“{name}”")
            notes.append(f"Only this tab keeps {what}: it is too long for a link.")
        elif inputs.sentences.code == s.TYPED:
            notes.append(
                f"You typed {len(s.TEXT.get()):,} characters. A link holds "
                f"{params.MAX_LINK_TEXT:,}, so this link leaves them out."
            )
    used = (inputs.sentences, inputs.source, inputs.frequencies, inputs.saved)
    if any(each and each.private and each.code != s.TYPED for each in used):
        notes.append("A link does not bring your uploads.")
    return notes
