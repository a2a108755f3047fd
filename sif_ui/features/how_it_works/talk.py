"""The way from the app to the talk: it serves the lesson's file, and sends the browser there."""

import json
from urllib.parse import urlencode

import streamlit as st

from sif_core.method.settings import Settings
from sif_core.pipeline.result import Result
from sif_ui import runtime
from sif_ui.features.how_it_works import params
from sif_ui.lesson import text
from sif_ui.state import budget, sources
from sif_ui.widgets import sidebar


class _Served:
    """The file, on the built-in example. All visitors share it for as long as the server runs."""

    def __init__(self) -> None:
        from sif_ui.lesson import article  # Only the file needs a Markdown and a TeX library.

        html = article.write(Result(sources.first_example(), Settings())).encode()
        budget.count(self, len(html))
        self.path = runtime.serve_page(html)


@st.cache_resource(show_spinner=False)
def _served() -> _Served:
    return _Served()


def open_it() -> None:
    language = params.LANGUAGE.get()
    say = text.speaker(language)
    sidebar.draw(None, sidebar.Controls().disable("The talk has its own controls.", *sidebar.EVERY))
    st.title(say("title"), anchor=False)
    with st.spinner(say("preparing")):
        address = f"{_served().path}?{urlencode({'talk': 1, 'lang': language})}"
    st.link_button(say("present"), address)
    leave = runtime.script(f"location.replace({json.dumps(address)})")
    st.html(leave, unsafe_allow_javascript=True)
